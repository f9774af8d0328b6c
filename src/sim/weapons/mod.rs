//! A weapon is a row of the tuning, and this is what a row can say.
//!
//! Each behaviour has one file, with its part of the row, the limits of its numbers and its rule.
//! Nothing asks for a weapon by name: autopilots, takes, pictures and sounds ask questions of the
//! row.

pub(super) mod ballistics;
pub(super) mod blasts;
pub(super) mod bombs;
pub(super) mod firing;
pub(super) mod locks;
pub(super) mod projectiles;
pub(super) mod racks;
mod seekers;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::check::{Checked, DURATION, LENGTH, SPEED, ranges, require};
use super::{DT, Scenario, Unit, ticks};
use crate::ground::WIDEST_CRATER_M;

/// A unit has at most one weapon for each of the keys 1 to 6.
pub const MAX_WEAPONS: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    pub speed_mps: f32,
    pub range_m: f32,
    pub damage: u16,
    pub reload_s: f32,
    pub blast_m: Option<f32>,
    /// The radius of the crater that its blast leaves.
    pub digs_m: Option<f32>,
    pub magazine: Option<racks::Magazine>,
    pub seeker: Option<seekers::Seeker>,
    #[serde(default)]
    pub delivery: Delivery,
    pub heat: Option<racks::Heat>,
    pub prey: Option<Prey>,
    /// The weapon must wind up on one target for this long before each shot, for all to see.
    pub warns_s: Option<f32>,
    /// A shield sends the shot back at whoever fired it.
    #[serde(default)]
    pub rebounds: bool,
}

/// How a shot gets to its target.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Delivery {
    #[default]
    Straight,
    /// The shot covers its whole range in one tick.
    Beam,
    Torpedo,
    Arc {
        gravity_mps2: f32,
    },
    /// The shot is tossed, comes to rest, and waits for the detonator.
    Dropped {
        gravity_mps2: f32,
        sink_mps: f32,
        hangs_m: f32,
        lasts_s: f32,
    },
    /// The shot bursts where it is dropped, `ago_s` earlier.
    Past {
        ago_s: f32,
    },
    /// The shot flies straight, backwards through time.
    Backwards,
    /// These three fire nothing: they are the [moves](super::moves) of the same names.
    Shield,
    Hook,
    Cable,
    /// The unit itself is the shot, and dives on its prey from within the weapon's range.
    Ram,
}

/// The sort of target that autopilots reserve a weapon for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Prey {
    Air,
    Surface,
}

impl Weapon {
    pub fn gravity(&self) -> f32 {
        match self.delivery {
            Delivery::Arc { gravity_mps2 } | Delivery::Dropped { gravity_mps2, .. } => gravity_mps2,
            _ => 0.0,
        }
    }

    pub fn is_dropped(&self) -> bool {
        matches!(self.delivery, Delivery::Dropped { .. })
    }

    /// Whether pulling the trigger launches anything.
    pub fn shoots(&self) -> bool {
        !matches!(
            self.delivery,
            Delivery::Shield | Delivery::Hook | Delivery::Cable | Delivery::Ram
        )
    }

    /// Whether the shot flies or swims under its own power, and so leaves a trail.
    pub fn has_motor(&self) -> bool {
        self.magazine.is_some() && matches!(self.delivery, Delivery::Straight | Delivery::Torpedo)
    }

    pub fn lifetime_ticks(&self) -> u32 {
        ticks(match self.delivery {
            Delivery::Dropped { lasts_s, .. } => lasts_s,
            // This is long enough for a shot fired straight up to fall to below where it began.
            Delivery::Arc { gravity_mps2 } => 2.5 * self.speed_mps / gravity_mps2,
            _ => self.range_m / self.speed_mps,
        })
    }

    /// The most ticks that the shot goes back in time, or `None` for an ordinary weapon.
    pub fn reach_back(&self) -> Option<u32> {
        match self.delivery {
            Delivery::Past { ago_s } => Some(ticks(ago_s)),
            Delivery::Backwards => Some(self.lifetime_ticks()),
            _ => None,
        }
    }

    /// The shot's initial velocity. Only a dropped shot inherits its carrier's velocity.
    pub fn launch_velocity(&self, unit: &Unit, direction: Vec3) -> Vec3 {
        let own = direction * self.speed_mps;
        if self.is_dropped() { own + unit.velocity } else { own }
    }

    /// Whether the weapon can fire from the unit's position. Only torpedoes and bombs work under
    /// water.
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

    /// Whether the weapon fires only with a lock. A missile does, but a torpedo with no lock runs
    /// straight.
    pub fn needs_lock(&self) -> bool {
        self.warns_s.is_some() || self.seeker.is_some() && self.delivery != Delivery::Torpedo
    }

    pub(super) fn check(&self) -> Checked {
        ranges!(self; speed_mps in 10.0..=60_000.0, range_m in LENGTH, reload_s in DURATION);
        require!(self.blast_m.is_none_or(|m| LENGTH.contains(&m)), "blast_m is out of range");
        let craters_m = 1.0..=WIDEST_CRATER_M;
        require!(self.digs_m.is_none_or(|m| craters_m.contains(&m)), "digs_m is out of range");
        require!(self.warns_s.is_none_or(|s| DURATION.contains(&s)), "warns_s is out of range");
        require!(self.has_a_sound_delivery(), "a delivery is out of range");
        require!(self.heat.is_none() || self.magazine.is_none(), "heat cannot go with a magazine");
        self.heat.iter().try_for_each(racks::Heat::check)?;
        self.magazine.iter().try_for_each(racks::Magazine::check)?;
        self.seeker.iter().try_for_each(seekers::Seeker::check)
    }

    fn has_a_sound_delivery(&self) -> bool {
        let falls = |gravity_mps2| (1.0..=100.0).contains(&gravity_mps2) && self.seeker.is_none();
        match self.delivery {
            Delivery::Straight | Delivery::Beam | Delivery::Torpedo => true,
            Delivery::Shield | Delivery::Hook | Delivery::Cable | Delivery::Ram => {
                self.seeker.is_none() && self.warns_s.is_none()
            }
            Delivery::Past { ago_s } => (DT..=60.0).contains(&ago_s),
            Delivery::Backwards => self.range_m <= self.speed_mps * 10.0,
            Delivery::Arc { gravity_mps2 } => falls(gravity_mps2) && self.speed_mps <= 1000.0,
            Delivery::Dropped { gravity_mps2, sink_mps, hangs_m, lasts_s } => {
                falls(gravity_mps2)
                    && SPEED.contains(&self.speed_mps)
                    && SPEED.contains(&sink_mps)
                    && LENGTH.contains(&hangs_m)
                    && DURATION.contains(&lasts_s)
            }
        }
    }
}
