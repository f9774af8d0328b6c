//! The game among the desktop's other parts: the focus, the clipboard and the keyboard's layout.

use std::fs::File;
use std::process::Command;

use crate::common::OVERDUB;
use crate::game::{Game, eventually, run, xdotool};
use crate::senses::{changed_pixels, loudest_during, still_picture};

#[test]
#[ignore = "needs a desktop"]
fn minimised_it_draws_no_frames_and_afterwards_it_is_seen_and_heard_again() {
    let game = Game::launch(|home| {
        let mut command = Command::new(OVERDUB);
        command.env("OVERDUB_PROBE", "pages").stdout(File::create(home.join("frames")).unwrap());
        command
    });
    let frames_in_two_seconds = || {
        let frames = || std::fs::read_to_string(game.home.path().join("frames")).unwrap();
        let before = frames().lines().count();
        xdotool("sleep 2");
        frames().lines().count() - before
    };
    game.file_from("F12", "screenshots/overdub-1.png");
    let window = run("xdotool", "getactivewindow");
    xdotool(&format!("windowminimize --sync {window}"));
    eventually("the game to idle", || (frames_in_two_seconds() == 0).then_some(()));

    xdotool(&format!("windowactivate --sync {window}"));
    assert!(frames_in_two_seconds() > 0);
    eventually("sound", || (loudest_during(|| xdotool("sleep 1")) > 300).then_some(()));
}

#[test]
#[ignore = "needs a desktop"]
fn the_help_follows_a_change_of_layout_with_no_key_pressed() {
    let game = Game::start(&["play", "sandbox"], &[]);
    game.play_until(1);
    game.work_menu("F1");
    let qwerty = still_picture();
    let differs = || changed_pixels(&qwerty, &still_picture()) > 20;
    run("setxkbmap", "fr");
    eventually("the French keys", || differs().then_some(()));
    run("setxkbmap", "us");
    eventually("the US keys", || (!differs()).then_some(()));
}
