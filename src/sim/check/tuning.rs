//! Every number of the tuning is one that the rules can work with.

use super::*;
use crate::sim::tuning::{Cargo, Turns};
use crate::sim::{Kind, Motion, Parameter, Service, TICKS_PER_SECOND, Tuning, TurnRules, Weapon};

const BRIEF: RangeInclusive<f32> = DT..=60.0;
const FACTOR: RangeInclusive<f32> = 0.1..=10.0;

fn check_kind(kind: &Kind) -> Checked {
    ranges!(kind; radius_m in 0.5..=MAX_RADIUS_M, stand_m in 0.0..=60.0);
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
    if let Some(plate) = &kind.plate {
        plate.check()?;
    }
    if let Some(boss) = &kind.boss {
        require!(!kind.is_vehicle(), "a boss moves by its own rule");
        boss.check()?;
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

pub fn check_tuning(tuning: &Tuning) -> Checked {
    require!(tuning.kinds.len().max(tuning.weapons.len()) <= MAX_ROWS, "the tuning is too long");
    tuning.kinds.iter().try_for_each(check_kind)?;
    tuning.weapons.iter().try_for_each(Weapon::check)?;
    ranges!(tuning.autopilot; sight_m in LENGTH, leash_m in LENGTH, follow_m in LENGTH,
        spacing_m in LENGTH, standoff_m in LENGTH, cruise in SHARE, ground_clearance_m in LENGTH,
        shore_clearance_m in LENGTH, aim_hz in RATE, aim_dps in TURN, wobble_deg in ANGLE,
        lead_share in SHARE,
        burst_s in DURATION, pause_s in DURATION, evade_s in DURATION,
        radar_bonus_m in 0.0..=*LENGTH.end(), hearing_m in 0.0..=*LENGTH.end());
    ranges!(tuning.crashes; harmless_mps in SPEED, damage_per_mps in 0.0..=100.0, bounce in SHARE);
    ranges!(tuning.intent; meant_cone_deg in ANGLE, retarget_cone_deg in ANGLE,
        on_route_m in LENGTH, lost_m in LENGTH, pull_hz in RATE, shot_patience_s in BRIEF,
        press_patience_s in BRIEF, toss_correction in FACTOR);
    ranges!(tuning.objectives; reach_m in LENGTH, escort_reach_m in LENGTH, point_m in LENGTH);
    ranges!(tuning.warps; wormhole_radius_m in 5.0..=200.0, token_reach_m in LENGTH,
        grace_s in BRIEF, paradox_price in 0..=100);
    ranges!(tuning.noise; idle_share in SHARE, shot_s in BRIEF);
    ranges!(tuning.handling; rudder_at_rest in SHARE, surfacing_m in LENGTH);
    ranges!(tuning.ordnance; decoy_m in LENGTH, arming_s in BRIEF, torpedo_depth_m in 0.1..=50.0);
    ranges!(tuning.tactics; on_target_deg in ANGLE, wobble_s in BRIEF, alertness_s in BRIEF,
        alert_above in -1.0..=1.0, heard_penalty_m in LENGTH, shared_target_s in BRIEF,
        safe_ranges in FACTOR, landing_m in LENGTH, overhead_m in LENGTH, bed_clearance_m in LENGTH,
        route_point_m in LENGTH, waypoint_m in LENGTH, order_spacings in FACTOR);
    ranges!(tuning.wingmen; height_m in Parameter::Height.limits(), following_spacings in FACTOR,
        speed in Parameter::Speed.limits(), enemies_near_m in LENGTH, under_fire_s in BRIEF);
    ranges!(tuning.teaching; correction_factor in 1.0..=10.0, damaged in SHARE, fighting_s in BRIEF,
        moving in SHARE, fleeing in SHARE);
    if let Some(attention) = &tuning.attention {
        ranges!(attention; holds_s in BRIEF, flares_m in LENGTH);
    }
    tuning.moves.check()?;
    tuning.pacing.check()?;
    tuning.ground.iter().try_for_each(|ground| ground.check())?;
    check_turns(&tuning.turns)
}

fn check_turns(turns: &Turns) -> Checked {
    for rules in [turns.duel, turns.together] {
        ranges!(rules; turns in TurnRules::TURNS, take_s in TurnRules::TAKE_S);
    }
    ranges!(turns; length_s in 1.0..=(TurnRules::LONGEST_TICKS / TICKS_PER_SECOND) as f32);
    Ok(())
}

pub fn check_cargo(cargo: &Cargo) -> Checked {
    ranges!(cargo; reach_m in LENGTH, hoist_m in LENGTH, hand_over_m in LENGTH, found_m in LENGTH,
        rope_m in LENGTH, winch_mps in SPEED, sway_hz in RATE, gravity_mps2 in SPEED,
        sink_mps in SPEED, patience_s in DURATION, detour_m in LENGTH, barter_m in LENGTH,
        kept_s in DURATION, barter_odds in SHARE, plunder_odds in SHARE, distracted_m in LENGTH,
        mood_s in BRIEF);
    Ok(())
}
