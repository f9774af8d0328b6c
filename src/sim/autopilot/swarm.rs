//! A drone of a swarm has no gun. It flies at its prey, shrieks as it dives, and bursts on it.

use glam::{Vec3, Vec3Swizzles};

use super::tactics::Situation;
use super::{Plan, Tactic, airspace};
use crate::sim::chance::{self, Purpose};
use crate::sim::grid::Grid;
use crate::sim::moves::held_shields::RaisedShields;
use crate::sim::weapons::blasts;
use crate::sim::{
    Aim, Conduct, Controls, DT, Delivery, Event, EventKind, Motion, Projectile, Scenario, Surface,
    Unit, UnitId, World, damage,
};

const CLEARANCE_M: f32 = 6.0;
/// Each drone wanders by this share of its speed, and changes its way this often.
const WANDER: f32 = 0.22;
const WANDER_TICKS: u32 = 40;

impl Scenario {
    pub fn is_drone(&self, id: UnitId) -> bool {
        self.weapon_of(id, 0).is_some_and(|weapon| weapon.delivery == Delivery::Ram)
    }
}

/// A drone goes for whoever drew it, then for what it was sent against, then for what it sees.
pub fn plan(scenario: &Scenario, world: &World, unit: &Unit, grid: &Grid) -> Plan {
    let situation = Situation { scenario, world, unit, conduct: Conduct::default() };
    let wanted = [unit.drawn_by.map(|(_, by)| by), scenario.placement(unit.id).raids];
    let prey = wanted.into_iter().flatten().find(|&id| world[id].is_alive());
    let target = prey.or_else(|| Some(situation.chosen_target(grid)?.0));

    let dive_m = scenario.weapon_of(unit.id, 0).map_or(0.0, |weapon| weapon.range_m);
    let cruising_m = scenario.placement(unit.id).position.y;
    let speed_mps = situation.top_speed();
    let goal = target.map_or(unit.position, |id| world[id].position);
    let gap = goal - unit.position;
    if target.is_some() && gap.length() < dive_m {
        let velocity = gap.normalize_or_zero() * speed_mps;
        return Plan { tactic: Tactic::Attack, target, velocity, ..unit.plan };
    }
    let is_after_aircraft = target.is_some_and(|id| scenario.kind(id).motion.flies());
    let height_m = if is_after_aircraft { goal.y } else { cruising_m };
    let wander = |purpose| chance::held(scenario.seed, unit.id, world.tick, WANDER_TICKS, purpose);
    let ahead = gap.xz().normalize_or_zero();
    let level = (ahead + ahead.perp() * wander(Purpose::Circling) * WANDER) * speed_mps;
    let climb = height_m - unit.position.y + wander(Purpose::Altitude) * WANDER * speed_mps * 0.5;
    let mut velocity = level.extend(climb).xzy();
    if let Motion::Flies(flight) = situation.motion() {
        velocity = airspace::flyable(scenario.ground(world), unit, flight, velocity, CLEARANCE_M);
    }
    Plan { tactic: Tactic::Chase, target, velocity, ..unit.plan }
}

/// A drone points the way that it flies.
pub fn controls(unit: &Unit) -> Controls {
    let is_moving = unit.plan.velocity.xz() != glam::Vec2::ZERO;
    let aim = if is_moving { Aim::along(unit.plan.velocity) } else { unit.controls.aim };
    Controls { aim, ..Controls::default() }
}

/// Bursts each drone that has reached its prey, or has flown into a shield.
pub fn sting(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let now = world.tick;
    let mut shields = None;
    for &id in &scenario.roster().drones {
        let drone = &world[id];
        if drone.plan.tactic != Tactic::Attack || !drone.is_alive() {
            continue;
        }
        let Some(prey) = drone.plan.target.filter(|&prey| world[prey].is_alive()) else { continue };
        let Unit { position, velocity, .. } = *drone;
        let weapon = scenario.placement(id).weapons[0];
        let touching_m = scenario.kind(id).radius_m + scenario.kind(prey).radius_m;
        let shields = shields.get_or_insert_with(|| RaisedShields::of(scenario, world));
        let path: (Vec3, Vec3) = (position - velocity * DT, velocity);
        if let Some((_, by)) = shields.meet(scenario, world, scenario.team(id), path) {
            events.push(EventKind::Blocked { by, shooter: id, weapon, at: position }.at(now));
            damage::deal(&mut world[id], u16::MAX, by, now, events);
        } else if position.distance(world[prey].position) < touching_m {
            let blow = Projectile {
                shooter: id,
                fired: now,
                weapon,
                position,
                velocity,
                ..Projectile::default()
            };
            blasts::burst(scenario, world, grid, &blow, (Surface::Unit, Some(prey)), events);
            damage::deal(&mut world[id], u16::MAX, id, now, events);
        }
    }
}
