//! Opening and saving. A mission is a TOML file with its terrain and any extras beside it.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::attachments::Attachments;
use super::{Editor, untitled};
use crate::files::mission::{self, Mission};
use crate::files::{assets, bundle, folders, heightmap, text};
use crate::missions::{self, OwnMission};
use crate::terrain::HeightMap;

/// A copy of all that is saved, so that it can be written on another thread.
pub struct MissionFiles {
    mission: Mission,
    map: HeightMap,
    attachments: Attachments,
}

/// What a file turns out to hold.
pub enum Work {
    Ready(Box<Editor>),
    /// Ground from another program, of which the player must first choose a part and a scale.
    Import(PathBuf, Box<heightmap::Import>),
}

impl Work {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let is_built_in = path.to_str().and_then(assets::terrain).is_some();
        if is_mission(path) || is_built_in {
            return Ok(Editor::open(path)?.into());
        }
        let import = heightmap::import(path).with_context(|| path.display().to_string())?;
        // Only the game's own PNG needs no guess.
        if has_extension(path, "png") && import.warnings.is_empty() {
            return Ok(Editor::on(import.map).with_context(|| path.display().to_string())?.into());
        }
        Ok(Self::Import(path.into(), import.into()))
    }
}

impl From<Editor> for Work {
    fn from(editor: Editor) -> Self {
        Self::Ready(editor.into())
    }
}

fn is_mission(path: &Path) -> bool {
    mission::built_in_text(path).is_some() || has_extension(path, "toml") || bundle::is_bundle(path)
}

fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|own| own.eq_ignore_ascii_case(extension))
}

/// A terrain whose import needs any guess was made by another program.
fn was_written_by_editor(path: &Path) -> bool {
    has_extension(path, "png") && heightmap::import(path).is_ok_and(|it| it.warnings.is_empty())
}

/// Where the terrain of the mission at `path` goes. It never replaces a picture that is not its own.
fn terrain_path(path: &Path) -> PathBuf {
    let beside = path.with_extension("png");
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let is_own = |old: &PathBuf| {
        let name = old.file_name().unwrap_or_default().to_string_lossy();
        let has_our_name = *old == beside || name.starts_with(&format!("{stem}-terrain-"));
        old.parent() == path.parent() && has_our_name && was_written_by_editor(old)
    };
    match mission::read(path).ok().map(|old| path.with_file_name(old.terrain)).filter(is_own) {
        Some(own) => own,
        None if beside.exists() => {
            folders::unused_name(path.parent().unwrap_or(path), &format!("{stem}-terrain"), "png")
        }
        None => beside,
    }
}

impl MissionFiles {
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
        self.attachments.extras.write_beside(path)?;
        self.mission.write(path, &self.attachments.source)
    }
}

impl Editor {
    /// Opens a mission, built in or not, or a terrain of any format.
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        if !is_mission(path) {
            let built_in = path.to_str().and_then(assets::terrain);
            let map = built_in.map_or_else(|| heightmap::read(path), Ok);
            // A terrain is not saved over unasked, since it may be somebody's original.
            return map.and_then(Self::on).with_context(|| path.display().to_string());
        }
        let (mission, terrain, attachments, own_path) = match mission::built_in_text(path) {
            Some(bytes) => {
                let (mission, terrain) = missions::open(path, &missions::Options::default())?;
                let source = text::decode(bytes).into();
                (mission, terrain, Attachments { source, ..Attachments::default() }, None)
            }
            None => {
                let OwnMission { mission, terrain, extras, source, .. } = OwnMission::open(path)?;
                (mission, terrain, Attachments { extras, source }, Some(path.into()))
            }
        };
        // A NaN is unequal to itself, so a mission with one would always seem to have changed.
        anyhow::ensure!(mission == mission.clone(), "{}: a number in it is nan", path.display());
        Ok(Self { attachments, ..Self::new(mission, terrain, own_path) })
    }

    /// Opens work that was put aside for recovery, which counts as unsaved.
    pub fn recover(path: &Path) -> anyhow::Result<Self> {
        Ok(Self { path: None, revision: 1, ..Self::open(path)? })
    }

    pub fn is_bare_terrain(&self) -> bool {
        self.mission == untitled() && self.skin().is_empty()
    }

    /// The name that is offered for the mission's file.
    pub fn file_name(&self) -> String {
        let title = &self.mission.title;
        let stem = if *title == untitled().title { "mission".into() } else { folders::slug(title) };
        format!("{stem}.toml")
    }

    /// Where Save would write without asking.
    pub fn path(&self) -> Option<&Path> {
        let is_terrain = |path| self.is_bare_terrain() && has_extension(path, "png");
        self.path.as_deref().filter(|path| is_terrain(path) || has_extension(path, "toml"))
    }

    pub fn files(&self) -> MissionFiles {
        MissionFiles {
            mission: self.mission.clone(),
            map: self.terrain().map().clone(),
            attachments: self.attachments.clone(),
        }
    }

    /// A `.png` takes the terrain alone, which leaves any mission unsaved.
    pub fn save(&mut self, path: &Path) -> anyhow::Result<()> {
        self.end_gesture();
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
            self.files().write_mission(path)?;
        }
        if !is_terrain || self.is_bare_terrain() {
            self.path = Some(path.into());
            self.saved_revision = self.revision;
        }
        Ok(())
    }
}
