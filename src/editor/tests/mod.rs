mod plot;
mod time;

use super::*;
use crate::battle::{Battle, Command};
use crate::files::mission;
use crate::sim::{Difficulty, RivalRules, Team, Tick};
use crate::{missions, rival};

const BRUSH: Brush = Brush { effect: Effect::Raise, radius_cells: 10.0, strength: 1.0 };

fn hold(editor: &mut Editor, effect: Effect, at: Vec2, seconds: f32, frames: u32) {
    (0..frames).for_each(|_| editor.brush(Brush { effect, ..BRUSH }, at, seconds / frames as f32));
    editor.end_gesture();
}

fn island() -> Editor {
    let mut editor = Editor::on(open_sea()).unwrap();
    hold(&mut editor, Effect::Raise, Vec2::ZERO, 0.6, 10);
    editor
}

fn problems(editor: &mut Editor) -> String {
    editor.end_gesture();
    editor.problems().iter().map(|problem| problem.text.clone() + "\n").collect()
}

#[test]
fn a_held_brush_does_as_much_at_any_frame_rate_and_falls_off_as_cosine_squared() {
    let rise_m = |frames, at: Vec2| {
        let mut editor = Editor::on(open_sea()).unwrap();
        let middle = Vec2::splat(7.5);
        let before_m = editor.terrain().height(at + middle);
        hold(&mut editor, Effect::Raise, middle, 1.0, frames);
        editor.terrain().height(at + middle) - before_m
    };
    for frames in [5, 60, 2000] {
        assert!((rise_m(frames, Vec2::ZERO) - 120.0).abs() < 0.1, "{frames}");
        assert!(
            (rise_m(frames, Vec2::X * 75.0) - 60.0).abs() < 0.1
                && rise_m(frames, Vec2::X * 150.0) == 0.0
        );
    }
}

#[test]
fn a_drag_made_in_one_frame_leaves_an_unbroken_ridge() {
    let mut editor = Editor::on(open_sea()).unwrap();
    editor.brush(BRUSH, Vec2::new(-900.0, 0.0), 0.0);
    editor.brush(BRUSH, Vec2::new(900.0, 0.0), 1.0);
    let rises = (-70..70).map(|n| editor.terrain().height(Vec2::X * n as f32 * 10.0) + 24.0);
    assert!(rises.into_iter().all(|rise_m| (9.0..11.0).contains(&rise_m)));
}

#[test]
fn roughening_roughens_and_smoothing_and_flattening_undo_it() {
    let bumpiness = |editor: &Editor| {
        let height = |n: i32| editor.terrain().height(Vec2::new(n as f32 * 15.0 + 7.5, 7.5));
        (-3..3).map(|n| (height(n - 1) + height(n + 1) - 2.0 * height(n)).abs()).sum::<f32>()
    };
    for cure in [Effect::Smooth, Effect::Flatten] {
        let mut editor = Editor::on(open_sea()).unwrap();
        hold(&mut editor, Effect::Roughen, Vec2::ZERO, 1.0, 10);
        let rough = bumpiness(&editor);
        hold(&mut editor, cure, Vec2::ZERO, 1.0, 30);
        assert!(rough > 20.0 && bumpiness(&editor) < rough * 0.2, "{cure:?}");
    }
}

#[test]
fn undo_and_redo_retrace_every_kind_of_edit_and_the_shore_follows() {
    let state = |editor: &Editor| (editor.terrain().map().clone(), editor.mission.clone());
    let mut editor = Editor::on(open_sea()).unwrap();
    let edits: [fn(&mut Editor); 5] = [
        |editor| hold(editor, Effect::Raise, Vec2::ZERO, 0.6, 10),
        |editor| assert!(editor.add_unit("boat", Team::Blue, Vec2::X * 400.0).is_some()),
        |editor| editor.rescale(Scale { water_m: 9.0, ..editor.terrain().map().scale }).unwrap(),
        |editor| editor.add_headroom().unwrap(),
        |editor| hold(editor, Effect::Lower, Vec2::X * 60.0, 0.3, 3),
    ];
    let mut states = vec![state(&editor)];
    for edit in edits {
        edit(&mut editor);
        editor.end_gesture();
        states.push(state(&editor));
    }
    let fresh = Terrain::try_from(editor.terrain().map().clone()).unwrap();
    for at in (-12..12)
        .map(|n| Vec2::X * n as f32 * 10.0)
        .filter(|&at| fresh.shore_distance(at).abs() < 45.0)
    {
        assert!((editor.terrain().shore_distance(at) - fresh.shore_distance(at)).abs() < 0.01);
    }
    for earlier in states.iter().rev().skip(1) {
        editor.undo();
        assert!(state(&editor) == *earlier);
    }
    for later in &states[1..] {
        editor.redo();
        assert!(state(&editor) == *later);
    }
}

