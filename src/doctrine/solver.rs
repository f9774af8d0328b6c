//! Keeps a doctrine solved while it is being changed, on a thread of its own.

use std::sync::Arc;
use std::thread::JoinHandle;

use super::{Doctrine, Fit};
use crate::sim::{Invalid, Tuning};

/// A background solver. Of the doctrines that are asked for while it is busy, only the last is
/// solved.
pub struct Solver {
    tuning: Arc<Tuning>,
    asked: Doctrine,
    is_waiting: bool,
    worker: Option<JoinHandle<Result<Fit, Invalid>>>,
    fit: Fit,
}

impl Solver {
    pub fn new(tuning: Tuning) -> Self {
        let (asked, fit) = Default::default();
        Self { tuning: Arc::new(tuning), asked, is_waiting: false, worker: None, fit }
    }

    pub fn tuning(&self) -> &Tuning {
        &self.tuning
    }

    /// The newest fit, which may be of an earlier doctrine than the last one asked for.
    pub fn fit(&self) -> &Fit {
        &self.fit
    }

    pub fn ask(&mut self, doctrine: &Doctrine) {
        if self.asked != *doctrine {
            self.asked = doctrine.clone();
            self.is_waiting = true;
        }
        self.start();
    }

    /// Collects the worker's result if it is ready, without blocking.
    pub fn poll(&mut self) -> Result<(), Invalid> {
        if self.worker.as_ref().is_some_and(JoinHandle::is_finished) { self.join() } else { Ok(()) }
    }

    /// Blocks until the last doctrine asked for is solved.
    pub fn finish(&mut self) -> Result<(), Invalid> {
        // Joining one worker starts the next, if another doctrine is waiting.
        self.join().and(self.join())
    }

    fn start(&mut self) {
        if self.worker.is_none() && std::mem::take(&mut self.is_waiting) {
            let (doctrine, tuning) = (self.asked.clone(), self.tuning.clone());
            self.worker = Some(std::thread::spawn(move || doctrine.solve(&tuning)));
        }
    }

    fn join(&mut self) -> Result<(), Invalid> {
        let Some(worker) = self.worker.take() else { return Ok(()) };
        let answer = worker.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        self.start();
        answer.map(|fit| self.fit = fit)
    }
}
