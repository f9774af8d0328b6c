mod bosses;
mod cargo;
mod defences;
mod moves;
mod pacing;
mod plot;
mod run;
mod tuning;
mod vehicles;
mod weapons;

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Team::{Blue, Red};
use super::chance::{self, Purpose};
use super::testing::{Arena, moving, shooting_at};
use super::*;

fn hits_on(events: &[Event], unit: UnitId) -> usize {
    let on_it = |what| matches!(what, EventKind::Hit { target, .. } if target == unit);
    events.iter().filter(|event| on_it(event.what)).count()
}

fn shots_by(events: &[Event], unit: UnitId) -> usize {
    let by_it = |what| matches!(what, EventKind::Fired { by, .. } if by == unit);
    events.iter().filter(|event| by_it(event.what)).count()
}

fn crashes(events: &[Event]) -> usize {
    events.iter().filter(|event| matches!(event.what, EventKind::Crashed { .. })).count()
}

fn mountain(at: Vec2) -> f32 {
    (330.0 - at.length() * 1.3).max(-30.0)
}

#[test]
fn a_helicopter_with_no_key_held_brakes_and_holds_its_height() {
    let mut arena = Arena::at_sea();
    let id = arena.add(Blue, "helicopter", [0.0, 80.0, 500.0]);
    let pilot = |world: &World, _| moving(0.0, 0.0, f32::from(world.tick.0 < 300));
    let (flying, _) = arena.play(300, &[id], pilot);
    let (resting, _) = arena.play(720, &[id], pilot);
    assert!(flying[id].velocity.z < -45.0, "forward is north");
    assert!(resting[id].velocity.length() < 0.1);
    assert_eq!(resting[id].position.y, 80.0);
    assert!(resting[id].position.z < flying[id].position.z - 30.0, "it has weight");
}

#[test]
fn a_boat_steers_with_its_rudder_and_slides_through_the_turn() {
    let mut arena = Arena::at_sea();
    let id = arena.add(Blue, "boat", [0.0; 3]);
    let (world, _) =
        arena.play(420, &[id], |world, _| moving(f32::from(world.tick.0 > 300), 0.0, 1.0));
    let boat = &world[id];
    assert!(boat.heading > 1.0 && boat.position.x > 0.0);
    assert!(turn_between(bearing(boat.velocity.xz()), boat.heading) > 0.2);
}

#[test]
fn vehicles_stop_at_hills_shores_and_each_other() {
    let mut arena = Arena::on(mountain);
    let flier = arena.add(Blue, "helicopter", [0.0, 60.0, 600.0]);
    let boat = arena.add(Blue, "boat", [30.0, 0.0, 600.0]);
    let rammer = arena.add(Blue, "helicopter", [700.0, 11.0, 300.0]);
    let radar = arena.add(Red, "radar", [700.0, 0.0, 0.0]);
    let terrain = &arena.scenario.terrain;
    let (world, _) = arena.play(1200, &[flier, boat, rammer], |world, _| {
        assert!(world[flier].position.y > terrain.height(world[flier].position.xz()));
        assert!(terrain.height(world[boat].position.xz()) < 0.0);
        assert!(world[rammer].position.distance(world[radar].position) > 18.0);
        moving(0.0, 0.0, 1.0)
    });
    for id in [flier, boat, rammer] {
        assert!(world[id].health < arena.scenario.placement(id).health, "{id:?} was unhurt");
    }
}

#[test]
fn no_shot_is_too_fast_to_hit_a_unit_or_a_thin_ridge() {
    for distance_m in (200..260).step_by(7).map(|m| m as f32) {
        for ridge_m in [0.0, 120.0] {
            let mut arena = Arena::on(|at| if at.y == -100.0 { ridge_m } else { -30.0 });
            arena.scenario.tuning.weapons[0].speed_mps = 5000.0;
            let gunner = arena.add_armed(Blue, "helicopter", [0.0, 80.0, 0.0], "gun");
            let target = arena.add(Red, "helicopter", [0.0, 80.0, -distance_m]);
            let (_, events) =
                arena.play(5, &[gunner], |world, _| shooting_at(world, gunner, target));
            assert_eq!(hits_on(&events, target), usize::from(ridge_m == 0.0));
        }
    }
}

