//! Reloading, magazines and the launch of a shot.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Controls, Delivery, Event, Happening, Means, Projectile, Replay, Scenario, Take, Tick, Unit,
    UnitId, Weapon, World, intent, pilots, ticks,
};

/// One for each of the keys 1 to 6.
pub const MAX_WEAPONS: usize = 6;
/// A torpedo runs no shallower.
pub const TORPEDO_DEPTH_M: f32 = 1.5;

/// One weapon's state, as moments, so that nothing has to count down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rack {
    pub(super) reloaded: Tick,
    /// When the magazine is, or was, full again, or the barrel cold.
    pub(super) full: Tick,
}

impl Rack {
    pub(super) fn filled_at(now: Tick) -> Self {
        Self { reloaded: now, full: now }
    }

    /// It will not fire before this tick.
    pub fn hold_until(&mut self, tick: Tick) {
        self.reloaded = self.reloaded.max(tick);
    }

    /// Rounds in the magazine, with the share of the next that has arrived; `None` if endless.
    pub fn rounds(self, weapon: &Weapon, now: Tick) -> Option<f32> {
        let magazine = weapon.magazine.as_ref()?;
        let missing = self.full.since(now) as f32 / ticks(magazine.refill_s) as f32;
        Some(f32::from(magazine.rounds) - missing)
    }

    /// From 0 to 1, at which it will not fire until it is cold; `None` if it never heats.
    pub fn heat(self, weapon: &Weapon, now: Tick) -> Option<f32> {
        Some((self.full.since(now) as f32 / ticks(weapon.heat.as_ref()?.limit_s) as f32).min(1.0))
    }

    pub fn is_overheated(self, weapon: &Weapon, now: Tick) -> bool {
        weapon.heat.is_some() && self.reloaded == self.full && now < self.full
    }

    /// The share of the reloading that is done.
    pub fn reloading(self, weapon: &Weapon, now: Tick) -> f32 {
        1.0 - (self.reloaded.since(now) as f32 / ticks(weapon.reload_s) as f32).min(1.0)
    }

    fn is_ready(self, weapon: &Weapon, now: Tick) -> bool {
        now >= self.reloaded && self.rounds(weapon, now).is_none_or(|rounds| rounds >= 1.0)
    }

    fn spend(&mut self, weapon: &Weapon, now: Tick) {
        self.reloaded = now + ticks(weapon.reload_s);
        if let Some(magazine) = &weapon.magazine {
            self.full = self.full.max(now) + ticks(magazine.refill_s);
        }
        if let Some(heat) = &weapon.heat {
            self.full = self.full.max(now) + ticks(heat.per_shot_s);
            if self.full.since(now) >= ticks(heat.limit_s) {
                self.reloaded = self.full;
            }
        }
    }
}

/// How a shot leaves.
pub struct Launch {
    /// A position in the unit's own list of weapons.
    pub slot: u8,
    pub velocity: Vec3,
    /// What a seeker steers for.
    pub target: Option<UnitId>,
}

impl Weapon {
    /// Only what is dropped keeps its carrier's speed.
    pub fn launch_velocity(&self, unit: &Unit, direction: Vec3) -> Vec3 {
        let own = direction * self.speed_mps;
        if self.is_dropped() { own + unit.velocity } else { own }
    }

    /// Guns need air.
    pub fn works_from(&self, unit: &Unit) -> bool {
        unit.position.y > 0.0
            || matches!(
                self.delivery,
                Delivery::Torpedo | Delivery::Dropped { .. } | Delivery::Past { .. }
            )
    }

    pub fn can_harm(&self, scenario: &Scenario, target: &Unit) -> bool {
        match self.delivery {
            Delivery::Torpedo => scenario.kind(target.id).motion.floats(),
            Delivery::Dropped { .. } => true,
            _ => !target.is_deep(scenario),
        }
    }

    /// A missile with no lock stays on its rail. A torpedo runs straight.
    pub fn needs_lock(&self) -> bool {
        self.seeker.is_some() && self.delivery != Delivery::Torpedo
    }
}

/// The weapon whose trigger these controls pull, if it can fire.
pub fn triggered<'a>(
    scenario: &'a Scenario,
    unit: &Unit,
    controls: Controls,
    now: Tick,
) -> Option<&'a Weapon> {
    if !controls.fire || !unit.is_alive() {
        return None;
    }
    let weapon = scenario.weapon_of(unit.id, controls.weapon).filter(|w| w.works_from(unit))?;
    unit.racks[usize::from(controls.weapon)].is_ready(weapon, now).then_some(weapon)
}

fn pull_trigger(scenario: &Scenario, unit: &Unit, now: Tick) -> Option<Launch> {
    let weapon = triggered(scenario, unit, unit.controls, now)?;
    let target = unit.locked_on(weapon, now);
    let velocity = weapon.launch_velocity(unit, unit.controls.aim.direction());
    (target.is_some() || !weapon.needs_lock()).then_some(Launch {
        slot: unit.controls.weapon,
        velocity,
        target,
    })
}

pub fn fire(scenario: &Scenario, world: &mut World, takes: &[&Take], events: &mut Vec<Event>) {
    let now = world.tick;
    for id in scenario.ids() {
        let take = pilots::take_of(&world[id], takes);
        let launch = match take {
            Some(take) if scenario.replay == Replay::Intent => {
                intent::replay_shot(scenario, world, take, events)
            }
            _ => pull_trigger(scenario, &world[id], now),
        };
        let Some(Launch { slot, velocity, target }) = launch else { continue };

        let unit = &mut world[id];
        if scenario.replay == Replay::Exact
            && let Some(meant) = take.and_then(|take| take.shot_at(now)?.target)
        {
            unit.plan.note_shot_at(meant, now);
        }
        let (position, weapon) = (unit.position, scenario.placement(id).weapons[usize::from(slot)]);
        unit.racks[usize::from(slot)].spend(scenario.weapon(weapon), now);
        if scenario.weapon(weapon).reach_back().is_some() {
            world.depart(scenario, id, Means::Weapon(weapon), events);
            continue;
        }
        let position = match scenario.weapon(weapon).delivery {
            Delivery::Torpedo => position.with_y(position.y.min(-TORPEDO_DEPTH_M)),
            _ => position,
        };
        world.projectiles.push(Projectile {
            shooter: id,
            fired: now,
            weapon,
            position,
            velocity,
            target,
            decoy: None,
        });
        events.push(Happening::Fired { by: id, weapon, at: position }.at(now));
    }
}
