//! Who held a thing when. It is read from the journal, so travel cuts it short with all the rest.

use super::Battle;
use crate::sim::{EventKind, ThingId, Tick, Whereabouts};

/// A stretch of a thing's past, which lasts until the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Custody {
    pub since: Tick,
    pub whereabouts: Whereabouts,
    /// How it came about; `None` for where the thing began.
    pub cause: Option<EventKind>,
}

impl Battle {
    /// Oldest first, up to the tick shown. Empty until the thing is found, or it would spoil a hunt.
    pub fn provenance(&self, id: ThingId) -> Vec<Custody> {
        let world = self.shown();
        if !world[id].found {
            return Vec::new();
        }
        let first = self.scenario().thing(id).first_whereabouts();
        let past = self.journal(Tick::START..world.tick).iter();
        let changes = past.filter_map(|event| match event.what {
            EventKind::Passed { thing, to, .. } if thing == id => {
                Some(Custody { since: event.tick, whereabouts: to, cause: Some(event.what) })
            }
            _ => None,
        });
        let start = Custody { since: Tick::START, whereabouts: first, cause: None };
        std::iter::once(start).chain(changes).collect()
    }
}
