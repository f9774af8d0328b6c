use std::collections::BTreeMap;

use super::*;
use crate::sim::{EventKind, Stepper, Surface};

/// A vehicle that stays this near to one place for ten seconds is stuck.
const STUCK_M: f32 = 12.0;

#[test]
fn in_twenty_ten_minute_battles_no_autopilot_is_stuck_or_harmed_by_the_terrain() {
    let (mut longest, mut groundings, mut kills) = (0, 0, BTreeMap::new());
    for seed in 0..20 {
        let scenario = sandbox(seed, 24, Replay::Intent);
        let mut world = World::at_start(&scenario);
        let mut stepper = Stepper::default();
        let mut anchors: Vec<_> =
            world.units.iter().map(|unit| (unit.position, Tick::START)).collect();
        while world.tick.0 < 36_000 {
            stepper.step(&scenario, &mut world, &[], &[]);
            for event in stepper.events() {
                match event.what {
                    EventKind::Crashed {
                        on: Surface::Ground | Surface::Water, speed_mps, ..
                    } => {
                        assert!(
                            speed_mps < scenario.tuning.crashes.harmless_mps,
                            "seed {seed}: {event:?}"
                        );
                        groundings += 1;
                    }
                    EventKind::Destroyed { by, .. } => {
                        *kills.entry(scenario.kind(by).name.clone()).or_insert(0) += 1;
                    }
                    _ => {}
                }
            }
            for (unit, (place, since)) in world.units.iter().zip(&mut anchors) {
                if !unit.is_alive() || place.distance(unit.position) > STUCK_M {
                    *place = unit.position;
                    *since = world.tick;
                }
                longest = longest.max(world.tick.since(*since));
                assert!(longest < 600, "seed {seed}, tick {}: {unit:?}", world.tick.0);
            }
        }
    }
    println!(
        "longest in one place: {longest} ticks; harmless scrapes: {groundings}; kills: {kills:?}"
    );
    assert!(kills.len() == 4 && kills.values().all(|&count| count > 200), "{kills:?}");
}

#[test]
fn the_sandboxs_sides_meet_within_twenty_seconds_whatever_their_size() {
    for units in [2, 5, 24, 200] {
        let events = Battle::new(sandbox(7, units, Replay::Intent)).watch(1200);
        assert!(events.iter().any(|event| matches!(event.what, EventKind::Hit { .. })), "{units}");
    }
}
