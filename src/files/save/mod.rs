//! A whole battle in one file; `docs/formats.md` describes it.
//!
//! It needs no other file, every value is checked before use, and whatever is written can be read.

pub mod frame;
mod list;
mod notebook;

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, ensure};
pub use list::{Entry, is_autosave, list, next_autosave};
pub use notebook::Notebook;
use serde::{Deserialize, Serialize};

use super::about;
use super::picture::Picture;
use super::play_log::PlayLog;
use crate::doctrine::Doctrine;
use crate::sim::{
    Event, Note, Order, Outcome, RULES, Replay, Scenario, Take, Tick, UnitId, World, plays_the_same,
};
use crate::timeline::{Budget, History, Keystates, Notes, Record};

pub const EXTENSION: &str = "overdub";
pub const MAX_BRANCHES: usize = 32;
pub const MAX_EDITIONS: usize = 4096;
pub const MAX_NAME_CHARS: usize = 60;

const MAX_DEPTH: usize = 32;
const MAX_KEYSTATES: usize = 4096;
/// How many keystates are stored, at most, and how many of their bytes: for the timeline being
/// played, and for each branch.
const CURRENT_SHARE: (usize, usize) = (256, 8 << 20);
const BRANCH_SHARE: (usize, usize) = (32, 1 << 20);

/// The MessagePack values that an unpacked save is a row of.
type Values<'a> = rmp_serde::Deserializer<rmp_serde::decode::ReadRefReader<'a, [u8]>>;

/// The only notes of the third format.
type Orders = Vec<(usize, Order)>;

/// All that a save holds of a battle.
#[derive(Clone)]
pub struct Snapshot {
    pub scenario: Arc<Scenario>,
    /// `None` is the god view.
    pub seat: Option<UnitId>,
    pub play_log: PlayLog,
    pub notebook: Notebook,
    /// What redo would bring back, last first.
    pub undone: Vec<Record>,
    /// The doctrine that the battle began with, and that of each lesson since.
    pub editions: Vec<Arc<Doctrine>>,
    pub current: Branch,
    pub branches: Vec<Branch>,
}

#[derive(Clone)]
pub struct Branch {
    pub name: String,
    pub history: History,
}

/// The first thing in a save, so that a list of them need read no more.
#[derive(Clone, Serialize, Deserialize)]
pub struct Summary {
    pub title: String,
    pub present: Tick,
    pub takes: usize,
    pub outcome: Option<Outcome>,
    pub thumbnail: Option<Picture>,
    /// Its place in the order in which the player's saves were written, as file dates can be wrong.
    /// A save from a bot or from before format 5 has none.
    #[serde(default)]
    pub serial: Option<u64>,
}

/// The second. After it come the worlds of each line in turn.
#[derive(Serialize, Deserialize)]
struct Contents {
    rules: u32,
    scenario: Arc<Scenario>,
    seat: Option<UnitId>,
    #[serde(rename = "ledger")]
    play_log: PlayLog,
    #[serde(default)]
    notebook: Notebook,
    undone: Vec<Arc<Take>>,
    #[serde(default, skip_serializing)]
    undone_orders: Orders,
    #[serde(default)]
    undone_notes: Notes,
    #[serde(default)]
    editions: Vec<Arc<Doctrine>>,
    /// The timeline being played, then its branches.
    lines: Vec<Line>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    name: String,
    takes: Vec<Arc<Take>>,
    #[serde(default, skip_serializing)]
    orders: Orders,
    #[serde(default)]
    notes: Notes,
    journal: Vec<Event>,
    exact_from: Tick,
    /// The ticks of its worlds, from 0 to its present.
    keystates: Vec<Tick>,
}

fn checked(
    scenario: &Scenario,
    takes: Vec<Arc<Take>>,
    (orders, mut notes): (Orders, Notes),
    editions: usize,
) -> anyhow::Result<Vec<Record>> {
    notes.extend(orders.into_iter().map(|(place, order)| (place, Arc::new(Note::Order(order)))));
    let mut lessons = notes.iter().filter_map(|(_, note)| note.lesson());
    ensure!(
        lessons.all(|it| (it.training.edition as usize) < editions),
        "a lesson has no examples"
    );
    takes.iter().try_for_each(|take| scenario.check_take(take))?;
    notes.iter().try_for_each(|(_, note)| scenario.check_note(note))?;
    Ok(Record::weave(takes, notes))
}

impl Line {
    fn of(Branch { name, history }: &Branch, (most, most_bytes): (usize, usize)) -> Self {
        let (present, exact_from) = (history.present.tick, history.keystates.exact_from());
        let most = most.min(most_bytes / history.present.to_bytes().len()).max(1) as u32;
        let every = Budget::default().every;
        let stride = every * (present.since(exact_from) / every / most + 1).next_power_of_two();
        let wanted = |tick: &Tick| *tick <= exact_from || tick.0.is_multiple_of(stride);
        let earlier = history.keystates.kept().filter(|tick| *tick < present && wanted(tick));
        Self {
            name: name.clone(),
            takes: history.tracks.takes().to_vec(),
            orders: Vec::new(),
            notes: history.tracks.placed_notes().clone(),
            journal: history.journal.clone(),
            exact_from,
            keystates: earlier.chain([present]).collect(),
        }
    }

