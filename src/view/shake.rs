//! How blasts, hits and a vehicle's own weapons shake its camera.

use glam::Vec3;

use super::Moment;
use crate::sim::{EventKind, UnitId};

const LASTS_S: f32 = 0.7;
/// The kick of a shot grows with the root of its damage.
const RECOIL: f32 = 0.05;

/// The camera's shake as (sideways, upwards, roll), each within ±1.
pub(super) fn jolt(moment: &Moment, id: UnitId) -> Vec3 {
    let (scenario, here) = (moment.scenario, moment.world.body(id).position);
    let felt =
        |at: Vec3, size_m: f32| (size_m * 2.5 / (at.distance(here) + 10.0) - 0.12).clamp(0.0, 1.0);
    let force = |what| match what {
        EventKind::Burst { weapon, at, .. } => {
            scenario.weapon(weapon).blast_m.map_or(0.0, |m| felt(at, m))
        }
        EventKind::Destroyed { target, at, .. } => felt(at, scenario.kind(target).radius_m * 3.5),
        EventKind::Hit { target, .. } if target == id => 0.35,
        EventKind::Blocked { by, weapon, .. } if by == id => {
            f32::from(scenario.weapon(weapon).damage) / 120.0
        }
        EventKind::Chord { at, .. } => felt(at, 60.0),
        EventKind::Hooked { by, load } if id == by || id == load => 0.5,
        EventKind::Crashed { unit, speed_mps, .. } if unit == id => speed_mps / 25.0,
        EventKind::Fired { by, weapon, .. } if by == id => {
            let weapon = scenario.weapon(weapon);
            if weapon.is_dropped() { 0.0 } else { f32::from(weapon.damage).sqrt() * RECOIL }
        }
        _ => 0.0,
    };
    let forces = moment
        .events(LASTS_S)
        .map(|(event, age)| force(event.what) * (1.0 - age / LASTS_S).powi(2));
    let phase = moment.seconds() * Vec3::new(47.0, 61.0, 37.0);
    phase.map(f32::sin) * forces.fold(0.0, f32::max).min(1.0)
}
