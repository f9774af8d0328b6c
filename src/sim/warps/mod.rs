//! Warps: journeys in time by wormhole or time weapon. A *departure* is answered by an *arrival* at
//! an earlier tick, which is stored in the take that caused it.
//!
//! The rules never make an arrival, and never look for a history that agrees with itself. They play
//! each arrival that they are given, and then wait for its departure. A departure that no arrival
//! waits for fizzles. An arrival whose departure does not come is a paradox.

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
use super::{
    Event, EventKind, Note, Scenario, TICKS_PER_SECOND, Tick, UnitId, WeaponId, World, ticks,
};

/// What a mission says about time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct TimeRules {
    pub wormholes: Vec<Wormhole>,
    pub tokens: Vec<Token>,
    /// Each team's fuel at the start, in ticks.
    pub fuel: u32,
    /// The share of a travel by the slider that is paid for in fuel. The simulation never reads it.
    pub slider_cost: f32,
    /// The length of the loop, if the battle is one. The simulation never reads it.
    pub wrap_ticks: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum WarpKind {
    Wormhole(u8),
    Weapon(WeaponId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Warp {
    /// The unit that enters the wormhole or fires the time weapon.
    pub unit: UnitId,
    pub means: WarpKind,
    /// The start tick of the take that made the departure.
    pub sets_out: Tick,
    pub departs: Tick,
    pub from: Vec3,
    pub arrives: Tick,
    pub to: Vec3,
    /// The echo that comes out of the wormhole, or `None` for a weapon.
    pub traveller: Option<UnitId>,
    /// The total fuel of the tokens that the team had taken when the warp was made.
    pub gathered: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Arrival {
    #[serde(rename = "trip")]
    pub warp: Warp,
    pub passenger: Option<Passenger>,
}

/// The fuel cost of going back this many ticks.
pub fn fare(ticks: u32) -> i32 {
    ticks.max(TICKS_PER_SECOND) as i32
}

impl WarpKind {
    pub fn name(self, scenario: &Scenario) -> &str {
        match self {
            Self::Wormhole(n) => &scenario.time.wormholes[usize::from(n)].name,
            Self::Weapon(id) => &scenario.weapon(id).name,
        }
    }
}

impl Warp {
    pub fn awaits(&self, scenario: &Scenario, unit: UnitId, means: WarpKind, now: Tick) -> bool {
        let is_in_time = self.departs.0.abs_diff(now.0) <= ticks(scenario.tuning.warps.grace_s);
        self.unit == unit && self.means == means && is_in_time
    }

    /// The last tick at which the warp's departure can come.
    pub fn deadline(&self, scenario: &Scenario) -> Tick {
        self.departs + ticks(scenario.tuning.warps.grace_s)
    }

    /// The fuel that the team loses if the departure never comes.
    pub fn paradox_price(&self, scenario: &Scenario) -> i32 {
        self.fare() * scenario.tuning.warps.paradox_price
    }

    pub fn fare(&self) -> i32 {
        fare(self.departs.since(self.arrives))
    }
}

impl World {
    /// The warps that have arrived and have yet to depart, oldest first.
    pub fn warps(&self) -> &[Warp] {
        &self.warps
    }

    /// The warp through a wormhole that a vehicle has yet to make.
    pub fn pending_departure(&self, unit: UnitId) -> Option<&Warp> {
        self.warps.iter().find(|warp| warp.unit == unit && warp.traveller.is_some())
    }

    /// Whether a traveller arrived in the tick that is being played.
    pub(super) fn has_just_come_out(&self, unit: UnitId) -> bool {
        self.warps.iter().any(|warp| warp.traveller == Some(unit) && warp.arrives == self.tick)
    }

    /// Pays for the warp that waits for this departure, if one does.
    pub(super) fn depart(
        &mut self,
        scenario: &Scenario,
        unit: UnitId,
        means: WarpKind,
        events: &mut Vec<Event>,
    ) -> Option<Warp> {
        let (now, team) = (self.tick, scenario.team(unit) as usize);
        let answers =
            |warp: &Warp| warp.awaits(scenario, unit, means, now) && warp.fare() <= self.fuel[team];
        // Several warps may be due at once, so the departure answers the one nearest in time.
        let due = (0..self.warps.len()).filter(|&n| answers(&self.warps[n]));
        let Some(n) = due.min_by_key(|&n| self.warps[n].departs.0.abs_diff(now.0)) else {
            events.push(EventKind::Fizzled { unit, means, at: self[unit].position }.at(now));
            return None;
        };
        let warp = self.warps.remove(n);
        self.fuel[team] -= warp.fare();
        events.push(EventKind::Departed { warp }.at(now));
        Some(warp)
    }
}

pub fn arrive(
    scenario: &Scenario,
    world: &mut World,
    notes: &[&Note],
    grid: &Grid,
    events: &mut Vec<Event>,
) {
    for Arrival { warp, passenger } in notes.iter().filter_map(|note| note.arrival()) {
        // Redo can bring back a take whose traveller's place has been given to another since.
        if warp.traveller.is_some_and(|id| !world[id].is_waiting()) {
            continue;
        }
        world.warps.push(*warp);
        events.push(EventKind::Arrived { warp: *warp }.at(world.tick));
        if let WarpKind::Weapon(weapon) = warp.means {
            shots::burst(scenario, world, warp, weapon, grid, events);
        }
        if let Some((passenger, id)) = passenger.as_ref().zip(warp.traveller) {
            passenger.come_out(scenario, world, id, warp.to, events);
        }
    }
}

/// Resolves each warp whose departure did not come: the arrival's effects stand, the traveller
/// fades, and the team pays.
pub fn judge_paradoxes(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    let now = world.tick;
    let is_broken = |world: &World, warp: &Warp| {
        now >= if world[warp.unit].is_alive() { warp.deadline(scenario) } else { warp.departs }
    };
    while let Some(n) = world.warps.iter().position(|warp| is_broken(world, warp)) {
        let warp = world.warps.remove(n);
        let fuel = &mut world.fuel[scenario.team(warp.unit) as usize];
        *fuel = fuel.saturating_sub(warp.paradox_price(scenario));
        let traveller = warp.traveller.map(|id| world.latest_self(id));
        let faded = traveller.filter(|&id| world[id].is_alive());
        events.push(EventKind::Paradox { warp, faded }.at(now));
        if let Some(id) = faded {
            wormholes::vanish(world, id, Gone::Faded, events);
        } else if let Some(id) = traveller {
            // A destroyed traveller is marked as gone so that it does not redeploy.
            world[id].gone = Some(Gone::Faded);
        }
    }
}
