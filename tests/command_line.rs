//! The contracts: subcommands, exit codes, the headless protocol and released files.

mod common;

use std::time::Duration;

use common::{Headless, OVERDUB};
use serde_json::{Value, json};

/// The exit code, standard output and standard error, with no display, in an empty folder.
fn run(arguments: &[&str]) -> (i32, String, String) {
    let folder = tempfile::tempdir().unwrap();
    let mut command = assert_cmd::Command::new(OVERDUB);
    command.args(arguments).current_dir(&folder).env("OVERDUB_HOME", folder.path());
    let output = command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY").output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    (output.status.code().unwrap(), text(output.stdout), text(output.stderr))
}

#[test]
fn every_listed_mission_can_be_played() {
    let (code, listing, _) = run(&["missions"]);
    let names: Vec<_> = listing.lines().filter_map(|line| line.split(' ').next()).collect();
    assert_eq!((code, names[0], names.len()), (0, "two-fronts", 25));
    assert!(names.contains(&"beachhead") && names.contains(&"sandbox"));
    for name in names {
        let state = Headless::start(&[name]).ask(json!({"do": "advance", "ticks": 5}));
        assert_eq!(state["tick"], state["opening"].as_u64().unwrap() + 5);
    }
}

#[test]
fn the_missions_are_listed_as_json_with_their_acts() {
    let (code, listing, _) = run(&["missions", "--json"]);
    let missions: Vec<Value> = serde_json::from_str(&listing).unwrap();
    assert_eq!((code, missions.len()), (0, run(&["missions"]).1.lines().count()));
    let named = |name: &str| missions.iter().find(|mission| mission["name"] == name).unwrap();
    assert_eq!(named("rescue"), &json!({"name": "rescue", "title": "All Hands", "act": 2}));
    let acts =
        ["decoy", "harbour", "finale", "sandbox"].map(|name| named(name).get("act").cloned());
    assert_eq!(json!(acts), json!([1, 2, 3, null]));
}

#[test]
fn a_failure_is_one_line_with_its_cause_and_a_wrong_call_exits_with_2() {
    for (arguments, code, cause) in [
        (&["headless", "atlantis"][..], 1, "atlantis"),
        (&["play", "--load", "gone.overdub"], 1, "gone.overdub"),
        (&["headless", "--terrain", "gone.png"], 1, "gone.png"),
        (&["bake"], 1, "top folder"),
        (&["headless", "sandbox", "--units", "2001"], 2, "2001"),
        (&["play", "--quality", "ultra"], 2, "low, medium, high"),
        (&["fly"], 2, "fly"),
        #[cfg(target_os = "linux")]
        (&[], 1, "no display"),
    ] {
        let (exit, out, error) = run(arguments);
        assert_eq!((exit, out.as_str(), error.lines().count()), (code, "", 1), "{error}");
        assert!(error.contains(cause), "{error}");
    }
}

fn unit<'a>(reply: &'a Value, id: &str) -> &'a Value {
    reply["units"].as_array().unwrap().iter().find(|unit| unit["id"] == id).unwrap()
}

#[test]
fn a_bot_records_previews_travels_and_undoes() {
    let mut game = Headless::start(&["sandbox", "--seed", "4", "--units", "6"]);
    let start = game.ask(json!({"do": "state"}));
    assert_eq!(start["weapons"][0], json!({"name": "gun", "speed": 600.0, "range": 500.0}));
    assert_eq!((&start["selected"], &start["outcome"]), (&json!("blue-1"), &Value::Null));
    assert_eq!(unit(&start, "blue-2")["kind"], "helicopter");

    let controls = json!({"forward": 1, "aim": [1, 0, 0], "fire": true, "weapon": "gun"});
    let middle = game.ask(json!({"do": "advance", "ticks": 120, "controls": controls}));
    assert_eq!(middle["events"][0], json!({"tick": 0, "kind": "fired", "by": "blue-1"}));
    let end = game.ask(json!({"do": "advance", "ticks": 180, "controls": {"forward": 1}}));
    assert!(
        unit(&end, "blue-1")["velocity"][0].as_f64().unwrap() > 40.0,
        "the aim stays as it was"
    );
    assert_eq!(unit(&end, "blue-1")["pilot"], "live");
    assert_eq!(end["takes"], json!([{"vehicle": "blue-1", "from": 0, "to": 300}]));

    let preview = game.ask(json!({"do": "preview", "tick": 120}));
    assert_eq!((&preview["hash"], &preview["present"]), (&middle["hash"], &json!(300)));
    assert_eq!(game.ask(json!({"do": "state"}))["hash"], end["hash"]);

    let travelled = game.ask(json!({"do": "travel", "tick": 120}));
    assert_eq!(
        (&travelled["present"], &unit(&travelled, "blue-1")["pilot"]),
        (&json!(120), &json!("recorded"))
    );
    game.ask(json!({"do": "switch", "vehicle": "blue-2"}));
    let layered = game.ask(json!({"do": "advance", "ticks": 180, "controls": {"up": 1}}));
    assert_ne!(layered["hash"], end["hash"]);
    assert_eq!(game.ask(json!({"do": "undo"}))["hash"], end["hash"]);
    assert_eq!(game.ask(json!({"do": "redo"}))["hash"], layered["hash"]);
}

