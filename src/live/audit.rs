//! Compares a guest's battle with the host's as they play.
//!
//! Two worlds must be equal only if they come from the same records, and some are always on their
//! way. So the hash of a tick comes with a digest of the records that it depends on.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::party::Party;
use crate::battle::{Battle, Phase, Snapshot};
use crate::files::folders::{self, Folders};
use crate::files::save;
use crate::sim::{Take, Tick};
use crate::timeline::{Cursor, History, PlayerId};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Check {
    /// A digest of all the records that the host has sent this guest.
    sent: u64,
    tick: Tick,
    records: u64,
    hash: u64,
}

/// A guest's battle as it was when it differed, with its present at that tick.
pub struct Difference {
    snapshot: Snapshot,
    check: Check,
}

impl Check {
    /// For the latest tick that both have played, and that no growing take can still change.
    pub fn for_guest(party: &Party, battle: &Battle, guest: PlayerId) -> Option<Self> {
        let (history, ledger) = (battle.history(), &party.replica.ledger);
        let read_ahead = Take::most_read_ahead(battle.scenario());
        let open = ledger.records().filter(|&(id, _)| party.roster.is_open(id));
        let known = open.filter_map(|(id, _)| ledger.end_of(id)).map(|end| end - read_ahead);
        let played = history.frontier().min(party.roster.member(guest)?.presence.present);
        let tick = known.fold(played, Tick::min);
        let (records, hash) = (records_behind(battle, tick)?, history.world_at(tick).hash());
        Some(Self { sent: sent_to(party, guest), tick, records, hash })
    }

    /// Returns `None` if the guest agrees, or cannot tell as yet.
    pub fn difference(self, party: &Party, battle: &Battle) -> Option<Difference> {
        let history = battle.history();
        let tick = self.tick.min(history.frontier());
        let is_comparable = tick == self.tick && records_behind(battle, tick) == Some(self.records);
        let differs = sent_to(party, party.me) != self.sent
            || is_comparable && history.world_at(tick).hash() != self.hash;
        differs.then(|| {
            let mut snapshot = battle.snapshot();
            let tick = tick.min(snapshot.current.history.frontier());
            snapshot.current.history = snapshot.current.history.copy_until(tick);
            snapshot.current.present = Cursor { world: history.world_at(tick), goal: tick };
            Difference { snapshot, check: self }
        })
    }
}

fn digest(rows: impl Iterator<Item = impl Serialize>) -> u64 {
    xxh3_64(&postcard::to_stdvec(&rows.collect::<Vec<_>>()).expect("numbers can be encoded"))
}

fn sent_to(party: &Party, guest: PlayerId) -> u64 {
    let ledger = &party.replica.ledger;
    let others = ledger.records().filter(|(id, _)| id.author != guest && !party.is_in_turns);
    digest(others.map(|(id, _)| (id, ledger.end_of(id))))
}

/// A digest of the records that the world at a tick depends on, unless one is a guess or may yet be
/// flown again.
fn records_behind(battle: &Battle, tick: Tick) -> Option<u64> {
    if let Some(turns) = battle.turns() {
        let is_at_rest = turns.phase() != Phase::Running && !battle.is_turn_ending();
        return is_at_rest.then_some(turns.played() as u64);
    }
    let History { scenario, tracks, .. } = battle.history();
    let reach = tick + Take::most_read_ahead(scenario);
    let takes = tracks.takes().iter().filter(|take| take.earliest() <= tick);
    if takes.clone().any(|take| take.guessed_from().is_some_and(|from| from < reach)) {
        return None;
    }
    let notes = tracks.ids().filter(|&id| tracks.take(id).is_none());
    let notes = notes.filter(|&id| tracks.record(id).is_some_and(|it| it.earliest() <= tick));
    let arrivals = tracks.arrivals().map(|it| it.warp.arrives).filter(|&arrives| arrives <= tick);
    let takes = takes.map(|take| (take.id, take.span().end.min(reach)));
    Some(digest([digest(takes), digest(notes), digest(arrivals)].into_iter()))
}

impl Difference {
    /// Writes the report, and returns the sentence that tells of it.
    pub fn report(&self, folders: &Folders) -> anyhow::Result<String> {
        let Check { tick, hash, .. } = self.check;
        let stem = format!("difference-at-{}-from-{hash:016x}", tick.0);
        let path = folders::unused_name(&folders.reports(), &stem, save::EXTENSION);
        folders::make_room_for(&path)?;
        self.snapshot.write(&path)?;
        Ok(format!(
            "This battle differed from the host's at {tick}, and is repaired. {} reproduces it.",
            path.display()
        ))
    }
}
