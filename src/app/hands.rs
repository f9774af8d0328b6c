//! The player's hands on a vehicle, and the moment at which they really take hold: the punch-in.

use glam::Vec2;

use super::input::{Action, Held, Sticks, arrows, movement};
use crate::sim::{Aim, Controls};
use crate::view::Look;

/// After a travel the mouse is still finishing its drag.
const DEAF_S: f32 = 0.3;
const PUNCH_IN_DEG: f32 = 3.0;
const ARROWS_RADIANS_PER_S: Vec2 = Vec2::new(1.3, 0.8);

/// The aim and weapon of a player who has the controls.
#[derive(Clone, Copy)]
pub struct Grip {
    pub look: Look,
    pub weapon: u8,
}

#[derive(Default)]
pub struct Hands {
    grip: Option<Grip>,
    held: Held,
    /// Pressed since the last tick, so that a tap shorter than one still counts.
    tapped: Held,
    deaf_s: f32,
    /// Mouse motion so far that is too small to mean anything.
    nudge: Vec2,
    /// Whether each stick has been let go since the hands came off, and so counts.
    centred: [bool; 2],
    stick: Vec2,
}

impl Hands {
    /// Off the controls. Keys that are down count only when pressed again.
    pub fn off() -> Self {
        Self { deaf_s: DEAF_S, ..Self::default() }
    }

    pub fn grip(&self) -> Option<Grip> {
        self.grip
    }

    /// Takes over with the aim and weapon that the vehicle has now.
    pub fn take_hold(&mut self, current: Controls) -> &mut Grip {
        self.grip.get_or_insert(Grip { look: current.aim.into(), weapon: current.weapon })
    }

    pub fn press(&mut self, action: Action, current: Controls) {
        self.take_hold(current);
        self.held.insert(action);
        self.tapped.insert(action);
    }

    pub fn release(&mut self, action: Action) {
        self.held.remove(&action);
    }

    pub fn release_all(&mut self) {
        self.held.clear();
    }

    /// Right and up, in radians.
    pub fn turn(&mut self, by: Vec2, current: Controls) {
        if self.grip.is_none() {
            self.nudge += if self.deaf_s > 0.0 { Vec2::ZERO } else { by };
            if self.nudge.length() <= PUNCH_IN_DEG.to_radians() {
                return;
            }
        }
        let grip = self.take_hold(current);
        grip.look = grip.look.turned(by);
    }

    /// Returns what counts of the sticks, and takes hold if the left one does.
    pub fn heed(&mut self, Sticks { left, right }: Sticks, current: Controls) -> Sticks {
        let [left, right] = [(0, left), (1, right)].map(|(n, stick)| {
            self.centred[n] |= stick == Vec2::ZERO;
            if self.centred[n] { stick } else { Vec2::ZERO }
        });
        if left != Vec2::ZERO {
            self.take_hold(current);
        }
        self.stick = left;
        Sticks { left, right }
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.deaf_s -= seconds;
        // A desk that trembles for a minute has not asked for the controls.
        self.nudge *= (-seconds).exp();
        if let Some(grip) = &mut self.grip {
            grip.look = grip.look.turned(arrows(&self.held) * ARROWS_RADIANS_PER_S * seconds);
        }
    }

    /// Whether the button for things was pressed since the last tick.
    pub fn uses(&self) -> bool {
        self.tapped.contains(&Action::Use)
    }

    /// This tick's controls, if the player has them.
    pub fn controls(&mut self) -> Option<Controls> {
        let Grip { look, weapon } = self.grip?;
        let pressed = &std::mem::take(&mut self.tapped) | &self.held;
        let [fire, flares, detonate] = [Action::Fire, Action::Flares, Action::Detonate]
            .map(|action| pressed.contains(&action));
        let aim = Aim::from_radians(look.yaw, look.pitch);
        Some(
            Controls { aim, fire, weapon, flares, detonate, ..Controls::default() }
                .moving(movement(&pressed, self.stick)),
        )
    }
}