#[test]
fn rockets_run_out_and_come_back_and_their_blast_hurts_a_neighbour() {
    let mut arena = Arena::at_sea();
    let gunner = arena.add_armed(Blue, "helicopter", [0.0, 40.0, 0.0], "rockets");
    let target = arena.add(Red, "depot", [0.0, 0.0, -200.0]);
    let near = arena.add(Red, "turret", [14.0, 0.0, -182.0]);
    let far = arena.add(Red, "turret", [60.0, 0.0, -182.0]);
    let (_, events) = arena.play(600, &[gunner], |world, _| shooting_at(world, gunner, target));
    assert_eq!(shots_by(&events, gunner), 8 + 6);
    assert!(hits_on(&events, near) > 0);
    assert_eq!(hits_on(&events, far), 0);
}

/// Whether a seeker fired from 500 m hits a target that crosses, and reverses at this range.
fn seeker_hits(reverse_at_m: f32) -> bool {
    let mut arena = Arena::at_sea();
    let hunter = arena.add_armed(Red, "helicopter", [0.0, 80.0, 0.0], "seeker");
    let prey = arena.add(Blue, "helicopter", [0.0, 80.0, -500.0]);
    let (mut fired, mut reversed) = (false, false);
    let (_, events) = arena.play(480, &[hunter, prey], |world, id| {
        let range_m =
            world.projectiles.first().map(|shot| shot.position.distance(world[prey].position));
        fired |= range_m.is_some();
        reversed |= range_m.is_some_and(|m| m < reverse_at_m);
        match id == hunter {
            true => Controls { fire: !fired, ..shooting_at(world, hunter, prey) },
            false if reversed => moving(-1.0, 1.0, 0.0),
            false => moving(1.0, 0.0, 0.0),
        }
    });
    assert_eq!(shots_by(&events, hunter), 1);
    assert!(events[2].tick.0 >= ticks(0.8), "it fired before it could have locked");
    hits_on(&events, prey) > 0
}

#[test]
fn a_seeker_needs_a_lock_follows_a_steady_target_and_can_be_dodged() {
    assert!(seeker_hits(0.0));
    let dodges = (4..16).filter(|n| !seeker_hits(*n as f32 * 20.0)).count();
    assert!(dodges >= 3, "only {dodges} timings dodge");
}

#[test]
fn a_shot_on_one_side_of_the_map_changes_nothing_on_the_other() {
    let mut arena = Arena::at_sea();
    // The far fight comes last in the list, after units that will die and shots that will not
    // exist.
    let gunner = arena.add_armed(Blue, "helicopter", [-900.0, 60.0, -900.0], "gun");
    let victim = arena.add(Red, "turret", [-900.0, 0.0, -700.0]);
    let far: Vec<_> = (0..8)
        .map(|n| {
            let (team, kind) = ([Blue, Red][n % 2], ["helicopter", "boat"][n / 4]);
            let at = [600.0 + n as f32 * 40.0, 70.0, 500.0 + (n % 2) as f32 * 350.0];
            arena.add_armed(team, kind, at, ["gun", "seeker", "rockets"][n % 3])
        })
        .collect();
    let play = |fire| {
        arena.play(1800, &[gunner], |world, _| Controls {
            fire,
            ..shooting_at(world, gunner, victim)
        })
    };
    let ((quiet, quiet_events), (loud, _)) = (play(false), play(true));

    assert!(quiet[victim].is_alive() && !loud[victim].is_alive());
    assert!(
        far.iter().map(|&id| hits_on(&quiet_events, id)).sum::<usize>() > 20,
        "there was a fight"
    );
    for &id in &far {
        assert_eq!(quiet[id], loud[id]);
    }
}

