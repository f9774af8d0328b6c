//! The numbers that tune the game. `assets/tuning.toml` says what each means.

use serde::{Deserialize, Serialize};

use super::{KindId, Weapon, WeaponId};
use crate::terrain::Realm;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub kinds: Vec<Kind>,
    pub weapons: Vec<Weapon>,
    pub autopilot: Autopilot,
    pub crashes: Crashes,
    pub intent: Intent,
    /// Saves from before there were things have none.
    #[serde(default)]
    pub cargo: Cargo,
}

impl Tuning {
    pub fn kind_named(&self, name: &str) -> Option<KindId> {
        let row = self.kinds.iter().position(|kind| kind.name.eq_ignore_ascii_case(name))?;
        Some(KindId(row as u8))
    }

    pub fn weapon_named(&self, name: &str) -> Option<WeaponId> {
        let row = self.weapons.iter().position(|weapon| weapon.name.eq_ignore_ascii_case(name))?;
        Some(WeaponId(row as u8))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Kind {
    pub name: String,
    pub health: u16,
    #[serde(default)]
    pub armour: u16,
    pub radius_m: f32,
    pub stand_m: f32,
    #[serde(default)]
    pub weapons: Vec<String>,
    pub motion: Motion,
    #[serde(default)]
    pub sonar_m: Option<f32>,
    #[serde(default)]
    pub flares: Option<Flares>,
    #[serde(default)]
    pub service: Option<Service>,
    /// How many things it can carry.
    #[serde(default)]
    pub hold: u8,
}

impl Kind {
    /// What is left of a blow after the armour.
    pub fn harm_from(&self, force: u16) -> u16 {
        force.saturating_sub(self.armour).max(1)
    }

    pub fn is_vehicle(&self) -> bool {
        !matches!(self.motion, Motion::Fixed)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Motion {
    Fixed,
    Flies(Flight),
    Sails(Hull),
    Dives(Diving),
    Drives(Hull),
}

impl Motion {
    /// For what steers with a rudder or tracks: how it handles, and where it can go.
    pub fn hull(&self) -> Option<(&Hull, Realm)> {
        match self {
            Self::Fixed | Self::Flies(_) => None,
            Self::Sails(hull) | Self::Dives(Diving { hull, .. }) => Some((hull, Realm::Sea)),
            Self::Drives(hull) => Some((hull, Realm::Land)),
        }
    }

    pub fn flies(&self) -> bool {
        matches!(self, Self::Flies(_))
    }

    pub fn dives(&self) -> bool {
        matches!(self, Self::Dives(_))
    }

    pub fn floats(&self) -> bool {
        matches!(self.hull(), Some((_, Realm::Sea)))
    }

    pub fn top_speed(&self) -> f32 {
        match self {
            Self::Flies(flight) => flight.forward_mps,
            other => other.hull().map_or(0.0, |(hull, _)| hull.forward_mps),
        }
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Diving {
    pub hull: Hull,
    pub dive_mps: f32,
    pub submerged_pace: f32,
    pub patrol_depth_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flares {
    pub burn_s: f32,
    pub reload_s: f32,
}

/// What a building does for its team.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase", deny_unknown_fields)]
pub enum Service {
    Radar { reach_m: f32 },
    Repair { reach_m: f32, health_per_s: u16 },
    Hangar { kind: String, count: u8, launch_s: f32 },
    Shield { rebuild_s: f32 },
    Gate,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Flight {
    pub forward_mps: f32,
    pub sideways_mps: f32,
    pub climb_mps: f32,
    pub thrust_mps2: f32,
    pub response_hz: f32,
    pub tilt_hz: f32,
    pub turn_dps: f32,
    pub turn_hz: f32,
    pub ceiling_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Hull {
    pub forward_mps: f32,
    pub reverse_mps: f32,
    pub response_hz: f32,
    pub grip_hz: f32,
    pub turn_dps: f32,
    pub turn_hz: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Autopilot {
    pub sight_m: f32,
    #[serde(default)]
    pub radar_bonus_m: f32,
    #[serde(default)]
    pub hearing_m: f32,
    pub leash_m: f32,
    pub follow_m: f32,
    pub spacing_m: f32,
    pub standoff_m: f32,
    pub cruise: f32,
    pub ground_clearance_m: f32,
    pub shore_clearance_m: f32,
    pub aim_hz: f32,
    pub aim_dps: f32,
    pub wobble_deg: f32,
    pub burst_s: f32,
    pub pause_s: f32,
    pub evade_s: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Crashes {
    pub harmless_mps: f32,
    pub damage_per_mps: f32,
    pub bounce: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Intent {
    pub meant_cone_deg: f32,
    pub retarget_cone_deg: f32,
    pub on_route_m: f32,
    pub lost_m: f32,
    pub pull_hz: f32,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Cargo {
    pub reach_m: f32,
    pub hoist_m: f32,
    pub hand_over_m: f32,
    pub found_m: f32,
    pub rope_m: f32,
    pub winch_mps: f32,
    pub sway_hz: f32,
    pub gravity_mps2: f32,
    pub sink_mps: f32,
    pub patience_s: f32,
    pub detour_m: f32,
    pub barter_m: f32,
    pub kept_s: f32,
    pub barter_odds: f32,
    pub plunder_odds: f32,
}
