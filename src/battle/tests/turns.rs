//! Two players: what a turn allows, how a game is decided, and playing by sending saves.

use glam::{Vec3, Vec3Swizzles};

use super::*;
use crate::missions;
use crate::missions::medals::Verdict;
use crate::sim::{Aim, Difficulty, HOVER_M, Outcome, Team, TurnRules, approach};

const FORWARD: Vec3 = Vec3::Z;

pub fn duel(turns: u8, take_s: u8) -> Battle {
    let mut scenario = missions::load("lagoon".as_ref(), &Options::default()).unwrap();
    scenario.deadline = Some(Tick(1200));
    scenario.share(TurnRules { turns, take_s, swapped: false, scores_every_turn: false });
    Battle::new(scenario)
}

pub fn together(turns: u8) -> Battle {
    let options = Options::default();
    let mut scenario =
        missions::load_at(mission::FIRST.as_ref(), Difficulty::Normal, &options).unwrap();
    scenario.deadline = Some(Tick(600));
    scenario.share(TurnRules { turns, take_s: 5, swapped: false, scores_every_turn: false });
    Battle::new(scenario)
}

impl Battle {
    fn id(&self, name: &str) -> UnitId {
        self.scenario().unit_named(name).unwrap()
    }

    fn played(&self) -> usize {
        self.turns().unwrap().played()
    }

    fn phase(&self) -> Phase {
        self.turns().unwrap().phase()
    }

    fn turn_refusal(&mut self, command: Command) -> Option<TurnRefusal> {
        let before = (self.shown().hash(), self.spans(), self.played());
        let Err(Refusal::Turn(turn_refusal)) = self.apply(command) else { return None };
        assert_eq!((self.shown().hash(), self.spans(), self.played()), before);
        Some(turn_refusal)
    }

    /// Flies a vehicle to a spot, for as long as the turn lasts.
    fn turn_to(&mut self, name: &str, tick: u32, spot: Vec3) {
        let turn = self.played();
        self.travel(tick, self.id(name));
        while self.played() == turn {
            let mut unit = self.shown()[self.seat().vehicle().unwrap()].clone();
            let axes = approach(
                self.scenario(),
                self.scenario().unbroken_ground(),
                &mut unit,
                spot,
                self.present(),
            );
            let aim = Aim::from_radians(unit.heading, 0.0);
            self.obey(Command::Step(Some(Controls { aim, ..Controls::default() }.moving(axes))));
        }
    }

    pub fn take_point(&mut self, name: &str, point: usize) {
        self.turn_to(name, 0, self.scenario().points[point].at.extend(40.0).xzy());
    }
}

fn ahead() -> Option<Controls> {
    Some(Controls::default().moving(FORWARD))
}

#[test]
fn a_take_ends_at_its_limit_and_the_other_side_is_seated() {
    let mut battle = duel(2, 5);
    battle.fly(299, |_| ahead());
    assert_eq!((battle.played(), battle.phase()), (0, Phase::Running));
    battle.obey(Command::Step(ahead()));
    assert_eq!((battle.played(), battle.phase()), (1, Phase::Choosing));
    assert_eq!(battle.seat(), Seat::Vehicle(battle.id("red-1")));
    assert_eq!(battle.roster(), ["red-1", "red-2", "red-3", "red-4"].map(|it| battle.id(it)));
    assert_eq!(battle.next_vehicle(), Some(battle.id("red-2")));
}

#[test]
fn a_turn_ends_in_slices_and_neither_a_save_nor_a_second_press_meanwhile_changes_whose_is_next() {
    let ending = || {
        let mut battle = duel(2, 5);
        battle.fly(60, |_| ahead());
        battle.apply(Command::EndTurn).unwrap();
        battle
    };
    let mut sliced = ending();
    let mut saved = ending().reopened().unwrap();
    let mut pressed_again = ending();
    saved.settle();
    assert_eq!(std::iter::from_fn(|| sliced.work().then_some(())).count(), 1200 - 60);
    pressed_again.obey(Command::EndTurn);
    for battle in [&sliced, &saved, &pressed_again] {
        assert_eq!((battle.played(), battle.phase()), (1, Phase::Choosing));
        assert_eq!(
            (battle.shown(), battle.seat()),
            (sliced.shown(), Seat::Vehicle(battle.id("red-1")))
        );
    }
}

