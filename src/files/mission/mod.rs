//! Missions are TOML; `docs/missions.md` describes them.

mod comments;
mod generated;
mod listing;
mod orders;
mod plot;
mod script;
mod stage;
mod time;
mod units;
mod write;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
pub use generated::{Hunt, Skirmish};
pub use listing::{FIRST, FIRST_ARENA, Listing, SANDBOX, arenas, built_in, for_partners};
pub use orders::OrderEntry;
pub use plot::{ObjectiveEntry, ThingEntry, TriggerEntry, USUAL_WITHIN_M, When};
pub use script::{LONGEST_S, ScriptedTake, Step, Verb};
use serde::{Deserialize, Serialize};
pub use time::{TokenEntry, USUAL_LIFT_M, WormholeEntry};
pub use units::{LARGEST_SWARM, UnitEntry};

use super::bundle::{self, Bundle};
use super::{assets, folders, heightmap, text};
use crate::ground::Shape;
use crate::sim::{Biome, Daylight, Place, Prompt, RivalRules};
use crate::terrain::Terrain;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub title: String,
    #[serde(default)]
    pub briefing: String,
    /// Hints are shown one at a time, and only when the player asks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub hints: Vec<String>,
    pub terrain: String,
    #[serde(default)]
    pub seed: u64,
    /// Whether the mission uses the short ranges and slow shots of `assets/close-quarters.toml`.
    #[serde(default, skip_serializing_if = "is_default")]
    pub close_quarters: bool,
    /// Whether the squad can be given no orders.
    #[serde(default, skip_serializing_if = "is_default")]
    pub jammed: bool,
    /// The rival plays red, and answers this many wins.
    pub rival: Option<RivalRules>,
    pub opening_s: Option<f32>,
    pub deadline_s: Option<f32>,
    pub redeploy_s: Option<f32>,
    pub fuel_s: Option<f32>,
    pub slider_cost: Option<f32>,
    pub wrap_s: Option<f32>,
    #[serde(default)]
    pub daylight: Daylight,
    #[serde(default, skip_serializing_if = "is_default")]
    pub biome: Biome,
    /// Opening a mission turns this into `units`.
    #[serde(skip_serializing)]
    pub skirmish: Option<Skirmish>,
    /// Opening a mission turns this into more units, places, things and triggers.
    #[serde(skip_serializing)]
    pub hunt: Option<Hunt>,
    /// Caves, rocks, walls and lamps, in the order in which they are dug and added.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub shapes: Vec<Shape>,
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
    text::parse_toml(source(path)?.as_bytes())
}

/// The text of a mission's file, or of the mission in a bundle.
pub fn source(path: &Path) -> anyhow::Result<String> {
    if bundle::is_bundle(path) {
        return Ok(Bundle::read(path)?.source);
    }
    Ok(text::decode(&super::read(path, text::MAX_MIB)?).into_owned())
}

/// Each mission in a folder, or why it cannot be read.
pub fn in_folder(folder: &Path) -> Vec<(PathBuf, anyhow::Result<Mission>)> {
    let paths =
        ["toml", bundle::EXTENSION].map(|kind| folders::files_in(folder, kind).unwrap_or_default());
    paths.concat().into_iter().map(|path| (path.clone(), read(&path))).collect()
}

/// The text of the built-in mission that has this name, in any letter case.
pub fn built_in_text(name: &Path) -> Option<&'static [u8]> {
    let mut missions = assets::missions().into_iter();
    missions.find_map(|(own, text)| name.as_os_str().eq_ignore_ascii_case(own).then_some(text))
}

/// `name` is a built-in mission or a file.
pub fn find(name: &Path) -> anyhow::Result<Mission> {
    match built_in_text(name) {
        Some(bytes) => text::parse_toml(bytes),
        None if name.exists() => read(name),
        None => bail!(
            "there is no such file, and the built-in missions are {}",
            assets::missions().into_keys().collect::<Vec<_>>().join(", ")
        ),
    }
}

/// A bundle's own terrain, a built-in one, or a file beside the mission.
pub fn terrain_named(name: &str, mission: &Path) -> anyhow::Result<Terrain> {
    if bundle::is_bundle(mission) {
        return Ok(Bundle::read(mission)?.map()?.try_into()?);
    }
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
