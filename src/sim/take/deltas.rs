//! A take as bytes that compress well. Whatever moves smoothly is stored as its change from the
//! last.

use glam::IVec3;

use super::{Pose, Take};
use crate::sim::{Aim, Controls, Tick};

impl Take {
    pub fn to_deltas(&self) -> Vec<u8> {
        let mut take = self.clone();
        differentiate(&mut take.controls, |now, last| add_axes(now, last, -1));
        // Aim and route change at a steady speed, so their second differences are the small ones.
        for _ in 0..2 {
            differentiate(&mut take.controls, |now, last| add_aim(now, last, -1));
            differentiate(&mut take.route, |now, last| add_pose(now, last, -1));
        }
        differentiate(&mut take.shots, |now, last| now.tick = Tick(now.tick.since(last.tick)));
        postcard::to_stdvec(&take).expect("a take can be encoded")
    }

    pub fn from_deltas(bytes: &[u8]) -> Self {
        let mut take: Self = postcard::from_bytes(bytes).expect("we encoded this take");
        integrate(&mut take.controls, |now, last| add_axes(now, last, 1));
        for _ in 0..2 {
            integrate(&mut take.controls, |now, last| add_aim(now, last, 1));
            integrate(&mut take.route, |now, last| add_pose(now, last, 1));
        }
        integrate(&mut take.shots, |now, last| now.tick = last.tick + now.tick.0);
        take
    }
}

fn differentiate<T: Copy>(rows: &mut [T], subtract: impl Fn(&mut T, T)) {
    for n in (1..rows.len()).rev() {
        let last = rows[n - 1];
        subtract(&mut rows[n], last);
    }
}

fn integrate<T: Copy>(rows: &mut [T], add: impl Fn(&mut T, T)) {
    for n in 1..rows.len() {
        let last = rows[n - 1];
        add(&mut rows[n], last);
    }
}

fn add_axes(to: &mut Controls, other: Controls, sign: i8) {
    to.forward = to.forward.wrapping_add(other.forward.wrapping_mul(sign));
    to.right = to.right.wrapping_add(other.right.wrapping_mul(sign));
    to.up = to.up.wrapping_add(other.up.wrapping_mul(sign));
}

fn add_aim(to: &mut Controls, other: Controls, sign: i16) {
    to.aim = Aim {
        yaw: to.aim.yaw.wrapping_add(other.aim.yaw.wrapping_mul(sign)),
        pitch: to.aim.pitch.wrapping_add(other.aim.pitch.wrapping_mul(sign)),
    };
}

fn add_pose(to: &mut Pose, other: Pose, sign: i16) {
    to.at = to.at.wrapping_add(other.at.wrapping_mul(IVec3::splat(sign.into())));
    to.heading = to.heading.wrapping_add(other.heading.wrapping_mul(sign));
}
