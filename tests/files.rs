//! `overdub check`, and playing straight on an imported terrain.

mod common;

use std::path::{Path, PathBuf};

use common::{Headless, OVERDUB};
use serde_json::{Value, json};
use tempfile::TempDir;

fn write(folder: &TempDir, name: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
    std::fs::write(folder.path().join(name), bytes).unwrap();
    folder.path().join(name)
}

/// The report, or the one line of the refusal.
fn check(path: impl AsRef<Path>) -> Result<Value, String> {
    let mut command = assert_cmd::Command::new(OVERDUB);
    let output = command.args(["check", "--json"]).arg(path.as_ref()).output().unwrap();
    if output.status.success() {
        return Ok(serde_json::from_slice(&output.stdout).unwrap());
    }
    let error = String::from_utf8(output.stderr).unwrap();
    assert_eq!((output.status.code(), error.lines().count()), (Some(1), 1), "{error}");
    Err(error)
}

#[test]
fn check_reports_on_every_kind_of_file() {
    let folder = tempfile::tempdir().unwrap();
    let grid = "ncols 3\nnrows 2\ncellsize 10\n-9999 0.1 2\n3 4 1711\n";
    let quad = "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4";
    for (path, facts) in [
        (write(&folder, "quad.OBJ", quad), json!({"triangles": 2, "warnings": []})),
        (
            write(&folder, "site.asc", grid),
            json!({"width": 3, "height": 2, "min": 0.1, "max": 1711}),
        ),
        (write(&folder, "mine.toml", "Shake = false"), json!({"changed": ["shake"]})),
        (
            concat!(env!("OUT_DIR"), "/sounds/gun.wav").into(),
            json!({"rate": 44_100, "channels": 1}),
        ),
        ("terrains/archipelago.toml".into(), json!({"width": 200, "cell_m": 15})),
        ("assets/models/palette.toml".into(), json!({"kind": "palette"})),
        ("tests/released/mission-1.toml".into(), json!({"kind": "mission", "units": 17})),
        ("tests/released/progress-1.toml".into(), json!({"wins": 3, "medals": 3})),
        ("tests/released/doctrine-1.toml".into(), json!({"examples": 3, "wingmen": ["Osprey"]})),
        ("tests/released/save-1.overdub".into(), json!({"present": 720, "takes": 2})),
    ] {
        let report = check(&path).unwrap();
        facts.as_object().unwrap().iter().for_each(|(name, fact)| assert_eq!(&report[name], fact));
    }
    assert_eq!(check("sounds/gun.toml"), check(concat!(env!("OUT_DIR"), "/sounds/gun.wav")));
    for baked in ["assets/models/tank.obj", "terrains/strait.png"] {
        assert_eq!(check(Path::new(baked).with_extension("toml")), check(baked));
    }
}

#[test]
fn check_names_the_file_and_the_cause_and_changes_nothing() {
    let vast = include_str!("../terrains/archipelago.toml").replace("= 15.0", "= 3e38");
    let folder = tempfile::tempdir().unwrap();
    let mission = "title = 'Mine'\nterrain = 'strait'\n\n[[units]]\nname = 'me'\nknid = 'boat'";
    for (name, text, cause) in [
        ("mission.toml", mission, "line 6 (\"knid = 'boat'\"): unknown field `knid`"),
        ("vast.toml", &vast, "cell_m must be from 2 to 200"),
        ("settings.toml", "volume = 11", "volume is from 0 to 1"),
        ("battle.overdub", "text", "not an Overdub save"),
        ("song.mp3", "ID3", ".wav"),
    ] {
        let error = check(write(&folder, name, text)).unwrap_err();
        assert!(error.contains(name) && error.contains(cause), "{error}");
        assert_eq!(std::fs::read_to_string(folder.path().join(name)).unwrap(), text);
    }
}

#[test]
fn any_terrain_plays_directly_and_the_first_mission_only_where_it_fits() {
    let folder = tempfile::tempdir().unwrap();
    let start = |path: &Path| Headless::start(&["--terrain", path.to_str().unwrap()]);
    for (name, text) in [
        ("tiny.pgm", "P2 2 2 255 0 90 160 255\n"),
        ("dry.asc", "ncols 2\nnrows 3\ncellsize 1\n8 8\n8 8\n8 8"),
        ("wet.asc", "ncols 2\nnrows 2\ncellsize 900\n-800 -700\n-600 -500"),
    ] {
        let state = start(&write(&folder, name, text)).ask(json!({"do": "advance", "ticks": 300}));
        assert_eq!((&state["tick"], state["units"].as_array().unwrap().len()), (&json!(300), 24));
    }
    let state = start("terrains/skerries.png".as_ref()).ask(json!({"do": "state"}));
    assert_eq!(state["objectives"][0]["text"], "Stop the north swarm");
}

#[test]
fn a_save_holds_a_map_of_the_greatest_width() {
    let folder = tempfile::tempdir().unwrap();
    let slope: Vec<u8> = (0..4097 * 200).map(|n| (n % 4097 / 17) as u8).collect();
    let map = write(&folder, "long-4097x200.raw", slope);
    let save = folder.path().join("long.overdub");
    let mut game = Headless::start(&["--terrain", map.to_str().unwrap()]);
    game.ask(json!({"do": "save", "path": save}));
    let advance = || json!({"do": "advance", "ticks": 60});
    let loaded = Headless::start(&["--load", save.to_str().unwrap()]).ask(advance());
    assert_eq!(loaded["hash"].as_str().unwrap(), game.ask(advance())["hash"]);
}

#[test]
fn a_doctrine_file_changes_how_a_headless_squad_flies_and_check_warns_of_its_clashes() {
    let folder = tempfile::tempdir().unwrap();
    let text = "version = 1\nexamples = [{ wants.height_m = 30 }, { wants.height_m = 270 }]";
    let path = write(&folder, "high.toml", text);
    let clash = "the height of example 1 is not met: it clashes with example 2";
    assert_eq!(check(&path).unwrap()["warnings"], json!([clash]));
    let height = |arguments: &[&str]| {
        let state = Headless::start(arguments).ask(json!({"do": "advance", "ticks": 600}));
        state["units"][0]["position"][1].as_f64().unwrap()
    };
    let taught = height(&["sandbox", "--doctrine", path.to_str().unwrap()]);
    assert!(taught > height(&["sandbox"]) + 60.0, "{taught}");
}

#[test]
fn a_mission_opens_with_the_extras_of_the_first_format() {
    let mission = "tests/released/extras-1/gift.toml";
    let mut check = std::process::Command::new(env!("CARGO_BIN_EXE_overdub"));
    let output = check.args(["check", "--json", mission]).output().unwrap();
    let report: serde_json::Value = serde_json::from_slice(&output.stdout).unwrap();
    assert_eq!([&report["models"][0], &report["sounds"][0]], ["radar", "gun"]);
    assert_eq!(report["par_s"], 2.5833335);
}
