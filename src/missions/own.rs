//! A mission from outside the game: the player's own, or a friend's.

use std::path::{Path, PathBuf};

use super::Options;
use crate::files::bundle::{self, Bundle, Extras};
use crate::files::mission::{self, Mission};
use crate::files::{about, folders};
use crate::sim::Scenario;
use crate::terrain::Terrain;

pub struct OwnMission {
    pub mission: Mission,
    pub terrain: Terrain,
    /// Any win here is of the mission as it now is.
    pub extras: Extras,
    pub fingerprint: u64,
    /// The file's text, for its comments.
    pub source: String,
}

impl OwnMission {
    pub fn open(path: &Path) -> anyhow::Result<Self> {
        let (mission, terrain) = super::open(path, &Options::default())?;
        let fingerprint = bundle::fingerprint(&mission, terrain.map());
        let extras = Extras::of(path)?.for_form(fingerprint);
        let source = about(path.display(), || mission::source(path))?;
        Ok(Self { mission, terrain, extras, fingerprint, source })
    }

    /// Finds the mission in a folder that a saved battle was begun from.
    pub fn behind(scenario: &Scenario, folder: &Path) -> Option<Self> {
        let files = mission::in_folder(folder).into_iter();
        let namesakes =
            files.filter(|(_, it)| it.as_ref().is_ok_and(|it| it.title == scenario.title));
        let mut opened = namesakes.filter_map(|(path, _)| Self::open(&path).ok());
        opened.find(|own| own.terrain.map() == scenario.terrain.map())
    }

    /// Packs it into a new file in a folder, once it is known to be playable.
    pub fn share(&self, folder: &Path) -> anyhow::Result<PathBuf> {
        self.mission.stage_on(self.terrain.clone(), Default::default())?;
        // The maker's path to the terrain is nobody else's business.
        let source =
            Mission { terrain: String::new(), ..self.mission.clone() }.to_text(&self.source)?;
        let path =
            folders::unused_name(folder, &folders::slug(&self.mission.title), bundle::EXTENSION);
        Bundle::new(source, self.terrain.map(), self.extras.clone())?.write(&path)?;
        Ok(path)
    }

    /// Moves a mission and its extras to another folder. A terrain stays, as others may use it.
    pub fn move_away(path: &Path, folder: &Path) -> anyhow::Result<PathBuf> {
        folders::make_folder(folder)?;
        let stem = folders::slug(&crate::files::stem(path));
        let moved = folders::unused_name(folder, &stem, &crate::files::extension(path));
        about(path.display(), || {
            std::fs::rename(path, &moved)?;
            let extras = Extras::path_beside(path);
            if extras.exists() && !bundle::is_bundle(path) {
                std::fs::rename(extras, Extras::path_beside(&moved))?;
            }
            Ok(moved)
        })
    }
}
