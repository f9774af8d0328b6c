//! The part of the timeline between the present and the end of the last take.

use super::*;
use crate::sim::testing::{Arena, moving};

const FIRST: UnitId = UnitId(0);
const SECOND: UnitId = UnitId(1);

/// The first helicopter has a take up to tick 600, and the player is in the second at tick 100.
fn gone_back() -> Battle {
    let mut arena = Arena::at_sea();
    for x in [0.0, 800.0] {
        arena.add(Team::Blue, "helicopter", [x, 80.0, 500.0]);
    }
    arena.scenario.time.slider_cost = 1.0;
    arena.scenario.time.fuel = 500;
    let mut battle = Battle::new(arena.scenario);
    battle.fly(600, |_| Some(moving(0.0, 0.0, 1.0)));
    battle.travel(100, SECOND);
    battle
}

#[test]
fn previews_and_travels_reach_the_end_of_the_last_take_and_going_forward_is_free() {
    let mut battle = gone_back();
    battle.fly(50, |_| Some(moving(1.0, 0.0, 0.0)));
    for command in [Command::Preview(Tick(601)), Command::Travel(Tick(601), Seat::God)] {
        assert_eq!(battle.apply(command), Err(Refusal::BeyondHorizon(Tick(601), Tick(600))));
    }
    battle.obey(Command::Preview(Tick(600)));
    let foreseen = battle.shown().hash();
    assert_eq!((battle.present(), battle.fuel_for_the_slider()), (Tick(150), 0));
    battle.travel(600, FIRST);
    assert_eq!((battle.shown().hash(), battle.fuel_for_the_slider()), (foreseen, 0));
}

#[test]
fn looking_ahead_in_the_middle_of_a_take_changes_nothing() {
    let [looked, straight] = [true, false].map(|looks| {
        let mut battle = gone_back();
        for _ in 0..3 {
            battle.fly(50, |_| Some(moving(1.0, 0.0, 0.0)));
            while looks && battle.explore_ahead() {}
        }
        battle.obey(Command::Preview(Tick(600)));
        (battle.shown().hash(), battle.spans(), battle.journal().events.to_vec())
    });
    assert_eq!(looked, straight);
}

#[test]
fn a_lane_knows_its_takes_before_they_are_simulated_and_the_newest_lies_on_top() {
    let mut battle = gone_back();
    battle.obey(Command::Switch(Seat::Vehicle(FIRST)));
    battle.fly(50, |_| Some(moving(1.0, 0.0, 0.0)));
    let piece = |from, to, number| (Tick(from)..Tick(to), number);
    let known = |battle: &Battle| Lane::all(battle)[0].spans.last().unwrap().0.end;
    assert_eq!(
        Lane::all(&battle)[0].takes,
        [piece(0, 100, 1), piece(100, 150, 2), piece(150, 600, 1)]
    );
    assert_eq!(known(&battle), Tick(150));
    while battle.explore_ahead() {}
    assert_eq!((known(&battle), battle.present()), (Tick(600), Tick(150)));
}
