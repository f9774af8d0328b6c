//! Models are OBJ files with their colours in MTL files. An object named `name@x,y,z` is a part
//! that moves about that pivot, since OBJ has no other place for one. The rest is the body.

mod polygon;
#[cfg(test)]
mod tests;
mod tidy;
mod write;

use std::collections::BTreeMap;
use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use glam::Vec3;

pub use write::{encode, encode_palette};

use super::{assets, folders, text};
use tidy::Tidied;

const MAX_MIB: u64 = 16;
const MAX_MTL_MIB: u64 = 2;
/// A wreck is cut from its model's triangles, and moves each of them in every frame.
const MAX_TRIANGLES: usize = 20_000;
/// A wreck first cuts long triangles down to about this share of the model's size, and that must
/// not make more than `MAX_PIECES`.
const PIECE: f32 = 0.2;
const MAX_PIECES: f32 = 100_000.0;
const MAX_PARTS: usize = 255;
const FARTHEST: f32 = 1e12;
const BODY: &str = "body";
/// Faces of this material take their team's colour, as do those with no colour of their own.
const TEAM_MATERIAL: &str = "team";
/// Faces whose material's name has this prefix shine by themselves.
const LAMP_PREFIX: &str = "lamp";

/// One part of a model, ready to draw.
pub struct Mesh {
    pub name: String,
    pub pivot: Vec3,
    pub faces: Vec<([Vec3; 3], Paint)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Paint {
    /// sRGB, from 0 to 1.
    Colour(Vec3),
    Lamp(Vec3),
    Team,
}

/// A model, with what was learnt in reading it.
pub struct Import {
    pub meshes: Vec<Mesh>,
    /// The count is each face's corners less two, so it includes undrawn triangles with no area.
    pub triangles: usize,
    pub warnings: Vec<String>,
}

/// An MTL library is looked for beside the model, whatever folder the model names.
pub fn read(path: &Path) -> anyhow::Result<Import> {
    let library = |name: &str| {
        let folder = path.parent().filter(|folder| *folder != Path::new(""));
        let beside = folders::files_in(folder.unwrap_or(Path::new(".")), "mtl")?;
        match beside.iter().find(|file| format!("{}.mtl", super::stem(file)) == name) {
            Some(file) => super::read(file, MAX_MTL_MIB),
            None if name == "palette.mtl" => Ok(assets::materials().into()),
            None => Err(anyhow!("there is no such file beside the model")),
        }
    };
    decode(&super::read(path, MAX_MIB)?, library)
}

/// `library` returns the bytes of an MTL file, given its name in lower case.
pub fn decode(
    obj: &[u8],
    library: impl Fn(&str) -> anyhow::Result<Vec<u8>>,
) -> anyhow::Result<Import> {
    let source = text::decode(obj);
    let mut tidied = Tidied::new(&source)?;
    let colours = colours(&mut tidied, library);
    let mut meshes: Vec<Mesh> = Vec::new();
    for (tobj::Model { name, mesh }, material) in parse(&tidied, &source)? {
        let (name, pivot) = part(&name).unwrap_or((BODY, Vec3::ZERO));
        let faces = faces(&mesh, &material, colours.get(&material).copied())?;
        // The loader splits an object wherever its material changes.
        match meshes.iter_mut().find(|mesh| (mesh.name.as_str(), mesh.pivot) == (name, pivot)) {
            Some(known) => known.faces.extend(faces),
            None if faces.is_empty() => {}
            None => meshes.push(Mesh { name: name.into(), pivot, faces }),
        }
        ensure!(meshes.len() <= MAX_PARTS, "it has over the limit of {MAX_PARTS} parts");
    }
    check_shape(&meshes)?;
    Ok(Import { meshes, triangles: tidied.triangles, warnings: tidied.warnings })
}

/// Each object with its material's name.
fn parse(tidied: &Tidied, source: &str) -> anyhow::Result<Vec<(tobj::Model, String)>> {
    // The loader drops a material that no library has, and `team` needs no library, so every name
    // is declared in a stand-in one.
    let named: String = tidied.materials.iter().map(|name| format!("newmtl {name}\n")).collect();
    let text = format!("mtllib named\n{}", tidied.text);
    let mut unread = text.as_bytes();
    let library = |_: &Path| tobj::load_mtl_buf(&mut named.as_bytes());
    let (objects, materials) = tobj::load_obj_buf(&mut unread, &Default::default(), library)
        .map_err(|error| match error {
            tobj::LoadError::FaceVertexOutOfBounds => {
                anyhow!("a face names a vertex that the file does not have before it")
            }
            _ => {
                let line = text[..text.len() - unread.len()].lines().count() - 1;
                let source = text::lines(source).nth(line - 1).map_or("", |(_, source)| source);
                anyhow!("line {line} ({}): {error}", text::excerpt(source))
            }
        })?;
    let materials = materials?;
    let with_material = |object: tobj::Model| {
        let name = object.mesh.material_id.map(|id| materials[id].name.clone());
        (object, name.unwrap_or_default())
    };
    Ok(objects.into_iter().map(with_material).collect())
}

/// Each material's colour. A model is usable without colours, so trouble here is only a warning.
fn colours(
    tidied: &mut Tidied,
    library: impl Fn(&str) -> anyhow::Result<Vec<u8>>,
) -> BTreeMap<String, Vec3> {
    let (mut colours, mut textured) = (BTreeMap::new(), false);
    for name in &tidied.libraries {
        let mut load = || {
            let source = text::decode(&library(name)?).to_lowercase();
            textured |= source.contains("map_kd");
            anyhow::Ok(tobj::load_mtl_buf(&mut tidy::library(&source).as_bytes())?.0)
        };
        match load() {
            Ok(materials) => colours.extend(
                materials.into_iter().filter_map(|m| Some((m.name, shade(m.diffuse?.into())?))),
            ),
            Err(error) => tidied.warnings.push(format!("{name}: {error:#}")),
        }
    }
    let is_plain = |name: &&String| *name != TEAM_MATERIAL && !colours.contains_key(*name);
    if let Some(name) = tidied.materials.iter().find(is_plain) {
        tidied.warnings.push(format!("material {name:?} has no colour, so it takes the team's"));
    }
    tidied.warnings.extend(textured.then(|| "textures are not drawn, only colours".into()));
    colours
}

/// Some programs count colours up to 255.
fn shade(rgb: Vec3) -> Option<Vec3> {
    let full = if rgb.max_element() > 2.0 { 255.0 } else { 1.0 };
    rgb.is_finite().then(|| (rgb / full).clamp(Vec3::ZERO, Vec3::ONE))
}

fn part(object: &str) -> Option<(&str, Vec3)> {
    let (name, pivot) = object.split_once('@')?;
    let pivot: Vec<f32> = pivot.split(',').map(|x| x.trim().parse().ok()).collect::<Option<_>>()?;
    let pivot = Vec3::from(<[f32; 3]>::try_from(pivot).ok()?);
    is_near(pivot).then_some((name, pivot))
}

fn is_near(point: Vec3) -> bool {
    point.abs().cmplt(Vec3::splat(FARTHEST)).all()
}

fn faces(
    mesh: &tobj::Mesh,
    material: &str,
    colour: Option<Vec3>,
) -> anyhow::Result<Vec<([Vec3; 3], Paint)>> {
    let of = |numbers: &[f32], index: u32| Vec3::from_slice(&numbers[index as usize * 3..]);
    let (mut faces, mut rest) = (Vec::new(), &mesh.indices[..]);
    // The loader lists no sizes where every face is a triangle.
    let mut sizes = mesh.face_arities.iter().map(|&size| size as usize);
    while let Some(face) = rest.split_off(..sizes.next().unwrap_or(3)) {
        let corners: Vec<_> = face.iter().map(|&index| of(&mesh.positions, index)).collect();
        if let Some(far) = corners.iter().find(|corner| !is_near(**corner)) {
            anyhow::bail!("the vertex at {far} is out of range");
        }
        let painted: Vec3 = face.iter().map(|&index| of(&mesh.vertex_color, index)).sum();
        let paint = match shade(painted / face.len() as f32).or(colour) {
            Some(_) if material == TEAM_MATERIAL => Paint::Team,
            Some(colour) if material.starts_with(LAMP_PREFIX) => Paint::Lamp(colour),
            Some(colour) => Paint::Colour(colour),
            None => Paint::Team,
        };
        let triangles = polygon::triangles(&corners).context("a face is not a polygon")?;
        faces.extend(triangles.into_iter().map(|corners| (corners, paint)));
    }
    Ok(faces)
}

fn check_shape(meshes: &[Mesh]) -> anyhow::Result<()> {
    ensure!(!meshes.is_empty(), "it has no faces, which are lines such as `f 1 2 3`");
    let (_, size) = extent(meshes);
    ensure!(size > 1.0 / FARTHEST, "all of its vertices are in one place");
    let pieces = |([a, b, c], _): &([Vec3; 3], Paint)| {
        let longest = a.distance(*b).max(b.distance(*c)).max(c.distance(*a));
        (longest / (size * PIECE)).powi(2).max(1.0)
    };
    ensure!(
        meshes.iter().flat_map(|mesh| &mesh.faces).map(pieces).sum::<f32>() <= MAX_PIECES,
        "it has so many long triangles that its wreck would be over the limit of {MAX_PIECES} pieces"
    );
    Ok(())
}

/// The centre and the longest side of the box round a model.
pub fn extent(meshes: &[Mesh]) -> (Vec3, f32) {
    let corners = || meshes.iter().flat_map(|mesh| &mesh.faces).flat_map(|(corners, _)| *corners);
    let low = corners().fold(Vec3::MAX, Vec3::min);
    let high = corners().fold(Vec3::MIN, Vec3::max);
    (low.midpoint(high), (high - low).max_element())
}
