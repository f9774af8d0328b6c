//! Crew, crates, keys, relics and repair kits: where each is, and how it changes hands.

mod cargo_actions;
mod motion;
mod news;
mod trade;

pub use cargo_actions::{CargoAction, CargoRefusal, CargoVerb};
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::{Event, EventKind, Goal, Scenario, ThingId, Tick, Unit, UnitId, World};

/// A thing's centre is this far above what it lies on.
pub const RESTS_M: f32 = 1.5;

/// A thing as the scenario places it at the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct ThingPlacement {
    pub name: String,
    pub label: String,
    pub sort: ThingKind,
    pub at: Vec2,
    pub held_by: Option<UnitId>,
    /// The gate that a key fits.
    pub opens: Option<UnitId>,
    /// The thing is not marked until one of the squad has come near it.
    pub hidden: bool,
    /// Ships barter, plunder and salvage the thing before the opening.
    pub traded: bool,
    /// The original thing, if this one is its copy from a wormhole.
    #[serde(default)]
    pub echo_of: Option<ThingId>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ThingKind {
    Crew,
    #[default]
    Crate,
    /// Repairs whoever uses it.
    Kit,
    Key,
    /// The one sort that sinks.
    Relic,
}

/// A thing's current state.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Thing {
    pub whereabouts: Whereabouts,
    /// The tick at which `whereabouts` last changed. `came_from` is the previous holder.
    pub since: Tick,
    pub came_from: Option<UnitId>,
    pub position: Vec3,
    pub velocity: Vec3,
    pub found: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Whereabouts {
    #[default]
    Loose,
    Held(UnitId),
    Used,
    Delivered,
    /// The thing has gone into a wormhole, or has yet to come out of one.
    Absent,
}

impl ThingKind {
    pub const ALL: [Self; 5] = [Self::Crew, Self::Crate, Self::Kit, Self::Key, Self::Relic];

    /// Whether a helicopter carries this sort on its rope, and not inside.
    pub fn hangs(self) -> bool {
        !matches!(self, Self::Crew | Self::Kit)
    }

    /// The sort's name in files, which is also the name of its model.
    pub fn name(self) -> &'static str {
        match self {
            Self::Crew => "crew",
            Self::Crate => "crate",
            Self::Kit => "kit",
            Self::Key => "key",
            Self::Relic => "relic",
        }
    }
}

impl ThingPlacement {
    pub fn first_whereabouts(&self) -> Whereabouts {
        let unheld = if self.echo_of.is_some() { Whereabouts::Absent } else { Whereabouts::Loose };
        self.held_by.map_or(unheld, Whereabouts::Held)
    }
}

impl Whereabouts {
    pub fn holder(self) -> Option<UnitId> {
        if let Self::Held(id) = self { Some(id) } else { None }
    }
}

impl Thing {
    pub(super) fn at_start(scenario: &Scenario, thing: &ThingPlacement) -> Self {
        let lying = || {
            let ground = scenario.unbroken_ground();
            motion::resting_place(ground, thing.sort, ground.open_air(thing.at))
        };
        Self {
            whereabouts: thing.first_whereabouts(),
            position: thing.held_by.map_or_else(lying, |id| scenario.placement(id).position),
            found: !thing.hidden && thing.echo_of.is_none(),
            ..Self::default()
        }
    }
}

impl World {
    pub fn things(&self) -> impl DoubleEndedIterator<Item = (ThingId, &Thing)> {
        self.things.iter().enumerate().map(|(slot, state)| (ThingId(slot as u8), state))
    }

    pub fn cargo(&self, unit: UnitId) -> impl DoubleEndedIterator<Item = ThingId> {
        let held = self.things().filter(move |(_, state)| state.whereabouts.holder() == Some(unit));
        held.map(|(id, _)| id)
    }

    /// Whether the thing, or a copy of it from a wormhole, has been delivered.
    pub fn is_delivered(&self, scenario: &Scenario, thing: ThingId) -> bool {
        self.things().any(|(id, state)| {
            state.whereabouts == Whereabouts::Delivered && scenario.original_thing(id) == thing
        })
    }

    pub fn has_room(&self, scenario: &Scenario, unit: UnitId) -> bool {
        self.cargo(unit).count() < scenario.kind(unit).hold.into()
    }

    /// The one place where a thing changes hands.
    pub(super) fn pass(&mut self, thing: ThingId, to: Whereabouts, events: &mut Vec<Event>) {
        let (now, state) = (self.tick, &mut self.things[thing.slot()]);
        let from = std::mem::replace(&mut state.whereabouts, to).holder();
        state.since = now;
        state.came_from = from.or(state.came_from);
        events.push(EventKind::Passed { thing, from, to, at: state.position }.at(now));
    }
}

pub fn carry(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    for id in scenario.thing_ids() {
        trade::barter(scenario, world, id, events);
        if world[id].whereabouts.holder().is_some_and(|holder| world[holder].is_destroyed()) {
            world.pass(id, trade::spoils(scenario, world, id), events);
        }
        world.things[id.slot()] = motion::moved(scenario, world, id);
        discover(scenario, world, id, events);
        deliver(scenario, world, id, events);
    }
}

fn discover(scenario: &Scenario, world: &mut World, thing: ThingId, events: &mut Vec<Event>) {
    if world[thing].found || world[thing].whereabouts == Whereabouts::Absent {
        return;
    }
    let is_near = |unit: &Unit| {
        let apart_m = unit.position.xz().distance(world[thing].position.xz());
        unit.is_alive() && apart_m < scenario.tuning.cargo.found_m
    };
    if let Some(by) = scenario.ids().find(|&id| is_near(&world[id]) && scenario.is_in_squad(id)) {
        world.things[thing.slot()].found = true;
        events.push(EventKind::Found { thing, by }.at(world.tick));
    }
}

/// Unloads a thing that has reached the place where an objective wants it. The thing stays there.
fn deliver(scenario: &Scenario, world: &mut World, thing: ThingId, events: &mut Vec<Event>) {
    let state = world[thing];
    let at = match state.whereabouts {
        Whereabouts::Held(id) if scenario.is_in_squad(id) => world[id].position,
        Whereabouts::Loose if state.velocity == Vec3::ZERO => state.position,
        _ => return,
    };
    let wanting = scenario.objectives.iter().filter(|objective| {
        objective.goal == Goal::Deliver
            && objective.things.contains(&scenario.original_thing(thing))
            && objective.is_at_its_place(&scenario.tuning, at)
    });
    if let Some(place) = wanting.filter_map(|objective| objective.place).next() {
        // Delivered things are set out in a ring, so that each can be seen.
        let spot = place + super::forward(f32::from(thing.0) * 2.4) * 9.0;
        let position = scenario.ground(world).open_air(spot) + Vec3::Y * RESTS_M;
        world.things[thing.slot()] = Thing { position, velocity: Vec3::ZERO, ..state };
        world.pass(thing, Whereabouts::Delivered, events);
    }
}
