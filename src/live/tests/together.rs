//! Friends on one team: waves, flying alongside, leave, undo, and the win.

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::battle::tests::sandbox;
use crate::battle::{Piloting, Seat};
use crate::bot::Demonstration;
use crate::missions;
use crate::sim::testing::shooting_at;
use crate::sim::{Aim, Goal, Objective, Replay};

fn random_controls(rng: &mut Pcg32) -> Controls {
    let mut axis = || rng.random_range(-1.0..1.0);
    let (aim, held) =
        (Aim::from_radians(axis() * 0.6, axis() * 0.2), moving(axis(), axis() * 0.3, 1.0));
    let [fire, flares, detonate] = [0.6, 0.1, 0.1].map(|share| rng.random_bool(share));
    Controls { aim, fire, flares, detonate, ghost: true, weapon: rng.random_range(0..6), ..held }
}

#[test]
fn four_players_who_edit_at_once_agree_with_a_straight_run_throughout() {
    for seed in 0..3 {
        let mut room = Room::with_guests(Battle::new(sandbox(seed, 10, Replay::Intent)), 3);
        let mut rng = Pcg32::seed_from_u64(seed);
        let mut held = [Controls::default(); 4];
        for round in 0..12 {
            room.play(150, |number, battle| {
                let tick = Tick(rng.random_range(0..=battle.horizon().0));
                let seat = battle.roster().choose(&mut rng).copied().into();
                Some(match rng.random_range(0..600) {
                    0..2 => Command::Travel(tick, seat),
                    2..4 => Command::Travel(battle.horizon(), seat),
                    4 => Command::Undo,
                    5 => Command::Redo,
                    choice => {
                        if choice < 30 {
                            held[number] = random_controls(&mut rng);
                        }
                        Command::Step(Some(held[number]))
                    }
                })
            });
            for Machine { battle, live } in &mut room.machines {
                live.begin_sync(battle);
                battle.settle();
                assert_eq!(
                    battle.shown().hash(),
                    straight_run(battle, battle.present()),
                    "seed {seed}"
                );
                assert!(live.take_difference().is_none(), "seed {seed}");
            }
            if round % 5 == 4 {
                room.wire.cut(1 + round / 5);
            }
        }
        room.assert_agreed();
        assert!(room.spans(0).len() > 12);
    }
}

#[test]
fn every_stored_win_that_is_flown_by_a_guest_wins_on_the_host() {
    // Between them they use ghosts, hooks, cargo, wormholes, time weapons, breaches, orders and lessons.
    for name in [
        "first-flight",
        "beachhead",
        "rescue",
        "quartet",
        "hindsight",
        "grotto",
        "marshal",
        "long-arm",
    ] {
        let (mut scenario, takes) =
            missions::load_with_show(name.as_ref(), &Default::default()).unwrap();
        scenario.rival = None;
        let mut room = Room::with_guests(Battle::new(scenario), 1);
        room.machines[0].live.party.replica.delivery = Delivery::AtOnce;
        let mut show = Demonstration::new(&takes);
        while let Some(command) = show.next(&room.machines[1].battle) {
            room.obey(1, command);
            room.wait(1);
        }
        room.assert_agreed();
        let won_at = room.machines[1].battle.won_at().expect(name);
        assert_eq!(room.machines[0].battle.history().world_at(won_at + 1).won_at(), Some(won_at));
    }
}

#[test]
fn a_take_in_the_past_comes_as_one_wave_every_five_seconds_and_when_it_ends() {
    let mut room = Room::with_guests(squadron(|_| {}), 1);
    room.fly(0, 1800);
    let waves = |room: &Room| room.machines[0].live.feed().waves_heard;
    room.fly(1, 280);
    assert_eq!((room.spans(0).len(), waves(&room)), (1, 0));
    room.fly(1, 50);
    room.wait_until(|room| waves(room) == 1);
    assert!((290..=310).contains(&room.spans(0)[1].2), "{:?}", room.spans(0));

    room.obey(1, Command::HandsOff);
    room.wait_until(|room| waves(room) == 2);
    let Machine { battle, live } = &room.machines[0];
    let line = live.feed().waves[0].what.line("Player 2", battle.scenario());
    assert_eq!(line, "Player 2 took blue-1 from 0:00 to 0:05.");
    assert!(battle.is_recording() && battle.backlog() == 0);
}

#[test]
fn a_friend_alongside_is_guessed_at_and_no_guess_is_saved() {
    let mut room = Room::with_guests(squadron(|_| {}), 1);
    room.play(300, |_, _| Some(ahead()));
    let [host, guest] = [0, 1].map(|number| &room.machines[number].battle);
    assert!(matches!(host.piloting(UnitId(1)), Piloting::Recorded(_)));
    assert_eq!(host.shown()[UnitId(1)].position, guest.shown()[UnitId(1)].position);
    assert_eq!(room.machines[0].live.feed().waves_heard, 0);

    let mut saved = host.reopened().unwrap();
    saved.settle();
    assert!(saved.spans().iter().all(|&(_, _, end)| end <= 300), "{:?}", saved.spans());
    assert_eq!(saved.shown().hash(), straight_run(&saved, Tick(300)));
}

