//! Undo and redo, a gesture at a time.

use super::{Editor, Stale};
use crate::files::mission::Mission;
use crate::terrain::{HeightMap, Patch, Scale};

/// The oldest steps are forgotten once undo holds more than either of these.
const MOST_BYTES: usize = 256 << 20;
pub(super) const MOST_STEPS: usize = 1000;

/// One step, as what was there before. Taking it turns it into its own reverse.
pub(super) enum Step {
    Stroke(Patch, Vec<(usize, u16)>),
    Scale(Scale),
    Map(HeightMap),
    Mission(Box<Mission>),
    /// A scale or a map, and the mission before its pieces were pulled in to fit.
    Shrinking(Box<[Step; 2]>),
}

impl Step {
    fn bytes(&self) -> usize {
        match self {
            Self::Stroke(_, samples) => size_of_val(&**samples),
            Self::Map(map) => size_of_val(&*map.samples),
            Self::Mission(mission) => size_of_val(&*mission.units),
            Self::Shrinking(steps) => steps.iter().map(Self::bytes).sum(),
            Self::Scale(_) => 0,
        }
    }
}

impl Editor {
    /// Ends whatever gesture was under way, and makes it one step of undo.
    pub fn settle(&mut self) {
        self.follow();
        self.lift_brush();
        if self.terrain().map().scale != self.scale_settled {
            let old = std::mem::replace(&mut self.scale_settled, self.stage.terrain.map().scale);
            self.remember_resizing(Step::Scale(old));
        }
        if let Some(step) = self.settle_mission() {
            self.remember(step);
        }
    }

    /// The step that leads back from the mission's changes, if it has any.
    fn settle_mission(&mut self) -> Option<Step> {
        self.follow();
        (self.mission != self.settled).then(|| {
            self.stale.push(Stale::Scenery);
            Step::Mission(Box::new(std::mem::replace(&mut self.settled, self.mission.clone())))
        })
    }

    pub(super) fn remember_resizing(&mut self, step: Step) {
        self.pull_in();
        let step = match self.settle_mission() {
            Some(pulled_in) => Step::Shrinking(Box::new([step, pulled_in])),
            None => step,
        };
        self.remember(step);
    }

    pub(super) fn remember(&mut self, step: Step) {
        self.redo.clear();
        self.undo.push(step);
        let mut bytes = 0;
        let kept = self.undo.iter().rev().take(MOST_STEPS).take_while(|step| {
            bytes += step.bytes();
            bytes <= MOST_BYTES
        });
        let forgotten = self.undo.len() - kept.count().max(1);
        self.undo.drain(..forgotten);
    }

    pub fn can_undo(&self) -> bool {
        !self.undo.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.redo.is_empty()
    }

    pub fn undo(&mut self) {
        self.settle();
        let reverse = self.undo.pop().map(|step| self.take(step));
        self.redo.extend(reverse);
    }

    pub fn redo(&mut self) {
        self.settle();
        let reverse = self.redo.pop().map(|step| self.take(step));
        self.undo.extend(reverse);
    }

    fn take(&mut self, step: Step) -> Step {
        const VALID: &str = "it was this editor's terrain before";
        let reverse = match step {
            Step::Stroke(patch, mut samples) => {
                self.stage.terrain.exchange(patch, &mut samples);
                self.stale.push(Stale::Patch(patch));
                Step::Stroke(patch, samples)
            }
            Step::Scale(scale) => {
                self.rescale(scale).expect(VALID);
                Step::Scale(self.scale_settled)
            }
            Step::Map(map) => Step::Map(self.replace_terrain(map).expect(VALID)),
            Step::Shrinking(steps) => Step::Shrinking(Box::new(steps.map(|it| self.take(it)))),
            Step::Mission(mission) => {
                self.stale.push(Stale::Scenery);
                Step::Mission(Box::new(std::mem::replace(&mut self.mission, *mission)))
            }
        };
        (self.settled, self.scale_settled) = (self.mission.clone(), self.terrain().map().scale);
        self.revision += 1;
        self.restage();
        reverse
    }
}
