//! A scripted pilot's aim and trigger. Its hand takes time to turn and rests between bursts, so that
//! what it can win, a player can.

use glam::Vec3;

use crate::files::mission::Step;
use crate::sim::{
    Aim, Controls, DT, Scenario, Unit, UnitId, Weapon, World, aim_point, suits, ticks,
};

const TURN_HZ: f32 = 9.0;
const TURN_DPS: f32 = 140.0;
const STEPS_PER_DEGREE: f32 = 65536.0 / 360.0;
/// Within this, it is on the mark.
const SNAP_DEG: f32 = 2.0;
/// It fires for the first of these out of every second.
const BURST_TICKS: (u32, u32) = (70, 120);
/// Waiting to strike, it leaves its target this much health.
const SPARED: u16 = 50;

/// `course` is where it looks when there is nobody to shoot.
pub fn aim(
    scenario: &Scenario,
    world: &World,
    me: &Unit,
    step: &Step,
    told: Option<UnitId>,
    course: Option<Vec3>,
) -> Controls {
    let is_holding = step.strike_s.is_some_and(|s| world.tick < scenario.opening + ticks(s));
    let shot_at = |target: &Unit| {
        let (slot, weapon) = best_weapon(scenario, world, me, target, is_holding)?;
        Some((target.id, slot, aim_point(me.position, target, weapon)))
    };
    let threats = world.living().filter(|unit| {
        !step.quiet
            && scenario.team(unit.id) != scenario.team(me.id)
            && !scenario.placement(unit.id).weapons.is_empty()
            && !world.is_immune(scenario, unit.id)
    });
    let nearest =
        || threats.filter_map(shot_at).min_by_key(|shot| shot.2.distance(me.position) as u32);
    let shot = told.and_then(|id| shot_at(&world[id])).or_else(nearest);

    let ahead = course
        .map(|spot| spot.with_y(me.position.y))
        .filter(|spot| spot.distance(me.position) > 30.0);
    let mark = shot.map(|(.., mark)| mark).or(told.map(|id| world[id].position)).or(ahead);
    let wanted = mark.map_or(me.controls.aim, |mark| Aim::along(mark - me.position));
    let aim = turned(me.controls.aim, wanted);
    let fire = shot.is_some_and(|(id, ..)| match step.strike_s.filter(|_| Some(id) == told) {
        Some(_) => !is_holding || world[id].health > SPARED,
        None => world.tick.0 % BURST_TICKS.1 < BURST_TICKS.0,
    });
    Controls {
        aim,
        fire: fire && aim == wanted,
        weapon: shot.map_or(me.controls.weapon, |(_, slot, _)| slot),
        flares: me.is_hunted(world.tick),
        ..Controls::default()
    }
}

/// A step's own weapon, at its target or its spot, with the trigger pulled once it is ready and on the mark.
pub fn fire_once(
    scenario: &Scenario,
    world: &World,
    me: &Unit,
    step: &Step,
    told: Option<UnitId>,
) -> Controls {
    let is_it = |(_, weapon): &(u8, &Weapon)| {
        step.weapon.as_ref().is_some_and(|name| weapon.name.eq_ignore_ascii_case(name))
    };
    let Some((slot, weapon)) = (0..).zip(scenario.weapons_of(me.id)).find(is_it) else {
        return me.controls.released();
    };
    let led = |target: &Unit| match weapon.reach_back() {
        Some(_) => {
            target.position
                - target.velocity * target.position.distance(me.position) / weapon.speed_mps
        }
        None => aim_point(me.position, target, weapon),
    };
    let spot = step.at.map(|at| {
        Vec3::new(at.x, scenario.terrain.surface(at) + step.height_m.unwrap_or(3.0), at.y)
    });
    let mark = spot.or(told.map(|id| led(&world[id])));
    let wanted = mark.map_or(me.controls.aim, |mark| Aim::along(mark - me.position));
    let aim = turned(me.controls.aim, wanted);
    let is_due = step.strike_s.is_none_or(|s| world.tick >= scenario.opening + ticks(s));
    let is_ready = me.racks[usize::from(slot)].reloading(weapon, world.tick) == 1.0;
    Controls { aim, fire: aim == wanted && is_due && is_ready, weapon: slot, ..Controls::default() }
}

/// The heaviest that is loaded and reaches, or the lightest when it must not kill yet.
fn best_weapon<'a>(
    scenario: &'a Scenario,
    world: &World,
    me: &Unit,
    target: &Unit,
    gently: bool,
) -> Option<(u8, &'a Weapon)> {
    let usable = (0..).zip(scenario.weapons_of(me.id)).filter(|&(slot, weapon)| {
        let rounds = me.racks[usize::from(slot)].rounds(weapon, world.tick);
        target.position.distance(me.position) < weapon.range_m * 0.85
            && rounds.is_none_or(|rounds| rounds >= 1.0)
            && weapon.works_from(me)
            && !weapon.needs_lock()
            && suits(scenario, weapon, target)
    });
    let best = usable.max_by_key(|(_, weapon)| if gently { !weapon.damage } else { weapon.damage });
    best.filter(|_| scenario.terrain.in_sight(me.position, target.position))
}

fn turned(aim: Aim, wanted: Aim) -> Aim {
    let fastest = TURN_DPS * STEPS_PER_DEGREE * DT;
    let towards = |from: i16, to: i16| match f32::from(to.wrapping_sub(from)) {
        error if error.abs() < SNAP_DEG * STEPS_PER_DEGREE => to,
        error => from.wrapping_add((error * TURN_HZ * DT).clamp(-fastest, fastest) as i16),
    };
    Aim { yaw: towards(aim.yaw, wanted.yaw), pitch: towards(aim.pitch, wanted.pitch) }
}
