//! The timeline as a player reads it: for each vehicle, who piloted when and what happened.

use std::ops::Range;

use super::{Battle, RIVAL, Seat, comes_or_goes};
use crate::sim::{Event, EventKind, Note, Pilot, Progress, TICKS_PER_SECOND, Team, Tick, UnitId};

pub struct Lane {
    pub seat: Seat,
    /// Who piloted, in order from the start as far as has been simulated. `None` means destroyed or
    /// absent.
    pub spans: Vec<(Range<Tick>, Option<Pilot>)>,
    /// Where each take lies uncovered, in order of time, with its number counted from 1. These need
    /// no simulation, so they can reach further than the spans.
    pub takes: Vec<(Range<Tick>, usize)>,
    pub marks: Vec<Mark>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mark {
    pub tick: Tick,
    pub kind: MarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MarkKind {
    Kill,
    Death,
    Rescue,
    Chord,
    PurposeLost,
    ObjectiveDone,
    ObjectiveFailed,
    /// A thing changed hands.
    Cargo,
    Order,
    Lesson,
    Paradox,
    /// A control point went to this side.
    Point(Team),
    /// The mission's backstory ends, and the squad arrives.
    Opening,
    /// In rounds, a take of the rival's begins.
    Answer,
}

impl Mark {
    /// The tick at which the slider's thumb rests for this mark: early enough to change the event
    /// or, for cargo, late enough to see what changes hands.
    pub fn stop(self) -> Tick {
        const TICKS: u32 = 2 * TICKS_PER_SECOND;
        match self.kind {
            MarkKind::Opening | MarkKind::Answer | MarkKind::Order | MarkKind::Lesson => self.tick,
            MarkKind::Cargo => self.tick + TICKS,
            _ => self.tick - TICKS,
        }
    }
}

impl Lane {
    pub fn empty(seat: Seat) -> Self {
        Self { seat, spans: Vec::new(), takes: Vec::new(), marks: Vec::new() }
    }

    /// Lays a take over the older ones.
    fn cover(&mut self, span: Range<Tick>, number: usize) {
        let first = self.takes.partition_point(|(older, _)| older.end <= span.start);
        let after = self.takes.partition_point(|(older, _)| older.start < span.end);
        let covered = &self.takes[first..after];
        let head = covered.first().map(|(older, n)| (older.start..span.start, *n));
        let tail = covered.last().map(|(older, n)| (span.end..older.end, *n));
        let pieces = [head, Some((span, number)), tail].into_iter().flatten();
        self.takes.splice(first..after, pieces.filter(|(piece, _)| !piece.is_empty()));
    }

    fn insert(&mut self, tick: Tick, kind: MarkKind) {
        let at = self.marks.partition_point(|mark| mark.tick <= tick);
        self.marks.insert(at, Mark { tick, kind });
    }

    fn change(&mut self, tick: Tick, to: Option<Pilot>) {
        let Some((span, _)) = self.spans.last_mut() else { return };
        let end = std::mem::replace(&mut span.end, tick);
        self.spans.pop_if(|(span, _)| span.is_empty());
        self.spans.push((tick..end, to));
    }

    /// A lane for each vehicle of the squad, then the god view's, which carries the objectives and
    /// the rival's answers. They reach as far towards the horizon as has been simulated.
    pub fn all(battle: &Battle) -> Vec<Self> {
        Self::of(battle, &battle.roster(), battle.history().frontier().min(battle.horizon()))
    }

    /// Like [`Self::all`] up to `end`, for only these vehicles, which must be in order of id.
    pub fn of(battle: &Battle, squad: &[UnitId], end: Tick) -> Vec<Self> {
        let scenario = battle.scenario();
        let journal = battle.history().journal_before(end);
        let row = |unit: UnitId| squad.binary_search(&unit).ok();

        let mut alive: Vec<_> = squad.iter().map(|&id| scenario.is_there_at_first(id)).collect();
        let mut pilots = vec![Pilot::Auto; squad.len()];
        let lane = |(&id, alive): (&UnitId, &bool)| Lane {
            spans: vec![(Tick::START..end, alive.then_some(Pilot::Auto))],
            ..Lane::empty(Seat::Vehicle(id))
        };
        let overview = Lane::empty(Seat::God);
        let mut lanes: Vec<_> = squad.iter().zip(&alive).map(lane).chain([overview]).collect();

        for (number, take) in (1..).zip(battle.history().tracks.takes()) {
            if let Some(n) = row(take.unit) {
                lanes[n].cover(take.span(), number);
            } else if take.id.author == RIVAL && battle.rounds_left().is_some() {
                lanes[squad.len()].cover(take.span(), number);
                lanes[squad.len()].insert(take.start, MarkKind::Answer);
            }
        }
        for event in journal {
            let changed = match event.what {
                EventKind::PilotChanged { unit, pilot } => {
                    row(unit).inspect(|&n| pilots[n] = pilot)
                }
                what => comes_or_goes(what)
                    .and_then(|(unit, is_there)| row(unit).inspect(|&n| alive[n] = is_there)),
            };
            if let Some(n) = changed {
                lanes[n].change(event.tick, alive[n].then_some(pilots[n]));
            }
        }

        let mut mark = |tick, seat: Seat, kind| {
            if let Some(n) = seat.vehicle().map_or(Some(squad.len()), row) {
                lanes[n].insert(tick, kind);
            }
        };
        for event in journal {
            marks_of(battle, event, |seat, kind| mark(event.tick, seat, kind));
        }
        for note in battle.history().tracks.notes().filter(|note| note.tick() <= end) {
            match note {
                Note::Order(order) => {
                    for &id in &order.vehicles {
                        mark(order.tick, Seat::Vehicle(id), MarkKind::Order);
                    }
                }
                Note::Lesson(lesson) => mark(lesson.tick, Seat::God, MarkKind::Lesson),
                Note::Arrival(_) => {}
            }
        }
        if scenario.opening > Tick::START {
            mark(scenario.opening, Seat::God, MarkKind::Opening);
        }
        lanes
    }
}

/// Gives each mark that an event leaves, with the seat whose lane it belongs on.
fn marks_of(battle: &Battle, event: &Event, mut mark: impl FnMut(Seat, MarkKind)) {
    use Seat::{God, Vehicle};
    match event.what {
        EventKind::Destroyed { by, target, .. } => {
            let scenario = battle.scenario();
            if scenario.team(target) != battle.side() && !scenario.is_drone(target) {
                mark(Vehicle(by), MarkKind::Kill);
            }
            mark(Vehicle(target), MarkKind::Death);
        }
        EventKind::Rescued { unit, .. } => mark(Vehicle(unit), MarkKind::Rescue),
        EventKind::Chord { by, with, .. } => {
            mark(Vehicle(by), MarkKind::Chord);
            mark(Vehicle(with), MarkKind::Chord);
        }
        EventKind::Passed { from, to, .. } => {
            for id in from.into_iter().chain(to.holder()) {
                mark(Vehicle(id), MarkKind::Cargo);
            }
            if event.tick < battle.scenario().opening && to.holder().is_some() {
                mark(God, MarkKind::Cargo);
            }
        }
        EventKind::Paradox { warp, faded } => {
            mark(Vehicle(faded.unwrap_or(warp.unit)), MarkKind::Paradox)
        }
        EventKind::PurposeLost { unit } => mark(Vehicle(unit), MarkKind::PurposeLost),
        EventKind::Claimed { by, .. } => mark(God, MarkKind::Point(by)),
        EventKind::Objective { progress: Progress::Done, .. } => mark(God, MarkKind::ObjectiveDone),
        EventKind::Objective { .. } => mark(God, MarkKind::ObjectiveFailed),
        _ => {}
    }
}
