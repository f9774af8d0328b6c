//! Against each other: by turns, and live.

use super::*;
use crate::battle::tests::turns::duel;
use crate::battle::{Past, Phase, RIVAL, Seat};
use crate::live::referee::DUEL;
use crate::missions;
use crate::sim::testing::shooting_at;
use crate::sim::ticks;

fn arena(prepare: impl FnOnce(&mut Scenario)) -> Battle {
    let mut scenario = missions::load("lagoon".as_ref(), &Default::default()).unwrap();
    make_duel_live(&mut scenario).unwrap();
    prepare(&mut scenario);
    Battle::new(scenario)
}

impl Room {
    fn let_pass(&mut self, seconds: f32) {
        let Machine { battle, live } = &mut self.machines[0];
        live.update(battle, seconds);
        self.wait(DELAY_FRAMES + 1);
    }
}

#[test]
fn a_duel_by_turns_goes_over_the_connection_move_by_move_and_survives_a_drop() {
    let mut room = Room::with_guests(duel(1, 5), 1);
    assert!(room.refusal(1, ahead()).contains("other player's turn"));
    for machine in 0..2 {
        let first = room.machines[machine].battle.turns().unwrap().first_vehicle();
        room.obey(machine, Command::Travel(Tick(60), first.into()));
        room.fly(machine, 100);
        room.sync();
        assert_eq!(room.spans(1 - machine).last(), Some(&(first.unwrap(), 60, 160)));
        room.wire.cut(1);
        room.wait(60);
        room.fly(machine, 200);
        room.sync();
    }
    let [host, guest] = [0, 1].map(|number| room.machines[number].battle.turns().unwrap());
    assert!(matches!(host.phase(), Phase::Decided(_)) && host.standing == guest.standing);
    room.assert_agreed();
    assert_eq!(room.join("Third").unwrap_err().to_string(), "the game is full");
}

#[test]
fn a_live_duel_waits_for_red_charges_for_travel_and_sets_until_it_is_decided() {
    let mut room = Room::with_guests(arena(|_| {}), 0);
    assert!(room.refusal(0, ahead()).contains("both sides"));
    room.join("").unwrap();
    room.sync();
    let own_seat = room.machines[1].battle.seat();
    room.obey(1, Command::Switch(room.machines[0].battle.seat()));
    assert!(room.refusal(1, ahead()).contains("not on your side"));
    room.obey(1, Command::Switch(own_seat));
    room.play(600, |_, _| Some(ahead()));
    room.obey(1, Command::Travel(Tick(300), own_seat));
    let fuel = |number: usize| room.machines[number].battle.fuel_for_the_slider();
    assert_eq!([fuel(0), fuel(1)], [0, 300].map(|spent| ticks(DUEL.fuel_s) as i32 - spent));

    room.let_pass(DUEL.grace_s + DUEL.slowness * 4.0);
    assert!(room.machines[1].battle.live().unwrap().past.set_until() > Tick(300));
    for command in [ahead(), Command::Undo, Command::Travel(Tick(0), Seat::God)] {
        assert!(room.refusal(1, command).contains("has set for good"));
    }
    assert_eq!(room.machines[0].live.decision(), None);
    room.let_pass(1000.0);
    room.sync();
    while room.machines.iter().any(|it| it.live.decision().is_none()) {
        room.wait(60);
    }
    let [host, guest] = [0, 1].map(|number| &room.machines[number].live);
    assert_eq!((host.decision(), host.standing()), (guest.decision(), guest.standing()));
    assert_eq!(room.machines[1].battle.reopened().unwrap().spans(), room.spans(0));
}

#[test]
fn whoever_is_killed_in_their_past_flies_on_as_a_ghost() {
    let [blue, red] = [Team::Blue, Team::Red].map(|team| {
        let battle = arena(|_| {});
        battle.scenario().squad().find(|&id| battle.scenario().team(id) == team).unwrap()
    });
    let battle = arena(|scenario| {
        scenario.redeploy_ticks = None;
        scenario.units.iter_mut().for_each(|unit| unit.leash_m = Some(0.0));
        let gun = scenario.tuning.weapon_named("gun").unwrap();
        scenario.units.iter_mut().for_each(|unit| unit.weapons = smallvec::smallvec![gun]);
        scenario.units[blue.slot()].health = 5;
        scenario.units[blue.slot()].position.y = 400.0;
        scenario.units[red.slot()].position =
            scenario.units[blue.slot()].position + glam::Vec3::X * 60.0;
    });
    let mut room = Room::with_guests(battle, 1);
    let hover = || Command::Step(Some(Controls { ghost: true, ..Controls::default() }));
    room.play(900, |_, _| Some(hover()));
    assert!(room.machines[0].battle.shown()[blue].is_alive());
    room.obey(1, Command::Travel(Tick(0), Seat::Vehicle(red)));
    room.play(60, |number, it| {
        (number == 1).then(|| Command::Step(Some(shooting_at(it.shown(), red, blue))))
    });
    room.obey(1, Command::HandsOff);
    room.wait_until(|room| room.machines[0].live.feed().waves_heard > 0);

    room.fly(0, 30);
    let Machine { battle, live } = &room.machines[0];
    assert!(battle.shown()[blue].ghost.is_some() && battle.spans()[0] == (blue, 0, 930));
    assert!(live.feed().waves[0].what.line("", battle.scenario()).contains("now destroyed"));
    room.assert_agreed();
}

#[test]
fn the_rival_fills_the_empty_seat_until_a_friend_takes_it() {
    let mut room = Room::hosted(arena(|_| {}), Some(Difficulty::Easy));
    assert!(matches!(room.machines[0].battle.live().unwrap().past, Past::SetUntil(_)));
    room.let_pass(DUEL.rival_rest_s);
    room.wait_until(|room| !room.spans(0).is_empty());
    let battle = &room.machines[0].battle;
    let take = &battle.history().tracks.takes()[0];
    assert_eq!((take.id.author, battle.scenario().team(take.unit)), (RIVAL, Team::Red));
    room.join("Friend").unwrap();
    assert_eq!(room.machines[0].live.member(RIVAL).unwrap().name, "Friend");
    room.assert_agreed();
}

#[test]
fn a_missions_own_rival_answers_a_win_on_the_host_for_everyone() {
    let (scenario, takes) =
        missions::load_with_show("convoy".as_ref(), &Default::default()).unwrap();
    let mut room = Room::with_guests(Battle::new(scenario), 1);
    crate::bot::Demonstration::new(&takes).run(&mut room.machines[1].battle);
    room.sync();
    assert_eq!((room.machines[1].live.me(), room.machines[1].battle.won_at()), (PlayerId(2), None));
    room.let_pass(DUEL.rival_rest_s);
    room.wait_until(|room| room.machines[1].battle.answers().count() == 1);
    room.assert_agreed();
}
