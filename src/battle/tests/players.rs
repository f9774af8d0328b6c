//! Several players in one history, each at a present of their own.

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::time::flailing;
use super::*;
use crate::sim::testing::{Arena, moving, shooting_at};
use crate::sim::{Goal, Objective, Stepper};

const FIRST: PlayerId = PlayerId(0);

impl Battle {
    fn obey_as(&mut self, id: PlayerId, command: Command) {
        self.apply_as(id, command).unwrap();
    }

    fn record_as(&mut self, id: PlayerId, unit: UnitId, ticks: u32, seed: u64) {
        self.obey_as(id, Command::Switch(Seat::Vehicle(unit)));
        let mut pilot = flailing(&mut Pcg32::seed_from_u64(seed));
        for _ in 0..ticks {
            let controls = pilot(self);
            self.obey_as(id, Command::Step(controls));
        }
    }

    /// What a player sees is what one run of the ordered records gives, with no keystate involved.
    fn assert_is_straight_replay(&mut self, id: PlayerId) {
        let present = self.player(id).present();
        self.obey_as(id, Command::Preview(present));
        let mut world = World::at_start(self.scenario());
        let mut stepper = Stepper::default();
        while world.tick < present {
            self.history().tracks.play(&mut stepper, self.scenario(), &mut world);
        }
        assert_eq!(self.player(id).world().hash(), world.hash(), "{id:?} at {present:#}");
    }
}

fn for_two(seed: u64, team: Team) -> (Battle, PlayerId) {
    let mut battle = Battle::new(sandbox(seed, 12, Replay::Intent));
    let second = battle.join(team);
    (battle, second)
}

#[test]
fn two_players_at_different_presents_record_into_one_history_in_either_order() {
    for is_later_first in [true, false] {
        let (mut battle, second) = for_two(1, Team::Blue);
        battle.watch(600);
        let mut turns = [(FIRST, UnitId(0)), (second, UnitId(1))];
        if !is_later_first {
            turns.reverse();
        }
        for (id, unit) in turns {
            battle.record_as(id, unit, 300, 7);
        }
        let takes = battle.history().tracks.takes().iter();
        assert!(takes.map(|take| (take.id.author, take.unit)).eq(turns));
        assert_eq!([FIRST, second].map(|id| battle.player(id).present().0), [900, 300]);
        battle.assert_is_straight_replay(FIRST);
        battle.assert_is_straight_replay(second);
    }
}

#[test]
fn however_two_players_commands_are_interleaved_each_sees_a_straight_replay() {
    for seed in 0..6 {
        let mut rng = Pcg32::seed_from_u64(seed);
        let (mut battle, second) = for_two(seed, Team::Red);
        let red = battle.scenario().ids().find(|&id| battle.scenario().team(id) == Team::Red);
        for _ in 0..40 {
            let (id, unit) = [(FIRST, UnitId(0)), (second, red.unwrap())][rng.random_range(0..2)];
            let earlier = Tick(rng.random_range(0..=battle.player(id).present().0));
            match rng.random_range(0..8) {
                0 => battle.obey_as(id, Command::Travel(earlier, Seat::Vehicle(unit))),
                1 => battle.obey_as(id, Command::Preview(earlier)),
                2 => drop(battle.apply_as(id, Command::Undo)),
                _ => battle.record_as(id, unit, rng.random_range(1..90), rng.random()),
            }
            battle.assert_is_straight_replay(FIRST);
            battle.assert_is_straight_replay(second);
        }
    }
}

#[test]
fn a_player_undoes_only_their_own_and_records_over_nobody_elses() {
    let (mut battle, second) = for_two(1, Team::Blue);
    battle.record_as(FIRST, UnitId(0), 100, 1);
    assert_eq!(battle.apply_as(second, Command::Undo), Err(Refusal::NothingToUndo));
    battle.obey_as(second, Command::Switch(Seat::Vehicle(UnitId(0))));
    let step = Command::Step(Some(moving(0.0, 1.0, 0.0)));
    assert_eq!(battle.apply_as(second, step), Err(Refusal::Claimed));

    battle.record_as(second, UnitId(1), 50, 2);
    battle.obey(Command::Undo);
    assert_eq!(battle.spans(), [(UnitId(1), 0, 50)]);
    let reopened = battle.reopened().unwrap();
    assert_eq!(reopened.history().tracks.takes()[0].id.author, second);
}

#[test]
fn a_player_of_red_wins_against_blue() {
    let mut arena = Arena::at_sea();
    let enemy = arena.add(Team::Blue, "turret", [0.0, 0.0, -300.0]);
    let own = arena.add_armed(Team::Red, "helicopter", [0.0, 60.0, 0.0], "gun");
    arena.scenario.player_teams = vec![Team::Red];
    arena.scenario.objectives =
        vec![Objective { goal: Goal::Destroy, units: vec![enemy], ..Objective::default() }];
    let mut battle = Battle::new(arena.scenario);
    assert_eq!((battle.side(), battle.roster()), (Team::Red, vec![own]));
    battle.fly(400, |battle| Some(shooting_at(battle.shown(), own, enemy)));
    assert!(battle.reopened().unwrap().won_at().is_some());
    assert!(Lane::all(&battle)[0].marks.iter().any(|mark| mark.kind == MarkKind::Kill));
}
