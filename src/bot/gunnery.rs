//! A scripted pilot's aim and trigger. Its hand takes time to turn and rests between bursts, so that
//! what it can win, a player can.

use glam::Vec3;

use super::Situation;
use crate::sim::{Aim, Controls, DT, Delivery, Projectile, Unit, UnitId, Weapon, aim_point, suits};

const TURN_HZ: f32 = 9.0;
const TURN_DPS: f32 = 140.0;
const STEPS_PER_DEGREE: f32 = 65536.0 / 360.0;
/// An aim this near to the mark snaps onto it.
const SNAP_DEG: f32 = 2.0;
/// The pilot fires for `BURST_TICKS` out of every `BURST_PERIOD_TICKS`.
const BURST_TICKS: u32 = 70;
const BURST_PERIOD_TICKS: u32 = 120;
/// While waiting for the time to strike, the pilot leaves its target this much health.
const SPARED_HEALTH: u16 = 50;

impl<'a> Situation<'a> {
    /// Shoots at the step's target or else at the nearest threat. With neither, it looks towards `course`.
    pub fn aim(&self, assigned: Option<UnitId>, course: Option<Vec3>) -> Controls {
        let Self { scenario, world, me, step } = *self;
        let is_holding = self.is_holding();
        let shot_at = |target: &Unit| {
            let (slot, weapon) = self.best_weapon(target)?;
            Some((target.id, slot, aim_point(me.position, target, weapon)))
        };
        let threats = world.living().filter(|unit| {
            !step.quiet
                && scenario.team(unit.id) != scenario.team(me.id)
                && !scenario.placement(unit.id).weapons.is_empty()
                && !world.is_immune(scenario, unit.id)
        });
        let nearest = || {
            threats.filter_map(shot_at).min_by_key(|(.., mark)| mark.distance(me.position) as u32)
        };
        let shot = assigned.and_then(|id| shot_at(&world[id])).or_else(nearest);

        let ahead = course
            .map(|spot| spot.with_y(me.position.y))
            .filter(|spot| spot.distance(me.position) > 30.0);
        let mark = shot.map(|(.., mark)| mark).or(assigned.map(|id| world[id].position)).or(ahead);
        let (aim, is_on_mark) = self.turn_to(mark);
        let fire =
            shot.is_some_and(|(id, ..)| match step.strike_s.filter(|_| Some(id) == assigned) {
                Some(_) => !is_holding || world[id].health > SPARED_HEALTH,
                None => world.tick.0 % BURST_PERIOD_TICKS < BURST_TICKS,
            });
        let can_be_fooled = |shot: &Projectile| {
            shot.target == Some(me.id) && scenario.weapon(shot.weapon).warns_s.is_none()
        };
        Controls {
            aim,
            fire: fire && is_on_mark,
            weapon: shot.map_or(me.controls.weapon, |(_, slot, _)| slot),
            flares: me.is_hunted(world.tick) && world.projectiles.iter().any(can_be_fooled),
            ..Controls::default()
        }
    }

    /// Aims the step's own weapon at its target or its spot, and fires once it is ready and on the mark.
    pub fn fire_once(&self, assigned: Option<UnitId>) -> Controls {
        let Self { scenario, world, me, step } = *self;
        let is_named = |(_, weapon): &(u8, &Weapon)| {
            step.weapon.as_ref().is_some_and(|name| weapon.name.eq_ignore_ascii_case(name))
        };
        let Some((slot, weapon)) = (0..).zip(scenario.weapons_of(me.id)).find(is_named) else {
            return me.controls.released();
        };
        let led = |target: &Unit| match weapon.reach_back() {
            // A shot that flies backwards in time must be aimed at where its target was.
            Some(_) => {
                target.position
                    - target.velocity * target.position.distance(me.position) / weapon.speed_mps
            }
            None => aim_point(me.position, target, weapon),
        };
        let spot = step
            .at
            .map(|at| Vec3::new(at.x, self.surface_m(at) + step.height_m.unwrap_or(3.0), at.y));
        let mark = spot.or(assigned.map(|id| led(&world[id])));
        let (aim, is_on_mark) = self.turn_to(mark);

        let rack = me.racks[usize::from(slot)];
        let is_ready = rack.reloading(weapon, world.tick) == 1.0
            && rack.rounds(weapon, world.tick).is_none_or(|rounds| rounds >= 1.0);
        let fire = is_on_mark && is_ready && !self.is_holding();
        Controls { aim, fire, weapon: slot, ..Controls::default() }
    }

    pub fn hold_shield(&self, enemy: Option<UnitId>) -> Controls {
        let mut weapons = self.scenario.weapons_of(self.me.id);
        let slot = weapons.position(|weapon| weapon.delivery == Delivery::Shield);
        let (aim, _) = self.turn_to(enemy.map(|id| self.world[id].position));
        Controls {
            aim,
            fire: slot.is_some(),
            weapon: slot.unwrap_or(0) as u8,
            ..Controls::default()
        }
    }

    /// The heaviest weapon that is loaded and reaches, or the lightest when it must not kill yet.
    fn best_weapon(&self, target: &Unit) -> Option<(u8, &'a Weapon)> {
        let Self { scenario, world, me, .. } = *self;
        let usable = (0..).zip(scenario.weapons_of(me.id)).filter(|&(slot, weapon)| {
            let rounds = me.racks[usize::from(slot)].rounds(weapon, world.tick);
            target.position.distance(me.position) < weapon.range_m * 0.85
                && rounds.is_none_or(|rounds| rounds >= 1.0)
                && weapon.works_from(me)
                && !weapon.needs_lock()
                && suits(scenario, weapon, target)
        });
        let sign = if self.is_holding() { -1 } else { 1 };
        let best = usable.max_by_key(|(_, weapon)| sign * i32::from(weapon.damage));
        best.filter(|_| scenario.ground(world).in_sight(me.position, target.position))
    }

    /// Whether the pilot is waiting for the time to strike.
    fn is_holding(&self) -> bool {
        self.step.strike_s.is_some_and(|s| !self.is_past(s))
    }

    /// This tick's aim, and whether that is on the mark.
    fn turn_to(&self, mark: Option<Vec3>) -> (Aim, bool) {
        let Unit { controls, position, .. } = *self.me;
        let wanted = mark.map_or(controls.aim, |mark| Aim::along(mark - position));
        let aim = turned(controls.aim, wanted);
        (aim, aim == wanted)
    }
}

fn turned(aim: Aim, wanted: Aim) -> Aim {
    let fastest = TURN_DPS * STEPS_PER_DEGREE * DT;
    let towards = |from: i16, to: i16| match f32::from(to.wrapping_sub(from)) {
        error if error.abs() < SNAP_DEG * STEPS_PER_DEGREE => to,
        error => from.wrapping_add((error * TURN_HZ * DT).clamp(-fastest, fastest) as i16),
    };
    Aim { yaw: towards(aim.yaw, wanted.yaw), pitch: towards(aim.pitch, wanted.pitch) }
}