#[test]
fn a_wingman_keeps_formation_on_the_oldest_take_and_shares_its_target() {
    let mut arena = Arena::at_sea();
    let first = arena.add_armed(Blue, "helicopter", [0.0, 80.0, 900.0], "gun");
    let second = arena.add(Blue, "helicopter", [150.0, 80.0, 900.0]);
    let wingman = arena.add_armed(Blue, "helicopter", [120.0, 80.0, 940.0], "gun");
    let nearer = arena.add(Red, "radar", [60.0, 0.0, 200.0]);
    let chosen = arena.add(Red, "depot", [-150.0, 0.0, 50.0]);
    let (world, events) = arena.play(1200, &[first, second], |world, id| match id == first {
        true if world.tick.0 < 660 => moving(0.0, 0.0, 1.0),
        true => shooting_at(world, first, chosen),
        false => moving(1.0, 0.0, 0.0),
    });
    assert_eq!(world[wingman].plan.tactic, Tactic::Follow(first));
    assert!((20.0..90.0).contains(&world[wingman].position.distance(world[first].position)));
    let late_hits = |on: UnitId| {
        let by_wingman = |what| matches!(what, EventKind::Hit { by, target, .. } if by == wingman && target == on);
        events.iter().filter(|event| event.tick.0 > 780 && by_wingman(event.what)).count()
    };
    assert!(late_hits(chosen) > 5 && late_hits(nearer) == 0);
}

#[test]
fn an_enemy_patrols_chases_attacks_and_evades() {
    let mut arena = Arena::at_sea();
    let bait = arena.add_armed(Blue, "helicopter", [0.0, 80.0, 500.0], "gun");
    let enemy = arena.add_armed(Red, "helicopter", [0.0, 80.0, -500.0], "gun");
    arena.edit(enemy).route = vec![Vec2::ZERO];
    arena.edit(bait).health = 5000;
    arena.edit(enemy).health = 5000;
    let mut tactics = Vec::new();
    let (_, events) = arena.play(3000, &[bait], |world, _| {
        tactics.push(world[enemy].plan.tactic);
        Controls { fire: world.tick.0 > 1800, ..shooting_at(world, bait, enemy) }
    });
    tactics.dedup();
    assert_eq!(tactics[..4], [Tactic::Patrol, Tactic::Chase, Tactic::Attack, Tactic::Evade]);
    assert!(hits_on(&events, bait) > 0);
}

#[test]
fn autopilots_go_over_a_mountain_and_round_its_shore() {
    for start_x in [-90.0, 0.0, 35.0] {
        let mut arena = Arena::on(mountain);
        let ids = ["helicopter", "boat"].map(|kind| arena.add(Red, kind, [start_x, 40.0, 500.0]));
        for id in ids {
            arena.edit(id).route = vec![Vec2::new(0.0, -500.0)];
        }
        let (world, events) = arena.hands_off(6000);
        assert_eq!(crashes(&events), 0);
        for id in ids {
            assert!(
                world[id].position.distance(Vec3::new(0.0, 20.0, -500.0)) < 60.0,
                "{:?}",
                world[id]
            );
        }
    }
}

/// A new release of `rand` or `libm` that changed these would change every battle.
#[test]
fn chance_and_trigonometry_are_pinned() {
    assert_eq!(chance::held(1, UnitId(2), Tick(3), 4, Purpose::Nerve).to_bits(), 1_051_820_564);
    assert_eq!(
        Aim { yaw: 12_345, pitch: -678 }.direction().to_array().map(f32::to_bits),
        [1_064_078_172, 3_179_612_161, 3_200_315_404]
    );
}

#[test]
fn a_mission_to_reach_a_place_is_won_on_getting_there() {
    let mut arena = Arena::at_sea();
    let id = arena.add(Blue, "helicopter", [0.0, 80.0, 500.0]);
    let place = Some(Vec2::ZERO);
    arena.scenario.objectives.push(Objective {
        text: String::new(),
        goal: Goal::Reach,
        units: vec![id],
        place,
        ..Objective::default()
    });
    let outcome = |ticks| arena.play(ticks, &[id], |_, _| moving(0.0, 0.0, 1.0)).0.outcome;
    assert!(outcome(400).is_none() && matches!(outcome(1200), Some((Outcome::Won, _))));
}
