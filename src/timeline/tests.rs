use super::*;
use crate::sim::Team;
use crate::sim::testing::Arena;

fn skirmish(budget: Budget) -> Timeline {
    let mut arena = Arena::at_sea();
    arena.scenario.redeploy_ticks = Some(60);
    for (team, z) in [(Team::Blue, 200.0), (Team::Red, -200.0)] {
        arena.add_armed(team, "helicopter", [0.0, 80.0, z], "gun");
        arena.add_armed(team, "boat", [50.0, 0.0, z], "rockets");
    }
    let history = History::new(&arena.scenario, budget);
    Timeline::new(Arc::new(arena.scenario), history)
}

#[test]
fn keystates_thin_evenly_and_stay_within_their_count() {
    let mut timeline = skirmish(Budget { count: 50, ..Budget::default() });
    for tick in 1..=40_000 {
        timeline.step();
        if tick % 997 == 0 {
            let kept: Vec<u32> =
                timeline.history.keystates.kept().map(|tick| tick.0).chain([tick]).collect();
            assert!(kept.len() <= 51 && kept[0] == 0);
            let widest = kept.windows(2).map(|pair| pair[1] - pair[0]).max().unwrap();
            assert!(widest <= 30.max(tick * 2 / 49), "a gap of {widest} at tick {tick}");
        }
    }
    let recent = timeline.present() - 1000;
    assert!(
        recent.since(timeline.history.keystates.floor(recent)) < 30,
        "the recent past is dense"
    );
}

#[test]
fn keystates_stay_under_their_ceiling_however_they_are_used() {
    let bytes = 40_000;
    let mut timeline = skirmish(Budget { bytes, ..Budget::default() });
    for tick in 1..=20_000 {
        timeline.step();
        if tick % 500 == 0 {
            timeline.preview(Tick(tick / 3));
            while timeline.work() {}
        }
        // The last few entries are counted when the next keystate is made.
        let History { keystates, journal, .. } = &timeline.history;
        assert!(keystates.bytes() + size_of_val(&**journal) <= bytes + 4 * size_of::<Event>());
    }
    assert!(timeline.history.keystates.bytes() > bytes / 2, "the room is used");
}

#[test]
fn the_trace_refills_with_what_happened_when_it_was_played() {
    let mut timeline = skirmish(Budget::default());
    timeline.start_tracing();
    let played: Vec<Event> = (0..9000).flat_map(|_| timeline.step().to_vec()).collect();
    let window = Tick(300)..Tick(3700);
    assert_eq!(
        timeline.trace().unwrap().events(window.clone()).count(),
        0,
        "the far past is let go"
    );

    timeline.preview(Tick(2000));
    while timeline.work() || timeline.fill_trace() {}
    let trace = timeline.trace().unwrap();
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
