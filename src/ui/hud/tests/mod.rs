mod quiet;

use std::sync::LazyLock;

use egui::{Pos2, Rect, Shape, vec2};

use super::*;
use crate::battle::Battle;
use crate::battle::Lane;
use crate::battle::tests::turns::duel;
use crate::battle::tests::{rift, sandbox};
use crate::files::settings::Settings;
use crate::sim::testing::{Arena, moving};
use crate::sim::{Controls, Place, Replay, Team, Tick};
use crate::ui::Devices;
use crate::view::{Look, Mount};

const SCREEN: egui::Vec2 = vec2(1280.0, 720.0);

/// From the cockpit, looking north.
fn drawn(battle: &Battle, slider: Option<&Slider>, size: egui::Vec2) -> Vec<Shape> {
    drawn_pointing(battle, slider, size, None)
}

fn drawn_pointing(
    battle: &Battle,
    slider: Option<&Slider>,
    size: egui::Vec2,
    pointed_at: Option<Named>,
) -> Vec<Shape> {
    drawn_with(battle, size, |hud| Hud { slider, pointed_at, shows_everything: true, ..hud })
}

fn drawn_with<'a>(
    battle: &'a Battle,
    size: egui::Vec2,
    change: impl FnOnce(Hud<'a>) -> Hud<'a>,
) -> Vec<Shape> {
    thread_local!(static CONTEXT: egui::Context = egui::Context::default());
    static SETTINGS: LazyLock<Settings> = LazyLock::new(Settings::default);
    static DEVICES: LazyLock<Devices> = LazyLock::new(Devices::default);
    let moment = Moment::new(battle, None, 1.0);
    let seat = battle.seat().vehicle();
    let lens = (&*SETTINGS).into();
    let hud = change(Hud {
        moment,
        camera: Camera::on(&moment, seat.unwrap(), Mount::Cockpit, Look::default(), lens),
        seat,
        inset: None,
        aim: Vec3::NEG_Z,
        weapon: 0,
        slider: None,
        order_cursor: None,
        past: 0.0,
        paths: true,
        speed: 1.0,
        prompt: Some("Press {fire}"),
        radio: None,
        pointed_at: None,
        showing: Showing::Play,
        live: None,
        thoughts: None,
        shows_everything: false,
        replies: Replies::default(),
        newcomer: true,
        keys: Keys { settings: &SETTINGS, devices: &DEVICES },
        resimulated: None,
    });
    let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, size));
    let input = egui::RawInput { screen_rect, ..Default::default() };
    let output = CONTEXT.with(|context| context.run_ui(input, |ui| hud.draw(ui)));
    output.shapes.into_iter().map(|clipped| clipped.shape).collect()
}

fn slider(battle: &Battle) -> Slider {
    Slider::open(battle.present(), battle.horizon(), Lane::all(battle), battle.seat(), false)
}

fn says(shapes: &[Shape], words: &str) -> bool {
    shapes.iter().any(|shape| matches!(shape, Shape::Text(it) if it.galley.text().contains(words)))
}

#[test]
fn no_caption_lies_under_the_sights() {
    let battle = rift::moored_rift(|arena| {
        arena.scenario.time.wormholes[0].at.y = arena.scenario.units[0].position.y
            - arena.scenario.tuning.warps.wormhole_radius_m * 1.15;
    });
    let sights = Rect::from_center_size(Pos2::ZERO + SCREEN * 0.5, vec2(44.0, 44.0));
    let shapes = drawn(&battle, None, SCREEN);
    let covers = |shape: &Shape| {
        matches!(shape, Shape::Text(_)) && shape.visual_bounding_rect().intersects(sights)
    };
    assert!(says(&shapes, "Rift") && !shapes.iter().any(covers));
}

#[test]
fn the_way_to_what_is_far_below_and_to_the_left_is_shown_above_the_gauges() {
    let mut arena = Arena::at_sea();
    arena.add(Team::Blue, "helicopter", [0.0, 300.0, 0.0]);
    arena.scenario.places.push(Place { name: "Far Rock".into(), at: glam::vec2(-400.0, 0.0) });
    arena.scenario.time.slider_cost = 1.0;
    let shapes = drawn_pointing(&Battle::new(arena.scenario), None, SCREEN, Some(Named::Place(0)));
    let bounds = |words| {
        let shape = shapes.iter().find(|&shape| says(std::slice::from_ref(shape), words));
        shape.expect(words).visual_bounding_rect()
    };
    assert!(bounds("Far Rock").bottom() < bounds("Time fuel").top() - 7.0);
}

#[test]
fn it_can_be_drawn_in_a_window_of_any_shape() {
    let mut battle = Battle::new(sandbox(1, 24, Replay::Intent));
    for ticks in [0, 300] {
        battle.watch(ticks);
        for size in [vec2(4.0, 4.0), vec2(40.0, 2000.0), vec2(4000.0, 40.0), SCREEN] {
            assert!(says(&drawn(&battle, None, size), "and 6 more"));
            drawn_with(&battle, size, |hud| hud);
            assert!(says(&drawn(&battle, Some(&slider(&battle)), size), "PREVIEW"));
        }
    }
}

