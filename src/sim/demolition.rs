//! Blasts dig pits, breach what is soft and fell trees. Tanks fell trees too, and what is cut loose
//! falls and crushes.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::check::{Checked, DURATION, LENGTH, SPEED, ranges};
use super::{DT, Event, EventKind, Projectile, Scenario, Tick, Unit, UnitId, World, damage, ticks};
use crate::ground::{Crater, FelledTree};

/// Tanks look for trees to fell this often.
const FELLING_TICKS: u32 = 6;
/// No boulder falls for longer.
const LONGEST_FALL_S: f32 = 6.0;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct GroundTuning {
    pub fatal_mps: f32,
    pub gravity_mps2: f32,
    pub crushes_per_tick: u32,
    pub blast_fells: f32,
    pub cover_m: f32,
    pub cover_trees: u32,
    pub spotted_m: f32,
    pub revealed_s: f32,
    pub repairs_below: f32,
    pub pad_m: f32,
}

impl GroundTuning {
    pub(super) fn check(&self) -> Checked {
        ranges!(self; fatal_mps in SPEED, gravity_mps2 in SPEED, blast_fells in 0.0..=1.0,
            cover_m in 1.0..=100.0, spotted_m in LENGTH, revealed_s in DURATION,
            repairs_below in 0.0..=1.0, pad_m in LENGTH, crushes_per_tick in 0..=1000, cover_trees in 1..=100);
        Ok(())
    }

    /// Where a boulder that was cut loose is after some seconds, if it meets nothing.
    pub fn fallen(&self, from: Vec3, seconds: f32) -> Vec3 {
        from - Vec3::Y * self.gravity_mps2 * seconds * seconds * 0.5
    }
}

/// Does to the ground what a shot's blast does.
pub fn blast(scenario: &Scenario, world: &mut World, shot: &Projectile, events: &mut Vec<Event>) {
    let (weapon, at) = (scenario.weapon(shot.weapon), shot.position);
    let (Some(tuning), Some(blast_m)) = (&scenario.tuning.ground, weapon.blast_m) else { return };
    fell_trees(scenario, world, at, (blast_m * tuning.blast_fells).min(100.0));
    let Some(radius_m) = weapon.digs_m else { return };
    let crater = Crater::new(at, radius_m, world.tick.0, shot.shooter.0);
    let ground = scenario.ground(world);
    if ground.distance_to_breakable(at) < (radius_m * 0.5).min(7.0) {
        if world.craters.add_breaches(&[crater]) {
            let boulders = scenario.ground(world).loosened_by(crater);
            let collapses = !boulders.is_empty() && world.craters.add_breaches(&boulders);
            events.push(EventKind::Breached { by: shot.shooter, at, collapses }.at(world.tick));
        }
    } else if ground.is_soil(at) {
        world.craters.add_pit(crater);
    }
}

fn fell_trees(scenario: &Scenario, world: &mut World, from: Vec3, within_m: f32) {
    let ground = scenario.ground(world);
    let Some(scenery) = ground.scenery else { return };
    for foot in scenery.trees_near(ground, from, within_m).collect::<Vec<_>>() {
        let away = (foot - from).xz().to_array().map(|m| (m * 4.0) as i8);
        world.craters.fell(FelledTree { foot: foot.xz().as_ivec2(), away, tick: world.tick.0 });
    }
}

pub fn flatten_trees(scenario: &Scenario, world: &mut World) {
    if scenario.tuning.ground.is_none() || !world.tick.0.is_multiple_of(FELLING_TICKS) {
        return;
    }
    let (ground, tanks) = (scenario.unbroken_ground(), &scenario.roster().tanks);
    tanks.iter().for_each(|&id| ground.prefetch_trees(world[id].position.xz()));
    for &id in tanks {
        let unit = &world[id];
        if unit.is_alive() && unit.velocity != Vec3::ZERO {
            let (at, within_m) = (unit.position, scenario.kind(id).radius_m + 2.0);
            fell_trees(scenario, world, at, within_m);
        }
    }
}

pub fn crush(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    let (Some(tuning), now) = (&scenario.tuning.ground, world.tick) else { return };
    let ground = scenario.ground(world);
    let age_s = |crater: &Crater| now.since(Tick(crater.tick)) as f32 * DT;
    let recent = world.craters.breaches().iter().rev().take_while(|it| age_s(it) < LONGEST_FALL_S);
    let mut struck: Vec<(UnitId, UnitId)> = Vec::new();
    for boulder in recent.filter(|crater| crater.fell) {
        let at = tuning.fallen(boulder.centre(), age_s(boulder));
        if at.y > ground.surface(boulder.centre()) {
            let is_under = |unit: &&Unit| {
                let reach_m = (boulder.radius_m() + scenario.kind(unit.id).radius_m) * 0.7;
                unit.position.distance(at) < reach_m && !world.is_immune(scenario, unit.id)
            };
            struck
                .extend(world.living().filter(is_under).map(|unit| (unit.id, UnitId(boulder.by))));
        }
    }
    for (id, by) in struck {
        // A friend's death is no kill.
        let by = if scenario.team(by) == scenario.team(id) { id } else { by };
        if world[id].is_alive() {
            damage::deal(&mut world[id], tuning.crushes_per_tick as u16, by, now, events);
        }
    }
}

/// Whether trees hide a vehicle from an observer. It gives itself away by firing.
pub fn is_in_cover(scenario: &Scenario, world: &World, unit: &Unit, from: Vec3) -> bool {
    let ground = scenario.ground(world);
    let Some((tuning, scenery)) = scenario.tuning.ground.as_ref().zip(ground.scenery) else {
        return false;
    };
    let trees = || scenery.trees_near(ground, unit.position, tuning.cover_m);
    scenario.kind(unit.id).is_vehicle()
        && from.distance(unit.position) > tuning.spotted_m
        && !unit.has_fired_within(ticks(tuning.revealed_s), world.tick)
        && (0.0..ground.floor(unit.position) + tuning.cover_m).contains(&unit.position.y)
        && trees().count() >= tuning.cover_trees as usize
}
