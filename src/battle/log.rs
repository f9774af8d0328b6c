//! Keeps the play log, and tells going back to watch from going back to play.

use super::{Battle, Refusal, Seat};
use crate::files::ledger::{Ledger, MAX_STEPS, Purpose, Step};
use crate::sim::{Tick, UnitId};
use crate::timeline::Edit;

impl Ledger {
    fn note(&mut self, step: Step) {
        if self.log.len() >= MAX_STEPS {
            self.log.pop_front();
        }
        self.log.push_back(step);
    }

    /// It counts as watched until a take says otherwise.
    pub(super) fn note_travel(&mut self, (from, left): (Tick, Seat), (to, entered): (Tick, Seat)) {
        let (left, entered) = (left.vehicle(), entered.vehicle());
        self.note(Step::Travel { from, to, left, entered, purpose: Purpose::Watched });
        self.travels += 1;
        self.watched += 1;
    }

    /// A travel that the battle made for the player, which nothing that they do next explains better.
    pub(super) fn note_carried(
        &mut self,
        (from, left): (Tick, Seat),
        (to, entered): (Tick, Seat),
        purpose: Purpose,
    ) {
        let (left, entered) = (left.vehicle(), entered.vehicle());
        self.note(Step::Travel { from, to, left, entered, purpose });
        self.travels += 1;
        self.wormholes += u64::from(purpose == Purpose::Wormhole);
        self.wrapped += u64::from(purpose == Purpose::Wrapped);
    }

    pub(super) fn note_take(&mut self, vehicle: UnitId, now: Tick) {
        // Not the seat that was left, since a player may look round before going back.
        let last_recorded = self.log.iter().rev().find_map(|step| match *step {
            Step::Take { vehicle, .. } => Some(vehicle),
            Step::Travel { .. } => None,
        });
        if let Some(Step::Travel { from, left, purpose: purpose @ Purpose::Watched, .. }) =
            self.log.back_mut()
            && now < *from
            && self.watched > 0
        {
            self.watched -= 1;
            if last_recorded.or(*left).is_none_or(|last| last == vehicle) {
                (*purpose, self.mended) = (Purpose::Mended, self.mended + 1);
            } else {
                (*purpose, self.layered) = (Purpose::Layered, self.layered + 1);
            }
        }
        self.note(Step::Take { vehicle, from: now, to: now + 1 });
        self.takes += 1;
    }

    pub(super) fn note_order(&mut self, now: Tick) {
        self.orders += 1;
        self.note_word(now);
    }

    pub(super) fn note_lesson(&mut self, now: Tick) {
        self.lessons += 1;
        self.note_word(now);
    }

    /// One given in the time gone back over adds a layer, and makes a replay a travel after all.
    fn note_word(&mut self, now: Tick) {
        let Some(Step::Travel { from, purpose, .. }) = self.log.back_mut() else { return };
        match *purpose {
            _ if now >= *from => return,
            Purpose::Watched if self.watched > 0 => self.watched -= 1,
            Purpose::Replay if self.replays > 0 => {
                (self.replays, self.travels) = (self.replays - 1, self.travels + 1)
            }
            _ => return,
        }
        (*purpose, self.layered) = (Purpose::Layered, self.layered + 1);
    }

    pub(super) fn extend_take(&mut self) {
        if let Some(Step::Take { to, .. }) = self.log.back_mut() {
            *to = *to + 1;
        }
    }
}

impl Battle {
    /// How far the battle has been played. That is later than the present during a replay.
    pub fn played_until(&self) -> Tick {
        self.replay_ends().map_or(self.present(), |(tick, _)| tick)
    }

    fn replay_ends(&self) -> Option<(Tick, Seat)> {
        let last = self.ledger.log.back();
        self.way_back()
            .filter(|_| matches!(last, Some(Step::Travel { purpose: Purpose::Replay, .. })))
    }

    /// However many replays follow each other, the way back leads to where the first began.
    pub(super) fn replay_from(&mut self, tick: Tick, seat: Seat) -> Result<(), Refusal> {
        let (from, left) = (self.present(), self.seat);
        let end = self.replay_ends().unwrap_or((from, left));
        if tick > end.0 {
            return Err(Refusal::NotPast(tick, end.0));
        }
        let to = tick.max(self.scenario().opening).min(end.0);
        self.rewrite_from(to, Edit::Travel(to))?;
        (self.left, self.seat) = (Some(end), seat);
        let (left, entered) = (left.vehicle(), seat.vehicle());
        self.ledger.note(Step::Travel { from, to, left, entered, purpose: Purpose::Replay });
        self.ledger.replays += 1;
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
