//! A vehicle's shield is the front of a sphere round it, and stops the enemy's shots from outside.
//!
//! The shield is "fired" many times a second while the trigger is held. So a take records whom it
//! faced, as it does for any shot, and turns it to that enemy in a past that has changed.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::grid::Best;
use crate::sim::weapons::projectiles::enter_sphere;
use crate::sim::{Aim, DT, Delivery, Scenario, Team, Tick, Unit, UnitId, World};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeldShield {
    pub facing: Aim,
    pub until: Tick,
}

impl Unit {
    /// The way that the unit's shield faces, while it is up. Choosing another weapon lowers it.
    pub fn raised_shield(&self, scenario: &Scenario, now: Tick) -> Option<Aim> {
        let shield = self.held_shield.filter(|shield| now <= shield.until && self.is_alive())?;
        let in_hand = scenario.weapon_of(self.id, self.controls.weapon)?;
        (in_hand.delivery == Delivery::Shield).then_some(shield.facing)
    }
}

/// The shields that are up in one tick.
pub struct RaisedShields(Vec<(UnitId, Vec3)>);

impl RaisedShields {
    pub fn of(scenario: &Scenario, world: &World) -> Self {
        let raised =
            |&id: &UnitId| Some((id, world[id].raised_shield(scenario, world.tick)?.direction()));
        Self(scenario.roster().shield_bearers.iter().filter_map(raised).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The first shield that stops something of `team`, and how far along this tick's path. The
    /// units have already moved, so the test is made in each one's own frame.
    pub fn meet(
        &self,
        scenario: &Scenario,
        world: &World,
        team: Team,
        (from, velocity): (Vec3, Vec3),
    ) -> Option<(f32, UnitId)> {
        let tuning = &scenario.tuning.moves;
        let mut first = Best::default();
        for &(id, facing) in self.0.iter().filter(|&&(id, _)| scenario.team(id) != team) {
            let holder = &world[id];
            let start = from - (holder.position - holder.velocity * DT);
            let path = (velocity - holder.velocity) * DT;
            let entered = enter_sphere(start, path, tuning.shield_radius_m);
            // What is inside the sphere already has come in from behind.
            if let Some(along) = entered.filter(|&along| along > 0.0) {
                let outwards = (start + path * along) / tuning.shield_radius_m;
                if outwards.dot(facing) >= libm::cosf(tuning.shield_arc_deg.to_radians()) {
                    first.offer(along, id);
                }
            }
        }
        first.found()
    }
}
