//! What a scripted pilot shoots at, and with which weapon.

use glam::Vec3;

use super::Situation;
use super::hand::{Hand, Shot};
use crate::files::mission::Verb;
use crate::sim::{Controls, Delivery, Projectile, Unit, UnitId, Weapon, aim_point, suits};

/// Bombs are set off when an enemy is within this share of their blast.
const BLAST_SHARE: f32 = 0.6;
/// While waiting for the time to strike, the pilot leaves its target this much health.
const SPARED_HEALTH: u16 = 50;

impl<'a> Situation<'a> {
    /// Shoots at the step's target or else at the nearest threat. With neither, it looks towards `course`.
    pub fn aim(&self, hand: &mut Hand, assigned: Option<UnitId>, course: Option<Vec3>) -> Controls {
        let Self { scenario, world, me, step, .. } = *self;
        let is_holding = self.is_holding();
        let shot_at = |target: &Unit| {
            let (slot, weapon) = self.best_weapon(target)?;
            let mark = aim_point(me.position, target, weapon);
            Some(Shot { target: target.id, slot, mark, velocity: target.velocity })
        };
        let threats = world.living().filter(|unit| {
            !step.quiet
                && scenario.team(unit.id) != scenario.team(me.id)
                && !scenario.placement(unit.id).weapons.is_empty()
                && !world.is_immune(scenario, unit.id)
        });
        let nearest = || {
            threats.filter_map(shot_at).min_by_key(|shot| shot.mark.distance(me.position) as u32)
        };
        let shot = hand.react(assigned.and_then(|id| shot_at(&world[id])).or_else(nearest));

        let ahead = course
            .map(|spot| spot.with_y(me.position.y))
            .filter(|spot| spot.distance(me.position) > 30.0);
        let mark = shot.map(|shot| shot.mark).or(assigned.map(|id| world[id].position)).or(ahead);
        let (aim, is_on_mark) = hand.turn_to(me, mark, world.tick);
        let fire = shot.is_some_and(|Shot { target: id, .. }| {
            match step.strike_s.filter(|_| Some(id) == assigned) {
                Some(_) => !is_holding || world[id].health > SPARED_HEALTH,
                None => !hand.is_resting(world.tick),
            }
        });
        let can_be_fooled = |shot: &Projectile| {
            shot.target == Some(me.id) && scenario.weapon(shot.weapon).warns_s.is_none()
        };
        Controls {
            aim,
            fire: fire && is_on_mark,
            weapon: shot.map_or(me.controls.weapon, |shot| shot.slot),
            flares: me.is_hunted(world.tick) && world.projectiles.iter().any(can_be_fooled),
            detonate: step.verb == Verb::Detonate
                && assigned.is_some_and(|id| self.is_by_a_bomb(id)),
            ..Controls::default()
        }
    }

    fn is_by_a_bomb(&self, target: UnitId) -> bool {
        let Self { scenario, world, me, .. } = *self;
        world.armed_bombs(scenario, scenario.team(me.id)).any(|bomb| {
            let blast_m = scenario.weapon(bomb.weapon).blast_m.unwrap_or(0.0);
            bomb.position.distance(world[target].position) < blast_m * BLAST_SHARE
        })
    }

    /// Aims the step's own weapon at its target or its spot, and fires once it is ready and on the mark.
    pub fn fire_once(&self, hand: &Hand, assigned: Option<UnitId>) -> Controls {
        let Self { scenario, world, me, step, .. } = *self;
        let is_named = |(_, weapon): &(u8, &Weapon)| self.is_named(weapon);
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
        let (aim, is_on_mark) = hand.turn_to(me, mark, world.tick);

        let rack = me.racks[usize::from(slot)];
        let is_ready = rack.reloading(weapon, world.tick) == 1.0
            && rack.rounds(weapon, world.tick).is_none_or(|rounds| rounds >= 1.0);
        let fire = is_on_mark && is_ready && !self.is_holding();
        Controls { aim, fire, weapon: slot, ..Controls::default() }
    }

    pub fn hold_shield(&self, hand: &Hand, enemy: Option<UnitId>) -> Controls {
        let mut weapons = self.scenario.weapons_of(self.me.id);
        let slot = weapons.position(|weapon| weapon.delivery == Delivery::Shield);
        let (aim, _) =
            hand.turn_to(self.me, enemy.map(|id| self.world[id].position), self.world.tick);
        Controls {
            aim,
            fire: slot.is_some(),
            weapon: slot.unwrap_or(0) as u8,
            ..Controls::default()
        }
    }

    fn is_named(&self, weapon: &Weapon) -> bool {
        self.step.weapon.as_ref().is_some_and(|name| weapon.name.eq_ignore_ascii_case(name))
    }

    /// A weapon with one round is kept loaded for a shot that comes next.
    fn is_saved(&self, weapon: &Weapon) -> bool {
        let next = self.next_step.filter(|step| step.verb == Verb::Fire);
        weapon.magazine.as_ref().is_some_and(|magazine| magazine.rounds == 1)
            && next.is_some_and(|step| Self { step, ..*self }.is_named(weapon))
    }

    /// The heaviest weapon that is loaded and reaches, or the lightest when it must not kill yet.
    /// The step's own weapon counts even against what is not its usual prey.
    fn best_weapon(&self, target: &Unit) -> Option<(u8, &'a Weapon)> {
        let Self { scenario, world, me, .. } = *self;
        let usable = (0..).zip(scenario.weapons_of(me.id)).filter(|&(slot, weapon)| {
            let rounds = me.racks[usize::from(slot)].rounds(weapon, world.tick);
            target.position.distance(me.position) < weapon.range_m * 0.85
                && rounds.is_none_or(|rounds| rounds >= 1.0)
                && weapon.works_from(me)
                && !weapon.needs_lock()
                && !self.is_saved(weapon)
                && (suits(scenario, weapon, target)
                    || self.is_named(weapon) && weapon.can_harm(scenario, target))
        });
        let sign = if self.is_holding() { -1 } else { 1 };
        let best = usable.max_by_key(|(_, weapon)| sign * i32::from(weapon.damage));
        best.filter(|_| scenario.ground(world).in_sight(me.position, target.position))
    }

    /// Whether the pilot is waiting for the time to strike.
    fn is_holding(&self) -> bool {
        self.step.strike_s.is_some_and(|s| !self.is_past(s))
    }
}
