//! Builds the models, sounds and terrains from the recipes beside them.

use std::path::{Path, PathBuf};

use super::text::read_toml;
use super::{about, heightmap, obj};
use crate::recipe::{ModelRecipe, Palette, SoundRecipe};
use crate::terrain::{Archipelago, Terrain};

const MODELS: &str = "assets/models";

type Made = Vec<(PathBuf, Vec<u8>)>;

/// Every file that the recipes under `root` make, with its contents. `progress` is told how many
/// recipes are done, and of how many.
pub fn build(root: &Path, mut progress: impl FnMut(usize, usize)) -> anyhow::Result<Made> {
    let palette_path = root.join(MODELS).join("palette.toml");
    anyhow::ensure!(
        palette_path.exists(),
        "{}: there is no such file; run this in the project's top folder",
        palette_path.display()
    );
    let palette: Palette = about(palette_path.display(), || read_toml(&palette_path))?;
    let mut made = vec![(palette_path.with_extension("mtl"), obj::encode_palette(&palette).into())];

    type Baker<'a> = &'a dyn Fn(&Path) -> anyhow::Result<Made>;
    let model: Baker = &|path| model(path, &palette);
    let mut recipes = Vec::new();
    for (folder, bake) in [(MODELS, model), ("terrains", &terrain), ("sounds", &sounds)] {
        let paths = super::folders::files_in(&root.join(folder), "toml")?.into_iter();
        recipes.extend(paths.filter(|path| *path != palette_path).map(|path| (path, bake)));
    }
    for (done, (path, bake)) in recipes.iter().enumerate() {
        progress(done, recipes.len());
        made.extend(about(path.display(), || bake(path))?);
    }
    Ok(made)
}

fn model(path: &Path, palette: &Palette) -> anyhow::Result<Made> {
    let text = obj::encode(&read_toml::<ModelRecipe>(path)?.build(palette)?)?;
    // The game must be able to read what is built into it.
    obj::decode(text.as_bytes(), |_| Ok(Vec::new()))?;
    Ok(vec![(path.with_extension("obj"), text.into())])
}

fn terrain(path: &Path) -> anyhow::Result<Made> {
    let map = read_toml::<Archipelago>(path)?.generate()?;
    Terrain::try_from(map.clone())?;
    Ok(vec![(path.with_extension("png"), heightmap::encode(&map)?)])
}

/// These WAVs are only for listening to, as the game's build makes its own from the recipes.
fn sounds(path: &Path) -> anyhow::Result<Made> {
    let files = read_toml::<SoundRecipe>(path)?.to_wavs()?.into_iter();
    Ok(files.map(|(extension, bytes)| (path.with_extension(extension), bytes)).collect())
}

/// Writes the files that differ from their recipes, and returns those. A bad recipe writes nothing.
pub fn bake(root: &Path, progress: impl FnMut(usize, usize)) -> anyhow::Result<Vec<PathBuf>> {
    let mut written = Vec::new();
    for (path, bytes) in build(root, progress)? {
        if !std::fs::read(&path).is_ok_and(|old| old == bytes) {
            about(path.display(), || super::write(&path, &bytes))?;
            written.push(path);
        }
    }
    Ok(written)
}
