//! What is held down and where the sticks lean, whether or not anything heeds it.

use glam::Vec2;

use crate::app::input::{Action, Held, Input, Sticks, arrows, movement};
use crate::files::settings::Settings;

const RADIANS_PER_PX: f32 = 0.0022;
const STICK_RADIANS_PER_S: Vec2 = Vec2::new(2.4, 1.5);
/// Wheel events closer together than this are one gesture.
const WHEEL_GESTURE_S: f32 = 0.18;

#[derive(Default)]
pub struct Controller {
    held: Held,
    pub sticks: Sticks,
    /// From the right stick to a turn, by the player's settings.
    stick_gain: Vec2,
    wheel_idle_s: f32,
}

impl Controller {
    pub fn note(&mut self, input: Input, settings: &Settings) {
        match input {
            Input::Press(action) => {
                self.held.insert(action);
            }
            Input::Release(action) => {
                self.held.remove(&action);
            }
            Input::Sticks(sticks) => {
                self.sticks = sticks;
                self.stick_gain = upwards(settings) * settings.stick_sensitivity;
            }
            Input::Motion(_) | Input::Wheel(_) => {}
        }
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.wheel_idle_s += seconds;
    }

    pub fn holds(&self, action: Action) -> bool {
        self.held.contains(&action)
    }

    /// The aim's keys, as a direction.
    pub fn arrows(&self) -> Vec2 {
        arrows(&self.held)
    }

    pub fn movement(&self) -> glam::Vec3 {
        movement(&self.held, self.sticks.left)
    }

    /// Call this for each wheel event. Returns whether it begins a gesture.
    pub fn turn_wheel(&mut self) -> bool {
        std::mem::take(&mut self.wheel_idle_s) > WHEEL_GESTURE_S
    }

    /// The push is squared, so that a small one is fine enough to hold a lead mark.
    pub fn stick_turn(&self, stick: Vec2, seconds: f32) -> Vec2 {
        stick * stick.length() * self.stick_gain * STICK_RADIANS_PER_S * seconds
    }
}

/// Right and up, in radians.
pub fn mouse_turn(px: Vec2, settings: &Settings) -> Vec2 {
    Vec2::new(px.x, -px.y) * upwards(settings) * RADIANS_PER_PX * settings.sensitivity
}

fn upwards(settings: &Settings) -> Vec2 {
    Vec2::new(1.0, if settings.invert_aim { -1.0 } else { 1.0 })
}