#[test]
fn undoing_a_building_gives_its_ground_back_to_the_scenery() {
    let mut editor = island();
    editor.add_unit("silo", Team::Red, Vec2::ZERO);
    editor.end_gesture();
    for step in [Editor::undo, Editor::redo] {
        editor.take_stale();
        step(&mut editor);
        assert_eq!(editor.take_stale(), [Stale::Scenery]);
    }
}

#[test]
fn undo_forgets_its_oldest_steps_however_small_they_are() {
    let mut editor = Editor::on(open_sea()).unwrap();
    for seed in 0..undo::MOST_STEPS as u64 + 10 {
        editor.mission.seed = seed + 100;
        editor.end_gesture();
    }
    while editor.can_undo() {
        editor.undo();
    }
    assert_eq!(editor.mission.seed, 109);
}

#[test]
fn a_boat_on_land_and_an_objective_out_of_reach_are_pointed_out() {
    let mut editor = island();
    let boat = editor.add_unit("boat", Team::Blue, Vec2::ZERO).unwrap();
    assert!(problems(&mut editor).contains("blue-boat-1: it is not on open water"));
    boat.move_to(&mut editor.mission, Vec2::X * 500.0);
    assert_eq!(problems(&mut editor), "");

    let summit = editor.add_place(Vec2::ZERO).unwrap();
    editor.add_objective(summit);
    assert!(problems(&mut editor).contains("place-1: none of those sent there"));
    delete(&mut editor, summit);
    let silo = editor.add_unit("silo", Team::Red, Vec2::ZERO);
    editor.add_objective(silo.unwrap());
    rename(&mut editor.mission, silo.unwrap(), "Fuel");
    assert_eq!(problems(&mut editor), "");
    editor.mission.units[0].weapons = Some(vec!["torpedo".into()]);
    assert!(problems(&mut editor).contains("Fuel: no blue vehicle can get a shot"));
}

#[test]
fn what_is_saved_opens_and_plays_the_same_and_spares_a_picture_of_the_same_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("My isle.toml");
    let photo = folder.path().join("My isle.png");
    std::fs::write(&photo, "holiday").unwrap();
    let mut sculpted = island();
    sculpted.add_unit("helicopter", Team::Blue, Vec2::Y * 500.0);
    let summit = sculpted.add_place(Vec2::ZERO).unwrap();
    rename(&mut sculpted.mission, summit, "The \"Top\"");
    sculpted.add_objective(summit);
    let built_in =
        mission::built_in().into_iter().map(|it| Editor::open(it.name.as_ref()).unwrap());
    for mut editor in [sculpted].into_iter().chain(built_in) {
        (0..2).for_each(|_| editor.save(&path).unwrap());
        let played = editor.scenario(Replay::Intent).unwrap();
        let loaded = missions::load(&path, &Default::default()).unwrap();
        assert!(
            rmp_serde::to_vec(&played).unwrap() == rmp_serde::to_vec(&loaded).unwrap()
                && !editor.is_unsaved()
        );
        let terrain = editor.mission.terrain.clone();
        assert!(Mission { terrain, ..Editor::open(&path).unwrap().mission } == editor.mission);
        assert!(std::fs::read_to_string(&path).unwrap().contains("\n    { name = "));
    }
    assert_eq!(std::fs::read(photo).unwrap(), b"holiday");
    assert_eq!(folder.path().read_dir().unwrap().count(), 3);
}

