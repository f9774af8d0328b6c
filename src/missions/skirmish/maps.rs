//! The stored maps that a skirmish can be fought on.

use std::path::{Path, PathBuf};

use anyhow::Context;

use crate::files::{about, assets, folders, heightmap};
use crate::terrain::HeightMap;

#[derive(Clone, Debug, PartialEq)]
pub struct MapFile {
    pub name: String,
    /// This is `None` for a map that is built in.
    path: Option<PathBuf>,
}

impl MapFile {
    pub fn built_in() -> Vec<Self> {
        // A mountain fills the middle of that one, and fleets pass on either side without meeting.
        let open = assets::terrain_names().filter(|&name| name != "reach");
        open.map(|name| Self { name: name.into(), path: None }).collect()
    }

    /// The list is empty if there is no such folder.
    pub fn in_folder(folder: &Path) -> Vec<Self> {
        let file = |path: PathBuf| {
            Some(Self { name: path.file_stem()?.to_string_lossy().into(), path: Some(path) })
        };
        let paths = heightmap::EXTENSIONS.iter().flat_map(|kind| folders::files_in(folder, kind));
        paths.flatten().filter_map(file).collect()
    }

    pub fn read(&self) -> anyhow::Result<HeightMap> {
        match &self.path {
            Some(path) => about(path.display(), || Ok(heightmap::import(path)?.in_proportion())),
            None => assets::terrain(&self.name).context("no such terrain"),
        }
    }
}
