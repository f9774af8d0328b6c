//! Keeps the play log, and tells going back to watch from going back to play.

use super::Seat;
use crate::files::play_log::{MAX_STEPS, PlayLog, Purpose, Step};
use crate::sim::{Tick, UnitId};

impl PlayLog {
    fn note(&mut self, step: Step) {
        if self.log.len() >= MAX_STEPS {
            self.log.pop_front();
        }
        self.log.push_back(step);
    }

    /// One by the slider is noted as watched, until a take says otherwise.
    pub(super) fn note_travel(
        &mut self,
        (from, left): (Tick, Seat),
        (to, entered): (Tick, Seat),
        purpose: Purpose,
    ) {
        let (left, entered) = (left.vehicle(), entered.vehicle());
        self.note(Step::Travel { from, to, left, entered, purpose });
        self.travels += u64::from(purpose != Purpose::Replay);
        *self.count_of(purpose) += 1;
    }

    fn count_of(&mut self, purpose: Purpose) -> &mut u64 {
        match purpose {
            Purpose::Mended => &mut self.mended,
            Purpose::Layered => &mut self.layered,
            Purpose::Watched => &mut self.watched,
            Purpose::Replay => &mut self.replays,
            Purpose::Wormhole => &mut self.wormholes,
            Purpose::Wrapped => &mut self.wrapped,
        }
    }

    /// The last step, if it is a travel that went back over this tick: the seat that it left, and its purpose.
    fn travel_over(&self, now: Tick) -> Option<(Option<UnitId>, Purpose)> {
        match *self.log.back()? {
            Step::Travel { from, left, purpose, .. } if now < from => Some((left, purpose)),
            _ => None,
        }
    }

    /// Gives the last step, which is a travel, another purpose.
    fn reconsider(&mut self, new: Purpose) {
        let Some(Step::Travel { purpose, .. }) = self.log.back_mut() else { return };
        let old = std::mem::replace(purpose, new);
        // A save's counts need not agree with its log.
        if let Some(fewer) = self.count_of(old).checked_sub(1) {
            *self.count_of(old) = fewer;
            *self.count_of(new) += 1;
            self.travels += u64::from(old == Purpose::Replay);
        }
    }

    pub(super) fn note_take(&mut self, vehicle: UnitId, now: Tick) {
        // Not the seat that was left, since a player may look round before going back.
        let last_recorded = self.log.iter().rev().find_map(|step| match *step {
            Step::Take { vehicle, .. } => Some(vehicle),
            Step::Travel { .. } => None,
        });
        if let Some((left, Purpose::Watched)) = self.travel_over(now) {
            let is_same = last_recorded.or(left).is_none_or(|last| last == vehicle);
            self.reconsider(if is_same { Purpose::Mended } else { Purpose::Layered });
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
        if let Some((_, Purpose::Watched | Purpose::Replay)) = self.travel_over(now) {
            self.reconsider(Purpose::Layered);
        }
    }

    pub(super) fn extend_take(&mut self) {
        if let Some(Step::Take { to, .. }) = self.log.back_mut() {
            *to = *to + 1;
        }
    }
}
