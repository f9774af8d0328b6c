//! The play log, from commands to its JSON and its chart.

use serde_json::{Value, json};

use super::*;
use crate::battle::Snapshot;
use crate::battle::play_log::{MAX_STEPS, PlayLog, Step};
use crate::doctrine::{Correction, Scope};
use crate::storybook::chart::{SIZE, Shape};

fn record(battle: &mut Battle, ticks: u32) {
    battle.fly(ticks, |_| Some(moving(0.0, 0.0, 1.0)));
}

fn flown() -> Battle {
    let mut battle = Battle::new(two_boats());
    record(&mut battle, 300);
    battle
}

/// Mended, layered and watched.
fn purposes(battle: &Battle) -> [u64; 3] {
    let PlayLog { mended, layered, watched, .. } = *battle.play_log();
    [mended, layered, watched]
}

#[test]
fn a_travel_is_judged_by_the_vehicle_that_is_recorded_next_whatever_seats_were_sat_in() {
    let mut battle = flown();
    battle.obey(Command::Switch(Seat::Vehicle(OSPREY)));
    battle.travel(200, KESTREL);
    assert_eq!(purposes(&battle), [0, 0, 1]);
    record(&mut battle, 50);
    assert_eq!(purposes(&battle), [1, 0, 0]);
    battle.travel(100, KESTREL);
    battle.watch(20);
    battle = battle.reopened().unwrap();
    battle.obey(Command::Switch(Seat::Vehicle(OSPREY)));
    record(&mut battle, 50);
    assert_eq!(purposes(&battle), [1, 1, 0]);
    battle.obey(Command::Switch(Seat::Vehicle(KESTREL)));
    record(&mut battle, 50);
    assert_eq!(purposes(&battle), [1, 1, 0], "only the first take after it counts");
}

#[test]
fn playing_on_from_where_one_left_makes_a_travel_only_watched() {
    let mut battle = flown();
    battle.travel(200, OSPREY);
    battle.obey(Command::Return);
    record(&mut battle, 10);
    battle.travel(250, OSPREY);
    battle.watch(60);
    record(&mut battle, 10);
    assert_eq!(purposes(&battle), [0, 0, 2]);
}

#[test]
fn replays_are_no_travels_lose_nothing_and_all_lead_back_to_where_the_first_began() {
    let mut battle = flown();
    let hash = battle.shown().hash();
    for tick in [100, 250, 0] {
        battle.obey(Command::Watch(Tick(tick), Seat::Vehicle(OSPREY)));
        assert_eq!(battle.present(), Tick(tick));
    }
    assert!(battle.apply(Command::Watch(Tick(301), Seat::God)).is_err());
    battle.obey(Command::Return);
    assert_eq!((battle.shown().hash(), battle.seat()), (hash, Seat::Vehicle(KESTREL)));
    battle.obey(Command::Watch(Tick(100), Seat::Vehicle(OSPREY)));
    record(&mut battle, 10);
    assert_eq!(
        (purposes(&battle), battle.play_log().travels, battle.play_log().replays),
        ([0; 3], 0, 4)
    );
}

#[test]
fn the_json_names_each_take_and_travel() {
    let mut battle = flown();
    battle.travel(60, OSPREY);
    record(&mut battle, 30);
    let json: Value = serde_json::from_str(&PlayReport::of(&battle).to_json()).unwrap();
    let expected = json!({
        "format": 1, "title": "", "ticks_per_second": 60, "opening": 0, "end": 90, "outcome": null,
        "counts": {"takes": 2, "travels": 1, "mended": 0, "layered": 1, "watched": 0, "replays": 0,
            "wormholes": 0, "wrapped": 0, "orders": 0, "lessons": 0},
        "vehicles": [
            {"id": "blue-0", "label": "Kestrel", "kind": "helicopter"},
            {"id": "blue-1", "label": "Osprey", "kind": "helicopter"},
        ],
        "log": [
            {"step": "take", "vehicle": "blue-0", "from": 0, "to": 300},
            {"step": "travel", "from": 300, "to": 60, "left": "blue-0", "entered": "blue-1", "purpose": "layered"},
            {"step": "take", "vehicle": "blue-1", "from": 60, "to": 90},
        ],
    });
    assert_eq!(json, expected);
}

#[test]
fn a_long_log_forgets_its_oldest_steps_keeps_its_counts_and_still_fits_its_chart() {
    let mut battle = Battle::new(sandbox(1, 24, Replay::Intent));
    let squad: Vec<_> = battle.scenario().squad().collect();
    record(&mut battle, 1);
    for n in 1..=MAX_STEPS / 2 + 5 {
        battle.travel(0, squad[n % squad.len()]);
        record(&mut battle, 1);
    }
    let play_log = battle.play_log();
    assert_eq!((play_log.log.len(), play_log.layered), (MAX_STEPS, MAX_STEPS as u64 / 2 + 5));
    let shapes = PlayReport::of(&battle).chart();
    assert!(
        shapes.iter().any(|shape| matches!(shape, Shape::Text { text, .. } if text == "Others"))
    );
    let mut points = shapes.into_iter().flat_map(|shape| match shape {
        Shape::Bar { corners, .. } => corners.to_vec(),
        Shape::Triangle { corners, .. } => corners.to_vec(),
        Shape::Line { points, .. } => points,
        Shape::Text { at, .. } => vec![at],
    });
    assert_eq!(points.find(|&at| at.clamp(Vec2::ZERO, SIZE) != at), None);
}

#[test]
fn a_save_with_an_impossible_log_is_refused() {
    let take = |vehicle, to| Step::Take { vehicle: UnitId(vehicle), from: Tick(5), to: Tick(to) };
    let with = |log: Vec<Step>| PlayLog { log: log.into(), ..PlayLog::default() };
    for play_log in [
        with(vec![take(99, 6)]),
        with(vec![take(0, 4)]),
        with(vec![take(0, 6); MAX_STEPS + 1]),
        PlayLog { mended: 1, ..PlayLog::default() },
        PlayLog { mended: u64::MAX, layered: 1, ..PlayLog::default() },
    ] {
        let refusal =
            Battle::resume(Snapshot { play_log, ..flown().snapshot() }).reopened().err().unwrap();
        assert!(format!("{refusal:#}").contains("impossible"));
    }
}

#[test]
fn a_lesson_in_the_past_adds_a_layer_as_an_order_does_and_is_mentioned() {
    let mut battle = flown();
    battle.travel(100, KESTREL);
    battle.correct(Correction::Higher, OSPREY, Scope::Battle);
    assert_eq!(purposes(&battle), [0, 1, 0]);
    assert!(PlayReport::of(&battle).caption().ends_with("You gave one lesson."));
}
