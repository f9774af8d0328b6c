//! The past as a player reads it: for each vehicle, who piloted when and what happened.

use std::ops::Range;

use super::{Battle, Seat};
use crate::sim::{Happening, Note, Pilot, Progress, TICKS_PER_SECOND, Team, Tick, UnitId};

pub struct Lane {
    pub seat: Seat,
    /// In order, from the start to the present. `None` is while it was destroyed.
    pub spans: Vec<(Range<Tick>, Option<Pilot>)>,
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
    /// The history ends, and the squad arrives.
    Opening,
}

impl Mark {
    /// Where the thumb rests for it: in time to change what happened, or to see what crosses.
    pub fn stop(self) -> Tick {
        const TICKS: u32 = 2 * TICKS_PER_SECOND;
        match self.kind {
            MarkKind::Opening | MarkKind::Order | MarkKind::Lesson => self.tick,
            MarkKind::Cargo => self.tick + TICKS,
            _ => self.tick - TICKS,
        }
    }
}

impl Lane {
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
}

impl Battle {
    /// A lane for each vehicle of the squad, then the god view's, which carries the objectives.
    pub fn lanes(&self) -> Vec<Lane> {
        self.lanes_of(&self.roster())
    }

    /// The same for only these, which are in order of id.
    pub fn lanes_of(&self, squad: &[UnitId]) -> Vec<Lane> {
        let (scenario, present) = (self.scenario(), self.history().present.tick);

        let lane = |seat, spans| Lane { seat, spans, marks: Vec::new() };
        let mut alive: Vec<bool> = squad.iter().map(|&id| scenario.is_there_at_first(id)).collect();
        let whole = |alive: bool| vec![(Tick::START..present, alive.then_some(Pilot::Auto))];
        let mut lanes: Vec<Lane> = squad
            .iter()
            .zip(&alive)
            .map(|(&id, &alive)| lane(Seat::Vehicle(id), whole(alive)))
            .collect();
        let mut overview = lane(Seat::God, Vec::new());
        let mut pilots = vec![Pilot::Auto; squad.len()];

        for event in &self.history().journal {
            let row = |unit: UnitId| squad.binary_search(&unit).ok();
            let mark = |kind| Mark { tick: event.tick, kind };
            let changed = match event.what {
                Happening::PilotChanged { unit, pilot } => {
                    row(unit).inspect(|&n| pilots[n] = pilot)
                }
                Happening::Redeployed { unit } => row(unit).inspect(|&n| alive[n] = true),
                Happening::Destroyed { by, target, .. } => {
                    if let Some(n) = row(by).filter(|_| scenario.team(target) != self.side()) {
                        lanes[n].marks.push(mark(MarkKind::Kill));
                    }
                    row(target).inspect(|&n| {
                        alive[n] = false;
                        lanes[n].marks.push(mark(MarkKind::Death));
                    })
                }
                Happening::Passed { from, to, .. } => {
                    let hands = [from, to.holder()].map(|id| id.and_then(row));
                    hands
                        .into_iter()
                        .flatten()
                        .for_each(|n| lanes[n].marks.push(mark(MarkKind::Cargo)));
                    if event.tick < scenario.opening && to.holder().is_some() {
                        overview.marks.push(mark(MarkKind::Cargo));
                    }
                    None
                }
                Happening::Arrived { trip } => {
                    trip.traveller.and_then(row).inspect(|&n| alive[n] = true)
                }
                Happening::Departed { trip } => {
                    trip.traveller.and(row(trip.unit)).inspect(|&n| alive[n] = false)
                }
                Happening::Paradox { trip, faded } => {
                    row(faded.unwrap_or(trip.unit))
                        .into_iter()
                        .for_each(|n| lanes[n].marks.push(mark(MarkKind::Paradox)));
                    faded.and_then(row).inspect(|&n| alive[n] = false)
                }
                Happening::PurposeLost { unit } => {
                    row(unit)
                        .into_iter()
                        .for_each(|n| lanes[n].marks.push(mark(MarkKind::PurposeLost)));
                    None
                }
                Happening::Claimed { by, .. } => {
                    overview.marks.push(mark(MarkKind::Point(by)));
                    None
                }
                Happening::Objective { progress, .. } => {
                    let done = progress == Progress::Done;
                    let kind =
                        if done { MarkKind::ObjectiveDone } else { MarkKind::ObjectiveFailed };
                    overview.marks.push(mark(kind));
                    None
                }
                _ => None,
            };
            if let Some(n) = changed {
                lanes[n].change(event.tick, alive[n].then_some(pilots[n]));
            }
        }
        for note in self.history().tracks.notes().filter(|note| note.tick() <= present) {
            match note {
                Note::Order(order) => {
                    let rows = order.vehicles.iter().filter_map(|id| squad.binary_search(id).ok());
                    rows.for_each(|row| lanes[row].insert(order.tick, MarkKind::Order));
                }
                Note::Arrival(_) => {}
                Note::Lesson(lesson) => overview.insert(lesson.tick, MarkKind::Lesson),
            }
        }
        if scenario.opening > Tick::START {
            overview.insert(scenario.opening, MarkKind::Opening);
        }
        lanes.push(overview);
        lanes
    }
}
