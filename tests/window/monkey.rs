//! A seeded monkey at the keyboard and the mouse. `OVERDUB_MONKEY=MINUTES,SEED` lets it go on for longer.
//!
//! It can reach a file dialog, so the game can write only in its own folder, and it can host, so it has a
//! network of its own. Frames come as they will,
//! so a seed repeats the monkey's moves but not always the game's answers.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::sync::mpsc::{Receiver, RecvTimeoutError, channel};
use std::time::{Duration, Instant};

use rand::seq::IndexedRandom;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::game::{Game, confined};

const SCREENS: &str = "Battle Branches Briefing Campaign Doctrine Editor Encore Ending Friends Help Host Inventory Join Missions \
    More Online Options Pause Saves Skirmish Storybook Teach Title Turn TwoPlayers";
const STARTS: [&str; 13] = [
    "",
    "play rescue",
    "edit harbour",
    "play lagoon",
    "",
    "play --load tests/released/save-3.overdub",
    "play quartet",
    "play marshal",
    "",
    "play hunt",
    "play tests/window/soon-won.toml",
    "",
    "play tests/window/soon-lost.toml",
];
const MOVES_EACH_START: u32 = 220;
const HELD: &str = "w a s d e q space v Left Right Up Down shift";
const TAPPED: &str = "Escape Escape Return t t Tab g c m h b i f r x 1 2 3 4 5 6 BackSpace Delete bracketleft \
    bracketright plus minus Prior Next Home End ctrl+z ctrl+shift+z ctrl+a ctrl+s ctrl+Return F1 F5 F9 F11 F12";
const HANG: Duration = Duration::from_secs(60);

struct Monkey {
    dice: Pcg32,
    /// How many moves were made on each screen.
    visits: BTreeMap<String, u32>,
}

impl Monkey {
    fn unseen(&self) -> Vec<&'static str> {
        SCREENS.split_whitespace().filter(|it| !self.visits.contains_key(*it)).collect()
    }

    fn one_of(&mut self, words: &str) -> String {
        words.split_whitespace().collect::<Vec<_>>().choose(&mut self.dice).unwrap().to_string()
    }

    fn point(&mut self) -> String {
        let [x, y] = [1280, 720].map(|side| self.dice.random_range(0..side));
        format!("mousemove {x} {y}")
    }

    fn nudge(&mut self) -> String {
        let [x, y] = [300, 60].map(|most: i32| self.dice.random_range(-most..most));
        format!("mousemove_relative -- {x} {y}")
    }

    /// Scripts for xdotool, each of which is given a frame.
    fn next_move(&mut self, screen: &str) -> Vec<String> {
        let window = "search --class ^overdub$";
        let roll = self.dice.random_range(0..100);
        let button = self.one_of("1 1 1 1 2 3");
        match (roll, screen) {
            (0..2, _) => {
                let [width, height] = [1280, 720].map(|side| self.dice.random_range(1..side));
                vec![format!("{window} windowsize {width} {height}")]
            }
            (2..5, _) => vec![format!("{window} windowsize 800 450 windowmove 240 130")],
            (5..7, _) => ["windowminimize sleep 0.3", "windowactivate sleep 0.3"]
                .map(|it| format!("{window} {it}"))
                .into(),
            (7..32, _) => vec![format!("key {}", self.one_of(TAPPED))],
            (32..37, _) => vec![format!("click --repeat 3 --delay 0 {}", self.one_of("4 5"))],
            (37..50, _) => {
                let (from, first, second) = (self.point(), self.nudge(), self.nudge());
                vec![
                    from,
                    format!("mousedown {button}"),
                    first,
                    second,
                    format!("mouseup {button}"),
                ]
            }
            (50..75, "Battle") | (50..55, "Editor") => {
                let key = self.one_of(HELD);
                vec![format!("keydown {key}"), self.nudge(), self.nudge(), format!("keyup {key}")]
            }
            (75..92, "Battle") => vec![self.nudge()],
            // What follows a death or a victory comes only to a player who waits.
            (92..95, "Battle") => vec!["sleep 2.5".into()],
            (_, "Battle") | (50..56, _) => vec!["key Escape".into()],
            (56..65, _) | (_, "Editor") => vec![self.point(), format!("click {button}")],
            _ => {
                // In straight runs, since a random walk seldom comes to a menu's far buttons.
                let runs = [("Down Down Down Down Up", 8), ("Right Right Left", 3)];
                let runs = runs.map(|(arrows, most)| {
                    vec![format!("key {}", self.one_of(arrows)); self.dice.random_range(0..most)]
                });
                [runs.concat(), vec!["key Return".into()]].concat()
            }
        }
    }

    /// Until it has made its moves, run out of time or found the way out. Returns how long that took.
    fn work(&mut self, start: &str, time: Duration) -> Duration {
        let mut game = Game::launch(|home| {
            let home = home.to_str().unwrap();
            let mut command = confined(&["--unshare-net", "--bind", home, home]);
            command
                .args(start.split_whitespace())
                .env("OVERDUB_PROBE", "pages")
                .stdout(Stdio::piped());
            command
        });
        let (began, (sender, frames)) = (Instant::now(), channel());
        let lines = BufReader::new(game.process.0.stdout.take().unwrap()).lines();
        std::thread::spawn(move || {
            lines.map_while(Result::ok).try_for_each(|line| sender.send(line))
        });

        let (mut screen, mut done) = (next_frame(&frames), Vec::new());
        for _ in (0..MOVES_EACH_START).take_while(|_| began.elapsed() < time) {
            let Some(name) = screen.clone() else { break };
            *self.visits.entry(name.clone()).or_default() += 1;
            for script in self.next_move(&name) {
                // It fails harmlessly once the window has gone.
                Command::new("xdotool").args(script.split(' ')).output().unwrap();
                screen = next_frame(&frames);
                done.push(format!("{name}: {script}"));
            }
            let last = &done[done.len().saturating_sub(30)..];
            assert!(
                !game.errors().contains("panicked"),
                "`{start}`, after {last:#?}\n{}",
                game.errors()
            );
        }
        if screen.is_none() {
            assert!(game.process.0.wait().unwrap().success(), "`{start}`: {}", game.errors());
        }
        began.elapsed()
    }
}

