//! The world at a tick that may be far from the player's own, worked out without holding them up.

use crate::sim::{Tick, World};
use crate::timeline::{Cursor, History, Worker};

pub struct Lookahead(Worker);

impl Lookahead {
    pub fn start(history: &History, tick: Tick) -> Self {
        let history = history.copy_until(tick);
        let cursor = Cursor::heading_for(&history, tick);
        Self(Worker::start(history, cursor))
    }

    /// Empties the slot and returns its world, if that is ready.
    pub fn finished(slot: &mut Option<Self>) -> Option<World> {
        slot.take_if(|it| it.0.is_finished()).map(|it| it.0.stop().1.world)
    }
}
