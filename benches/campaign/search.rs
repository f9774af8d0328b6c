//! The rival's search plays blue, with a perfect hand.

use std::collections::{BTreeMap, BTreeSet};

use overdub::internals::*;

const MINUTE: u32 = 3600;
const MOST_TAKES: usize = 8;
const SKILL: &str = "
    reflexes = { reaction_s = 0.0, turn_dps = 360.0, error_deg = 0.0, rest_s = 0.0 }
    search = { first = 240, rounds = 4, each = 40, depth = 6 }";

/// What tells one win from another. The order and the number of the takes do not.
#[derive(PartialEq)]
struct Solution {
    moves: BTreeSet<&'static str>,
    /// The vehicles that are flown.
    vehicles: BTreeSet<String>,
    /// Each unit that an objective asks for, with the vehicle that destroys it.
    kills: BTreeMap<UnitId, String>,
}

impl Solution {
    fn of(battle: &Battle) -> Option<Self> {
        let (History { scenario, tracks, .. }, end) = (battle.history(), battle.won_at()?);
        let label = |id| scenario.placement(scenario.original(id)).label.clone();
        let is_wanted = |id| scenario.objectives.iter().any(|it| it.units.contains(&id));
        let (mut world, mut stepper) = (World::at_start(scenario), Stepper::default());
        let (mut moves, mut kills) = (BTreeSet::new(), BTreeMap::new());
        while world.tick <= end {
            tracks.play(&mut stepper, scenario, &mut world);
            for event in stepper.events() {
                moves.extend(move_in(&event.what));
                if let EventKind::Destroyed { by, target, .. } = event.what
                    && is_wanted(target)
                {
                    kills.insert(target, label(by));
                }
            }
        }
        let own = tracks.takes().iter().filter(|take| scenario.team(take.unit) == Team::Blue);
        Some(Self { moves, vehicles: own.map(|take| label(take.unit)).collect(), kills })
    }

    fn differences(&self, stored: &Self) -> Vec<String> {
        let moves = self.moves.difference(&stored.moves).map(|it| format!("with a {it}"));
        let spared = stored.moves.difference(&self.moves).map(|it| format!("no {it}"));
        let flown = self.vehicles.difference(&stored.vehicles).map(|it| format!("flies {it}"));
        let idle =
            stored.vehicles.difference(&self.vehicles).map(|it| format!("leaves {it} alone"));
        let swapped =
            self.kills.iter().filter(|&(id, by)| stored.kills.get(id) != Some(by)).count();
        let swapped = (swapped > 0)
            .then(|| format!("{swapped} of {} targets fall to another vehicle", self.kills.len()));
        moves.chain(spared).chain(flown).chain(idle).chain(swapped).collect()
    }
}

fn move_in(event: &EventKind) -> Option<&'static str> {
    Some(match event {
        EventKind::Chord { .. } => "chord",
        EventKind::Hooked { .. } => "hook",
        EventKind::Blocked { .. } => "shield",
        EventKind::Cut { .. } => "cable",
        EventKind::Rescued { .. } => "rescue",
        EventKind::Departed { .. } => "warp",
        _ => return None,
    })
}

pub fn wins_with_one_take(name: &str) -> bool {
    let mut battle = untouched(name);
    add_the_best_take(&mut battle);
    // A wormhole begins another take.
    let is_single = battle.history().tracks.takes().len() == 1;
    play_against(Demonstration::new(&[]), &mut battle);
    is_single && battle.won_at().is_some()
}

/// Searches from the start, and then from each of the stored win's takes but its last. Returns how
/// many takes were kept, and how the first other win differs.
pub fn second_solution(name: &str) -> Option<(usize, Vec<String>)> {
    let (scenario, takes) = load_with_show(name.as_ref(), &Options::default()).expect("a mission");
    let mut battle = Battle::new(scenario);
    play_against(Demonstration::new(&takes), &mut battle);
    let stored = Solution::of(&battle).expect("a stored win wins");
    (0..takes.len()).find_map(|kept| {
        let mut battle = untouched(name);
        Demonstration::new(&takes[..kept]).run(&mut battle);
        let found = (0..MOST_TAKES).find_map(|_| {
            add_the_best_take(&mut battle);
            play_against(Demonstration::new(&[]), &mut battle);
            Solution::of(&battle)
        })?;
        (found != stored).then(|| (kept, found.differences(&stored)))
    })
}

fn untouched(name: &str) -> Battle {
    let mut scenario = load(name.as_ref(), &Options::default()).expect("a mission");
    // One take has one lap of a loop.
    let end = scenario.wraps_at().or(scenario.deadline).unwrap_or(scenario.opening + MINUTE);
    scenario.deadline = Some(end);
    scenario.time.wrap_ticks = None;
    scenario.time.slider_cost = 0.0;
    Battle::new(scenario)
}

fn add_the_best_take(battle: &mut Battle) {
    let skill: Skill = toml::from_str(SKILL).expect("a skill");
    play_to_the_end(battle);
    Answer::find(battle, battle.local_player().id, &skill, None).play(battle);
    play_to_the_end(battle);
}

fn play_to_the_end(battle: &mut Battle) {
    battle.settle();
    while battle.shown().outcome.is_none() {
        battle.apply(Command::Step(None)).expect("time can pass");
    }
}
