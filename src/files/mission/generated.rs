//! The tables of a mission that ask for units to be generated. The `missions` folder does that.

use serde::Deserialize;

use super::ThingEntry;

#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skirmish {
    pub units: usize,
    /// The vehicle kinds, which are dealt out in turn on each side.
    pub kinds: Vec<String>,
    /// More weapons for the first vehicle.
    #[serde(default)]
    pub leader_also_carries: Vec<String>,
}

#[derive(Clone, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hunt {
    /// The hunted thing starts aboard a trader, whose name replaces `{ship}` in the mission's
    /// texts.
    pub quarry: ThingEntry,
    /// The names of crates that are traded too.
    pub goods: Vec<String>,
    pub ports: Vec<String>,
    /// The names of the traders, which sail in pairs.
    pub traders: Vec<String>,
    /// The names of the pirates, which arrive one by one.
    pub pirates: Vec<String>,
    /// How far from the middle of the map it all happens. Other distances shrink with it.
    pub reach_m: Option<f32>,
    /// The quarry ends up at most this far from the squad, if any history allows it.
    pub most_away_m: Option<f32>,
    /// Whether the quarry must end up on the sea bed.
    #[serde(default)]
    pub sunk: bool,
}
