//! The Doctrine screen's rehearsal.

use crate::battle::Drill;
use crate::files::assets;
use crate::sim::Scenario;
use crate::sim::{Context, Event, EventKind, Feature, Parameter, TargetKind, Weight};

fn rehearse(context: Context, weights: &[Weight]) -> (Drill, Vec<Event>) {
    let ground = Scenario::empty(assets::drill_ground(), assets::tuning());
    let mut drill = Drill::new(ground, context);
    let mut events = Vec::new();
    drill.set(context, weights.iter());
    for _ in 0..150 {
        drill.pass_time(0.2);
        events.extend_from_slice(&drill.events);
    }
    (drill, events)
}

#[test]
fn a_drilled_wingman_flies_to_where_the_weights_put_it_in_the_chosen_situation() {
    let weights = [
        Weight { parameter: Parameter::Range, feature: Feature::Damage, amount: 400.0 },
        Weight { parameter: Parameter::Following, feature: Feature::Carrying, amount: 120.0 },
        Weight { parameter: Parameter::Height, feature: Feature::Enemies, amount: 160.0 },
    ];
    for target in TargetKind::ALL.map(Some).into_iter().chain([None]) {
        let context =
            Context { target, damage: 0.5, enemies: 2, carrying: true, under_fire: false };
        let spot = rehearse(context, &weights).0.spot_of(Drill::WINGMAN);
        let wanted = glam::Vec2::new(if target.is_some() { 430.0 } else { 151.0 }, 140.0);
        assert!(((spot - wanted) / wanted).abs().max_element() < 0.1, "{target:?}: {spot}");
    }
}

#[test]
fn enemies_fire_only_in_a_drill_under_fire_and_nobody_dies_of_it() {
    for under_fire in [false, true] {
        let target = Some(TargetKind::Flak);
        let context = Context { target, damage: 0.9, enemies: 4, carrying: false, under_fire };
        let (drill, events) = rehearse(context, &[]);
        let struck = |id| {
            let hits =
                |it: &Event| matches!(it.what, EventKind::Hit { target, .. } if target == id);
            events.iter().any(hits)
        };
        assert_eq!((struck(Drill::WINGMAN), struck(Drill::ANCHOR)), (under_fire, true));
        assert!(!events.iter().any(|it| matches!(it.what, EventKind::Destroyed { .. })));
        assert_eq!(drill.world[Drill::WINGMAN].health, 10);
    }
}
