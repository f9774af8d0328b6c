//! What the player is doing, whatever the device.

use std::collections::BTreeSet;

use glam::{Vec2, Vec3};

pub use crate::files::bindings::Action;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    Press(Action),
    Release(Action),
    /// Mouse motion, in pixels right and down.
    Motion(Vec2),
    /// Wheel motion, in notches away from the player.
    Wheel(f32),
    Sticks(Sticks),
}

/// A gamepad's two sticks: right and up, as far as 1.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Sticks {
    pub left: Vec2,
    pub right: Vec2,
}

/// The actions that are held down.
pub type Held = BTreeSet<Action>;

/// 1, -1 or 0, by which of two actions is held.
fn axis(held: &Held, more: Action, less: Action) -> f32 {
    f32::from(held.contains(&more)) - f32::from(held.contains(&less))
}

/// The movement that the keys and the stick ask for, as (right, up, forward).
pub fn movement(held: &Held, stick: Vec2) -> Vec3 {
    use Action::*;
    let keys = Vec3::new(axis(held, Right, Left), axis(held, Up, Down), axis(held, Forward, Back));
    (keys + Vec3::new(stick.x, 0.0, stick.y)).clamp(Vec3::NEG_ONE, Vec3::ONE)
}

/// The direction that the aim keys ask for, as (right, up).
pub fn arrows(held: &Held) -> Vec2 {
    Vec2::new(
        axis(held, Action::AimRight, Action::AimLeft),
        axis(held, Action::AimUp, Action::AimDown),
    )
}
