//! A whole mission in one file, to hand to a friend; `docs/formats.md` describes it.
//!
//! It holds no file's name, and nothing in it is ever unpacked onto the disk.

mod container;
mod extras;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use anyhow::Context;
use serde::{Deserialize, Serialize};

pub use extras::{Extras, RecordedWin, fingerprint};

use super::{about, extension, folders, heightmap, text};
use crate::terrain::HeightMap;
use container::Container;

pub const EXTENSION: &str = "odmission";
const CONTAINER: Container = Container { magic: *b"OVERDUBM", holds: "a shared mission" };

#[derive(Serialize, Deserialize)]
pub struct Bundle {
    /// The mission's TOML. The terrain that it names is not looked for.
    pub source: String,
    terrain_png: Vec<u8>,
    pub extras: Extras,
}

pub fn is_bundle(path: &Path) -> bool {
    extension(path) == EXTENSION
}

impl Bundle {
    pub fn new(source: String, map: &HeightMap, extras: Extras) -> anyhow::Result<Self> {
        Ok(Self { source, terrain_png: heightmap::encode(map)?, extras })
    }

    /// The caller names the file in an error.
    pub fn read(path: &Path) -> anyhow::Result<Self> {
        let bundle: Self = CONTAINER.read(path)?;
        let most_mib = text::MAX_MIB;
        anyhow::ensure!(
            bundle.source.len() as u64 <= most_mib << 20,
            "its mission is over the limit of {most_mib} MiB"
        );
        bundle.extras.skin.check()?;
        Ok(bundle)
    }

    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        folders::make_room_for(path)?;
        about(path.display(), || CONTAINER.write(path, self))
    }

    pub fn map(&self) -> anyhow::Result<HeightMap> {
        heightmap::decode(&self.terrain_png).context("its terrain")
    }
}

/// Copies a bundle into a folder, unless it is there already. Returns the copy's path.
pub fn keep_in(folder: &Path, path: &Path, title: &str) -> anyhow::Result<PathBuf> {
    let read = |path: &Path| super::read(path, container::MAX_FILE_MIB);
    let bytes = about(path.display(), || read(path))?;
    folders::make_folder(folder)?;
    let is_the_same = |other: &PathBuf| {
        other.metadata().is_ok_and(|it| it.len() == bytes.len() as u64)
            && read(other).is_ok_and(|other| other == bytes)
    };
    if let Some(kept) = folders::files_in(folder, EXTENSION)?.into_iter().find(is_the_same) {
        return Ok(kept);
    }
    let copy = folders::unused_name(folder, &folders::slug(title), EXTENSION);
    about(copy.display(), || super::write(&copy, &bytes))?;
    Ok(copy)
}
