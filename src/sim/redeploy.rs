//! In a battle without end, the destroyed come back where they began.

use super::{Event, EventKind, Scenario, Tick, Unit, World};

pub fn revive(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    let (Some(wait), now) = (scenario.redeploy_ticks, world.tick) else { return };
    for unit in world.units.iter_mut().filter(|unit| unit.is_destroyed() && unit.gone.is_none()) {
        if scenario.placement(unit.id).hangar.is_none() && has_waited(unit, wait, now) {
            deploy(scenario, unit, now, events);
        }
    }
}

pub fn has_waited(unit: &Unit, ticks: u32, now: Tick) -> bool {
    unit.hurt.is_none_or(|(died, _)| now.since(died) >= ticks)
}

pub fn deploy(scenario: &Scenario, unit: &mut Unit, now: Tick, events: &mut Vec<Event>) {
    *unit = Unit { pilot: unit.pilot, ..Unit::deployed(scenario, unit.id, now) };
    events.push(EventKind::Redeployed { unit: unit.id }.at(now));
}
