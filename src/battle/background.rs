//! Long resimulation, on a worker, so that the window goes on drawing.

use std::time::{Duration, Instant};

use super::Battle;
use crate::timeline::Worker;

/// A backlog of fewer units times ticks than this is done within a few frames, without a thread.
const WORTH_A_WORKER: u64 = 100_000;
/// The worker's world is swapped in this often, so that the picture and the progress bar move.
const SWAP_EVERY: Duration = Duration::from_millis(200);

pub(super) struct Background {
    worker: Worker,
    started: Instant,
}

impl Battle {
    /// Call this once a frame. It returns false if no worker is needed, and what little is owed is
    /// then left to [`Self::work`].
    pub fn work_in_background(&mut self) -> bool {
        let is_busy =
            |it: &Background| !it.worker.is_finished() && it.started.elapsed() < SWAP_EVERY;
        if self.background.as_ref().is_some_and(is_busy) {
            return true;
        }
        self.collect_background();
        let present = self.playhead().present();
        if u64::from(present.backlog()) * (present.world.units.len() as u64) < WORTH_A_WORKER {
            return false;
        }
        let worker = Worker::start(self.history().clone(), present.clone());
        self.background = Some(Background { worker, started: Instant::now() });
        true
    }

    /// Stops the worker and swaps in what it has done. Everything that can change the history calls
    /// this first, so the worker's copy is never out of date.
    pub(super) fn collect_background(&mut self) {
        let Some(Background { worker, .. }) = self.background.take() else { return };
        let (caught_up, present) = worker.stop();
        let (history, playhead) = self.local_playhead();
        *history = caught_up;
        playhead.jump_to(present);
        while self.pack_a_far_take() {}
        self.hand_over_if_due();
    }
}
