//! What the HUD leaves out in a fight, and what it still says.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::*;
use crate::battle::Command;
use crate::bot::Demonstration;
use crate::files::campaign;
use crate::missions;
use crate::sim::ThingKind;

const SMALLEST: egui::Vec2 = vec2(960.0, 576.0);

/// Each label's text and bounds. A label's shadow and its second strike share its galley.
fn labels(shapes: &[Shape]) -> Vec<(String, Rect)> {
    let mut texts: Vec<_> = (shapes.iter())
        .filter_map(|shape| if let Shape::Text(text) = shape { Some(text) } else { None })
        .collect();
    texts.dedup_by(|a, b| Arc::ptr_eq(&a.galley, &b.galley) && a.pos.distance(b.pos) < 2.0);
    texts.iter().map(|text| (text.galley.text().into(), text.visual_bounding_rect())).collect()
}

/// The share of the picture that lies under dark plates.
fn covered(shapes: &[Shape], size: egui::Vec2) -> f32 {
    let area = |shape: &Shape| match shape {
        Shape::Rect(it) if it.fill == theme::plate() => it.rect.area(),
        Shape::Circle(it) if it.fill == theme::plate() => std::f32::consts::PI * it.radius.powi(2),
        _ => 0.0,
    };
    shapes.iter().map(area).sum::<f32>() / (size.x * size.y)
}

/// A helicopter with an enemy turret this far ahead of it.
fn facing_a_turret(away_m: f32, prepare: impl FnOnce(&mut Arena)) -> Battle {
    let mut arena = Arena::at_sea();
    arena.add_armed(Team::Blue, "helicopter", [0.0, 20.0, 0.0], "gun");
    arena.add_armed(Team::Red, "turret", [20.0, 0.0, -away_m], "flak");
    arena.scenario.title = "Test".into();
    prepare(&mut arena);
    Battle::new(arena.scenario)
}

#[test]
fn the_fights_of_the_stored_wins_keep_to_four_labels_and_a_tenth_of_the_picture() {
    for entry in campaign::missions() {
        let scenario = missions::load(entry.name.as_ref(), &Default::default()).unwrap();
        let longest = scenario.prompts.iter().max_by_key(|prompt| prompt.text.len()).cloned();
        let pointed_at = longest.as_ref().and_then(|it| scenario.named(it.point_at.as_ref()?));
        let prompt = longest.as_ref().map(|prompt| prompt.text.as_str());
        let mut battle = Battle::new(scenario);
        battle.prepare_picture();
        let mut demonstration = Demonstration::new(&entry.outline().show);
        let (mut fights, mut most_covered) = (0, 0.0_f32);
        while let Some(command) = demonstration.next(&battle) {
            let is_step = matches!(command, Command::Step(_));
            battle.apply(command).ok();
            while battle.work() {}
            let now = battle.present();
            let Some(seat) =
                battle.seat().vehicle().filter(|_| is_step && now.0.is_multiple_of(50))
            else {
                continue;
            };
            let (controls, mut is_fight) = (battle.shown()[seat].controls, false);
            let size = if now.0.is_multiple_of(100) { SMALLEST } else { SCREEN };
            let shapes = drawn_with(&battle, size, |hud| {
                let (look, lens) = (Look::from(controls.aim), (&Settings::default()).into());
                let camera = Camera::on(&hud.moment, seat, Mount::Chase, look, lens);
                let (aim, weapon) = (look.direction(), controls.weapon);
                let hud = Hud { camera, aim, weapon, prompt, pointed_at, ..hud };
                is_fight = fight::calm(&hud).is_none();
                hud
            });
            if !is_fight {
                continue;
            }
            fights += 1;
            let labels = labels(&shapes);
            let place = format!("{} at {now}: {labels:?}", entry.name);
            assert!(labels.len() <= 4, "{place}");
            for (n, (_, rect)) in labels.iter().enumerate() {
                assert!(labels[..n].iter().all(|(_, other)| !other.intersects(*rect)), "{place}");
            }
            most_covered = most_covered.max(covered(&shapes, size));
            assert!(most_covered <= 0.1, "{most_covered} of {place}");
        }
        println!("{}: {fights} frames of fighting, {most_covered:.3} covered", entry.name);
        assert!(fights > 0, "{}", entry.name);
    }
}

#[test]
fn a_canvas_with_a_limit_refuses_what_overlaps_or_comes_too_late_by_any_route() {
    let output = egui::Context::default().run_ui(Default::default(), |ui| {
        let canvas = Canvas::flat(ui.painter().clone());
        canvas.limit_labels(2);
        let (align, font) = (egui::Align2::LEFT_TOP, egui::FontId::proportional(12.0));
        let at = |y| egui::pos2(10.0, y);
        canvas.label(at(10.0), align, "first", 12.0, theme::INK);
        canvas.plated(vec2(2.0, 2.0), at(14.0), align, "on top", 12.0, theme::INK);
        canvas.above().figures(at(50.0), align, "second", 12.0, theme::INK);
        canvas.text(at(90.0), align, "late", font, theme::INK);
    });
    let shapes: Vec<_> = output.shapes.into_iter().map(|clipped| clipped.shape).collect();
    let written: BTreeSet<_> = labels(&shapes).into_iter().map(|(text, _)| text).collect();
    assert_eq!(written, ["first", "second"].map(String::from).into());
    assert_eq!(covered(&shapes, SCREEN), 0.0);
}

