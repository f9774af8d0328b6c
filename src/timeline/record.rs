//! Whatever a player has put on the timeline.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::sim::{Note, Take, Tick};

#[derive(Clone, Debug)]
pub enum Record {
    Take(Arc<Take>),
    Note(Arc<Note>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct PlayerId(pub u8);

/// Records play in the order of their ids, whatever order they arrived in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RecordId {
    /// The number is higher than that of every record that the author had seen, so a new record
    /// lies on top.
    pub number: u32,
    pub author: PlayerId,
}

impl Record {
    pub fn take(&self) -> Option<&Take> {
        if let Self::Take(take) = self { Some(take) } else { None }
    }

    /// The first tick that the record affects.
    pub fn earliest(&self) -> Tick {
        match self {
            Self::Take(take) => take.earliest(),
            Self::Note(note) => note.tick(),
        }
    }
}
