//! What the tuning says about the mission's units. A `unit` here is a place in the mission's list.

use super::{Editor, toggle_name};
use crate::sim::{Kind, Service, Team};

impl Editor {
    /// Returns `None` if the mission names a kind that does not exist.
    pub fn kind_of(&self, unit: usize) -> Option<&Kind> {
        let tuning = &self.draft.tuning;
        let id = tuning.kind_named(&self.mission.units[unit].kind)?;
        Some(&tuning.kinds[usize::from(id.0)])
    }

    pub fn is_gate(&self, unit: usize) -> bool {
        self.kind_of(unit).is_some_and(|kind| matches!(kind.service, Some(Service::Gate)))
    }

    pub(super) fn is_vehicle(&self, unit: usize) -> bool {
        self.kind_of(unit).is_some_and(Kind::is_vehicle)
    }

    /// The names of the vehicles that the player commands.
    pub(super) fn squad(&self) -> Vec<String> {
        let mut names = Vec::new();
        for (n, unit) in self.mission.units.iter().enumerate() {
            if unit.team == Team::Blue && !unit.convoy && self.is_vehicle(n) {
                names.push(unit.name.clone());
            }
        }
        names
    }

    pub fn weapons_of(&self, unit: usize) -> &[String] {
        match &self.mission.units[unit].weapons {
            Some(own) => own,
            None => self.kind_of(unit).map_or(&[], |kind| &kind.weapons),
        }
    }

    /// A unit that ends up with its kind's weapons lists none, so that it follows a later retune.
    pub fn toggle_weapon(&mut self, unit: usize, weapon: &str) {
        let mut weapons = self.weapons_of(unit).to_vec();
        toggle_name(&mut weapons, weapon);
        let is_usual = self.kind_of(unit).is_some_and(|kind| kind.weapons == weapons);
        self.mission.units[unit].weapons = (!is_usual).then_some(weapons);
    }
}
