//! Playing, setting and editing, as a player would.

use std::path::Path;

use serde_json::{Value, json};

use crate::common::Headless;
use crate::game::{Game, eventually, run, xdotool};
use crate::senses::{changed_pixels, loudest_during, picture, still_picture, variety};

/// So that the title screen offers it.
fn win_all_but_decoy(home: &Path) {
    let files = std::fs::read_dir("assets/missions").unwrap().map(|file| file.unwrap().path());
    let wins = files.filter(|path| !path.ends_with("decoy.toml")).map(|path| {
        format!(
            "{{ mission = {:?}, difficulty = 'easy', best_s = 60 }},",
            path.file_stem().unwrap()
        )
    });
    let text = format!("version = 1\nwins = [{}]", wins.collect::<String>());
    std::fs::write(home.join("progress.toml"), text).unwrap();
}

#[test]
#[ignore = "needs a desktop"]
fn fly_fire_drag_back_into_a_second_vehicle_and_look_down_on_it_all() {
    let game = Game::start_after(win_all_but_decoy, &[], &[]);
    game.file_from("F12", "screenshots/overdub-1.png");
    game.work_menu("Return");
    xdotool("key Return sleep 1 keydown w");
    let loudest = loudest_during(|| xdotool("keydown space sleep 2 keyup space"));
    assert!((3000..32_000).contains(&loudest), "the gun peaked at {loudest}");
    let (mut battle, flown) = game.play_until(420);
    xdotool("keyup w");
    assert_eq!(
        (&flown["takes"][0]["vehicle"], &flown["units"][0]["id"]),
        (&json!("blue-1"), &json!("blue-1"))
    );
    assert!(flown["units"][0]["velocity"][2].as_f64().unwrap() < -40.0, "it flies north");
    battle.ask(json!({"do": "travel", "tick": 0}));
    let replayed = battle.ask(json!({"do": "advance", "ticks": flown["present"]}));
    assert_eq!(replayed["hash"], flown["hash"], "the window's take replays to the bit");
    let mine = |event: &&Value| event["kind"] == "fired" && event["by"] == "blue-1";
    assert!(replayed["events"].as_array().unwrap().iter().filter(mine).count() >= 5);

    let present = picture();
    xdotool("mousedown 1 sleep 0.3");
    let held_at = game.battle().1["present"].as_u64().unwrap();
    let rewinding =
        loudest_during(|| xdotool(&"mousemove_relative -- -10 0 sleep 0.1 ".repeat(10)));
    assert!(rewinding > 1000, "the rewind peaked at {rewinding}");
    let (past, present) = (variety(&picture()), variety(&present));
    assert!(past < present * 0.6, "the past is drained: {past} against {present}");
    assert_eq!(game.battle().1["present"], held_at, "holding the button stops time");
    xdotool("mousemove_relative 0 45 sleep 0.3 mouseup 1 keydown e sleep 1 keyup e");

    let (_, layered) = game.battle();
    assert_eq!(
        (&layered["selected"], &layered["takes"][1]["vehicle"]),
        (&json!("blue-2"), &json!("blue-2"))
    );
    assert_eq!(layered["takes"][0]["to"], held_at, "travel deletes no input");
    let back = held_at - layered["takes"][1]["from"].as_u64().unwrap();
    assert!((150..=215).contains(&back), "100 pixels went {back} ticks back");

    // With the slider open time stands still, so only G and M change the picture.
    xdotool("key g");
    assert_eq!(game.battle().1["selected"], Value::Null);
    xdotool("key g sleep 0.2 key Tab sleep 0.2 key t");
    let cockpit = picture();
    xdotool("key g");
    let overhead = still_picture();
    assert!(changed_pixels(&cockpit, &overhead) > 50_000);
    assert!(changed_pixels(&overhead, &picture()) < 20);
    xdotool("key m");
    assert!(changed_pixels(&overhead, &picture()) > 100, "motion paths are drawn");
    assert_eq!(game.errors(), "");
}

/// One helicopter with nobody to fight.
fn alone() -> tempfile::NamedTempFile {
    let mission = "title = 'Alone'\nterrain = 'archipelago'\n\
        units = [{ name = 'me', kind = 'helicopter', team = 'blue', at = [0, 900], height_m = 400 }]";
    let file = tempfile::Builder::new().suffix(".toml").tempfile().unwrap();
    std::fs::write(&file, mission).unwrap();
    file
}

