//! When generators fell in the future that was travelled back from, so that a later take can keep time
//! with an earlier one.

use super::{Battle, Seat};
use crate::sim::{Event, EventKind, Tick, UnitId};

impl Battle {
    /// Before a travel cuts the journal. What lies beyond the present was foreseen earlier, and stands.
    pub(super) fn foresee(&mut self) {
        let (scenario, present) = (self.scenario(), self.present());
        let is_a_fall = |event: &&Event| match event.what {
            EventKind::Destroyed { target, .. } => scenario.rebuild_ticks(target).is_some(),
            _ => false,
        };
        let later = self.notebook.foreseen.iter().filter(|event| event.tick >= present);
        self.notebook.foreseen =
            self.history().journal.iter().filter(is_a_fall).chain(later).copied().collect();
    }

    /// When the take of another vehicle is next expected to fell a generator: who, and which.
    pub fn next_fall(&self) -> Option<(Tick, UnitId, UnitId)> {
        let (scenario, world) = (self.scenario(), self.shown());
        if world.outcome.is_some() {
            return None;
        }
        self.notebook.foreseen.iter().filter(|event| event.tick >= world.tick).find_map(|event| {
            let EventKind::Destroyed { by, target, .. } = event.what else { return None };
            let is_coming = self.seat != Seat::Vehicle(by)
                && world[by].is_alive()
                && self.take_at(by, world.tick).is_some();
            let stands = scenario.generators(scenario.team(target)).any(|id| world[id].is_alive());
            (is_coming && stands).then_some((event.tick, by, target))
        })
    }
}