#[test]
fn a_bad_line_gets_an_error_and_changes_nothing() {
    let mut game = Headless::start(&["sandbox"]);
    let before = game.ask(json!({"do": "advance", "ticks": 10, "controls": {}}));
    for line in [
        "",
        "fly!",
        r#"["advance",5,null]"#,
        r#"{"do":"advance","ticks":5,"controls":[]}"#,
        r#"{"do":"dance"}"#,
        r#"{"do":"advance","ticks":-1}"#,
        r#"{"do":"advance","ticks":4000000000}"#,
        r#"{"do":"advance","ticks":5,"controls":{"forwards":1}}"#,
        r#"{"do":"advance","ticks":5,"controls":{"forward":1e99}}"#,
        r#"{"do":"advance","ticks":5,"controls":{"aim":[0,0,0]}}"#,
        r#"{"do":"advance","ticks":5,"controls":{"weapon":"sword"}}"#,
        r#"{"do":"switch","vehicle":"green-1"}"#,
        r#"{"do":"travel","tick":11}"#,
        r#"{"do":"redo"}"#,
        r#"{"do":"save","path":"/no/such/folder/x.overdub"}"#,
        &"[".repeat(3 << 20),
    ] {
        assert!(game.ask(line)["error"].is_string(), "{line:.60}");
        let after = game.ask(json!({"do": "state"}));
        assert_eq!((&after["hash"], &after["units"]), (&before["hash"], &before["units"]));
    }
}

#[test]
fn a_hundred_kills_in_mid_save_each_leave_a_whole_save() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("battle.overdub");
    let save = json!({"do": "save", "path": path});
    let mut game = Headless::start(&["two-fronts"]);
    let mut hashes = vec![game.ask(&save)["hash"].clone()];
    for kill in 0..100 {
        hashes.push(game.ask(json!({"do": "advance", "ticks": 1}))["hash"].clone());
        (0..50).for_each(|_| game.send(&save));
        std::thread::sleep(Duration::from_micros(kill * 300));
        drop(game);
        game = Headless::start(&["--load", path.to_str().unwrap()]);
        let kept = game.ask(json!({"do": "state"}))["hash"].clone();
        assert!(hashes.contains(&kept), "kill {kill} left neither the old save nor the new");
        hashes = vec![kept];
    }
}

#[test]
#[cfg(target_os = "linux")]
fn an_error_that_cannot_be_written_is_no_panic() {
    let full = || std::fs::File::create("/dev/full").unwrap();
    let status =
        std::process::Command::new(OVERDUB).arg("missions").stdout(full()).stderr(full()).status();
    assert_eq!(status.unwrap().code(), Some(1));
}

#[test]
fn a_save_of_the_first_format_opens_whole_and_plays_on() {
    let mut game = Headless::start(&["--load", "tests/released/save-1.overdub"]);
    let state = game.ask(json!({"do": "state"}));
    let takes = json!([{"vehicle": "blue-1", "from": 0, "to": 900}, {"vehicle": "blue-2", "from": 120, "to": 720}]);
    assert_eq!(
        (&state["present"], &state["selected"], &state["takes"]),
        (&json!(720), &json!("blue-2"), &takes)
    );
    assert_eq!(state["branches"], json!(["One take"]));
    assert_eq!(unit(&state, "blue-1")["position"], json!([-154.38374, 66.0, -64.09617]));
    assert_eq!(game.ask(json!({"do": "preview", "tick": 300}))["tick"], 300);
    assert_eq!(game.ask(json!({"do": "advance", "ticks": 60}))["tick"], 780);
}

#[test]
fn a_save_of_the_second_format_keeps_its_submarine_and_bombs() {
    let mut game = Headless::start(&["--load", "tests/released/save-2.overdub"]);
    let state = game.ask(json!({"do": "state"}));
    assert_eq!((&state["present"], &state["takes"][0]["to"]), (&json!(150), &json!(200)));
    assert!(unit(&state, "blue-2")["position"][1].as_f64().unwrap() < -20.0);
    assert_eq!(state["bombs"].as_array().unwrap().len(), 3);
    let after = game.ask(json!({"do": "advance", "ticks": 60, "controls": {"detonate": true}}));
    assert_eq!(after["bombs"], json!([]));
}

#[test]
fn a_save_of_the_third_format_keeps_its_things_and_orders() {
    let mut game = Headless::start(&["--load", "tests/released/save-3.overdub"]);
    let state = game.ask(json!({"do": "state"}));
    assert_eq!((&state["outcome"], state["takes"].as_array().unwrap().len()), (&json!("won"), 4));
    assert_eq!(
        (&state["things"][0]["id"], &state["things"][0]["state"]),
        (&json!("key"), &json!("used"))
    );
    assert_eq!(game.ask(json!({"do": "preview", "tick": 60}))["things"][0]["state"], "loose");
    assert_eq!(state["orders"].as_array().unwrap().len(), 1);
}

