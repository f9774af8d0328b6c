//! The colours and textures that a model's MTL libraries give.

use std::collections::BTreeMap;
use std::rc::Rc;

use anyhow::ensure;
use glam::Vec3;

use super::tidy::{self, Tidied};
use crate::files::model::TEAM_MATERIAL;
use crate::files::text;
use crate::files::texture::{self, Texture};

#[derive(Default)]
pub struct Material {
    pub colour: Option<Vec3>,
    pub texture: Option<Rc<Texture>>,
}

/// A model is usable without colours, so trouble here is only a warning.
pub fn load(
    tidied: &mut Tidied,
    companion: impl Fn(&str) -> anyhow::Result<Vec<u8>>,
) -> BTreeMap<String, Material> {
    let mut materials = BTreeMap::new();
    let mut textures: BTreeMap<String, Option<Rc<Texture>>> = BTreeMap::new();
    for name in &tidied.libraries {
        let (entries, is_linear) = match companion(name).and_then(|bytes| parse(&bytes)) {
            Ok(library) => library,
            Err(error) => {
                tidied.warnings.push(format!("{name}: {error:#}"));
                continue;
            }
        };
        for entry in entries.into_iter().filter(|entry| tidied.materials.contains(&entry.name)) {
            let colour = entry.diffuse.and_then(|rgb| shade(rgb.into()));
            let texture = entry.diffuse_texture.and_then(|file| {
                let decode = |count| {
                    ensure!(count < texture::MOST_PER_MODEL, "the model has too many textures");
                    Texture::decode(&companion(&file)?)
                };
                let count = textures.len();
                let known = textures.entry(file.clone()).or_insert_with(|| {
                    let warn =
                        |error: anyhow::Error| tidied.warnings.push(format!("{file}: {error:#}"));
                    decode(count).map(Rc::new).map_err(warn).ok()
                });
                known.clone()
            });
            let colour = if is_linear { colour.map(texture::to_srgb) } else { colour };
            materials.insert(entry.name, Material { colour, texture });
        }
    }
    let is_plain = |name: &&String| {
        let is_painted = |it: &Material| it.colour.is_some() || it.texture.is_some();
        *name != TEAM_MATERIAL && !materials.get(*name).is_some_and(is_painted)
    };
    if let Some(name) = tidied.materials.iter().find(is_plain) {
        tidied.warnings.push(format!("material {name:?} has no colour, so it takes the team's"));
    }
    materials
}

/// Also returns whether the colours are linear, as Blender's are. Taken as sRGB, they are too dark.
fn parse(bytes: &[u8]) -> anyhow::Result<(Vec<tobj::Material>, bool)> {
    let source = text::decode(bytes).to_lowercase();
    let (entries, _) = tobj::load_mtl_buf(&mut tidy::library(&source).as_bytes())?;
    Ok((entries, source.trim_start().starts_with("# blender")))
}

/// Some programs count colours up to 255.
pub fn shade(rgb: Vec3) -> Option<Vec3> {
    let full = if rgb.max_element() > 2.0 { 255.0 } else { 1.0 };
    rgb.is_finite().then(|| (rgb / full).clamp(Vec3::ZERO, Vec3::ONE))
}
