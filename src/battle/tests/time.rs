//! The laws of time: whatever the player does, the world is a function of the records and the tick.

use glam::Vec3;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Aim, EventKind, Stepper, Team};

const BLUE_1: UnitId = UnitId(0);
const BLUE_2: UnitId = UnitId(1);

/// The hash of every tick in one straight run of the battle's records, with no keystate involved.
pub fn fresh_run(battle: &Battle) -> Vec<u64> {
    let mut world = World::at_start(battle.scenario());
    let mut stepper = Stepper::default();
    let mut hashes = vec![world.hash()];
    while world.tick < battle.present() {
        battle.history().tracks.play(&mut stepper, battle.scenario(), &mut world);
        hashes.push(world.hash());
    }
    hashes
}

pub fn flailing(rng: &mut Pcg32) -> impl FnMut(&Battle) -> Option<Controls> + use<> {
    let mut axis = || rng.random_range(-1.0..1.0f32);
    let axes = Vec3::new(axis(), axis() * 0.3, axis() + 0.7);
    let yaw = axis();
    let turn = axis();
    let weapon = axis();
    move |battle| {
        let aim = Aim::from_radians(yaw + turn * (battle.present().0 % 200) as f32 * 0.004, -0.05);
        Some(
            Controls { aim, fire: true, weapon: (weapon.abs() * 3.0) as u8, ..Controls::default() }
                .moving(axes),
        )
    }
}

#[test]
fn every_tick_reached_through_keystates_hashes_as_in_a_straight_run() {
    for (every, count) in [(1, 1000), (7, 1000), (30, 1000), (97, 1000), (5, 20)] {
        let budget = Budget { every, count, ..Budget::default() };
        let mut battle = Battle::with_budget(sandbox(3, 8, Replay::Intent), budget);
        battle.fly(900, flailing(&mut Pcg32::seed_from_u64(1)));
        for (tick, hash) in fresh_run(&battle).into_iter().enumerate().rev() {
            battle.obey(Command::Preview(Tick(tick as u32)));
            assert_eq!(battle.shown().hash(), hash, "tick {tick}, with a keystate every {every}");
        }
    }
}

#[test]
fn a_hundred_travels_with_no_input_change_nothing() {
    let mut rng = Pcg32::seed_from_u64(5);
    let mut battle = Battle::new(sandbox(5, 12, Replay::Intent));
    battle.fly(900, flailing(&mut rng));
    battle.travel(200, BLUE_2);
    battle.fly(700, flailing(&mut rng));
    let (hash, takes) = (battle.shown().hash(), battle.takes());
    for _ in 0..100 {
        let tick = rng.random_range(0..900);
        battle.travel(tick, UnitId(rng.random_range(0..6)));
        battle.watch(900 - tick);
        assert_eq!(battle.shown().hash(), hash);
    }
    assert_eq!(battle.takes(), takes);
}

#[test]
fn live_play_is_replay() {
    for seed in 0..6 {
        let mut battle = Battle::new(sandbox(seed, 24, Replay::Intent));
        let mut pilot = flailing(&mut Pcg32::seed_from_u64(seed));
        let live =
            battle.fly(1500, |battle| pilot(battle).map(|controls| controls.moving(Vec3::Z)));
        let hash = battle.shown().hash();
        battle.travel(0, BLUE_2);
        assert_eq!(battle.watch(1500), live);
        assert_eq!(battle.shown().hash(), hash);
        assert!(!live.iter().any(|event| matches!(
            event.what,
            EventKind::PilotChanged { pilot: Pilot::Adjusted, .. }
        )));
    }
}

fn pair() -> Battle {
    let mut arena = Arena::at_sea();
    arena.add(Team::Blue, "helicopter", [0.0, 80.0, 0.0]);
    arena.add(Team::Blue, "helicopter", [900.0, 80.0, 0.0]);
    Battle::new(arena.scenario)
}

#[test]
fn a_take_survives_a_preview_and_ends_on_anything_that_leaves_the_seat() {
    let forward = |_: &Battle| Some(moving(0.0, 0.0, 1.0));
    let here = Seat::Vehicle(BLUE_1);
    for (commands, takes) in [
        (vec![Command::Preview(Tick(3)), Command::ClosePreview], 1),
        (vec![Command::KeepBranch("copy".into())], 1),
        (vec![Command::HandsOff], 2),
        (vec![Command::Switch(Seat::God), Command::Switch(here)], 2),
        (vec![Command::Travel(Tick(10), here)], 2),
    ] {
        let mut battle = pair();
        battle.fly(10, forward);
        commands.iter().for_each(|command| battle.obey(command.clone()));
        battle.fly(10, forward);
        assert_eq!(battle.spans().len(), takes, "{commands:?}");
    }
}

#[test]
fn a_take_ends_with_its_vehicle() {
    let mut arena = Arena::at_sea();
    arena.add(Team::Blue, "helicopter", [0.0, 80.0, 0.0]);
    arena.add_armed(Team::Red, "turret", [0.0, 0.0, -100.0], "flak");
    let mut battle = Battle::new(arena.scenario);
    let events = battle.fly(3000, |_| Some(Controls::default()));
    let death = events.iter().find(|event| event.destroys(BLUE_1)).unwrap().tick;
    assert_eq!(battle.spans(), [(BLUE_1, 0, death.0 + 1)]);
    assert_eq!(battle.piloting(BLUE_1), Piloting::Auto);
}

