//! A take as the history keeps it: packed while no playhead is near, and unpacked when next read.

use std::ops::Range;
use std::sync::{Arc, OnceLock};

use super::RecordId;
use crate::sim::{Take, Tick, UnitId};

#[derive(Clone)]
pub struct StoredTake {
    pub id: RecordId,
    pub unit: UnitId,
    pub start: Tick,
    end: Tick,
    earliest: Tick,
    /// At least one of `unpacked` and `packed` is always present.
    unpacked: OnceLock<Arc<Take>>,
    packed: Option<Arc<[u8]>>,
}

impl StoredTake {
    pub(super) fn new(id: RecordId, take: Arc<Take>) -> Self {
        Self {
            id,
            unit: take.unit,
            start: take.start,
            end: take.span().end,
            earliest: take.earliest(),
            unpacked: take.into(),
            packed: None,
        }
    }

    pub fn span(&self) -> Range<Tick> {
        self.start..self.end
    }

    /// The first tick that the take affects.
    pub fn earliest(&self) -> Tick {
        self.earliest
    }

    /// The whole take, which then stays unpacked until [`Self::pack`].
    pub fn take(&self) -> &Take {
        self.unpacked.get_or_init(|| self.unpack())
    }

    /// The whole take, for a caller that keeps it. A packed take stays packed.
    pub fn to_take(&self) -> Arc<Take> {
        self.unpacked.get().cloned().unwrap_or_else(|| self.unpack())
    }

    fn unpack(&self) -> Arc<Take> {
        let packed = self.packed.as_deref().expect("a take that is not unpacked is packed");
        let deltas = zstd::decode_all(packed).expect("we packed this take");
        Arc::new(Take::from_deltas(&deltas))
    }

    /// Where another player's take stops being known, and is only guessed at.
    pub fn guessed_from(&self) -> Option<Tick> {
        self.unpacked.get()?.guessed_from()
    }

    /// Packing would lose the mark of a guess.
    pub(super) fn can_be_packed(&self) -> bool {
        self.unpacked.get().is_some() && self.guessed_from().is_none()
    }

    pub(super) fn pack(&mut self) {
        if self.packed.is_none() {
            let packed = zstd::bulk::compress(&self.take().to_deltas(), 1);
            self.packed = Some(packed.expect("packing cannot fail").into());
        }
        self.unpacked.take();
    }

    pub(super) fn edit(&mut self, edit: impl FnOnce(&mut Take)) {
        let mut take = self.unpacked.take().unwrap_or_else(|| self.unpack());
        edit(Arc::make_mut(&mut take));
        *self = Self::new(self.id, take);
    }

    pub(super) fn bytes(&self) -> usize {
        let unpacked = self.unpacked.get().map_or(0, |take| take.bytes());
        size_of::<Self>() + unpacked + self.packed.as_ref().map_or(0, |packed| packed.len())
    }
}
