//! Armour that stops a blow altogether: a plate that turns to face its unit's target, and a shell.
//! A chord breaks either.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::check::{ANGLE, Checked, TURN, ranges};
use super::{DT, Scenario, Unit, World, bearing, turn_between};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Plate {
    /// How far the plate reaches to either side of the unit's heading.
    pub arc_deg: f32,
    pub turn_dps: f32,
}

impl Plate {
    pub(super) fn check(&self) -> Checked {
        ranges!(self; arc_deg in ANGLE, turn_dps in TURN);
        Ok(())
    }
}

impl Unit {
    pub fn has_shell(&self, scenario: &Scenario) -> bool {
        scenario.kind(self.id).shell && !self.is_cracked
    }

    /// Whether the unit's armour stops a blow that comes from this direction.
    pub fn deflects(&self, scenario: &Scenario, from: Vec3) -> bool {
        let covers = |plate: &Plate| {
            turn_between(self.heading, bearing(from.xz())).abs() <= plate.arc_deg.to_radians()
        };
        let plate = scenario.kind(self.id).plate.as_ref().filter(|_| !self.is_cracked);
        self.has_shell(scenario) || plate.is_some_and(covers)
    }

    /// The damage that a blow does to the unit once it has got past any plate or shell.
    pub(super) fn harm_from(&self, scenario: &Scenario, force: u16) -> u16 {
        if self.is_cracked { force.max(1) } else { scenario.kind(self.id).harm_from(force) }
    }
}

pub fn turn_plates(scenario: &Scenario, world: &mut World) {
    for &id in &scenario.roster().plated {
        let (Some(plate), Some(target)) = (&scenario.kind(id).plate, world[id].plan.target) else {
            continue;
        };
        let towards = bearing((world[target].position - world[id].position).xz());
        let most = plate.turn_dps.to_radians() * DT;
        let unit = &mut world[id];
        if unit.is_alive() {
            let turn = turn_between(unit.heading, towards).clamp(-most, most);
            unit.heading = turn_between(0.0, unit.heading + turn);
        }
    }
}
