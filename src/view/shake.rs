//! How blasts, hits and a vehicle's own cannon shake its camera.

use glam::Vec3;

use super::Moment;
use crate::sim::{EventKind, UnitId};

const LASTS_S: f32 = 0.7;

/// The camera's shake as (sideways, upwards, roll), each within ±1.
pub(super) fn jolt(moment: &Moment, id: UnitId) -> Vec3 {
    let (scenario, here) = (moment.scenario, moment.world[id].position);
    let felt =
        |at: Vec3, size_m: f32| (size_m * 2.5 / (at.distance(here) + 10.0) - 0.12).clamp(0.0, 1.0);
    let force = |what| match what {
        EventKind::Burst { weapon, at, .. } => {
            scenario.weapon(weapon).blast_m.map_or(0.0, |m| felt(at, m))
        }
        EventKind::Destroyed { target, at, .. } => felt(at, scenario.kind(target).radius_m * 3.5),
        EventKind::Hit { target, .. } if target == id => 0.2,
        EventKind::Crashed { unit, speed_mps, .. } if unit == id => speed_mps / 25.0,
        EventKind::Fired { by, weapon, .. } if by == id => {
            scenario.weapon(weapon).gravity().min(1.0) * scenario.weapon(weapon).speed_mps / 500.0
        }
        _ => 0.0,
    };
    let forces = moment
        .events(LASTS_S)
        .map(|(event, age)| force(event.what) * (1.0 - age / LASTS_S).powi(2));
    let phase = moment.seconds() * Vec3::new(47.0, 61.0, 37.0);
    phase.map(f32::sin) * forces.fold(0.0, f32::max).min(1.0)
}
