//! Keeps a helicopter off the hills.

use glam::{Vec3, Vec3Swizzles};

use crate::ground::{Ground, TALLEST_PROP_M};
use crate::sim::Unit;
use crate::sim::tuning::Flight;
use crate::terrain::PEAK_RADIUS_M;

const FORESIGHT_S: f32 = 3.0;

/// Adjusts the `wanted` velocity to climb over the ground ahead, and slows it where climbing alone
/// would be too late.
pub fn flyable(
    ground: Ground,
    unit: &Unit,
    flight: &Flight,
    wanted: Vec3,
    clearance_m: f32,
) -> Vec3 {
    let (at, height_m) = (unit.position.xz(), unit.position.y);
    let level = wanted.xz().clamp_length_max(flight.forward_mps * 1.2);
    let mut floor_m = ground.peak_near(at);
    let mut pace = 1.0f32;
    // Probe the drift as well as the wanted course, since momentum carries the helicopter on.
    for velocity in [level, unit.velocity.xz()] {
        let probes = (velocity.length() * FORESIGHT_S / (PEAK_RADIUS_M * 1.8)) as u32 + 1;
        for probe in 1..=probes {
            let seconds = FORESIGHT_S * probe as f32 / probes as f32;
            let peak_m = ground.peak_near(at + velocity * seconds);
            floor_m = floor_m.max(peak_m);
            let climb_s = (peak_m + clearance_m * 0.5 - height_m) / (flight.climb_mps * 0.7);
            if climb_s > 0.0 {
                pace = pace.min(((seconds - 0.7) / (climb_s + 0.7)).clamp(0.05, 1.0));
            }
        }
    }
    let least_climb = (floor_m + clearance_m - height_m) * 0.9;
    let climb = if wanted.y > least_climb { wanted.y } else { least_climb };
    // Scenery is lower than the clearance, but for a lighthouse.
    let ahead = unit.position + (level * 2.0).extend(0.0).xzy();
    let is_blocked = ground.scenery.is_some()
        && height_m < floor_m + TALLEST_PROP_M
        && ground.sweep_obstacles(unit.position, ahead, 5.0).is_some();
    let level = if is_blocked { (level + level.perp()) * 0.5 } else { level };
    (level * pace).extend(climb.clamp(-flight.climb_mps, flight.climb_mps)).xzy()
}
