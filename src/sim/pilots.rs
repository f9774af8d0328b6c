//! Hands each unit that has a take its controls, and leaves the rest to their autopilots.

use glam::Vec3Swizzles;

use super::take::Pose;
use super::{Event, EventKind, Pilot, Replay, Scenario, Sling, Take, Unit, World, intent};

/// A take counts as adjusted for this long after one of its shots was re-aimed.
const REAIMED_TICKS: u32 = 60;

pub fn read_takes(
    scenario: &Scenario,
    world: &mut World,
    takes: &[&Take],
    events: &mut Vec<Event>,
) {
    let now = world.tick;
    let hand_to = |unit: &mut Unit, pilot: Pilot, events: &mut Vec<Event>| {
        if std::mem::replace(&mut unit.pilot, pilot) != pilot {
            events.push(EventKind::PilotChanged { unit: unit.id, pilot }.at(now));
        }
    };
    for unit in world.units.iter_mut().filter(|unit| unit.pilot != Pilot::Auto) {
        if !takes.iter().any(|take| take.unit == unit.id) {
            hand_to(unit, Pilot::Auto, events);
            let is_ever_sent =
                scenario.triggers.iter().any(|trigger| trigger.send.contains(&unit.id));
            if scenario.placement(unit.id).leash_m == Some(0.0) && !is_ever_sent {
                unit.plan.post = Some(unit.position.xz());
            }
        }
    }
    for take in takes {
        let (ground, unit) = world.ground_and_unit(scenario, take.unit);
        if !unit.is_alive() {
            continue;
        }
        if take.sets_out_at(now) {
            unit.strayed = false;
            unit.lost = false;
        }
        if now == take.start {
            (unit.reaimed, unit.owed_shot, unit.moved_presses) = (None, None, [None; 2]);
        }
        if scenario.replay == Replay::Intent {
            unit.strayed |= take.pose_at(now).is_some_and(|pose| pose != Pose::of(unit));
        }
        unit.controls = take.controls_at(now);
        let is_detoured = scenario.replay == Replay::Intent
            && intent::go_round_walls(scenario, ground, unit, take, now);
        if unit.sling == Some(Sling::Landed) {
            let off_route_m =
                take.route_until(take.horizon(now)).at(now).position.distance(unit.position);
            unit.sling.take_if(|_| off_route_m < scenario.tuning.moves.stranded_m);
        }
        if unit.is_displaced() {
            intent::fight_where_it_is(scenario, world, take.unit);
        } else if unit.strayed && !is_detoured {
            intent::steer_back(scenario, ground, unit, take, now, events);
        }
        let unit = &mut world[take.unit];
        let reaimed = unit.reaimed.is_some_and(|tick| now.since(tick) < REAIMED_TICKS);
        let pilot = if unit.strayed || reaimed { Pilot::Adjusted } else { Pilot::Recorded };
        hand_to(unit, pilot, events);
    }
}

/// The take that is flying a unit.
pub fn take_of<'a>(unit: &Unit, takes: &[&'a Take]) -> Option<&'a Take> {
    let piloted = unit.pilot != Pilot::Auto && unit.is_alive();
    piloted.then(|| takes.iter().copied().find(|take| take.unit == unit.id)).flatten()
}
