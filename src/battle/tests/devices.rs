//! Intent for what is not aimed: bombs, their detonator, and flares.

use glam::Vec3;

use super::*;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Aim, Happening, Team};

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
        .filter(|e| matches!(e.what, Happening::Hit { target, .. } if target == on))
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
fn a_detonator_waits_for_a_victim_who_is_late() {
    let setting_out_at =
        |tick: u32| move |world: &World| moving(0.0, 0.0, f32::from(world.tick.0 >= tick));
    for replay in [Replay::Intent, Replay::Exact] {
        let mut battle = duel(replay, "tank", [0.0, 0.0, 200.0]);
        hits_with(&mut battle, ENEMY, setting_out_at(0));
        record(&mut battle, bombing(0, 610));
        assert_eq!(hits_with(&mut battle, ENEMY, setting_out_at(0)), 1);
        let hits = hits_with(&mut battle, ENEMY, setting_out_at(300));
        assert_eq!(hits == 1, replay == Replay::Intent);
    }
}

#[test]
fn flares_wait_for_a_missile_that_is_late() {
    let firing_at = |tick: u32| {
        move |world: &World| Controls {
            fire: world.tick.0 == tick,
            ..shooting_at(world, ENEMY, PLAYER)
        }
    };
    for replay in [Replay::Intent, Replay::Exact] {
        let mut battle = duel(replay, "helicopter", [0.0, 130.0, 500.0]);
        record(&mut battle, |_| Controls::default());
        assert_eq!(hits_with(&mut battle, PLAYER, firing_at(100)), 1);
        record(&mut battle, |tick| Controls { flares: tick == 160, ..Controls::default() });
        assert_eq!(hits_with(&mut battle, PLAYER, firing_at(100)), 0);
        let hits = hits_with(&mut battle, PLAYER, firing_at(500));
        assert_eq!(hits == 0, replay == Replay::Intent);
    }
}
