//! A recipe's model as OBJ text, and the palette as MTL.

use std::collections::BTreeMap;
use std::fmt::Write;

use glam::Vec3;

use crate::recipe::{Model, Palette};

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