#[test]
fn a_terrain_from_another_program_is_never_saved_over() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("fjord.toml");
    let grid = folder.path().join("fjord-terrain-dem.asc");
    let original = "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 100\n5 6\n7 90\n";
    std::fs::write(&grid, original).unwrap();
    std::fs::write(&path, "title = 'Fjord'\nterrain = 'fjord-terrain-dem.asc'").unwrap();
    let mut editor = Editor::open(&path).unwrap();
    editor.save(&path).unwrap();
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    hold(&mut editor, Effect::Lower, Vec2::ZERO, 0.1, 1);
    editor.save(&path).unwrap();
    assert_eq!(std::fs::read_to_string(grid).unwrap(), original);
    assert!(Editor::open(&path).unwrap().terrain().map() == editor.terrain().map());
}

#[test]
fn a_copied_or_far_flung_unit_can_be_put_right() {
    let mut editor = island();
    let boat = editor.add_unit("boat", Team::Blue, Vec2::X * 500.0).unwrap();
    editor.add_objective(boat);
    editor.mission.deadline_s = Some(60.0);
    editor.mission.units.push(editor.mission.units[0].clone());
    editor.mission.units[1].at = Vec2::X * 700.0;
    editor.mission.units[1].route = vec![Vec2::X * -1e12];
    rename(&mut editor.mission, Piece::Unit(1), "twin");
    assert!(problems(&mut editor).contains("twin"));
    delete(&mut editor, Piece::Waypoint { unit: 1, point: 0 });
    assert!(
        problems(&mut editor).is_empty() && editor.mission.objectives[0].units == ["blue-boat-1"]
    );
}

#[test]
fn the_built_in_missions_have_no_problems() {
    let of = |name: &str| {
        let found = problems(&mut Editor::open(name.as_ref()).unwrap());
        found.lines().map(|problem| format!("{name}: {problem}\n")).collect::<String>()
    };
    assert_eq!(mission::built_in().iter().map(|it| of(it.name)).collect::<String>(), "");
}

#[test]
fn a_tunnel_and_a_wall_are_made_saved_with_the_mission_and_undone() {
    let mut editor =
        Editor::on(Terrain::shaped(crate::ground::tests::ridge).map().clone()).unwrap();
    let is_open = |editor: &Editor| {
        let [south, north] = [200.0, -200.0].map(|z| glam::Vec3::new(0.0, 8.0, z));
        editor.draft().unbroken_ground().in_sight(south, north)
    };
    let mut steps = vec![is_open(&editor)];
    for (tool, from, to) in [
        (ShapeTool::Tunnel, [0.0, 130.0], [0.0, -130.0]),
        (ShapeTool::Wall, [-30.0, 150.0], [30.0, 150.0]),
    ] {
        let end = editor.add_shape(tool, from.into()).unwrap();
        end.move_to(&mut editor.mission, to.into());
        editor.end_gesture();
        steps.push(is_open(&editor));
    }
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("cave.toml");
    editor.mission.write(&path, "").unwrap();
    assert_eq!(crate::files::mission::read(&path).unwrap().shapes, editor.mission.shapes);
    for _ in 0..2 {
        editor.undo();
        steps.push(is_open(&editor));
    }
    assert_eq!(steps, [false, true, false, true, false]);
}

#[test]
fn control_points_make_an_arena_that_the_rival_can_win() {
    let mut editor = island();
    editor.add_unit("helicopter", Team::Blue, Vec2::new(0.0, 500.0));
    let [first, _] = [-200.0, 200.0].map(|x| editor.add_control_point(Vec2::X * x).unwrap());
    editor.add_unit("helicopter", Team::Red, Vec2::new(0.0, -500.0));
    rename(&mut editor.mission, first, "West");
    assert_eq!(problems(&mut editor), "");

    let mut scenario = editor.scenario(Default::default()).unwrap();
    assert!(scenario.units.iter().all(|unit| unit.leash_m == Some(0.0)));
    assert_eq!((scenario.points[0].name.as_str(), scenario.deadline), ("West", Some(Tick(1800))));
    scenario.add_rival(RivalRules::in_turns(Difficulty::Normal)).unwrap();
    let mut battle = Battle::new(scenario);
    battle.obey(Command::EndTurn);
    rival::play_due_moves(&mut battle);
    assert!(battle.turns().unwrap().score(Team::Red) > 0);
}
