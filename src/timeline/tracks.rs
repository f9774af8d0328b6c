//! Every take and note, in the order of their ids.

use std::ops::Range;
use std::sync::Arc;

use super::keystates::WINDOW_TICKS;
use super::{PlayerId, Record, RecordId, StoredTake};
use crate::sim::{Arrival, Note, Order, Scenario, Stepper, Take, Tick, UnitId, World};

#[derive(Clone, Default)]
pub struct Tracks {
    takes: Vec<StoredTake>,
    /// A copy of the takes' spans, close together in memory because every tick scans them.
    spans: Vec<Range<Tick>>,
    notes: Vec<(RecordId, Arc<Note>)>,
    /// A copy of the takes' arrivals, which every tick also scans.
    arrivals: Vec<(RecordId, Note)>,
}

impl FromIterator<(RecordId, Record)> for Tracks {
    fn from_iter<I: IntoIterator<Item = (RecordId, Record)>>(records: I) -> Self {
        let mut tracks = Self::default();
        for (id, record) in records {
            tracks.add(id, record);
        }
        tracks
    }
}

impl Tracks {
    /// Oldest first.
    pub fn takes(&self) -> &[StoredTake] {
        &self.takes
    }

    /// The latest end of any take.
    pub fn end(&self) -> Tick {
        self.spans.iter().map(|span| span.end).max().unwrap_or(Tick::START)
    }

    /// Oldest first.
    pub fn notes(&self) -> impl DoubleEndedIterator<Item = &Note> {
        self.notes.iter().map(|(_, note)| &**note)
    }

    pub fn orders(&self) -> impl DoubleEndedIterator<Item = &Order> {
        self.notes().filter_map(Note::order)
    }

    pub fn arrivals(&self) -> impl Iterator<Item = &Arrival> {
        self.arrivals.iter().filter_map(|(_, note)| note.arrival())
    }

    /// The notes that act at a tick, oldest first, with arrivals after the rest.
    pub fn notes_at(&self, tick: Tick) -> Vec<&Note> {
        let arrivals = self.arrivals.iter().map(|(_, note)| note);
        self.notes().chain(arrivals).filter(|note| note.tick() == tick).collect()
    }

    /// Oldest first.
    pub fn records(&self) -> Vec<(RecordId, Record)> {
        let takes = self.takes.iter().map(|stored| (stored.id, Record::Take(stored.to_take())));
        let notes = self.notes.iter().map(|(id, note)| (*id, Record::Note(note.clone())));
        let mut records: Vec<_> = takes.chain(notes).collect();
        records.sort_by_key(|&(id, _)| id);
        records
    }

    pub fn take(&self, id: RecordId) -> Option<&StoredTake> {
        let place = self.takes.binary_search_by_key(&id, |stored| stored.id).ok()?;
        Some(&self.takes[place])
    }

    pub fn record(&self, id: RecordId) -> Option<Record> {
        if let Some(stored) = self.take(id) {
            return Some(Record::Take(stored.to_take()));
        }
        let (_, note) = self.notes.iter().find(|&&(other, _)| other == id)?;
        Some(Record::Note(note.clone()))
    }

    /// The first tick that may play differently once a record is replaced or removed.
    pub fn first_change(&self, scenario: &Scenario, id: RecordId, new: Option<&Record>) -> Tick {
        let changed = match (&self.record(id), new) {
            (Some(Record::Take(old)), Some(Record::Take(new))) => old.first_change(new, scenario),
            (Some(Record::Note(old)), Some(Record::Note(new))) if old == new => None,
            (old, new) => old.iter().chain(new).map(Record::earliest).min(),
        };
        changed.unwrap_or(Tick::LAST)
    }

    pub fn ids(&self) -> impl Iterator<Item = RecordId> {
        self.takes.iter().map(|stored| stored.id).chain(self.notes.iter().map(|&(id, _)| id))
    }

    /// The id for a record that is to lie on top of all the others.
    pub fn next_id(&self, author: PlayerId) -> RecordId {
        let number = self.ids().max().map_or(0, |newest| newest.number + 1);
        RecordId { number, author }
    }

    fn covering(&self, tick: Tick) -> impl DoubleEndedIterator<Item = (usize, &StoredTake)> {
        let covering = self.spans.iter().enumerate().filter(move |(_, span)| span.contains(&tick));
        covering.map(|(place, _)| (place, &self.takes[place]))
    }

    /// A unit's takes that cover this tick, with their places in [`Self::takes`]. The newest comes
    /// first, and wins.
    pub fn layers(&self, unit: UnitId, tick: Tick) -> impl Iterator<Item = (usize, &StoredTake)> {
        self.covering(tick).rev().filter(move |(_, stored)| stored.unit == unit)
    }

    /// Each unit's winning take, oldest first.
    pub fn winning_at(&self, tick: Tick) -> Vec<&Take> {
        let mut winners: Vec<&Take> = Vec::new();
        for (_, stored) in self.covering(tick) {
            winners.retain(|older| older.unit != stored.unit);
            winners.push(stored.take());
        }
        winners
    }

    /// Plays a world's next tick with these records.
    pub fn play(&self, stepper: &mut Stepper, scenario: &Scenario, world: &mut World) {
        stepper.step(scenario, world, &self.winning_at(world.tick), &self.notes_at(world.tick));
    }

    pub fn bytes(&self) -> usize {
        let notes = self.notes().map(Note::bytes);
        self.takes.iter().map(StoredTake::bytes).chain(notes).sum()
    }

    /// Packs one take that is far from all of these ticks. Returns false if none was left.
    pub fn pack_one_far_from(&mut self, ticks: &[Tick]) -> bool {
        let is_far = |stored: &StoredTake| {
            let near = stored.start - WINDOW_TICKS..stored.span().end + WINDOW_TICKS;
            !ticks.iter().any(|tick| near.contains(tick))
        };
        let found = self.takes.iter_mut().find(|stored| stored.can_be_packed() && is_far(stored));
        found.map(StoredTake::pack).is_some()
    }

    pub(super) fn add(&mut self, id: RecordId, record: Record) {
        match record {
            Record::Take(take) => {
                for arrival in &take.arrivals {
                    self.add_arrival(id, arrival.clone());
                }
                let place = self.takes.partition_point(|stored| stored.id < id);
                self.spans.insert(place, take.span());
                self.takes.insert(place, StoredTake::new(id, take));
            }
            Record::Note(note) => {
                let place = self.notes.partition_point(|&(other, _)| other < id);
                self.notes.insert(place, (id, note));
            }
        }
    }

    pub(super) fn add_arrival(&mut self, id: RecordId, arrival: Arrival) {
        let place = self.arrivals.partition_point(|&(other, _)| other <= id);
        self.arrivals.insert(place, (id, Note::Arrival(arrival)));
    }

    pub(super) fn edit_take(&mut self, id: RecordId, edit: impl FnOnce(&mut Take)) {
        let place = self.takes.binary_search_by_key(&id, |stored| stored.id);
        let place = place.expect("the take being recorded is in the history");
        self.takes[place].edit(edit);
        self.spans[place] = self.takes[place].span();
    }

    pub(super) fn remove(&mut self, id: RecordId) {
        if let Ok(place) = self.takes.binary_search_by_key(&id, |stored| stored.id) {
            self.takes.remove(place);
            self.spans.remove(place);
        }
        self.notes.retain(|&(other, _)| other != id);
        self.arrivals.retain(|&(other, _)| other != id);
    }
}
