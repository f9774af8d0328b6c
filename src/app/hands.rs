//! Turns input into a vehicle's controls, and detects the punch-in: the moment at which the player
//! deliberately takes over.

use glam::Vec2;

use super::input::{Action, Held, Sticks, arrows, movement};
use crate::sim::{Aim, Controls};
use crate::view::Look;

/// Mouse motion is ignored for this long after a travel, while the player finishes the drag.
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
    /// The actions pressed since the last tick, so that a tap shorter than a tick still counts.
    tapped: Held,
    ignore_for_s: f32,
    /// Accumulated mouse motion that is still too small to take the controls.
    nudge: Vec2,
    /// Whether each stick has been centred since the hands came off. Until then it is ignored.
    centred: [bool; 2],
    stick: Vec2,
}

impl Hands {
    /// Starts off the controls. Keys that are already down count only when pressed again.
    pub fn off() -> Self {
        Self { ignore_for_s: DEAF_S, ..Self::default() }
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

    /// Turns the aim right and up, in radians. Enough motion takes the controls.
    pub fn turn(&mut self, by: Vec2, current: Controls) {
        if self.grip.is_none() {
            self.nudge += if self.ignore_for_s > 0.0 { Vec2::ZERO } else { by };
            if self.nudge.length() <= PUNCH_IN_DEG.to_radians() {
                return;
            }
        }
        let grip = self.take_hold(current);
        grip.look = grip.look.turned(by);
    }

    /// Returns the sticks, zeroing any not yet centred. A push on the left one takes the controls.
    pub fn filter_sticks(&mut self, Sticks { left, right }: Sticks, current: Controls) -> Sticks {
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
        self.ignore_for_s -= seconds;
        // The nudge decays, so that slow mouse jitter never adds up to taking the controls.
        self.nudge *= (-seconds).exp();
        if let Some(grip) = &mut self.grip {
            grip.look = grip.look.turned(arrows(&self.held) * ARROWS_RADIANS_PER_S * seconds);
        }
    }

    /// Whether [`Action::Use`] was pressed since the last tick.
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
            Controls { aim, fire, weapon, flares, detonate, ghost: true, ..Controls::default() }
                .moving(movement(&pressed, self.stick)),
        )
    }
}
