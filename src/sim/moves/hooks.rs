//! A tank or a boat swings under a helicopter's hook, falls when it is let go, and lands.
//!
//! Only the load is moved here, so it never pulls its carrier off its route.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use crate::sim::grid::Grid;
use crate::sim::weapons::blasts;
use crate::sim::{
    DT, Delivery, Event, Pilot, Projectile, Scenario, Surface, Unit, UnitId, WeaponId, World,
    damage, turn_between,
};

const FASTEST_MPS: f32 = 150.0;
/// How fast a hanging hull turns to face the way that its pilot aims.
const TURN_HZ: f32 = 1.5;

/// `weapon` is the carrier's hook, whose row gives the force of a landing.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Sling {
    Hooked {
        by: UnitId,
        weapon: WeaponId,
    },
    Falling {
        weapon: WeaponId,
    },
    /// The load is down, and may be too far from its take's route to go back to it.
    Landed,
}

impl Unit {
    /// Whether the unit hangs from a hook or is falling from one.
    pub fn is_slung(&self) -> bool {
        matches!(self.sling, Some(Sling::Hooked { .. } | Sling::Falling { .. }))
    }

    /// Whether a hook has taken the unit from where its take recorded it.
    pub(in crate::sim) fn is_displaced(&self) -> bool {
        self.strayed && self.sling.is_some()
    }
}

pub fn carry(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    if scenario.roster().linkers.is_empty() {
        return;
    }
    for id in scenario.ids() {
        if let Some(load) = world[id].linked_by(scenario, Delivery::Hook)
            && !matches!(world[load].sling, Some(Sling::Hooked { by, .. }) if by == id)
        {
            world[id].link = None;
        }
        match world[id].sling {
            None => {}
            Some(Sling::Hooked { by, .. })
                if world[by].linked_by(scenario, Delivery::Hook) == Some(id) =>
            {
                let carrier = (world[by].position, world[by].velocity);
                swing(scenario, &mut world[id], carrier);
            }
            Some(Sling::Hooked { weapon, .. } | Sling::Falling { weapon }) => {
                world[id].sling = Some(Sling::Falling { weapon });
                if fall(scenario, &mut world[id]) {
                    land(scenario, world, id, weapon, grid, events);
                }
            }
            Some(Sling::Landed) => {
                let load = &mut world[id];
                load.sling.take_if(|_| load.pilot == Pilot::Auto || !load.strayed);
            }
        }
    }
}

/// The load falls freely, and is then put back within the reach of a rope that is being wound in.
fn swing(scenario: &Scenario, load: &mut Unit, (hook_at, hook_velocity): (Vec3, Vec3)) {
    let tuning = &scenario.tuning.moves;
    let length_m = load.position.distance(hook_at - hook_velocity * DT);
    let length_m = tuning.rope_m.max(length_m - (tuning.winch_mps + length_m * 0.3) * DT);
    let drag = (load.velocity * 1.2 - hook_velocity) * tuning.sway_hz;
    let free = load.position + (load.velocity - (drag + Vec3::Y * tuning.gravity_mps2) * DT) * DT;
    let hung = hook_at + (free - hook_at).clamp_length_max(length_m);
    let step = (hung - load.position).clamp_length_max(FASTEST_MPS * DT);
    let position = on_the_map(scenario, load.position + step);
    // The ground lifts a dragged load without throwing it.
    load.velocity = step / DT;
    load.position = position.with_y(position.y.max(resting_height(scenario, load, position)));
    if load.position.y > position.y {
        load.velocity.y = 0.0;
    }
    load.acceleration = Vec3::ZERO;
    load.turn_rate = turn_between(load.heading, load.controls.aim.yaw_radians()) * TURN_HZ;
    load.heading = turn_between(0.0, load.heading + load.turn_rate * DT);
}

/// Returns whether the load has come down.
fn fall(scenario: &Scenario, load: &mut Unit) -> bool {
    let pulled = load.velocity - Vec3::Y * scenario.tuning.moves.gravity_mps2 * DT;
    load.velocity = pulled.clamp_length_max(FASTEST_MPS);
    load.position = on_the_map(scenario, load.position + load.velocity * DT);
    let lowest_m = resting_height(scenario, load, load.position);
    let is_down = load.position.y <= lowest_m;
    load.position.y = load.position.y.max(lowest_m);
    is_down
}

/// A fast landing is a blow to the enemies around. A tank sinks in the sea, and a boat breaks ashore.
fn land(
    scenario: &Scenario,
    world: &mut World,
    id: UnitId,
    weapon: WeaponId,
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    let now = world.tick;
    let Unit { position, velocity, pilot, .. } = world[id];
    let on = Surface::at_height(scenario.ground(world).surface(position));
    if velocity.length() >= scenario.tuning.moves.slam_mps {
        let is_from_a_take = pilot != Pilot::Auto;
        let blow = Projectile {
            shooter: id,
            fired: now,
            weapon,
            position,
            is_from_a_take,
            ..Projectile::default()
        };
        blasts::burst(scenario, world, grid, &blow, (on, None), events);
    }
    let load = &mut world[id];
    load.velocity = Vec3::ZERO;
    load.sling = Some(Sling::Landed);
    load.plan.post = Some(position.xz());
    if scenario.kind(id).motion.floats() != (on == Surface::Water) {
        damage::deal(load, u16::MAX, id, now, events);
    }
}

fn resting_height(scenario: &Scenario, load: &Unit, at: Vec3) -> f32 {
    scenario.unbroken_ground().surface(at) + scenario.kind(load.id).stand_m
}

fn on_the_map(scenario: &Scenario, at: Vec3) -> Vec3 {
    let half = scenario.terrain.half_size();
    at.xz().clamp(-half, half).extend(at.y).xzy()
}
