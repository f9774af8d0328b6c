//! What follows a death or the battle's end, after a pause in which the explosion can be seen.

use crate::sim::{Outcome, Tick};

const AFTER_DEATH_S: f32 = 1.4;
/// The page that follows stops time, so it waits until the last explosion has burnt out.
const AFTER_END_S: f32 = 4.0;

#[derive(Clone, Copy)]
pub enum Cause {
    Destroyed(Tick),
    Ended,
}

#[derive(Default)]
pub struct Aftermath {
    /// With the seconds that are left of the pause.
    pending: Option<(Cause, f32)>,
    seen_outcome: Option<(Outcome, Tick)>,
    celebrated_win: Option<Tick>,
}

impl Aftermath {
    pub fn is_pending(&self) -> bool {
        self.pending.is_some()
    }

    pub fn note_death(&mut self, tick: Tick) {
        self.pending.get_or_insert((Cause::Destroyed(tick), AFTER_DEATH_S));
    }

    pub fn forget_death(&mut self) {
        self.pending.take_if(|(cause, _)| matches!(cause, Cause::Destroyed(_)));
    }

    /// Returns false if the win at this tick was the last to be celebrated.
    pub fn celebrate(&mut self, won_at: Tick) -> bool {
        self.celebrated_win.replace(won_at) != Some(won_at)
    }

    pub fn forget(&mut self) {
        self.pending = None;
    }

    /// Returns what is due. It reads the outcome and not the events, since a battle can also end in a
    /// resimulation.
    pub fn pass_time(&mut self, outcome: Option<(Outcome, Tick)>, seconds: f32) -> Option<Cause> {
        if outcome.is_some() && outcome != self.seen_outcome {
            self.pending = Some((Cause::Ended, AFTER_END_S));
        }
        self.seen_outcome = outcome;
        let (_, wait_s) = self.pending.as_mut()?;
        *wait_s -= seconds;
        let (cause, _) = self.pending.take_if(|(_, wait_s)| *wait_s <= 0.0)?;
        // A battle that has been reopened meanwhile has no end to announce.
        (outcome.is_some() || !matches!(cause, Cause::Ended)).then_some(cause)
    }
}
