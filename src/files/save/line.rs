//! One branch as it is stored: its records, its journal, and a share of its keystates.

use std::sync::Arc;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::records::{self, Notes, Orders};
use super::{Values, checks};
use crate::battle::{Branch, MAX_NAME_CHARS, Mode};
use crate::sim::{Event, Scenario, Take, Tick, World};
use crate::timeline::{Budget, Cursor, History, Keystates, PlayerId, Record, RecordId};

const MAX_KEYSTATES: usize = 4096;
pub const CURRENT_SHARE: Share = Share { keystates: 256, bytes: 8 << 20 };
pub const BRANCH_SHARE: Share = Share { keystates: 32, bytes: 1 << 20 };

/// Limits on how many of a line's keystates are stored.
pub struct Share {
    keystates: usize,
    bytes: usize,
}

/// The parts of the save that are needed to read and check a line.
pub struct Setting<'a> {
    pub scenario: &'a Arc<Scenario>,
    pub mode: &'a Mode,
    pub editions: usize,
    pub rules_changed: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Line {
    name: String,
    pub takes: Vec<Arc<Take>>,
    #[serde(default, skip_serializing)]
    orders: Orders,
    #[serde(default)]
    notes: Notes,
    /// The ids of all the records, in order. A save from before format 5 has none.
    #[serde(default)]
    ids: Option<Vec<RecordId>>,
    journal: Vec<Event>,
    exact_from: Tick,
    /// The ticks of the line's stored worlds, from 0 to as far as it had been played.
    keystates: Vec<Tick>,
    /// In a save made during a resimulation, the present that is still to be reached.
    #[serde(default)]
    owed_until: Option<Tick>,
}

impl Line {
    pub fn of(Branch { name, history, present }: &Branch, share: Share) -> Self {
        let reached = present.world.tick;
        let exact_from = history.keystates.exact_from();
        let most = share.keystates.min(share.bytes / present.world.to_bytes().len()).max(1) as u32;
        let every = Budget::default().every;
        let stride = every * (reached.since(exact_from) / every / most + 1).next_power_of_two();
        let wanted = |tick: &Tick| *tick <= exact_from || tick.0.is_multiple_of(stride);
        let earlier = history.keystates.kept().filter(|tick| *tick < reached && wanted(tick));

        let (ids, records): (Vec<_>, Vec<_>) = history.tracks.records().into_iter().unzip();
        let (takes, notes) = records::split(records.into_iter());
        Self {
            name: name.clone(),
            takes,
            orders: Vec::new(),
            notes,
            ids: Some(ids),
            journal: history.journal_before(reached).to_vec(),
            exact_from,
            keystates: earlier.chain([reached]).collect(),
            owed_until: (present.backlog() > 0).then_some(present.goal),
        }
    }

    pub fn write_worlds(&self, branch: &Branch, to: &mut Vec<u8>) -> anyhow::Result<()> {
        for &tick in &self.keystates[..self.keystates.len() - 1] {
            rmp_serde::encode::write_named(to, &branch.history.keystates.restore(tick))?;
        }
        Ok(rmp_serde::encode::write_named(to, &branch.present.world)?)
    }

    /// Checks the line, and reads its worlds, which must be the next values in `from`.
    pub fn read(self, setting: &Setting, from: &mut Values) -> anyhow::Result<Branch> {
        let Self { name, takes, orders, notes, ids, journal, exact_from, .. } = self;
        let (scenario, ticks) = (setting.scenario, self.keystates);
        ensure!(name.chars().count() <= MAX_NAME_CHARS, "a branch's name is too long");
        ensure!(
            ticks.len() <= MAX_KEYSTATES
                && ticks.first() == Some(&Tick::START)
                && ticks.is_sorted_by(|a, b| a < b)
                && ticks.contains(&exact_from),
            "its keystates are out of order"
        );
        let last = ticks[ticks.len() - 1];
        let goal = self.owed_until.unwrap_or(last);
        ensure!((last..=Tick::LAST).contains(&goal), "its present is impossible");

        let records = records::join(takes, orders, notes);
        checks::records(&records, scenario, setting.editions)?;
        let ids = ids.unwrap_or_else(|| ids_by_place(&records, setting.mode));
        checks::record_ids(&ids, records.len(), setting.mode)?;
        journal.iter().try_for_each(|event| scenario.check_event(event))?;
        ensure!(
            journal.is_sorted_by_key(|event| event.tick)
                && journal.iter().all(|event| event.tick < last),
            "its journal is out of order"
        );

        let exact_from = if setting.rules_changed { last } else { exact_from };
        let mut keystates = Keystates::new(Budget::for_battle(scenario)).anchored_until(exact_from);
        let mut world = World::default();
        for tick in ticks {
            world = World::deserialize(&mut *from)?;
            ensure!(world.tick == tick, "its keystates are out of order");
            scenario.check_world(&world)?;
            keystates.keep(&world);
        }
        let tracks = ids.into_iter().zip(records).collect();
        let history = History::from_parts(scenario.clone(), tracks, keystates, journal, last);
        Ok(Branch { name, history, present: Cursor { world, goal } })
    }
}

/// In a save without ids, a record's place is its number, and its turn says who made it.
fn ids_by_place(records: &[Record], mode: &Mode) -> Vec<RecordId> {
    let author = |place| match mode {
        Mode::Free | Mode::Live(_) => PlayerId(0),
        Mode::Turns(mode) => mode.author_of(place),
    };
    (0..records.len())
        .map(|place| RecordId { number: place as u32, author: author(place) })
        .collect()
}
