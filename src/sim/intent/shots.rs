//! A shot remembers whom it was meant for and by how much it was off.

use glam::{I16Vec2, Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::drops::Fall;
use crate::sim::weapons::firing::{Launch, triggered};
use crate::sim::{
    Aim, Controls, Delivery, Event, EventKind, Scenario, Take, Tick, Unit, UnitId, Weapon, World,
    ticks,
};

/// Shots lost closer together than this are one loss of purpose.
const ONE_LOSS_TICKS: u32 = 120;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Shot {
    pub tick: Tick,
    /// `None` for a shot at the scenery.
    pub target: Option<UnitId>,
    /// A fingerprint of the shooter and the target as they were.
    witness: u32,
    /// The miss right of and above a perfect lead, measured at the target. For a bomb, the miss
    /// east and south of the target.
    error_cm: I16Vec2,
    /// The shot is a torpedo with no lock, which is re-aimed but does not home.
    #[serde(default)]
    unguided: bool,
}

/// A shot as it is about to leave.
#[derive(Clone, Copy)]
pub struct Aiming<'a> {
    pub scenario: &'a Scenario,
    pub world: &'a World,
    pub shooter: &'a Unit,
    pub weapon: &'a Weapon,
    pub aim: Vec3,
}

impl Aiming<'_> {
    /// The enemy that this shot would be recorded as meant for.
    pub fn meant_for(self) -> Option<UnitId> {
        if self.weapon.reach_back().is_some() {
            // A time weapon changes its own target's past, so it must never be re-aimed.
            None
        } else if self.weapon.is_dropped() {
            Fall::of(self).nearest(self.weapon.blast_m? * 1.5)
        } else if self.weapon.delivery == Delivery::Shield {
            // A shield is wide, so its pilot need not face the enemy exactly.
            self.nearest_the_line(self.scenario.tuning.intent.retarget_cone_deg, |_| true)
        } else {
            self.nearest_the_line(self.scenario.tuning.intent.meant_cone_deg, |_| true)
        }
    }

    pub(super) fn velocity(&self) -> Vec3 {
        self.weapon.launch_velocity(self.shooter, self.aim)
    }

    pub(super) fn enemies(&self) -> impl Iterator<Item = &Unit> {
        let team = self.scenario.team(self.shooter.id);
        self.world.living().filter(move |unit| self.scenario.team(unit.id) != team)
    }

    fn error_m(self, target: &Unit) -> Vec2 {
        if self.weapon.is_dropped() {
            Fall::of(self).error_m(target)
        } else {
            self.sight(target).error_m(self.aim)
        }
    }
}

fn witness(shooter: &Unit, target: &Unit) -> u32 {
    let facts = [shooter.position, target.position, target.velocity, target.acceleration];
    let bytes = facts.map(|fact| fact.to_array().map(f32::to_le_bytes));
    let fingerprint = xxhash_rust::xxh3::xxh3_64(bytes.as_flattened().as_flattened());
    fingerprint as u32 ^ u32::from(target.is_alive())
}

/// The shot that these controls are about to fire, if any.
pub fn note_shot(
    scenario: &Scenario,
    world: &World,
    id: UnitId,
    controls: Controls,
) -> Option<Shot> {
    let (shooter, tick) = (&world[id], world.tick);
    let weapon = triggered(scenario, shooter, controls, tick)?;
    let locked = shooter.locked_on(weapon, tick);
    if locked.is_none() && weapon.needs_lock() {
        return None;
    }
    let aiming = Aiming { scenario, world, shooter, weapon, aim: controls.aim.direction() };
    let target = locked.or_else(|| aiming.meant_for());
    let (witness, error_m) = target
        .map_or((0, Vec2::ZERO), |id| (witness(shooter, &world[id]), aiming.error_m(&world[id])));
    Some(Shot {
        tick,
        target,
        witness,
        error_cm: (error_m * 100.0).as_i16vec2(),
        unguided: weapon.seeker.is_some() && locked.is_none(),
    })
}

