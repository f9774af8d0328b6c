//! Pilots for units that have no take at this tick. They use the same controls as a player.
//!
//! A few times a second each one plans: whom to shoot (`tactics`), where to go, and how to get
//! there in one piece (`airspace`, `channel`). Every tick it turns the plan into controls.

pub(super) mod airspace;
pub(super) mod channel;
mod gunner;
mod tactics;

use glam::Vec3Swizzles;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::{Aim, Motion, Pilot, Scenario, Take, Tick, Unit, UnitId, World, flight, forward};

const PLAN_TICKS: u32 = 12;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Plan {
    pub tactic: Tactic,
    /// Whom it is shooting at. For a piloted unit, whom its last shot was meant for.
    pub target: Option<UnitId>,
    /// When that was last true.
    pub(super) sighted: Tick,
    pub(super) waypoint: u8,
    pub(super) velocity: Vec3,
    /// How far off its gunner's hand is.
    wobble: Aim,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Tactic {
    #[default]
    Patrol,
    Chase,
    Attack,
    Evade,
    Follow(UnitId),
}

impl Plan {
    pub(super) fn note_shot_at(&mut self, target: UnitId, now: Tick) {
        (self.target, self.sighted) = (Some(target), now);
    }
}

pub fn drive(scenario: &Scenario, world: &mut World, takes: &[&Take], grid: &Grid) {
    for id in scenario.ids() {
        let unit = &world[id];
        let idle = !scenario.kind(id).is_vehicle() && scenario.placement(id).weapons.is_empty();
        if unit.pilot != Pilot::Auto || !unit.is_alive() || idle {
            continue;
        }
        if (world.tick.0 + u32::from(id.0)).is_multiple_of(PLAN_TICKS) {
            world[id].plan = plan(scenario, world, unit, takes, grid);
            world[id].controls.weapon = gunner::choose_weapon(scenario, world, &world[id]);
        }
        let unit = &world[id];
        let axes = match &scenario.kind(id).motion {
            Motion::Fixed => Vec3::ZERO,
            Motion::Flies(flight) => {
                let axes = flight::axes_for(flight, unit.plan.velocity, forward(unit.heading));
                // Scaled rather than clipped, to stay on the course that was checked for hills.
                let excess = axes.xz().abs().max_element().max(1.0);
                Vec3::new(axes.x / excess, axes.y, axes.z / excess)
            }
            Motion::Sails(sailing) => channel::helm(unit, sailing, unit.plan.velocity.xz()),
        };
        world[id].controls = gunner::aim_and_fire(scenario, world, unit).moving(axes);
    }
}

fn plan(scenario: &Scenario, world: &World, unit: &Unit, takes: &[&Take], grid: &Grid) -> Plan {
    let tuning = &scenario.tuning.autopilot;
    let mut plan = tactics::decide(scenario, world, unit, takes, grid);
    plan.wobble = gunner::wobble(scenario, unit.id, world.tick);
    let wanted = || plan.velocity + elbow_room(scenario, world, unit, grid).extend(0.0).xzy();
    plan.velocity = match &scenario.kind(unit.id).motion {
        Motion::Fixed => Vec3::ZERO,
        Motion::Flies(flight) => {
            airspace::flyable(scenario, unit, flight, wanted(), tuning.ground_clearance_m)
        }
        Motion::Sails(_) => {
            let clearance_m = tuning.shore_clearance_m;
            channel::navigable(scenario, unit, wanted().xz(), clearance_m, f32::MAX)
                .extend(0.0)
                .xzy()
        }
    };
    plan
}

/// A velocity away from whoever it is about to touch.
fn elbow_room(scenario: &Scenario, world: &World, unit: &Unit, grid: &Grid) -> Vec2 {
    const FORESIGHT_S: f32 = 1.6;
    const REACH_M: f32 = 120.0;
    let mut push = Vec2::ZERO;
    grid.near(unit.position, REACH_M, |id| {
        let (apart, closing) =
            (unit.position - world[id].position, unit.velocity - world[id].velocity);
        let soon_s =
            (-apart.dot(closing) / (closing.length_squared() + 1.0)).clamp(0.0, FORESIGHT_S);
        let nearest = apart + closing * soon_s;
        let room_m = (scenario.kind(id).radius_m + scenario.kind(unit.id).radius_m) * 1.8;
        if id != unit.id && nearest.length_squared() < room_m * room_m {
            let away = nearest.xz().normalize_or(closing.xz().perp().normalize_or(Vec2::X));
            push += away * (room_m - nearest.length()) * 2.0;
        }
    });
    push
}
