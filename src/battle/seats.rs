//! Where the player can sit, and who has each vehicle's controls.

use std::collections::BTreeSet;

use super::Battle;
use crate::sim::{Pilot, Take, Team, Tick, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Vehicle(UnitId),
    God,
}

/// Who has a unit's controls at the shown tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piloting {
    Live,
    /// With the take's number, counted from 1.
    Recorded(usize),
    Adjusted(usize),
    Auto,
}

impl Seat {
    pub fn vehicle(self) -> Option<UnitId> {
        match self {
            Self::Vehicle(id) => Some(id),
            Self::God => None,
        }
    }
}

impl From<Option<UnitId>> for Seat {
    fn from(vehicle: Option<UnitId>) -> Self {
        vehicle.map_or(Self::God, Self::Vehicle)
    }
}

impl Battle {
    /// From whose side the battle is seen.
    pub fn side(&self) -> Team {
        match self.seat.vehicle() {
            Some(id) if self.scenario().is_duel() => self.scenario().team(id),
            _ => self.turns().map_or(Team::Blue, |turns| turns.player().team()),
        }
    }

    /// An echo that never arrives is only a spare place.
    pub fn has(&self, id: UnitId) -> bool {
        self.scenario().original(id) == id || self.warps().any(|warp| warp.traveller == Some(id))
    }

    /// The side's squad and those of its echoes that this timeline has, in order of id.
    pub fn roster(&self) -> Vec<UnitId> {
        let travellers: BTreeSet<_> = self.warps().filter_map(|warp| warp.traveller).collect();
        let (scenario, side) = (self.scenario(), self.side());
        scenario.squad().chain(travellers).filter(|&id| scenario.team(id) == side).collect()
    }

    /// The next living vehicle of the squad after the present seat.
    pub fn next_vehicle(&self) -> Option<UnitId> {
        let roster = self.roster();
        let living = || roster.iter().copied().filter(|&id| self.shown()[id].is_alive());
        living().find(|&id| Some(id) > self.seat.vehicle()).or_else(|| living().next())
    }

    /// The seat leaves a traveller that undo has taken away.
    pub(super) fn keep_seat(&mut self) {
        if let Some(id) = self.seat.vehicle().filter(|&id| !self.has(id)) {
            self.seat = Seat::Vehicle(self.scenario().original(id));
        }
    }

    /// The take that pilots a unit at a tick, with its number, counted from 1.
    pub fn take_at(&self, unit: UnitId, tick: Tick) -> Option<(usize, &Take)> {
        self.history().tracks.layers(unit, tick).next().map(|(id, take)| (id + 1, take))
    }

    pub fn piloting(&self, unit: UnitId) -> Piloting {
        let world = self.shown();
        if self.recording && self.seat == Seat::Vehicle(unit) && world.tick == self.present() {
            return Piloting::Live;
        }
        match self.take_at(unit, world.tick) {
            Some((number, take))
                if world[unit].pilot == Pilot::Adjusted && world.tick > take.start =>
            {
                Piloting::Adjusted(number)
            }
            Some((number, _)) => Piloting::Recorded(number),
            None => Piloting::Auto,
        }
    }

    /// The earlier take that the one being recorded is covering.
    pub fn overwriting(&self) -> Option<(usize, &Take)> {
        self.take_at(self.seat.vehicle().filter(|_| self.recording)?, self.present())
    }
}
