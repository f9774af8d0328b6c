//! Putting things on the map, renaming and deleting them, so that what names them stays right.

use glam::Vec2;

use super::Editor;
use crate::files::mission::{ObjectiveEntry, UnitEntry};
use crate::sim::{Goal, MAX_UNITS, Place, Team};

/// Something on the map, by its position in the mission's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Unit(usize),
    Waypoint { unit: usize, point: usize },
    Place(usize),
}

impl Piece {
    pub fn unit(self) -> Option<usize> {
        match self {
            Self::Unit(unit) | Self::Waypoint { unit, .. } => Some(unit),
            Self::Place(_) => None,
        }
    }
}

fn unused(stem: &str, taken: impl Fn(&str) -> bool) -> String {
    (1..)
        .map(|n: u32| format!("{stem}-{n}"))
        .find(|name| !taken(name))
        .expect("numbers are endless")
}

impl Editor {
    /// `None` if undo has taken it away.
    pub fn spot(&mut self, piece: Piece) -> Option<&mut Vec2> {
        match piece {
            Piece::Unit(n) => Some(&mut self.mission.units.get_mut(n)?.at),
            Piece::Waypoint { unit, point } => {
                self.mission.units.get_mut(unit)?.route.get_mut(point)
            }
            Piece::Place(n) => Some(&mut self.mission.places.get_mut(n)?.at),
        }
    }

    fn is_taken(&self, name: &str) -> bool {
        let names = self.mission.units.iter().map(|unit| &unit.name);
        names
            .chain(self.mission.places.iter().map(|place| &place.name))
            .any(|other| other.eq_ignore_ascii_case(name))
    }

    pub fn add_unit(&mut self, kind: &str, team: Team, at: Vec2) -> Option<Piece> {
        let slot = Some(self.mission.units.len()).filter(|&count| count < MAX_UNITS)?;
        self.mission.units.push(UnitEntry {
            name: unused(&format!("{}-{kind}", team.name()), |name| self.is_taken(name)),
            label: None,
            kind: kind.into(),
            team,
            at: at.round(),
            height_m: None,
            depth_m: None,
            heading_deg: if team == Team::Blue { 0.0 } else { 180.0 },
            health: None,
            weapons: None,
            route: Vec::new(),
            ..UnitEntry::default()
        });
        Some(Piece::Unit(slot))
    }

    pub fn add_place(&mut self, at: Vec2) -> Piece {
        let name = unused("place", |name| self.is_taken(name));
        self.mission.places.push(Place { name, at: at.round() });
        Piece::Place(self.mission.places.len() - 1)
    }

    /// Of a piece or, with none, of a whole team.
    pub fn add_objective(&mut self, goal: Goal, piece: Option<Piece>) {
        let (units, team) =
            (&self.mission.units, if goal == Goal::Destroy { Team::Red } else { Team::Blue });
        let everyone = || {
            units.iter().filter(|unit| unit.team == team).map(|unit| unit.name.clone()).collect()
        };
        let (text, units, place) = match (goal, piece) {
            (_, Some(Piece::Place(n))) => {
                let name = &self.mission.places[n].name;
                (format!("Get to {name}"), everyone(), Some(name.clone()))
            }
            (Goal::Destroy, None) => ("Destroy the enemy".into(), everyone(), None),
            _ => {
                let Some(name) = piece.and_then(Piece::unit).map(|n| units[n].name.clone()) else {
                    return;
                };
                (
                    format!("{} {name}", if goal == Goal::Destroy { "Destroy" } else { "Protect" }),
                    vec![name],
                    None,
                )
            }
        };
        self.mission.objectives.push(ObjectiveEntry {
            text,
            goal,
            units,
            place,
            ..Default::default()
        });
    }

    pub fn name(&self, piece: Piece) -> &str {
        match piece {
            Piece::Unit(unit) | Piece::Waypoint { unit, .. } => &self.mission.units[unit].name,
            Piece::Place(n) => &self.mission.places[n].name,
        }
    }

    /// Does nothing if the name is empty or another's.
    pub fn rename(&mut self, piece: Piece, name: &str) {
        let old = self.name(piece).to_owned();
        if name.trim().is_empty() || self.is_taken(name) && !name.eq_ignore_ascii_case(&old) {
            return;
        }
        match piece {
            Piece::Unit(unit) | Piece::Waypoint { unit, .. } => {
                self.mission.units[unit].name = name.into()
            }
            Piece::Place(n) => self.mission.places[n].name = name.into(),
        }
        // A namesake, as a copied line of a file leaves, keeps what mentions it.
        if name.eq_ignore_ascii_case(&old) || !self.is_taken(&old) {
            let raids = self.mission.units.iter_mut().flat_map(|unit| &mut unit.raids);
            let listed = self
                .mission
                .objectives
                .iter_mut()
                .flat_map(|entry| entry.units.iter_mut().chain(&mut entry.place));
            raids
                .chain(listed)
                .filter(|mention| mention.eq_ignore_ascii_case(&old))
                .for_each(|mention| name.clone_into(mention));
        }
    }

    /// An objective that is left with nothing goes too.
    pub fn delete(&mut self, piece: Piece) {
        let (name, mission) = (self.name(piece).to_owned(), &mut self.mission);
        let is_it = |other: &String| other.eq_ignore_ascii_case(&name);
        match piece {
            Piece::Waypoint { unit, point } => _ = mission.units[unit].route.remove(point),
            Piece::Place(n) => {
                mission.places.remove(n);
                mission.objectives.retain(|objective| !objective.place.as_ref().is_some_and(is_it));
            }
            Piece::Unit(n) => {
                mission.units.remove(n);
                if mission.units.iter().any(|unit| is_it(&unit.name)) {
                    return;
                }
                mission
                    .units
                    .iter_mut()
                    .for_each(|unit| _ = unit.raids.take_if(|prey| is_it(prey)));
                mission
                    .objectives
                    .iter_mut()
                    .for_each(|objective| objective.units.retain(|unit| !is_it(unit)));
                mission.objectives.retain(|objective| !objective.units.is_empty());
            }
        }
    }
}
