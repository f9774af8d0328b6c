//! The buttons that are not the trigger.

use serde::{Deserialize, Serialize};

use super::grid::Grid;
use super::{Controls, Event, Replay, Scenario, Take, World, bombs, flares, intent, pilots};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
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
    let now = world.tick;
    for id in scenario.ids() {
        let take = pilots::take_of(&world[id], takes).filter(|_| scenario.replay == Replay::Intent);
        for device in Device::ALL {
            let pressed = match take {
                Some(take) => intent::replay_press(scenario, world, take, device, events),
                None => device.is_pressed(world[id].controls),
            };
            match device {
                _ if !pressed || !world[id].is_alive() => {}
                Device::Flares => flares::fire(scenario, &mut world[id], now, events),
                Device::Detonator => {
                    bombs::detonate(scenario, world, scenario.team(id), grid, events)
                }
            }
        }
    }
}
