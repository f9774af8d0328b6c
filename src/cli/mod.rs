//! The subcommands. An error goes to standard error as one line and exits with 1; a wrong call
//! exits with 2.

mod check;
mod headless;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::builder::TypedValueParser;
use clap::{Args, Parser, Subcommand};

use crate::app::{self, Launch};
use crate::battle::{Battle, Demonstration};
use crate::editor::{self, Editor};
use crate::files::save::Snapshot;
use crate::files::settings::Quality;
use crate::files::{bake, campaign, doctrine, mission};
use crate::sim::{Difficulty, MAX_UNITS, Replay, Scenario, Terms};

/// Drag time back and fight beside the recording of yourself. With no command, opens the title screen.
#[derive(Parser)]
#[command(version)]
struct Cli {
    #[command(subcommand)]
    action: Option<Action>,
}

#[derive(Subcommand)]
enum Action {
    /// Go straight into a battle
    Play {
        #[command(flatten)]
        setup: Setup,
        /// How much to ask of the graphics card [default: chosen from the card found]
        #[arg(long, ignore_case = true, value_parser = one_of([("low", Quality::Low), ("medium", Quality::Medium), ("high", Quality::High)]))]
        quality: Option<Quality>,
        /// The file for quick saves (F5 and F9)
        #[arg(long, value_name = "FILE")]
        save: Option<PathBuf>,
    },
    /// Play a battle as JSON lines over standard input and output, for bots and tests
    Headless(Setup),
    /// Sculpt a terrain and set a battle on it
    Edit {
        /// A terrain or a mission, built in or a file [default: open sea]
        terrain: Option<PathBuf>,
    },
    /// List the built-in missions
    Missions,
    /// Say what the game reads from a file, or why it cannot
    Check {
        /// Print one JSON object
        #[arg(long)]
        json: bool,
        /// A model, sound, recipe, terrain, mission, doctrine, save or settings file
        file: PathBuf,
    },
    /// Rebuild the models, sounds and terrains from their recipes, in the project's top folder
    Bake,
}

#[derive(Args)]
struct Setup {
    /// A built-in mission or a TOML file [default: two-fronts, or sandbox on a terrain that it does not fit]
    mission: Option<PathBuf>,
    /// Another roll of the dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many vehicles fight in the sandbox
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=MAX_UNITS as i64))]
    units: Option<u16>,
    /// A height map to fight on, in place of the mission's own: PNG, PGM, RAW, R16, ASC or HGT
    #[arg(long, value_name = "FILE")]
    terrain: Option<PathBuf>,
    /// Whether takes keep their aims when the past changes, or replay their bare controls [default: intent]
    #[arg(long, ignore_case = true, value_parser = one_of([("intent", Replay::Intent), ("exact", Replay::Exact)]))]
    replay: Option<Replay>,
    /// How tough each side is, and how much time there is [default: normal]
    #[arg(long, ignore_case = true, conflicts_with = "load", value_parser = one_of([("easy", Difficulty::Easy), ("normal", Difficulty::Normal), ("hard", Difficulty::Hard)]))]
    difficulty: Option<Difficulty>,
    /// What the squad has been taught [default: in a window, the kept doctrine; headless, nothing]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["load", "show"])]
    doctrine: Option<PathBuf>,
    /// Play the mission's stored win
    #[arg(long, conflicts_with = "load")]
    show: bool,
    /// Go on with a saved battle, which brings its own mission and options
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    #[command(flatten)]
    pair: Pair,
}

/// Any of these makes a mission one for two. An arena always is.
#[derive(Args, Default, PartialEq)]
#[group(conflicts_with_all = ["load", "show"])]
struct Pair {
    /// Two players take turns on one team
    #[arg(long)]
    together: bool,
    /// How many turns each of two players has [default: 3]
    #[arg(long, value_name = "N", value_parser = within(Terms::TURNS))]
    turns: Option<u8>,
    /// How long a turn's take may be [default: 15 in a duel, 45 together]
    #[arg(long, value_name = "SECONDS", value_parser = within(Terms::TAKE_S))]
    take: Option<u8>,
    /// Red, or the second player, has the first turn
    #[arg(long)]
    swap: bool,
}

impl Pair {
    fn agree(self, scenario: &mut Scenario) -> anyhow::Result<()> {
        if self == Self::default() && !scenario.is_duel() {
            return Ok(());
        }
        let title = &scenario.title;
        anyhow::ensure!(!(self.together && scenario.is_duel()), "{title} is a duel");
        anyhow::ensure!(
            scenario.is_duel() || !scenario.objectives.is_empty(),
            "{title} has no objectives for two players to share"
        );
        let usual = scenario.terms.unwrap_or(Terms::TOGETHER);
        let (turns, take_s) =
            (self.turns.unwrap_or(usual.turns), self.take.unwrap_or(usual.take_s));
        scenario.share(Terms { turns, take_s, swapped: self.swap });
        Ok(())
    }
}

