//! Plays a battle with random headless commands, and holds it to what is promised of any battle.

use std::cell::RefCell;

use rand::Rng;
use rand::seq::{IndexedRandom, IteratorRandom};
use serde_json::{Value, json};

use super::mutate::{Dictionary, corrupt_bytes};
use super::{Case, saves};
use crate::battle::Lane;
use crate::battle::Snapshot;
use crate::battle::{Battle, Coach, Command, Seat};
use crate::cli::answer;
use crate::missions::medals::Verdict;
use crate::sim::Tick;
use crate::storybook::PlayReport;
use crate::view::{self, Camera, Models, Moment, Scene};

/// The protocol allows a far longer advance, which would only make a case slow.
const MOST_TICKS: u64 = 400;

/// A damaged save may owe hours of resimulation, which is allowed but would make its case slow.
const MOST_BACKLOG_TICKS: u32 = 20_000;

/// Sends many commands, half of them damaged, to an undamaged battle.
pub fn case(case: &mut Case) {
    let file = case.one_of(&saves::FILES);
    let mut battle = Battle::resume(Snapshot::read(&case.write("sound.overdub", file)).unwrap());
    for _ in 0..40 {
        let line = if case.one_in(2) {
            damaged(&battle, case)
        } else {
            any_command(&battle, case).to_string()
        };
        let is_obeyed = send(&mut battle, &line, case);
        case.tally.count(is_obeyed);
    }
    reload(&battle, case);
}

/// Exercises a battle that came from a damaged file.
pub fn play_briefly(mut battle: Battle, case: &mut Case) {
    if battle.backlog() > MOST_BACKLOG_TICKS {
        return;
    }
    battle.settle();
    look(&mut battle, case);
    let before = Tick(case.rng.random_range(0..=battle.present().0));
    let mut lines = vec![advance(&battle, case), json!({"do": "preview", "tick": before})];
    lines.extend((0..6).map(|_| any_command(&battle, case)));
    lines.extend([json!({"do": "undo"}), json!({"do": "travel", "tick": before})]);
    lines.push(advance(&battle, case));
    for line in lines {
        send(&mut battle, &line.to_string(), case);
    }
    // Only the window sends these commands.
    for command in [Command::Return, Command::Watch(before, Seat::God)] {
        case.log(format_args!("{command:?}"));
        battle.apply(command).ok();
        battle.settle();
        reload(&battle, case);
    }
    look(&mut battle, case);
}

