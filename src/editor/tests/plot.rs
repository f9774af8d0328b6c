//! Things, triggers, and everything that mentions a piece.

use super::*;
use crate::files::mission::When;
use crate::sim::{Cue, ThingKind};

/// Every key that can hold a name holds one. Only names are in capitals.
const TANGLE: &str = r#"
title = "tangle"
terrain = "sea"
units = [
    { name = "HERO", kind = "helicopter", team = "blue", at = [0, 500] },
    { name = "MATE", kind = "boat", team = "blue", at = [100, 500] },
    { name = "BARGE", kind = "freighter", team = "blue", at = [200, 500], convoy = true, route = [[600, 0]] },
    { name = "FOE", kind = "boat", team = "red", at = [0, -500], raids = "BARGE" },
    { name = "LATE", kind = "boat", team = "red", at = [200, -500] },
    { name = "BOOM", kind = "gate", team = "red", at = [400, 0], route = [[400, 200]] },
]
places = [{ name = "PORT", at = [600, 0] }]
things = [
    { name = "KEY", sort = "key", held_by = "FOE", opens = "BOOM" },
    { name = "CREW", sort = "crew", at = [-300, 0] },
]
objectives = [
    { text = "a", goal = "destroy", units = ["FOE"] },
    { text = "b", goal = "escort", units = ["BARGE"], place = "PORT" },
    { text = "c", goal = "deliver", things = ["CREW"], place = "PORT" },
]
triggers = [
    { when = "taken", of = ["KEY", "CREW"], deploy = ["LATE"], say = "a" },
    { when = "hit", of = ["HERO", "MATE", "FOE"], send = ["LATE"], to = [0, 0], say = "b" },
]
prompts = [
    { text = "a", until = { done = 1 }, seat = "MATE", point_at = "FOE" },
    { text = "b", after = [{ trigger = 1 }, { trigger = 2 }], until = { done = 3 }, point_at = "CREW" },
]
[[show]]
vehicle = "MATE"
trace = "KEY"
steps = [
    { do = "attack", of = ["FOE"] },
    { do = "fetch", of = ["KEY"] },
    { do = "give", of = ["KEY"], to = "HERO" },
    { do = "go", to = "PORT" },
]
"#;
const NAMES: [&str; 9] = ["HERO", "MATE", "BARGE", "FOE", "LATE", "BOOM", "PORT", "KEY", "CREW"];

fn tangle() -> Editor {
    Editor::new(toml::from_str(TANGLE).unwrap(), open_sea().try_into().unwrap(), None)
}

fn text(editor: &Editor) -> String {
    toml::to_string(&editor.mission).unwrap()
}

#[test]
fn a_new_name_reaches_every_mention() {
    for name in NAMES {
        let mut editor = tangle();
        let piece = Piece::named(&editor.mission, name).unwrap();
        rename(&mut editor.mission, piece, "NEW");
        assert_eq!(text(&editor), text(&tangle()).replace(name, "NEW"));
        assert_eq!(problems(&mut editor), "");
    }
}

#[test]
fn whatever_is_deleted_leaves_no_mention_and_a_battle_that_plays_and_undo_brings_it_back() {
    for name in NAMES {
        let mut editor = tangle();
        let piece = Piece::named(&editor.mission, name).unwrap();
        delete(&mut editor, piece);
        assert!(!text(&editor).contains(name), "{}", text(&editor));
        editor.scenario(Replay::Intent).unwrap();
        editor.undo();
        assert_eq!(text(&editor), text(&tangle()));
    }
}

#[test]
fn a_place_that_shares_a_units_name_is_renamed_alone() {
    let shared = TANGLE.replace("PORT", "HERO");
    let mut editor =
        Editor::new(toml::from_str(&shared).unwrap(), open_sea().try_into().unwrap(), None);
    rename(&mut editor.mission, Piece::Place(0), "quay");
    assert_eq!(editor.mission.objectives[1].place.as_deref(), Some("quay"));
    assert_eq!(editor.mission.triggers[1].of[0], "HERO");
}

#[test]
fn prompts_keep_to_their_objectives_and_triggers_as_the_numbers_close_up() {
    let mut editor = tangle();
    remove_objective(&mut editor.mission, 0);
    delete(&mut editor, Piece::Trigger(0));
    let [prompt] = &editor.mission.prompts[..] else { panic!("the first waited for what is gone") };
    assert_eq!((&prompt.after[..], prompt.until), (&[Cue::Trigger(1)][..], Cue::Done(2)));
}

#[test]
fn a_rescue_through_a_gate_is_built_step_by_step_with_each_gap_pointed_out() {
    let mut editor = island();
    editor.add_unit("boat", Team::Blue, Vec2::X * 600.0);
    let crew = editor.add_thing(ThingKind::Crew, Vec2::ZERO).unwrap();
    editor.add_objective(crew);
    assert_eq!(problems(&mut editor), "crew-1: no blue vehicle can get to it\n");
    crew.move_to(&mut editor.mission, Vec2::X * -400.0);

    editor.add_thing(ThingKind::Key, Vec2::Y * 400.0);
    assert_eq!(problems(&mut editor), "key-1: it opens no gate\n");
    editor.add_unit("gate", Team::Red, Vec2::Y * -400.0);
    editor.add_unit("boat", Team::Red, Vec2::Y * 700.0);
    Link::Opens(1).toggle(&mut editor.mission, "red-gate-1");
    Link::HeldBy(1).toggle(&mut editor.mission, "red-boat-1");

    editor.add_trigger(Vec2::Y * -600.0);
    assert_eq!(problems(&mut editor), "trigger 1: it says, deploys and sends nothing\n");
    Link::Deploys(0).toggle(&mut editor.mission, "red-boat-1");
    set_condition(&mut editor, 0, When::Opened);
    assert_eq!(problems(&mut editor), "trigger 1: it watches nothing\n");
    set_condition(&mut editor, 0, When::Hit);
    Link::Watches(0).toggle(&mut editor.mission, "red-boat-1");
    assert_eq!(problems(&mut editor), "trigger 1: it waits for a unit that only it deploys\n");
    set_condition(&mut editor, 0, When::Start);
    assert_eq!(problems(&mut editor), "");

    let scenario = editor.scenario(Replay::Intent).unwrap();
    assert!(
        scenario.units[2].waits && scenario.things[1].held_by == scenario.unit_named("red-boat-1")
    );
    assert_eq!(scenario.objectives[0].place, Some(Vec2::X * 600.0));
}

#[test]
fn a_convoy_that_stops_short_and_a_shield_with_no_generator_are_pointed_out() {
    let mut editor = tangle();
    Piece::Place(0).move_to(&mut editor.mission, Vec2::X * 900.0);
    editor.mission.units[3].shielded = true;
    // Names match in any letter case.
    editor.mission.objectives[1].place = Some("port".into());
    assert_eq!(
        problems(&mut editor),
        "FOE: it is shielded, but its team has no generator\nBARGE: its route does not lead to PORT\n"
    );
}
