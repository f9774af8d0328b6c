//! A whole battle in one file; `docs/formats.md` describes it.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::SystemTime;

use anyhow::{Context, bail, ensure};
use serde::{Deserialize, Serialize};

use super::about;
use super::ledger::Ledger;
use super::picture::Picture;
use crate::doctrine::Doctrine;
use crate::sim::{Event, Note, Order, Outcome, RULES, Replay, Scenario, Take, Tick, UnitId, World};
use crate::timeline::{Budget, History, Keystates, Notes, Record};

pub const EXTENSION: &str = "overdub";
pub const MAX_BRANCHES: usize = 32;
pub const MAX_EDITIONS: usize = 4096;
pub const MAX_NAME_CHARS: usize = 60;
pub const MAX_THUMBNAIL_SIDE: usize = 512;

pub(super) const MAGIC: &[u8; 8] = b"OVERDUB\0";
/// Format versions, from 1, by what each added. Append only, and keep a file of each in
/// `tests/released`. Every new field has had a default, so one reader serves them all.
const VERSIONS: [&str; 4] = [
    "takes and branches",
    "combined arms",
    "things, orders and the play log",
    "doctrine, and trips in time",
];
const VERSION: u32 = VERSIONS.len() as u32;

const MAX_FILE_MIB: u64 = 256;
const MAX_UNPACKED_MIB: u64 = 512;
const MAX_SUMMARY_MIB: u64 = 2;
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
    pub ledger: Ledger,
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
}

/// The second. After it come the worlds of each line in turn.
#[derive(Serialize, Deserialize)]
struct Contents {
    rules: u32,
    scenario: Arc<Scenario>,
    seat: Option<UnitId>,
    ledger: Ledger,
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
        lessons.all(|it| (it.schooling.edition as usize) < editions),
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
    pub fn write(&self, path: &Path, thumbnail: Option<Picture>) -> anyhow::Result<()> {
        about(path.display(), || super::write(path, &self.encode(RULES, thumbnail)?))
    }

