//! A list of records as it is stored: the takes in one list, and the notes in another.

use std::sync::Arc;

use crate::sim::{Note, Order, Take};
use crate::timeline::Record;

/// Each note, with how many takes come before it.
pub type Notes = Vec<(usize, Arc<Note>)>;
/// Format 3 stored only orders, in a list like [`Notes`].
pub type Orders = Vec<(usize, Order)>;

pub fn split(records: impl Iterator<Item = Record>) -> (Vec<Arc<Take>>, Notes) {
    let mut takes = Vec::new();
    let mut notes = Vec::new();
    for record in records {
        match record {
            Record::Take(take) => takes.push(take),
            Record::Note(note) => notes.push((takes.len(), note)),
        }
    }
    (takes, notes)
}

pub fn join(takes: Vec<Arc<Take>>, orders: Orders, notes: Notes) -> Vec<Record> {
    let orders = orders.into_iter().map(|(place, order)| (place, Arc::new(Note::Order(order))));
    let notes = notes.into_iter().chain(orders).map(|(place, note)| (place, Record::Note(note)));
    let mut records: Vec<_> =
        notes.chain(takes.into_iter().map(Record::Take).enumerate()).collect();
    // The sort is stable, so a note stays ahead of the take that has its number.
    records.sort_by_key(|&(place, _)| place);
    records.into_iter().map(|(_, record)| record).collect()
}
