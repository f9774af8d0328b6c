//! Intent for what is not aimed: bombs, their detonator, and flares.

use glam::Vec3;

use super::*;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Aim, EventKind, Team};

const PLAYER: UnitId = UnitId(0);
const ENEMY: UnitId = UnitId(1);

/// A helicopter over a plain, and an enemy to the south that faces it.
fn duel(replay: Replay, enemy: &str, at: [f32; 3]) -> Battle {
    let mut arena = Arena::on(|_| 10.0);
    arena.scenario.replay = replay;
    arena.add_armed(Team::Blue, "helicopter", [0.0, 130.0, 0.0], "bomb");
    arena.add_armed(Team::Red, enemy, at, "seeker");
    arena.scenario.tuning.autopilot.sight_m = 1.0;
    arena.scenario.tuning.autopilot.hearing_m = 0.0;
    Battle::new(arena.scenario)
}

/// Replays from the start with the enemy piloted, and counts the hits on one of the two.
fn hits_with(battle: &mut Battle, on: UnitId, mut enemy: impl FnMut(&World) -> Controls) -> usize {
    battle.travel(0, ENEMY);
    let events = battle.fly(1500, |battle| Some(enemy(battle.shown())));
    events
        .iter()
        .filter(|e| matches!(e.what, EventKind::Hit { target, .. } if target == on))
        .count()
}

fn record(battle: &mut Battle, mut pilot: impl FnMut(u32) -> Controls) {
    battle.travel(0, PLAYER);
    battle.fly(1500, |battle| Some(pilot(battle.present().0)));
}

fn bombing(drop: u32, press: u32) -> impl FnMut(u32) -> Controls {
    let aim = Aim::along(Vec3::NEG_Y);
    move |tick| Controls {
        aim,
        fire: tick == drop,
        detonate: (press..press + 9).contains(&tick),
        ..Controls::default()
    }
}

#[test]
fn a_bomb_is_tossed_after_a_target_that_has_moved() {
    for replay in [Replay::Intent, Replay::Exact] {
        let mut battle = duel(replay, "tank", [0.0; 3]);
        record(&mut battle, bombing(600, 800));
        assert_eq!(hits_with(&mut battle, ENEMY, |_| Controls::default()), 1);
        let hits =
            hits_with(&mut battle, ENEMY, |world| moving(0.0, 0.0, f32::from(world.tick.0 < 240)));
        assert_eq!(hits == 1, replay == Replay::Intent);
    }
}

#[test]
fn a_detonator_follows_a_victim_who_is_early_or_late_even_past_the_end_of_its_take() {
    let setting_out_at =
        |tick: u32| move |world: &World| moving(0.0, 0.0, f32::from(world.tick.0 >= tick));
    for replay in [Replay::Intent, Replay::Exact] {
        let mut battle = duel(replay, "tank", [0.0, 0.0, 200.0]);
        hits_with(&mut battle, ENEMY, setting_out_at(300));
        battle.travel(0, PLAYER);
        let mut pilot = bombing(0, 910);
        battle.fly(930, |battle| Some(pilot(battle.present().0)));
        let recorded = battle.shown().clone();
        battle.travel(0, PLAYER);
        battle.watch(930);
        assert!(*battle.shown() == recorded && !recorded[ENEMY].is_alive());
        for tick in [0, 600] {
            let hits = hits_with(&mut battle, ENEMY, setting_out_at(tick));
            assert_eq!(
                hits == 1 && !battle.shown()[ENEMY].is_alive(),
                replay == Replay::Intent,
                "{tick}"
            );
        }
    }
}

#[test]
fn flares_follow_a_missile_that_is_early_or_late() {
    let firing_at = |tick: u32| {
        move |world: &World| Controls {
            fire: world.tick.0 == tick,
            ..shooting_at(world, ENEMY, PLAYER)
        }
    };
    for replay in [Replay::Intent, Replay::Exact] {
        let mut battle = duel(replay, "helicopter", [0.0, 130.0, 500.0]);
        record(&mut battle, |_| Controls::default());
        assert_eq!(hits_with(&mut battle, PLAYER, firing_at(400)), 1);
        record(&mut battle, |tick| Controls { flares: tick == 460, ..Controls::default() });
        assert_eq!(hits_with(&mut battle, PLAYER, firing_at(400)), 0);
        for tick in [100, 800] {
            let hits = hits_with(&mut battle, PLAYER, firing_at(tick));
            assert_eq!(hits == 0, replay == Replay::Intent, "{tick}");
        }
    }
}

#[test]
fn a_torpedo_fired_with_no_lock_is_still_aimed_anew() {
    let mut arena = Arena::at_sea();
    arena.add_armed(Team::Blue, "boat", [0.0; 3], "torpedo");
    arena.add(Team::Red, "boat", [0.0, 0.0, -200.0]);
    arena
        .scenario
        .tuning
        .weapons
        .iter_mut()
        .flat_map(|weapon| &mut weapon.seeker)
        .for_each(|seeker| seeker.lock_s = 100.0);
    let mut battle = Battle::new(arena.scenario);
    record(&mut battle, |tick| Controls { fire: tick == 700, ..Controls::default() });
    let sidestep =
        |world: &World| moving(f32::from(world.tick.0 < 160), 0.0, f32::from(world.tick.0 < 170));
    assert_eq!(hits_with(&mut battle, ENEMY, sidestep), 1);
    assert!(battle.shown()[ENEMY].position.x > 30.0);
}
