//! The editor's undo and redo stacks. One step is one gesture, such as a stroke or a drag.

use crate::files::mission::Mission;
use crate::terrain::{HeightMap, Patch, Scale};

/// The oldest steps are forgotten once undo holds more than either of these.
const MOST_BYTES: usize = 256 << 20;
pub(super) const MOST_STEPS: usize = 1000;

/// What was there before a change. Restoring a step yields the step that reverses it.
pub enum Step {
    /// The old values of the samples that a stroke touched, by index.
    Stroke(Patch, Vec<(usize, u16)>),
    Scale(Scale),
    Map(HeightMap),
    Mission(Box<Mission>),
    /// A scale or a map, and the mission as it was before its pieces were pulled in to fit.
    Shrink(Box<[Step; 2]>),
}

impl Step {
    /// Roughly how much memory it holds.
    fn bytes(&self) -> usize {
        match self {
            Self::Stroke(_, samples) => size_of_val(&**samples),
            Self::Map(map) => size_of_val(&*map.samples),
            Self::Mission(mission) => size_of_val(&*mission.units),
            Self::Shrink(steps) => steps.iter().map(Self::bytes).sum(),
            Self::Scale(_) => 0,
        }
    }
}

#[derive(Default)]
pub struct UndoStacks {
    pub undo: Vec<Step>,
    pub redo: Vec<Step>,
}

impl UndoStacks {
    /// Records a new change, which ends any chance to redo. The newest step is always kept.
    pub fn record(&mut self, step: Step) {
        self.redo.clear();
        self.undo.push(step);
        let mut bytes: usize = self.undo.iter().map(Step::bytes).sum();
        while self.undo.len() > MOST_STEPS || bytes > MOST_BYTES && self.undo.len() > 1 {
            bytes -= self.undo.remove(0).bytes();
        }
    }
}
