//! Live battles between real executables, over loopback and through a relay of the test's own.

#[path = "../common/mod.rs"]
mod common;
mod line;

use std::process::Command;
use std::sync::atomic::Ordering::Relaxed;
use std::thread::sleep;
use std::time::Duration;

use common::{Headless, OVERDUB};
use line::{Faults, GUEST_SOCKET, HOST_SOCKET, Line};
use overdub::internals::Code;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

fn host(arguments: &[&str], relay: &str) -> (Headless, Code) {
    let mut host = Headless::start(
        &[arguments, &["--host", "--listen", HOST_SOCKET, "--relay", relay]].concat(),
    );
    let code = host.ask(json!({"do": "state"}))["live"]["code"].as_str().unwrap().parse().unwrap();
    (host, code)
}

fn guest(code: &Code, socket: &str, relay: &str) -> Headless {
    let mut guest =
        Headless::start(&["--join", &code.to_string(), "--listen", socket, "--relay", relay]);
    sync(&mut guest);
    guest
}

fn sync(player: &mut Headless) -> Value {
    let reply = player.ask(json!({"do": "sync"}));
    assert!(reply["live"].is_object(), "{reply}");
    reply
}

fn fly(player: &mut Headless, ticks: u32) -> Value {
    player.ask(json!({"do": "advance", "ticks": ticks, "controls": {"forward": 1, "fire": true}}))
}

fn hash_at(player: &mut Headless, tick: u64) -> Value {
    let reply = player.ask(json!({"do": "preview", "tick": tick}));
    assert!(reply["hash"].is_string(), "{reply}");
    reply["hash"].clone()
}

#[test]
fn each_player_has_their_own_present_and_a_guest_keeps_the_battle_when_the_host_goes() {
    let (mut host, code) = host(&["sandbox", "--name", "First"], "none");
    fly(&mut host, 600);
    let mut guest = guest(&code, HOST_SOCKET, "none");
    fly(&mut guest, 120);
    guest.ask(json!({"do": "say", "text": "behind you"}));
    sync(&mut guest);
    let seen = sync(&mut host);
    let players = json!([
        {"name": "First", "team": "blue", "present": 600, "vehicle": "blue-1", "you": true},
        {"name": "Player 2", "team": "blue", "present": 120, "vehicle": "blue-2", "you": false},
    ]);
    assert_eq!(seen["live"]["players"], players);
    assert_eq!(seen["live"]["chat"], json!([{"by": "Player 2", "text": "behind you"}]));
    assert_eq!(hash_at(&mut guest, 600), seen["hash"]);

    drop(host.process.0.stdin.take());
    assert!(host.process.0.wait().unwrap().success());
    guest.ask(json!({"do": "sync"}));
    assert!(guest.ask(json!({"do": "state"}))["live"].is_null());
    assert_eq!(hash_at(&mut guest, 600), seen["hash"]);
}

#[test]
fn a_bad_refused_or_unreachable_join_exits_with_one_and_says_why() {
    let (host, code) = host(&["sandbox"], "none");
    let join = |code: String, why: &str| {
        let arguments = ["headless", "--join", &code, "--listen", HOST_SOCKET, "--relay", "none"];
        let ran = Command::new(OVERDUB).args(arguments).output().unwrap();
        let said = String::from_utf8_lossy(&ran.stderr);
        assert!(ran.status.code() == Some(1) && said.contains(why), "{said}");
    };
    join("hello".into(), "not a code");
    join(code.to_string() + "A", "mistyped");
    join(Code { secret: [0; 16], ..code.clone() }.to_string(), "not this game's");
    // A socket of the test's own that never answers stands for a host that has gone.
    let silent = std::net::UdpSocket::bind(HOST_SOCKET).unwrap();
    let mut gone = code;
    gone.address.sockets = vec![silent.local_addr().unwrap()];
    join(gone.to_string(), "cannot be reached");
    drop(host);
}

