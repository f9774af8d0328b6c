//! Helicopters. The stick asks for a velocity, and thrust that takes time to swing round chases it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::tuning::Flight;
use super::{Controls, DT, Motion, Scenario, World, forward, turn_between};

pub fn fly(scenario: &Scenario, world: &mut World) {
    let roster = scenario.roster();
    for &id in &roster.fliers {
        let (unit, kind) = (&mut world[id], roster.summaries[id.slot()].kind(scenario));
        let (Motion::Flies(flight), true) = (&kind.motion, unit.is_alive()) else { continue };

        let turn = turn_between(unit.heading, unit.controls.aim.yaw_radians());
        let fastest = flight.turn_dps.to_radians();
        unit.turn_rate = (turn * flight.turn_hz).clamp(-fastest, fastest);
        unit.heading = turn_between(0.0, unit.heading + unit.turn_rate * DT);

        let mut wanted = wanted_velocity(flight, unit.controls, unit.heading);
        let too_high = |floor: f32| unit.position.y > floor + flight.ceiling_m;
        if wanted.y > 0.0
            && too_high(0.0)
            && too_high(scenario.unbroken_ground().surface(unit.position))
        {
            wanted.y = 0.0;
        }
        let needed = (wanted - unit.velocity) * flight.response_hz;
        let level = needed.xz().clamp_length_max(flight.thrust_mps2);
        // Lift needs no tilting, so it answers sooner.
        let needed = Vec3::new(level.x, needed.y * 2.0, level.y);
        unit.acceleration = settled(unit.acceleration.lerp(needed, flight.tilt_hz * DT));
        unit.velocity = settled(unit.velocity + unit.acceleration * DT);
        unit.position += unit.velocity * DT;
    }
}

/// Ends an endless decay before it reaches the subnormal floats, which are slow.
pub fn settled(value: Vec3) -> Vec3 {
    Vec3::select(value.abs().cmplt(Vec3::splat(1e-6)), Vec3::ZERO, value)
}

/// The velocity that these controls ask for.
pub fn wanted_velocity(flight: &Flight, controls: Controls, heading: f32) -> Vec3 {
    let (ahead, axes) = (forward(heading), controls.axes());
    let speeds = axes * limits(flight, axes.z);
    (ahead * speeds.z + ahead.perp() * speeds.x).extend(speeds.y).xzy()
}

/// The axes that ask for this velocity; beyond ±1 where it is out of reach.
pub fn axes_for(flight: &Flight, velocity: Vec3, ahead: Vec2) -> Vec3 {
    let level = velocity.xz();
    let speeds = Vec3::new(level.dot(ahead.perp()), velocity.y, level.dot(ahead));
    speeds / limits(flight, speeds.z)
}

fn limits(flight: &Flight, forward: f32) -> Vec3 {
    let lengthwise = if forward > 0.0 { flight.forward_mps } else { flight.sideways_mps };
    Vec3::new(flight.sideways_mps, flight.climb_mps, lengthwise)
}