#[test]
#[ignore = "needs a desktop"]
fn on_azerty_z_flies_forward_and_leaving_the_window_lets_go_of_it() {
    let mission = alone();
    let arguments = ["play", mission.path().to_str().unwrap()];
    let game = Game::start_after(|_| drop(run("setxkbmap", "fr")), &arguments, &[]);
    game.play_until(1);
    xdotool("keydown z");
    assert!(game.speed_after(120) > 20.0);

    let window = run("xdotool", "getactivewindow");
    xdotool(&format!(
        "windowminimize --sync {window} sleep 0.5 keyup z windowactivate --sync {window}"
    ));
    let paused_at = game.battle().1["present"].clone();
    xdotool("sleep 1");
    assert_eq!(game.battle().1["present"], paused_at);
    xdotool("key Escape");
    assert!(game.speed_after(360) < 3.0, "it has braked");
}

#[test]
#[ignore = "needs a desktop"]
fn a_broken_settings_file_is_replaced_and_what_is_then_chosen_works_and_is_kept() {
    let mission = alone();
    let game = Game::start_after(
        |home| std::fs::write(home.join("settings.toml"), "volume = loud").unwrap(),
        &["play", mission.path().to_str().unwrap(), "--quality", "low"],
        &[("WINIT_X11_SCALE_FACTOR", "1.5")],
    );
    game.play_until(1);
    assert!(game.errors().contains("settings-broken-1.toml"), "{}", game.errors());
    // To Options, its last tab and its first cell.
    game.work_menu("Escape Down Right Down Right Return Prior Down");
    xdotool("key Return sleep 3");
    game.work_menu("i Escape F11 Escape");
    let kept = game.settings();
    for line in ["forward = \"I\"", "full_screen = true", "quality = \"automatic\""] {
        assert!(kept.contains(line), "{line} is not in {kept}");
    }
    xdotool("keydown i");
    let speed = game.speed_after(120);
    xdotool("keyup i");
    assert!(speed > 20.0 && game.battle().1["takes"][0]["vehicle"] == "me");
    assert!(run("xdotool", "getactivewindow getwindowgeometry").contains("1280x720"));
}

/// Slowly enough for a frame to fall between each step.
fn click(x: u32, y: u32) {
    xdotool(&format!("mousemove {x} {y} sleep 0.6 mousedown 1 sleep 0.4 mouseup 1 sleep 0.6"));
}

#[test]
#[ignore = "needs a desktop"]
fn sculpt_an_island_put_a_tank_on_it_play_save_and_open_it_again() {
    let mut game = Game::start(&["edit"], &[]);
    game.file_from("F12", "screenshots/overdub-1.png");
    let sea = picture();
    xdotool("mousemove 760 380 sleep 0.6 mousedown 1 sleep 1.5 mouseup 1 mousemove 5 715");
    assert!(changed_pixels(&sea, &picture()) > 2000, "an island has risen");
    // Battle, Tank, and the summit.
    [(200, 85), (36, 204), (760, 362)].into_iter().for_each(|(x, y)| click(x, y));

    xdotool("key ctrl+Return sleep 2");
    let at_start =
        |mut battle: Headless| battle.ask(json!({"do": "preview", "tick": 0}))["units"].clone();
    let played = at_start(game.battle().0);
    let tank = &played[0];
    assert!(tank["kind"] == "tank" && tank["position"][1].as_f64().unwrap() > 10.0, "{tank}");

    // Closing the window leads back to the editor, which asks; Save then asks for a name.
    xdotool("key alt+F4 sleep 2");
    click(545, 388);
    let mission = game.file_from("Return", "missions/mission.toml");
    assert!(eventually("the exit", || game.process.0.try_wait().unwrap()).success());
    assert!(!game.home.path().join("recovery").exists() && game.errors().is_empty());

    let copy = tempfile::tempdir().unwrap();
    for name in ["mission.toml", "mission.png"] {
        std::fs::copy(mission.with_file_name(name), copy.path().join(name)).unwrap();
    }
    drop(game);
    let game = Game::start(&["edit", copy.path().join("mission.toml").to_str().unwrap()], &[]);
    game.file_from("F12", "screenshots/overdub-1.png");
    xdotool("key ctrl+Return sleep 2");

    assert_eq!(at_start(game.battle().0), played);
}
