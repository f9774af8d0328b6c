//! The values that a save gets for numbers that were not yet in the tuning when it was written.
//!
//! These are what the game used at that time, so **never change one**: an old save would play
//! differently. To retune the game, edit `assets/tuning.toml`. A new number needs a line here too.

use super::{Handling, Noise, Objectives, Ordnance, Tactics, Teaching, Turns, Warps, Wingmen};
use crate::sim::TurnRules;
use crate::sim::moves::Moves;
use crate::sim::pacing::Pacing;

pub fn objectives() -> Objectives {
    Objectives { reach_m: 60.0, escort_reach_m: 150.0, point_m: 80.0 }
}

pub fn warps() -> Warps {
    Warps { wormhole_radius_m: 30.0, token_reach_m: 32.0, grace_s: 2.0, paradox_price: 2 }
}

pub fn turns() -> Turns {
    Turns {
        duel: TurnRules { turns: 3, take_s: 15, swapped: false, scores_every_turn: false },
        together: TurnRules { turns: 3, take_s: 45, swapped: false, scores_every_turn: false },
        length_s: 180.0,
    }
}

pub fn noise() -> Noise {
    Noise { idle_share: 0.4, shot_s: 1.5 }
}

pub fn handling() -> Handling {
    Handling { rudder_at_rest: 0.55, surfacing_m: 5.0 }
}

pub fn ordnance() -> Ordnance {
    Ordnance { decoy_m: 45.0, arming_s: 0.5, torpedo_depth_m: 1.5 }
}

pub fn tactics() -> Tactics {
    Tactics {
        on_target_deg: 3.0,
        wobble_s: 0.6,
        alertness_s: 4.0,
        alert_above: 0.6,
        heard_penalty_m: 400.0,
        shared_target_s: 3.0,
        safe_ranges: 1.2,
        landing_m: 250.0,
        overhead_m: 55.0,
        bed_clearance_m: 11.0,
        route_point_m: 70.0,
        waypoint_m: 60.0,
        order_spacings: 1.5,
        flanks: false,
    }
}

pub fn wingmen() -> Wingmen {
    Wingmen {
        height_m: 60.0,
        following_spacings: 1.1,
        speed: 0.85,
        enemies_near_m: 600.0,
        under_fire_s: 3.0,
    }
}

pub fn teaching() -> Teaching {
    Teaching { correction_factor: 1.35, damaged: 0.3, fighting_s: 1.5, moving: 0.2, fleeing: 0.4 }
}

/// An older battle has no chords, and no weapon that uses the other moves. It can have ghosts.
pub fn moves() -> Moves {
    Moves {
        rescue_health: 0.5,
        rescue_safe_s: 2.0,
        chord_s: 0.0,
        shield_radius_m: 22.0,
        shield_arc_deg: 100.0,
        link_patience_s: 20.0,
        link_detour_m: 300.0,
        largest_load_m: 10.0,
        rope_m: 20.0,
        winch_mps: 16.0,
        sway_hz: 0.8,
        gravity_mps2: 26.0,
        slam_mps: 30.0,
        stranded_m: 60.0,
        cable_snaps_m: 190.0,
        cable_cuts_m: 10.0,
    }
}

/// An older battle does all of its work in every tick.
pub fn pacing() -> Pacing {
    Pacing::NONE
}

pub fn lead_share() -> f32 {
    1.0
}

pub fn shot_patience_s() -> f32 {
    1.0
}

pub fn press_patience_s() -> f32 {
    8.0
}

pub fn toss_correction() -> f32 {
    3.0
}

pub fn distracted_m() -> f32 {
    160.0
}

pub fn mood_s() -> f32 {
    20.0
}
