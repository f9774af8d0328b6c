use egui::Key;
use egui_kittest::Harness;

use super::*;
use crate::battle::tests::sandbox;
use crate::sim::{Controls, Replay};
use crate::ui::menu::tests::{Shown, click, fits, open_with, press};

fn open(is_premiere: bool) -> Harness<'static, Shown> {
    let mut battle = Battle::new(sandbox(1, 4, Replay::Intent));
    battle.fly(900, |_| Some(Controls { forward: 100, ..Controls::default() }));
    let encore = Encore::new(&battle, is_premiere).unwrap();
    open_with(Page::Encore, Some(battle), |menu| menu.encore = Some(encore))
}

fn encore<'a>(harness: &'a mut Harness<Shown>) -> &'a mut Encore {
    harness.state_mut().menu.encore.as_mut().unwrap()
}

#[test]
fn one_press_skips_a_premiere_unless_it_was_meant_for_the_battle() {
    let mut harness = open(true);
    press(&mut harness, &[Key::Space]);
    assert_eq!(harness.state().requests, []);
    (0..4).for_each(|_| assert!(encore(&mut harness).pass_time(0.25)));
    press(&mut harness, &[Key::W]);
    assert_eq!(harness.state().requests, [Request::Back]);
}

#[test]
fn a_trimmed_film_loops_within_its_trim_and_keeps_the_cameras_picked_for_it() {
    let mut harness = open(false);
    for label in ["Next shot", "Start here", "Next shot", "End here", "Last shot"] {
        click(&mut harness, label);
    }
    let second = encore(&mut harness).projector.film.spans().nth(1).unwrap().0;
    assert_eq!(encore(&mut harness).trim, second);

    let eye = |it: &mut Harness<Shown>| encore(it).projector.cameras(1.5)[0].position;
    let first_choice = eye(&mut harness);
    click(&mut harness, "Camera");
    assert!(eye(&mut harness).distance(first_choice) > 5.0);
    click(&mut harness, "Fly");
    let placed = eye(&mut harness);
    click(&mut harness, "Play");
    for _ in 0..40 {
        encore(&mut harness).pass_time(0.2);
        assert!(second.contains(&encore(&mut harness).projector.seconds()));
        assert_eq!(eye(&mut harness), placed);
    }
}

#[test]
fn the_export_rows_fit_and_ask_for_an_upright_film_that_can_be_cancelled() {
    let mut harness = open(false);
    for label in ["Export", "1080p", "Upright", "Make the file"] {
        click(&mut harness, label);
    }
    fits(&harness, "the encore");
    assert_eq!(harness.state().requests, [Request::ExportFilm]);
    assert_eq!(encore(&mut harness).export.size().to_array(), [1080, 1920]);

    encore(&mut harness).export.state = ExportState::Running { path: "a.mp4".into(), share: 0.5 };
    harness.run_steps(3);
    click(&mut harness, "Cancel");
    assert_eq!(encore(&mut harness).export.state, ExportState::Idle);
}
