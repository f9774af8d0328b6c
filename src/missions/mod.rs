//! Makes battles: loads missions, generates sandboxes, hunts and skirmishes, and judges the campaign's.
//!
//! A mission that has been opened can be edited, and may not be playable. One that has been loaded can be played.

mod difficulty;
mod hunt;
pub mod medals;
mod sandbox;
pub mod skirmish;

use std::path::{Path, PathBuf};

use anyhow::ensure;

pub use difficulty::{apply_difficulty, enter_in_campaign, load_at};

use crate::files::mission::{self, Mission, SANDBOX, ScriptedTake};
use crate::files::{about, assets, heightmap};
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

/// `name` is a built-in mission or a file.
pub fn load(name: &Path, options: &Options) -> anyhow::Result<Scenario> {
    Ok(load_with_show(name, options)?.0)
}

/// The same, with its stored win.
pub fn load_with_show(
    name: &Path,
    options: &Options,
) -> anyhow::Result<(Scenario, Vec<ScriptedTake>)> {
    let (mission, terrain) = open(name, options)?;
    Ok((about(name.display(), || mission.stage_on(terrain, options.replay))?, mission.show))
}

/// The same, as far as reading it and its terrain. It may not be playable.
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
                (terrain, mission.units) = skirmish.place_units(
                    terrain,
                    &assets::tuning(),
                    mission.seed,
                    options.units,
                )?;
            }
            None => {
                ensure!(options.units.is_none(), "--units is for a skirmish, such as {SANDBOX}")
            }
        }
        if let Some(hunt) = mission.hunt.take() {
            mission = hunt.generate(&mission, &terrain)?;
        }
        ensure!(mission.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");
        Ok((mission, terrain))
    })
}
