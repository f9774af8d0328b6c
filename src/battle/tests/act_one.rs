//! In the first act, takes meet and fights are close. `docs/performance.md` has the method.

use super::*;
use crate::bot::Demonstration;
use crate::files::campaign::{self, Entry};
use crate::sim::{EventKind, TICKS_PER_SECOND, Unit, World};

const NEAR_M: f32 = 150.0;

fn act_one() -> impl Iterator<Item = &'static Entry> {
    campaign::missions().iter().filter(|entry| entry.act == 1)
}

fn won(entry: &Entry) -> Battle {
    let (scenario, takes) =
        missions::load_with_show(entry.name.as_ref(), &Options::default()).unwrap();
    let mut battle = Battle::new(scenario);
    Demonstration::new(&takes).run(&mut battle);
    battle
}

/// Shows each tick of a stored win as it finally stands, with the events that led to it.
fn replay(entry: &Entry, mut look: impl FnMut(&World, &[Event])) {
    let mut battle = won(entry);
    let end = battle.won_at().unwrap();
    battle.obey(Command::Travel(Tick::START, Seat::God));
    while battle.present() <= end {
        let events = battle.watch(1);
        look(battle.shown(), &events);
    }
}

#[test]
fn an_earlier_self_is_near_for_most_of_the_overlap_and_the_median_hit_is_close() {
    for entry in act_one() {
        let (mut overlapping, mut near, mut hits_m) = (0, 0, Vec::new());
        replay(entry, |world, events| {
            let is_flown = |unit: &&Unit| unit.pilot != Pilot::Auto;
            if let [a, b] = world.living().filter(is_flown).collect::<Vec<_>>()[..] {
                overlapping += 1;
                near += u32::from(a.position.distance(b.position) <= NEAR_M);
            }
            hits_m.extend(events.iter().filter_map(|event| match event.what {
                EventKind::Hit { by, target, .. } if is_flown(&&world[by]) => {
                    Some(world[by].position.distance(world[target].position) as u32)
                }
                _ => None,
            }));
        });
        hits_m.sort();
        let (percent, median_m) = (near * 100 / overlapping, hits_m[hits_m.len() / 2]);
        println!("{}: near for {percent}%, median hit from {median_m} m", entry.name);
        assert!(percent >= 60 && median_m <= 180, "{}", entry.name);
    }
}

#[test]
fn shots_fly_within_eight_seconds_of_the_start_of_every_take() {
    for entry in act_one() {
        let mut fired = Vec::new();
        replay(entry, |_, events| {
            let shots = events.iter().filter(|event| matches!(event.what, EventKind::Fired { .. }));
            fired.extend(shots.map(|event| event.tick.0));
        });
        for (_, start, _) in won(entry).spans() {
            let first = fired.iter().find(|&&tick| tick >= start).unwrap();
            assert!(first - start <= 8 * TICKS_PER_SECOND, "{} {first}", entry.name);
        }
    }
}

#[test]
fn between_them_the_stored_wins_use_every_move() {
    let mut used = std::collections::BTreeSet::new();
    for entry in act_one() {
        replay(entry, |_, events| {
            used.extend(events.iter().filter_map(|event| match event.what {
                EventKind::Rescued { .. } => Some("rescue"),
                EventKind::Blocked { .. } => Some("shield"),
                EventKind::Chord { .. } => Some("chord"),
                EventKind::Hooked { .. } => Some("hook"),
                EventKind::Cut { .. } => Some("cable"),
                _ => None,
            }));
        });
    }
    assert_eq!(Vec::from_iter(used), ["cable", "chord", "hook", "rescue", "shield"]);
}

#[test]
fn no_vehicle_of_the_squad_has_more_than_six_times_the_usual_health() {
    for entry in campaign::missions() {
        let scenario = missions::load(entry.name.as_ref(), &Options::default()).unwrap();
        for id in scenario.squad() {
            assert!(
                scenario.placement(id).health <= scenario.kind(id).health * 6,
                "{}",
                entry.name
            );
        }
    }
}
