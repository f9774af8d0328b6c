//! A player's own models and sounds, which replace the built-in ones of the same names.
//!
//! Nothing here fails: a file that cannot be used leaves a warning, and the built-in one in place.

mod skin;
#[cfg(test)]
mod tests;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use skin::Skin;

use super::text::read_toml;
use super::{Clip, Mesh, about, assets, extension, glb, model, obj, sound, stem};
use crate::recipe::{ModelRecipe, Palette, SoundRecipe};

pub const PALETTE: &str = "palette";
pub const MODEL_EXTENSIONS: &[&str] = &["obj", "glb", "gltf"];
pub const SOUND_EXTENSIONS: &[&str] = &["wav", "ogg"];
const RECIPE: &str = "toml";
/// The extensions of files that modelling programs leave beside a model.
const COMPANIONS: [&str; 7] = ["mtl", "bin", "png", "jpg", "jpeg", "blend", "blend1"];

/// Every model, with those in `folder` in place of the built-in ones.
pub fn models(folder: &Path, warnings: &mut Vec<String>) -> BTreeMap<&'static str, Vec<Mesh>> {
    let mut models = assets::models();
    let names: Vec<_> = models.keys().copied().collect();
    for (name, path) in replacements(folder, MODEL_EXTENSIONS, &names, warnings) {
        match model(&path) {
            Ok(mut own) => {
                model::fit(&mut own.meshes, &models[name], 1.0);
                models.insert(name, own.meshes);
                // Import warnings go before refusals, as only the last warning is shown on screen.
                let notes = own.warnings.iter().map(|text| format!("{}: {text}", path.display()));
                warnings.splice(..0, notes);
            }
            Err(error) => warnings.push(unused(&path, &error)),
        }
    }
    models
}

/// Every clip. Those in `folder` replace all the built-in variants of their sounds.
pub fn sounds(folder: &Path, warnings: &mut Vec<String>) -> Vec<(&'static str, Clip)> {
    let mut built_in = assets::sounds();
    let mut own = Vec::new();
    for (name, path) in replacements(folder, SOUND_EXTENSIONS, &sound_names(), warnings) {
        match sound(&path) {
            Ok(variants) => {
                built_in.retain(|other, _| without_variant(other) != name);
                own.extend(variants.into_iter().map(|variant| (name, variant.clip)));
            }
            Err(error) => warnings.push(unused(&path, &error)),
        }
    }
    built_in.into_iter().chain(own).collect()
}

fn unused(path: &Path, error: &anyhow::Error) -> String {
    format!("{}: {error:#}; the built-in one is used", path.display())
}

/// Reads a model or a model recipe. A palette beside a recipe can add colours.
pub fn model(path: &Path) -> anyhow::Result<model::Import> {
    match extension(path).as_str() {
        RECIPE => {}
        "glb" | "gltf" => return glb::read(path),
        _ => return obj::read(path),
    }
    let mut palette = assets::palette();
    let beside = path.with_file_name(PALETTE).with_extension(RECIPE);
    if beside.exists() {
        palette.extend(about(beside.display(), || read_toml::<Palette>(&beside))?);
    }
    // The recipe goes through OBJ, so that the result is exactly what baking would give.
    let baked = obj::encode(&read_toml::<ModelRecipe>(path)?.build(&palette)?)?;
    obj::decode(baked.as_bytes(), |_| Ok(obj::encode_palette(&palette).into()))
}

/// Reads a sound, or builds each variant of a sound recipe.
pub fn sound(path: &Path) -> anyhow::Result<Vec<sound::Import>> {
    if extension(path) != RECIPE {
        return Ok(vec![sound::read(path)?]);
    }
    let recipe: SoundRecipe = read_toml(path)?;
    let variant = |samples| sound::Import {
        clip: Clip { rate: recipe.rate, samples },
        channels: 1,
        warnings: Vec::new(),
    };
    Ok(recipe.build()?.into_iter().map(variant).collect())
}

/// The names of the sounds that can be replaced, in order.
pub fn sound_names() -> Vec<&'static str> {
    let mut names: Vec<_> = assets::sound_names().map(without_variant).collect();
    names.sort_unstable();
    names.dedup();
    names
}

/// Strips a variant's number, so that `gun.2` becomes `gun`.
fn without_variant(name: &str) -> &str {
    let numbered =
        name.rsplit_once('.').filter(|(_, number)| matches!(number.as_bytes(), [b'2'..=b'9']));
    numbered.map_or(name, |(sound, _)| sound)
}

/// The files of some formats, and the recipes, that are named for one of `names`.
fn replacements(
    folder: &Path,
    formats: &[&str],
    names: &[&'static str],
    warnings: &mut Vec<String>,
) -> Vec<(&'static str, PathBuf)> {
    let mut paths: Vec<_> = match std::fs::read_dir(folder) {
        Ok(entries) => entries.flatten().map(|entry| entry.path()).collect(),
        Err(error) => {
            warnings.extend(folder.exists().then(|| format!("{}: {error}", folder.display())));
            Vec::new()
        }
    };
    // A recipe comes first, as a file of the same name beside it was baked from it.
    paths.sort_by_key(|path| (extension(path) != RECIPE, path.clone()));
    let mut found: Vec<(&str, PathBuf)> = Vec::new();
    for path in paths {
        let kind = extension(&path);
        let spelt = stem(&path).replace(['_', ' '], "-");
        if spelt.starts_with('.') || spelt == PALETTE || COMPANIONS.contains(&kind.as_str()) {
            continue;
        }
        let name = names.iter().find(|name| **name == without_variant(&spelt));
        let recipe =
            found.iter().find(|(other, path)| Some(other) == name && extension(path) == RECIPE);
        let trouble = match (name, formats.contains(&kind.as_str()) || kind == RECIPE, recipe) {
            (None, false, _) => continue,
            (None, true, _) => format!("nothing built in is named {spelt:?}"),
            (Some(_), false, _) => {
                format!("only .{} files and .{RECIPE} recipes are read", formats.join(", ."))
            }
            (Some(_), true, Some((_, recipe))) => format!("{} is used instead", recipe.display()),
            (Some(name), true, None) => {
                found.push((name, path));
                continue;
            }
        };
        warnings.push(format!("{}: {trouble}", path.display()));
    }
    found
}
