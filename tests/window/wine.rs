//! The Windows executable, which `.ci/cross windows` builds and names in `OVERDUB_EXE`.

use std::process::Command;

use serde_json::json;

use crate::common::Headless;
use crate::game::{Game, xdotool};
use crate::senses::{colourfulness, loudest_during, picture};

fn exe() -> String {
    std::env::var("OVERDUB_EXE").expect("run by `.ci/cross windows`")
}

fn wine(arguments: &[&str]) -> Command {
    let mut command = Command::new("wine");
    command.arg(exe()).args(arguments);
    command
}

#[test]
#[ignore = "needs a desktop and the Windows build"]
fn it_asks_for_no_console_and_its_subcommands_still_print() {
    let file = std::fs::read(exe()).unwrap();
    let header = usize::from(u16::from_le_bytes([file[0x3c], file[0x3d]]));
    assert_eq!(file[header + 92], 2, "the subsystem is the graphical one");

    let listing = wine(&["missions"]).output().unwrap();
    assert!(listing.status.success() && listing.stdout.starts_with(b"two-fronts"), "{listing:?}");
    let failure = wine(&["headless", "atlantis"]).output().unwrap();
    assert_eq!(failure.status.code(), Some(1));
    assert!(String::from_utf8_lossy(&failure.stderr).contains("atlantis"));
}

#[test]
#[ignore = "needs a desktop and the Windows build"]
fn it_is_seen_and_heard_and_what_is_played_on_it_replays_here_to_the_bit() {
    let game = Game::launch(|_| wine(&["play", "two-fronts"]));
    game.play_until(1);
    xdotool("sleep 0.5 keydown w");
    let loudest = loudest_during(|| xdotool("keydown space sleep 3 keyup space"));
    assert!(loudest > 3000, "the gun peaked at {loudest}");
    assert!(colourfulness(&picture()) > 40);
    let (mut battle, flown) = game.play_until(600);
    xdotool("keyup w");
    assert_eq!(flown["takes"][0]["vehicle"], "blue-1");
    battle.ask(json!({"do": "travel", "tick": 0}));
    assert_eq!(
        battle.ask(json!({"do": "advance", "ticks": flown["present"]}))["hash"],
        flown["hash"]
    );
}

#[test]
#[ignore = "needs the Windows build"]
fn it_joins_a_live_battle_that_is_hosted_here_and_agrees_with_it() {
    let loopback = ["--listen", "127.0.0.1:0", "--relay", "none"];
    let mut host = Headless::start(&[&["sandbox", "--host"], &loopback[..]].concat());
    let fly = json!({"do": "advance", "ticks": 900, "controls": {"forward": 1, "fire": true}});
    let code = host.ask(&fly)["live"]["code"].clone();
    let mut guest = wine(&["headless", "--join", code.as_str().unwrap()]);
    let mut guest = Headless::of(guest.args(loopback));
    guest.ask(&fly);
    let [theirs, ours] = [&mut guest, &mut host].map(|player| player.ask(json!({"do": "sync"})));
    assert_eq!(ours["takes"].as_array().unwrap().len(), 2);
    assert_eq!(theirs["hash"], ours["hash"]);
}
