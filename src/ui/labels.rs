//! Which parts of a canvas are taken, and how many more labels it may have.

use egui::Rect;

#[derive(Default)]
pub struct Labels {
    taken: Vec<Rect>,
    /// How many more may be written. Without a limit every label is, even on top of another.
    left: Option<usize>,
    refused: usize,
}

impl Labels {
    pub fn limit(&mut self, most: usize) {
        self.left = Some(most);
    }

    pub fn is_limited(&self) -> bool {
        self.left.is_some()
    }

    pub fn is_spent(&self) -> bool {
        self.left == Some(0)
    }

    /// How many labels have been left out so far.
    pub fn refused(&self) -> usize {
        self.refused
    }

    pub fn has_room(&self, rect: Rect) -> bool {
        !self.taken.iter().any(|other| other.intersects(rect))
    }

    pub fn reserve(&mut self, rect: Rect) {
        self.taken.push(rect);
    }

    /// Counts a label and reserves its place. Returns false if it must not be written.
    pub fn admit(&mut self, rect: Rect) -> bool {
        if self.is_spent() || self.is_limited() && !self.has_room(rect) {
            self.refused += 1;
            return false;
        }
        self.left = self.left.map(|left| left - 1);
        self.reserve(rect);
        true
    }
}
