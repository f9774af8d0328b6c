//! What a player has found out or set up in a battle. The world never reads it.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::Journal;
use crate::sim::{Event, EventKind, Tick, UnitId};

/// One for each of the keys 1 to 6.
const CONTROL_GROUPS: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Notebook {
    pub groups: [BTreeSet<UnitId>; CONTROL_GROUPS],
    /// The hunted thing's changes of hands that the player has seen, in order.
    pub clues: Vec<Event>,
    /// The destructions of generators, including those in a future that the player has travelled
    /// back from, so that a later take can keep time with an earlier one.
    pub foreseen: Vec<Event>,
    /// The tick and the vehicle that the last travel left. With no vehicle, it left the god view.
    pub way_back: Option<(Tick, Option<UnitId>)>,
}

impl Notebook {
    /// Refreshes `foreseen` from the journal up to the present, and keeps the later events.
    pub(super) fn foresee(&mut self, journal: Journal, present: Tick) {
        let destroys_a_generator = |event: &&Event| match event.what {
            EventKind::Destroyed { target, .. } => journal.scenario.rebuild_ticks(target).is_some(),
            _ => false,
        };
        let earlier = journal.events.iter().filter(destroys_a_generator);
        let later = self.foreseen.iter().filter(|event| event.tick >= present);
        self.foreseen = earlier.chain(later).copied().collect();
    }
}
