//! A unit's recent path, along which its trails are laid.

use glam::{Vec3, Vec3Swizzles};

use super::{Dice, Moment};
use crate::sim::{Unit, forward};

/// A unit that seems to go faster than this has gone through a wormhole.
const LEAP_MPS: f32 = 200.0;

/// Where a unit was, `age` seconds ago.
#[derive(Clone, Copy)]
pub(super) struct Footstep {
    pub at: Vec3,
    pub ahead: Vec3,
    pub age: f32,
    pub speed_mps: f32,
    /// The battle's clock at the time.
    pub seconds: f32,
}

impl Footstep {
    pub fn right(&self) -> Vec3 {
        self.ahead.cross(Vec3::Y)
    }

    pub fn dice(&self) -> Dice {
        Dice::new([self.seconds.to_bits(), self.at.x.to_bits()])
    }
}

/// The unbroken runs of a unit's last few seconds, oldest first. A living unit's last step is where
/// it is now, and has an age of 0.
pub(super) fn runs(moment: &Moment, unit: &Unit, seconds: f32) -> Vec<Vec<Footstep>> {
    let step = |at: Vec3, heading: f32, age: f32, seconds: f32| {
        let ahead = forward(heading).extend(0.0).xzy();
        Footstep { at, ahead, age, speed_mps: 0.0, seconds }
    };
    let frames = moment.trace.into_iter().flat_map(|trace| trace.frames(moment.last(seconds)));
    let past = frames.map(|frame| {
        let spot = frame.spot(unit.id)?;
        Some(step(spot.position, spot.heading, moment.age_of(frame.tick), frame.tick.seconds()))
    });
    let pose = moment.pose(unit);
    let now = unit.is_alive().then(|| step(pose.position, pose.heading, 0.0, moment.seconds()));

    let mut runs = Vec::new();
    let mut run: Vec<Footstep> = Vec::new();
    for mut step in past.chain([now]) {
        let ends = run.last_mut().zip(step.as_mut());
        let is_joined = ends.is_some_and(|(last, step)| {
            step.speed_mps = last.at.distance(step.at) / (last.age - step.age).max(0.001);
            last.speed_mps = step.speed_mps.min(LEAP_MPS);
            step.speed_mps < LEAP_MPS
        });
        if !is_joined {
            runs.push(std::mem::take(&mut run));
        }
        run.extend(step);
    }
    runs.push(run);
    runs.retain(|run| run.len() > 1);
    runs
}
