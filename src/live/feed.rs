//! What a player is told of the others: waves, chat, marks, and who comes and goes.

use std::collections::VecDeque;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::replica::ALONGSIDE_TICKS;
use crate::battle::Battle;
use crate::sim::{Note, Scenario, Tick, UnitId, World};
use crate::timeline::{PlayerId, Record, RecordId};

const MOST_LINES: usize = 40;
const WAVE_KEPT_S: f32 = 6.0;
const MARK_KEPT_S: f32 = 90.0;
/// A wave's line names this many units, and counts more.
const MOST_NAMED: usize = 2;

#[derive(Default)]
pub struct Feed {
    /// Oldest first, as are the others.
    pub lines: VecDeque<Told<String>>,
    pub waves: Vec<Told<Wave>>,
    /// Each player has one at most.
    pub marks: Vec<Told<Mark>>,
    /// How many have ever come, so that each can be given a sound.
    pub waves_heard: u32,
    pub remarks_heard: u32,
}

pub struct Told<T> {
    /// `None` for the game itself.
    pub by: Option<PlayerId>,
    pub what: T,
    pub age_s: f32,
}

/// A place and a time that a player points out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mark {
    pub tick: Tick,
    pub at: Vec3,
}

/// A change in the player's past.
pub struct Wave {
    pub author: PlayerId,
    pub from: Tick,
    /// Where the take was, if the change is to one.
    pub at: Option<Vec3>,
    /// What its author did, without their name.
    deed: String,
    destroyed: Vec<UnitId>,
    saved: Vec<UnitId>,
}

impl Wave {
    /// `None` if the change to this record is alongside the player, or in their future.
    pub(super) fn of(battle: &Battle, id: RecordId, new: Option<&Record>) -> Option<Self> {
        let old = battle.history().tracks.record(id);
        let label = |unit| &battle.scenario().placement(unit).label;
        let (from, deed) = match (&old, new) {
            (_, Some(Record::Take(take))) => {
                let shown = old.as_ref().and_then(Record::take);
                let shown = shown.map(|it| it.guessed_from().unwrap_or(it.span().end));
                let from = shown.unwrap_or(take.earliest());
                let span = (from < take.span().end).then(|| take.span())?;
                (from, format!("took {} from {} to {}", label(take.unit), span.start, span.end))
            }
            (_, Some(Record::Note(note))) => (note.tick(), format!("gave {}", name_of(note))),
            (Some(Record::Take(take)), None) => {
                (take.earliest(), format!("undid a take of {}", label(take.unit)))
            }
            (Some(Record::Note(note)), None) => (note.tick(), format!("undid {}", name_of(note))),
            (None, None) => return None,
        };
        let at = new.or(old.as_ref()).and_then(Record::take).map(|it| it.route_at(from).position);
        let wave = Self { author: id.author, from, at, deed, destroyed: vec![], saved: vec![] };
        (from + ALONGSIDE_TICKS < battle.present()).then_some(wave)
    }

    /// Compares the present before the wave and after it.
    pub(super) fn note_results(&mut self, before: &World, after: &World) {
        for (was, is) in before.units.iter().zip(&after.units) {
            if was.is_alive() && is.is_destroyed() {
                self.destroyed.push(is.id);
            } else if was.is_destroyed() && is.is_alive() {
                self.saved.push(is.id);
            }
        }
    }

    pub fn line(&self, name: &str, scenario: &Scenario) -> String {
        let mut line = format!("{name} {}.", self.deed);
        for (units, fate) in [(&self.destroyed, "destroyed"), (&self.saved, "alive")] {
            let label = |&id: &UnitId| scenario.placement(id).label.as_str();
            let who = match units.len() {
                0 => continue,
                1..=MOST_NAMED => units.iter().map(label).collect::<Vec<_>>().join(" and "),
                count => format!("{count} units"),
            };
            let verb = if units.len() == 1 { "is" } else { "are" };
            line += &format!(" {who} {verb} now {fate}.");
        }
        line
    }
}

fn name_of(note: &Note) -> String {
    let what = if note.lesson().is_some() { "a lesson" } else { "an order" };
    format!("{what} at {}", note.tick())
}

impl Feed {
    pub(super) fn say(&mut self, by: Option<PlayerId>, line: String) {
        self.remarks_heard += 1;
        self.lines.push_back(Told { by, what: line, age_s: 0.0 });
        if self.lines.len() > MOST_LINES {
            self.lines.pop_front();
        }
    }

    pub(super) fn mark(&mut self, by: PlayerId, mark: Mark) {
        self.remarks_heard += 1;
        self.marks.retain(|it| it.by != Some(by));
        self.marks.push(Told { by: Some(by), what: mark, age_s: 0.0 });
    }

    /// A player's newer wave takes the place of their last.
    pub(super) fn announce(&mut self, wave: Wave) {
        let by = Some(wave.author);
        self.waves_heard += 1;
        self.waves.retain(|it| it.by != by);
        self.waves.push(Told { by, what: wave, age_s: 0.0 });
    }

    pub(super) fn pass_time(&mut self, seconds: f32) {
        self.lines.iter_mut().for_each(|it| it.age_s += seconds);
        self.waves.iter_mut().for_each(|it| it.age_s += seconds);
        self.marks.iter_mut().for_each(|it| it.age_s += seconds);
        self.waves.retain(|it| it.age_s < WAVE_KEPT_S);
        self.marks.retain(|it| it.age_s < MARK_KEPT_S);
    }
}
