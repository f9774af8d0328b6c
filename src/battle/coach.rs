//! Walks a newcomer through a mission's prompts, by what they have done and not by the clock.
//!
//! Cues about the player's own actions stay seen. Cues about the battle's state are read from the
//! present, so a prompt that waits on one comes back when the player travels to before it.

use std::collections::BTreeSet;

use super::Battle;
use crate::sim::{Controls, Cue, Event, EventKind, Goal, Named, Outcome, Progress, Prompt, UnitId};

#[derive(Default)]
pub struct Coach {
    seen: BTreeSet<Cue>,
    dismissed: bool,
}

impl Coach {
    /// Rebuilds the coach for a loaded battle. It is dismissed if the player has already used the
    /// slider, and otherwise recovers the cues for warps, clues and wraps.
    pub fn resuming(battle: &Battle) -> Self {
        let play_log = battle.play_log();
        let made = battle
            .warps()
            .map(|warp| if warp.traveller.is_some() { Cue::Emerged } else { Cue::StruckBack });
        let traced = (!battle.notebook().clues.is_empty()).then_some(Cue::Traced);
        let seen =
            made.chain(traced).chain((play_log.wrapped > 0).then_some(Cue::Wrapped)).collect();
        Self { seen, dismissed: play_log.travels > play_log.wormholes + play_log.wrapped }
    }

    pub fn note(&mut self, cue: Cue) {
        self.seen.insert(cue);
    }

    /// Sets or clears a cue that holds only for a while, such as one about the open slider.
    pub fn set(&mut self, cue: Cue, holds: bool) {
        if holds {
            self.seen.insert(cue);
        } else {
            self.seen.remove(&cue);
        }
    }

    pub fn has_seen(&self, cue: Cue) -> bool {
        self.dismissed || self.seen.contains(&cue)
    }

    /// Hides the prompts, and treats every cue as seen from now on.
    pub fn dismiss(&mut self) {
        self.dismissed = true;
    }

    /// Notes the cues in a tick. Call this for every tick that is played live.
    pub fn watch(&mut self, battle: &Battle, controls: Option<Controls>, events: &[Event]) {
        // Travelling first and changing vehicle afterwards counts as travelling into that vehicle.
        if !self.has_seen(Cue::Travelled)
            && battle.play_log().travels > 0
            && self.holds(Cue::Layered, battle)
        {
            self.note(Cue::Travelled);
        }
        let travelled = self.has_seen(Cue::Travelled);
        let seat = battle.seat().vehicle();
        if let Some(controls) = controls {
            let mut note_if = |happened: bool, cue| self.seen.extend(happened.then_some(cue));
            note_if(controls.forward != 0 || controls.right != 0, Cue::Moved);
            note_if(controls.fire, Cue::Fired);
            note_if(controls.fire && travelled, Cue::LayerFired);
            note_if(controls.fire && controls.right != 0, Cue::Strafed);
            note_if(controls.fire && controls.weapon != 0, Cue::ChangedWeapon);
        }
        let is_ward = |id: UnitId| {
            let mut objectives = battle.scenario().objectives.iter();
            objectives
                .any(|objective| objective.goal.protects_units() && objective.units.contains(&id))
        };
        self.seen.extend(events.iter().filter_map(|event| match event.what {
            EventKind::Objective { progress: Progress::Done, .. } => Some(Cue::ObjectiveDone),
            EventKind::Ended { outcome: Outcome::Lost } => Some(Cue::Lost),
            EventKind::Departed { warp } if warp.traveller.is_some() => Some(Cue::Emerged),
            EventKind::Departed { .. } => Some(Cue::StruckBack),
            EventKind::Refuelled { .. } => Some(Cue::Refuelled),
            EventKind::Paradox { .. } => Some(Cue::Paradox),
            EventKind::Rescued { .. } => Some(Cue::Rescued),
            EventKind::Blocked { .. } => Some(Cue::Blocked),
            EventKind::Chord { .. } => Some(Cue::Chord),
            EventKind::Hooked { .. } => Some(Cue::Hooked),
            EventKind::Strung { .. } => Some(Cue::Strung),
            EventKind::Deflected { by, .. } if Some(by) == seat => Some(Cue::Deflected),
            EventKind::Hit { target, .. } if is_ward(target) => Some(Cue::WardHit),
            EventKind::Hit { target, .. }
                if Some(target) == seat && !battle.shown()[target].is_alive() =>
            {
                Some(Cue::ShotDown)
            }
            EventKind::Passed { to, .. } if seat.is_some() && to.holder() == seat => {
                Some(Cue::PickedUp)
            }
            EventKind::Passed { from, to, .. }
                if from == seat && from.and(to.holder()).is_some() =>
            {
                Some(Cue::HandedOver)
            }
            _ => None,
        }));
    }

    fn holds(&self, cue: Cue, battle: &Battle) -> bool {
        let (scenario, world) = (battle.scenario(), battle.present_world());
        match cue {
            Cue::Done(number) => world.objectives[usize::from(number) - 1] == Progress::Done,
            Cue::Trigger(number) => world.has_gone_off(scenario, usize::from(number) - 1),
            Cue::Ghost => battle.seat().vehicle().is_some_and(|id| world[id].ghost.is_some()),
            Cue::GhostDone => world.objectives_shown(scenario).any(|(objective, progress)| {
                let is_done_for = |&id: &UnitId| world.ghost_harm(id) >= world[id].health;
                objective.goal == Goal::Destroy
                    && progress == Progress::Open
                    && objective.units.iter().all(is_done_for)
            }),
            Cue::Taught => world.training.edition > 0,
            Cue::Found => {
                let wanted = scenario.objectives.iter().flat_map(|objective| &objective.things);
                wanted.copied().all(|thing| world[thing].found)
            }
            // A take that begins later counts too, as a take seldom begins at tick 0.
            Cue::Layered => battle.history().tracks.takes().iter().any(|take| {
                Some(take.unit) != battle.seat().vehicle()
                    && take.span().end > world.tick
                    && world[take.unit].is_alive()
            }),
            _ => self.seen.contains(&cue),
        }
    }

    /// The latest prompt that is due, so that one which was ignored never blocks the next.
    pub fn prompt<'a>(&self, battle: &'a Battle) -> Option<&'a Prompt> {
        let scenario = battle.scenario();
        let holds = |&cue: &Cue| self.holds(cue, battle);
        let is_seat =
            |name: &String| scenario.named(name) == battle.seat().vehicle().map(Named::Unit);
        let begun = |prompt: &&Prompt| {
            (prompt.after.is_empty() || prompt.after.iter().any(holds))
                && prompt.given.iter().all(holds)
                && prompt.seat.as_ref().is_none_or(is_seat)
        };
        // A player who has travelled must have dragged the slider, though it has closed since.
        let has_dragged = |cue| {
            matches!(cue, Cue::DraggedBack | Cue::DraggedDown) && self.has_seen(Cue::Travelled)
        };
        let due = scenario.prompts.iter().rfind(begun).filter(|_| !self.dismissed);
        due.filter(|prompt| !holds(&prompt.until) && !has_dragged(prompt.until))
    }
}