#[test]
fn a_turn_may_begin_later_than_the_present_and_stops_at_the_end_of_the_battle() {
    let mut battle = duel(2, 5);
    battle.obey(Command::Preview(Tick(900)));
    assert_eq!(battle.shown().tick, Tick(900));
    battle.obey(Command::ClosePreview);
    assert_eq!(battle.shown().tick, Tick::START);
    let too_late = Command::Travel(Tick(1201), battle.seat());
    assert_eq!(battle.turn_refusal(too_late), Some(TurnRefusal::PastTheEnd(Tick(1200))));
    battle.turn_to("blue-2", 1150, Vec3::Y * 60.0);
    assert_eq!(battle.spans(), [(battle.id("blue-2"), 1150, 1200)]);
}

#[test]
fn nothing_but_the_turns_one_take_changes_history() {
    let mut battle = duel(2, 5);
    battle.travel(0, battle.id("red-1"));
    assert_eq!(battle.turn_refusal(Command::Step(ahead())), Some(TurnRefusal::NotYours));
    battle.travel(0, battle.id("blue-1"));
    battle.fly(30, |_| ahead());
    let other = Seat::Vehicle(battle.id("blue-2"));
    for command in
        [Command::Switch(other), Command::Travel(Tick(0), other), Command::Watch(Tick(0), other)]
    {
        assert_eq!(battle.turn_refusal(command), Some(TurnRefusal::Running));
    }
    battle.obey(Command::HandsOff);
    assert_eq!(battle.turn_refusal(Command::Undo), Some(TurnRefusal::TakeIsFinal));
    let lesson = Command::Teach(Box::default());
    for command in [Command::Redo, Command::Return, Command::KeepBranch("a".into()), lesson] {
        assert_eq!(battle.turn_refusal(command), Some(TurnRefusal::OnlyTakes));
    }
}

#[test]
fn a_running_take_can_be_begun_again_without_touching_the_others() {
    let mut battle = duel(2, 5);
    battle.fly(300, |_| ahead());
    battle.travel(100, battle.id("red-1"));
    let (hash, spans) = (battle.shown().hash(), battle.spans());
    battle.fly(60, |_| ahead());
    battle.obey(Command::Undo);
    assert_eq!((battle.shown().hash(), battle.spans()), (hash, spans));
    assert_eq!(battle.turns().unwrap().unspent_ticks(), 300);
    assert_eq!(battle.turn_refusal(Command::Undo), Some(TurnRefusal::TakeIsFinal));
}

#[test]
fn being_destroyed_ends_the_turn() {
    let mut scenario = duel(1, 20).scenario().clone();
    scenario.units[0].health = 1;
    let mut battle = Battle::new(scenario);
    while battle.played() == 0 {
        battle.obey(Command::Step(Some(Controls::default().moving(Vec3::NEG_Y + FORWARD))));
    }
    assert!(battle.shown()[UnitId(0)].is_destroyed() && battle.spans()[0].2 < 1200);
}

#[test]
fn a_wormhole_splits_a_take_but_does_not_lengthen_it() {
    let mut battle = duel(1, 15);
    battle.obey(Command::EndTurn);
    let entrance = battle.scenario().time.wormholes[1].at;
    battle.turn_to("red-2", 300, entrance - Vec3::Y * crate::sim::HOVER_M);
    let spans = battle.spans();
    assert_eq!(
        spans.iter().map(|it| it.0).collect::<Vec<_>>(),
        ["red-2", "red-2/2"].map(|it| battle.id(it))
    );
    assert_eq!(spans.iter().map(|(_, from, to)| to - from).sum::<u32>(), 900);
}

#[test]
fn partners_cannot_record_over_each_other() {
    let mut battle = together(2);
    let first = battle.id("blue-1");
    battle.turn_to("blue-1", 200, Vec3::Y * 80.0);
    battle.travel(250, first);
    assert_eq!(battle.apply(Command::Step(ahead())), Err(Refusal::Claimed));
    battle.turn_to("blue-1", 120, Vec3::Y * 80.0);
    assert_eq!(battle.spans(), [(first, 200, 500), (first, 120, 200)]);
    battle.travel(250, first);
    assert!(battle.apply(Command::Step(ahead())).is_ok(), "their own take is theirs to cover");
}

