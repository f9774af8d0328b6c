//! Steers a strayed vehicle back onto its take's route and schedule, with ordinary controls.

use glam::{Vec3, Vec3Swizzles};

use crate::ground::Ground;
use crate::sim::autopilot::indoors::{self, Guidance};
use crate::sim::autopilot::{self, airspace, channel};
use crate::sim::take::{Route, RoutePoint, SAMPLE_TICKS};
use crate::sim::tuning::{Flight, Hull};
use crate::sim::{
    DT, Event, EventKind, Motion, Scenario, Take, Tick, Unit, flight, forward, turn_between,
};

/// A hull that is far off heads for where the route will be this many ticks later.
const LOOK_AHEAD_TICKS: u32 = 60;

/// A late helicopter looks this many samples back for its place on the route.
const MOST_LATE_SAMPLES: u32 = 120;
/// Where a route passes a place twice, the later pass wins unless the earlier is this much nearer.
const LATENESS_M_PER_TICK: f32 = 0.05;

/// A take looks this far along its route for a wall that is whole again.
const WALL_TICKS: u32 = 120;
/// Nothing here reads a take further ahead, counting the poses on either side of a tick.
pub const ROUTE_READ_AHEAD_TICKS: u32 = WALL_TICKS + 2 * SAMPLE_TICKS;

/// Finds another way if a breach that the take used is gone, or if rock lies between the vehicle
/// and its route. Returns whether it has taken the stick.
pub fn go_round_walls(
    scenario: &Scenario,
    ground: Ground,
    unit: &mut Unit,
    take: &Take,
    now: Tick,
) -> bool {
    let lacks_a_breach = ground.craters.breaches().len() < usize::from(take.breaches_at(now));
    if ground.volume.is_empty() || !(unit.strayed || lacks_a_breach) {
        return false;
    }
    let route = take.route_until(take.horizon(now));
    let (here, ahead) = (route.at(now).position, route.at(now + WALL_TICKS).position);
    let samples = || (0..WALL_TICKS).step_by(5).map(|ticks| route.at(now + ticks).position);
    let is_shut = lacks_a_breach && samples().any(|at| ground.distance_to_breakable(at) < 3.0);
    let is_off = here.distance(unit.position) > scenario.tuning.intent.on_route_m;
    let mut passage = unit.plan.passage;
    if !is_shut && !is_off {
        unit.plan.passage = None;
        return false;
    }
    let goal = if is_shut { ahead } else { here };
    let speed_mps = scenario.kind(unit.id).motion.top_speed();
    let guidance = indoors::guide(scenario, ground, unit, &mut passage, (goal, speed_mps), now);
    unit.plan.passage = passage;
    let axes = match guidance {
        Guidance::Velocity(velocity) => autopilot::axes_for(scenario, unit, velocity),
        Guidance::None if !lacks_a_breach || ground.in_sight(unit.position, goal) => return false,
        Guidance::None | Guidance::Via(_) => autopilot::approach(scenario, ground, unit, goal, now),
    };
    unit.strayed = true;
    unit.controls = unit.controls.moving(axes);
    true
}

/// Corrects the recorded controls, which the unit already holds. Aim and trigger stay as they are.
pub fn steer_back(
    scenario: &Scenario,
    ground: Ground,
    unit: &mut Unit,
    take: &Take,
    now: Tick,
    events: &mut Vec<Event>,
) {
    let tuning = &scenario.tuning.intent;
    let route = take.route_until(take.horizon(now));
    let point = route.at(now);
    let off_m = point.position.distance(unit.position);
    if off_m > tuning.lost_m && !unit.lost {
        events.push(EventKind::PurposeLost { unit: unit.id }.at(now));
    }
    unit.lost = off_m > if unit.lost { tuning.on_route_m } else { tuning.lost_m };

    let motion = &scenario.kind(unit.id).motion;
    let axes = match (motion, motion.hull()) {
        (Motion::Flies(flight), _) => fly_back(scenario, ground, unit, flight, (take, route), now),
        (_, None) => return,
        (_, Some((hull, realm))) => {
            let gap = point.position - unit.position;
            let axes = if gap.xz().length() < tuning.on_route_m {
                trim(unit, hull, &point)
            } else {
                let goal = rejoin(route, unit, now, hull).position.xz();
                let speed =
                    (point.velocity.length() + off_m * tuning.pull_hz * 0.5).min(hull.forward_mps);
                let clearance_m = scenario.kind(unit.id).radius_m * 1.5;
                let safe = channel::make_for(scenario, unit, realm, goal, speed, clearance_m, now);
                channel::helm(unit, hull, safe)
            };
            // Only a submarine uses the vertical axis.
            axes.with_y(
                unit.controls.axes().y + gap.y * 0.3 + (point.velocity - unit.velocity).y * 0.2,
            )
        }
    };
    unit.controls = unit.controls.moving(axes);
}

