//! Opening and saving. A mission is a TOML file with its terrain as a PNG beside it.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::{Editor, untitled};
use crate::files::mission::{self, Mission};
use crate::files::{assets, folders, heightmap};
use crate::missions;
use crate::terrain::HeightMap;

/// All that is saved, which can be written on another thread.
pub struct Draft {
    mission: Mission,
    map: HeightMap,
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// Where the terrain of the mission at `path` goes: never over a picture that is not its own.
fn terrain_path(path: &Path) -> PathBuf {
    let (beside, stem) =
        (path.with_extension("png"), path.file_stem().unwrap_or_default().to_string_lossy());
    let is_own = |old: &PathBuf| {
        let name = old.file_name().unwrap_or_default().to_string_lossy();
        old.parent() == path.parent()
            && (*old == beside || name.starts_with(&format!("{stem}-terrain-")))
            // Anything that needed a guess was made by another program.
            && has_extension(old, "png") && heightmap::import(old).is_ok_and(|import| import.warnings.is_empty())
    };
    match mission::read(path).ok().map(|old| path.with_file_name(old.terrain)).filter(is_own) {
        Some(own) => own,
        None if beside.exists() => {
            folders::unused_name(path.parent().unwrap_or(path), &format!("{stem}-terrain"), "png")
        }
        None => beside,
    }
}

impl Draft {
    pub fn write_mission(mut self, path: &Path) -> anyhow::Result<()> {
        folders::make_room_for(path)?;
        let named = &self.mission.terrain;
        let stored =
            assets::terrain(named).or_else(|| heightmap::read(&path.with_file_name(named)).ok());
        if stored.as_ref() != Some(&self.map) {
            let terrain = terrain_path(path);
            let name = terrain.file_name().and_then(|name| name.to_str());
            self.mission.terrain =
                name.with_context(|| format!("{}: its name is not text", path.display()))?.into();
            heightmap::write(&terrain, &self.map)?;
        }
        self.mission.write(path)
    }
}

impl Editor {
    /// A mission, built in or not, or a terrain of any format.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let is_built_in = mission::built_in()
            .iter()
            .any(|listing| path.as_os_str().eq_ignore_ascii_case(listing.name));
        if is_built_in || has_extension(path, "toml") {
            let (mission, terrain) = missions::open(path, &missions::Options::default())?;
            // Such a mission would never be found unchanged.
            anyhow::ensure!(
                mission == mission.clone(),
                "{}: a number in it is nan",
                path.display()
            );
            return Ok(Self::new(mission, terrain, (!is_built_in).then(|| path.into())));
        }
        if let Some(map) = path.to_str().and_then(assets::terrain) {
            return Self::on(map);
        }
        // An import is not saved over unasked, since it may be somebody's original.
        let imported = heightmap::import(path)
            .and_then(|import| Ok(Self { guesses: import.warnings, ..Self::on(import.map)? }));
        imported.with_context(|| path.display().to_string())
    }

    /// The same, for work that was never saved.
    pub fn recover(path: &Path) -> anyhow::Result<Self> {
        Ok(Self { path: None, revision: 1, ..Self::open(path)? })
    }

    pub fn is_bare_terrain(&self) -> bool {
        self.mission == untitled()
    }

    /// Where Save would write without asking.
    pub fn path(&self) -> Option<&Path> {
        self.path.as_deref().filter(|path| self.is_bare_terrain() || has_extension(path, "toml"))
    }

    pub fn draft(&self) -> Draft {
        Draft { mission: self.mission.clone(), map: self.terrain().map().clone() }
    }

    /// A `.png` takes the terrain alone, which leaves any mission unsaved.
    pub fn save(&mut self, path: &Path) -> anyhow::Result<()> {
        self.settle();
        let is_terrain = has_extension(path, "png");
        if is_terrain {
            folders::make_room_for(path)?;
            heightmap::write(path, self.terrain().map())?;
        } else {
            anyhow::ensure!(
                has_extension(path, "toml"),
                "{}: save as a .toml mission or a .png terrain",
                path.display()
            );
            self.draft().write_mission(path)?;
        }
        if !is_terrain || self.is_bare_terrain() {
            (self.path, self.saved_revision) = (Some(path.into()), self.revision);
        }
        Ok(())
    }
}
