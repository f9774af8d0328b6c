//! The pieces of a mission that can be selected on the map, with their names and positions.

use glam::{Vec2, Vec3Swizzles};

use crate::files::mission::{Mission, ThingEntry, TriggerEntry};

/// Something on the map, by its place in one of the mission's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piece {
    Unit(usize),
    Waypoint {
        unit: usize,
        point: usize,
    },
    Place(usize),
    ControlPoint(usize),
    Thing(usize),
    Trigger(usize),
    /// Where a trigger sends units.
    Destination(usize),
    /// The entrance of a wormhole or a portal.
    Wormhole(usize),
    /// A wormhole's far side, if that is elsewhere.
    Exit(usize),
    Token(usize),
    /// One of the points of a cave, a rock, a wall or a lamp.
    Shape {
        shape: usize,
        point: usize,
    },
}

impl Piece {
    /// The piece that a name means. Names match in any letter case.
    pub fn named(mission: &Mission, name: &str) -> Option<Self> {
        Self::all_named(mission, name).next()
    }

    pub fn unit_named(mission: &Mission, name: &str) -> Option<Self> {
        Self::named(mission, name).filter(|piece| piece.unit().is_some())
    }

    /// A file may give several pieces one name. They come in the order in which the game looks.
    pub(super) fn all_named(mission: &Mission, name: &str) -> impl Iterator<Item = Self> {
        let Mission { units, things, places, wormholes, .. } = mission;
        let units = units.iter().enumerate().map(|(n, it)| (Self::Unit(n), &it.name));
        let things = things.iter().enumerate().map(|(n, it)| (Self::Thing(n), &it.name));
        let places = places.iter().enumerate().map(|(n, it)| (Self::Place(n), &it.name));
        let wormholes = wormholes.iter().enumerate().map(|(n, it)| (Self::Wormhole(n), &it.name));
        let all = units.chain(things).chain(places).chain(wormholes);
        all.filter(|(_, own)| own.eq_ignore_ascii_case(name)).map(|(piece, _)| piece)
    }

    /// The unit, trigger or wormhole that this point belongs to. Any other piece is its own owner.
    pub fn owner(self) -> Self {
        match self {
            Self::Waypoint { unit, .. } => Self::Unit(unit),
            Self::Destination(n) => Self::Trigger(n),
            Self::Exit(n) => Self::Wormhole(n),
            Self::Shape { shape, .. } => Self::Shape { shape, point: 0 },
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
            Self::Trigger(n) | Self::Destination(n) => Some(n),
            _ => None,
        }
    }

    /// A trigger, a token or a shape is known only by its number.
    pub fn name(self, mission: &Mission) -> String {
        match self {
            Self::Unit(unit) | Self::Waypoint { unit, .. } => mission.units[unit].name.clone(),
            Self::Place(n) => mission.places[n].name.clone(),
            Self::ControlPoint(n) => mission.points[n].name.clone(),
            Self::Thing(n) => mission.things[n].name.clone(),
            Self::Trigger(n) | Self::Destination(n) => format!("trigger {}", n + 1),
            Self::Wormhole(n) | Self::Exit(n) => mission.wormholes[n].name.clone(),
            Self::Token(n) => format!("token {}", n + 1),
            Self::Shape { shape, .. } => {
                format!("{} {}", mission.shapes[shape].kind.name(), shape + 1)
            }
        }
    }

    /// What a player sees it called.
    pub fn label(self, mission: &Mission) -> String {
        let label = match self.owner() {
            Self::Unit(n) => mission.units[n].label.clone(),
            Self::Thing(n) => mission.things[n].label.clone(),
            _ => None,
        };
        label.unwrap_or_else(|| self.name(mission))
    }

    /// Returns `None` if the piece no longer exists, as after an undo. A held thing is at its holder,
    /// and a trigger with no position of its own is at the first piece that it names.
    pub fn position(self, mission: &Mission) -> Option<Vec2> {
        match self {
            Self::Unit(n) => Some(mission.units.get(n)?.at),
            Self::Waypoint { unit, point } => mission.units.get(unit)?.route.get(point).copied(),
            Self::Place(n) => Some(mission.places.get(n)?.at),
            Self::ControlPoint(n) => Some(mission.points.get(n)?.at),
            Self::Thing(n) => {
                let ThingEntry { at, held_by, .. } = mission.things.get(n)?;
                let at_holder = || Self::unit_named(mission, held_by.as_ref()?)?.position(mission);
                Some(at.or_else(at_holder).unwrap_or_default())
            }
            Self::Trigger(n) => {
                let TriggerEntry { at, of, deploy, send, .. } = mission.triggers.get(n)?;
                let mut names = of.iter().chain(deploy).chain(send);
                let at_first = || names.find_map(|it| Self::named(mission, it)?.position(mission));
                Some(at.or_else(at_first).unwrap_or_default())
            }
            Self::Destination(n) => mission.triggers.get(n)?.to,
            Self::Wormhole(n) => Some(mission.wormholes.get(n)?.at),
            Self::Exit(n) => mission.wormholes.get(n)?.to,
            Self::Token(n) => Some(mission.tokens.get(n)?.at),
            Self::Shape { shape, point } => {
                Some(mission.shapes.get(shape)?.points.get(point)?.xz())
            }
        }
    }

    /// Moving a held thing takes it from its holder.
    pub fn move_to(self, mission: &mut Mission, at: Vec2) {
        if self.position(mission).is_none() {
            return;
        }
        let at = at.round();
        match self {
            Self::Unit(n) => {
                let by = at - std::mem::replace(&mut mission.units[n].at, at);
                let boss = mission.units[n].name.clone();
                let rides = |part: &String| part.eq_ignore_ascii_case(&boss);
                for part in
                    mission.units.iter_mut().filter(|it| it.part_of.as_ref().is_some_and(rides))
                {
                    part.at += by;
                }
            }
            Self::Waypoint { unit, point } => mission.units[unit].route[point] = at,
            Self::Place(n) => mission.places[n].at = at,
            Self::ControlPoint(n) => mission.points[n].at = at,
            Self::Thing(n) => {
                mission.things[n].at = Some(at);
                mission.things[n].held_by = None;
            }
            Self::Trigger(n) => mission.triggers[n].at = Some(at),
            Self::Destination(n) => mission.triggers[n].to = Some(at),
            Self::Wormhole(n) => mission.wormholes[n].at = at,
            Self::Exit(n) => mission.wormholes[n].to = Some(at),
            Self::Token(n) => mission.tokens[n].at = at,
            Self::Shape { shape, point } => {
                let point = &mut mission.shapes[shape].points[point];
                *point = at.extend(point.y).xzy();
            }
        }
    }
}

/// Brings wormholes, tokens and control points in to the edge of a map that has shrunk.
pub fn pull_onto_map(mission: &mut Mission, half_size: Vec2) {
    let half = half_size.floor();
    for wormhole in &mut mission.wormholes {
        wormhole.at = wormhole.at.clamp(-half, half);
        wormhole.to = wormhole.to.map(|to| to.clamp(-half, half));
    }
    for point in &mut mission.points {
        point.at = point.at.clamp(-half, half);
    }
    for token in &mut mission.tokens {
        token.at = token.at.clamp(-half, half);
    }
}
