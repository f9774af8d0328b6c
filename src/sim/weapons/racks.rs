//! When a weapon is ready: reloading, magazines and heat.

use serde::{Deserialize, Serialize};

use crate::sim::check::{Checked, DURATION, ranges};
use crate::sim::{Tick, Weapon, ticks};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Magazine {
    pub rounds: u8,
    pub refill_s: f32,
    pub autopilot_waits_s: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Heat {
    pub per_shot_s: f32,
    pub limit_s: f32,
}

impl Magazine {
    pub(super) fn check(&self) -> Checked {
        ranges!(self; rounds in 1..=100, refill_s in DURATION, autopilot_waits_s in DURATION);
        Ok(())
    }
}

impl Heat {
    pub(super) fn check(&self) -> Checked {
        ranges!(self; per_shot_s in DURATION, limit_s in DURATION);
        Ok(())
    }
}

/// One weapon's state, stored as ticks so that nothing has to count down.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Rack {
    pub(in crate::sim) reloaded: Tick,
    /// When the magazine is, or was, full again, or the barrel cold.
    pub(in crate::sim) full: Tick,
}

impl Rack {
    pub(in crate::sim) fn filled_at(now: Tick) -> Self {
        Self { reloaded: now, full: now }
    }

    /// Stops the weapon from firing before this tick.
    pub fn hold_until(&mut self, tick: Tick) {
        self.reloaded = self.reloaded.max(tick);
    }

    /// Rounds in the magazine, with the share of the next that has arrived; `None` if endless.
    pub fn rounds(self, weapon: &Weapon, now: Tick) -> Option<f32> {
        let magazine = weapon.magazine.as_ref()?;
        let missing = self.full.since(now) as f32 / ticks(magazine.refill_s) as f32;
        Some(f32::from(magazine.rounds) - missing)
    }

    /// The heat from 0 to 1. At 1 the weapon will not fire until it is cold. `None` if the weapon
    /// never heats.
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

    pub(super) fn is_ready(self, weapon: &Weapon, now: Tick) -> bool {
        now >= self.reloaded && self.rounds(weapon, now).is_none_or(|rounds| rounds >= 1.0)
    }

    pub(super) fn spend(&mut self, weapon: &Weapon, now: Tick) {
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
