//! Missions are TOML; `docs/missions.md` describes them.
//!
//! One that has been opened can be edited, and may not be playable. One that has been loaded can be played.

mod hunt;
mod listing;
mod orders;
mod plot;
mod script;
mod skirmish;
mod stage;
mod time;
mod units;
mod write;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use hunt::Hunt;
pub use listing::{FIRST, Listing, SANDBOX, arenas, built_in, for_partners};
pub use orders::OrderEntry;
pub use plot::{ObjectiveEntry, ThingEntry, TriggerEntry, USUAL_WITHIN_M, When};
pub use script::{LONGEST_S, ScriptedTake, Step, Verb};
use serde::{Deserialize, Serialize};
use skirmish::Skirmish;
pub use time::{TokenEntry, USUAL_LIFT_M, WormholeEntry};
pub use units::UnitEntry;

use super::{about, assets, folders, heightmap, text};
use crate::sim::{Daylight, MAX_UNITS, Place, Prompt, Replay, Scenario};
use crate::terrain::Terrain;

/// What the command line may change of a mission.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<u64>,
    pub units: Option<usize>,
    pub terrain: Option<PathBuf>,
    pub replay: Replay,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub title: String,
    #[serde(default)]
    pub briefing: String,
    pub terrain: String,
    #[serde(default)]
    pub seed: u64,
    pub opening_s: Option<f32>,
    pub deadline_s: Option<f32>,
    pub redeploy_s: Option<f32>,
    pub fuel_s: Option<f32>,
    pub slider_cost: Option<f32>,
    pub wrap_s: Option<f32>,
    #[serde(default)]
    pub daylight: Daylight,
    /// Opening a mission turns this into `units`.
    #[serde(skip_serializing)]
    pub skirmish: Option<Skirmish>,
    /// And this into more units, places, things and triggers.
    #[serde(skip_serializing)]
    pub hunt: Option<Hunt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<UnitEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<ThingEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wormholes: Vec<WormholeEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<TokenEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<ObjectiveEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<TriggerEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prompts: Vec<Prompt>,
    /// The stored win.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub show: Vec<ScriptedTake>,
}

pub fn read(path: &Path) -> anyhow::Result<Mission> {
    text::read_toml(path)
}

/// Each mission in a folder, or why it cannot be read.
pub fn in_folder(folder: &Path) -> Vec<(PathBuf, anyhow::Result<Mission>)> {
    let paths = folders::files_in(folder, "toml").unwrap_or_default();
    paths.into_iter().map(|path| (path.clone(), read(&path))).collect()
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
        let missions = assets::missions();
        let mut mission: Mission =
            match missions.iter().find(|(n, _)| name.as_os_str().eq_ignore_ascii_case(n)) {
                Some((_, bytes)) => text::parse_toml(bytes)?,
                None if name.exists() => text::read_toml(name)?,
                None => bail!(
                    "there is no such file, and the built-in missions are {}",
                    missions.into_keys().collect::<Vec<_>>().join(", ")
                ),
            };
        mission.seed = options.seed.unwrap_or(mission.seed);
        let mut terrain = match &options.terrain {
            Some(path) => heightmap::terrain(path)?,
            None => terrain_named(&mission.terrain, name)?,
        };
        match mission.skirmish.take() {
            Some(skirmish) => {
                ensure!(mission.units.is_empty(), "a mission has a skirmish or units, not both");
                (terrain, mission.units) =
                    skirmish.muster(terrain, &assets::tuning(), mission.seed, options.units)?;
            }
            None => {
                ensure!(options.units.is_none(), "--units is for a skirmish, such as {SANDBOX}")
            }
        }
        if let Some(hunt) = mission.hunt.take() {
            mission = hunt.stir(&mission, &terrain)?;
        }
        ensure!(mission.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");
        Ok((mission, terrain))
    })
}

/// A built-in terrain, or a file beside the mission.
fn terrain_named(name: &str, mission: &Path) -> anyhow::Result<Terrain> {
    if let Some(map) = assets::terrain(name) {
        return Ok(map.try_into()?);
    }
    let path = mission.parent().unwrap_or(mission).join(name);
    ensure!(
        path.exists(),
        "there is no such terrain as {name:?} beside the mission, and the built-in ones are {}",
        assets::terrain_names().collect::<Vec<_>>().join(", ")
    );
    heightmap::terrain(&path)
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
