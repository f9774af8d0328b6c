//! A seeker locks on to an enemy that is held near the aim, in range and in sight or on sonar. A
//! weapon that warns before it fires winds up in the same way, and flares do not stop it.

use serde::{Deserialize, Serialize};

use crate::sim::grid::{Best, Grid};
use crate::sim::{
    Event, EventKind, Pilot, Scenario, Tick, Unit, UnitId, Weapon, World, senses, ticks,
};

/// Sight is costly to test, so locks are looked at this seldom.
const CHECK_TICKS: u32 = 6;
const WIND_UP_CONE_DEG: f32 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lock {
    pub target: UnitId,
    pub since: Tick,
}

impl Lock {
    /// The lock's progress from 0 to 1, where 1 means that the seeker can be fired.
    pub fn progress(self, weapon: &Weapon, now: Tick) -> f32 {
        let needed = weapon.lock_s().map_or(1, |seconds| ticks(seconds).max(1));
        now.since(self.since).min(needed) as f32 / needed as f32
    }
}

impl Weapon {
    fn lock_s(&self) -> Option<f32> {
        self.warns_s.or(self.seeker.as_ref().map(|seeker| seeker.lock_s))
    }
}

impl Unit {
    /// The target of a weapon that is winding up to fire, and its progress from 0 to 1.
    pub fn winding_up(&self, scenario: &Scenario, now: Tick) -> Option<(UnitId, f32)> {
        let lock = self.lock?;
        let weapon = scenario.weapon_of(self.id, self.controls.weapon)?;
        let is_loaded = self.racks[usize::from(self.controls.weapon)].is_ready(weapon, now);
        (weapon.warns_s.is_some() && is_loaded).then(|| (lock.target, lock.progress(weapon, now)))
    }

    /// The enemy on which this weapon has a finished lock.
    pub fn locked_on(&self, weapon: &Weapon, now: Tick) -> Option<UnitId> {
        self.lock
            .filter(|lock| weapon.lock_s().is_some() && lock.progress(weapon, now) >= 1.0)
            .map(|lock| lock.target)
    }
}

pub fn track(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let now = world.tick;
    let first = now.0.next_multiple_of(CHECK_TICKS) - now.0;
    for id in (first as u16..world.units.len() as u16).step_by(CHECK_TICKS as usize).map(UnitId) {
        let unit = &world[id];
        let target = in_the_cone(scenario, world, grid, unit);
        let kept = unit.lock.filter(|lock| Some(lock.target) == target);
        world[id].lock = kept.or(target.map(|target| Lock { target, since: now }));
        if kept.is_none()
            && let Some((target, _)) = world[id].winding_up(scenario, now)
        {
            events.push(EventKind::Warned { by: id, target }.at(now));
        }
    }
}

fn in_the_cone(scenario: &Scenario, world: &World, grid: &Grid, unit: &Unit) -> Option<UnitId> {
    let weapon = scenario.weapon_of(unit.id, unit.controls.weapon).filter(|_| unit.is_alive())?;
    let winds_up = weapon.warns_s.is_some();
    if winds_up && !unit.racks[usize::from(unit.controls.weapon)].is_ready(weapon, world.tick) {
        return None;
    }
    let cone_deg = if winds_up { WIND_UP_CONE_DEG } else { weapon.seeker.as_ref()?.lock_cone_deg };
    let least_cosine = libm::cosf(cone_deg.to_radians());
    let aim = unit.controls.aim.direction();
    // A seeker's lock outlasts a moment's cover, which saves most tests of sight.
    let beat = (world.tick.0 + u32::from(unit.id.0)) / CHECK_TICKS;
    let is_trusted = |id| {
        unit.lock.is_some_and(|lock| lock.target == id)
            && !winds_up
            && !beat.is_multiple_of(scenario.tuning.pacing.lock_checks_per_sight)
    };
    let cosine_to = |id: UnitId| {
        let (direction, distance_m) = (world[id].position - unit.position).normalize_and_length();
        let cosine = direction.dot(aim);
        (world[id].is_alive()
            && cosine >= least_cosine
            && distance_m <= weapon.range_m
            && weapon.can_harm(scenario, &world[id])
            && (winds_up || !world[id].is_flaring(scenario, world.tick))
            && (is_trusted(id) || senses::has_clear_line(scenario, world, unit, &world[id])))
        .then_some(cosine)
    };
    if winds_up && unit.pilot == Pilot::Auto {
        return unit.plan.target.filter(|&id| cosine_to(id).is_some());
    }
    if let Some(lock) = unit.lock.filter(|lock| cosine_to(lock.target).is_some()) {
        return Some(lock.target);
    }
    let mut best = Best::default();
    grid.near_in_any_order(unit.position, weapon.range_m, |id| {
        if scenario.team(id) != scenario.team(unit.id)
            && let Some(cosine) = cosine_to(id)
        {
            best.offer(-cosine, id);
        }
    });
    best.id()
}
