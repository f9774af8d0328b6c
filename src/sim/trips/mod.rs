//! Things that travel in time. A *departure* is answered by an *arrival* at an earlier tick, which is a
//! record of the take that caused it.
//!
//! The rules never make an arrival, and never look for a history that agrees with itself. They play
//! each arrival that they are given, and then wait for its departure. One that no arrival waits for
//! fizzles. An arrival whose departure does not come is a paradox.

mod echoes;
mod fuel;
mod shots;
mod wormholes;

pub use fuel::{Token, collect};
use glam::Vec3;
use serde::{Deserialize, Serialize};
pub use shots::Tracer;
pub use wormholes::{Gone, Passenger, Wormhole, pass_through};

use super::grid::Grid;
use super::{Event, Happening, Note, Scenario, TICKS_PER_SECOND, Tick, UnitId, WeaponId, World};

/// A departure answers an arrival from this much before or after the tick at which it was made.
pub const GRACE_TICKS: u32 = 2 * TICKS_PER_SECOND;
/// A paradox costs this many times the trip.
pub const PARADOX_PRICE: i32 = 2;

/// What a mission says about time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TimeRules {
    pub wormholes: Vec<Wormhole>,
    pub tokens: Vec<Token>,
    /// Each team's at the start. Fuel is counted in ticks.
    pub fuel: u32,
    /// The share of a travel by the slider that is paid for in fuel. The world never sees it.
    pub slider_cost: f32,
    /// The length of the loop, if the battle is one. Nor does the world see this.
    pub wrap_ticks: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Means {
    Wormhole(u8),
    Weapon(WeaponId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Trip {
    /// Who departs, or fires what does.
    pub unit: UnitId,
    pub means: Means,
    /// When the take began that made the departure.
    pub sets_out: Tick,
    pub departs: Tick,
    pub from: Vec3,
    pub arrives: Tick,
    pub to: Vec3,
    /// Who comes out of a wormhole.
    pub traveller: Option<UnitId>,
    /// The fuel of the tokens that its team had taken when it was made.
    pub gathered: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    pub trip: Trip,
    pub passenger: Option<Passenger>,
}

/// The fuel for going back so far.
pub fn fare(ticks: u32) -> i32 {
    ticks.max(TICKS_PER_SECOND) as i32
}

impl Means {
    pub fn name(self, scenario: &Scenario) -> &str {
        match self {
            Self::Wormhole(n) => &scenario.time.wormholes[usize::from(n)].name,
            Self::Weapon(id) => &scenario.weapon(id).name,
        }
    }
}

impl Trip {
    pub fn awaits(&self, unit: UnitId, means: Means, now: Tick) -> bool {
        (self.unit, self.means) == (unit, means) && self.departs.0.abs_diff(now.0) <= GRACE_TICKS
    }

    pub fn fare(&self) -> i32 {
        fare(self.departs.since(self.arrives))
    }
}

impl World {
    /// Those that have arrived, and have yet to depart. Oldest first.
    pub fn trips(&self) -> &[Trip] {
        &self.trips
    }

    /// The trip through a wormhole that a vehicle has yet to make.
    pub fn appointment(&self, unit: UnitId) -> Option<&Trip> {
        self.trips.iter().find(|trip| trip.unit == unit && trip.traveller.is_some())
    }

    /// Whether a traveller arrived in the tick that is being played.
    pub(super) fn has_just_come_out(&self, unit: UnitId) -> bool {
        self.trips.iter().any(|trip| trip.traveller == Some(unit) && trip.arrives == self.tick)
    }

    /// Pays for the trip that waits for this departure, if one does.
    pub(super) fn depart(
        &mut self,
        scenario: &Scenario,
        unit: UnitId,
        means: Means,
        events: &mut Vec<Event>,
    ) -> Option<Trip> {
        let (now, team) = (self.tick, scenario.team(unit) as usize);
        let answers = |trip: &Trip| trip.awaits(unit, means, now) && trip.fare() <= self.fuel[team];
        // Of several uses close together, each answers its own.
        let due = (0..self.trips.len()).filter(|&n| answers(&self.trips[n]));
        let Some(n) = due.min_by_key(|&n| self.trips[n].departs.0.abs_diff(now.0)) else {
            events.push(Happening::Fizzled { unit, means, at: self[unit].position }.at(now));
            return None;
        };
        let trip = self.trips.remove(n);
        self.fuel[team] -= trip.fare();
        events.push(Happening::Departed { trip }.at(now));
        Some(trip)
    }
}

pub fn arrive(
    scenario: &Scenario,
    world: &mut World,
    notes: &[&Note],
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    for Arrival { trip, passenger } in notes.iter().filter_map(|note| note.arrival()) {
        // Redo can bring back a take whose traveller's place has been given to another since.
        if trip.traveller.is_some_and(|id| !world[id].is_waiting()) {
            continue;
        }
        world.trips.push(*trip);
        events.push(Happening::Arrived { trip: *trip }.at(world.tick));
        if let Means::Weapon(weapon) = trip.means {
            shots::burst(scenario, world, trip, weapon, grid, events);
        }
        if let Some((passenger, id)) = passenger.as_ref().zip(trip.traveller) {
            passenger.come_out(scenario, world, id, trip.to, events);
        }
    }
}

/// What the arrival did stands, the traveller fades, and the team pays.
pub fn judge_paradoxes(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    let now = world.tick;
    let is_broken = |world: &World, trip: &Trip| {
        now >= trip.departs + if world[trip.unit].is_alive() { GRACE_TICKS } else { 0 }
    };
    while let Some(n) = world.trips.iter().position(|trip| is_broken(world, trip)) {
        let trip = world.trips.remove(n);
        let fuel = &mut world.fuel[scenario.team(trip.unit) as usize];
        *fuel = fuel.saturating_sub(trip.fare() * PARADOX_PRICE);
        let traveller = trip.traveller.map(|id| world.latest_self(id));
        let faded = traveller.filter(|&id| world[id].is_alive());
        events.push(Happening::Paradox { trip, faded }.at(now));
        if let Some(id) = faded {
            wormholes::vanish(world, id, Gone::Faded, events);
        } else if let Some(id) = traveller {
            // One that has been destroyed must not redeploy.
            world[id].gone = Some(Gone::Faded);
        }
    }
}
