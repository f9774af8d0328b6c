//! Making an objective of a piece.

use glam::Vec2;

use super::placing::append;
use super::{Editor, PIECE_DEFAULTS, Piece};
use crate::files::mission::ObjectiveEntry;
use crate::sim::{Goal, MAX_ROWS, Team};

impl Editor {
    /// The goal that an objective about this piece would have, if it can be one.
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
        let name = piece.name(&self.mission);
        let verb = match goal {
            Goal::Destroy => "Destroy",
            Goal::Protect => "Protect",
            Goal::Reach => "Get to",
            Goal::Escort => "Escort",
            Goal::Deliver => "Bring back",
        };
        let text = format!("{verb} {}", piece.label(&self.mission));
        let mut entry = ObjectiveEntry { text, goal, ..Default::default() };
        match goal {
            Goal::Reach => {
                entry.units = self.squad();
                entry.place = Some(name);
            }
            Goal::Deliver => {
                entry.things = vec![name];
                entry.place = self.find_or_add_place(self.squad_start().unwrap_or_default());
            }
            Goal::Escort => {
                let unit = piece.unit().map(|n| &self.mission.units[n]);
                let end = unit.map(|unit| *unit.route.last().unwrap_or(&unit.at));
                entry.units = vec![name];
                entry.place = self.find_or_add_place(end.unwrap_or_default());
            }
            Goal::Destroy | Goal::Protect => entry.units = vec![name],
        }
        append(&mut self.mission.objectives, entry, MAX_ROWS);
    }

    /// Adds one objective to destroy every red unit that can be destroyed.
    pub fn add_destroy_all_objective(&mut self) {
        let units = (0..self.mission.units.len()).map(Piece::Unit);
        let enemies = units.filter(|&unit| self.goal_for(unit) == Some(Goal::Destroy));
        let entry = ObjectiveEntry {
            text: "Destroy the enemy".into(),
            goal: Goal::Destroy,
            units: enemies.map(|enemy| enemy.name(&self.mission)).collect(),
            ..Default::default()
        };
        append(&mut self.mission.objectives, entry, MAX_ROWS);
    }

    fn squad_start(&self) -> Option<Vec2> {
        Piece::named(&self.mission, self.squad().first()?)?.position(&self.mission)
    }

    /// Returns the name of a place near `at`.
    fn find_or_add_place(&mut self, at: Vec2) -> Option<String> {
        let mut places = self.mission.places.iter();
        let near = places.position(|place| place.at.distance(at) < PIECE_DEFAULTS.reuse_place_m);
        let place = near.map(Piece::Place).or_else(|| self.add_place(at))?;
        Some(place.name(&self.mission))
    }
}
