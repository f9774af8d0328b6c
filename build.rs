//! Makes the sounds from their recipes, since as files they would be most of the package. It also
//! gives the Windows executable its icon, and exports its wish for the fast graphics card.

#[path = "src/recipe/error.rs"]
mod error;
#[path = "src/recipe/sound/mod.rs"]
mod sound;

use std::error::Error;
use std::path::{Path, PathBuf};
use std::{env, fs};

use error::BadRecipe;
use sound::SoundRecipe;

fn main() -> Result<(), Box<dyn Error>> {
    println!("cargo::rerun-if-changed=sounds");
    let folder = PathBuf::from(env::var("OUT_DIR")?).join("sounds");
    fs::remove_dir_all(&folder).ok();
    fs::create_dir(&folder)?;
    for entry in fs::read_dir("sounds")? {
        let path = entry?.path();
        if path.extension().is_some_and(|extension| extension == "toml") {
            bake(&path, &folder).map_err(|error| format!("{}: {error}", path.display()))?;
        }
    }

    println!("cargo::rerun-if-changed=assets/desktop");
    if env::var("TARGET")?.ends_with("windows-msvc") {
        for name in ["NvOptimusEnablement", "AmdPowerXpressRequestHighPerformance"] {
            println!("cargo::rustc-link-arg-bins=/EXPORT:{name},DATA");
        }
    }
    Ok(embed_resource::compile("assets/desktop/overdub.rc", embed_resource::NONE)
        .manifest_optional()?)
}

fn bake(recipe: &Path, folder: &Path) -> Result<(), Box<dyn Error>> {
    let sound: SoundRecipe = toml::from_str(&fs::read_to_string(recipe)?)?;
    let stem = folder.join(recipe.file_name().unwrap_or_default());
    for (extension, bytes) in sound.to_wavs()? {
        fs::write(stem.with_extension(extension), bytes)?;
    }
    Ok(())
}
