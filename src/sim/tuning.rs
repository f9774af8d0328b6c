//! The numbers that tune the game. `assets/tuning.toml` says what each means.

use serde::{Deserialize, Serialize};

use super::{KindId, WeaponId};

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub kinds: Vec<Kind>,
    pub weapons: Vec<Weapon>,
    pub autopilot: Autopilot,
    pub crashes: Crashes,
    pub intent: Intent,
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
    Sails(Sailing),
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
pub struct Sailing {
    pub forward_mps: f32,
    pub reverse_mps: f32,
    pub response_hz: f32,
    pub grip_hz: f32,
    pub turn_dps: f32,
    pub turn_hz: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Weapon {
    pub name: String,
    pub speed_mps: f32,
    pub range_m: f32,
    pub damage: u16,
    pub reload_s: f32,
    pub blast_m: Option<f32>,
    pub magazine: Option<Magazine>,
    pub seeker: Option<Seeker>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Magazine {
    pub rounds: u8,
    pub refill_s: f32,
    pub autopilot_waits_s: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Seeker {
    pub lock_s: f32,
    pub lock_cone_deg: f32,
    pub turn_dps: f32,
    pub view_deg: f32,
    pub commit_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Autopilot {
    pub sight_m: f32,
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
