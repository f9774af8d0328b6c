//! A seeker locks on to an enemy that is held near the aim, in range and in sight or on sonar.

use serde::{Deserialize, Serialize};

use crate::sim::grid::{Best, Grid};
use crate::sim::{Scenario, Tick, Unit, UnitId, Weapon, World, senses, ticks};

/// Sight is costly to test, so locks are looked at this seldom.
const CHECK_TICKS: u32 = 6;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub target: UnitId,
    pub since: Tick,
}

impl Lock {
    /// The lock's progress from 0 to 1, where 1 means that the seeker can be fired.
    pub fn progress(self, weapon: &Weapon, now: Tick) -> f32 {
        let needed = weapon.seeker.as_ref().map_or(1, |seeker| ticks(seeker.lock_s).max(1));
        now.since(self.since).min(needed) as f32 / needed as f32
    }
}

impl Unit {
    /// The enemy on which this weapon has a finished lock.
    pub fn locked_on(&self, weapon: &Weapon, now: Tick) -> Option<UnitId> {
        self.lock
            .filter(|lock| weapon.seeker.is_some() && lock.progress(weapon, now) >= 1.0)
            .map(|lock| lock.target)
    }
}

pub fn track(scenario: &Scenario, world: &mut World, grid: &Grid) {
    let now = world.tick;
    for id in scenario.ids().filter(|id| (now.0 + u32::from(id.0)).is_multiple_of(CHECK_TICKS)) {
        let unit = &world[id];
        let target = in_the_cone(scenario, world, grid, unit);
        let kept = unit.lock.filter(|lock| Some(lock.target) == target);
        world[id].lock = kept.or(target.map(|target| Lock { target, since: now }));
    }
}

fn in_the_cone(scenario: &Scenario, world: &World, grid: &Grid, unit: &Unit) -> Option<UnitId> {
    let weapon = scenario.weapon_of(unit.id, unit.controls.weapon).filter(|_| unit.is_alive())?;
    let least_cosine = libm::cosf(weapon.seeker.as_ref()?.lock_cone_deg.to_radians());
    let aim = unit.controls.aim.direction();
    let cosine_to = |id: UnitId| {
        let (direction, distance_m) = (world[id].position - unit.position).normalize_and_length();
        let cosine = direction.dot(aim);
        (world[id].is_alive()
            && cosine >= least_cosine
            && distance_m <= weapon.range_m
            && weapon.can_harm(scenario, &world[id])
            && !world[id].is_flaring(scenario, world.tick)
            && senses::has_clear_line(scenario, world.tick, unit, &world[id]))
        .then_some(cosine)
    };
    if let Some(lock) = unit.lock.filter(|lock| cosine_to(lock.target).is_some()) {
        return Some(lock.target);
    }
    let mut best = Best::default();
    grid.near(unit.position, weapon.range_m, |id| {
        if scenario.team(id) != scenario.team(unit.id)
            && let Some(cosine) = cosine_to(id)
        {
            best.offer(-cosine, id);
        }
    });
    best.id()
}
