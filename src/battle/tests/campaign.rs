//! Across the campaign, takes meet, fights are close, and there is no short cut. `docs/campaign.md`
//! has the method.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::closeness::Closeness;
use super::short_cuts::{all_out_attack, is_won_by_orders, is_won_single_handed, script_as_orders};
use super::*;
use crate::files::campaign::{self, Entry};
use crate::sim::{EventKind, Order, OrderStyle, Task, ticks};

static WINS: LazyLock<Vec<(&Entry, Closeness)>> = LazyLock::new(|| {
    let measure = |entry: &'static Entry| {
        (entry, Closeness::of(&mut Battle::new(scenario(entry)), &entry.outline().show))
    };
    campaign::missions().iter().map(measure).collect()
});

fn scenario(entry: &Entry) -> Scenario {
    missions::load(entry.name.as_ref(), &Options::default()).unwrap()
}

#[test]
fn takes_meet_fights_are_close_and_there_is_always_something_to_do() {
    let mut all = Closeness::default();
    for (Entry { name, act, .. }, win) in WINS.iter() {
        let (percent, median_m, (lull, ..)) =
            (win.percent_near(), win.median_hit_m(), win.longest_lull);
        println!(
            "| {name} | {} | {percent}% | {median_m} m | {:.1} s |",
            win.takes,
            lull.seconds()
        );
        assert!(lull.0 <= ticks(8.0), "{name}: {:?}", win.longest_lull);
        assert!(*act > 1 || percent >= 60 && median_m <= 180, "{name}");
        all.near += win.near;
        all.overlapping += win.overlapping;
        all.hits_m.extend(&win.hits_m);
    }
    all.hits_m.sort();
    println!("in all: {}%, {} m", all.percent_near(), all.median_hit_m());
    assert!(all.percent_near() >= 60 && all.median_hit_m() <= 180);
    assert!(WINS.iter().filter(|(_, win)| win.percent_near() < 50).count() <= 4);
    assert!(WINS.iter().filter(|(_, win)| win.takes >= 3).count() * 2 > WINS.len());
    assert!(WINS.last().unwrap().1.most_together >= 6);
}

#[test]
fn the_first_six_missions_use_every_move_and_a_wormhole() {
    let events = WINS[..6].iter().flat_map(|(_, win)| &win.events);
    let used = events.filter_map(|event| match event {
        EventKind::Rescued { .. } => Some("rescue"),
        EventKind::Blocked { .. } => Some("shield"),
        EventKind::Chord { .. } => Some("chord"),
        EventKind::Hooked { .. } => Some("hook"),
        EventKind::Cut { .. } => Some("cable"),
        EventKind::Arrived { .. } => Some("wormhole"),
        _ => None,
    });
    assert_eq!(used.collect::<BTreeSet<_>>().len(), 6);
}

#[test]
fn no_mission_is_won_by_orders_alone_or_by_one_vehicle_doing_it_all() {
    for entry in campaign::missions() {
        let (scenario, takes) = (scenario(entry), entry.outline().show);
        for orders in [script_as_orders(&scenario, &takes), all_out_attack(&scenario)] {
            assert!(!is_won_by_orders(&scenario, &orders), "{}", entry.name);
        }
        for vehicle in takes.iter().map(|take| &take.vehicle).collect::<BTreeSet<_>>() {
            assert!(!is_won_single_handed(&scenario, &takes, vehicle), "{} {vehicle}", entry.name);
        }
    }
}

#[test]
fn a_jammed_mission_refuses_orders() {
    let mut battle = Battle::new(scenario(campaign::entry("long-arm").unwrap()));
    let order = Order::new(Tick::START, vec![UnitId(1)], Task::Hold, OrderStyle::default());
    assert_eq!(battle.apply(Command::Order(order)).err(), Some(Refusal::Jammed));
}

#[test]
fn each_act_ends_with_a_boss() {
    for entry in campaign::missions() {
        let scenario = scenario(entry);
        let has_a_boss = scenario.ids().any(|id| scenario.kind(id).boss.is_some());
        assert_eq!(has_a_boss, entry.following().is_none_or(|next| next.act > entry.act));
    }
}

#[test]
fn every_line_of_the_story_has_a_voice() {
    for entry in campaign::missions() {
        for trigger in entry.outline().triggers.iter().filter(|trigger| !trigger.say.is_empty()) {
            assert!(campaign::voice_of(&trigger.say).is_some(), "{}", trigger.say);
        }
    }
    for memory in campaign::ending() {
        assert!(
            campaign::voice_of(&memory.line).is_some()
                && campaign::entry(&memory.mission).is_some()
        );
    }
}

#[test]
fn no_vehicle_of_the_squad_has_more_than_four_times_the_usual_health() {
    for entry in campaign::missions() {
        let scenario = scenario(entry);
        let is_plain = |id| scenario.placement(id).health <= scenario.kind(id).health * 4;
        assert!(scenario.squad().all(is_plain), "{}", entry.name);
    }
}
