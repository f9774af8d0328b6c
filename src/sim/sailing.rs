//! Boats. The hull turns first and the velocity follows, so they slide through a bend.

use glam::Vec3Swizzles;

use super::flight::settled;
use super::{DT, Motion, Scenario, World, forward, turn_between};

/// The share of the full turn rate that a boat has at rest, so that it can always get off a shore.
const TURN_AT_REST: f32 = 0.55;

pub fn sail(scenario: &Scenario, world: &mut World) {
    for unit in world.living_mut() {
        let Motion::Sails(sailing) = &scenario.kind(unit.id).motion else { continue };
        let (axes, ahead) = (unit.controls.axes(), forward(unit.heading));
        let speed = unit.velocity.xz().dot(ahead);
        let drift = unit.velocity.xz().dot(ahead.perp());

        let bite = TURN_AT_REST + (1.0 - TURN_AT_REST) * speed.abs() / sailing.forward_mps;
        let wanted_turn = axes.x * sailing.turn_dps.to_radians() * bite;
        unit.turn_rate += (wanted_turn - unit.turn_rate) * sailing.turn_hz * DT;
        if unit.turn_rate.abs() < 1e-6 {
            unit.turn_rate = 0.0;
        }
        unit.heading = turn_between(0.0, unit.heading + unit.turn_rate * DT);

        let top = if axes.z > 0.0 { sailing.forward_mps } else { sailing.reverse_mps };
        let push = ahead * (axes.z * top - speed) * sailing.response_hz
            - ahead.perp() * drift * sailing.grip_hz;
        unit.acceleration = push.extend(0.0).xzy();
        unit.velocity = settled(unit.velocity + unit.acceleration * DT);
        unit.position += unit.velocity * DT;
    }
}
