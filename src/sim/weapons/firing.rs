//! The launch of a shot, by a trigger or by a take.

use glam::Vec3;

use super::projectiles::at_its_depth;
use crate::sim::moves::held_shields::HeldShield;
use crate::sim::{
    Aim, Controls, Delivery, Event, EventKind, Pilot, Projectile, Replay, Scenario, Take, Tick,
    Unit, UnitId, WarpKind, Weapon, World, intent, pilots,
};

/// How a shot leaves.
pub struct Launch {
    /// A position in the unit's own list of weapons.
    pub slot: u8,
    pub velocity: Vec3,
    /// What a seeker steers for.
    pub target: Option<UnitId>,
}

/// The weapon whose trigger these controls pull, if it can fire.
pub fn triggered<'a>(
    scenario: &'a Scenario,
    unit: &Unit,
    controls: Controls,
    now: Tick,
) -> Option<&'a Weapon> {
    if !controls.fire || !unit.is_alive() {
        return None;
    }
    let weapon = scenario.weapon_of(unit.id, controls.weapon).filter(|w| w.works_from(unit))?;
    let is_fired = weapon.shoots() || weapon.delivery == Delivery::Shield;
    (is_fired && unit.racks[usize::from(controls.weapon)].is_ready(weapon, now)).then_some(weapon)
}

fn pull_trigger(scenario: &Scenario, unit: &Unit, now: Tick) -> Option<Launch> {
    let weapon = triggered(scenario, unit, unit.controls, now)?;
    let target = unit.locked_on(weapon, now);
    let velocity = weapon.launch_velocity(unit, unit.controls.aim.direction());
    (target.is_some() || !weapon.needs_lock()).then_some(Launch {
        slot: unit.controls.weapon,
        velocity,
        target: target.filter(|_| weapon.seeker.is_some()),
    })
}

pub fn fire(scenario: &Scenario, world: &mut World, takes: &[&Take], events: &mut Vec<Event>) {
    let now = world.tick;
    for id in scenario.ids() {
        if world[id].pilot == Pilot::Auto && !world[id].controls.fire {
            continue;
        }
        let take = pilots::take_of(&world[id], takes);
        let launch = match take {
            Some(take) if scenario.replay == Replay::Intent => {
                intent::replay_shot(scenario, world, take, events)
            }
            _ => pull_trigger(scenario, &world[id], now),
        };
        let Some(Launch { slot, velocity, target }) = launch else { continue };

        let unit = &mut world[id];
        if scenario.replay == Replay::Exact
            && let Some(meant) = take.and_then(|take| take.shot_at(now)?.target)
        {
            unit.plan.note_shot_at(meant, now);
        }
        let position = unit.position;
        let weapon = scenario.placement(id).weapons[usize::from(slot)];
        unit.racks[usize::from(slot)].spend(scenario.weapon(weapon), now);
        if scenario.weapon(weapon).delivery == Delivery::Shield {
            let until = unit.racks[usize::from(slot)].reloaded;
            unit.held_shield = Some(HeldShield { facing: Aim::along(velocity), until });
            continue;
        }
        if scenario.weapon(weapon).reach_back().is_some() {
            world.depart(scenario, id, WarpKind::Weapon(weapon), events);
            continue;
        }
        let position = at_its_depth(scenario, scenario.weapon(weapon), position);
        world.projectiles.push(Projectile {
            shooter: id,
            fired: now,
            weapon,
            position,
            velocity,
            target,
            decoy: None,
            is_from_a_take: take.is_some(),
            clear_ticks: 0,
        });
        events.push(EventKind::Fired { by: id, weapon, at: position }.at(now));
    }
}
