//! Keeps a hull off shores, cliffs and the sea bed, finds its way round them, and steers it.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::tuning::Hull;
use crate::sim::{Scenario, Tick, Unit, bearing, forward, turn_between};
use crate::terrain::Realm;

const LOOK_AHEAD_M: f32 = 130.0;
/// The courses tried are this far apart, in radians.
const FAN_STEP: f32 = 0.4;
/// A hull asked for no more than this turns on the spot.
const CRAWL_MPS: f32 = 1.0;
/// A hull replans its route this often, and also on coming within `CORNER_M` of its next corner.
const ROUTE_TICKS: u32 = 96;
const CORNER_M: f32 = 14.0;
/// A tank looks this far ahead for rocks and houses.
const SCENERY_M: f32 = 30.0;

/// The next corner of the unit's route, or `None` if the straight way to `goal` is open.
pub fn corner(
    scenario: &Scenario,
    unit: &Unit,
    realm: Realm,
    goal: Vec2,
    now: Tick,
) -> Option<Vec2> {
    let (at, pacing) = (unit.position.xz(), &scenario.tuning.pacing);
    let reached = unit.plan.corner.is_some_and(|corner| corner.distance(at) < CORNER_M);
    match pacing.is_due(unit.id, now, if reached { 1 } else { ROUTE_TICKS }) {
        true => scenario.terrain.next_corner(realm, at, goal, pacing.route_greed),
        false => unit.plan.corner,
    }
}

/// A safe velocity along the route to `goal`. Stores the route's next corner in the unit's plan.
pub fn make_for(
    scenario: &Scenario,
    unit: &mut Unit,
    realm: Realm,
    goal: Vec2,
    speed_mps: f32,
    clearance_m: f32,
    now: Tick,
) -> Vec2 {
    unit.plan.corner = corner(scenario, unit, realm, goal, now);
    let leg = unit.plan.corner.unwrap_or(goal) - unit.position.xz();
    navigable(scenario, unit, realm, leg.normalize_or_zero() * speed_mps, clearance_m, leg.length())
}

/// The open course nearest to `wanted`, no faster than the room off the bow allows. Nothing
/// beyond `within_m` is looked at.
pub fn navigable(
    scenario: &Scenario,
    unit: &Unit,
    realm: Realm,
    wanted: Vec2,
    clearance_m: f32,
    within_m: f32,
) -> Vec2 {
    let terrain = &scenario.terrain;
    let at = unit.position.xz();
    let ahead = forward(unit.heading);
    let kind = scenario.kind(unit.id);
    let (course, speed) = wanted.normalize_and_length();
    // A hull that is already inside the clearance only has to get no nearer.
    let margin_m = clearance_m.min(terrain.room(realm, at) - 0.5);
    let run = |course, margin_m, most_m| terrain.run(realm, at, course, margin_m, most_m);

    // Trying the bow's side first keeps the hull from dithering in front of an island.
    let side = course.perp_dot(ahead).signum();
    let needed_m = (speed * 5.0).clamp(20.0, LOOK_AHEAD_M).min(within_m);
    let turned = |steps: f32| Vec2::from_angle(steps * FAN_STEP * side).rotate(course);
    let fan = [0.0, 1.0, 2.0, 3.0, -1.0, 4.0, 5.0, -2.0, -3.0, 6.0, -4.0, 7.0, -5.0, -6.0];
    let scenery_m = |course: Vec2| match realm {
        Realm::Land => room_before_scenery(scenario, unit, course),
        Realm::Sea => f32::MAX,
    };
    // Among close houses a tank settles for less room, and at worst slides along a wall.
    let course = [SCENERY_M, SCENERY_M * 0.4, 0.0].into_iter().find_map(|room_m| {
        let is_open = |&course: &Vec2| {
            run(course, margin_m, needed_m) >= needed_m && scenery_m(course) >= needed_m.min(room_m)
        };
        fan.into_iter().map(turned).find(is_open)
    });

    let hull_m = margin_m.min(kind.radius_m * if realm == Realm::Sea { 1.8 } else { 1.0 });
    let drift = unit.velocity.xz().normalize_or(ahead);
    let room_m = run(ahead, hull_m, LOOK_AHEAD_M).min(run(drift, hull_m, LOOK_AHEAD_M));
    let coasting_s = kind.motion.hull().map_or(0.0, |(hull, _)| 1.0 / hull.response_hz) + 0.4;
    // Never quite zero, or the course would be lost with the speed.
    let safe_speed = ((room_m - kind.radius_m * 2.0) / coasting_s).max(CRAWL_MPS);
    // A tank that is slow enough to take no harm can slide past a rock.
    let is_hemmed_in =
        scenery_m(ahead).min(scenery_m(drift)) < unit.velocity.length().clamp(8.0, SCENERY_M * 0.9);
    let harmless_mps =
        if is_hemmed_in { scenario.tuning.crashes.harmless_mps * 0.8 } else { f32::MAX };
    course.unwrap_or_else(|| terrain.way_out(realm, at)) * speed.min(safe_speed).min(harmless_mps)
}

