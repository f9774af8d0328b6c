use super::*;
use crate::sim::{Happening, Surface};

#[test]
fn in_whole_battles_no_autopilot_flies_into_a_hill_or_runs_aground() {
    for seed in 0..6 {
        let events = Battle::new(sandbox(seed, 24, Replay::Intent)).watch(18_000);
        let grounded =
            |what| matches!(what, Happening::Crashed { on: Surface::Ground | Surface::Water, .. });
        let groundings: Vec<_> = events.iter().filter(|event| grounded(event.what)).collect();
        assert!(groundings.is_empty(), "seed {seed}: {groundings:?}");
        assert!(
            events
                .iter()
                .any(|event| event.tick.0 > 17_000 && matches!(event.what, Happening::Hit { .. }))
        );
    }
}

#[test]
fn the_sandboxs_sides_meet_within_twenty_seconds_whatever_their_size() {
    for units in [2, 5, 24, 200] {
        let events = Battle::new(sandbox(7, units, Replay::Intent)).watch(1200);
        assert!(events.iter().any(|event| matches!(event.what, Happening::Hit { .. })), "{units}");
    }
}