#[test]
fn whoever_is_pushed_off_their_way_in_the_past_flies_on_in_one_take_with_their_own_controls() {
    let mut room = Room::with_guests(
        squadron(|arena| arena.edit(UnitId(1)).position = [2.0, 60.0, 530.0].into()),
        1,
    );
    let hover = Controls { ghost: true, ..Controls::default() };
    room.play(600, |number, _| (number == 0).then_some(Command::Step(Some(hover))));
    room.fly(1, 400);
    room.obey(1, Command::HandsOff);
    room.wait(30);
    room.wait_until(|room| room.machines[0].live.is_synced());
    assert!(room.machines[0].battle.shown()[UnitId(0)].strayed);

    room.play(20, |number, _| (number == 0).then_some(Command::Step(Some(hover))));
    assert_eq!(room.machines[0].battle.shown()[UnitId(0)].controls, hover);
    assert_eq!(room.spans(0)[0], (UnitId(0), 0, 620));
    room.assert_agreed();
}

#[test]
fn nobody_records_over_a_take_without_leave_and_undo_removes_only_ones_own() {
    let mut room = Room::with_guests(squadron(|_| {}), 1);
    room.fly(1, 50);
    room.fly(0, 100);
    room.sync();
    room.obey(1, Command::Switch(Seat::Vehicle(UnitId(0))));
    assert!(room.refusal(1, ahead()).contains("has not given leave"));
    room.obey(1, Command::Undo);
    assert!(room.refusal(1, Command::Undo).contains("no take"));

    room.machines[0].live.give_leave(true);
    room.sync();
    room.fly(1, 20);
    room.assert_agreed();
    assert_eq!(room.spans(0), [(UnitId(0), 0, 100), (UnitId(0), 50, 70)]);
}

#[test]
fn of_two_who_seize_one_vehicle_at_once_the_host_turns_the_later_back() {
    let mut room = Room::with_guests(squadron(|_| {}), 1);
    room.obey(1, Command::Switch(Seat::Vehicle(UnitId(0))));
    room.play(8, |_, _| Some(ahead()));
    room.assert_agreed();
    assert_eq!(room.spans(1), [(UnitId(0), 0, 8)]);
    assert!(
        room.machines[1].live.feed().lines.iter().any(|it| it.what.contains("not given leave"))
    );
}

#[test]
fn a_win_stands_once_nobody_records_before_it_and_then_everyone_is_told() {
    let silo = UnitId(4);
    let battle = squadron(|arena| {
        arena.add(Team::Red, "silo", [0.0, 0.0, 100.0]);
        (1..4).for_each(|id| arena.edit(UnitId(id)).weapons.clear());
        let objective = Objective {
            text: "Silo".into(),
            goal: Goal::Destroy,
            units: vec![silo],
            ..Default::default()
        };
        arena.scenario.objectives.push(objective);
    });
    let mut room = Room::with_guests(battle, 1);
    room.fly(1, 10);
    while room.machines[0].battle.shown().outcome.is_none() {
        room.play(1, |number, it| {
            (number == 0).then(|| Command::Step(Some(shooting_at(it.shown(), UnitId(0), silo))))
        });
    }
    room.wait(120);
    assert_eq!(room.machines[0].battle.won_at(), None);
    assert!(room.machines.iter_mut().all(|it| it.live.take_new_win().is_none()));

    room.sync();
    let won_at = room.machines[0].battle.won_at().unwrap();
    for number in 0..2 {
        room.wait_until(|room| room.machines[number].live.take_new_win() == Some(won_at));
    }
}

#[test]
fn a_live_battles_save_is_a_solo_one_in_which_every_take_can_be_undone() {
    let mut room = Room::with_guests(squadron(|_| {}), 2);
    room.play(40, |_, _| Some(ahead()));
    room.sync();
    let mut solo = room.machines[2].battle.reopened().unwrap();
    assert!(solo.live().is_none());
    (0..3).for_each(|_| solo.obey(Command::Undo));
    assert_eq!(solo.spans(), []);
}

#[test]
fn chat_is_one_line_of_text_and_a_flood_of_it_is_dropped() {
    let mut room = Room::with_guests(squadron(|_| {}), 2);
    room.machines[1].live.say("\u{1b}[2J{fire}\nnow\u{202e}");
    (0..50).for_each(|_| room.machines[1].live.say(&"x".repeat(999)));
    room.sync();
    let said = room.machines[2].live.feed().lines.iter().filter(|line| line.by.is_some());
    let said: Vec<_> = said.map(|line| line.what.as_str()).collect();
    assert_eq!((said[0], said[1].len(), said.len()), ("[2J{fire}now", MAX_CHAT_CHARS, 6));
}
