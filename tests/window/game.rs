//! The game in its window, with a folder of its own.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::common::{Headless, OVERDUB, Running};

/// There is one screen.
static DESKTOP: Mutex<()> = Mutex::new(());

pub fn run(program: &str, arguments: &str) -> String {
    let output = Command::new(program).args(arguments.split_whitespace()).output().unwrap();
    assert!(output.status.success(), "{program} {arguments}: {output:?}");
    String::from_utf8(output.stdout).unwrap()
}

pub fn xdotool(script: &str) {
    run("xdotool", script);
}

pub fn eventually<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(start.elapsed() < Duration::from_secs(60), "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(100));
    }
}

/// The game with the whole disk read-only, and then with these mounts of bubblewrap's.
pub fn confined(mounts: &[&str]) -> Command {
    let mut command = Command::new("bwrap");
    command.args(["--die-with-parent", "--ro-bind", "/", "/", "--dev-bind", "/dev", "/dev"]);
    command.args(mounts).arg(OVERDUB);
    command
}

pub struct Game {
    pub process: Running,
    pub home: tempfile::TempDir,
    _desktop: MutexGuard<'static, ()>,
}

impl Game {
    pub fn start(arguments: &[&str], environment: &[(&str, &str)]) -> Self {
        Self::start_after(|_| {}, arguments, environment)
    }

    /// `prepare` has the desktop to itself, and is given the player's folder.
    pub fn start_after(
        prepare: impl FnOnce(&Path),
        arguments: &[&str],
        environment: &[(&str, &str)],
    ) -> Self {
        Self::launch(|home| {
            prepare(home);
            let mut command = Command::new(OVERDUB);
            command.args(arguments).envs(environment.iter().copied());
            command
        })
    }

    /// The same, with a command that is made from the player's folder.
    pub fn launch(command: impl FnOnce(&Path) -> Command) -> Self {
        let _desktop = DESKTOP.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let home = tempfile::tempdir().unwrap();
        // Whatever an earlier test that failed has left behind.
        run("setxkbmap", "us");
        xdotool("keyup w keyup space mouseup 1");
        let errors = std::fs::File::create(home.path().join("errors")).unwrap();
        let process = command(home.path()).env("OVERDUB_HOME", home.path()).stderr(errors).spawn();
        Self { process: Running(process.unwrap()), home, _desktop }
    }

    pub fn errors(&self) -> String {
        std::fs::read_to_string(self.home.path().join("errors")).unwrap()
    }

    /// Presses a key until the file that it writes appears.
    pub fn file_from(&self, key: &str, name: &str) -> PathBuf {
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
    pub fn battle(&self) -> (Headless, Value) {
        let path = self.file_from("F5", "saves/quicksave.overdub");
        let mut battle = Headless::start(&["--load", path.to_str().unwrap()]);
        let state = battle.ask(json!({"do": "state"}));
        (battle, state)
    }

    /// Presses keys one by one, with a frame drawn after each, however slow the machine.
    pub fn work_menu(&self, keys: &str) {
        for key in keys.split_whitespace() {
            xdotool(&format!("key {key}"));
            self.file_from("F12", "screenshots/overdub-1.png");
        }
    }

    pub fn settings(&self) -> String {
        std::fs::read_to_string(self.home.path().join("settings.toml")).unwrap_or_default()
    }

    /// The speed of the first vehicle, once this many more ticks have been played.
    pub fn speed_after(&self, ticks: u64) -> f64 {
        let now = self.battle().1["present"].as_u64().unwrap();
        let velocity = &self.play_until(now + ticks).1["units"][0]["velocity"];
        velocity[0].as_f64().unwrap().hypot(velocity[2].as_f64().unwrap())
    }

    pub fn play_until(&self, tick: u64) -> (Headless, Value) {
        eventually("the clock", || {
            Some(self.battle()).filter(|(_, state)| state["present"].as_u64() >= Some(tick))
        })
    }
}
