//! Looking through wormholes, which changes nothing.

use super::Battle;

impl Battle {
    /// Names the times that are being looked at, in ticks from the shown one. No others are kept.
    pub fn look_at(&mut self, shifts: impl IntoIterator<Item = i32>) {
        self.timeline.want_vistas(shifts);
    }

    /// Does a little towards showing them. Returns false when there is no more.
    pub fn prepare_vistas(&mut self) -> bool {
        self.timeline.fill_vistas()
    }
}