/// Returns whether the line was obeyed. A refused line must change nothing.
fn send(battle: &mut Battle, line: &str, case: &Case) -> bool {
    let state = |battle: &mut Battle| answer(battle, r#"{"do":"state"}"#).unwrap();
    case.log(line);
    let before = state(battle);
    let Err(error) = answer(battle, line) else { return true };
    case.log(format_args!("    {error:#}"));
    assert!(state(battle) == before, "a refused line changes the battle: {error:#}");
    false
}

/// The game must be able to open whatever it saves.
fn reload(battle: &Battle, case: &Case) {
    let path = case.folder.path().join("again.overdub");
    battle.snapshot().write(&path).unwrap();
    let again = Snapshot::read(&path).unwrap_or_else(|error| panic!("{error:#}"));
    assert!(again.current.present.world.hash() == battle.shown().hash(), "a save differs");
}

/// Works out what a window would show, none of which may panic.
fn look(battle: &mut Battle, case: &mut Case) {
    thread_local!(static SCENE: RefCell<Scene> = Scene::new(Models::load()).into());
    for _ in 0..60 {
        battle.prepare_picture();
        battle.prepare_forecast();
    }
    let position = case.one_of(&battle.shown().units).position + 30.0;
    let moment = Moment::new(battle, None, 1.0);
    let camera = Camera { position, ..Camera::default() };
    SCENE.with_borrow_mut(|scene| view::compose(scene, &moment, camera, None));
    for thing in battle.scenario().thing_ids() {
        battle.journal().provenance(battle.shown(), thing);
    }
    Lane::all(battle);
    Verdict::of(battle);
    PlayReport::of(battle).caption();
    Coach::resuming(battle).prompt(battle);
}

fn advance(battle: &Battle, case: &mut Case) -> Value {
    let weapons =
        battle.seat().vehicle().into_iter().flat_map(|id| battle.scenario().weapons_of(id));
    let weapon = weapons.map(|weapon| &weapon.name).choose(&mut case.rng);
    let [forward, right, up, x, y, z] = [(); 6].map(|()| *case.one_of(&[-1.0, 0.0, 0.3, 1.0]));
    let [fire, flares, detonate] = [2, 4, 4].map(|times| case.one_in(times));
    json!({"do": "advance", "ticks": case.one_of(&[1, 40, 150]), "ghost": !flares, "controls": {
        "forward": forward, "right": right, "up": up, "aim": [x, y, z], "weapon": weapon,
        "fire": fire, "flares": flares, "detonate": detonate,
    }})
}

/// A command that is well formed, and names what the battle has.
pub fn any_command(battle: &Battle, case: &mut Case) -> Value {
    let scenario = battle.scenario();
    let name = |id| &scenario.placement(id).name;
    let ours = battle.roster().choose(&mut case.rng).copied().map(name);
    let other = scenario.ids().choose(&mut case.rng).map(name);
    let thing = scenario.things.choose(&mut case.rng).map(|thing| &thing.name);
    let names = battle.branches().others().iter().map(|branch| branch.name.as_str());
    let branch = names.chain(["Mine"]).choose(&mut case.rng);
    let now = battle.present();
    let tick = *case.one_of(&[now, now - 1, now - 200, now + 100, scenario.opening]);
    match case.rng.random_range(0..20) {
        0..5 => advance(battle, case),
        5 => json!({"do": "advance", "ticks": case.one_of(&[0, 1, 200])}),
        6..8 => json!({"do": "switch", "vehicle": case.one_of(&[ours, ours, other])}),
        8 => json!({"do": "preview", "tick": tick}),
        9..11 => json!({"do": "travel", "tick": tick}),
        11..14 => json!({"do": case.one_of(&["undo", "undo", "redo", "redo", "end_turn"])}),
        14 => json!({"do": case.one_of(&["pick_up", "drop", "use"]), "thing": thing}),
        15 => json!({"do": "give", "thing": thing, "to": ours}),
        16..18 => {
            let tasks = [
                ("move", json!([100.0, 50.0, -80.0])),
                ("attack", json!(other)),
                ("escort", json!(other)),
                ("hold", json!(true)),
            ];
            let (task, what) = case.one_of(&tasks);
            json!({
                "do": "order", "vehicles": [ours], *task: what, "tick": tick,
                "formation": case.one_of(&["wedge", "line", "column"]),
                "together": case.one_in(2), "queued": case.one_in(2),
            })
        }
        18 => json!({
            "do": "teach", "vehicle": ours,
            "correct": case.one_of(&[None, Some("closer"), Some("higher"), Some("fall_back")]),
            "scope": case.one_of(&["order", "battle", "wingman", "team"]),
        }),
        _ => {
            let verbs = ["keep_branch", "switch_branch", "switch_branch", "delete_branch"];
            json!({"do": case.one_of(&verbs), "name": branch})
        }
    }
}

fn damaged(battle: &Battle, case: &mut Case) -> String {
    // No path is mutated, as it could then lead out of the case's own folder.
    if case.one_in(20) {
        let name = case.one_of(&["", "no/folder", "\0", "saved", "sound.overdub/under"]);
        return json!({"do": "save", "path": case.folder.path().join(name)}).to_string();
    }
    let mut lines = [(); 4].map(|()| serde_json::from_value(any_command(battle, case)).unwrap());
    Dictionary::of(&lines).mutate(&mut lines[0], case);
    let mut bytes = serde_json::to_vec(&lines[0]).unwrap();
    corrupt_bytes(&mut bytes, case);
    let line = String::from_utf8_lossy(&bytes).into_owned();
    let ticks = serde_json::from_str::<Value>(&line).ok().and_then(|it| it["ticks"].as_u64());
    if ticks.is_some_and(|ticks| (MOST_TICKS..Tick::LAST.0.into()).contains(&ticks)) {
        return damaged(battle, case);
    }
    line
}