    fn read(
        self,
        scenario: &Scenario,
        rules_changed: bool,
        editions: usize,
        from: &mut Values,
    ) -> anyhow::Result<Branch> {
        let Self { name, takes, orders, notes, journal, exact_from, keystates: ticks } = self;
        ensure!(name.chars().count() <= MAX_NAME_CHARS, "a branch's name is too long");
        ensure!(
            ticks.len() <= MAX_KEYSTATES
                && ticks.first() == Some(&Tick::START)
                && ticks.is_sorted_by(|a, b| a < b)
                && ticks.contains(&exact_from),
            "its keystates are out of order"
        );
        let last = ticks[ticks.len() - 1];
        let records = checked(scenario, takes, (orders, notes), editions)?;
        journal.iter().try_for_each(|event| scenario.check_event(event))?;
        ensure!(
            journal.is_sorted_by_key(|event| event.tick)
                && journal.iter().all(|event| event.tick < last),
            "its journal is out of order"
        );

        let exact_from = if rules_changed { last } else { exact_from };
        let mut keystates = Keystates::new(Budget::default()).anchored_until(exact_from);
        let mut present = World::default();
        for tick in ticks {
            present = World::deserialize(&mut *from)?;
            ensure!(present.tick == tick, "its keystates are out of order");
            scenario.check_world(&present)?;
            keystates.keep(&present);
        }
        Ok(Branch {
            name,
            history: History { tracks: records.into_iter().collect(), keystates, journal, present },
        })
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

    pub(super) fn encode(
        &self,
        rules: u32,
        thumbnail: Option<Picture>,
        serial: Option<u64>,
    ) -> anyhow::Result<Vec<u8>> {
        let Self { scenario, seat, play_log, notebook, undone, editions, current, branches } =
            self.clone();
        let History { present, tracks, .. } = &current.history;
        let summary = Summary {
            title: scenario.title.clone(),
            present: present.tick,
            takes: tracks.takes().len(),
            outcome: present.outcome.map(|(outcome, _)| outcome),
            thumbnail,
            serial,
        };
        let others = branches.iter().map(|branch| Line::of(branch, BRANCH_SHARE));
        let lines = std::iter::once(Line::of(&current, CURRENT_SHARE)).chain(others).collect();
        let ((undone, undone_notes), undone_orders) = (Record::unweave(undone), Vec::new());
        let contents = Contents {
            rules,
            scenario,
            seat,
            play_log,
            notebook,
            undone,
            undone_orders,
            undone_notes,
            editions,
            lines,
        };

        let mut unpacked = rmp_serde::to_vec_named(&summary)?;
        rmp_serde::encode::write_named(&mut unpacked, &contents)?;
        for (line, Branch { history, .. }) in
            contents.lines.iter().zip([&current].into_iter().chain(&branches))
        {
            for &tick in &line.keystates[..line.keystates.len() - 1] {
                rmp_serde::encode::write_named(&mut unpacked, &history.keystates.restore(tick))?;
            }
            rmp_serde::encode::write_named(&mut unpacked, &history.present)?;
        }
        frame::pack(&unpacked)
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        about(path.display(), || Self::decode(&super::read(path, frame::MAX_FILE_MIB)?))
    }

    pub(super) fn decode(file: &[u8]) -> anyhow::Result<Self> {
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
            play_log,
            notebook,
            undone,
            undone_orders,
            undone_notes,
            mut editions,
            lines,
        } = Contents::deserialize(&mut *from)?;
        scenario.check()?;
        ensure!(seat.is_none_or(|id| scenario.has(id)), "its selected vehicle is unknown");
        play_log.check(&scenario)?;
        notebook.check(&scenario)?;
        ensure!((1..=MAX_BRANCHES + 1).contains(&lines.len()), "it has {} timelines", lines.len());
        super::turns::check(&play_log.standings, &scenario, lines[0].takes.len())?;
        editions.resize_with(editions.len().max(1), Arc::default);
        ensure!(editions.len() <= MAX_EDITIONS, "it has more than {MAX_EDITIONS} lessons");
        editions.iter().try_for_each(|doctrine| doctrine.check())?;
        let undone = checked(&scenario, undone, (undone_orders, undone_notes), editions.len())?;
        let mut takes = lines.iter().flat_map(|line| &line.takes);
        let rules_changed = !plays_the_same(rules, takes.any(|take| !take.arrivals.is_empty()));
        if rules_changed {
            // Raw controls mean little to vehicles that now handle differently.
            Arc::make_mut(&mut scenario).replay = Replay::Intent;
        }
        let lines =
            lines.into_iter().map(|line| line.read(&scenario, rules_changed, editions.len(), from));
        let mut branches = lines.collect::<anyhow::Result<Vec<_>>>()?;
        Ok(Self {
            scenario,
            seat,
            play_log,
            notebook,
            undone,
            editions,
            current: branches.remove(0),
            branches,
        })
    }
}
