//! How well the rival plays, how fair a duel is, and what a turn costs. `docs/performance.md` has the
//! method. An argument chooses one part: `cost`, or a match such as `hard-normal`.

mod racer;

use std::time::{Duration, Instant};

use overdub::internals::*;
use rayon::prelude::*;

const DUELS: usize = 100;
const REPLAYS: u32 = 20;

#[derive(Clone, Copy, Debug)]
enum Contestant {
    Rival(Difficulty),
    Racer,
}

const EASY: (&str, Contestant) = ("easy", Contestant::Rival(Difficulty::Easy));
const NORMAL: (&str, Contestant) = ("normal", Contestant::Rival(Difficulty::Normal));
const HARD: (&str, Contestant) = ("hard", Contestant::Rival(Difficulty::Hard));
const RACER: (&str, Contestant) = ("racer", Contestant::Racer);

fn arena(name: &str, seed: u64, red_starts: bool) -> anyhow::Result<Battle> {
    let mut scenario = load(name.as_ref(), &Options { seed: Some(seed), ..Options::default() })?;
    scenario.turn_rules = scenario.turn_rules.map(|it| TurnRules { swapped: red_starts, ..it });
    Ok(Battle::new(scenario))
}

fn think(battle: &Battle, level: Difficulty) -> Answer {
    Answer::find(battle, battle.local_player().id, Skill::of(level), None)
}

fn play_to_the_end(battle: &mut Battle, by_team: [Contestant; 2]) -> anyhow::Result<Decision> {
    loop {
        let turns = battle.turns().expect("an arena has turns");
        match (turns.phase(), by_team[turns.player().team() as usize]) {
            (Phase::Decided(decision), _) => return Ok(decision),
            (_, Contestant::Rival(level)) => think(battle, level).play(battle),
            (_, Contestant::Racer) => racer::play_turn(battle)?,
        }
    }
}

/// One duel of a match, and how it went for the match's first contestant.
struct Duel {
    arena: &'static str,
    starts: bool,
    team: Team,
    winner: Option<Team>,
    /// Who would have won if only the last turn counted.
    holds_more: Option<Team>,
}

impl Duel {
    fn starter(&self) -> Team {
        if self.starts { self.team } else { self.team.enemy() }
    }
}

/// Each duel has a seed of its own, and in each arena the two have each colour and the start equally often.
fn play_match([first, second]: [Contestant; 2]) -> anyhow::Result<Vec<Duel>> {
    let arenas = arenas();
    let duel = |number: usize| {
        let (name, sides) = (arenas[number % arenas.len()].name, number / arenas.len());
        let (starts, is_red) = (sides % 2 == 0, sides % 4 >= 2);
        let mut battle = arena(name, number as u64 + 1, starts == is_red)?;
        let by_team = if is_red { [second, first] } else { [first, second] };
        let winner = match play_to_the_end(&mut battle, by_team)? {
            Decision::Winner(team) => Some(team),
            _ => None,
        };
        let held = |team| battle.turns().map(|turns| turns.standing.held_by(team));
        let holds_more =
            [Team::Blue, Team::Red].into_iter().find(|&it| held(it) > held(it.enemy()));
        let team = if is_red { Team::Red } else { Team::Blue };
        Ok(Duel { arena: name, starts, team, winner, holds_more })
    };
    (0..DUELS).into_par_iter().map(duel).collect()
}

fn report_match(name: &str, duels: &[Duel]) {
    let tally = |title: &str, duels: Vec<&Duel>| {
        let wins =
            |side: fn(&Duel) -> Team| duels.iter().filter(|it| it.winner == Some(side(it))).count();
        println!(
            "{title:>14}: {} won, {} lost, {} drawn; blue won {}; the starter won {}, and ended with more points in {}",
            wins(|it| it.team),
            wins(|it| it.team.enemy()),
            duels.iter().filter(|it| it.winner.is_none()).count(),
            wins(|_| Team::Blue),
            wins(Duel::starter),
            duels.iter().filter(|it| it.holds_more == Some(it.starter())).count(),
        );
    };
    tally(name, duels.iter().collect());
    for arena in arenas() {
        tally(arena.name, duels.iter().filter(|it| it.arena == arena.name).collect());
    }
}

/// The dearest turn of a duel of hard against hard, against a replay of the history that it leaves.
fn report_cost(name: &str) -> anyhow::Result<()> {
    let cores = rayon::current_num_threads();
    let one_core = rayon::ThreadPoolBuilder::new().num_threads(1).build()?;
    let (mut battle, mut dearest) = (arena(name, 1, false)?, 0.0f64);
    let (mut tries, mut alone, mut together) = (0, Duration::ZERO, Duration::ZERO);
    while battle.turns().is_some_and(|turns| turns.played() < turns.total()) {
        let copy = battle.copy_for(battle.local_player().id);
        let start = Instant::now();
        one_core.install(move || think(&copy, Difficulty::Hard));
        let turn = start.elapsed();
        let answer = think(&battle, Difficulty::Hard);
        (tries, alone, together) =
            (tries + answer.tries, alone + turn, together + start.elapsed() - turn);
        answer.play(&mut battle);
        dearest = dearest.max(turn.div_duration_f64(replay(&battle)));
    }
    let [alone_hz, together_hz] = [alone, together].map(|time| tries as f64 / time.as_secs_f64());
    println!(
        "{name:>14}: a turn on hard costs at most {dearest:.0} replays, and takes {:.1?}; {alone_hz:.0} tries a second on one core, {together_hz:.0} on {cores}: {:.2}×",
        together / battle.turns().map_or(1, |turns| turns.total() as u32),
        together_hz / alone_hz
    );
    Ok(())
}

fn replay(battle: &Battle) -> Duration {
    let (history, start) = (battle.history(), Instant::now());
    for _ in 0..REPLAYS {
        let (mut world, mut stepper) = (World::at_start(&history.scenario), Stepper::default());
        while Some(world.tick) < history.scenario.deadline {
            history.tracks.play(&mut stepper, &history.scenario, &mut world);
        }
    }
    start.elapsed() / REPLAYS
}

fn main() -> anyhow::Result<()> {
    let chosen: Vec<_> = std::env::args().skip(1).filter(|it| !it.starts_with("--")).collect();
    let is_chosen = |part: &str| chosen.is_empty() || chosen.iter().any(|it| it == part);
    if is_chosen("cost") {
        arenas().iter().try_for_each(|arena| report_cost(arena.name))?;
    }
    for [first, second] in
        [[RACER, EASY], [NORMAL, EASY], [HARD, NORMAL], [HARD, RACER], [HARD, HARD]]
    {
        let name = format!("{}-{}", first.0, second.0);
        if is_chosen(&name) {
            report_match(&name, &play_match([first.1, second.1])?);
        }
    }
    Ok(())
}
