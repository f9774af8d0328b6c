//! Intent for dropped shots: which enemy a bomb falls beside, and how far off.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::shots::Aiming;
use crate::sim::grid::Best;
use crate::sim::weapons::ballistics::{foreseen, landing};
use crate::sim::{Unit, UnitId};

/// Where and when a bomb comes down.
pub struct Fall<'a> {
    aiming: Aiming<'a>,
    at: Vec2,
    seconds: f32,
}

impl<'a> Fall<'a> {
    pub fn of(aiming: Aiming<'a>) -> Self {
        let Aiming { scenario, world, shooter, weapon, .. } = aiming;
        let (at, seconds) =
            landing(scenario.ground(world), shooter.position, aiming.velocity(), weapon);
        Self { aiming, at: at.xz(), seconds }
    }

    pub fn error_m(&self, target: &Unit) -> Vec2 {
        self.at - foreseen(target, self.seconds).xz()
    }

    /// The enemy on or under the surface that the bomb falls nearest to.
    pub fn nearest(&self, within_m: f32) -> Option<UnitId> {
        let mut best = Best::default();
        for target in self.aiming.enemies() {
            let off_m = self.error_m(target).length();
            if off_m < within_m && !self.aiming.scenario.kind(target.id).motion.flies() {
                best.offer(off_m, target.id);
            }
        }
        best.id()
    }

    /// The launch velocity that lands the bomb with its recorded error from its target, or else
    /// from the nearest other enemy.
    pub fn corrected(&self, meant: UnitId, error_m: Vec2) -> Option<Vec3> {
        let Aiming { scenario, world, weapon, .. } = self.aiming;
        let reach_m = weapon.speed_mps * scenario.tuning.intent.toss_correction * self.seconds;
        let shift_to = |id: UnitId| {
            Some(error_m - self.error_m(&world[id]))
                .filter(|shift| world[id].is_alive() && shift.length() < reach_m)
        };
        let shift = shift_to(meant).or_else(|| shift_to(self.nearest(reach_m)?))?;
        Some(self.aiming.velocity() + (shift / self.seconds).extend(0.0).xzy())
    }
}
