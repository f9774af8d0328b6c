//! Every take and note, in the order recorded. Only the newest is ever removed, so its place is its id.

use std::ops::Range;
use std::sync::Arc;

use super::{Notes, Record};
use crate::sim::{
    Arrival, CargoAction, Controls, Note, Order, Scenario, Stepper, Take, Tick, UnitId, World,
};

#[derive(Clone, Default)]
pub struct Tracks {
    takes: Vec<Arc<Take>>,
    /// The takes' spans again, packed together, because every tick scans them.
    spans: Vec<Range<Tick>>,
    notes: Notes,
    /// And their arrivals, for the same reason.
    arrivals: Vec<Note>,
}

impl FromIterator<Record> for Tracks {
    fn from_iter<I: IntoIterator<Item = Record>>(records: I) -> Self {
        let mut tracks = Self::default();
        for record in records {
            tracks.add(record);
        }
        tracks
    }
}

impl Tracks {
    /// Oldest first.
    pub fn takes(&self) -> &[Arc<Take>] {
        &self.takes
    }

    /// Oldest first.
    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Note> {
        self.notes.iter().map(|(_, note)| &**note)
    }

    pub fn orders(&self) -> impl DoubleEndedIterator<Item = &Order> {
        self.notes().filter_map(Note::order)
    }

    pub fn arrivals(&self) -> impl Iterator<Item = &Arrival> {
        self.arrivals.iter().filter_map(Note::arrival)
    }

    pub fn placed_notes(&self) -> &Notes {
        &self.notes
    }

    /// Oldest first.
    pub fn notes_at(&self, tick: Tick) -> Vec<&Note> {
        self.notes().chain(&self.arrivals).filter(|note| note.tick() == tick).collect()
    }

    pub fn newest(&self) -> Option<Record> {
        match self.notes.last() {
            Some((before, note)) if *before == self.takes.len() => Some(Record::Note(note.clone())),
            _ => self.takes.last().cloned().map(Record::Take),
        }
    }

    fn covering(&self, tick: Tick) -> impl DoubleEndedIterator<Item = (usize, &Take)> {
        let covering = self.spans.iter().enumerate().filter(move |(_, span)| span.contains(&tick));
        covering.map(|(id, _)| (id, &*self.takes[id]))
    }

    /// A unit's takes that cover this tick with their ids, newest first: the first one wins.
    pub fn layers(&self, unit: UnitId, tick: Tick) -> impl Iterator<Item = (usize, &Take)> {
        self.covering(tick).rev().filter(move |(_, take)| take.unit == unit)
    }

    /// Each unit's winning take, oldest first.
    pub fn winning_at(&self, tick: Tick) -> Vec<&Take> {
        let mut winners: Vec<&Take> = Vec::new();
        for (_, take) in self.covering(tick) {
            winners.retain(|older| older.unit != take.unit);
            winners.push(take);
        }
        winners
    }

    /// Plays a world's next tick with these records.
    pub fn play(&self, stepper: &mut Stepper, scenario: &Scenario, world: &mut World) {
        stepper.step(scenario, world, &self.winning_at(world.tick), &self.notes_at(world.tick));
    }

    pub fn bytes(&self) -> usize {
        let notes = self.notes().map(Note::bytes);
        self.takes.iter().map(|take| take.bytes()).chain(notes).sum()
    }

    // Each edit returns the first tick whose input it changed.

    pub(super) fn add(&mut self, record: Record) -> Tick {
        let start = record.start();
        match record {
            Record::Take(take) => self.push(take),
            Record::Note(note) => self.notes.push((self.takes.len(), note)),
        }
        start
    }

    fn push(&mut self, take: Arc<Take>) {
        if let Some(finished) = self.takes.last_mut().and_then(Arc::get_mut) {
            finished.finish();
        }
        self.arrivals.extend(take.arrivals.iter().cloned().map(Note::Arrival));
        self.spans.push(take.span());
        self.takes.push(take);
    }

    pub(super) fn extend_newest(
        &mut self,
        scenario: &Scenario,
        world: &World,
        controls: Controls,
    ) -> Tick {
        let newest = self.takes.len() - 1;
        Arc::make_mut(&mut self.takes[newest]).record(scenario, world, controls);
        self.spans[newest] = self.takes[newest].span();
        world.tick
    }

    pub(super) fn note_in_newest(&mut self, world: &World, cargo_action: CargoAction) -> Tick {
        let newest = self.takes.len() - 1;
        Arc::make_mut(&mut self.takes[newest]).note_cargo_action(world, cargo_action);
        world.tick
    }

    pub(super) fn arrive_from_newest(&mut self, arrival: Arrival) -> Tick {
        let (newest, tick) = (self.takes.len() - 1, arrival.warp.arrives);
        Arc::make_mut(&mut self.takes[newest]).arrivals.push(arrival.clone());
        self.arrivals.push(Note::Arrival(arrival));
        tick
    }

    pub(super) fn pop(&mut self) -> Option<Tick> {
        let newest = self.newest()?;
        match &newest {
            Record::Take(take) => {
                self.arrivals.truncate(self.arrivals.len() - take.arrivals.len());
                _ = (self.spans.pop(), self.takes.pop());
            }
            Record::Note(_) => _ = self.notes.pop(),
        }
        Some(newest.start())
    }
}
