//! What a player has found out or set up in a battle. The world never reads it.

use std::collections::BTreeSet;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::sim::{Event, Scenario, Tick, UnitId};

/// One for each of the keys 1 to 6.
const CONTROL_GROUPS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notebook {
    pub groups: [BTreeSet<UnitId>; CONTROL_GROUPS],
    /// The hunted thing's changes of hands that the player has seen, in order.
    pub clues: Vec<Event>,
    /// The falls of generators, including those in a future that the player has travelled back from.
    pub foreseen: Vec<Event>,
    /// The tick and the vehicle that the last travel left. With no vehicle, it left the god view.
    pub way_back: Option<(Tick, Option<UnitId>)>,
}

impl Notebook {
    pub(super) fn check(&self, scenario: &Scenario) -> anyhow::Result<()> {
        let (tick, seat) = self.way_back.unwrap_or_default();
        let mut units = self.groups.iter().flatten().chain(&seat);
        ensure!(units.all(|&id| scenario.has(id)), "its notebook names an unknown unit");
        ensure!(tick <= Tick::LAST, "its way back is later than any battle runs");
        let mut events = self.clues.iter().chain(&self.foreseen);
        Ok(events.try_for_each(|event| scenario.check_event(event))?)
    }
}
