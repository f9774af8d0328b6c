//! Ending a gesture, which makes it one step of undo, and undoing and redoing such steps.

use super::undo::Step;
use super::{Editor, Stale, pieces};

impl Editor {
    /// Makes all that has changed since the last call one step of undo.
    pub fn end_gesture(&mut self) {
        self.refresh();
        self.end_stroke();
        let scale = self.terrain().map().scale;
        if scale != self.committed_scale {
            let old = std::mem::replace(&mut self.committed_scale, scale);
            self.record_resize(Step::Scale(old));
        }
        if let Some(step) = self.commit_mission() {
            self.history.record(step);
        }
    }

    /// Records a change of the map's size, together with any pieces that it pulls in.
    pub(super) fn record_resize(&mut self, step: Step) {
        pieces::pull_onto_map(&mut self.mission, self.draft.terrain.half_size());
        let step = match self.commit_mission() {
            Some(pulled_in) => Step::Shrink(Box::new([step, pulled_in])),
            None => step,
        };
        self.history.record(step);
    }

    /// Returns the step that undoes the mission's changes, if it has any.
    fn commit_mission(&mut self) -> Option<Step> {
        self.refresh();
        if self.mission == self.committed_mission {
            return None;
        }
        self.stale.push(Stale::Scenery);
        let old = std::mem::replace(&mut self.committed_mission, self.mission.clone());
        Some(Step::Mission(Box::new(old)))
    }

    pub fn can_undo(&self) -> bool {
        !self.history.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.history.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.end_gesture();
        if let Some(step) = self.history.undo.pop() {
            let reverse = self.restore(step);
            self.history.redo.push(reverse);
        }
    }

    pub fn redo(&mut self) {
        self.end_gesture();
        if let Some(step) = self.history.redo.pop() {
            let reverse = self.restore(step);
            self.history.undo.push(reverse);
        }
    }

    /// Puts back what a step holds, and returns the step that reverses that.
    fn restore(&mut self, step: Step) -> Step {
        const WAS_VALID: &str = "it was this editor's terrain before";
        let reverse = match step {
            Step::Stroke(patch, mut samples) => {
                self.draft.terrain.exchange(patch, &mut samples);
                self.stale.push(Stale::Patch(patch));
                Step::Stroke(patch, samples)
            }
            Step::Scale(scale) => {
                self.rescale(scale).expect(WAS_VALID);
                Step::Scale(self.committed_scale)
            }
            Step::Map(map) => Step::Map(self.swap_map(map).expect(WAS_VALID)),
            Step::Shrink(steps) => Step::Shrink(Box::new(steps.map(|step| self.restore(step)))),
            Step::Mission(mission) => {
                self.stale.push(Stale::Scenery);
                Step::Mission(Box::new(std::mem::replace(&mut self.mission, *mission)))
            }
        };
        self.committed_mission = self.mission.clone();
        self.committed_scale = self.terrain().map().scale;
        self.revision += 1;
        self.rebuild_draft();
        reverse
    }
}
