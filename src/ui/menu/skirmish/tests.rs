use egui::accesskit::Role;
use egui::{Key, Modifiers};
use egui_kittest::Harness;
use egui_kittest::kittest::Queryable;

use super::super::Page;
use super::super::tests::{Shown, click, open, press, with_pad};
use super::*;
use crate::sim::Daylight;

fn page<'a>(harness: &'a Harness<Shown>) -> &'a Skirmish {
    &harness.state().menu.skirmish
}

fn type_code(harness: &mut Harness<Shown>, code: &str) {
    harness.get_by_role(Role::TextInput).focus();
    harness.run_steps(2);
    harness.key_press_modifiers(Modifiers::COMMAND, Key::A);
    harness.get_by_role(Role::TextInput).type_text(code);
    press(harness, &[Key::Enter]);
}

#[test]
fn arrows_and_enter_alone_change_every_choice_and_start_the_fight() {
    use Key::{ArrowDown as Down, ArrowRight as Right, ArrowUp as Up, Enter};
    let mut harness = with_pad(open(Page::Skirmish, None));
    press(&mut harness, &[Down, Enter]);
    (0..5).for_each(|_| press(&mut harness, &[Down, Right]));
    // Through the code's field and back, then up to the tabs.
    press(&mut harness, &[Down, Down]);
    press(&mut harness, &[Up; 9]);
    press(&mut harness, &[Key::ArrowLeft, Enter]);
    (0..8).for_each(|_| press(&mut harness, &[Down, Right]));
    press(&mut harness, &[Down, Enter]);

    let landscape = page(&harness).generator.landscape();
    let raised =
        Landscape { land: 7, islands: 6, relief: 7, roughness: 6, erosion: 6, ..landscape };
    assert!(landscape == raised && landscape.seed != Landscape::default().seed, "{landscape:?}");
    let (difficulty, daylight) = (Difficulty::Hard, Daylight::Dusk);
    let forces = Forces { vehicles: [4, 3, 2, 3], bases: true, turrets: 1, difficulty, daylight };
    assert_eq!(page(&harness).forces, forces);
    assert_eq!(harness.state().requests, [Request::Fight]);
    let scenario = page(&harness).stage(Replay::Intent).unwrap();
    assert!(*scenario.terrain.map() == landscape.generate() && scenario.daylight == daylight);
}

#[test]
fn a_typed_code_sets_the_sliders_and_a_mistyped_one_is_pointed_out() {
    let mut harness = open(Page::Skirmish, None);
    let shared = Landscape::arbitrary(3);
    type_code(&mut harness, &shared.to_string().to_lowercase());
    assert_eq!(page(&harness).generator.landscape(), shared);
    type_code(&mut harness, "1000-0265-655X");
    harness.get_by_label_contains("a character of this code is wrong");
    assert_eq!(page(&harness).generator.landscape(), shared);
    assert_eq!(harness.state().requests, [], "Enter in the field starts no battle");
}

#[test]
fn a_terrain_that_cannot_be_read_says_why_and_starts_no_battle() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("broken.png"), "not a picture").unwrap();
    let mut harness = open(Page::Skirmish, None);
    harness.state_mut().menu.skirmish.list_maps(folder.path().into());
    (0..=MapFile::built_in().len()).for_each(|_| {
        harness.get_by_label("Terrain").click_accesskit();
        harness.run_steps(3);
    });
    harness.get_by_label_contains("broken.png");
    click(&mut harness, "Forces");
    assert!(page(&harness).stage(Replay::Intent).unwrap_err().to_string().contains("broken.png"));
}
