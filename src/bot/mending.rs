//! Which take a scripted pilot goes back to when its battle is lost, as a player would.

use std::cmp::Reverse;

use crate::battle::Battle;
use crate::files::mission::ScriptedTake;
use crate::sim::{Named, Scenario, Whereabouts, World};

/// A take that has been flown, and how often.
pub struct Flown {
    pub take: ScriptedTake,
    pub times: u32,
}

/// Of the takes that went wrong, the least flown, then one that was shot down, then the latest.
pub fn worst<'a>(flown: &'a mut [Flown], battle: &Battle) -> Option<&'a mut Flown> {
    let (scenario, world) = (battle.scenario(), battle.present_world());
    flown.iter_mut().rev().min_by_key(|Flown { take, times }| {
        let died = !take.ghost && has_died(scenario, world, take);
        (Reverse(died || has_work_left(scenario, world, take)), *times, Reverse(died))
    })
}

fn has_died(scenario: &Scenario, world: &World, take: &ScriptedTake) -> bool {
    let vehicle = scenario.named(&take.vehicle).and_then(Named::unit);
    vehicle.is_some_and(|id| world[world.latest_self(id)].is_destroyed())
}

fn has_work_left(scenario: &Scenario, world: &World, take: &ScriptedTake) -> bool {
    let mut names = take.steps.iter().flat_map(|step| &step.of);
    names.any(|name| match scenario.named(name) {
        Some(Named::Unit(id)) => world[id].is_alive(),
        Some(Named::Thing(id)) => {
            !matches!(world[id].whereabouts, Whereabouts::Delivered | Whereabouts::Used)
        }
        _ => false,
    })
}