#[test]
fn the_newest_take_wins_and_the_older_one_is_still_there_under_it() {
    let mut battle = pair();
    battle.fly(300, |_| Some(moving(0.0, 1.0, 0.0)));
    battle.travel(100, BLUE_1);
    battle.fly(50, |_| Some(moving(0.0, -1.0, 0.0)));
    assert_eq!(battle.overwriting().map(|(number, _)| number), Some(1));
    battle.watch(150);
    let pilot_at = |battle: &mut Battle, tick| {
        battle.obey(Command::Preview(Tick(tick)));
        battle.piloting(BLUE_1)
    };
    let expected =
        [Piloting::Recorded(1), Piloting::Recorded(2), Piloting::Adjusted(1), Piloting::Auto];
    assert_eq!([99, 100, 200, 300].map(|tick| pilot_at(&mut battle, tick)), expected);
}

#[test]
fn undo_and_redo_change_the_past_and_leave_the_present_where_it_is() {
    let mut battle = pair();
    battle.fly(200, |_| Some(moving(1.0, 0.0, 0.0)));
    battle.watch(100);
    let one_take = battle.shown().hash();
    battle.travel(50, BLUE_2);
    battle.fly(250, |_| Some(moving(0.0, 1.0, 0.0)));
    let two_takes = battle.shown().hash();
    for (command, hash) in [(Command::Undo, one_take), (Command::Redo, two_takes)] {
        battle.obey(command);
        assert_eq!((battle.present(), battle.shown().hash()), (Tick(300), hash));
    }
    assert_eq!(battle.apply(Command::Redo), Err(Refusal::NothingToRedo));
}

#[test]
fn takes_that_were_undone_and_then_recorded_over_are_kept_in_a_branch() {
    let mut battle = pair();
    battle.fly(200, |_| Some(moving(1.0, 0.0, 0.0)));
    let hash = battle.shown().hash();
    battle.obey(Command::Undo);
    battle.fly(10, |_| Some(moving(0.0, 1.0, 0.0)));
    assert!(battle.undone().is_none());
    battle.obey(Command::Undo);
    battle.fly(10, |_| Some(moving(0.0, -1.0, 0.0)));
    battle.obey(Command::Undo);
    battle.obey(Command::SwitchBranch("Undone takes".into()));
    let others: Vec<_> =
        battle.branches().others().iter().map(|branch| branch.name.as_str()).collect();
    assert_eq!(others, ["First run", "Undone takes 2", "Undone takes 3"], "no name is given twice");
    battle.watch(200 - battle.present().0);
    assert_eq!(battle.shown().hash(), hash);
}

#[test]
fn switching_branches_loses_neither() {
    let mut battle = pair();
    battle.fly(200, |_| Some(moving(1.0, 0.0, 0.0)));
    let east = battle.shown().hash();
    battle.obey(Command::KeepBranch("East".into()));
    battle.travel(20, BLUE_1);
    battle.fly(90, |_| Some(moving(-1.0, 0.0, 0.0)));
    let west = battle.shown().hash();
    for (name, hash) in [("East", east), ("First run", west), ("East", east)] {
        battle.obey(Command::SwitchBranch(name.into()));
        assert_eq!((battle.branches().current_name(), battle.shown().hash()), (name, hash));
    }
    assert_eq!(
        battle.apply(Command::KeepBranch("East".into())),
        Err(Refusal::BranchExists("East".into()))
    );
}

#[test]
fn the_only_way_to_a_later_tick_is_back_to_where_you_left() {
    let mut battle = pair();
    battle.fly(200, |_| Some(moving(1.0, 0.0, 0.0)));
    let hash = battle.shown().hash();
    battle.travel(20, BLUE_2);
    battle.obey(Command::Return);
    assert_eq!((battle.shown().hash(), battle.seat()), (hash, Seat::Vehicle(BLUE_1)));
    assert_eq!(battle.apply(Command::Return), Err(Refusal::NowhereToReturn));
}

#[test]
fn lanes_show_who_piloted_when_and_what_came_of_it() {
    let mut arena = Arena::at_sea();
    let gunner = arena.add_armed(Team::Blue, "helicopter", [0.0, 60.0, 0.0], "gun");
    let target = arena.add(Team::Red, "turret", [0.0, 0.0, -450.0]);
    let mut battle = Battle::new(arena.scenario);
    battle.watch(5);
    let events = battle.fly(295, |battle| Some(shooting_at(battle.shown(), gunner, target)));
    battle.watch(20);
    let lane = &Lane::all(&battle)[0];
    let span = |from, to, pilot| (Tick(from)..Tick(to), Some(pilot));
    assert_eq!(
        lane.spans,
        [span(0, 5, Pilot::Auto), span(5, 300, Pilot::Recorded), span(300, 320, Pilot::Auto)]
    );
    let kill = events.iter().find(|event| event.destroys(target)).unwrap().tick;
    assert_eq!(lane.marks, [Mark { tick: kill, kind: MarkKind::Kill }]);
}