#[test]
fn players_who_cannot_reach_each_other_play_through_a_relay() {
    use iroh_relay::server::{RelayConfig, Server, ServerConfig};
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let mut config = ServerConfig::default();
    config.relay = Some(RelayConfig::new(([127, 0, 0, 1], 0)));
    let server = runtime.block_on(Server::spawn(config)).unwrap();
    let url = format!("http://{}/", server.http_addr().unwrap());

    let (mut host, code) = host(&["sandbox"], &url);
    assert_eq!(code.address.relay.as_ref(), Some(&url));
    let mut guest = guest(&code, GUEST_SOCKET, &url);
    let flown = fly(&mut guest, 200);
    sync(&mut guest);
    sync(&mut host);
    assert_eq!(hash_at(&mut host, 200), flown["hash"]);
}

/// Returns whether it changed history.
fn random_edit(player: &mut Headless, rng: &mut Pcg32) -> bool {
    let (vehicle, tick) = (format!("blue-{}", rng.random_range(1..=6)), rng.random_range(0..1800));
    let mut axis = || rng.random_range(-1.0..1.0);
    let controls =
        json!({"forward": axis(), "right": axis(), "aim": [axis(), -0.1, -1], "fire": true});
    let spot = [axis() * 300.0, 60.0, axis() * 300.0];
    let edit = match rng.random_range(0..10) {
        0..2 => json!({"do": "undo"}),
        2 => json!({"do": "redo"}),
        3 => json!({"do": "order", "vehicles": [vehicle], "move": spot}),
        choice => {
            if choice < 7 {
                player.ask(json!({"do": "travel", "tick": tick}));
                player.ask(json!({"do": "switch", "vehicle": vehicle}));
            }
            json!({"do": "advance", "ticks": rng.random_range(5..40), "ghost": true, "controls": controls})
        }
    };
    let records = |reply: &Value| (reply["takes"].clone(), reply["orders"].clone());
    let before = records(&player.ask(json!({"do": "state"})));
    let after = player.ask(edit);
    after["error"].is_null() && records(&after) != before
}

#[test]
fn four_players_make_a_thousand_edits_over_bad_lines_and_end_as_an_offline_replay() {
    let faults = Faults { delay: Duration::from_millis(150), loss: 0.05 };
    let (mut first, code) = host(&["sandbox", "--units", "12"], "none");
    first.ask(json!({"do": "advance", "ticks": 1800}));
    let mut lines: Vec<_> = (0..3).map(|seed| Line::to(&code, faults, seed)).collect();
    let guests = lines.iter().map(|line| guest(&line.code, GUEST_SOCKET, "none"));
    let mut players: Vec<_> = [first].into_iter().chain(guests).collect();
    let mut rng = Pcg32::seed_from_u64(1);
    for hundred in 0..10 {
        // One line goes dead for longer than a connection lasts, and later one game is killed.
        lines[0].state.is_cut.store(hundred == 3, Relaxed);
        let mut edits = 0;
        while edits < 100 {
            edits += u32::from(random_edit(&mut players[rng.random_range(0..4)], &mut rng));
        }
        if hundred == 6 {
            drop(players.pop());
        }
        sleep(Duration::from_secs_f32(if hundred % 3 == 0 && hundred % 9 != 0 {
            7.0
        } else {
            0.3
        }));
        if hundred == 6 {
            lines[2] = Line::to(&code, faults, 3);
            players.push(guest(&lines[2].code, GUEST_SOCKET, "none"));
        }
    }
    players.iter_mut().for_each(|player| _ = sync(player));
    let replies: Vec<_> = players.iter_mut().map(sync).collect();
    let takes = replies[0]["takes"].as_array().unwrap();
    let end = takes.iter().filter_map(|take| take["to"].as_u64()).max().unwrap();
    assert!(takes.len() > 100 && replies[0]["live"]["players"].as_array().unwrap().len() == 4);

    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("live.overdub");
    players[1].ask(json!({"do": "save", "path": path}));
    let mut offline = Headless::start(&["--load", path.to_str().unwrap()]);
    // An order at the start, undone again, leaves no world of the save's.
    offline.ask(json!({"do": "order", "vehicles": ["blue-1"], "hold": true, "tick": 0}));
    assert!(offline.ask(json!({"do": "undo"}))["live"].is_null());
    for tick in [end / 3, end] {
        let hash = hash_at(&mut offline, tick);
        players.iter_mut().for_each(|player| assert_eq!(hash_at(player, tick), hash));
    }
}
