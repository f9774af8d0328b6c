//! Keeps a boat off the shore, and steers it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::tuning::Sailing;
use crate::sim::{Scenario, Unit, bearing, forward, turn_between};

const LOOK_AHEAD_M: f32 = 130.0;
/// The courses tried are this far apart, in radians.
const FAN_STEP: f32 = 0.4;
/// A boat coasts for about this long.
const STOPPING_S: f32 = 2.2;

/// The open course nearest to `wanted`, no faster than the water off the bow allows. Nothing
/// beyond `within_m` is looked at.
pub fn navigable(
    scenario: &Scenario,
    unit: &Unit,
    wanted: Vec2,
    clearance_m: f32,
    within_m: f32,
) -> Vec2 {
    let (terrain, at, ahead) = (&scenario.terrain, unit.position.xz(), forward(unit.heading));
    let (course, speed) = wanted.normalize_and_length();
    // Already too near, it only has to get no nearer.
    let margin_m = clearance_m.min(terrain.shore_distance(at) - 0.5);
    let open_water = |course: Vec2, margin_m: f32| {
        let mut run_m = 0.0;
        while run_m < LOOK_AHEAD_M {
            let room_m = terrain.shore_distance(at + course * run_m) - margin_m;
            if room_m < 0.0 {
                return run_m;
            }
            run_m += room_m.max(8.0);
        }
        LOOK_AHEAD_M
    };

    // Trying the side its bow is on first keeps it from dithering in front of an island.
    let side = course.perp_dot(ahead).signum();
    let needed_m = (speed * 5.0).clamp(20.0, LOOK_AHEAD_M).min(within_m);
    let turned = |steps: f32| Vec2::from_angle(steps * FAN_STEP * side).rotate(course);
    let fan = [0.0, 1.0, 2.0, 3.0, -1.0, 4.0, 5.0, -2.0, -3.0, 6.0, -4.0, 7.0, -5.0, -6.0];
    let mut courses = fan.into_iter().map(turned);
    let course = courses.find(|&course| open_water(course, margin_m) >= needed_m);

    let hull_m = margin_m.min(scenario.kind(unit.id).radius_m * 1.8);
    let drift = unit.velocity.xz().normalize_or(ahead);
    let room_m = open_water(ahead, hull_m).min(open_water(drift, hull_m));
    // Never quite zero, or the course would be lost with the speed.
    let safe_speed = ((room_m - 16.0) / STOPPING_S).max(CRAWL_MPS);
    course.unwrap_or_else(|| terrain.seaward(at)) * speed.min(safe_speed)
}

/// A boat asked for no more than this turns on the spot.
const CRAWL_MPS: f32 = 1.0;

/// The rudder and throttle that bring a boat to this velocity.
pub fn helm(unit: &Unit, sailing: &Sailing, wanted: Vec2) -> Vec3 {
    let (course, speed) = wanted.normalize_and_length();
    let ahead = forward(unit.heading);
    let turn =
        if speed > CRAWL_MPS * 0.5 { turn_between(unit.heading, bearing(course)) } else { 0.0 };
    let wanted_speed = (speed - CRAWL_MPS) * (0.3 + course.dot(ahead) * 0.7).clamp(0.0, 1.0);
    let lacking = wanted_speed - unit.velocity.xz().dot(ahead);
    let throttle = (wanted_speed + lacking * 2.0) / sailing.forward_mps;
    Vec3::new(turn * 2.5 - unit.turn_rate * 0.8, 0.0, throttle)
}