    pub(super) fn encode(&self, rules: u32, thumbnail: Option<Picture>) -> anyhow::Result<Vec<u8>> {
        let Self { scenario, seat, ledger, undone, editions, current, branches } = self.clone();
        let History { present, tracks, .. } = &current.history;
        let summary = Summary {
            title: scenario.title.clone(),
            present: present.tick,
            takes: tracks.takes().len(),
            outcome: present.outcome.map(|(outcome, _)| outcome),
            thumbnail,
        };
        let others = branches.iter().map(|branch| Line::of(branch, BRANCH_SHARE));
        let lines = std::iter::once(Line::of(&current, CURRENT_SHARE)).chain(others).collect();
        let ((undone, undone_notes), undone_orders) = (Record::unweave(undone), Vec::new());
        let contents = Contents {
            rules,
            scenario,
            seat,
            ledger,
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
        let file = pack(&unpacked)?;
        // A save that could not be opened must not replace one that can.
        ensure!(
            unpacked.len() as u64 <= MAX_UNPACKED_MIB << 20
                && file.len() as u64 <= MAX_FILE_MIB << 20,
            "the battle is too large to save; delete some branches"
        );
        Ok(file)
    }

    pub fn read(path: &Path) -> anyhow::Result<Self> {
        about(path.display(), || Self::decode(&super::read(path, MAX_FILE_MIB)?))
    }

    pub(super) fn decode(file: &[u8]) -> anyhow::Result<Self> {
        let unpacked = unpack(file)?;
        Self::parse(&mut Values::from_read_ref(&unpacked[..])).context("the save is damaged")
    }

    fn parse(from: &mut Values) -> anyhow::Result<Self> {
        from.set_max_depth(MAX_DEPTH);
        Summary::deserialize(&mut *from)?;
        let Contents {
            rules,
            mut scenario,
            seat,
            ledger,
            undone,
            undone_orders,
            undone_notes,
            mut editions,
            lines,
        } = Contents::deserialize(&mut *from)?;
        scenario.check()?;
        ensure!(seat.is_none_or(|id| scenario.has(id)), "its selected vehicle is unknown");
        ledger.check(&scenario)?;
        ensure!((1..=MAX_BRANCHES + 1).contains(&lines.len()), "it has {} timelines", lines.len());
        super::turns::check(&ledger.standings, &scenario, lines[0].takes.len())?;
        editions.resize_with(editions.len().max(1), Arc::default);
        ensure!(editions.len() <= MAX_EDITIONS, "it has more than {MAX_EDITIONS} lessons");
        editions.iter().try_for_each(|doctrine| doctrine.check())?;
        let undone = checked(&scenario, undone, (undone_orders, undone_notes), editions.len())?;
        if rules != RULES {
            // Raw controls mean little to vehicles that now handle differently.
            Arc::make_mut(&mut scenario).replay = Replay::Intent;
        }
        let lines = lines
            .into_iter()
            .map(|line| line.read(&scenario, rules != RULES, editions.len(), from));
        let mut branches = lines.collect::<anyhow::Result<Vec<_>>>()?;
        Ok(Self { scenario, seat, ledger, undone, editions, current: branches.remove(0), branches })
    }
}

pub(super) fn pack(unpacked: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(zstd::DEFAULT_COMPRESSION_LEVEL)?;
    compressor.include_checksum(true)?;
    Ok([&MAGIC[..], &VERSION.to_le_bytes(), &compressor.compress(unpacked)?].concat())
}

pub(super) fn unpack(mut file: &[u8]) -> anyhow::Result<Vec<u8>> {
    read_header(&mut file)?;
    // The frame must say how large it is, so that one too large is refused before any work.
    let size = match zstd::zstd_safe::get_frame_content_size(file) {
        Ok(Some(size)) if size <= MAX_UNPACKED_MIB << 20 => size,
        Ok(Some(_)) => bail!("the save unpacks to over the limit of {MAX_UNPACKED_MIB} MiB"),
        Ok(None) => bail!("the save is damaged: it does not say how large it unpacks"),
        Err(_) => bail!("the save is cut short or damaged"),
    };
    zstd::bulk::decompress(file, size as usize).context("the save is cut short or damaged")
}

fn read_header(file: &mut impl Read) -> anyhow::Result<()> {
    let (mut magic, mut version) = ([0; MAGIC.len()], [0; 4]);
    ensure!(file.read_exact(&mut magic).is_ok() && magic == *MAGIC, "this is not an Overdub save");
    file.read_exact(&mut version).context("the save is cut short")?;
    match u32::from_le_bytes(version) {
        1..=VERSION => Ok(()),
        0 => bail!("the save is damaged: it has no format version"),
        newer => bail!(
            "the save has format {newer}, from a newer Overdub; this one reads up to {VERSION}"
        ),
    }
}

/// One file in the list of saves.
pub struct Entry {
    pub path: PathBuf,
    pub written: SystemTime,
    pub summary: anyhow::Result<Summary>,
}

impl Entry {
    pub fn read(path: PathBuf) -> Self {
        let written = path.metadata().and_then(|facts| facts.modified());
        let summary = || {
            ensure!(path.is_file(), "this is not a file");
            let mut file = std::fs::File::open(&path)?;
            read_header(&mut file)?;
            let start = BufReader::new(zstd::Decoder::new(file)?).take(MAX_SUMMARY_MIB << 20);
            let mut start = rmp_serde::Deserializer::new(start);
            start.set_max_depth(MAX_DEPTH);
            let mut summary = Summary::deserialize(&mut start).context("the save is damaged")?;
            summary.thumbnail.take_if(|picture| !picture.fits(MAX_THUMBNAIL_SIDE));
            summary.title = summary.title.chars().take(MAX_NAME_CHARS).collect();
            Ok(summary)
        };
        Self { summary: summary(), written: written.unwrap_or(SystemTime::UNIX_EPOCH), path }
    }
}

/// The saves in a folder, newest first.
pub fn list(folder: &Path) -> Vec<Entry> {
    let paths = super::folders::files_in(folder, EXTENSION).unwrap_or_default();
    let mut entries: Vec<_> = paths.into_iter().map(Entry::read).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.written));
    entries
}
