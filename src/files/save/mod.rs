//! A whole battle in one file; `docs/formats.md` describes it.
//!
//! A save needs no other file, every value is checked before use, and whatever is written can be
//! read.

mod checks;
pub mod frame;
mod line;
mod list;
mod records;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
pub use checks::MAX_RECORD_NUMBER;
use line::Line;
pub use list::{Entry, is_autosave, list, next_autosave};
use records::{Notes, Orders};
use serde::{Deserialize, Serialize};

use super::about;
use super::picture::Picture;
use crate::battle::play_log::PlayLog;
use crate::battle::{MAX_BRANCHES, MAX_EDITIONS, Mode, Notebook, Snapshot, Standing};
use crate::doctrine::Doctrine;
use crate::sim::{Outcome, RULES, Replay, Scenario, Take, Team, Tick, UnitId, plays_the_same};

pub const EXTENSION: &str = "overdub";

const MAX_DEPTH: usize = 32;

/// Reads the sequence of MessagePack values in an unpacked save.
type Values<'a> = rmp_serde::Deserializer<rmp_serde::decode::ReadRefReader<'a, [u8]>>;

/// The first value in a save, so that listing saves need read no further.
#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    pub present: Tick,
    pub takes: usize,
    pub outcome: Option<Outcome>,
    pub thumbnail: Option<Picture>,
    /// The save's place in the order of writing, as file dates can be wrong. A save from a bot or
    /// from before format 5 has none.
    #[serde(default)]
    pub serial: Option<u64>,
}

/// The second value in a save. The worlds of each line follow it in turn.
#[derive(Serialize, Deserialize)]
struct Contents {
    rules: u32,
    scenario: Arc<Scenario>,
    seat: Option<UnitId>,
    #[serde(rename = "ledger")]
    progress: Progress,
    #[serde(default)]
    notebook: Notebook,
    undone: Vec<Arc<Take>>,
    #[serde(default, skip_serializing)]
    undone_orders: Orders,
    #[serde(default)]
    undone_notes: Notes,
    #[serde(default)]
    editions: Vec<Arc<Doctrine>>,
    /// The history being played, then its branches.
    lines: Vec<Line>,
}

/// What has been done and spent in the battle, in whatever branch.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Progress {
    #[serde(flatten)]
    play_log: PlayLog,
    slider_fuel: u32,
    standings: Vec<Standing>,
    is_ending_turn: bool,
}

impl Progress {
    fn of(snapshot: &Snapshot) -> Self {
        let (standings, is_ending_turn) = match &snapshot.mode {
            Mode::Free | Mode::Live(_) => (Vec::new(), false),
            Mode::Turns(mode) => (mode.standings.clone(), mode.ending.is_some()),
        };
        let Snapshot { play_log, slider_fuel, .. } = snapshot;
        Self { play_log: play_log.clone(), slider_fuel: *slider_fuel, standings, is_ending_turn }
    }

    fn mode(&self, scenario: &Scenario) -> Mode {
        let mut mode = Mode::of(scenario);
        if let Mode::Turns(mode) = &mut mode {
            mode.standings.clone_from(&self.standings);
            mode.ending = self.is_ending_turn.then(|| mode.whose_turn());
        }
        mode
    }
}

