//! One tick of a pilot's input. Headings are compass bearings: 0 is north, and they grow clockwise.

use std::f32::consts::{PI, TAU};

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

const STEPS_PER_RADIAN: f32 = 65536.0 / TAU;

/// The direction on the map of a heading. Its `perp` points to the right.
pub fn forward(heading: f32) -> Vec2 {
    let (sin, cos) = libm::sincosf(heading);
    Vec2::new(sin, -cos)
}

/// The heading of a direction on the map.
pub fn bearing(direction: Vec2) -> f32 {
    libm::atan2f(direction.x, -direction.y)
}

/// The shorter turn from one heading to another, both within a turn of north.
pub fn turn_between(from: f32, to: f32) -> f32 {
    match to - from {
        turn if turn > PI => turn - TAU,
        turn if turn < -PI => turn + TAU,
        turn => turn,
    }
}

/// A direction in the world, in 65,536ths of a turn.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Aim {
    pub yaw: i16,
    pub pitch: i16,
}

impl Aim {
    pub fn from_radians(yaw: f32, pitch: f32) -> Self {
        // Through i32, so that a yaw past south wraps round.
        let steps = |radians: f32| (radians * STEPS_PER_RADIAN + 0.5f32.copysign(radians)) as i32;
        Self { yaw: steps(yaw) as i16, pitch: steps(pitch) as i16 }
    }

    pub fn along(direction: Vec3) -> Self {
        let level = direction.xz();
        Self::from_radians(bearing(level), libm::atan2f(direction.y, level.length()))
    }

    pub fn yaw_radians(self) -> f32 {
        f32::from(self.yaw) / STEPS_PER_RADIAN
    }

    pub fn pitch_radians(self) -> f32 {
        f32::from(self.pitch) / STEPS_PER_RADIAN
    }

    pub fn direction(self) -> Vec3 {
        let (up, level) = libm::sincosf(self.pitch_radians());
        (forward(self.yaw_radians()) * level).extend(up).xzy()
    }
}

/// Axes run from -127 to 127.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Controls {
    pub forward: i8,
    pub right: i8,
    pub up: i8,
    pub aim: Aim,
    pub fire: bool,
    /// A position in the unit's own list of weapons.
    pub weapon: u8,
    pub flares: bool,
    /// Sets off every bomb that the team has dropped.
    pub detonate: bool,
    /// If the vehicle is destroyed, the take goes on as its ghost.
    pub ghost: bool,
}

impl Controls {
    /// The same controls, moving by (right, up, forward), each from -1 to 1.
    pub fn moving(self, axes: Vec3) -> Self {
        let step = |axis: f32| (axis.clamp(-1.0, 1.0) * 127.0 + 0.5f32.copysign(axis)) as i8;
        Self { right: step(axes.x), up: step(axes.y), forward: step(axes.z), ..self }
    }

    /// (right, up, forward), each from -1 to 1.
    pub fn axes(self) -> Vec3 {
        Vec3::new(self.right.into(), self.up.into(), self.forward.into()) * (1.0 / 127.0)
    }

    /// The same aim and weapon, with nothing pressed.
    pub fn released(self) -> Self {
        Self { aim: self.aim, weapon: self.weapon, ..Self::default() }
    }
}
