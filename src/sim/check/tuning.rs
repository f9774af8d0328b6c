//! Every number of the tuning is one that the rules can work with.

use super::*;
use crate::sim::tuning::Cargo;
use crate::sim::{Delivery, Kind, Motion, Service, Tuning, Weapon};

fn check_kind(kind: &Kind) -> Checked {
    ranges!(kind; radius_m in 0.5..=MAX_RADIUS_M, stand_m in 0.0..=MAX_RADIUS_M);
    match &kind.motion {
        Motion::Fixed => {}
        Motion::Flies(flight) => {
            ranges!(flight; forward_mps in SPEED, sideways_mps in SPEED, climb_mps in SPEED,
                thrust_mps2 in SPEED, response_hz in RATE, tilt_hz in RATE, turn_dps in TURN,
                turn_hz in RATE, ceiling_m in LENGTH);
        }
        Motion::Dives(diving) => {
            ranges!(diving; dive_mps in SPEED, submerged_pace in SHARE, patrol_depth_m in LENGTH);
        }
        Motion::Sails(_) | Motion::Drives(_) => {}
    }
    if let Some((hull, _)) = kind.motion.hull() {
        ranges!(hull; forward_mps in 1.0..=*SPEED.end(), reverse_mps in SPEED,
            response_hz in RATE, grip_hz in RATE, turn_dps in TURN, turn_hz in RATE);
    }
    if let Some(flares) = &kind.flares {
        ranges!(flares; burn_s in DURATION, reload_s in DURATION);
    }
    require!(kind.sonar_m.is_none_or(|m| LENGTH.contains(&m)), "sonar_m is out of range");
    let in_range = kind.service.as_ref().is_none_or(|service| match service {
        Service::Radar { reach_m } | Service::Repair { reach_m, .. } => LENGTH.contains(reach_m),
        Service::Hangar { launch_s: s, .. } | Service::Shield { rebuild_s: s } => {
            DURATION.contains(s)
        }
        Service::Gate => true,
    });
    require!(in_range, "a service is out of range");
    Ok(())
}

fn check_weapon(weapon: &Weapon) -> Checked {
    ranges!(weapon; speed_mps in 10.0..=60_000.0, range_m in LENGTH, reload_s in DURATION);
    require!(weapon.blast_m.is_none_or(|m| LENGTH.contains(&m)), "blast_m is out of range");
    let falls = |gravity_mps2| (1.0..=100.0).contains(&gravity_mps2) && weapon.seeker.is_none();
    let in_range = match weapon.delivery {
        Delivery::Straight | Delivery::Beam | Delivery::Torpedo => true,
        Delivery::Past { ago_s } => (DT..=60.0).contains(&ago_s),
        Delivery::Backwards => weapon.range_m <= weapon.speed_mps * 10.0,
        Delivery::Arc { gravity_mps2 } => falls(gravity_mps2) && weapon.speed_mps <= 1000.0,
        Delivery::Dropped { gravity_mps2, sink_mps, hangs_m, lasts_s } => {
            falls(gravity_mps2)
                && SPEED.contains(&weapon.speed_mps)
                && SPEED.contains(&sink_mps)
                && LENGTH.contains(&hangs_m)
                && DURATION.contains(&lasts_s)
        }
    };
    require!(in_range, "a delivery is out of range");
    if let Some(heat) = &weapon.heat {
        ranges!(heat; per_shot_s in DURATION, limit_s in DURATION);
    }
    if let Some(magazine) = &weapon.magazine {
        ranges!(magazine; rounds in 1..=100, refill_s in DURATION, autopilot_waits_s in DURATION);
    }
    if let Some(seeker) = &weapon.seeker {
        ranges!(seeker; lock_s in DURATION, lock_cone_deg in ANGLE, turn_dps in TURN, view_deg in ANGLE,
            commit_m in LENGTH);
    }
    Ok(())
}

pub fn check_tuning(tuning: &Tuning) -> Checked {
    require!(tuning.kinds.len().max(tuning.weapons.len()) <= MAX_ROWS, "the tuning is too long");
    tuning.kinds.iter().try_for_each(check_kind)?;
    tuning.weapons.iter().try_for_each(check_weapon)?;
    ranges!(tuning.autopilot; sight_m in LENGTH, leash_m in LENGTH, follow_m in LENGTH,
        spacing_m in LENGTH, standoff_m in LENGTH, cruise in SHARE, ground_clearance_m in LENGTH,
        shore_clearance_m in LENGTH, aim_hz in RATE, aim_dps in TURN, wobble_deg in ANGLE,
        burst_s in DURATION, pause_s in DURATION, evade_s in DURATION,
        radar_bonus_m in 0.0..=*LENGTH.end(), hearing_m in 0.0..=*LENGTH.end());
    ranges!(tuning.crashes; harmless_mps in SPEED, damage_per_mps in 0.0..=100.0, bounce in SHARE);
    ranges!(tuning.intent; meant_cone_deg in ANGLE, retarget_cone_deg in ANGLE,
        on_route_m in LENGTH, lost_m in LENGTH, pull_hz in RATE);
    Ok(())
}

pub fn check_cargo(cargo: &Cargo) -> Checked {
    ranges!(cargo; reach_m in LENGTH, hoist_m in LENGTH, hand_over_m in LENGTH, found_m in LENGTH,
        rope_m in LENGTH, winch_mps in SPEED, sway_hz in RATE, gravity_mps2 in SPEED,
        sink_mps in SPEED, patience_s in DURATION, detour_m in LENGTH, barter_m in LENGTH,
        kept_s in DURATION, barter_odds in SHARE, plunder_odds in SHARE);
    Ok(())
}
