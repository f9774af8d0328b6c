//! Where the player can sit, and who has each vehicle's controls.

use std::collections::BTreeSet;

use super::Battle;
use crate::sim::{EventKind, Pilot, Team, Tick, UnitId};
use crate::timeline::{History, StoredTake};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Vehicle(UnitId),
    God,
}

/// Who has a unit's controls at the shown tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piloting {
    Live,
    /// This and `Adjusted` hold the take's number, counted from 1.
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

/// Whether a unit is in a history. An echo that never arrives is only a spare slot in the scenario.
pub(super) fn exists(history: &History, id: UnitId) -> bool {
    history.scenario.original(id) == id
        || history.tracks.arrivals().any(|arrival| arrival.warp.traveller == Some(id))
}

impl Battle {
    /// The team from whose side the battle is seen. In a duel's replay it can be the other
    /// player's.
    pub fn side(&self) -> Team {
        let seated = self.seat().vehicle().map(|id| self.scenario().team(id));
        let played = seated.filter(|team| self.scenario().player_teams.contains(team));
        played.unwrap_or(self.local_player().team)
    }

    /// Whether the unit is in this history, which an echo that never arrives is not.
    pub fn has(&self, id: UnitId) -> bool {
        exists(self.history(), id)
    }

    /// The side's squad and those of its echoes that this history has, in order of id.
    pub fn roster(&self) -> Vec<UnitId> {
        let travellers: BTreeSet<_> = self.warps().filter_map(|warp| warp.traveller).collect();
        let (scenario, side) = (self.scenario(), self.side());
        scenario.squad().chain(travellers).filter(|&id| scenario.team(id) == side).collect()
    }

    /// The next living vehicle of the squad after the present seat.
    pub fn next_vehicle(&self) -> Option<UnitId> {
        let roster = self.roster();
        let living = || roster.iter().copied().filter(|&id| self.shown()[id].is_alive());
        living().find(|&id| Some(id) > self.seat().vehicle()).or_else(|| living().next())
    }

    pub fn is_recording(&self) -> bool {
        self.local_player().recording.is_some()
    }

    /// The take that pilots a unit at a tick, with its number, counted from 1.
    pub fn take_at(&self, unit: UnitId, tick: Tick) -> Option<(usize, &StoredTake)> {
        self.history().tracks.layers(unit, tick).next().map(|(place, take)| (place + 1, take))
    }

    pub fn piloting(&self, unit: UnitId) -> Piloting {
        let world = self.shown();
        let is_seated = self.seat() == Seat::Vehicle(unit);
        if self.is_recording() && is_seated && world.tick == self.present() {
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
    pub fn overwriting(&self) -> Option<(usize, &StoredTake)> {
        self.take_at(self.seat().vehicle().filter(|_| self.is_recording())?, self.present())
    }

    /// The next generator that another vehicle's take should destroy, as (tick, shooter,
    /// generator).
    pub fn next_generator_kill(&self) -> Option<(Tick, UnitId, UnitId)> {
        let (scenario, world) = (self.scenario(), self.shown());
        if world.outcome.is_some() {
            return None;
        }
        let foreseen = self.notebook().foreseen.iter();
        foreseen.filter(|event| event.tick >= world.tick).find_map(|event| {
            let EventKind::Destroyed { by, target, .. } = event.what else { return None };
            let is_coming = self.seat() != Seat::Vehicle(by)
                && world[by].is_alive()
                && self.take_at(by, world.tick).is_some();
            let stands = scenario.generators(scenario.team(target)).any(|id| world[id].is_alive());
            (is_coming && stands).then_some((event.tick, by, target))
        })
    }
}