/// The shot that a take fires at this tick. It comes from the take's list and not from its trigger,
/// so that each is fired once, however the weapon's reloading has fallen out of step.
pub fn replay_shot(
    scenario: &Scenario,
    world: &mut World,
    take: &Take,
    events: &mut Vec<Event>,
) -> Option<Launch> {
    let (now, shooter) = (world.tick, &mut world[take.unit]);
    let patience_ticks = ticks(scenario.tuning.intent.shot_patience_s);
    let overdue = shooter.owed_shot.is_some_and(|tick| now.since(tick) > patience_ticks);
    if overdue || take.shot_at(now).is_some() {
        let newest = take.shot_at(now).map(|shot| shot.tick);
        if std::mem::replace(&mut shooter.owed_shot, newest).is_some() {
            lose_shot(shooter, now, events);
        }
    }
    let shot = take.shot_at(shooter.owed_shot?)?;
    let controls = take.controls_at(shot.tick);
    let weapon = triggered(scenario, shooter, controls, now)?;
    shooter.owed_shot = None;

    let shooter = &world[take.unit];
    let aiming = Aiming { scenario, world, shooter, weapon, aim: controls.aim.direction() };
    let recorded = aiming.velocity();
    let launch = |velocity, target: Option<UnitId>| Launch {
        slot: controls.weapon,
        velocity,
        target: target.filter(|_| weapon.seeker.is_some() && !shot.unguided),
    };
    if shooter.is_displaced() && !weapon.is_dropped() && weapon.reach_back().is_none() {
        let Some((target, sight)) = aiming.nearest_enemy() else {
            lose_shot(&mut world[take.unit], now, events);
            return None;
        };
        world[take.unit].plan.note_shot_at(target, now);
        return Some(launch(sight.aim_with(Vec2::ZERO) * weapon.speed_mps, Some(target)));
    }
    let Some(meant) = shot.target else { return Some(launch(recorded, None)) };
    if shot.tick == now && shot.witness == witness(shooter, &world[meant]) {
        world[take.unit].plan.note_shot_at(meant, now);
        return Some(launch(recorded, Some(meant)));
    }
    let error_m = shot.error_cm.as_vec2() / 100.0;
    if weapon.is_dropped() {
        // A bomb with nobody to fall on is still worth laying.
        let tossed = Fall::of(aiming).corrected(meant, error_m);
        world[take.unit].reaimed = Some(now);
        return Some(launch(tossed.unwrap_or(recorded), None));
    }

    if weapon.delivery == Delivery::Shield {
        // A shield stays up even if the enemy that it faced is gone.
        let turned = aiming.reachable(&world[meant]).map(|sight| sight.aim_with(error_m));
        return Some(launch(turned.unwrap_or(recorded), None));
    }

    let found = aiming.retarget(meant);
    let shooter = &mut world[take.unit];
    let Some((target, sight)) = found else {
        lose_shot(shooter, now, events);
        return None;
    };
    shooter.reaimed = Some(now);
    shooter.plan.note_shot_at(target, now);
    // On a target of another size, a hit stays a hit and a miss a miss.
    let size = scenario.kind(target).radius_m / scenario.kind(meant).radius_m;
    Some(launch(sight.aim_with(error_m * size) * weapon.speed_mps, Some(target)))
}

/// A vehicle that a hook has taken off its route stands still, and faces the nearest enemy.
pub fn fight_where_it_is(scenario: &Scenario, world: &mut World, id: UnitId) {
    let shooter = &world[id];
    let controls = shooter.controls;
    let aim = controls.aim.direction();
    let nearest = scenario
        .weapon_of(id, controls.weapon)
        .and_then(|weapon| Aiming { scenario, world, shooter, weapon, aim }.nearest_enemy());
    let aim = nearest.map_or(controls.aim, |(_, sight)| Aim::along(sight.aim_with(Vec2::ZERO)));
    world[id].controls = Controls { aim, ..controls.moving(Vec3::ZERO) };
}

fn lose_shot(shooter: &mut Unit, now: Tick, events: &mut Vec<Event>) {
    let lately = shooter.reaimed.replace(now).is_some_and(|tick| now.since(tick) < ONE_LOSS_TICKS);
    if shooter.plan.target.take().is_some() || !lately {
        events.push(EventKind::PurposeLost { unit: shooter.id }.at(now));
    }
}
