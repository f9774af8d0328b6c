//! Makes battles: loads missions, generates sandboxes, hunts and skirmishes, and judges the campaign's.
//!
//! A mission that has been opened can be edited, and may not be playable. One that has been loaded can be played.

mod difficulty;
mod hunt;
pub mod medals;
mod numbers;
mod own;
mod sandbox;
pub mod skirmish;

use std::path::{Path, PathBuf};

use anyhow::ensure;

pub use difficulty::{apply_difficulty, enter_in_campaign, load_at};
pub use own::OwnMission;

use crate::files::mission::{self, Mission, SANDBOX, ScriptedTake};
use crate::files::{about, heightmap};
use crate::sim::{MAX_UNITS, Replay, Scenario};
use crate::terrain::Terrain;

/// What the command line may change of a mission.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<u64>,
    pub units: Option<usize>,
    pub terrain: Option<PathBuf>,
    pub replay: Replay,
}

/// Loads a playable battle. `name` is a built-in mission or a file.
pub fn load(name: &Path, options: &Options) -> anyhow::Result<Scenario> {
    Ok(load_with_show(name, options)?.0)
}

/// Like [`load`], and also returns the mission's stored win.
pub fn load_with_show(
    name: &Path,
    options: &Options,
) -> anyhow::Result<(Scenario, Vec<ScriptedTake>)> {
    let (mission, terrain) = open(name, options)?;
    let scenario = about(name.display(), || mission.stage_on(terrain, options.replay))?;
    Ok((scenario, mission.show))
}

/// Reads a mission and its terrain and runs its generators, but does not check that it can be played.
pub fn open(name: &Path, options: &Options) -> anyhow::Result<(Mission, Terrain)> {
    about(name.display(), || {
        let mut mission = mission::find(name)?;
        mission.seed = options.seed.unwrap_or(mission.seed);
        let mut terrain = match &options.terrain {
            Some(path) => heightmap::terrain(path)?,
            None => mission::terrain_named(&mission.terrain, name)?,
        };
        match mission.skirmish.take() {
            Some(skirmish) => {
                ensure!(mission.units.is_empty(), "a mission has a skirmish or units, not both");
                let count = options.units.unwrap_or(skirmish.units);
                let sandbox = sandbox::generate(&skirmish, terrain, mission.seed, count)?;
                terrain = sandbox.terrain;
                mission.units = sandbox.units;
            }
            None => {
                ensure!(options.units.is_none(), "--units is for a skirmish, such as {SANDBOX}")
            }
        }
        if let Some(hunt) = mission.hunt.take() {
            mission = hunt::generate(&hunt, &mission, &terrain)?;
        }
        ensure!(mission.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");
        Ok((mission, terrain))
    })
}
