//! Everything that changes in a battle. Every byte here is paid for in each keystate.
//!
//! Saves store these types by field name, so a new field needs a default that suits old worlds.

use std::ops::{Index, IndexMut};

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::autopilot::Plan;
use super::check::{MAX_PROJECTILES, MAX_ROWS, MAX_UNITS, at_most};
use super::intent::{Moved, RecordedCargoAction};
use super::moves::held_shields::HeldShield;
use super::moves::links::{Link, LinkPress};
use super::weapons::MAX_WEAPONS;
use super::weapons::locks::Lock;
use super::weapons::racks::Rack;
use super::{
    Aim, Controls, Duty, Ghost, Gone, Scenario, Sling, Team, Thing, ThingId, Tick, Training,
    UnitId, Warp, WeaponId, shields,
};
use crate::ground::Craters;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct World {
    pub tick: Tick,
    /// One for each slot of the scenario, the destroyed included.
    #[serde(deserialize_with = "at_most::<_, _, MAX_UNITS>")]
    pub units: Vec<Unit>,
    /// In the order fired. A projectile is known by its shooter and tick.
    #[serde(deserialize_with = "at_most::<_, _, MAX_PROJECTILES>")]
    pub projectiles: Vec<Projectile>,
    #[serde(deserialize_with = "at_most::<_, _, MAX_ROWS>")]
    pub things: Vec<Thing>,
    /// The cargo actions that takes still owe, oldest first.
    #[serde(rename = "errands")]
    pub(super) cargo_actions: Vec<RecordedCargoAction>,
    /// The duties from orders, sorted by vehicle and then in the order in which they are to be
    /// done.
    pub(super) duties: Vec<Duty>,
    #[serde(rename = "schooling")]
    pub training: Training,
    #[serde(rename = "trips")]
    pub(super) warps: Vec<Warp>,
    /// Each team's time fuel, in ticks.
    pub(super) fuel: [i32; 2],
    pub(super) tokens_taken: Vec<Option<Team>>,
    /// For each team, whether a generator stands.
    pub(super) shields: [bool; 2],
    /// For each trigger, the tick at which its condition first held.
    pub(super) triggers: Vec<Option<Tick>>,
    pub objectives: Vec<Progress>,
    /// Who holds each control point.
    pub points: Vec<Option<Team>>,
    pub craters: Craters,
    /// The battle's outcome and its tick. Once set, the outcome never changes.
    pub outcome: Option<(Outcome, Tick)>,
}

