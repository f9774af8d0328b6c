//! Drives the real executable with a keyboard and a mouse, then reads back its quick saves, its
//! pixels and its sound. Run with `.ci/desktop cargo test --test window -- --ignored`.
#![cfg(target_os = "linux")]

mod common;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use common::{Headless, OVERDUB, Running};
use serde_json::{Value, json};

/// There is one screen.
static DESKTOP: Mutex<()> = Mutex::new(());

fn run(program: &str, arguments: &str) -> String {
    let output = Command::new(program).args(arguments.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{program} {arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn xdotool(script: &str) {
    run("xdotool", script);
}

fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

struct Game {
    process: Running,
    home: tempfile::TempDir,
    _desktop: MutexGuard<'static, ()>,
}

impl Game {
    fn start(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::start_after(|_| {}, arguments, environment)
    }

    /// `prepare` has the desktop to itself, and is given the player's folder.
    fn start_after(
        prepare: impl FnOnce(&Path),
        arguments: &[&str],
        environment: &[(&str, &str)],
    ) -> Self {
        let _desktop = DESKTOP.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let home = tempfile::tempdir().unwrap();
        // Whatever an earlier test that failed has left behind.
        run("setxkbmap", "us");
        xdotool("keyup w keyup space mouseup 1");
        prepare(home.path());
        let errors = std::fs::File::create(home.path().join("errors")).unwrap();
        let mut command = Command::new(OVERDUB);
        command.args(arguments).env("OVERDUB_HOME", home.path()).envs(environment.iter().copied());
        Self { process: Running(command.stderr(errors).spawn().unwrap()), home, _desktop }
    }

    fn errors(&self) -> String {
        std::fs::read_to_string(self.home.path().join("errors")).unwrap()
    }

    /// Presses a key until the file that it writes appears.
    fn file_from(&self, key: &str, name: &str) -> PathBuf {
        let path = self.home.path().join(name);
        std::fs::remove_file(&path).ok();
        eventually(name, || {
            assert!(!self.errors().contains("panicked"), "{}", self.errors());
            xdotool(&format!("key {key} sleep 0.4"));
            path.exists().then_some(())
        });
        path
    }

    /// The battle as it stands, opened from a quick save.
    fn battle(&self) -> (Headless, Value) {
        let path = self.file_from("F5", "saves/quicksave.overdub");
        let mut battle = Headless::start(&["--load", path.to_str().unwrap()]);
        let state = battle.ask(json!({"do": "state"}));
        (battle, state)
    }

    /// Presses keys one by one, with a frame drawn after each, however slow the machine.
    fn work_menu(&self, keys: &str) {
        for key in keys.split_whitespace() {
            xdotool(&format!("key {key}"));
            self.file_from("F12", "screenshots/overdub-1.png");
        }
    }

    fn settings(&self) -> String {
        std::fs::read_to_string(self.home.path().join("settings.toml")).unwrap_or_default()
    }

    /// The speed of the first vehicle, once this many more ticks have been played.
    fn speed_after(&self, ticks: u64) -> f64 {
        let now = self.battle().1["present"].as_u64().unwrap();
        let velocity = &self.play_until(now + ticks).1["units"][0]["velocity"];
        velocity[0].as_f64().unwrap().hypot(velocity[2].as_f64().unwrap())
    }

    fn play_until(&self, tick: u64) -> (Headless, Value) {
        eventually("the clock", || {
            Some(self.battle()).filter(|(_, state)| state["present"].as_u64() >= Some(tick))
        })
    }
}

/// The middle of the screen, clear of the HUD's panels, as RGB bytes.
fn picture() -> Vec<u8> {
    xdotool("sleep 1");
    let arguments = ["-window", "root", "-crop", "1000x280+140+220", "-depth", "8", "rgb:-"];
    Command::new("import").args(arguments).output().unwrap().stdout
}

/// Smoke and scenery are filled in over the first frames after a jump.
fn still_picture() -> Vec<u8> {
    let mut last = picture();
    let is_still = (0..6).any(|_| {
        let earlier = std::mem::replace(&mut last, picture());
        changed_pixels(&earlier, &last) < 20
    });
    assert!(is_still, "the picture keeps changing");
    last
}

fn changed_pixels(a: &[u8], b: &[u8]) -> usize {
    let differs = |(a, b): &(&[u8], &[u8])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 24);
    a.chunks(3).zip(b.chunks(3)).filter(differs).count()
}

fn colourfulness(picture: &[u8]) -> usize {
    let spread =
        |pixel: &[u8]| usize::from(pixel.iter().max().unwrap() - pixel.iter().min().unwrap());
    picture.chunks(3).map(spread).sum::<usize>() / (picture.len() / 3)
}

/// How much the share of red differs across a picture: next to nothing for any tint of grey.
fn variety(picture: &[u8]) -> f32 {
    let red =
        |pixel: &[u8]| f32::from(pixel[0]) / pixel.iter().map(|&c| f32::from(c) + 1.0).sum::<f32>();
    let shares: Vec<_> = picture.chunks(3).map(red).collect();
    let mean = shares.iter().sum::<f32>() / shares.len() as f32;
    shares.iter().map(|share| (share - mean).abs()).sum::<f32>() / shares.len() as f32
}

/// The loudest sample, out of 32,768, while something is done.
fn loudest_during(action: impl FnOnce()) -> u16 {
    let recording = tempfile::NamedTempFile::new().unwrap();
    let mut parec = Command::new("parec");
    parec
        .args(["--latency-msec=50", "--format=s16le"])
        .stdout(Stdio::from(recording.reopen().unwrap()));
    let recorder = Running(parec.spawn().unwrap());
    action();
    drop(recorder);
    let bytes = std::fs::read(recording.path()).unwrap();
    bytes
        .chunks_exact(2)
        .map(|pair| i16::from_le_bytes([pair[0], pair[1]]).unsigned_abs())
        .max()
        .unwrap()
}

/// So that the title screen offers it.
fn win_all_but_two_fronts(home: &Path) {
    let files = std::fs::read_dir("assets/missions").unwrap().map(|file| file.unwrap().path());
    let wins = files.filter(|path| !path.ends_with("two-fronts.toml")).map(|path| {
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
    let game = Game::start_after(win_all_but_two_fronts, &[], &[]);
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

#[test]
#[ignore = "needs a desktop"]
fn with_no_sound_device_it_says_so_once_and_plays_on() {
    let game = Game::start(
        &["play", "sandbox", "--quality", "high"],
        &[("ALSA_CONFIG_PATH", "/dev/null")],
    );
    game.play_until(30);
    assert!(colourfulness(&picture()) > 40, "the multisampled picture reaches the screen");
    let errors = game.errors();
    assert!(errors.lines().count() == 1 && errors.contains("no sound device"), "{errors}");
}

#[test]
#[ignore = "needs a desktop"]
fn with_an_old_opengl_it_says_so_in_one_line() {
    let mut game = Game::start(
        &[],
        &[("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLSL_VERSION_OVERRIDE", "120")],
    );
    let status = eventually("the exit", || game.process.0.try_wait().unwrap());
    let errors = game.errors();
    assert!(
        status.code() == Some(1) && errors.lines().count() == 1 && errors.contains("OpenGL 3.3"),
        "{errors}"
    );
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
    game.work_menu("Escape Down Right Down Return Prior Down");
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
