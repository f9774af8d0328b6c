//! What a mission has that is not text or terrain. A maker's copy lies beside the mission's TOML.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::Xxh3;

use super::container::Container;
use super::{Bundle, is_bundle};
use crate::battle::{Battle, Snapshot};
use crate::files::about;
use crate::files::mission::Mission;
use crate::files::own::Skin;
use crate::sim::{RULES, Tick};
use crate::terrain::HeightMap;

const CONTAINER: Container = Container { magic: *b"OVERDUBX", holds: "a mission's extras" };

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Extras {
    pub skin: Arc<Skin>,
    pub win: Option<Arc<RecordedWin>>,
}

/// The maker's own win, which is the mission's "Show me".
#[derive(Serialize, Deserialize)]
pub struct RecordedWin {
    /// The [`fingerprint`] of the mission that was won.
    pub fingerprint: u64,
    pub par: Tick,
    /// A save, so that it opens under later rules as any other does.
    save: Vec<u8>,
}

impl Extras {
    pub fn path_beside(mission: &Path) -> PathBuf {
        mission.with_extension("extras")
    }

    /// Those of a bundle, or of a mission's file if it has any.
    pub fn of(mission: &Path) -> anyhow::Result<Self> {
        if is_bundle(mission) {
            return about(mission.display(), || Ok(Bundle::read(mission)?.extras));
        }
        let path = Self::path_beside(mission);
        if !path.exists() {
            return Ok(Self::default());
        }
        about(path.display(), || {
            let extras: Self = CONTAINER.read(&path)?;
            extras.skin.check()?;
            Ok(extras)
        })
    }

    pub fn write_beside(&self, mission: &Path) -> anyhow::Result<()> {
        let path = Self::path_beside(mission);
        if self.skin.is_empty() && self.win.is_none() && !path.exists() {
            return Ok(());
        }
        about(path.display(), || CONTAINER.write(&path, self))
    }

    /// Leaves out a win of any other form of the mission.
    pub fn for_form(&self, fingerprint: u64) -> Self {
        let win = self.win.clone().filter(|win| win.fingerprint == fingerprint);
        Self { skin: self.skin.clone(), win }
    }
}

impl RecordedWin {
    pub fn new(battle: &Battle, fingerprint: u64) -> anyhow::Result<Self> {
        let won_at = battle.won_at().context("the battle is not won")?;
        let snapshot = Snapshot { branches: Vec::new(), undone: Vec::new(), ..battle.snapshot() };
        let par = Tick(won_at.since(battle.scenario().opening));
        Ok(Self { fingerprint, par, save: snapshot.encode(RULES, None, None)? })
    }

    pub fn snapshot(&self) -> anyhow::Result<Snapshot> {
        Snapshot::decode(&self.save).context("the mission's win")
    }
}

/// Tells one form of a mission from another. Its words and its light do not count.
pub fn fingerprint(mission: &Mission, map: &HeightMap) -> u64 {
    let mut played = Mission {
        title: String::new(),
        briefing: String::new(),
        terrain: String::new(),
        hints: Vec::new(),
        prompts: Vec::new(),
        show: Vec::new(),
        daylight: Default::default(),
        ..mission.clone()
    };
    played.units.iter_mut().for_each(|unit| unit.label = None);
    played.objectives.iter_mut().for_each(|objective| objective.text.clear());
    played.triggers.iter_mut().for_each(|trigger| trigger.say.clear());
    let mut hasher = Xxh3::new();
    // Keys that are added to the format later are left out of its text until they are used.
    hasher.update(toml::to_string(&played).unwrap_or_default().as_bytes());
    hasher.update(&postcard::to_stdvec(map).unwrap_or_default());
    hasher.digest()
}
