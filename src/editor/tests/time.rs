//! Wormholes, tokens and time weapons.

use super::*;
use crate::battle::Battle;

/// Only names are in capitals. The island is in the middle.
const RIFT: &str = r#"
title = "rift"
terrain = "sea"
units = [
    { name = "HERO", kind = "boat", team = "blue", at = [0, 900] },
    { name = "FOE", kind = "boat", team = "red", at = [0, -900] },
]
things = [{ name = "BOX", sort = "crate", held_by = "HERO" }]
wormholes = [{ name = "RIFT", at = [600, 900], to = [600, -900], back_s = 10 }]
tokens = [{ at = [1200, 900], fuel_s = 10 }]
prompts = [
    { text = "a", until = "moved", point_at = "RIFT" },
    { text = "b", until = "fired", seat = "HERO/2", point_at = "BOX/2" },
]
[[show]]
vehicle = "HERO"
steps = [
    { do = "fire", weapon = "gun", of = ["FOE"] },
    { do = "enter", to = "RIFT" },
    { do = "drop", of = ["BOX/2"] },
]
"#;

fn rift() -> Editor {
    let mut editor = island();
    editor.mission = toml::from_str(RIFT).unwrap();
    assert_eq!(problems(&mut editor), "");
    editor
}

fn text(editor: &Editor) -> String {
    toml::to_string(&editor.mission).unwrap()
}

#[test]
fn names_of_wormholes_and_travellers_follow_renames_and_deletions() {
    for name in ["HERO", "FOE", "BOX", "RIFT"] {
        let mut editor = rift();
        editor.add_unit("boat", Team::Blue, Vec2::new(-600.0, 900.0));
        let before = text(&editor);
        let piece = Piece::named(&editor.mission, name).unwrap();
        rename(&mut editor.mission, piece, "NEW");
        assert_eq!(
            (text(&editor), problems(&mut editor)),
            (before.replace(name, "NEW"), "".into())
        );
        let piece = Piece::named(&editor.mission, "NEW").unwrap();
        delete(&mut editor, piece);
        assert!(!text(&editor).contains("NEW"), "{}", text(&editor));
        editor.scenario(Replay::Intent).unwrap();
    }
}

#[test]
fn each_fault_of_time_is_listed_at_its_piece() {
    type Fault = (fn(&mut Editor), &'static str, Option<Piece>);
    let entrance = Some(Piece::Wormhole(0));
    let token = Some(Piece::Token(0));
    let faults: [Fault; 11] = [
        (|it| Piece::Wormhole(0).move_to(&mut it.mission, Vec2::ZERO), "can get into it", entrance),
        (|it| it.mission.wormholes[0].height_m = Some(90.0), "can get into it", entrance),
        (
            |it| Piece::Exit(0).move_to(&mut it.mission, Vec2::ZERO),
            "can be where it leads",
            entrance,
        ),
        (
            |it| Piece::Exit(0).move_to(&mut it.mission, Vec2::splat(9000.0)),
            "RIFT: it is off the map",
            entrance,
        ),
        (|it| delete(it, Piece::Token(0)), "a warp needs time fuel", entrance),
        (|it| it.mission.tokens[0].fuel_s = 9.0, "there is 9.0 s in all", entrance),
        (|it| it.mission.tokens[0].height_m = Some(90.0), "token 1: no blue vehicle", token),
        (|it| it.mission.tokens[0].height_m = Some(900.0), "token 1: a height", token),
        (
            |it| {
                it.mission.wormholes[0].from_s = Some(40.0);
                it.mission.wrap_s = Some(30.0);
            },
            "opens after the battle ends",
            entrance,
        ),
        (
            |it| {
                it.mission.wrap_s = Some(40.0);
                it.mission.deadline_s = Some(30.0);
            },
            "the loop ends after the deadline",
            None,
        ),
        (
            |it| {
                it.mission.wormholes[0].back_s = Some(2.0);
                it.mission.tokens[0].fuel_s = 2.0;
                it.toggle_weapon(0, "time-bomb");
            },
            "HERO: its time-bomb takes 5.0 s",
            Some(Piece::Unit(0)),
        ),
    ];
    for (spoil, words, piece) in faults {
        let mut editor = rift();
        spoil(&mut editor);
        let listed = problems(&mut editor);
        assert!(listed.contains(words) && listed.lines().count() == 1, "{words}: {listed}");
        assert_eq!(editor.problems()[0].piece, piece);
    }
}

#[test]
fn what_only_a_wormhole_leads_to_is_within_reach() {
    let mut editor = Editor::on(open_sea()).unwrap();
    let [west, east] = [-700.0, 700.0].map(|x| Vec2::new(x, 0.0));
    for at in [west, east] {
        hold(&mut editor, Effect::Raise, at, 0.4, 10);
        editor.brush(Brush { effect: Effect::Flatten, radius_cells: 20.0, ..BRUSH }, at, 9.0);
        editor.end_gesture();
    }
    editor.add_unit("tank", Team::Blue, west);
    editor.add_token(east);
    assert_eq!(problems(&mut editor), "token 1: no blue vehicle can get to it\n");
    editor.add_wormhole(west + 50.0);
    Piece::Exit(0).move_to(&mut editor.mission, east - 50.0);
    assert_eq!(problems(&mut editor), "");
}

#[test]
fn a_shrinking_map_keeps_entrances_and_tokens_on_it_in_one_step_of_undo() {
    let mut editor = rift();
    let before = text(&editor);
    let scale = editor.terrain().map().scale;
    editor.rescale(Scale { cell_m: 5.0, ..scale }).unwrap();
    editor.end_gesture();
    let pieces = [Piece::Wormhole(0), Piece::Exit(0), Piece::Token(0)];
    let fit = |it: &Editor| {
        pieces.iter().all(|&at| it.draft().is_on_map(at.position(&it.mission).unwrap()))
    };
    assert!(fit(&editor));
    editor.undo();
    assert_eq!((text(&editor), editor.terrain().map().scale), (before, scale));
    editor.redo();
    assert!(fit(&editor) && editor.terrain().map().scale.cell_m == 5.0);
}

#[test]
fn what_is_put_down_is_saved_and_played_and_the_draft_has_no_echoes() {
    let mut editor = rift();
    let folder = tempfile::tempdir().unwrap();
    editor.add_portal(Vec2::new(-300.0, 900.0));
    editor.add_wormhole(Vec2::new(1400.0, 0.0));
    editor.add_token(Vec2::new(0.0, 900.0));
    editor.toggle_weapon(0, "tachyon");
    editor.mission.fuel_s = Some(5.0);
    editor.mission.slider_cost = Some(0.25);
    editor.mission.wrap_s = Some(30.0);
    assert_eq!(problems(&mut editor), "");
    assert_eq!((editor.draft().units.len(), editor.draft().things.len()), (2, 1));

    let path = folder.path().join("rift.toml");
    editor.save(&path).unwrap();
    let mut opened = Editor::open(&path).unwrap();
    assert!(opened.mission == Mission { terrain: "rift.png".into(), ..editor.mission.clone() });
    let mut battle = Battle::new(opened.scenario(Replay::Intent).unwrap());
    battle.watch(2);
    assert_eq!(battle.fuel(Team::Blue), 25 * 60);
    opened.toggle_weapon(0, "tachyon");
    assert_eq!(opened.mission.units[0].weapons, None);
}