#[test]
fn a_place_behind_a_entrance_is_not_named() {
    let battle = rift::moored_rift(|arena| {
        arena.scenario.time.wormholes[0].at = Vec3::new(100.0, 34.0, -200.0);
        for (name, x) in [("Hidden Rock", 200.0), ("Plain Rock", -200.0)] {
            arena.scenario.places.push(Place { name: name.into(), at: glam::vec2(x, -400.0) });
        }
    });
    let shapes = drawn(&battle, None, SCREEN);
    assert!(says(&shapes, "Rift") && says(&shapes, "Plain Rock") && !says(&shapes, "Hidden Rock"));
}

#[test]
fn each_take_has_its_own_colour_on_the_slider_and_the_present_is_marked() {
    let mut battle = Battle::new(sandbox(1, 8, Replay::Intent));
    for id in battle.roster().into_iter().take(2) {
        battle.travel(0, id);
        battle.fly(60, |_| Some(Default::default()));
    }
    battle.travel(30, battle.roster()[0]);
    let shapes = drawn(&battle, Some(&slider(&battle)), SCREEN);
    let colours = [1, 2].map(|number| theme::take(&battle, number));
    let has = |colour| shapes.iter().any(|it| matches!(it, Shape::Rect(it) if it.fill == colour));
    assert!(colours[0] != colours[1] && colours.into_iter().all(has) && says(&shapes, "now"));
}

#[test]
fn the_legend_explains_only_what_the_lanes_hold() {
    let mut battle = rift::moored_rift(|_| {});
    battle.watch(60);
    let explained = |battle: &Battle| {
        let shapes = drawn(battle, Some(&slider(battle)), SCREEN);
        ["your recording", "a kill"].map(|words| says(&shapes, words))
    };
    assert_eq!(explained(&battle), [false, false]);
    battle.fly(60, |_| Some(Default::default()));
    assert_eq!(explained(&battle), [true, false]);
}

#[test]
fn in_a_duel_reds_takes_are_red_on_the_timeline() {
    let mut battle = duel(2, 5);
    battle.take_point("blue-1", 0);
    battle.travel(0, battle.roster()[0]);
    battle.fly(60, |_| Some(Default::default()));
    assert!(battle.present() > Tick::START && battle.side() == Team::Red);
    let shapes = drawn(&battle, None, SCREEN);
    let strip_has = |colour| {
        let is_low = |rect: Rect| rect.top() > SCREEN.y - 36.0;
        shapes
            .iter()
            .any(|it| matches!(it, Shape::Rect(it) if it.fill == colour && is_low(it.rect)))
    };
    assert!(strip_has(theme::RED) && !strip_has(theme::BLUE));
}

#[test]
fn a_place_that_is_pointed_out_is_named_once_and_only_until_it_is_reached() {
    for (z, names) in [(-400.0, 1), (-10.0, 0)] {
        let mut arena = Arena::at_sea();
        arena.add(Team::Blue, "boat", [0.0, 0.0, 0.0]);
        arena.scenario.places.push(Place { name: "Rock".into(), at: glam::vec2(z * 0.5, z) });
        let battle = Battle::new(arena.scenario);
        let shapes = drawn_pointing(&battle, None, SCREEN, Some(Named::Place(0)));
        let texts = shapes.iter().filter_map(|shape| match shape {
            Shape::Text(it) if it.galley.text().contains("Rock") => Some(it.galley.text()),
            _ => None,
        });
        assert_eq!(texts.collect::<std::collections::BTreeSet<_>>().len(), names);
    }
}

#[test]
fn a_hull_that_is_driven_at_a_shore_is_told_that_it_is_aground() {
    for kind in ["boat", "submarine"] {
        let mut arena = Arena::on(|at| -at.y * 0.3 - 30.0);
        arena.add(Team::Blue, kind, [0.0, 0.0, 0.0]);
        let mut battle = Battle::new(arena.scenario);
        let told = [30, 900].map(|ticks| {
            battle.fly(ticks, |_| Some(moving(0.0, 0.0, 1.0)));
            says(&drawn(&battle, None, SCREEN), "AGROUND")
        });
        assert_eq!(told, [false, true], "{kind}");
    }
}

#[test]
fn the_target_that_is_named_is_one_that_no_earlier_self_is_about_to_shoot() {
    let mut scenario = crate::missions::medals::tests::range();
    scenario.units[1].position.x = 100.0;
    let mut battle = Battle::new(scenario);
    let second = battle.roster()[1];
    let named = |battle: &Battle| ["X ", "Y "].map(|it| says(&drawn(battle, None, SCREEN), it));
    battle.travel(0, second);
    assert_eq!(named(&battle), [true, false]);

    battle.travel(0, battle.roster()[0]);
    battle.fly(60, |_| Some(Controls { fire: true, ..Controls::default() }));
    battle.travel(0, second);
    assert_eq!(named(&battle), [false, true]);
}
