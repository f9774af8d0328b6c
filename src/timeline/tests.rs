use std::sync::Arc;

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::*;
use crate::sim::testing::Arena;
use crate::sim::{Aim, Controls, Event, Stepper, Take, Team, Tick, UnitId, World};

fn skirmish(budget: Budget) -> (History, Playhead) {
    let mut arena = Arena::at_sea();
    arena.scenario.redeploy_ticks = Some(60);
    for (team, z) in [(Team::Blue, 200.0), (Team::Red, -200.0)] {
        arena.add_armed(team, "helicopter", [0.0, 80.0, z], "gun");
        arena.add_armed(team, "boat", [50.0, 0.0, z], "rockets");
    }
    let history = History::new(Arc::new(arena.scenario), budget);
    let playhead = Playhead::new(Cursor::heading_for(&history, Tick::START));
    (history, playhead)
}

#[test]
fn keystates_thin_evenly_and_stay_within_their_count() {
    let (mut history, mut playhead) = skirmish(Budget { count: 50, ..Budget::default() });
    for tick in 1..=40_000 {
        playhead.step(&mut history);
        if tick % 997 == 0 {
            let kept: Vec<u32> =
                history.keystates.kept().map(|tick| tick.0).chain([tick]).collect();
            assert!(kept.len() <= 51 && kept[0] == 0);
            let widest = kept.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
            assert!(widest <= 30.max(tick * 2 / 49), "a gap of {widest} at tick {tick}");
        }
    }
    let recent = playhead.present().goal - 1000;
    assert!(recent.since(history.keystates.floor(recent)) < 30, "the recent past is dense");
}

#[test]
fn keystates_stay_under_their_ceiling_however_they_are_used() {
    let bytes = 40_000;
    let (mut history, mut playhead) = skirmish(Budget { bytes, ..Budget::default() });
    for tick in 1..=20_000 {
        playhead.step(&mut history);
        if tick % 500 == 0 {
            playhead.preview(&history, Tick(tick / 3));
            while playhead.work(&mut history) {}
        }
        // The last few entries are counted when the next keystate is made.
        assert!(history.bytes() <= bytes + 4 * size_of::<Event>());
    }
    assert!(history.keystates.bytes() > bytes / 2, "the room is used");
}

#[test]
fn the_trace_refills_with_what_happened_when_it_was_played() {
    let (mut history, mut playhead) = skirmish(Budget::default());
    playhead.fill_trace(&mut history);
    let played: Vec<Event> = (0..9000).flat_map(|_| playhead.step(&mut history).to_vec()).collect();
    let window = Tick(300)..Tick(3700);
    let kept = playhead.trace().unwrap().events(window.clone()).count();
    assert_eq!(kept, 0, "the far past is let go");

    playhead.preview(&history, Tick(2000));
    while playhead.work(&mut history) || playhead.fill_trace(&mut history) {}
    let trace = playhead.trace().unwrap();
    assert!(
        trace.events(window.clone()).eq(played.iter().filter(|event| window.contains(&event.tick)))
    );
    let ticks: Vec<_> = trace.motion(Tick(2000)).map(|frame| frame.tick).collect();
    assert!(
        ticks.is_sorted_by(|a, b| a < b)
            && ticks[0] == Tick::START
            && ticks.last() == Some(&Tick(9000))
    );
}

/// A take of controls that jump about, through every value that they can have.
fn wild_take(history: &History, unit: UnitId, start: Tick, seed: u64) -> Arc<Take> {
    let mut rng = Pcg32::seed_from_u64(seed);
    let mut controls = || Controls {
        forward: rng.random(),
        right: rng.random(),
        up: rng.random(),
        aim: Aim { yaw: rng.random(), pitch: rng.random() },
        fire: rng.random(),
        flares: rng.random(),
        ..Controls::default()
    };
    let scenario = &history.scenario;
    let mut world = history.world_at(start);
    let mut take = Take::begin(scenario, &world, unit, controls());
    for _ in 0..400 {
        Stepper::default().step(scenario, &mut world, &[&take], &[]);
        take.record(scenario, &world, controls());
    }
    Arc::new(take)
}

fn id(number: u32, author: u8) -> RecordId {
    RecordId { number, author: PlayerId(author) }
}

#[test]
fn a_take_that_is_far_from_everyone_is_packed_and_comes_back_the_same() {
    for seed in 0..8 {
        let (mut history, _) = skirmish(Budget::default());
        let take = wild_take(&history, UnitId(seed as u16 % 4), Tick(7), seed);
        let _ = history.change(Edit::Add(id(0, 0), Record::Take(take.clone())));
        let loose = history.tracks.bytes();
        assert!(!history.tracks.pack_one_far_from(&[Tick(90_000), Tick(500)]));
        assert!(history.tracks.pack_one_far_from(&[Tick(90_000)]));
        assert!(history.tracks.bytes() < loose);
        assert_eq!(history.tracks.winning_at(Tick(7)), [&*take]);
    }
}

#[test]
fn records_play_the_same_in_whatever_order_they_arrive() {
    let (empty, _) = skirmish(Budget::default());
    // Two of them are of one vehicle at one time, so their order decides who flies it.
    let records = [(id(0, 0), 0, 10), (id(0, 1), 0, 200), (id(1, 0), 1, 100)]
        .map(|(id, unit, start)| (id, wild_take(&empty, UnitId(unit), Tick(start), start.into())));
    let end_after = |order: [usize; 3]| -> World {
        let (mut history, mut playhead) = skirmish(Budget::default());
        playhead.travel(&history, Tick(900));
        for (id, take) in order.map(|place| records[place].clone()) {
            let changed = history.change(Edit::Add(id, Record::Take(take)));
            playhead.outdate(&history, changed);
            playhead.settle_present(&mut history);
        }
        playhead.shown().clone()
    };
    let in_order = end_after([0, 1, 2]);
    assert_ne!(in_order, empty.world_at(Tick(900)));
    for order in [[0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]] {
        assert_eq!(end_after(order), in_order, "{order:?}");
    }
}