/// The tick of the route that a vehicle has really reached.
fn progress(route: Route, unit: &Unit, now: Tick, on_route_m: f32) -> Tick {
    let distance_m = |tick: Tick| route.at(tick).position.distance(unit.position);
    if distance_m(now) < on_route_m {
        return now;
    }
    let ticks = (0..MOST_LATE_SAMPLES)
        .map(|back| now - back * SAMPLE_TICKS)
        .take_while(|&tick| tick >= route.start);
    let costs =
        ticks.map(|tick| (distance_m(tick) + now.since(tick) as f32 * LATENESS_M_PER_TICK, tick));
    costs.min_by(|a, b| a.0.total_cmp(&b.0)).map_or(now, |(_, tick)| tick)
}

/// The stick as recorded at the route point that the helicopter has reached, plus a pull onto the
/// route. Only the stick's remaining range goes to making up time.
fn fly_back(
    scenario: &Scenario,
    ground: Ground,
    unit: &Unit,
    flight: &Flight,
    (take, route): (&Take, Route),
    now: Tick,
) -> Vec3 {
    let (tuning, ahead) = (&scenario.tuning.intent, forward(unit.heading));
    let reached = progress(route, unit, now, tuning.on_route_m);
    let point = route.at(reached);
    let gap = point.position - unit.position;
    let along = point.velocity.normalize_or_zero();
    let across = gap - along * gap.dot(along);
    let late_m = gap.dot(along) + point.velocity.length() * now.since(reached) as f32 * DT;

    let lagging = (point.velocity - unit.velocity).clamp_length_max(gap.length() + late_m.abs());
    let hurry = late_m.clamp(-flight.sideways_mps, flight.sideways_mps) * tuning.pull_hz;
    let onward = flight::wanted_velocity(flight, take.controls_at(reached), point.heading)
        + along * (hurry + lagging.dot(along).min(hurry.abs()) * 0.8);
    let pull = across * tuning.pull_hz + (lagging - along * lagging.dot(along)) * 0.8;
    // Scaled rather than clipped, so that a stick at its limit still points along the route.
    let strain = |velocity| flight::axes_for(flight, velocity, ahead).xz().abs().max_element();
    let room = 1.0 - (across.length() / (tuning.on_route_m * 8.0)).min(0.5);
    let mut wanted = onward * (room / strain(onward)).min(1.0) + pull / strain(pull).max(1.0);

    let off_m = gap.length();
    if off_m > tuning.on_route_m && !ground.is_roofed(unit.position) {
        // The margin grows with the distance, or a route flown low could never be rejoined.
        let recorded_m = point.position.y - ground.surface(point.position);
        let most_m = recorded_m.max(12.0).min(scenario.tuning.autopilot.ground_clearance_m);
        wanted = airspace::flyable(
            ground,
            unit,
            flight,
            wanted,
            (off_m - tuning.on_route_m).min(most_m),
        );
    }
    flight::axes_for(flight, wanted, ahead)
}

/// Small corrections to the recorded throttle and rudder.
fn trim(unit: &Unit, hull: &Hull, point: &RoutePoint) -> Vec3 {
    let ahead = forward(unit.heading);
    let gap = (point.position - unit.position + (point.velocity - unit.velocity) * 1.5).xz();
    let way = unit.velocity.xz().dot(ahead) / hull.forward_mps;
    let rudder =
        turn_between(unit.heading, point.heading) * 2.5 + gap.dot(ahead.perp()) * 0.1 * way;
    unit.controls.axes() + Vec3::new(rudder, 0.0, gap.dot(ahead) * 0.1)
}

/// A late hull makes for the stretch of route beside it, which is known to be open, and not
/// straight for a point that may lie behind an island.
fn rejoin(route: Route, unit: &Unit, now: Tick, hull: &Hull) -> RoutePoint {
    let reach_m = hull.forward_mps * 2.0;
    let distance = |tick: &Tick| route.at(*tick).position.distance(unit.position);
    let recent = (0..40).map(|steps| now + LOOK_AHEAD_TICKS - steps * 30);
    let beside = recent.clone().find(|tick| distance(tick) < reach_m);
    let nearest = || recent.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(now);
    route.at(beside.unwrap_or_else(|| nearest() + LOOK_AHEAD_TICKS))
}