#[test]
fn a_save_of_the_fourth_format_keeps_its_warps_doctrine_and_turns() {
    let mut game = Headless::start(&["--load", "tests/released/save-4.overdub"]);
    let state = game.ask(json!({"do": "state"}));
    assert_eq!(
        (&state["selected"], &state["trips"][1]["means"]),
        (&json!("blue-1/2"), &json!("time-bomb"))
    );
    assert_eq!(state["doctrine"], json!(["The whole team: holds its fire"]));
    let later = game.ask(json!({"do": "advance", "ticks": 900}));
    assert_eq!(
        (&unit(&later, "blue-1")["health"], &unit(&later, "blue-1/2")["health"]),
        (&json!(0), &json!(100))
    );

    let state = Headless::start(&["--load", "tests/released/save-4-duel.overdub"])
        .ask(json!({"do": "state"}));
    assert_eq!((&state["turns"]["player"], &state["turns"]["played"]), (&json!("red"), &json!(1)));
}

#[test]
fn a_save_of_the_fifth_format_keeps_its_ghost_and_its_rescue() {
    let mut game = Headless::start(&["--load", "tests/released/save-5.overdub"]);
    assert_eq!(game.ask(json!({"do": "state"}))["outcome"], "won");
    game.ask(json!({"do": "travel", "tick": 0}));
    let replayed = game.ask(json!({"do": "advance", "ticks": 1500}));
    assert!(replayed["events"].as_array().unwrap().iter().any(|event| event["kind"] == "rescued"));

    let alone = game.ask(json!({"do": "undo"}));
    assert_eq!(unit(&alone, "blue-1")["health"], 0);
    assert!(unit(&alone, "blue-1")["ghost"].is_array());
}

#[test]
fn a_mission_of_the_fifth_format_keeps_its_swarms_and_its_cable() {
    let mut game = Headless::start(&["tests/released/mission-5.toml", "--show"]);
    let state = game.ask(json!({"do": "state"}));
    assert_eq!((&state["outcome"], &state["weapons"][1]["name"]), (&json!("won"), &json!("cable")));
}

#[test]
fn a_mission_of_the_fifth_format_keeps_its_boss_and_its_rival() {
    let mut game = Headless::start(&["tests/released/mission-5-boss.toml", "--show"]);
    let state = game.ask(json!({"do": "state"}));
    assert_eq!((&state["outcome"], &state["rival"]["rounds_left"]), (&json!("won"), &json!(0)));
}

#[test]
fn a_mission_of_the_fifth_format_keeps_its_shapes_and_the_units_inside_them() {
    let mut game = Headless::start(&["tests/released/mission-5-shapes.toml"]);
    let state = game.ask(json!({"do": "probe", "from": [0, 8, 300], "to": [0, 8, 0]}));
    assert!((state["hit"][2].as_f64().unwrap() - 216.5).abs() < 0.3);
    assert!(unit(&state, "stores")["position"][1].as_f64().unwrap() < 20.0);
}

#[test]
fn a_released_mission_and_its_terrain_still_open() {
    let state = Headless::start(&["tests/released/mission-1.toml"]).ask(json!({"do": "state"}));
    assert_eq!(state["units"].as_array().unwrap().len(), 17);
    assert_eq!(state["objectives"][2]["text"], "Keep the depot standing");
    assert_eq!(unit(&state, "radar")["position"][1].as_f64().unwrap().round(), 37.0);

    let state = Headless::start(&["tests/released/mission-2.toml"]).ask(json!({"do": "state"}));
    assert_eq!(unit(&state, "blue-2")["position"][1], -16.0);
    assert_eq!(unit(&state, "hangar/2")["health"], 0);

    let state =
        Headless::start(&["tests/released/mission-3.toml", "--show"]).ask(json!({"do": "state"}));
    assert_eq!(
        (&state["things"][0]["sort"], &state["takes"][0]["vehicle"]),
        (&json!("key"), &json!("blue-1"))
    );

    let state =
        Headless::start(&["tests/released/mission-4.toml", "--show"]).ask(json!({"do": "state"}));
    assert_eq!(
        (&state["trips"][0]["traveller"], &state["outcome"]),
        (&json!("blue-1/2"), &json!("won"))
    );
}

#[test]
fn the_rival_moves_before_the_reply_that_hands_it_the_turn() {
    let mut game = Headless::start(&["--rival", "easy", "--turns", "2"]);
    let reply = game.ask(json!({"do": "end_turn"}));
    assert_eq!([&reply["turns"]["played"], &reply["turns"]["player"]], [&json!(2), &json!("blue")]);
    assert!(reply["rival"]["did"].is_string());
    assert!(game.ask(json!({"do": "preview", "tick": 60}))["rival"]["did"].is_null());

    let mut game = Headless::start(&["stacks", "--rival", "normal", "--swap"]);
    let reply = game.ask(json!({"do": "preview", "tick": 0}));
    assert_eq!(reply["turns"]["played"], 1);
    assert!(reply["takes"][0]["vehicle"].as_str().unwrap().starts_with("red"));
}
