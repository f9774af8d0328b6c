//! The options that `play` and `headless` share, and the battle that they ask for.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::Context;
use clap::Args;
use clap::builder::TypedValueParser;

use super::online::Online;
use super::progress;
use crate::app::Opening;
use crate::battle::Battle;
use crate::battle::Snapshot;
use crate::bot::Demonstration;
use crate::files::{complain, doctrine, mission};
use crate::live::{Delivery, Live, make_duel_live};
use crate::missions::{self, OwnMission};
use crate::sim::{Difficulty, MAX_UNITS, Replay, RivalRules, Scenario, TurnRules};

const LEVELS: [(&str, Difficulty); 3] =
    [("easy", Difficulty::Easy), ("normal", Difficulty::Normal), ("hard", Difficulty::Hard)];

#[derive(Args)]
pub struct Setup {
    /// A built-in mission, a TOML file or a shared mission [default: two-fronts, or sandbox on a terrain that it does not fit]
    mission: Option<PathBuf>,
    /// Another roll of the dice
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// How many vehicles fight in the sandbox
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(2..=MAX_UNITS as i64))]
    units: Option<u16>,
    /// A height map to fight on, in place of the mission's own: GeoTIFF, PNG, PGM, RAW, R16, ASC, HGT or ZIP
    #[arg(long, value_name = "FILE")]
    terrain: Option<PathBuf>,
    /// Whether takes keep their aims when the past changes, or replay their bare controls [default: intent]
    #[arg(long, ignore_case = true, value_parser = one_of([("intent", Replay::Intent), ("exact", Replay::Exact)]))]
    replay: Option<Replay>,
    /// How tough each side is, and how much time there is [default: normal]
    #[arg(long, ignore_case = true, conflicts_with = "load", value_parser = one_of(LEVELS))]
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
    #[command(flatten)]
    rival: Rival,
    #[command(flatten)]
    online: Online,
}

#[derive(Args)]
#[group(skip)]
struct Rival {
    /// The computer plays red or, with --together, is your partner [default mission: lagoon]
    #[arg(long = "rival", value_name = "LEVEL", ignore_case = true, conflicts_with = "show", value_parser = one_of(LEVELS))]
    level: Option<Difficulty>,
    /// Outside an arena, how many of your wins the rival answers with a take [default: 3]
    #[arg(long, value_name = "N", requires = "level", conflicts_with = "load", value_parser = within(RivalRules::ROUNDS))]
    rounds: Option<u8>,
}

impl Rival {
    fn join(&self, scenario: &mut Scenario) -> anyhow::Result<()> {
        let Some(level) = self.level else { return Ok(()) };
        let usual = if scenario.turn_rules.is_some() { 0 } else { RivalRules::USUAL_ROUNDS };
        let rules = RivalRules { level, rounds: self.rounds.unwrap_or(usual) };
        scenario.add_rival(rules).with_context(|| scenario.title.clone())
    }

    /// The rival can take over from a friend, or change its level, between two turns.
    fn join_saved(&self, snapshot: &mut Snapshot) -> anyhow::Result<()> {
        if self.level.is_none() {
            return Ok(());
        }
        let has_turns = snapshot.scenario().turn_rules.is_some();
        anyhow::ensure!(has_turns, "a rival can join only a saved battle for two");
        self.join(Arc::make_mut(&mut snapshot.current.history.scenario))
    }
}

/// Any of these makes a mission one for two. An arena always is.
#[derive(Args, Default, PartialEq)]
#[group(conflicts_with_all = ["load", "show"])]
struct Pair {
    /// Two players take turns on one team
    #[arg(long)]
    together: bool,
    /// How many turns each of two players has [default: 3]
    #[arg(long, value_name = "N", value_parser = within(TurnRules::TURNS))]
    turns: Option<u8>,
    /// How long a turn's take may be [default: 15 in a duel, 45 together]
    #[arg(long, value_name = "SECONDS", value_parser = within(TurnRules::TAKE_S))]
    take: Option<u8>,
    /// Red, or the second player, has the first turn
    #[arg(long)]
    swap: bool,
}

impl Pair {
    fn agree(&self, scenario: &mut Scenario) -> anyhow::Result<()> {
        if *self == Self::default() && !scenario.is_duel() {
            return Ok(());
        }
        let title = &scenario.title;
        anyhow::ensure!(!(self.together && scenario.is_duel()), "{title} is a duel");
        anyhow::ensure!(
            scenario.is_duel() || !scenario.objectives.is_empty(),
            "{title} has no objectives for two players to share"
        );
        let usual = scenario.turn_rules.unwrap_or(scenario.tuning.turns.together);
        let turns = self.turns.unwrap_or(usual.turns);
        let take_s = self.take.unwrap_or(usual.take_s);
        scenario.share(TurnRules { turns, take_s, swapped: self.swap, ..usual });
        Ok(())
    }
}

fn within(range: std::ops::RangeInclusive<u8>) -> impl TypedValueParser<Value = u8> {
    clap::value_parser!(u8).range(i64::from(*range.start())..=i64::from(*range.end()))
}

