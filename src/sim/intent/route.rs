//! Steers a strayed vehicle back onto its take's route and schedule, with ordinary controls.

use glam::{Vec3, Vec3Swizzles};

use crate::sim::autopilot::{airspace, channel};
use crate::sim::take::RoutePoint;
use crate::sim::tuning::{Flight, Sailing};
use crate::sim::{
    Event, Happening, Motion, Scenario, Take, Tick, Unit, flight, forward, turn_between,
};

/// A boat that is far off heads for where the route will be this many ticks later.
const LOOK_AHEAD_TICKS: u32 = 60;

/// Corrects the recorded controls, which the unit already holds. Aim and trigger stay as they are.
pub fn steer_back(
    scenario: &Scenario,
    unit: &mut Unit,
    take: &Take,
    now: Tick,
    events: &mut Vec<Event>,
) {
    let tuning = &scenario.tuning.intent;
    let point = take.route_at(now);
    let off_m = point.position.distance(unit.position);
    if off_m > tuning.lost_m && !unit.lost {
        events.push(Happening::PurposeLost { unit: unit.id }.at(now));
    }
    unit.lost = off_m > if unit.lost { tuning.on_route_m } else { tuning.lost_m };

    let axes = match &scenario.kind(unit.id).motion {
        Motion::Fixed => return,
        Motion::Flies(flight) => fly_back(scenario, unit, flight, &point),
        Motion::Sails(sailing) if off_m < tuning.on_route_m => trim(unit, sailing, &point),
        Motion::Sails(sailing) => {
            let goal = rejoin(take, unit, now, sailing).position.xz() - unit.position.xz();
            let speed = point.velocity.length() + off_m * tuning.pull_hz * 0.5;
            let wanted = goal.normalize_or_zero() * speed.min(sailing.forward_mps);
            let clearance_m = scenario.kind(unit.id).radius_m * 1.5;
            let safe = channel::navigable(scenario, unit, wanted, clearance_m, goal.length());
            channel::helm(unit, sailing, safe)
        }
    };
    unit.controls = unit.controls.moving(axes);
}

/// The recorded stick, plus a pull towards where and how fast it should be going.
fn fly_back(scenario: &Scenario, unit: &Unit, flight: &Flight, point: &RoutePoint) -> Vec3 {
    let tuning = &scenario.tuning.intent;
    let gap = point.position - unit.position;
    // Being late matters less than being off the route, so it gets only a share of the stick.
    let along = point.velocity.normalize_or_zero();
    let late = along * gap.dot(along);
    let pull = (gap - late + late.clamp_length_max(flight.sideways_mps)) * tuning.pull_hz;
    let mut wanted = flight::wanted_velocity(flight, unit.controls, point.heading)
        + pull
        + (point.velocity - unit.velocity).clamp_length_max(gap.length()) * 0.8;

    let off_m = gap.length();
    if off_m > tuning.on_route_m {
        // The margin grows with the distance, or a route flown low could never be rejoined.
        let clearance_m =
            (off_m - tuning.on_route_m).min(scenario.tuning.autopilot.ground_clearance_m);
        let recorded_m = point.position.y - scenario.terrain.surface(point.position.xz());
        let level = wanted.xz().clamp_length_max(flight.forward_mps);
        wanted = level.extend(wanted.y).xzy();
        wanted = airspace::flyable(
            scenario,
            unit,
            flight,
            wanted,
            clearance_m.min(recorded_m.max(12.0)),
        );
    }
    flight::axes_for(flight, wanted, forward(unit.heading))
}

/// Small corrections to the recorded throttle and rudder.
fn trim(unit: &Unit, sailing: &Sailing, point: &RoutePoint) -> Vec3 {
    let ahead = forward(unit.heading);
    let gap = (point.position - unit.position + (point.velocity - unit.velocity) * 1.5).xz();
    let way = unit.velocity.xz().dot(ahead) / sailing.forward_mps;
    let rudder =
        turn_between(unit.heading, point.heading) * 2.5 + gap.dot(ahead.perp()) * 0.1 * way;
    unit.controls.axes() + Vec3::new(rudder, 0.0, gap.dot(ahead) * 0.1)
}

/// A late boat makes for the stretch of route beside it, which is known to be water, and not
/// straight for a point that may lie behind an island.
fn rejoin(take: &Take, unit: &Unit, now: Tick, sailing: &Sailing) -> RoutePoint {
    let reach_m = sailing.forward_mps * 2.0;
    let distance = |tick: &Tick| take.route_at(*tick).position.distance(unit.position);
    let recent = (0..40).map(|steps| now + LOOK_AHEAD_TICKS - steps * 30);
    let beside = recent.clone().find(|tick| distance(tick) < reach_m);
    let nearest = || recent.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(now);
    take.route_at(beside.unwrap_or_else(|| nearest() + LOOK_AHEAD_TICKS))
}
