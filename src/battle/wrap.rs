//! A battle that is a loop, and takes the player back to its start.

use super::Battle;
use crate::files::play_log::Purpose;
use crate::sim::Tick;

/// A loop that is lost runs on this long, so that the player sees why.
const MOURNED_TICKS: u32 = 90;

impl Battle {
    /// When it comes round.
    pub fn wraps_at(&self) -> Option<Tick> {
        self.scenario().time.wrap_ticks.map(|ticks| self.scenario().opening + ticks)
    }

    /// At the loop's end or soon after a loss, unless the battle is won, the player is at its start in
    /// the next vehicle.
    pub(super) fn wrap(&mut self) {
        let Some(end) = self.wraps_at() else { return };
        let mourned = self.history().present.outcome.map(|(_, tick)| tick + MOURNED_TICKS);
        if self.present() < mourned.map_or(end, |tick| tick.min(end)) {
            return;
        }
        self.settle_present();
        if self.won_at().is_none() {
            let scenario = self.scenario();
            let seated = self.seat.vehicle().map(|id| scenario.original(id));
            let ready = || scenario.squad().filter(|&id| !scenario.placement(id).is_reserve());
            let next = ready().find(|&id| Some(id) > seated).or_else(|| ready().next());
            self.go_back(self.earliest(), next.into(), Purpose::Wrapped);
            self.notebook.way_back = None;
        }
    }
}
