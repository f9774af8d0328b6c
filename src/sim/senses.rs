//! What one unit can know of another. Hills, walls, trees and clouds stop sight, water stops all but sonar, and
//! whoever idles is heard from less far.

use super::tuning::Noise;
use super::{Scenario, Tick, Unit, World, clouds, is_in_cover, ticks};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Contact {
    /// Detected by eye or on sonar, well enough to shoot at.
    Seen,
    Heard,
}

fn sight_m(scenario: &Scenario, unit: &Unit) -> f32 {
    let tuning = &scenario.tuning.autopilot;
    tuning.sight_m + f32::from(unit.has_radar) * tuning.radar_bonus_m
}

/// The furthest distance at which the unit can detect anything.
pub fn reach_m(scenario: &Scenario, unit: &Unit) -> f32 {
    let sonar_m = scenario.kind(unit.id).sonar_m.unwrap_or(0.0);
    sight_m(scenario, unit).max(sonar_m).max(scenario.tuning.autopilot.hearing_m)
}

/// The share of a listener's range within which a unit is heard.
fn loudness(scenario: &Scenario, unit: &Unit, now: Tick) -> f32 {
    let Noise { idle_share, shot_s } = scenario.tuning.noise;
    let throttle = unit.controls.axes().abs().max_element();
    if unit.has_fired_within(ticks(shot_s), now) {
        1.0
    } else {
        idle_share + (1.0 - idle_share) * throttle
    }
}

/// Whether nothing that blocks the observer's senses lies between the two units.
pub fn has_clear_line(scenario: &Scenario, world: &World, observer: &Unit, other: &Unit) -> bool {
    let (from, to, now) = (observer.position, other.position, world.tick);
    let medium_is_clear = if observer.is_deep(scenario) || other.is_deep(scenario) {
        let range_m =
            scenario.kind(observer.id).sonar_m.unwrap_or(0.0) * loudness(scenario, other, now);
        scenario.kind(other.id).motion.floats() && from.distance(to) < range_m
    } else {
        !clouds::between(scenario.seed, now, from, to)
    };
    medium_is_clear
        && scenario.ground(world).in_sight(from, to)
        && !is_in_cover(scenario, world, other, from)
}

pub fn contact(
    scenario: &Scenario,
    world: &World,
    observer: &Unit,
    other: &Unit,
) -> Option<Contact> {
    let distance_m = observer.position.distance(other.position);
    let by_sonar = observer.is_deep(scenario) || other.is_deep(scenario);
    if (by_sonar || distance_m < sight_m(scenario, observer))
        && has_clear_line(scenario, world, observer, other)
    {
        return Some(Contact::Seen);
    }
    let heard_m = scenario.tuning.autopilot.hearing_m * loudness(scenario, other, world.tick);
    (!by_sonar && scenario.kind(other.id).is_vehicle() && distance_m < heard_m)
        .then_some(Contact::Heard)
}
