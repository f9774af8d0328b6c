//! Boats, submarines and tanks. The hull turns first and the velocity follows, so with little grip
//! they slide through a bend.

use glam::Vec3Swizzles;

use super::flight::settled;
use super::tuning::{Diving, Handling};
use super::{DT, Motion, Scenario, Unit, World, forward, prefetch, turn_between};

pub fn steer(scenario: &Scenario, world: &mut World) {
    let Handling { rudder_at_rest, surfacing_m } = scenario.tuning.handling;
    let roster = scenario.roster();
    for &id in &roster.hulls {
        let (unit, kind) = (&mut world[id], roster.summaries[id.slot()].kind(scenario));
        let is_free = unit.is_alive() && !unit.is_slung();
        let Some((hull, realm)) = kind.motion.hull().filter(|_| is_free) else { continue };
        let (axes, ahead) = (unit.controls.axes(), forward(unit.heading));
        let speed = unit.velocity.xz().dot(ahead);
        let drift = unit.velocity.xz().dot(ahead.perp());

        let rudder = rudder_at_rest + (1.0 - rudder_at_rest) * speed.abs() / hull.forward_mps;
        let (bite, pace, rise) = match &kind.motion {
            // Tracks turn on the spot, and labour uphill.
            Motion::Drives(_) => {
                (1.0, (1.0 - unit.velocity.y / hull.forward_mps).clamp(0.5, 1.1), 0.0)
            }
            Motion::Dives(diving) => {
                let pace = if unit.position.y < 0.0 { diving.submerged_pace } else { 1.0 };
                (rudder, pace, ballast(diving, unit, kind.stand_m, surfacing_m))
            }
            _ => (rudder, 1.0, 0.0),
        };
        let wanted_turn = axes.x * hull.turn_dps.to_radians() * bite;
        unit.turn_rate += (wanted_turn - unit.turn_rate) * hull.turn_hz * DT;
        if unit.turn_rate.abs() < 1e-6 {
            unit.turn_rate = 0.0;
        }
        unit.heading = turn_between(0.0, unit.heading + unit.turn_rate * DT);

        let top = pace * if axes.z > 0.0 { hull.forward_mps } else { hull.reverse_mps };
        let push =
            ahead * (axes.z * top - speed) * hull.response_hz - ahead.perp() * drift * hull.grip_hz;
        unit.acceleration = push.extend(rise).xzy();
        unit.velocity = settled(unit.velocity + unit.acceleration * DT);
        unit.position += unit.velocity * DT;
        if unit.clear_ticks == 0 {
            prefetch::for_a_collision(scenario, unit, realm);
        }
    }
}

/// A submarine's upward acceleration. With no key held it keeps its depth.
fn ballast(diving: &Diving, unit: &Unit, afloat_m: f32, surfacing_m: f32) -> f32 {
    let most = ((afloat_m - unit.position.y) / surfacing_m).clamp(-1.0, 1.0);
    let asked = unit.controls.axes().y;
    let wanted_mps = if asked < most { asked } else { most } * diving.dive_mps;
    (wanted_mps - unit.velocity.y) * 4.0
}
