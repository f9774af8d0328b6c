//! How goods get about before the player arrives: ships barter as they pass, salvage what they sail
//! over, and plunder what they sink.

use glam::Vec3Swizzles;

use super::Whereabouts;
use crate::sim::chance::{self, Purpose};
use crate::sim::grid::Best;
use crate::sim::{Event, Scenario, TICKS_PER_SECOND, ThingId, UnitId, World, ticks};

/// Trade stops a little before the opening, so that nothing is seen changing hands in the present.
fn is_traded(scenario: &Scenario, world: &World, thing: ThingId) -> bool {
    let mood_ticks = ticks(scenario.tuning.cargo.mood_s);
    scenario.thing(thing).traded && world.tick + mood_ticks < scenario.opening
}

fn wants(scenario: &Scenario, world: &World, ship: UnitId, thing: ThingId, odds: f32) -> bool {
    let mood_ticks = ticks(scenario.tuning.cargo.mood_s);
    let when = world.tick + u32::from(thing.0) * mood_ticks * 100;
    world[ship].is_alive()
        && scenario.kind(ship).motion.floats()
        && world.has_room(scenario, ship)
        && chance::held(scenario.seed, ship, when, mood_ticks, Purpose::Trade).abs() < odds
}

/// Ships trade if they are on the same team but not in the same convoy.
fn would_trade(scenario: &Scenario, one: UnitId, other: UnitId) -> bool {
    let (one, other) = (scenario.placement(one), scenario.placement(other));
    one.team == other.team && one.route != other.route
}

pub fn barter(scenario: &Scenario, world: &mut World, thing: ThingId, events: &mut Vec<Event>) {
    let (tuning, state) = (&scenario.tuning.cargo, world[thing]);
    let holder = state.whereabouts.holder();
    let is_on_offer = is_traded(scenario, world, thing)
        && world.tick.0.is_multiple_of(TICKS_PER_SECOND)
        && world.tick.since(state.since) > ticks(tuning.kept_s)
        && holder.map_or(state.whereabouts == Whereabouts::Loose, |id| world[id].is_alive());
    if !is_on_offer {
        return;
    }
    let mut nearest = Best::default();
    for ship in scenario.ids().filter(|&id| ![holder, state.came_from].contains(&Some(id))) {
        let apart_m = world[ship].position.xz().distance(state.position.xz());
        if apart_m < tuning.barter_m
            && holder.is_none_or(|id| would_trade(scenario, id, ship))
            && wants(scenario, world, ship, thing, tuning.barter_odds)
        {
            nearest.offer(apart_m, ship);
        }
    }
    if let Some(ship) = nearest.id() {
        world.pass(thing, Whereabouts::Held(ship), events);
    }
}

/// Where a thing goes now that its holder is destroyed.
pub fn spoils(scenario: &Scenario, world: &World, thing: ThingId) -> Whereabouts {
    let victor = world[thing].whereabouts.holder().and_then(|id| world[id].hurt).map(|(_, by)| by);
    let plunders = |&ship: &UnitId| {
        is_traded(scenario, world, thing)
            && wants(scenario, world, ship, thing, scenario.tuning.cargo.plunder_odds)
    };
    victor.filter(plunders).map_or(Whereabouts::Loose, Whereabouts::Held)
}
