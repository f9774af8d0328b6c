//! Keeps a battle and the ledger in step: the player's own records go out, and the others' come in
//! without ever holding up the player's controls.

use std::collections::{BTreeMap, BTreeSet};

use super::feed::Wave;
use super::ledger::{self, Ledger};
use super::message::Change;
use super::roster::Roster;
use crate::battle::{Battle, Snapshot};
use crate::sim::{TICKS_PER_SECOND, Tick};
use crate::timeline::{Cursor, History, PlayerId, Record, RecordId, Tracks, Worker};

/// A player who is no further back than this is flying alongside. Anything earlier is a wave.
pub const ALONGSIDE_TICKS: u32 = 2 * TICKS_PER_SECOND;
const LONGEST_HOLD_S: f32 = 5.0;
/// A guess reaches this far beyond the present, and is given up if no more comes in this time.
const GUESS_TICKS: u32 = 30;
const GUESS_S: f32 = 0.5;
/// A change further back than this is resimulated on a worker.
const MOST_TICKS_AT_ONCE: u32 = 400;

type Edits = Vec<(RecordId, Option<Record>)>;

/// When the others' records reach the battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Delivery {
    /// As they come, and only what is known. This suits a bot.
    AtOnce,
    /// A take in the past is held and comes as a wave, and one alongside is guessed at.
    Smooth,
}

pub struct Replica {
    me: PlayerId,
    pub ledger: Ledger,
    pub delivery: Delivery,
    /// The records of which the battle has an older form, with the seconds that they have waited.
    unshown: BTreeMap<RecordId, f32>,
    /// The takes that are being guessed at, with each guess's age in seconds.
    guessed: BTreeMap<RecordId, f32>,
    /// The player's takes whose past has changed while they grew. The rules may then have read
    /// ahead in them, so each new part outdates a little of what was played before it.
    disturbed: BTreeSet<RecordId>,
    ripple: Option<Ripple>,
}

/// A change that is being played up to the present on a copy, while the player flies on.
struct Ripple {
    worker: Worker,
    changed: Tick,
    waves: Vec<Wave>,
}

impl Replica {
    pub fn new(me: PlayerId, tracks: &Tracks, delivery: Delivery) -> Self {
        Self {
            me,
            ledger: Ledger::of(tracks),
            delivery,
            unshown: BTreeMap::new(),
            guessed: BTreeMap::new(),
            disturbed: BTreeSet::new(),
            ripple: None,
        }
    }

    pub fn is_shown(&self) -> bool {
        self.unshown.is_empty() && self.ripple.is_none()
    }

    /// Enters another player's change, which has been checked.
    pub fn enter(&mut self, battle: &mut Battle, change: &Change, result: Option<Record>) {
        if let Change::Note(_, note, Some(examples)) = change
            && let Some(lesson) = note.lesson()
        {
            battle.keep_edition(lesson.training.edition as usize, examples.clone());
        }
        self.ledger.set(change.id(), result);
        self.unshown.entry(change.id()).or_default();
    }

    /// Makes one of the player's own records what the host says that it is.
    pub fn correct(&mut self, battle: &mut Battle, id: RecordId, record: Option<Record>) {
        self.ledger.set(id, record.clone());
        battle.receive(vec![(id, record)]);
    }

    /// What the player has done since the last call, which is entered in the ledger too.
    pub fn own_changes(&mut self, battle: &mut Battle) -> Vec<Change> {
        let (mut changes, mut outdated) = (Vec::new(), Tick::LAST);
        let in_ledger = self.ledger.records().map(|(id, _)| (id, self.ledger.end_of(id)));
        for (id, record) in self.own_edits(&battle.history().tracks, in_ledger) {
            let sent_until = self.ledger.end_of(id);
            match &record {
                Some(record) => {
                    changes.extend(ledger::changes(id, record, sent_until, battle.editions()))
                }
                None => changes.push(Change::Remove(id)),
            }
            if let Some(take) = record.as_ref().and_then(Record::take)
                && self.disturbed.contains(&id)
            {
                let from = sent_until.unwrap_or(take.start);
                outdated = outdated.min(take.first_to_read(from, battle.scenario()));
            }
            self.ledger.set(id, record);
        }
        self.disturbed.retain(|&id| battle.local_player().recording == Some(id));
        if outdated < Tick::LAST {
            keeping_up(battle, |battle| battle.replay_from(outdated));
        }
        changes
    }

    /// The edits that give a list of records, with their takes' ends, the player's own in `tracks`.
    /// No id is used twice and a take only grows, so its end tells one form of it from another.
    fn own_edits(
        &self,
        tracks: &Tracks,
        list: impl Iterator<Item = (RecordId, Option<Tick>)>,
    ) -> Edits {
        let is_own = |(id, _): &(RecordId, Option<Tick>)| id.author == self.me;
        let wanted: BTreeSet<_> = ends(tracks).filter(is_own).collect();
        let listed: BTreeSet<_> = list.filter(is_own).collect();
        let ids: BTreeSet<_> = wanted.symmetric_difference(&listed).map(|&(id, _)| id).collect();
        ids.into_iter().map(|id| (id, tracks.record(id))).collect()
    }