/// How far a tank can go along a course before it meets a rock, a house or a wall, up to `SCENERY_M`.
fn room_before_scenery(scenario: &Scenario, unit: &Unit, course: Vec2) -> f32 {
    let ground = scenario.unbroken_ground();
    if ground.scenery.is_none() {
        return SCENERY_M;
    }
    let end = unit.position + (course * SCENERY_M).extend(0.0).xzy();
    let end = end.with_y(ground.floor(end).min(end.y));
    let radius_m = scenario.kind(unit.id).radius_m * 0.9;
    ground.sweep_obstacles(unit.position, end, radius_m).unwrap_or(1.0) * SCENERY_M
}

/// The upward speed `wanted_mps`, raised if need be to clear the sea bed ahead. Only a submarine
/// uses the result.
pub fn clear_of_the_bed(scenario: &Scenario, unit: &Unit, wanted_mps: f32) -> f32 {
    if unit.position.y > 0.0 && wanted_mps >= 0.0 {
        return wanted_mps;
    }
    let bed =
        |seconds: f32| scenario.unbroken_ground().floor(unit.position + unit.velocity * seconds);
    let floor_m = [0.0, 1.5, 3.0].map(bed).into_iter().fold(f32::MIN, f32::max)
        + scenario.tuning.tactics.bed_clearance_m;
    let ground = scenario.unbroken_ground();
    let soon = unit.position + unit.velocity.with_y(0.0) * 2.5;
    let nears_a_rock =
        ground.scenery.is_some() && ground.sweep_obstacles(unit.position, soon, 6.0).is_some();
    let least_mps = if nears_a_rock { f32::MAX } else { floor_m - unit.position.y };
    if wanted_mps > least_mps { wanted_mps } else { least_mps.min(100.0) }
}

/// Slows a hull that does not yet point along its course, since a cave has no room for a wide turn.
pub fn eased_for_the_turn(unit: &Unit, wanted: Vec2) -> Vec2 {
    let (course, speed) = wanted.normalize_and_length();
    let aligned = course.dot(forward(unit.heading)).max(0.0);
    course * (speed * aligned * aligned * aligned).max(speed.min(CRAWL_MPS * 2.0))
}

/// The rudder and throttle that bring a hull to this velocity.
pub fn helm(unit: &Unit, hull: &Hull, wanted: Vec2) -> Vec3 {
    let (course, speed) = wanted.normalize_and_length();
    let ahead = forward(unit.heading);
    let turn =
        if speed > CRAWL_MPS * 0.5 { turn_between(unit.heading, bearing(course)) } else { 0.0 };
    // The hull keeps some speed through any turn, or a wavering plan would leave it spinning.
    let wanted_speed = (speed - CRAWL_MPS) * (0.3 + course.dot(ahead) * 0.7).clamp(0.3, 1.0);
    let lacking = wanted_speed - unit.velocity.xz().dot(ahead);
    let throttle = (wanted_speed + lacking * 2.0) / hull.forward_mps;
    Vec3::new(turn * 2.5 - unit.turn_rate * 0.8, 0.0, throttle)
}
