//! What the machine lacks or loses, and a bug of our own.

use std::path::Path;
use std::process::{Command, Stdio};

use serde_json::json;

use crate::common::{Headless, Running};
use crate::game::{Game, confined, eventually, xdotool};
use crate::senses::{changed_pixels, colourfulness, loudest_on, picture};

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

fn sound_server(folder: &Path) -> Running {
    let socket = folder.join("socket");
    std::fs::remove_file(&socket).ok();
    let mut command = Command::new("pulseaudio");
    command.args(["-n", "--daemonize=no", "--exit-idle-time=-1", "--use-pid-file=no"]);
    command.args(["--disable-shm", "--load=module-null-sink norewinds=1"]);
    command.arg(format!(
        "--load=module-native-protocol-unix auth-anonymous=1 socket={}",
        socket.display()
    ));
    command.env("HOME", folder).env("XDG_RUNTIME_DIR", folder).stderr(Stdio::null());
    let server = Running(command.spawn().unwrap());
    eventually("the sound server", || socket.exists().then_some(()));
    server
}

#[test]
#[ignore = "needs a desktop"]
fn a_sound_device_is_heard_when_it_comes_after_the_launch_and_again_after_it_was_lost() {
    let folder = tempfile::tempdir().unwrap();
    let address = format!("unix:{}/socket", folder.path().display());
    let game = Game::start(&["play", "sandbox"], &[("PULSE_SERVER", &address)]);
    eventually("the complaint", || game.errors().contains("no sound device").then_some(()));
    let server = sound_server(folder.path());
    let hear = || {
        eventually("sound", || (loudest_on(&address, || xdotool("sleep 1")) > 300).then_some(()))
    };
    hear();
    drop(server);
    game.play_until(game.battle().1["present"].as_u64().unwrap() + 120);
    let _server = sound_server(folder.path());
    hear();
}

#[test]
#[ignore = "needs a desktop"]
fn with_a_full_disk_or_a_read_only_home_a_save_says_why_it_failed_and_the_battle_goes_on() {
    for (tiny_disk, cause) in [(true, "No space left"), (false, "Read-only file system")] {
        let mut game = Game::launch(|home| {
            let mounts = ["--size", "4096", "--tmpfs", home.to_str().unwrap()];
            let mut command = confined(if tiny_disk { &mounts } else { &[] });
            command.args(["play", "sandbox"]);
            command
        });
        eventually(cause, || {
            xdotool("key F5 sleep 0.5");
            game.errors()
                .lines()
                .any(|line| line.contains("saves") && line.contains(cause))
                .then_some(())
        });
        assert!(changed_pixels(&picture(), &picture()) > 500, "time passes");
        xdotool("key alt+F4");
        assert!(eventually("the exit", || game.process.0.try_wait().unwrap()).success());
    }
}

#[test]
#[ignore = "needs a desktop"]
fn a_panic_keeps_the_battle_says_where_and_goes_back_to_the_title() {
    let mut game = Game::start(&["play", "sandbox"], &[("OVERDUB_PROBE", "panic")]);
    game.play_until(1);
    xdotool("sleep 0.5 keydown w");
    let flown = game.play_until(400).1;
    xdotool("keyup w key F12");
    let path =
        eventually("the news", || Some(game.errors().split_once("kept as ")?.1.trim().to_owned()));
    let rescued = Headless::start(&["--load", &path]).ask(json!({"do": "state"}));
    assert!(rescued["takes"][0]["to"].as_u64() >= Some(flown["takes"][0]["to"].as_u64().unwrap()));

    // At the title there is nothing to keep, and it would only happen again.
    let status = eventually("the exit", || {
        xdotool("key F12");
        game.process.0.try_wait().unwrap()
    });
    assert_eq!((status.code(), game.errors().matches("bug of its own").count()), (Some(1), 2));
}
