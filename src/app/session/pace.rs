//! The beats of a fight in real time: slow motion on its best moments, and the count-in to a chord.
//! Neither changes a tick of the battle.

use crate::sim::{Event, EventKind, Outcome, Scenario, UnitId};

/// The time between two beats of a count-in.
const BEAT_S: f32 = 0.5;
const BEATS: i32 = 3;
const RESCUE_S: f32 = 1.9;

#[derive(Clone, Copy, Default)]
pub struct SlowMotion {
    /// The share of the usual speed that is taken away.
    depth: f32,
    left_s: f32,
    /// The vehicle whose rescue is being shown.
    rescued: Option<UnitId>,
}

impl SlowMotion {
    /// The longest slow motion that these events call for replaces any shorter one.
    pub fn note(&mut self, scenario: &Scenario, events: &[Event], seat: Option<UnitId>) {
        for event in events {
            let (speed, seconds) = match event.what {
                EventKind::Rescued { .. } => (0.35, RESCUE_S),
                EventKind::Blocked { weapon, .. } if scenario.weapon(weapon).rebounds => {
                    (0.25, 0.6)
                }
                EventKind::Ended { outcome: Outcome::Won } => (0.35, 1.2),
                EventKind::Chord { .. } => (0.3, 0.8),
                EventKind::Destroyed { target, .. } if Some(target) == seat => (0.3, 0.7),
                EventKind::Destroyed { by, target, .. }
                    if Some(by) == seat && !scenario.is_drone(target) =>
                {
                    (0.15, 0.12)
                }
                _ => continue,
            };
            if seconds > self.left_s {
                let rescued = match event.what {
                    EventKind::Rescued { unit, .. } => Some(unit),
                    _ => None,
                };
                *self = Self { depth: 1.0 - speed, left_s: seconds, rescued };
            }
        }
    }

    /// The rescued vehicle that the camera should be on, and how far the shot has come, from 0 to 1.
    pub fn rescue_shot(&self) -> Option<(UnitId, f32)> {
        self.rescued.filter(|_| self.left_s > 0.0).map(|id| (id, 1.0 - self.left_s / RESCUE_S))
    }

    /// Turns real time into the battle's.
    pub fn stretch(&mut self, seconds: f32) -> f32 {
        let slowed_s = seconds.min(self.left_s);
        self.left_s -= slowed_s;
        seconds - slowed_s * self.depth
    }
}

#[derive(Default)]
pub struct Metronome {
    /// How many beats were still to come at the last look.
    beats_left: Option<i32>,
}

impl Metronome {
    /// Returns whether a beat falls now. `left_s` is the time until the player should fire.
    pub fn follow(&mut self, left_s: Option<f32>) -> bool {
        let beats_left = left_s.map(|seconds| (seconds / BEAT_S).ceil() as i32);
        let before = std::mem::replace(&mut self.beats_left, beats_left);
        before
            .zip(beats_left)
            .is_some_and(|(before, now)| now < before && (0..=BEATS).contains(&now))
    }
}
