//! The buttons other than the trigger: flares and the detonator.

use super::grid::Grid;
use super::weapons::bombs;
use super::{
    Controls, Event, Pilot, Replay, Scenario, Take, World, attention, flares, intent, pilots,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Device {
    Flares,
    Detonator,
}

impl Device {
    pub const ALL: [Self; 2] = [Self::Flares, Self::Detonator];

    pub(super) fn is_pressed(self, controls: Controls) -> bool {
        match self {
            Self::Flares => controls.flares,
            Self::Detonator => controls.detonate,
        }
    }
}

pub fn press(
    scenario: &Scenario,
    world: &mut World,
    takes: &[&Take],
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    // Every unit decides before any acts, because takes were recorded from the unchanged world.
    let mut pressed = Vec::new();
    for id in scenario.ids() {
        let unit = &world[id];
        let is_idle = unit.pilot == Pilot::Auto
            && !unit.controls.flares
            && matches!(unit.moved_presses, [None, None]);
        if is_idle || !unit.is_alive() {
            continue;
        }
        let take = pilots::take_of(unit, takes).filter(|_| scenario.replay == Replay::Intent);
        for device in Device::ALL {
            if intent::replay_press(scenario, world, id, device, take, events) {
                pressed.push((id, device));
            }
        }
    }
    for (id, device) in pressed {
        match device {
            Device::Flares => {
                flares::fire(scenario, &mut world.units[id.slot()], world.tick, events);
                if world[id].flared == Some(world.tick) {
                    attention::draw_to_flares(scenario, world, id);
                }
            }
            Device::Detonator => bombs::detonate(scenario, world, scenario.team(id), grid, events),
        }
    }
}