/// The screen in a frame that has yet to begin. `None` once the game has ended.
fn next_frame(frames: &Receiver<String>) -> Option<String> {
    frames.try_iter().for_each(drop);
    // The monkey can minimise the window, also by the desktop's own menus, and then no frame is drawn.
    let restore = |_| {
        Command::new("xdotool")
            .args(["search", "--class", "^overdub$", "windowactivate"])
            .output()
            .unwrap();
        frames.recv_timeout(HANG)
    };
    match frames.recv_timeout(Duration::from_secs(2)).or_else(restore) {
        Err(RecvTimeoutError::Timeout) => panic!("the game hangs"),
        frame => frame.ok(),
    }
}

#[test]
#[ignore = "needs a desktop"]
fn nothing_that_a_monkey_does_crashes_or_hangs_the_game() {
    let asked = std::env::var("OVERDUB_MONKEY").unwrap_or("0.5,1".into());
    let (minutes, seed) = asked.split_once(',').expect("MINUTES,SEED");
    let (minutes, seed): (f32, u64) = (minutes.parse().unwrap(), seed.parse().unwrap());
    let mut monkey = Monkey { dice: Pcg32::seed_from_u64(seed), visits: BTreeMap::new() };
    let time = Duration::from_secs_f32(minutes * 60.0);
    let mut spent = Duration::ZERO;
    for start in STARTS.iter().cycle() {
        // Chance decides when it finds the last screen, so a long run may take up to twice its time.
        let allowed = if minutes >= 20.0 && !monkey.unseen().is_empty() { time * 2 } else { time };
        if spent >= allowed {
            break;
        }
        spent += monkey.work(start, allowed - spent);
        println!("{spent:.0?}, after `{start}`, moves by screen: {:?}", monkey.visits);
    }
    let unseen = monkey.unseen();
    assert!(minutes < 20.0 || unseen.is_empty(), "it never came to {unseen:?}");
}
