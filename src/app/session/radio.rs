//! The mission's spoken lines. Each is said once, however often its moment is replayed.

use std::collections::{BTreeSet, VecDeque};

use crate::battle::Battle;
use crate::sim::{EventKind, Scenario, TICKS_PER_SECOND};

/// A line stays for this long, and longer for each of its letters.
const LEAST_S: f32 = 2.0;
const LETTER_S: f32 = 0.045;

#[derive(Default)]
pub struct Radio {
    /// The numbers of the triggers whose lines have been queued.
    heard: BTreeSet<u8>,
    /// The first is on the air.
    queue: VecDeque<u8>,
    on_air_s: f32,
}

impl Radio {
    /// Returns whether a line has just come on the air.
    pub fn listen(&mut self, battle: &Battle, seconds: f32) -> bool {
        let (scenario, now) = (battle.scenario(), battle.present());
        let before = self.queue.front().copied();
        if let Some(line) = self.line(scenario) {
            self.on_air_s += seconds;
            if self.on_air_s > LEAST_S + line.len() as f32 * LETTER_S {
                self.queue.pop_front();
                self.on_air_s = 0.0;
            }
        }
        let lately = (now - TICKS_PER_SECOND).max(scenario.opening)..now.max(scenario.opening);
        for event in battle.journal().during(lately) {
            if let EventKind::Triggered { number } = event.what
                && !scenario.triggers[usize::from(number)].say.is_empty()
                && self.heard.insert(number)
            {
                self.queue.push_back(number);
            }
        }
        self.queue.front().is_some_and(|&number| Some(number) != before)
    }

    pub fn line<'a>(&self, scenario: &'a Scenario) -> Option<&'a str> {
        Some(&scenario.triggers[usize::from(*self.queue.front()?)].say)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::{Command, Seat};
    use crate::missions;
    use crate::sim::{DT, Tick};

    #[test]
    fn a_line_is_said_once_however_often_time_goes_back() {
        let mut battle =
            Battle::new(missions::load("quartet".as_ref(), &Default::default()).unwrap());
        let (mut radio, mut said) = (Radio::default(), Vec::new());
        for _ in 0..3 {
            for _ in 0..600 {
                battle.apply(Command::Step(None)).unwrap();
                if radio.listen(&battle, DT) {
                    said.extend(radio.line(battle.scenario()).map(String::from));
                }
            }
            assert_eq!(radio.line(battle.scenario()), None);
            battle.apply(Command::Travel(Tick::START, Seat::God)).unwrap();
        }
        assert_eq!(said, [battle.scenario().triggers[0].say.clone()]);
    }
}
