//! The records as the host has them, and what a change must be to get in.
//!
//! A battle's history can differ from its ledger for a while. It may lack a wave that is being
//! held, and it may have a guess at how a take goes on.

use std::collections::BTreeMap;
use std::sync::Arc;

use anyhow::{Context, bail, ensure};

use super::message::{Change, Kept};
use super::roster::Roster;
use crate::battle::live::{overlap, permit_side};
use crate::battle::{LiveRefusal, MAX_EDITIONS, Past};
use crate::doctrine::Doctrine;
use crate::files::save::MAX_RECORD_NUMBER;
use crate::sim::{Scenario, TICKS_PER_SECOND, Tick};
use crate::timeline::{PlayerId, Record, RecordId, Tracks};

const MAX_RECORDS_EACH: usize = 10_000;
const MAX_RECORDED_HOURS_EACH: u32 = 6;
/// A longer part would not fit a frame.
const PART_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// A number may leap no further, or one message could use them all up.
const MAX_NUMBER_LEAP: u32 = 1 << 16;

pub struct Ledger {
    records: BTreeMap<RecordId, Record>,
    next_number: u32,
}

impl Ledger {
    pub fn of(tracks: &Tracks) -> Self {
        let next_number = tracks.next_id(PlayerId::default()).number;
        Self { records: tracks.records().into_iter().collect(), next_number }
    }

    pub fn records(&self) -> impl Iterator<Item = (RecordId, &Record)> {
        self.records.iter().map(|(&id, record)| (id, record))
    }

    pub fn record(&self, id: RecordId) -> Option<&Record> {
        self.records.get(&id)
    }

    pub fn end_of(&self, id: RecordId) -> Option<Tick> {
        Some(self.record(id)?.take()?.span().end)
    }

    /// A number above that of every record that has ever been here.
    pub fn next_number(&self) -> u32 {
        self.next_number
    }

    pub fn set(&mut self, id: RecordId, record: Option<Record>) {
        self.next_number = self.next_number.max(id.number + 1);
        match record {
            Some(record) => self.records.insert(id, record),
            None => self.records.remove(&id),
        };
    }

    /// The record that a change leaves, checked as it would be in a save.
    pub fn result_of(
        &self,
        change: &Change,
        scenario: &Scenario,
    ) -> anyhow::Result<Option<Record>> {
        ensure!(change.id().number <= MAX_RECORD_NUMBER, "a record's number is impossible");
        Ok(match change {
            Change::Remove(_) => None,
            Change::Take(id, part) => {
                let take = self.record(*id).map(|it| it.take().context("that is no take"));
                Some(Record::Take(part.added_to(take.transpose()?, scenario)?.into()))
            }
            Change::Note(_, note, examples) => {
                scenario.check_note(note)?;
                ensure!(note.tick() <= Tick::LAST, "a note is later than any battle runs");
                match (note.lesson(), examples) {
                    (None, None) => {}
                    (Some(it), Some(examples)) if (it.training.edition as usize) < MAX_EDITIONS => {
                        examples.check()?;
                    }
                    _ => bail!("a lesson has no examples"),
                }
                Some(Record::Note(note.clone()))
            }
        })
    }

    /// The host's further checks: that the author may make the change, and has room for it.
    pub fn permit(
        &self,
        (change, result): (&Change, Option<&Record>),
        scenario: &Scenario,
        roster: &Roster,
        past: Past,
    ) -> anyhow::Result<()> {
        let id = change.id();
        ensure!(id.number < self.next_number + MAX_NUMBER_LEAP, "a record's number is impossible");
        let (old, team) =
            (self.record(id), roster.member(id.author).context("no such player")?.team);
        let changed = match change {
            Change::Take(_, part) if self.end_of(id).is_none_or(|end| end == part.span().start) => {
                Some(part.earliest())
            }
            _ => old.into_iter().chain(result).map(Record::earliest).min(),
        };
        if let Some(tick) = changed {
            ensure!(tick >= scenario.opening, "that is before the battle opens");
            past.permit(tick)?;
        }
        let Some(record) = result else { return Ok(()) };
        permit_side(scenario, team, record)?;
        if let (Change::Take(_, part), Some(take)) = (change, record.take()) {
            let is_guarded =
                |other: &RecordId| other.author != id.author && roster.guards_takes(other.author);
            let beneath = self.records.range(..id).filter(|(other, _)| is_guarded(other));
            let mut takes = beneath.filter_map(|(_, record)| record.take());
            let covers = takes.any(|it| it.unit == take.unit && overlap(&it.span(), &part.span()));
            ensure!(!covers, LiveRefusal::Claimed);
        }
        let own = || self.records().filter(|(other, _)| other.author == id.author && *other != id);
        let takes = own().map(|(_, it)| it).chain([record]).filter_map(Record::take);
        let recorded: u32 = takes.map(|take| take.span().end.since(take.start)).sum();
        ensure!(
            own().count() < MAX_RECORDS_EACH
                && recorded <= MAX_RECORDED_HOURS_EACH * 3600 * TICKS_PER_SECOND,
            "a player has room for {MAX_RECORDS_EACH} records and {MAX_RECORDED_HOURS_EACH} hours"
        );
        Ok(())
    }

    /// What to tell the author of a change that has been refused.
    pub fn kept(&self, change: &Change, editions: &[Arc<Doctrine>]) -> Kept {
        match (change, self.record(change.id())) {
            (_, None) => Kept::Nothing,
            (Change::Take(..), Some(Record::Take(take))) => Kept::Until(take.span().end),
            (_, Some(record)) => Kept::Whole(changes(change.id(), record, None, editions)),
        }
    }
}

/// The changes that send a record, or what a take has gained since it ended at `sent_until`.
pub fn changes(
    id: RecordId,
    record: &Record,
    sent_until: Option<Tick>,
    editions: &[Arc<Doctrine>],
) -> Vec<Change> {
    match record {
        Record::Take(take) => {
            let (from, end) = (sent_until.unwrap_or(take.start), take.span().end);
            let starts = (from.0..end.0).step_by(PART_TICKS as usize).map(Tick);
            let parts = starts.map(|start| take.part(start..end.min(start + PART_TICKS)));
            parts.map(|part| Change::Take(id, part.into())).collect()
        }
        Record::Note(note) => {
            let examples = note.lesson().map(|it| editions[it.training.edition as usize].clone());
            vec![Change::Note(id, note.clone(), examples)]
        }
    }
}