#[test]
fn partners_lose_as_one_after_the_last_turn_and_win_as_soon_as_the_mission_is_won() {
    let mut battle = together(1);
    battle.obey(Command::EndTurn);
    assert_eq!(battle.phase(), Phase::Choosing);
    battle.obey(Command::EndTurn);
    assert_eq!(battle.phase(), Phase::Decided(Decision::Shared(Outcome::Lost)));

    let mut scenario = together(3).scenario().clone();
    scenario.objectives.drain(..2);
    let mut battle = Battle::new(scenario);
    battle.obey(Command::EndTurn);
    assert_eq!(battle.phase(), Phase::Decided(Decision::Shared(Outcome::Won)));
    assert!(battle.won_at().is_some() && Verdict::of(&battle).is_none(), "and for no medal");
}

#[test]
fn the_points_held_at_the_end_after_the_last_turn_decide_a_duel() {
    for (blue, red, decision) in [
        (true, false, Decision::Winner(Team::Blue)),
        (false, true, Decision::Winner(Team::Red)),
        (true, true, Decision::Draw),
    ] {
        let mut battle = duel(1, 15);
        for (plays, name, point) in [(blue, "blue-1", 0), (red, "red-1", 2)] {
            assert_eq!(battle.phase(), Phase::Choosing);
            if plays { battle.take_point(name, point) } else { battle.obey(Command::EndTurn) }
        }
        assert_eq!(battle.phase(), Phase::Decided(decision));
        assert_eq!(battle.turn_refusal(Command::EndTurn), Some(TurnRefusal::Decided));
    }
}

#[test]
fn a_point_belongs_to_the_side_that_was_last_alone_in_it() {
    let battle = duel(1, 5);
    let (scenario, mut world) = (battle.scenario(), battle.shown().clone());
    let inside = scenario.points[0].at.extend(60.0).xzy();
    let (blue, red) = (battle.id("blue-1"), battle.id("red-1"));
    let mut after = |unit: UnitId, position: Vec3| {
        world[unit].position = position;
        crate::sim::Stepper::default().step(scenario, &mut world, &[], &[]);
        world.points[0]
    };
    assert_eq!(after(blue, inside), Some(Team::Blue));
    assert_eq!(after(red, inside + Vec3::X * 50.0), Some(Team::Blue));
    assert_eq!(after(blue, inside + Vec3::X * 200.0), Some(Team::Red));
    assert_eq!(after(red, inside - Vec3::X * 200.0), Some(Team::Red));
}

#[test]
fn a_game_passed_through_saves_equals_the_same_game_at_one_machine() {
    let (mut here, mut sent) = (duel(2, 12), duel(2, 12));
    for (name, point) in [("blue-1", 1), ("red-1", 1), ("blue-2", 3), ("red-2", 2)] {
        here.take_point(name, point);
        sent.take_point(name, point);
        sent = sent.reopened().unwrap();
        assert_eq!((sent.shown().hash(), sent.phase()), (here.shown().hash(), here.phase()));
        assert_eq!(sent.turns().unwrap().standing, here.turns().unwrap().standing);
    }
    assert!(matches!(sent.phase(), Phase::Decided(_)));
}

#[test]
fn saving_in_the_middle_of_a_take_buys_no_time_and_no_other_vehicle() {
    let mut battle = duel(1, 5);
    battle.fly(200, |_| ahead());
    let mut battle = battle.reopened().unwrap();
    assert_eq!(battle.turn_refusal(Command::Switch(Seat::God)), Some(TurnRefusal::Running));
    battle.fly(100, |_| ahead());
    battle.settle();
    assert_eq!(battle.played(), 1);
}

#[test]
fn a_save_with_impossible_turns_is_refused() {
    let mut battle = duel(1, 5);
    let Mode::Turns(mode) = &mut battle.shared.mode else { panic!("a duel has turns") };
    mode.standings[0].takes = 1;
    assert!(format!("{:#}", battle.reopened().err().unwrap()).contains("turns are impossible"));
}

