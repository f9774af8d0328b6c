//! Going back only to see the battle again.

use super::{Battle, Refusal, Seat};
use crate::files::play_log::{Purpose, Step};
use crate::sim::Tick;
use crate::timeline::Edit;

impl Battle {
    /// How far the battle has been played. That is later than the present during a replay.
    pub fn played_until(&self) -> Tick {
        self.replay_ends().map_or(self.present(), |(tick, _)| tick)
    }

    fn replay_ends(&self) -> Option<(Tick, Seat)> {
        let last = self.play_log.log.back();
        self.way_back()
            .filter(|_| matches!(last, Some(Step::Travel { purpose: Purpose::Replay, .. })))
    }

    /// However many replays follow each other, the way back leads to where the first began.
    pub(super) fn replay_from(&mut self, tick: Tick, seat: Seat) -> Result<(), Refusal> {
        let (tick, from) = (tick.max(self.scenario().opening), (self.present(), self.seat));
        let end = self.replay_ends().unwrap_or(from);
        if tick > end.0 {
            return Err(Refusal::NotPast(tick, end.0));
        }
        // A replay can be played on from, so only one of a battle that is won is free.
        let fare = if self.won_at().is_some() { 0 } else { self.require_slider_fare(tick)? };
        self.rewrite_from(tick, Edit::Travel(tick))?;
        self.charge(fare);
        self.notebook.way_back = Some((end.0, end.1.vehicle()));
        self.seat = seat;
        self.play_log.note_travel(from, (tick, seat), Purpose::Replay);
        Ok(())
    }

    /// A battle of its own to look through, which [`Self::work`] brings to [`Self::played_until`].
    pub fn copy_to_read(&self) -> Self {
        let mut copy = Self::resume(self.snapshot());
        copy.branches.clear();
        copy.timeline.change(Edit::Travel(self.played_until()));
        copy
    }
}
