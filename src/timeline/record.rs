//! Whatever a player has put on the timeline.

use std::sync::Arc;

use crate::sim::{Note, Take, Tick};

#[derive(Clone, Debug)]
pub enum Record {
    Take(Arc<Take>),
    Note(Arc<Note>),
}

/// Each note, with how many takes come before it in the list.
pub type Notes = Vec<(usize, Arc<Note>)>;

impl Record {
    /// The first tick that it changes.
    pub fn start(&self) -> Tick {
        match self {
            Self::Take(take) => take.earliest(),
            Self::Note(note) => note.tick(),
        }
    }

    /// A list as it is stored.
    pub fn unweave(records: Vec<Self>) -> (Vec<Arc<Take>>, Notes) {
        let (mut takes, mut notes) = (Vec::new(), Vec::new());
        for record in records {
            match record {
                Self::Take(take) => takes.push(take),
                Self::Note(note) => notes.push((takes.len(), note)),
            }
        }
        (takes, notes)
    }

    pub fn weave(takes: Vec<Arc<Take>>, notes: Notes) -> Vec<Self> {
        let notes = notes.into_iter().map(|(before, note)| (before, Self::Note(note)));
        let mut records: Vec<_> =
            notes.chain(takes.into_iter().map(Self::Take).enumerate()).collect();
        // Stable, so a note stays ahead of the take that has its number.
        records.sort_by_key(|&(place, _)| place);
        records.into_iter().map(|(_, record)| record).collect()
    }
}
