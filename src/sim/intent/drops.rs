//! A bomb remembers whom it was meant to fall beside, and how far off.

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::sim::grid::Best;
use crate::sim::weapons::ballistics::{foreseen, landing};
use crate::sim::{Scenario, Unit, UnitId, Weapon, World};

/// A toss is corrected by no more than this many times its own speed.
const MOST_CORRECTION: f32 = 3.0;

/// Where and when a bomb tossed along `aim` comes down.
struct Fall {
    at: Vec2,
    seconds: f32,
}

impl Fall {
    fn new(scenario: &Scenario, shooter: &Unit, weapon: &Weapon, aim: Vec3) -> Self {
        let velocity = weapon.launch_velocity(shooter, aim);
        let (at, seconds) = landing(&scenario.terrain, shooter.position, velocity, weapon);
        Self { at: at.xz(), seconds }
    }

    fn error_m(&self, target: &Unit) -> Vec2 {
        self.at - foreseen(target, self.seconds).xz()
    }

    /// The enemy on or under the surface that it falls nearest.
    fn nearest(
        &self,
        scenario: &Scenario,
        world: &World,
        shooter: &Unit,
        within_m: f32,
    ) -> Option<UnitId> {
        let mut best = Best::default();
        for target in
            world.living().filter(|unit| scenario.team(unit.id) != scenario.team(shooter.id))
        {
            let off_m = self.error_m(target).length();
            if off_m < within_m && !scenario.kind(target.id).motion.flies() {
                best.offer(off_m, target.id);
            }
        }
        best.id()
    }
}

pub fn meant_for(
    scenario: &Scenario,
    world: &World,
    shooter: &Unit,
    weapon: &Weapon,
    aim: Vec3,
) -> Option<UnitId> {
    Fall::new(scenario, shooter, weapon, aim).nearest(
        scenario,
        world,
        shooter,
        weapon.blast_m? * 1.5,
    )
}

pub fn error_m(
    scenario: &Scenario,
    shooter: &Unit,
    target: &Unit,
    weapon: &Weapon,
    aim: Vec3,
) -> Vec2 {
    Fall::new(scenario, shooter, weapon, aim).error_m(target)
}

/// The velocity that drops it as far from its target, or from the nearest other, as it was meant to.
pub fn toss(
    scenario: &Scenario,
    world: &World,
    shooter: &Unit,
    meant: UnitId,
    weapon: &Weapon,
    aim: Vec3,
    error_m: Vec2,
) -> Option<Vec3> {
    let fall = Fall::new(scenario, shooter, weapon, aim);
    let reach_m = weapon.speed_mps * MOST_CORRECTION * fall.seconds;
    let shift_to = |id: UnitId| {
        Some(error_m - fall.error_m(&world[id]))
            .filter(|shift| world[id].is_alive() && shift.length() < reach_m)
    };
    let shift =
        shift_to(meant).or_else(|| shift_to(fall.nearest(scenario, world, shooter, reach_m)?))?;
    Some(weapon.launch_velocity(shooter, aim) + (shift / fall.seconds).extend(0.0).xzy())
}
