//! Tying pieces together: objectives, and what a thing or a trigger has to do with a unit.

use glam::Vec2;

use super::pieces::append;
use super::{Editor, Piece};
use crate::files::mission::{ObjectiveEntry, TriggerEntry, When};
use crate::sim::{Goal, Kind, MAX_ROWS, Team};

/// A part of a mission that names other pieces, by the position of its unit, thing or trigger.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Link {
    Raids(usize),
    HeldBy(usize),
    Opens(usize),
    Watches(usize),
    Deploys(usize),
    Sends(usize),
}

/// Takes a name off a list, or else adds it.
pub fn toggle(names: &mut Vec<String>, name: &str) {
    if names.extract_if(.., |other| other.eq_ignore_ascii_case(name)).count() == 0 {
        names.push(name.into());
    }
}

impl Link {
    /// Whether it can name more than one.
    pub fn is_list(self) -> bool {
        matches!(self, Self::Watches(_) | Self::Deploys(_) | Self::Sends(_))
    }

    pub fn owner(self) -> Piece {
        match self {
            Self::Raids(n) => Piece::Unit(n),
            Self::HeldBy(n) | Self::Opens(n) => Piece::Thing(n),
            Self::Watches(n) | Self::Deploys(n) | Self::Sends(n) => Piece::Trigger(n),
        }
    }
}

impl Editor {
    pub fn linked(&self, link: Link) -> &[String] {
        let mission = &self.mission;
        match link {
            Link::Raids(n) => mission.units[n].raids.as_slice(),
            Link::HeldBy(n) => mission.things[n].held_by.as_slice(),
            Link::Opens(n) => mission.things[n].opens.as_slice(),
            Link::Watches(n) => &mission.triggers[n].of,
            Link::Deploys(n) => &mission.triggers[n].deploy,
            Link::Sends(n) => &mission.triggers[n].send,
        }
    }

    pub fn can_link(&self, link: Link, piece: Piece) -> bool {
        let (mission, when) = (&self.mission, |n: usize| self.mission.triggers[n].when);
        match (link, piece) {
            (Link::Watches(n), _) if when(n) == When::Taken => matches!(piece, Piece::Thing(_)),
            (Link::Watches(n), Piece::Unit(unit)) => match when(n) {
                When::Start => false,
                When::Opened => self.is_gate(unit),
                _ => !self.is_gate(unit),
            },
            (Link::Raids(n), Piece::Unit(unit)) => {
                mission.units[n].team != mission.units[unit].team
            }
            (Link::Opens(_), Piece::Unit(unit)) => self.is_gate(unit),
            (Link::HeldBy(_), Piece::Unit(unit)) => !self.is_gate(unit),
            (Link::Sends(_), Piece::Unit(unit)) => self.kind_of(unit).is_some_and(Kind::is_vehicle),
            (Link::Deploys(_), Piece::Unit(_)) => true,
            _ => false,
        }
    }

    /// Makes the link to a name, or breaks it if it is there.
    pub fn toggle_link(&mut self, link: Link, name: &str) {
        let (here, mission) = (self.spot(link.owner()), &mut self.mission);
        let flip = |one: &mut Option<String>| {
            *one = one.take().is_none_or(|old| !old.eq_ignore_ascii_case(name)).then(|| name.into())
        };
        match link {
            Link::Raids(n) => flip(&mut mission.units[n].raids),
            Link::Opens(n) => flip(&mut mission.things[n].opens),
            Link::HeldBy(n) => {
                let thing = &mut mission.things[n];
                flip(&mut thing.held_by);
                thing.at = here.filter(|_| thing.held_by.is_none());
            }
            Link::Watches(n) => toggle(&mut mission.triggers[n].of, name),
            Link::Deploys(n) => toggle(&mut mission.triggers[n].deploy, name),
            Link::Sends(n) => {
                let TriggerEntry { send, to, .. } = &mut mission.triggers[n];
                toggle(send, name);
                to.take_if(|_| send.is_empty());
            }
        }
    }

    /// It stops watching what the new condition cannot be about, and stays where it is drawn.
    pub fn set_condition(&mut self, n: usize, when: When) {
        let at = self.spot(Piece::Trigger(n));
        self.mission.triggers[n] = TriggerEntry { when, at, ..self.mission.triggers[n].clone() };
        let mut of = self.mission.triggers[n].of.clone();
        of.retain(|name| self.named(name).is_some_and(|it| self.can_link(Link::Watches(n), it)));
        self.mission.triggers[n].of = of;
    }

    /// The objective that a piece suggests, if any.
    pub fn goal_for(&self, piece: Piece) -> Option<Goal> {
        match piece {
            Piece::Place(_) => Some(Goal::Reach),
            Piece::Thing(_) => Some(Goal::Deliver),
            _ => {
                let unit = &self.mission.units[piece.unit().filter(|&n| !self.is_gate(n))?];
                Some(match unit.team {
                    Team::Red => Goal::Destroy,
                    Team::Blue if unit.convoy => Goal::Escort,
                    Team::Blue => Goal::Protect,
                })
            }
        }
    }

    /// A convoy is escorted to the end of its route, and a thing brought to where the squad starts.
    pub fn add_objective(&mut self, piece: Piece) {
        let Some(goal) = self.goal_for(piece) else { return };
        let name = self.name(piece);
        let verb = match goal {
            Goal::Destroy => "Destroy",
            Goal::Protect => "Protect",
            Goal::Reach => "Get to",
            Goal::Escort => "Escort",
            Goal::Deliver => "Bring back",
        };
        let mut entry =
            ObjectiveEntry { text: format!("{verb} {name}"), goal, ..Default::default() };
        match goal {
            Goal::Reach => (entry.units, entry.place) = (self.squad(), Some(name)),
            Goal::Deliver => {
                let home = self.squad().first().and_then(|first| self.spot(self.named(first)?));
                (entry.things, entry.place) = (vec![name], self.place_by(home.unwrap_or_default()));
            }
            Goal::Escort => {
                let unit = piece.unit().map(|n| &self.mission.units[n]);
                let end = unit.map(|unit| *unit.route.last().unwrap_or(&unit.at));
                (entry.units, entry.place) = (vec![name], self.place_by(end.unwrap_or_default()));
            }
            Goal::Destroy | Goal::Protect => entry.units = vec![name],
        }
        append(&mut self.mission.objectives, entry, MAX_ROWS);
    }

    /// To destroy every red unit that can be.
    pub fn add_rout(&mut self) {
        let units = (0..self.mission.units.len()).map(Piece::Unit);
        let enemies = units.filter(|&unit| self.goal_for(unit) == Some(Goal::Destroy));
        let (text, units) = ("Destroy the enemy".into(), enemies.map(|it| self.name(it)).collect());
        let entry = ObjectiveEntry { text, goal: Goal::Destroy, units, ..Default::default() };
        append(&mut self.mission.objectives, entry, MAX_ROWS);
    }

    /// The name of a place that is already there, or of a new one.
    fn place_by(&mut self, at: Vec2) -> Option<String> {
        const NEAR_M: f32 = 100.0;
        let near = self.mission.places.iter().position(|place| place.at.distance(at) < NEAR_M);
        let place = near.map(Piece::Place).or_else(|| self.add_place(at))?;
        Some(self.name(place))
    }
}
