//! Flares fired at a seeker, and a detonator pressed with an enemy beside a bomb, wait for that
//! seeker or enemy if the past has made it late.

use crate::sim::{
    Controls, Device, Event, Happening, Scenario, TICKS_PER_SECOND, Take, Tick, UnitId, World,
    blasts,
};

const PATIENCE_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// An enemy is beside a bomb that would bring it this share of its force.
const WORTH_A_BOMB: f32 = 0.5;

fn has_purpose(scenario: &Scenario, world: &World, id: UnitId, device: Device) -> bool {
    match device {
        Device::Flares => {
            world[id].is_hunted(world.tick)
                && world[id].flares_loaded(scenario, world.tick) == Some(1.0)
        }
        Device::Detonator => world.armed_bombs(scenario, scenario.team(id)).any(|bomb| {
            world.living().any(|unit| blasts::share(scenario, bomb, unit) >= Some(WORTH_A_BOMB))
        }),
    }
}

pub fn note_presses(
    scenario: &Scenario,
    world: &World,
    id: UnitId,
    controls: Controls,
) -> impl Iterator<Item = (Tick, Device)> {
    (Device::ALL.into_iter())
        .filter(move |&device| {
            device.is_pressed(controls) && has_purpose(scenario, world, id, device)
        })
        .map(|device| (world.tick, device))
}

/// Whether a take presses a device at this tick.
pub fn replay_press(
    scenario: &Scenario,
    world: &mut World,
    take: &Take,
    device: Device,
    events: &mut Vec<Event>,
) -> bool {
    let (now, id) = (world.tick, take.unit);
    let meant = take.presses.binary_search(&(now, device)).is_ok();
    let Some(since) = meant.then_some(now).or(world[id].owed_presses[device as usize]) else {
        return device.is_pressed(world[id].controls);
    };
    let due = has_purpose(scenario, world, id, device);
    let given_up = !due && now.since(since) >= PATIENCE_TICKS;
    world[id].owed_presses[device as usize] = (!due && !given_up).then_some(since);
    if !(meant && due) {
        world[id].reaimed = Some(now);
    }
    if given_up {
        events.push(Happening::PurposeLost { unit: id }.at(now));
    }
    due
}