/// The fields that every tick reads come first, and end with `plan`, so that they share cache lines.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[repr(C, align(64))]
pub struct Unit {
    pub id: UnitId,
    pub health: u16,
    pub position: Vec3,
    pub velocity: Vec3,
    pub acceleration: Vec3,
    pub heading: f32,
    /// Radians a second, clockwise.
    pub turn_rate: f32,
    /// What the unit's pilot did in the last tick.
    pub controls: Controls,
    pub pilot: Pilot,
    /// The unit cannot reach the ground, a wall or a shore in this many more ticks.
    pub clear_ticks: u8,
    /// A destroyed vehicle has a ghost for as long as its take goes on.
    pub ghost: Option<Box<Ghost>>,
    /// When a seeker last steered for the unit.
    pub hunted: Option<Tick>,
    pub link: Option<Link>,
    /// For each device, a recorded press that replay has moved to another tick.
    pub moved_presses: [Option<Moved>; 2],
    pub sling: Option<Sling>,
    pub plan: Plan,
    pub racks: [Rack; MAX_WEAPONS],
    pub lock: Option<Lock>,
    /// When the unit was last damaged, and by whom. For a destroyed unit, this is when it died.
    pub hurt: Option<(Tick, UnitId)>,
    pub gone: Option<Gone>,
    /// A rescued vehicle cannot be hurt before this tick.
    pub safe_until: Option<Tick>,
    /// The unit is no longer where its take recorded it.
    pub strayed: bool,
    /// The unit is too far from its take's route to count as following it.
    pub lost: bool,
    /// When the unit's take last had a shot re-aimed or held.
    pub reaimed: Option<Tick>,
    /// The recorded tick of a shot that is waiting for its weapon to be ready.
    pub owed_shot: Option<Tick>,
    /// When the unit last fired flares.
    pub flared: Option<Tick>,
    /// The unit is within reach of a friendly radar.
    pub has_radar: bool,
    /// The unit is inside a wormhole's entrance, which it must leave before it can enter again.
    #[serde(rename = "in_a_mouth")]
    pub in_a_wormhole: bool,
    /// When the last heavy blow of a take landed on the unit, and whose it was.
    pub heavy_blow: Option<(Tick, UnitId)>,
    /// A chord has broken the unit's armour.
    pub is_cracked: bool,
    pub held_shield: Option<HeldShield>,
    /// A recorded press of a hook or a cable that has yet to work.
    pub owed_link: Option<LinkPress>,
    /// When the unit's attention last turned to another attacker, and to whom.
    pub drawn_by: Option<(Tick, UnitId)>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Pilot {
    #[default]
    Auto,
    Recorded,
    Adjusted,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Projectile {
    pub shooter: UnitId,
    pub fired: Tick,
    pub weapon: WeaponId,
    pub position: Vec3,
    pub velocity: Vec3,
    /// What a seeker steers for.
    pub target: Option<UnitId>,
    /// The position of the flare that has fooled a seeker, which then has no `target`.
    pub decoy: Option<Vec3>,
    /// An autopilot's shot makes no chord.
    pub is_from_a_take: bool,
    /// The shot meets neither the ground nor the end of its range in this many more ticks.
    pub clear_ticks: u8,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Progress {
    Open,
    Done,
    Failed,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Outcome {
    Won,
    Lost,
}

impl World {
    pub fn at_start(scenario: &Scenario) -> Self {
        let world = Self {
            things: scenario.things.iter().map(|thing| Thing::at_start(scenario, thing)).collect(),
            training: Training { edition: 0, profiles: scenario.doctrine.clone() },
            fuel: [scenario.time.fuel as i32; 2],
            tokens_taken: vec![None; scenario.time.tokens.len()],
            triggers: vec![None; scenario.triggers.len()],
            units: scenario.ids().map(|id| Unit::at_start(scenario, id)).collect(),
            objectives: vec![Progress::Open; scenario.objectives.len()],
            points: vec![None; scenario.points.len()],
            ..Self::default()
        };
        Self { shields: shields::standing(scenario, &world), ..world }
    }

    pub fn living(&self) -> impl Iterator<Item = &Unit> {
        self.units.iter().filter(|unit| unit.is_alive())
    }

    pub(super) fn living_mut(&mut self) -> impl Iterator<Item = &mut Unit> {
        self.units.iter_mut().filter(|unit| unit.is_alive())
    }

    /// The compact form, which only this build is sure to read.
    pub fn to_bytes(&self) -> Vec<u8> {
        let roomy = Vec::with_capacity(self.units.len() * 160 + self.projectiles.len() * 40);
        let mut bytes = postcard::to_io(self, roomy).expect("a world is plain data");
        bytes.shrink_to_fit();
        bytes
    }

    /// The memory that a clone of the world takes.
    pub fn memory_bytes(&self) -> usize {
        size_of::<Self>()
            + size_of_val(&*self.units)
            + size_of_val(&*self.projectiles)
            + size_of_val(&*self.things)
            + size_of_val(&*self.duties)
            + self.training.bytes()
            + self.craters.memory_bytes()
    }

    pub fn hash(&self) -> u64 {
        xxhash_rust::xxh3::xxh3_64(&self.to_bytes())
    }
}

impl Index<UnitId> for World {
    type Output = Unit;

    fn index(&self, id: UnitId) -> &Unit {
        &self.units[id.slot()]
    }
}

impl Index<ThingId> for World {
    type Output = Thing;
    fn index(&self, id: ThingId) -> &Thing {
        &self.things[id.slot()]
    }
}

impl IndexMut<UnitId> for World {
    fn index_mut(&mut self, id: UnitId) -> &mut Unit {
        &mut self.units[id.slot()]
    }
}

impl Unit {
    fn at_start(scenario: &Scenario, id: UnitId) -> Self {
        let unit = Self::deployed(scenario, id, Tick::START);
        if scenario.is_there_at_first(id) { unit } else { Self { health: 0, ..unit } }
    }

    pub(super) fn deployed(scenario: &Scenario, id: UnitId, now: Tick) -> Self {
        let placement = scenario.placement(id);
        let aim = Aim::from_radians(placement.heading, 0.0);
        let mut racks = [Rack::default(); MAX_WEAPONS];
        racks[..placement.weapons.len()].fill(Rack::filled_at(now));
        Self {
            id,
            position: placement.position,
            heading: placement.heading,
            health: placement.health,
            controls: Controls { aim, ..Controls::default() },
            racks,
            ..Self::default()
        }
    }

    pub fn is_alive(&self) -> bool {
        self.health > 0
    }

    /// Whether this is the body of a ghost, which nothing ever hurts.
    pub fn is_a_ghost(&self) -> bool {
        self.safe_until == Some(Tick::LAST)
    }

    pub fn is_safe(&self, now: Tick) -> bool {
        self.safe_until.is_some_and(|until| now < until)
    }

    /// Whether the unit has yet to come on to the map.
    pub fn is_waiting(&self) -> bool {
        self.health == 0 && self.hurt.is_none() && self.gone.is_none()
    }

    pub fn is_destroyed(&self) -> bool {
        self.health == 0 && self.hurt.is_some()
    }

    /// Whether the unit is wholly under water, where it cannot be seen and few weapons reach.
    pub fn is_deep(&self, scenario: &Scenario) -> bool {
        self.position.y < 0.0 && self.position.y < -scenario.kind(self.id).radius_m
    }

    /// The target of the unit's shots within the last `ticks`.
    pub fn shooting_at(&self, ticks: u32, now: Tick) -> Option<UnitId> {
        self.plan
            .target
            .filter(|_| now.since(self.plan.sighted) < ticks && self.has_fired_within(ticks, now))
    }

    /// Whether any weapon is reloading, or finished reloading within the last `ticks`.
    pub(super) fn has_fired_within(&self, ticks: u32, now: Tick) -> bool {
        self.racks.iter().any(|rack| rack.reloaded > Tick::START && now < rack.reloaded + ticks)
    }

    pub fn is_hunted(&self, now: Tick) -> bool {
        self.hunted.is_some_and(|tick| now.since(tick) <= 1)
    }
}
