//! What only the picture needs: the trace of recent events, and the times that wormholes show. None of
//! it changes the battle.

use super::Battle;

impl Battle {
    /// Does a little towards the trace, which is kept from the first call on. Returns false when there
    /// is no more.
    pub fn prepare_picture(&mut self) -> bool {
        self.timeline.start_tracing();
        self.timeline.fill_trace()
    }

    /// Names the times that are being looked at, in ticks from the shown one. No others are kept.
    pub fn look_at(&mut self, shifts: impl IntoIterator<Item = i32>) {
        self.timeline.want_portal_views(shifts);
    }

    /// Does a little towards showing them. Returns false when there is no more.
    pub fn prepare_portal_views(&mut self) -> bool {
        self.timeline.fill_portal_views()
    }
}
