//! Models are OBJ files that share one MTL palette. Each object is a part, named `name@x,y,z`
//! where it moves about a pivot, since OBJ has no other place for one.

use std::collections::BTreeMap;
use std::fmt::Write;

use anyhow::Context;
use glam::Vec3;

use crate::recipe::{Model, Palette};

/// Faces of this material take their team's colour.
const TEAM_MATERIAL: &str = "team";
/// And those whose material's name begins so shine by themselves.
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

pub fn encode_palette(palette: &Palette) -> String {
    let material = |(name, rgb): (&String, &[u8; 3])| {
        let [r, g, b] = rgb.map(|byte| f32::from(byte) / 255.0);
        format!("newmtl {name}\nKd {r:.3} {g:.3} {b:.3}\n")
    };
    palette.iter().map(material).collect()
}

pub fn encode(model: &Model) -> anyhow::Result<String> {
    // Adding zero turns -0 into 0.
    let numbers = |v: Vec3| v.to_array().map(|x| ((x * 1000.0).round() / 1000.0 + 0.0).to_string());
    let mut text = String::from("mtllib palette.mtl\n");
    let mut vertices = BTreeMap::new();
    for part in &model.parts {
        writeln!(text, "o {}@{}", part.name, numbers(part.pivot).join(","))?;
        let mut colour = "";
        for triangle in &part.triangles {
            let mut face = String::from("f");
            for corner in triangle.corners {
                let (vertex, next) = (numbers(corner).join(" "), vertices.len() + 1);
                if !vertices.contains_key(&vertex) {
                    writeln!(text, "v {vertex}")?;
                }
                write!(face, " {}", vertices.entry(vertex).or_insert(next))?;
            }
            if std::mem::replace(&mut colour, &triangle.colour) != triangle.colour {
                writeln!(text, "usemtl {colour}")?;
            }
            writeln!(text, "{face}")?;
        }
    }
    Ok(text)
}

pub fn decode(mut obj: &[u8], mtl: &[u8]) -> anyhow::Result<Vec<Mesh>> {
    let options = tobj::LoadOptions { triangulate: true, ..Default::default() };
    let (objects, materials) =
        tobj::load_obj_buf(&mut obj, &options, |_| tobj::load_mtl_buf(&mut &*mtl))?;
    let materials = materials?;

    let mut meshes: Vec<Mesh> = Vec::new();
    for tobj::Model { name, mesh } in objects {
        let material =
            mesh.material_id.and_then(|id| materials.get(id)).context("a face has no material")?;
        let colour = material.diffuse.map_or(Vec3::ONE, Vec3::from);
        let paint = match material.name.as_str() {
            TEAM_MATERIAL => Paint::Team,
            name if name.starts_with(LAMP_PREFIX) => Paint::Lamp(colour),
            _ => Paint::Colour(colour),
        };
        let (name, pivot) = name.split_once('@').unwrap_or((&name, "0,0,0"));
        let pivot: Vec<f32> = pivot.split(',').map(str::parse).collect::<Result<_, _>>()?;
        let pivot = Vec3::from(<[f32; 3]>::try_from(pivot).ok().context("a pivot has 3 numbers")?);
        let corner = |index: u32| Vec3::from_slice(&mesh.positions[index as usize * 3..]);
        let faces = mesh.indices.chunks_exact(3).map(|f| ([f[0], f[1], f[2]].map(corner), paint));
        // The loader splits an object wherever its material changes.
        match meshes.last_mut() {
            Some(last) if last.name == name => last.faces.extend(faces),
            _ => meshes.push(Mesh { name: name.into(), pivot, faces: faces.collect() }),
        }
    }
    Ok(meshes)
}
