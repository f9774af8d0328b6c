//! A mission's scripted events. Each trigger goes off once, a delay after its condition first
//! holds.

use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{Event, EventKind, Scenario, ThingId, UnitId, World, redeploy};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trigger {
    pub when: Condition,
    pub delay_ticks: u32,
    /// A message over the radio.
    pub say: String,
    /// These units are absent until the trigger goes off.
    pub deploy: Vec<UnitId>,
    /// These autopilots leave their routes for `to`, or go back to their routes if `to` is `None`.
    pub send: Vec<UnitId>,
    pub to: Option<Vec2>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Condition {
    Start,
    /// All of the units are destroyed.
    Destroyed(Vec<UnitId>),
    /// Any of the units has been hit. The conditions below also need only one of their list.
    Hit(Vec<UnitId>),
    Reached {
        units: Vec<UnitId>,
        place: Vec2,
        within_m: f32,
    },
    /// One of the squad holds any of the things.
    Taken(Vec<ThingId>),
    Opened(Vec<UnitId>),
}

impl Condition {
    pub fn units(&self) -> &[UnitId] {
        match self {
            Self::Destroyed(units)
            | Self::Hit(units)
            | Self::Opened(units)
            | Self::Reached { units, .. } => units,
            Self::Start | Self::Taken(_) => &[],
        }
    }

    pub fn units_mut(&mut self) -> Option<&mut Vec<UnitId>> {
        match self {
            Self::Destroyed(units)
            | Self::Hit(units)
            | Self::Opened(units)
            | Self::Reached { units, .. } => Some(units),
            Self::Start | Self::Taken(_) => None,
        }
    }

    /// How many units or things the condition names.
    pub(super) fn watched(&self) -> usize {
        if let Self::Taken(things) = self { things.len() } else { self.units().len() }
    }

    fn holds(&self, scenario: &Scenario, world: &World) -> bool {
        let mut units = self.units().iter().map(|&id| &world[world.latest_self(id)]);
        match self {
            Self::Start => true,
            Self::Destroyed(_) => units.all(|unit| unit.is_destroyed()),
            Self::Hit(_) => units.any(|unit| unit.hurt.is_some()),
            Self::Opened(_) => units.any(|gate| world.opened(scenario, gate.id).is_some()),
            Self::Reached { units, place, within_m } => {
                world.has_reached(scenario, units, *place, *within_m)
            }
            Self::Taken(things) => things.iter().flat_map(|&it| scenario.copies(it)).any(|thing| {
                world[thing].whereabouts.holder().is_some_and(|id| scenario.is_in_squad(id))
            }),
        }
    }
}

impl World {
    /// Whether a trigger that deploys the unit is only waiting out its delay.
    pub(super) fn is_on_its_way(&self, scenario: &Scenario, id: UnitId) -> bool {
        let mut triggers = scenario.triggers.iter().zip(&self.triggers);
        triggers.any(|(trigger, met)| met.is_some() && trigger.deploy.contains(&id))
    }

    pub fn has_gone_off(&self, scenario: &Scenario, trigger: usize) -> bool {
        let met = self.triggers.get(trigger).copied().flatten();
        met.is_some_and(|tick| tick + scenario.triggers[trigger].delay_ticks < self.tick)
    }
}

pub fn fire(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    let now = world.tick;
    let call_in = |world: &mut World, id: UnitId, events: &mut Vec<Event>| {
        if world[id].is_waiting() {
            redeploy::deploy(scenario, &mut world[id], now, events);
        }
    };
    if now + 1 == scenario.opening {
        let ready = scenario.squad().filter(|&id| !scenario.placement(id).is_reserve());
        for id in ready {
            call_in(world, id, events);
        }
    }
    for (number, trigger) in scenario.triggers.iter().enumerate() {
        if world.triggers[number].is_none() && trigger.when.holds(scenario, world) {
            world.triggers[number] = Some(now);
        }
        if world.triggers[number].is_some_and(|met| met + trigger.delay_ticks == now) {
            events.push(EventKind::Triggered { number: number as u8 }.at(now));
            for &id in &trigger.deploy {
                call_in(world, id, events);
            }
            for &id in &trigger.send {
                world[id].plan.post = trigger.to;
            }
        }
    }
}