#[test]
fn the_details_show_out_of_a_fight_under_the_slider_and_on_request() {
    let (near, far) = (facing_a_turret(150.0, |_| {}), facing_a_turret(1500.0, |_| {}));
    let open = slider(&near);
    let shown = [
        drawn_with(&near, SCREEN, |hud| hud),
        drawn_with(&far, SCREEN, |hud| hud),
        drawn_with(&near, SCREEN, |hud| Hud { slider: Some(&open), ..hud }),
        drawn_with(&near, SCREEN, |hud| Hud { seat: None, ..hud }),
        drawn_with(&near, SCREEN, |hud| Hud { shows_everything: true, ..hud }),
    ];
    assert_eq!(shown.map(|shapes| says(&shapes, "TEST")), [false, true, true, true, true]);
}

#[test]
fn one_shot_keeps_the_hud_quiet_for_four_seconds() {
    let mut battle = facing_a_turret(1500.0, |_| {});
    battle.prepare_picture();
    battle.fly(1, |_| Some(Controls { fire: true, ..Controls::default() }));
    let detailed = [1, 200, 110].map(|ticks| {
        battle.fly(ticks, |_| Some(Controls::default()));
        says(&drawn_with(&battle, SCREEN, |hud| hud), "TEST")
    });
    assert_eq!(detailed, [false, false, true]);
}

#[test]
fn firing_at_an_enemy_beyond_the_guns_reach_says_so() {
    let warned = [(700.0, true), (700.0, false), (450.0, true)].map(|(away_m, fire)| {
        let mut battle = facing_a_turret(away_m, |_| {});
        battle.fly(1, |_| Some(Controls { fire, ..Controls::default() }));
        says(&drawn_with(&battle, SCREEN, |hud| hud), "Out of range")
    });
    assert_eq!(warned, [true, false, false]);
}

#[test]
fn a_hint_outranks_advice_on_cargo_which_outranks_the_coaching() {
    let battle = facing_a_turret(150.0, |arena| {
        arena.scenario.hints = vec!["Hold {show all}, or press {hint}.".into()];
    });
    let shapes = drawn_with(&battle, SCREEN, |hud| hud);
    assert!(says(&shapes, "Press Space") && !says(&shapes, "Hint"));

    let battle = facing_a_turret(150.0, |arena| {
        arena.scenario.hints = battle.scenario().hints.clone();
        arena.lay(ThingKind::Crate, [0.0, 0.0]);
    });
    let shapes = drawn_with(&battle, SCREEN, |hud| hud);
    assert!(says(&shapes, "F: pick up") && !says(&shapes, "Press Space"));
    let replies = Replies { hint: Some(1), toast: None };
    let shapes = drawn_with(&battle, SCREEN, |hud| Hud { replies, ..hud });
    assert!(says(&shapes, "Hint 1 of 1: Hold Z, or press N.") && !says(&shapes, "pick up"));
}

#[test]
fn only_an_enemy_that_is_small_on_the_screen_has_a_mark() {
    let marks = [120.0, 380.0].map(|away_m| {
        let shapes = drawn_with(&facing_a_turret(away_m, |_| {}), SCREEN, |hud| hud);
        let is_a_mark = |shape: &&Shape| {
            matches!(shape, Shape::Path(it) if it.fill == theme::RED)
                && shape.visual_bounding_rect().bottom() < SCREEN.y * 0.7
        };
        shapes.iter().filter(is_a_mark).count()
    });
    assert_eq!(marks, [0, 1]);
}

#[test]
fn a_caption_never_covers_its_subject() {
    let battle = facing_a_turret(150.0, |_| {});
    for down in (-80..80).step_by(8) {
        let subject = captions::around((SCREEN * 0.5).to_pos2() + vec2(0.0, down as f32), 15.0);
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, SCREEN));
        let mut shapes = Vec::new();
        drawn_with(&battle, SCREEN, |hud| {
            let input = egui::RawInput { screen_rect, ..Default::default() };
            let output = egui::Context::default().run_ui(input, |ui| {
                let canvas = Canvas::new(ui.painter().clone(), hud.camera);
                Captions::new(&canvas, &hud).write(subject, "Name", theme::INK);
            });
            shapes.extend(output.shapes.into_iter().map(|clipped| clipped.shape));
            hud
        });
        assert!(matches!(&labels(&shapes)[..], [(_, rect)] if !rect.intersects(subject)), "{down}");
    }
}