impl Snapshot {
    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        about(path.display(), || super::write(path, &self.encode(RULES, None, None)?))
    }

    /// Writes one of the player's own saves, which then ranks as newer than all those in `folder`.
    pub fn write_as_newest(
        &self,
        path: &Path,
        folder: &Path,
        thumbnail: Option<Picture>,
    ) -> anyhow::Result<()> {
        super::folders::make_room_for(path)?;
        let serial = Some(list::next_serial(folder));
        about(path.display(), || super::write(path, &self.encode(RULES, thumbnail, serial)?))
    }

    pub fn encode(
        &self,
        rules: u32,
        thumbnail: Option<Picture>,
        serial: Option<u64>,
    ) -> anyhow::Result<Vec<u8>> {
        let Self { current, branches, .. } = self;
        let summary = Summary {
            title: self.scenario().title.clone(),
            present: current.present.goal,
            takes: current.history.tracks.takes().len(),
            outcome: current.present.world.outcome.map(|(outcome, _)| outcome),
            thumbnail,
            serial,
        };
        let others = branches.iter().map(|branch| Line::of(branch, line::BRANCH_SHARE));
        let lines = std::iter::once(Line::of(current, line::CURRENT_SHARE)).chain(others).collect();
        let (undone, undone_notes) = records::split(self.undone.iter().cloned());
        let contents = Contents {
            rules,
            scenario: self.scenario().clone(),
            seat: self.seat.vehicle(),
            progress: Progress::of(self),
            notebook: self.notebook.clone(),
            undone,
            undone_orders: Vec::new(),
            undone_notes,
            editions: self.editions.clone(),
            lines,
        };

        let mut unpacked = rmp_serde::to_vec_named(&summary)?;
        rmp_serde::encode::write_named(&mut unpacked, &contents)?;
        for (line, branch) in contents.lines.iter().zip([current].into_iter().chain(branches)) {
            line.write_worlds(branch, &mut unpacked)?;
        }
        frame::pack(&unpacked)
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        about(path.display(), || Self::decode(&super::read(path, frame::MAX_FILE_MIB)?))
    }

    pub fn decode(file: &[u8]) -> anyhow::Result<Self> {
        let unpacked = frame::unpack(file)?;
        Self::parse(&mut Values::from_read_ref(&unpacked[..])).context("the save is damaged")
    }

    fn parse(from: &mut Values) -> anyhow::Result<Self> {
        from.set_max_depth(MAX_DEPTH);
        Summary::deserialize(&mut *from)?;
        let Contents {
            rules,
            mut scenario,
            seat,
            progress,
            notebook,
            undone,
            undone_orders,
            undone_notes,
            mut editions,
            lines,
        } = Contents::deserialize(&mut *from)?;
        name_player_teams(Arc::make_mut(&mut scenario));
        scenario.check()?;
        ensure!(seat.is_none_or(|id| scenario.has(id)), "its selected vehicle is unknown");
        checks::play_log(&progress.play_log, &scenario)?;
        checks::notebook(&notebook, &scenario)?;
        ensure!((1..=MAX_BRANCHES + 1).contains(&lines.len()), "it has {} timelines", lines.len());
        checks::turns(&progress, &scenario, lines[0].takes.len())?;
        editions.resize_with(editions.len().max(1), Arc::default);
        ensure!(editions.len() <= MAX_EDITIONS, "it has more than {MAX_EDITIONS} lessons");
        editions.iter().try_for_each(|doctrine| doctrine.check())?;
        let undone = records::join(undone, undone_orders, undone_notes);
        checks::records(&undone, &scenario, editions.len())?;

        let mut takes = lines.iter().flat_map(|line| &line.takes);
        let rules_changed = !plays_the_same(rules, takes.any(|take| !take.arrivals.is_empty()));
        if rules_changed {
            // Raw controls mean little to vehicles that now handle differently.
            Arc::make_mut(&mut scenario).replay = Replay::Intent;
        }
        let mode = progress.mode(&scenario);
        let setting = line::Setting {
            scenario: &scenario,
            mode: &mode,
            editions: editions.len(),
            rules_changed,
        };
        let lines = lines.into_iter().map(|line| line.read(&setting, from));
        let mut branches = lines.collect::<anyhow::Result<Vec<_>>>()?;
        Ok(Self {
            current: branches.remove(0),
            branches,
            mode,
            editions,
            slider_fuel: progress.slider_fuel,
            play_log: progress.play_log,
            seat: seat.into(),
            notebook,
            undone,
        })
    }
}

/// Before format 5, blue always had a player, and red had one if there were control points.
fn name_player_teams(scenario: &mut Scenario) {
    if scenario.player_teams.is_empty() {
        scenario.player_teams.push(Team::Blue);
        if !scenario.points.is_empty() {
            scenario.player_teams.push(Team::Red);
        }
    }
}
