//! Reloading, magazines and the launch of a shot.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Controls, Event, Happening, Pilot, Projectile, Replay, Scenario, Take, Tick, Unit, UnitId,
    Weapon, World, intent, ticks,
};

/// One for each of the keys 1 to 6.
pub const MAX_WEAPONS: usize = 6;

/// One weapon's state, as moments, so that nothing has to count down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rack {
    pub(super) reloaded: Tick,
    /// When the magazine is, or was, full again.
    pub(super) full: Tick,
}

impl Rack {
    pub(super) fn filled_at(now: Tick) -> Self {
        Self { reloaded: now, full: now }
    }

    /// Rounds in the magazine, with the share of the next that has arrived; `None` if endless.
    pub fn rounds(self, weapon: &Weapon, now: Tick) -> Option<f32> {
        let magazine = weapon.magazine.as_ref()?;
        let missing = self.full.since(now) as f32 / ticks(magazine.refill_s) as f32;
        Some(f32::from(magazine.rounds) - missing)
    }

    fn is_ready(self, weapon: &Weapon, now: Tick) -> bool {
        now >= self.reloaded && self.rounds(weapon, now).is_none_or(|rounds| rounds >= 1.0)
    }

    fn spend(&mut self, weapon: &Weapon, now: Tick) {
        self.reloaded = now + ticks(weapon.reload_s);
        if let Some(magazine) = &weapon.magazine {
            self.full = self.full.max(now) + ticks(magazine.refill_s);
        }
    }
}

/// How a shot leaves.
pub struct Launch {
    /// A position in the unit's own list of weapons.
    pub slot: u8,
    pub direction: Vec3,
    /// What a seeker steers for.
    pub target: Option<UnitId>,
}

/// The weapon whose trigger these controls pull, if it is loaded.
pub fn triggered<'a>(
    scenario: &'a Scenario,
    unit: &Unit,
    controls: Controls,
    now: Tick,
) -> Option<&'a Weapon> {
    if !controls.fire || !unit.is_alive() {
        return None;
    }
    let weapon = scenario.weapon_of(unit.id, controls.weapon)?;
    unit.racks[usize::from(controls.weapon)].is_ready(weapon, now).then_some(weapon)
}

/// Straight along the aim. A seeker with no lock stays on its rail.
fn pull_trigger(scenario: &Scenario, unit: &Unit, now: Tick) -> Option<Launch> {
    let weapon = triggered(scenario, unit, unit.controls, now)?;
    let target = if weapon.seeker.is_some() { Some(unit.locked_on(weapon, now)?) } else { None };
    Some(Launch { slot: unit.controls.weapon, direction: unit.controls.aim.direction(), target })
}

pub fn fire(scenario: &Scenario, world: &mut World, takes: &[&Take], events: &mut Vec<Event>) {
    let now = world.tick;
    for id in scenario.ids() {
        let piloted = world[id].pilot != Pilot::Auto && world[id].is_alive();
        let take = piloted.then(|| takes.iter().find(|take| take.unit == id)).flatten();
        let launch = match take {
            Some(take) if scenario.replay == Replay::Intent => {
                intent::replay_shot(scenario, world, take, events)
            }
            _ => pull_trigger(scenario, &world[id], now),
        };
        let Some(Launch { slot, direction, target }) = launch else { continue };

        let unit = &mut world[id];
        if scenario.replay == Replay::Exact
            && let Some(meant) = take.and_then(|take| take.shot_at(now)?.target)
        {
            unit.plan.note_shot_at(meant, now);
        }
        let (position, weapon) = (unit.position, scenario.placement(id).weapons[usize::from(slot)]);
        unit.racks[usize::from(slot)].spend(scenario.weapon(weapon), now);
        let velocity = direction * scenario.weapon(weapon).speed_mps;
        world.projectiles.push(Projectile {
            shooter: id,
            fired: now,
            weapon,
            position,
            velocity,
            target,
        });
        events.push(Happening::Fired { by: id, weapon, at: position }.at(now));
    }
}
