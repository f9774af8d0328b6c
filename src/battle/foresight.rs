//! When generators fell in the future that was travelled back from, so that a later take can keep time
//! with an earlier one.

use super::Battle;
use crate::sim::{Event, Happening, Tick, UnitId};

impl Battle {
    /// Before a travel cuts the journal. What lies beyond the present was foreseen earlier, and stands.
    pub(super) fn foresee(&mut self) {
        let (scenario, present) = (self.scenario(), self.present());
        let is_a_fall = |event: &&Event| matches!(event.what, Happening::Destroyed { target, .. } if scenario.rebuild_ticks(target).is_some());
        let later = self.foreseen.iter().filter(|event| event.tick >= present);
        self.foreseen =
            self.history().journal.iter().filter(is_a_fall).chain(later).copied().collect();
    }

    /// When the take of another vehicle is next expected to fell a generator: who, and which.
    pub fn next_fall(&self) -> Option<(Tick, UnitId, UnitId)> {
        let world = self.shown();
        world.outcome.is_none().then_some(())?;
        self.foreseen.iter().filter(|event| event.tick >= world.tick).find_map(|event| {
            let Happening::Destroyed { by, target, .. } = event.what else { return None };
            let is_coming = self.seat.vehicle() != Some(by) && world[by].is_alive();
            let stands = self
                .scenario()
                .generators(self.scenario().team(target))
                .any(|id| world[id].is_alive());
            (is_coming && stands && self.history().tracks.layers(by, world.tick).next().is_some())
                .then_some((event.tick, by, target))
        })
    }
}
