//! The numbers that tune the game. `assets/tuning.toml` says what each means.
//!
//! A save carries its own tuning. For a number that an old save lacks, `released` has the default.

mod released;

use serde::{Deserialize, Serialize};

use super::armour::Plate;
use super::bosses::Boss;
use super::moves::Moves;
use super::pacing::Pacing;
use super::{KindId, TurnRules, Weapon, WeaponId};
use crate::sim::demolition::GroundTuning;
use crate::terrain::Realm;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tuning {
    pub kinds: Vec<Kind>,
    pub weapons: Vec<Weapon>,
    pub autopilot: Autopilot,
    pub crashes: Crashes,
    pub intent: Intent,
    /// Saves from before there were things have no cargo tuning.
    #[serde(default)]
    pub cargo: Cargo,
    #[serde(default = "released::objectives")]
    pub objectives: Objectives,
    #[serde(default = "released::warps")]
    pub warps: Warps,
    #[serde(default = "released::turns")]
    pub turns: Turns,
    #[serde(default = "released::noise")]
    pub noise: Noise,
    #[serde(default = "released::handling")]
    pub handling: Handling,
    #[serde(default = "released::ordnance")]
    pub ordnance: Ordnance,
    #[serde(default = "released::tactics")]
    pub tactics: Tactics,
    #[serde(default = "released::wingmen")]
    pub wingmen: Wingmen,
    #[serde(default = "released::teaching")]
    pub teaching: Teaching,
    #[serde(default = "released::moves")]
    pub moves: Moves,
    #[serde(default = "released::pacing")]
    pub pacing: Pacing,
    /// Without this, an autopilot turns on whichever enemy is nearest.
    #[serde(default)]
    pub attention: Option<Attention>,
    /// Without this, scenery is only a picture and nothing breaks.
    #[serde(default)]
    pub ground: Option<GroundTuning>,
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
    /// How many things a unit of this kind can carry.
    #[serde(default)]
    pub hold: u8,
    #[serde(default)]
    pub plate: Option<Plate>,
    /// Nothing harms the unit until a chord opens its shell.
    #[serde(default)]
    pub shell: bool,
    /// The unit stands on a mast, which a cable cuts.
    #[serde(default)]
    pub mast: bool,
    /// The unit is a piece of a boss that nothing harms.
    #[serde(default)]
    pub frame: bool,
    #[serde(default)]
    pub boss: Option<Boss>,
}

impl Kind {
    /// The damage that a blow does after armour, which is at least 1.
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
    /// The handling and the realm of a vehicle that steers with a rudder or tracks.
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
    #[serde(default = "released::lead_share")]
    pub lead_share: f32,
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
    #[serde(default = "released::shot_patience_s")]
    pub shot_patience_s: f32,
    #[serde(default = "released::press_patience_s")]
    pub press_patience_s: f32,
    #[serde(default = "released::toss_correction")]
    pub toss_correction: f32,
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
    #[serde(default = "released::distracted_m")]
    pub distracted_m: f32,
    #[serde(default = "released::mood_s")]
    pub mood_s: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Objectives {
    pub reach_m: f32,
    pub escort_reach_m: f32,
    pub point_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Warps {
    pub wormhole_radius_m: f32,
    pub token_reach_m: f32,
    pub grace_s: f32,
    pub paradox_price: i32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Turns {
    pub duel: TurnRules,
    pub together: TurnRules,
    pub length_s: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Noise {
    pub idle_share: f32,
    pub shot_s: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handling {
    pub rudder_at_rest: f32,
    pub surfacing_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Ordnance {
    pub decoy_m: f32,
    pub arming_s: f32,
    pub torpedo_depth_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Tactics {
    pub on_target_deg: f32,
    pub wobble_s: f32,
    pub alertness_s: f32,
    pub alert_above: f32,
    pub heard_penalty_m: f32,
    pub shared_target_s: f32,
    pub safe_ranges: f32,
    pub landing_m: f32,
    pub overhead_m: f32,
    pub bed_clearance_m: f32,
    pub route_point_m: f32,
    pub waypoint_m: f32,
    pub order_spacings: f32,
    #[serde(default)]
    pub flanks: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Attention {
    pub holds_s: f32,
    pub flares_m: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Wingmen {
    pub height_m: f32,
    pub following_spacings: f32,
    pub speed: f32,
    pub enemies_near_m: f32,
    pub under_fire_s: f32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Teaching {
    pub correction_factor: f32,
    pub damaged: f32,
    pub fighting_s: f32,
    pub moving: f32,
    pub fleeing: f32,
}
