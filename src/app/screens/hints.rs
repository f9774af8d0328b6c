//! Which of a mission's hints the player has asked for.

use std::collections::BTreeMap;

use crate::ui::RevealedHints;

/// A hint stays up this long, and longer for each of its letters.
const GLANCE_S: f32 = 4.0;
const LETTERS_PER_S: f32 = 12.0;
/// A stall must not use up the time for reading.
const LONGEST_FRAME_S: f32 = 0.25;

#[derive(Default)]
pub struct Hints {
    /// A mission is known by its hints, so what is revealed outlasts a restart or a load.
    revealed: BTreeMap<Vec<String>, RevealedHints>,
    /// How much longer the latest stays on the message line.
    left_s: f32,
}

impl Hints {
    pub fn revealed(&self, hints: &[String]) -> RevealedHints {
        self.revealed.get(hints).copied().unwrap_or_default()
    }

    /// Reveals the next hint. After the last, it goes through them again.
    pub fn reveal(&mut self, hints: &[String]) {
        if hints.is_empty() {
            return;
        }
        let revealed = self.revealed.entry(hints.into()).or_default();
        revealed.latest = revealed.latest % hints.len() + 1;
        revealed.count = revealed.count.max(revealed.latest);
        self.left_s = GLANCE_S + hints[revealed.latest - 1].chars().count() as f32 / LETTERS_PER_S;
    }

    /// The number of the hint that is on the message line, counted from 1.
    pub fn showing(&self, hints: &[String]) -> Option<usize> {
        Some(self.revealed(hints).latest).filter(|&number| number > 0 && self.left_s > 0.0)
    }

    pub fn hide(&mut self) {
        self.left_s = 0.0;
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.left_s -= seconds.min(LONGEST_FRAME_S);
    }
}
