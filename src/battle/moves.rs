//! Which moves a timeline uses. They tell one solution of a mission from another.

use std::collections::BTreeSet;

use serde::Deserialize;

use super::Battle;
use crate::sim::{Delivery, EventKind, Note, Scenario, Stepper, Tick, Whereabouts};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Move {
    Cable,
    Chord,
    /// What hangs is cut loose, and falls.
    Collapse,
    Handover,
    Hook,
    Lesson,
    Order,
    Rescue,
    Shield,
    /// A load is let go at speed, and lands on an enemy.
    Throw,
    Warp,
}

impl Move {
    fn of_event(scenario: &Scenario, event: EventKind) -> Option<Self> {
        Some(match event {
            EventKind::Cut { .. } => Self::Cable,
            EventKind::Chord { .. } => Self::Chord,
            EventKind::Breached { collapses: true, .. } => Self::Collapse,
            EventKind::Passed { from: Some(_), to: Whereabouts::Held(_), .. } => Self::Handover,
            EventKind::Hooked { .. } => Self::Hook,
            EventKind::Rescued { .. } => Self::Rescue,
            EventKind::Blocked { .. } => Self::Shield,
            EventKind::Hit { weapon, .. } if scenario.weapon(weapon).delivery == Delivery::Hook => {
                Self::Throw
            }
            EventKind::Arrived { .. } => Self::Warp,
            _ => return None,
        })
    }

    fn of_note(note: &Note) -> Self {
        match note {
            Note::Order(_) => Self::Order,
            Note::Lesson(_) => Self::Lesson,
            Note::Arrival(_) => Self::Warp,
        }
    }
}

impl Battle {
    /// The moves from the opening up to a tick. The journal lacks some, so this resimulates.
    pub fn moves_until(&self, end: Tick) -> BTreeSet<Move> {
        let (scenario, history) = (self.scenario(), self.history());
        let notes = history.tracks.notes().filter(|note| note.tick() <= end);
        let mut moves: BTreeSet<Move> = notes.map(Move::of_note).collect();
        let (mut world, mut stepper) = (history.world_at(scenario.opening), Stepper::default());
        while world.tick <= end {
            history.tracks.play(&mut stepper, scenario, &mut world);
            moves
                .extend(stepper.events().iter().filter_map(|it| Move::of_event(scenario, it.what)));
        }
        moves
    }
}
