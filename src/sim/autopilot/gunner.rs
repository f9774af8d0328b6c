//! An autopilot's aim and trigger. The gunner is meant to be beatable: its aim lags and wobbles,
//! and it fires in bursts.

use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use super::Tactic;
use crate::sim::chance::{self, Purpose};
use crate::sim::weapons::Prey;
use crate::sim::{
    Aim, Controls, DT, Delivery, Scenario, Tick, Unit, UnitId, Weapon, World, aim_point, bearing,
    ticks,
};

pub fn wobble(scenario: &Scenario, id: UnitId, now: Tick) -> Aim {
    let most = scenario.tuning.autopilot.wobble_deg.to_radians();
    let held_ticks = ticks(scenario.tuning.tactics.wobble_s);
    let off = |purpose| chance::held(scenario.seed, id, now, held_ticks, purpose) * most;
    Aim::from_radians(off(Purpose::AimYaw), off(Purpose::AimPitch))
}

/// Whether an autopilot would turn this weapon on that target. Bombs, time weapons and the moves
/// for two are left to players.
pub fn suits(scenario: &Scenario, weapon: &Weapon, target: &Unit) -> bool {
    let prey = if scenario.kind(target.id).motion.flies() { Prey::Air } else { Prey::Surface };
    (weapon.shoots() || weapon.delivery == Delivery::Ram)
        && !weapon.is_dropped()
        && weapon.reach_back().is_none()
        && weapon.prey.is_none_or(|own| own == prey)
        && weapon.can_harm(scenario, target)
}

/// Picks a weapon slot: the last magazine weapon that has waited its turn and reaches the target,
/// or else the first weapon that suits.
pub fn choose_weapon(scenario: &Scenario, world: &World, unit: &Unit) -> u8 {
    let Some(target) = unit.plan.target.map(|id| &world[id]) else { return 0 };
    let distance_m = target.position.distance(unit.position);
    let fit = || {
        let all = scenario.weapons_of(unit.id).zip(unit.racks).zip(0..);
        all.filter(|((weapon, _), _)| {
            weapon.works_from(unit)
                && suits(scenario, weapon, target)
                && !(unit.plan.spares_seekers && weapon.needs_lock())
        })
    };
    let due = fit().filter(|((weapon, rack), _)| {
        let waited = |seconds| world.tick >= rack.full + ticks(seconds);
        distance_m < weapon.range_m * 0.8
            && weapon.magazine.as_ref().is_some_and(|magazine| waited(magazine.autopilot_waits_s))
    });
    due.last().or_else(|| fit().next()).map_or(0, |(_, slot)| slot)
}

/// Whether the autopilot fires flares now. It notices only some of the seekers that hunt it.
pub fn wants_flares(scenario: &Scenario, unit: &Unit, now: Tick) -> bool {
    let tactics = &scenario.tuning.tactics;
    unit.is_hunted(now)
        && chance::held(scenario.seed, unit.id, now, ticks(tactics.alertness_s), Purpose::Flares)
            > tactics.alert_above
}

/// Where a gunner wants to aim, and whether it will fire once it does.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sighting {
    aim: Aim,
    will_fire: bool,
}

pub fn sight(scenario: &Scenario, world: &World, unit: &Unit) -> Sighting {
    let tuning = &scenario.tuning.autopilot;
    let weapon = scenario.weapon_of(unit.id, unit.controls.weapon);
    let target = unit.plan.target.map(|id| &world[id]).filter(|target| target.is_alive());
    let (aim, will_fire) = match target.zip(weapon) {
        Some((target, weapon)) => {
            let line = target.position - unit.position;
            let distance_m = line.length();
            let lead_s = if weapon.seeker.is_some() { 0.0 } else { distance_m / weapon.speed_mps };
            // A sighting is kept for some ticks, so it is taken for the middle of them.
            let stale_s = (scenario.tuning.pacing.steering_ticks - 1) as f32 * DT * 0.5;
            let drift = (target.velocity - unit.velocity) * stale_s;
            let led = match weapon.gravity() > 0.0 {
                true => aim_point(unit.position, target, weapon) - unit.position,
                false => line + target.velocity * lead_s * tuning.lead_share,
            };
            let (exact, off) =
                (Aim::along(if stale_s > 0.0 { led + drift } else { led }), unit.plan.wobble);
            let yaw = exact.yaw.wrapping_add(off.yaw);
            let aim = Aim { yaw, pitch: exact.pitch.saturating_add(off.pitch) };
            (
                aim,
                distance_m < weapon.range_m
                    && !(unit.plan.blind || unit.plan.holds_fire)
                    && !(unit.plan.spares_seekers && weapon.needs_lock())
                    && has_trigger_down(scenario, world.tick, unit, weapon)
                    && suits(scenario, weapon, target),
            )
        }
        None => (Aim::from_radians(idle_bearing(world, unit), 0.0), false),
    };
    Sighting { aim, will_fire }
}

/// Turns the aim towards a sighting for one tick, and fires if it is near enough.
#[inline]
pub fn follow(scenario: &Scenario, controls: &mut Controls, sighting: Sighting) {
    let tuning = &scenario.tuning.autopilot;
    let (aim, wanted) = (controls.aim, sighting.aim);
    let error =
        [wanted.yaw.wrapping_sub(aim.yaw), wanted.pitch.wrapping_sub(aim.pitch)].map(f32::from);
    let steps = |degrees: f32| degrees * (65536.0 / 360.0);
    let on_target_deg = scenario.tuning.tactics.on_target_deg;
    let fastest = steps(tuning.aim_dps) * DT;
    let [yaw, pitch] =
        error.map(|error| (error * tuning.aim_hz * DT).clamp(-fastest, fastest) as i16);
    controls.aim = Aim { yaw: aim.yaw.wrapping_add(yaw), pitch: aim.pitch.wrapping_add(pitch) };
    controls.fire =
        sighting.will_fire && error.iter().all(|error| error.abs() < steps(on_target_deg));
}

fn has_trigger_down(scenario: &Scenario, now: Tick, unit: &Unit, weapon: &Weapon) -> bool {
    let tuning = &scenario.tuning.autopilot;
    if weapon.warns_s.is_some() {
        return true;
    }
    if weapon.magazine.is_some() {
        return unit.racks[usize::from(unit.controls.weapon)].full <= now;
    }
    let (burst, pause) = (ticks(tuning.burst_s), ticks(tuning.pause_s));
    (now.0 + u32::from(unit.id.0) * 53) % (burst + pause) < burst
}

/// The bearing to aim along with no target: the unit's course, or else its leader's heading or its
/// own.
fn idle_bearing(world: &World, unit: &Unit) -> f32 {
    let course = unit.plan.velocity.xz();
    match unit.plan.tactic {
        _ if course.length_squared() > 100.0 => bearing(course),
        Tactic::Follow(leader) => world[leader].heading,
        _ => unit.heading,
    }
}
