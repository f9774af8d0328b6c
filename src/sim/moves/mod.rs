//! The moves for two: rules by which one take does something for another.
//!
//! The shield, the hook and the cable are rows of the tuning's weapons, so a mission hands them out
//! as it does any weapon. Ghosts and chords need no row.

pub(super) mod cables;
pub(super) mod chords;
pub(super) mod ghosts;
pub(super) mod held_shields;
pub(super) mod hooks;
pub(super) mod links;

use serde::{Deserialize, Serialize};

use super::check::{ANGLE, Checked, LENGTH, SPEED, ranges};

/// The numbers of the moves. `assets/tuning.toml` says what each means.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Moves {
    pub rescue_health: f32,
    pub rescue_safe_s: f32,
    pub chord_s: f32,
    pub shield_radius_m: f32,
    pub shield_arc_deg: f32,
    pub link_patience_s: f32,
    pub link_detour_m: f32,
    pub largest_load_m: f32,
    pub rope_m: f32,
    pub winch_mps: f32,
    pub sway_hz: f32,
    pub gravity_mps2: f32,
    pub slam_mps: f32,
    pub stranded_m: f32,
    pub cable_snaps_m: f32,
    pub cable_cuts_m: f32,
}

impl Moves {
    pub(super) fn check(&self) -> Checked {
        ranges!(self; rescue_health in 0.0..=1.0, rescue_safe_s in 0.0..=60.0, chord_s in 0.0..=10.0,
            shield_radius_m in 1.0..=100.0, shield_arc_deg in ANGLE, link_patience_s in 0.0..=60.0,
            link_detour_m in LENGTH, largest_load_m in LENGTH, rope_m in 1.0..=200.0,
            winch_mps in SPEED, sway_hz in 0.01..=20.0, gravity_mps2 in SPEED, slam_mps in SPEED,
            stranded_m in LENGTH, cable_snaps_m in LENGTH, cable_cuts_m in 0.1..=100.0);
        Ok(())
    }
}
