//! Logs what has been done in a battle, in every branch, and what each travel was for. The
//! simulation never reads the log.

use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use super::Seat;
use crate::sim::{Tick, UnitId};

/// The log forgets its oldest steps beyond this many, but the counts still include them.
pub const MAX_STEPS: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayLog {
    pub takes: u64,
    pub orders: u64,
    pub lessons: u64,
    /// All travels except replays. In a save from before the log, some have no known purpose.
    pub travels: u64,
    pub mended: u64,
    pub layered: u64,
    pub watched: u64,
    /// This and `wrapped` count the travels that the battle made for the player.
    pub wormholes: u64,
    pub wrapped: u64,
    pub replays: u64,
    /// The takes and travels, in the order played.
    pub log: VecDeque<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Take {
        vehicle: UnitId,
        from: Tick,
        to: Tick,
    },
    /// `left` and `entered` are seats, and `None` is the god view.
    Travel {
        from: Tick,
        to: Tick,
        left: Option<UnitId>,
        entered: Option<UnitId>,
        purpose: Purpose,
    },
}

/// What a travel was for, judged by what the player did next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// The player recorded again in the same vehicle.
    Mended,
    /// The player recorded in another vehicle, or gave an order or a lesson.
    Layered,
    /// The player recorded nothing in the time that they went back over.
    Watched,
    /// The player asked a menu to show the battle again.
    Replay,
    /// The player went through a wormhole.
    Wormhole,
    /// A looping battle wrapped to its start.
    Wrapped,
}

impl PlayLog {
    /// How many records were ever made.
    pub fn records(&self) -> u64 {
        self.takes + self.orders + self.lessons
    }

    /// Each count, with the name that an exported play log gives it.
    pub fn counts(&self) -> [(&'static str, u64); 10] {
        [
            ("takes", self.takes),
            ("travels", self.travels),
            ("mended", self.mended),
            ("layered", self.layered),
            ("watched", self.watched),
            ("wormholes", self.wormholes),
            ("wrapped", self.wrapped),
            ("replays", self.replays),
            ("orders", self.orders),
            ("lessons", self.lessons),
        ]
    }

    fn note(&mut self, step: Step) {
        if self.log.len() >= MAX_STEPS {
            self.log.pop_front();
        }
        self.log.push_back(step);
    }

    /// A travel by the slider is noted as watched, until a take says otherwise.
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

    /// If the last step is a travel back over this tick, returns the seat it left and its purpose.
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
        // The last take's vehicle is a better guide than the seat that was left, as a player may
        // look round before going back.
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
        self.note_instruction(now);
    }

    pub(super) fn note_lesson(&mut self, now: Tick) {
        self.lessons += 1;
        self.note_instruction(now);
    }

    /// An order or a lesson in the time that was gone back over adds a layer, even during a replay.
    fn note_instruction(&mut self, now: Tick) {
        if let Some((_, Purpose::Watched | Purpose::Replay)) = self.travel_over(now) {
            self.reconsider(Purpose::Layered);
        }
    }

    pub(super) fn extend_take(&mut self, unit: UnitId) {
        let newest = self.log.iter_mut().rev().find_map(|step| match step {
            Step::Take { vehicle, to, .. } if *vehicle == unit => Some(to),
            _ => None,
        });
        if let Some(to) = newest {
            *to = *to + 1;
        }
    }

    pub(super) fn ends_with_replay(&self) -> bool {
        matches!(self.log.back(), Some(Step::Travel { purpose: Purpose::Replay, .. }))
    }
}
