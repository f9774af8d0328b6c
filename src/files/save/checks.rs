//! Checks the parts of a save that belong to its players. The scenario checks the world's parts.

use anyhow::ensure;

use super::Progress;
use crate::battle::play_log::{MAX_STEPS, PlayLog, Step};
use crate::battle::{Mode, Notebook, Standing};
use crate::sim::{Scenario, Tick};
use crate::timeline::{Record, RecordId};

/// This limit leaves room to number new records without overflowing.
pub const MAX_RECORD_NUMBER: u32 = u32::MAX / 2;

pub fn records(records: &[Record], scenario: &Scenario, editions: usize) -> anyhow::Result<()> {
    for record in records {
        match record {
            Record::Take(take) => scenario.check_take(take)?,
            Record::Note(note) => {
                let edition = note.lesson().map_or(0, |lesson| lesson.training.edition as usize);
                ensure!(edition < editions, "a lesson has no examples");
                scenario.check_note(note)?;
            }
        }
    }
    Ok(())
}

pub fn record_ids(ids: &[RecordId], records: usize, mode: &Mode) -> anyhow::Result<()> {
    let has_an_author = |id: &RecordId| !mode.has_turns() || id.author.0 < 2;
    ensure!(
        ids.len() == records
            && ids.is_sorted_by(|a, b| a < b)
            && ids.iter().all(|id| id.number <= MAX_RECORD_NUMBER && has_an_author(id)),
        "its records' ids are impossible"
    );
    Ok(())
}

pub fn play_log(play_log: &PlayLog, scenario: &Scenario) -> anyhow::Result<()> {
    let PlayLog { travels, mended, layered, watched, wormholes, wrapped, ref log, .. } = *play_log;
    ensure!(
        play_log.counts().iter().all(|&(_, count)| count <= u32::MAX.into())
            && mended + layered + watched + wormholes + wrapped <= travels,
        "its counts are impossible"
    );
    let is_possible = |step: &Step| match *step {
        Step::Take { vehicle, from, to } => scenario.has(vehicle) && from < to && to <= Tick::LAST,
        Step::Travel { from, to, left, entered, .. } => {
            left.into_iter().chain(entered).all(|id| scenario.has(id)) && from.max(to) <= Tick::LAST
        }
    };
    ensure!(log.len() <= MAX_STEPS && log.iter().all(is_possible), "its play log is impossible");
    Ok(())
}

pub fn notebook(notebook: &Notebook, scenario: &Scenario) -> anyhow::Result<()> {
    let (tick, seat) = notebook.way_back.unwrap_or_default();
    let mut units = notebook.groups.iter().flatten().chain(&seat);
    ensure!(units.all(|&id| scenario.has(id)), "its notebook names an unknown unit");
    ensure!(tick <= Tick::LAST, "its way back is later than any battle runs");
    let mut events = notebook.clues.iter().chain(&notebook.foreseen);
    Ok(events.try_for_each(|event| scenario.check_event(event))?)
}

pub fn turns(progress: &Progress, scenario: &Scenario, takes: usize) -> anyhow::Result<()> {
    let Progress { standings, is_ending_turn, .. } = progress;
    let possible = match scenario.turn_rules {
        None => 0..=0,
        Some(rules) => 1..=usize::from(rules.turns) * 2 + usize::from(!is_ending_turn),
    };
    let fits = |standing: &Standing| {
        standing.takes <= takes
            && standing.points.len() == scenario.points.len()
            && standing.objectives.len() == scenario.objectives.len()
            && standing.outcome.is_none_or(|(_, tick)| tick <= Tick::LAST)
    };
    ensure!(
        possible.contains(&standings.len())
            && standings.iter().all(fits)
            && standings.is_sorted_by_key(|standing| standing.takes),
        "its turns are impossible"
    );
    Ok(())
}