#[test]
fn every_arena_gives_both_sides_the_same_and_is_level_until_somebody_plays() {
    assert!(mission::arenas().len() >= 2);
    for arena in mission::arenas() {
        let battle = Battle::new(missions::load(arena.name.as_ref(), &Options::default()).unwrap());
        let scenario = battle.scenario();
        let [blue, red] = [Team::Blue, Team::Red].map(|team| {
            let own = scenario.units.iter().filter(|unit| unit.team == team);
            let described = own.map(|unit| {
                let away = scenario.points.iter().map(|it| it.at.distance(unit.position.xz()));
                let away: std::collections::BTreeSet<_> = away.map(|m| m as u32).collect();
                (unit.kind, unit.health, unit.weapons.clone(), away)
            });
            described.collect::<Vec<_>>()
        });
        assert_eq!(blue, red, "{}", arena.name);
        assert!(battle.turns().unwrap().standing.points.iter().all(Option::is_none));
    }
}

#[test]
fn a_save_in_the_middle_of_a_take_leaves_it_one_take() {
    let mut battle = duel(1, 10);
    let id = battle.id("blue-1");
    battle.travel(0, id);
    battle.fly(107, |_| Some(Controls::default().moving(FORWARD)));
    let mut battle = battle.reopened().unwrap();
    battle.fly(50, |_| Some(Controls::default().moving(FORWARD)));
    assert_eq!(battle.spans(), [(id, 0, 157)]);
}

#[test]
fn a_token_counts_only_for_the_side_that_took_it() {
    let mut battle = duel(1, 20);
    let token = battle.scenario().time.tokens[0];
    battle.turn_to("blue-1", 0, token.at - Vec3::Y * HOVER_M);
    let gathered =
        [Team::Blue, Team::Red].map(|team| battle.shown().gathered(battle.scenario(), team));
    assert_eq!(gathered, [token.fuel, 0]);
}

#[test]
fn every_turn_scores_in_a_new_duel_and_only_the_last_in_a_released_one() {
    let played = |scores_every_turn| {
        let mut scenario = duel(2, 10).scenario().clone();
        scenario.turn_rules = scenario.turn_rules.map(|it| TurnRules { scores_every_turn, ..it });
        let mut battle = Battle::new(scenario);
        battle.take_point("blue-1", 0);
        battle.obey(Command::EndTurn);
        // Blue gives its point up, and red has the last word.
        battle.turn_to("blue-1", 0, Vec3::new(-600.0, 40.0, 250.0));
        battle.take_point("red-1", 2);
        let turns = battle.turns().unwrap();
        ([Team::Blue, Team::Red].map(|team| turns.score(team)), turns.phase())
    };
    assert_eq!(played(true), ([2, 1], Phase::Decided(Decision::Winner(Team::Blue))));
    assert_eq!(played(false), ([0, 1], Phase::Decided(Decision::Winner(Team::Red))));

    let scores_every_turn = |scenario: &Scenario| scenario.turn_rules.unwrap().scores_every_turn;
    let released = Snapshot::read("tests/released/save-4-duel.overdub".as_ref()).unwrap();
    assert!(!scores_every_turn(released.scenario()));
    assert!(scores_every_turn(&missions::load("lagoon".as_ref(), &Options::default()).unwrap()));
}

#[test]
fn a_tie_goes_to_the_health_kept_over_all_turns_and_not_only_the_last() {
    let mut battle = duel(1, 10);
    battle.obey(Command::EndTurn);
    battle.settle();
    battle.obey(Command::EndTurn);
    battle.settle();
    let mut snapshot = battle.snapshot();
    let crate::battle::Mode::Turns(mode) = &mut snapshot.mode else { panic!("a duel has turns") };
    assert!(mode.standings[2].health.iter().all(|&health| health > 0));
    mode.rules.scores_every_turn = true;
    mode.standings[1].health = [500, 100];
    mode.standings[2].health = [200, 500];
    let phase = Battle::resume(snapshot).turns().unwrap().phase();
    assert_eq!(phase, Phase::Decided(Decision::Winner(Team::Blue)));
}
