//! Starts to load the ground that a vehicle is about to ask for. In a large battle each of those reads
//! would wait for main memory, one after another. This changes no result.

use glam::Vec3Swizzles;

use super::{Scenario, Unit, World};
use crate::terrain::Realm;

/// A plan looks about this far along a vehicle's course.
const FORESIGHT_S: f32 = 3.0;
/// It also tries courses that pass this far to either side.
const LEEWAY_M: f32 = 15.0;

/// With fewer units, the ground that they read stays in the cache.
const LEAST_UNITS: usize = 100;

#[inline(never)]
pub fn for_a_plan(scenario: &Scenario, world: &World, unit: &Unit) {
    if scenario.units.len() < LEAST_UNITS {
        return;
    }
    let (terrain, at) = (&scenario.terrain, unit.position.xz());
    let ahead = at + unit.velocity.xz() * FORESIGHT_S;
    let (low, high) = (at.min(ahead) - LEEWAY_M, at.max(ahead) + LEEWAY_M);
    let Some((_, realm)) = scenario.kind(unit.id).motion.hull() else {
        return terrain.prefetch_peaks(low, high);
    };
    terrain.prefetch_room(realm, low, high);
    if unit.position.y < 0.0 {
        terrain.prefetch_heights(at, ahead);
    }
    let target = unit.plan.target.map(|id| world[id].position.xz());
    for place in [at, unit.route_point(scenario)].into_iter().chain(target) {
        terrain.prefetch_region(realm, place);
    }
}

#[inline(never)]
pub fn for_a_collision(scenario: &Scenario, hull: &Unit, realm: Realm) {
    if scenario.units.len() < LEAST_UNITS {
        return;
    }
    let at = hull.position.xz();
    scenario.terrain.prefetch_room(realm, at, at);
    scenario.unbroken_ground().prefetch_obstacles(at);
}
