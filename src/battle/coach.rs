//! Walks a newcomer through a mission's prompts, by what they have done and not by the clock.

use std::collections::BTreeSet;

use super::Battle;
use crate::sim::{Controls, Cue, Event, Goal, Happening, Outcome, Progress, Prompt, Scenario};

#[derive(Default)]
pub struct Coach {
    seen: BTreeSet<Cue>,
    dismissed: bool,
}

impl Coach {
    pub fn note(&mut self, cue: Cue) {
        self.seen.insert(cue);
    }

    pub fn has_seen(&self, cue: Cue) -> bool {
        self.dismissed || self.seen.contains(&cue)
    }

    /// From now on it takes everything as seen.
    pub fn dismiss(&mut self) {
        self.dismissed = true;
    }

    /// Is shown every tick that is played live.
    pub fn watch(&mut self, battle: &Battle, controls: Option<Controls>, events: &[Event]) {
        let travelled = self.has_seen(Cue::Travelled);
        let mut note_if = |happened: bool, cue| self.seen.extend(happened.then_some(cue));
        if let Some(controls) = controls {
            note_if(controls.forward != 0 || controls.right != 0, Cue::Moved);
            note_if(controls.fire, Cue::Fired);
            note_if(controls.fire && travelled, Cue::LayerFired);
            note_if(controls.fire && controls.right != 0, Cue::Strafed);
            note_if(controls.fire && controls.weapon != 0, Cue::ChangedWeapon);
        }
        for event in events {
            match event.what {
                Happening::Objective { progress: Progress::Done, .. } => {
                    note_if(true, Cue::ObjectiveDone)
                }
                Happening::Ended { outcome: Outcome::Lost } => note_if(true, Cue::Lost),
                Happening::Hit { target, .. } => {
                    let mut wards =
                        battle.scenario().objectives.iter().filter(|o| o.goal == Goal::Protect);
                    note_if(wards.any(|ward| ward.units.contains(&target)), Cue::WardHit);
                }
                _ => {}
            }
        }
    }

    /// The latest prompt that is due, so that one which was ignored never blocks the next.
    pub fn prompt<'a>(&self, scenario: &'a Scenario) -> Option<&'a Prompt> {
        let begun = |prompt: &&Prompt| {
            prompt.after.is_empty() || prompt.after.iter().any(|&cue| self.has_seen(cue))
        };
        scenario.prompts.iter().rfind(begun).filter(|prompt| !self.has_seen(prompt.until))
    }
}