    /// Brings whatever is due into the battle. Returns the waves that have reached the present.
    pub fn show(&mut self, battle: &mut Battle, roster: &Roster, seconds: f32) -> Vec<Wave> {
        self.unshown.values_mut().chain(self.guessed.values_mut()).for_each(|age| *age += seconds);
        if self.ripple.is_some() {
            let ripple = self.ripple.take_if(|ripple| ripple.worker.is_finished());
            return ripple.map_or(Vec::new(), |ripple| self.land(battle, ripple));
        }
        let edits = self.take_due_edits(battle, roster);
        let History { scenario, tracks, .. } = battle.history();
        let changes =
            edits.iter().map(|(id, new)| tracks.first_change(scenario, *id, new.as_ref()));
        let Some(changed) = changes.min() else { return Vec::new() };
        let waves = edits.iter().filter_map(|(id, new)| Wave::of(battle, *id, new.as_ref()));
        let mut waves: Vec<_> = waves.collect();

        let is_far = battle.present().since(changed) > MOST_TICKS_AT_ONCE;
        if is_far && battle.playhead().present().backlog() == 0 {
            let mut history = battle.history().copy_until(changed);
            let changed = history.put_all(edits);
            let present = Cursor::heading_for(&history, battle.present());
            self.ripple = Some(Ripple { worker: Worker::start(history, present), changed, waves });
            return Vec::new();
        }
        self.rewrite(battle, changed, &mut waves, |battle| battle.receive(edits));
        waves
    }

    fn take_due_edits(&mut self, battle: &Battle, roster: &Roster) -> Edits {
        let (now, is_smooth) = (battle.present(), self.delivery == Delivery::Smooth);
        let is_growing = |id| is_smooth && roster.is_open(id);
        let is_far_back =
            |id| self.ledger.end_of(id).is_some_and(|end| end + ALONGSIDE_TICKS < now);
        let is_held = |id, waited_s| is_growing(id) && is_far_back(id) && waited_s < LONGEST_HOLD_S;
        let due: Vec<_> =
            self.unshown.extract_if(.., |&id, &mut waited_s| !is_held(id, waited_s)).collect();
        let stale =
            self.guessed.extract_if(.., |&id, &mut age_s| !is_growing(id) || age_s > GUESS_S);
        let mut edits: BTreeMap<_, _> =
            stale.map(|(id, _)| (id, self.ledger.record(id).cloned())).collect();
        for (id, _) in due {
            let mut record = self.ledger.record(id).cloned();
            self.guessed.remove(&id);
            let until = now + GUESS_TICKS;
            if let Some(Record::Take(take)) = &mut record
                && is_growing(id)
                && !is_far_back(id)
                && take.span().end < until
            {
                *take = take.guessed_until(until).into();
                self.guessed.insert(id, 0.0);
            }
            edits.insert(id, record);
        }
        edits.into_iter().collect()
    }

    /// The copy first gets what the player has recorded meanwhile.
    fn land(&mut self, battle: &mut Battle, ripple: Ripple) -> Vec<Wave> {
        let Ripple { worker, changed, mut waves } = ripple;
        let (mut history, _) = worker.stop();
        let own = self.own_edits(&battle.history().tracks, ends(&history.tracks));
        let changed = changed.min(history.put_all(own));
        self.rewrite(battle, changed, &mut waves, |battle| battle.adopt(history, changed));
        waves
    }

    fn rewrite(
        &mut self,
        battle: &mut Battle,
        changed: Tick,
        waves: &mut [Wave],
        edit: impl FnOnce(&mut Battle),
    ) {
        let before = (!waves.is_empty()).then(|| battle.present_world().clone());
        if changed < battle.present() {
            // A take that has just ended may have a last part that is still to be sent.
            let unsent = ends(&battle.history().tracks)
                .filter(|&(id, end)| id.author == self.me && end != self.ledger.end_of(id));
            self.disturbed.extend(unsent.map(|(id, _)| id).chain(battle.local_player().recording));
        }
        keeping_up(battle, edit);
        if let Some(before) = before.filter(|it| it.tick == battle.present_world().tick) {
            waves.iter_mut().for_each(|wave| wave.note_results(&before, battle.present_world()));
        }
    }

    /// Waits until the battle has all that the ledger has.
    pub fn finish(&mut self, battle: &mut Battle, roster: &Roster) {
        while !(self.is_shown() && self.guessed.is_empty()) {
            match self.ripple.take() {
                Some(ripple) => self.land(battle, ripple),
                None => self.show(battle, roster, LONGEST_HOLD_S + GUESS_S),
            };
        }
    }

    /// The battle with exactly the ledger's records, and nothing that is only this player's.
    pub fn snapshot(&self, battle: &Battle) -> Snapshot {
        let mut snapshot = battle.snapshot();
        snapshot.branches.clear();
        snapshot.undone.clear();
        snapshot.notebook = Default::default();
        snapshot.play_log = Default::default();
        if !snapshot.mode.has_turns() {
            let listed = self.ledger.records().map(|(id, _)| id);
            let ids: BTreeSet<_> = battle.history().tracks.ids().chain(listed).collect();
            snapshot
                .current
                .put_all(ids.into_iter().map(|id| (id, self.ledger.record(id).cloned())));
        }
        snapshot
    }

    /// Starts again from the host's history. The player keeps their own records, and whatever the
    /// host lacks of them is sent again.
    pub fn restart(&mut self, battle: &mut Battle, mut history: History) {
        *self = Self::new(self.me, &history.tracks, self.delivery);
        let own = self.own_edits(&battle.history().tracks, ends(&history.tracks));
        // Every world is taken from the host, so it does not matter which of them this changes.
        _ = history.put_all(own);
        self.disturbed.extend(battle.local_player().recording);
        battle.adopt(history, Tick::START);
    }
}

fn ends(tracks: &Tracks) -> impl Iterator<Item = (RecordId, Option<Tick>)> {
    tracks.ids().map(|id| (id, tracks.take(id).map(|take| take.span().end)))
}

/// If the present was exact before an edit, it is exact again at once.
fn keeping_up(battle: &mut Battle, edit: impl FnOnce(&mut Battle)) {
    let was_exact = battle.playhead().present().backlog() == 0;
    edit(battle);
    while was_exact && battle.playhead().present().backlog() > 0 {
        battle.work();
    }
}
