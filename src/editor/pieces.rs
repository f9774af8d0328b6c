//! What is on the map: where each piece is, and putting new ones down.

use glam::Vec2;

use super::Editor;
use crate::files::mission::{ThingEntry, TriggerEntry, UnitEntry, When};
use crate::sim::{Kind, MAX_ROWS, MAX_UNITS, Place, Service, Team, ThingKind};

/// A new gate reaches this far east.
const GATE_M: f32 = 120.0;

/// Something on the map, by its position in the mission's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Unit(usize),
    Waypoint {
        unit: usize,
        point: usize,
    },
    Place(usize),
    Thing(usize),
    Trigger(usize),
    /// Where a trigger sends units.
    Post(usize),
    /// Its entrance. It may be a portal.
    Wormhole(usize),
    /// A wormhole's far side, if that is elsewhere.
    Exit(usize),
    Token(usize),
}

impl Piece {
    /// Itself, unless it is a point of a unit's, a trigger's or a wormhole's.
    pub fn owner(self) -> Self {
        match self {
            Self::Waypoint { unit, .. } => Self::Unit(unit),
            Self::Post(n) => Self::Trigger(n),
            Self::Exit(n) => Self::Wormhole(n),
            _ => self,
        }
    }

    pub fn unit(self) -> Option<usize> {
        match self {
            Self::Unit(unit) | Self::Waypoint { unit, .. } => Some(unit),
            _ => None,
        }
    }

    pub fn trigger(self) -> Option<usize> {
        match self {
            Self::Trigger(n) | Self::Post(n) => Some(n),
            _ => None,
        }
    }
}

impl Editor {
    /// `None` if undo has taken it away. A held thing is with its holder, and a trigger with no spot
    /// of its own is with the first piece that it names.
    pub fn spot(&self, piece: Piece) -> Option<Vec2> {
        let mission = &self.mission;
        let with = |found: Option<Piece>| found.and_then(|other| self.spot(other));
        Some(match piece {
            Piece::Unit(n) => mission.units.get(n)?.at,
            Piece::Waypoint { unit, point } => *mission.units.get(unit)?.route.get(point)?,
            Piece::Place(n) => mission.places.get(n)?.at,
            Piece::Thing(n) => {
                let ThingEntry { at, held_by, .. } = mission.things.get(n)?;
                at.or_else(|| with(self.unit_named(held_by.as_ref()?))).unwrap_or_default()
            }
            Piece::Trigger(n) => {
                let TriggerEntry { at, of, deploy, send, .. } = mission.triggers.get(n)?;
                let mut names = of.iter().chain(deploy).chain(send);
                at.or_else(|| names.find_map(|name| with(self.named(name)))).unwrap_or_default()
            }
            Piece::Post(n) => mission.triggers.get(n)?.to?,
            Piece::Wormhole(n) => mission.wormholes.get(n)?.at,
            Piece::Exit(n) => mission.wormholes.get(n)?.to?,
            Piece::Token(n) => mission.tokens.get(n)?.at,
        })
    }

    /// A thing is taken from its holder.
    pub fn move_to(&mut self, piece: Piece, at: Vec2) {
        if self.spot(piece).is_none() {
            return;
        }
        let (mission, at) = (&mut self.mission, at.round());
        match piece {
            Piece::Unit(n) => mission.units[n].at = at,
            Piece::Waypoint { unit, point } => mission.units[unit].route[point] = at,
            Piece::Place(n) => mission.places[n].at = at,
            Piece::Thing(n) => (mission.things[n].at, mission.things[n].held_by) = (Some(at), None),
            Piece::Trigger(n) => mission.triggers[n].at = Some(at),
            Piece::Post(n) => mission.triggers[n].to = Some(at),
            Piece::Wormhole(n) => mission.wormholes[n].at = at,
            Piece::Exit(n) => mission.wormholes[n].to = Some(at),
            Piece::Token(n) => mission.tokens[n].at = at,
        }
    }

    /// `None` if the mission names one that there is not.
    pub fn kind_of(&self, unit: usize) -> Option<&Kind> {
        let tuning = &self.stage.tuning;
        Some(&tuning.kinds[usize::from(tuning.kind_named(&self.mission.units[unit].kind)?.0)])
    }

    pub fn is_gate(&self, unit: usize) -> bool {
        self.kind_of(unit).is_some_and(|kind| matches!(kind.service, Some(Service::Gate)))
    }

    pub(super) fn unused(&self, stem: &str) -> String {
        let mut names = (1..).map(|n: u32| format!("{stem}-{n}"));
        names.find(|name| self.named(name).is_none()).expect("numbers are endless")
    }

    // Each of these gives `None` if the mission has no room for another.

    pub fn add_unit(&mut self, kind: &str, team: Team, at: Vec2) -> Option<Piece> {
        let unit = UnitEntry {
            name: self.unused(&format!("{}-{kind}", team.name())),
            kind: kind.into(),
            team,
            at: at.round(),
            heading_deg: if team == Team::Blue { 0.0 } else { 180.0 },
            ..UnitEntry::default()
        };
        let slot = append(&mut self.mission.units, unit, MAX_UNITS)?;
        if self.is_gate(slot) {
            let end = (at + Vec2::X * GATE_M).min(self.terrain().half_size().floor());
            self.mission.units[slot].route.push(end.round());
        }
        Some(Piece::Unit(slot))
    }

    pub fn add_place(&mut self, at: Vec2) -> Option<Piece> {
        let place = Place { name: self.unused("place"), at: at.round() };
        append(&mut self.mission.places, place, MAX_ROWS).map(Piece::Place)
    }

    /// A key fits the nearest gate.
    pub fn add_thing(&mut self, sort: ThingKind, at: Vec2) -> Option<Piece> {
        let units = self.mission.units.iter().enumerate();
        let gates = units.filter(|&(n, _)| sort == ThingKind::Key && self.is_gate(n));
        let nearest = gates.min_by_key(|(_, gate)| gate.at.distance(at) as u32);
        let thing = ThingEntry {
            name: self.unused(sort.name()),
            sort,
            at: Some(at.round()),
            opens: nearest.map(|(_, gate)| gate.name.clone()),
            ..ThingEntry::default()
        };
        append(&mut self.mission.things, thing, MAX_ROWS).map(Piece::Thing)
    }

    /// It waits for any of the squad to come near.
    pub fn add_trigger(&mut self, at: Vec2) -> Option<Piece> {
        let (when, of) = (When::Reached, self.squad());
        let trigger = TriggerEntry { when, of, at: Some(at.round()), ..TriggerEntry::default() };
        append(&mut self.mission.triggers, trigger, MAX_ROWS).map(Piece::Trigger)
    }

    /// The names of the vehicles that the player commands.
    pub(super) fn squad(&self) -> Vec<String> {
        let is_in_it = |&(n, unit): &(usize, &UnitEntry)| {
            unit.team == Team::Blue && !unit.convoy && self.kind_of(n).is_some_and(Kind::is_vehicle)
        };
        let units = self.mission.units.iter().enumerate();
        units.filter(is_in_it).map(|(_, unit)| unit.name.clone()).collect()
    }
}

/// Where it went, unless the list is full.
pub(super) fn append<T>(list: &mut Vec<T>, item: T, most: usize) -> Option<usize> {
    let slot = Some(list.len()).filter(|&count| count < most)?;
    list.push(item);
    Some(slot)
}
