//! What buildings do for their team: a radar lends its sight, a pad repairs, a hangar launches.

use super::grid::Grid;
use super::{
    Event, EventKind, Scenario, Service, TICKS_PER_SECOND, UnitId, World, redeploy, ticks,
};

/// Buildings act this often.
const ROUND_TICKS: u32 = TICKS_PER_SECOND / 2;

impl Scenario {
    /// The buildings whose service matches `is_it`.
    pub(super) fn providing(
        &self,
        is_it: impl Fn(&Service) -> bool,
    ) -> impl Iterator<Item = UnitId> {
        let providers = self.roster().providers.iter().copied();
        providers.filter(move |&id| self.kind(id).service.as_ref().is_some_and(&is_it))
    }
}

pub fn provide(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let now = world.tick;
    if !now.0.is_multiple_of(ROUND_TICKS) {
        return;
    }
    for unit in &mut world.units {
        unit.has_radar = false;
    }
    for building in scenario.providing(|_| true) {
        let service = scenario.kind(building).service.as_ref();
        let Some(service) = service.filter(|_| world[building].is_alive()) else { continue };
        let at = world[building].position;
        let serves = |world: &World, id: UnitId, reach_m: f32| {
            scenario.team(id) == scenario.team(building)
                && world[id].is_alive()
                && world[id].position.distance(at) < reach_m
        };
        match *service {
            Service::Radar { reach_m } => {
                grid.near(at, reach_m, |id| world[id].has_radar |= serves(world, id, reach_m));
            }
            Service::Repair { reach_m, health_per_s } => grid.near(at, reach_m, |id| {
                let missing = scenario.placement(id).health - world[id].health;
                if missing > 0 && scenario.kind(id).is_vehicle() && serves(world, id, reach_m) {
                    world[id].health += missing.min(health_per_s.div_ceil(2));
                    events.push(EventKind::Repaired { unit: id, by: building }.at(now));
                }
            }),
            Service::Shield { .. } | Service::Gate => {}
            Service::Hangar { launch_s, .. } => {
                launch(scenario, world, building, ticks(launch_s), events)
            }
        }
    }
}

/// Launches the first of the hangar's vehicles that is waiting, or whose replacement is ready.
fn launch(
    scenario: &Scenario,
    world: &mut World,
    hangar: UnitId,
    every: u32,
    events: &mut Vec<Event>,
) {
    let now = world.tick;
    if now.0 < every || now.0 % every >= ROUND_TICKS {
        return;
    }
    let ready = world.units.iter_mut().find(|unit| {
        scenario.placement(unit.id).hangar == Some(hangar)
            && !unit.is_alive()
            && unit.gone.is_none()
            && redeploy::has_waited(unit, every, now)
    });
    if let Some(unit) = ready {
        redeploy::deploy(scenario, unit, now, events);
    }
}
