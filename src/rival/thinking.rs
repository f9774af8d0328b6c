//! The rival thinking on another thread, so that the window goes on drawing.

use std::sync::mpsc::{self, Receiver};
use std::thread::{self, JoinHandle};

use super::{Answer, Skill, Trail};
use crate::battle::{Battle, RIVAL};
use crate::sim::Difficulty;

/// Dropping it makes the search give up.
pub struct Thinking {
    thread: JoinHandle<Answer>,
    trails: Receiver<Trail>,
}

impl Thinking {
    /// `None` unless it is the rival's move, and no host is to make it.
    pub fn start(battle: &Battle) -> Option<Self> {
        let rival = battle
            .scenario()
            .rival
            .filter(|_| battle.is_rivals_move() && battle.live().is_none())?;
        Some(Self::about(battle, rival.level))
    }

    /// Thinks whoever's move it is.
    pub fn about(battle: &Battle, level: Difficulty) -> Self {
        let copy = battle.copy_for(battle.local_player().id);
        let (sender, trails) = mpsc::channel();
        let thread =
            thread::spawn(move || Answer::find(&copy, RIVAL, Skill::of(level), Some(&sender)));
        Self { thread, trails }
    }

    /// The tries that have been made since the last call.
    pub fn new_trails(&self) -> impl Iterator<Item = Trail> {
        self.trails.try_iter()
    }

    pub fn is_finished(&self) -> bool {
        self.thread.is_finished()
    }

    /// Waits for the answer.
    pub fn finish(self) -> Answer {
        self.thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    }
}
