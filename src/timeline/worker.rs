//! Resimulates on another thread, with its own copy of the history.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::thread::{self, JoinHandle};

use super::{Cursor, History};
use crate::sim::Stepper;

pub struct Worker {
    thread: JoinHandle<(History, Cursor)>,
    stop: StopSignal,
}

/// Stops the thread when dropped, so that a closed battle leaves no thread running.
struct StopSignal(Arc<AtomicBool>);

impl Drop for StopSignal {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

impl Worker {
    pub fn start(mut history: History, mut cursor: Cursor) -> Self {
        let stop = StopSignal(Arc::default());
        let must_stop = stop.0.clone();
        let thread = thread::spawn(move || {
            let mut stepper = Stepper::default();
            while cursor.backlog() > 0 && !must_stop.load(Ordering::Relaxed) {
                history.play(&mut stepper, &mut cursor.world, [cursor.goal; 2]);
            }
            (history, cursor)
        });
        Self { thread, stop }
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for one tick at most, and returns the history and the cursor as far as they have got.
    pub fn stop(self) -> (History, Cursor) {
        drop(self.stop);
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
