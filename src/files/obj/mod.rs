//! Models in OBJ, with their colours and textures in MTL files.

mod materials;
mod polygon;
#[cfg(test)]
mod tests;
mod tidy;
mod write;

use std::path::Path;

use anyhow::{Context, anyhow, ensure};
use glam::{Vec2, Vec3};

pub use write::{encode, encode_palette};

use super::model::{self, Face, Import, Paint};
use super::{assets, text, texture};
use materials::{Material, shade};
use tidy::Tidied;

const MAX_MIB: u64 = 16;
const MAX_MTL_MIB: u64 = 2;

pub fn read(path: &Path) -> anyhow::Result<Import> {
    let companion = |name: &str| match model::companion(path, name) {
        Ok(file) if name.ends_with(".mtl") => super::read(&file, MAX_MTL_MIB),
        Ok(file) => super::read(&file, texture::MAX_MIB),
        Err(_) if name == "palette.mtl" => Ok(assets::materials().into()),
        Err(error) => Err(error),
    };
    decode(&super::read(path, MAX_MIB)?, companion)
}

/// `companion` returns the bytes of an MTL file or a texture, given its name in lower case.
pub fn decode(
    obj: &[u8],
    companion: impl Fn(&str) -> anyhow::Result<Vec<u8>>,
) -> anyhow::Result<Import> {
    let source = text::decode(obj);
    let mut tidied = Tidied::new(&source)?;
    let materials = materials::load(&mut tidied, companion);
    let mut mappings = tidied.mappings.iter();
    let mut meshes = Vec::new();
    // The loader splits an object wherever its material changes, and keeps the faces in order.
    for (tobj::Model { name, mesh }, material) in parse(&tidied, &source)? {
        let faces = faces(&mesh, &material, materials.get(&material), &mut mappings)?;
        model::add_object(&mut meshes, &name, faces)?;
    }
    ensure!(!meshes.is_empty(), "it has no faces, which are lines such as `f 1 2 3`");
    model::check(&meshes)?;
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

fn faces<'a>(
    mesh: &tobj::Mesh,
    material_name: &str,
    material: Option<&Material>,
    mappings: &mut impl Iterator<Item = &'a Option<Vec<Vec2>>>,
) -> anyhow::Result<Vec<Face>> {
    let of = |numbers: &[f32], index: u32| Vec3::from_slice(&numbers[index as usize * 3..]);
    let (mut faces, mut rest) = (Vec::new(), &mesh.indices[..]);
    // The loader lists no sizes where every face is a triangle.
    let mut sizes = mesh.face_arities.iter().map(|&size| size as usize);
    while let Some(face) = rest.split_off(..sizes.next().unwrap_or(3)) {
        let corners: Vec<_> = face.iter().map(|&index| of(&mesh.positions, index)).collect();
        if let Some(far) = corners.iter().find(|corner| !model::is_near(**corner)) {
            anyhow::bail!("the vertex at {far} is out of range");
        }
        let painted: Vec3 = face.iter().map(|&index| of(&mesh.vertex_color, index)).sum();
        let mapping = mappings.next().and_then(Option::as_ref);
        let texture = material.and_then(|material| material.texture.as_ref());
        let colour = (texture.zip(mapping).map(|(texture, corners)| texture.colour_of(corners)))
            .or(shade(painted / face.len() as f32))
            .or(material.and_then(|material| material.colour));
        let triangles = polygon::triangles(&corners).context("a face is not a polygon")?;
        let paint = Paint::of(material_name, colour);
        faces.extend(triangles.into_iter().map(|corners| (corners, paint)));
    }
    Ok(faces)
}