fn within(range: std::ops::RangeInclusive<u8>) -> impl TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(i64::from(*range.start())..=i64::from(*range.end()))
}

/// Keeps clap out of the folders that own these types.
fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    clap::builder::PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |word| {
        let choice = choices.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        choice.expect("clap has checked the word").1
    })
}

impl Setup {
    /// A save or a stored win is a battle already. Any other is a scenario, yet to be schooled.
    fn launch(self) -> anyhow::Result<Launch> {
        let Self { mission, seed, units, terrain, replay, difficulty, doctrine, show, load, pair } =
            self;
        if let Some(path) = load {
            if seed.is_some() || units.is_some() || terrain.is_some() || replay.is_some() {
                eprintln!(
                    "overdub: a save brings its own seed, units, terrain and replay; those given are not used"
                );
            }
            let battle = Some(Battle::resume(Snapshot::read(&path)?));
            return Ok(Launch { battle, ..Launch::default() });
        }
        let (units, replay) = (units.map(usize::from), replay.unwrap_or_default());
        let options = mission::Options { seed, units, terrain, replay };
        let difficulty = difficulty.unwrap_or_default();
        let load = |name: &Path| {
            if !show {
                return Ok((campaign::load(name, difficulty, &options)?, Vec::new()));
            }
            // It is not posted, so that it earns no medal.
            let (mut scenario, takes) = mission::load_with_show(name, &options)?;
            campaign::apply_difficulty(&mut scenario, difficulty);
            anyhow::Ok((scenario, takes))
        };
        let (mut scenario, takes) = match mission {
            Some(name) => load(&name)?,
            None if units.is_some() => load(mission::SANDBOX.as_ref())?,
            // The first mission's units need their own islands; the sandbox finds room anywhere.
            None => load(mission::FIRST.as_ref()).or_else(|_| load(mission::SANDBOX.as_ref()))?,
        };
        anyhow::ensure!(!show || !takes.is_empty(), "{} has no stored win", scenario.title);
        if show {
            let (battle, show) = (Some(Battle::new(scenario)), Some(Demonstration::new(&takes)));
            return Ok(Launch { battle, show, ..Launch::default() });
        }
        pair.agree(&mut scenario)?;
        let doctrine = doctrine.as_deref().map(doctrine::read).transpose()?;
        Ok(Launch { scenario: Some(scenario), doctrine, ..Launch::default() })
    }

    /// It never heeds the kept doctrine, so that a bot plays the same battle for everyone.
    fn headless(self) -> anyhow::Result<Battle> {
        let Launch { battle, scenario, doctrine, show, .. } = self.launch()?;
        let Some(mut battle) = battle else {
            let scenario = scenario.expect("what is not a battle is a scenario");
            let fit = doctrine.unwrap_or_default().solve(&scenario.tuning)?;
            return Ok(Battle::schooled(scenario, &fit));
        };
        show.into_iter().for_each(|show| show.run(&mut battle));
        Ok(battle)
    }
}

/// Runs the program with this process's arguments.
pub fn run() -> ExitCode {
    let cli = match Cli::try_parse() {
        Ok(cli) => cli,
        Err(help) if !help.use_stderr() => help.exit(),
        Err(error) => {
            let text = error.render().to_string();
            let cause = text.split("\n\n").next().unwrap_or_default().trim_start_matches("error: ");
            let cause: Vec<_> = cause.split_whitespace().collect();
            eprintln!("overdub: {}; see `overdub --help`", cause.join(" "));
            return ExitCode::from(2);
        }
    };
    match act(cli.action) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever was reading has had enough, as `head` does.
        Err(error)
            if error.downcast_ref().map(std::io::Error::kind)
                == Some(std::io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            eprintln!("overdub: {error:#}");
            ExitCode::FAILURE
        }
    }
}

fn act(action: Option<Action>) -> anyhow::Result<()> {
    let mut out = std::io::stdout();
    match action {
        None => app::run(Launch::default())?,
        Some(Action::Play { setup, quality, save }) => {
            app::run(Launch { quality, quick_save: save, ..setup.launch()? })?;
        }
        Some(Action::Headless(setup)) => {
            headless::serve(setup.headless()?, std::io::stdin().lock(), out)?
        }
        Some(Action::Edit { terrain }) => {
            let editor = terrain
                .map_or_else(|| Editor::on(editor::open_sea()), |path| Editor::open(&path))?;
            app::run(Launch { editor: Some(editor), ..Default::default() })?;
        }
        Some(Action::Missions) => {
            for mission::Listing { name, title, briefing } in mission::built_in() {
                writeln!(out, "{name:<12} {title}: {briefing}")?;
            }
        }
        Some(Action::Check { json, file }) => check::report(&file, json, out)?,
        Some(Action::Bake) => {
            let written = bake::bake(Path::new(""))?;
            written.iter().try_for_each(|path| writeln!(out, "wrote {}", path.display()))?;
            if written.is_empty() {
                writeln!(out, "every file already matches its recipe")?;
            }
        }
    }
    Ok(())
}