/// Parses one of a list of words. Deriving `ValueEnum` would bring clap into the types' own
/// folders.
pub fn one_of<T: Copy + Send + Sync + 'static, const N: usize>(
    choices: [(&'static str, T); N],
) -> impl TypedValueParser<Value = T> {
    clap::builder::PossibleValuesParser::new(choices.map(|(name, _)| name)).map(move |word| {
        let choice = choices.iter().find(|(name, _)| word.eq_ignore_ascii_case(name));
        choice.expect("clap has checked the word").1
    })
}

impl Setup {
    pub fn opening(self) -> anyhow::Result<Opening> {
        let Some(live) = self.live(Delivery::Smooth)? else { return self.solo() };
        Ok(Opening::Live(live.into()))
    }

    /// The mission's file, unless the battle is a built-in one, a save or a host's.
    pub fn mission_file(&self) -> Option<&Path> {
        let is_a_file = |name: &&Path| mission::built_in_text(name).is_none() && name.exists();
        self.mission.as_deref().filter(is_a_file).filter(|_| self.load.is_none())
    }

    fn solo(&self) -> anyhow::Result<Opening> {
        progress::spin("setting up the battle", || self.stage())
    }

    /// Returns `None` unless the player hosts or joins.
    fn live(&self, delivery: Delivery) -> anyhow::Result<Option<(Battle, Live)>> {
        if !self.online.host {
            return self.online.join(delivery);
        }
        let mut battle = self.bare_battle()?;
        let is_rivals_turn = self.rival.level.is_some() && battle.turns().is_some();
        anyhow::ensure!(!is_rivals_turn, "the rival would leave no turn for a guest; see --live");
        let live = self.online.open_to_guests(&mut battle, delivery, self.rival.level)?;
        Ok(Some((battle, live)))
    }

    fn stage(&self) -> anyhow::Result<Opening> {
        let Self {
            mission,
            seed,
            units,
            terrain,
            replay,
            difficulty,
            doctrine,
            show,
            load,
            pair,
            rival,
            online,
        } = self;
        let (seed, show) = (*seed, *show);
        if let Some(path) = load {
            if mission.is_some()
                || seed.is_some()
                || units.is_some()
                || terrain.is_some()
                || replay.is_some()
            {
                complain(
                    "a save brings its own mission, seed, units, terrain and replay; those given are not used",
                );
            }
            let mut snapshot = Snapshot::read(path)?;
            rival.join_saved(&mut snapshot)?;
            return Ok(Opening::Resume(Battle::resume(snapshot).into(), None));
        }
        let units = units.map(usize::from);
        let replay = replay.unwrap_or_default();
        let options = missions::Options { seed, units, terrain: terrain.clone(), replay };
        let difficulty = difficulty.unwrap_or_default();
        let load = |name: &Path| {
            if !show {
                return Ok((missions::load_at(name, difficulty, &options)?, Vec::new()));
            }
            // A demonstration is not marked as a campaign battle, so that it earns no medal.
            let (mut scenario, takes) = missions::load_with_show(name, &options)?;
            missions::apply_difficulty(&mut scenario, difficulty);
            anyhow::Ok((scenario, takes))
        };
        let (mut scenario, takes) = match mission {
            Some(name) => load(name)?,
            None if units.is_some() => load(mission::SANDBOX.as_ref())?,
            None if online.live
                || rival.level.is_some() && rival.rounds.is_none() && !pair.together =>
            {
                load(mission::FIRST_ARENA.as_ref())?
            }
            None if show => load(mission::FIRST.as_ref())?,
            // The first mission's units need their own islands; the sandbox finds room anywhere.
            None => load(mission::FIRST.as_ref()).or_else(|_| load(mission::SANDBOX.as_ref()))?,
        };
        if let Some(path) = self.mission_file().filter(|_| show)
            && let Some(win) = OwnMission::open(path)?.extras.win
        {
            let battle = Battle::all_undone(win.snapshot()?);
            return Ok(Opening::Resume(
                battle.into(),
                Some(Demonstration::of_a_recording().into()),
            ));
        }
        anyhow::ensure!(!show || !takes.is_empty(), "{} has no stored win", scenario.title);
        if show {
            let show = Demonstration::new(&takes);
            return Ok(Opening::Resume(Battle::new(scenario).into(), Some(show.into())));
        }
        pair.agree(&mut scenario)?;
        match online.live {
            true => make_duel_live(&mut scenario)?,
            false => rival.join(&mut scenario)?,
        }
        let doctrine = doctrine.as_deref().map(doctrine::read).transpose()?;
        Ok(Opening::Begin(scenario.into(), doctrine))
    }

    pub fn headless(self) -> anyhow::Result<(Battle, Option<Live>)> {
        Ok(match self.live(Delivery::AtOnce)? {
            Some((battle, live)) => (battle, Some(live)),
            None => (self.bare_battle()?, None),
        })
    }

    /// Ignores the kept doctrine, so that a bot plays the same battle for everyone.
    fn bare_battle(&self) -> anyhow::Result<Battle> {
        match self.solo()? {
            Opening::Live(live) => Ok(live.0),
            Opening::Begin(scenario, doctrine) => {
                let fit = doctrine.unwrap_or_default().solve(&scenario.tuning)?;
                Ok(Battle::with_doctrine(*scenario, &fit))
            }
            Opening::Resume(mut battle, show) => {
                // A save may have been made during a resimulation.
                battle.settle();
                if let Some(show) = show {
                    progress::spin("playing the stored win", || {
                        crate::rival::play_against(*show, &mut battle)
                    });
                }
                Ok(*battle)
            }
        }
    }
}
