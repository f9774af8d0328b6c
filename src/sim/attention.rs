//! In close quarters an autopilot keeps its target until another vehicle hits it or draws it with
//! flares. A player can then plan whom each enemy will be facing.

use super::{Scenario, Tick, Unit, UnitId, World, ticks};

/// Turns a unit's attention to `by`, unless it has only just turned to another.
pub fn draw(scenario: &Scenario, unit: &mut Unit, by: UnitId, now: Tick) {
    let Some(rules) = &scenario.tuning.attention else { return };
    let is_free =
        |(since, other): (Tick, UnitId)| other != by && now.since(since) >= ticks(rules.holds_s);
    if scenario.team(by) != scenario.team(unit.id) && unit.drawn_by.is_none_or(is_free) {
        unit.drawn_by = Some((now, by));
    }
}

/// Draws every enemy near a vehicle that has just fired flares.
pub fn draw_to_flares(scenario: &Scenario, world: &mut World, by: UnitId) {
    let Some(rules) = &scenario.tuning.attention else { return };
    let now = world.tick;
    let at = world[by].position;
    for unit in world.living_mut().filter(|unit| unit.position.distance(at) < rules.flares_m) {
        draw(scenario, unit, by, now);
    }
}
