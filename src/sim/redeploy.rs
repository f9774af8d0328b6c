//! In a battle without end, the destroyed come back where they began.

use super::{Event, Happening, Scenario, Unit, World};

pub fn revive(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    let (Some(wait), now) = (scenario.redeploy_ticks, world.tick) else { return };
    for unit in world.units.iter_mut().filter(|unit| !unit.is_alive()) {
        if unit.hurt.is_none_or(|(died, _)| now.since(died) >= wait) {
            *unit = Unit { pilot: unit.pilot, ..Unit::deployed(scenario, unit.id, now) };
            events.push(Happening::Redeployed { unit: unit.id }.at(now));
        }
    }
}
