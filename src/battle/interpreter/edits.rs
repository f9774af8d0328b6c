//! Changes to history other than a take: orders, lessons, undo, redo and branches.

use std::sync::Arc;

use super::Interpreter;
use crate::battle::{Branch, MAX_BRANCHES, MAX_EDITIONS, Refusal, Seat, Teacher, fuel};
use crate::doctrine::Fit;
use crate::sim::{Note, Order, Tick};
use crate::timeline::{Cursor, Edit, Playhead, Record, RecordId};

const ORIGINAL_NAME: &str = "Original";
const UNDONE_NAME: &str = "Undone takes";

impl Interpreter<'_> {
    pub(super) fn give_order(&mut self, order: Order) -> Result<(), Refusal> {
        if self.shared.scenario().is_jammed {
            return Err(Refusal::Jammed);
        }
        let present = self.player.present();
        if order.tick > present && !self.shared.mode.has_turns() {
            return Err(Refusal::NotPast(order.tick, present));
        }
        self.require_changeable(order.tick)?;
        self.shared.scenario().check_order(&order)?;
        self.shelve_undone();
        self.prepare_to_rewrite(order.tick)?;
        self.add(Record::Note(Arc::new(Note::Order(order))));
        self.shared.play_log.note_order(self.player.present());
        Ok(())
    }

    /// Adds a lesson at the present, without ending a take that is being recorded.
    pub(super) fn teach(&mut self, fit: &Fit) -> Result<(), Refusal> {
        if self.shared.editions.len() >= MAX_EDITIONS {
            return Err(Refusal::TooManyLessons(MAX_EDITIONS));
        }
        self.settle_present();
        self.shelve_undone();
        let lesson = Teacher::new(self.shared, self.player).lesson(fit);
        self.add(Record::Note(Arc::new(Note::Lesson(lesson))));
        self.shared.editions.push(Arc::new(fit.doctrine().clone()));
        self.shared.play_log.note_lesson(self.player.present());
        Ok(())
    }

    /// A player undoes only their own records.
    pub(super) fn undo(&mut self) -> Result<(), Refusal> {
        if let Some(turns) = self.shared.turns() {
            let parts = turns.running_take().iter();
            return self.retake(
                parts.map(|part| (part.id, part.start, Seat::Vehicle(part.unit))).collect(),
            );
        }
        let id = self.shared.newest_of(self.player.id, self.others.is_empty());
        let record = self.remove(id.ok_or(Refusal::NothingToUndo)?)?;
        if let Record::Take(take) = &record {
            let fare = fuel::fare_for_undoing(self.shared.scenario(), take, self.player.present());
            self.shared.charge_slider_fuel(fare);
        }
        self.player.undone.push(record);
        Ok(())
    }

    /// Goes back to where a turn's take began, and removes each of its parts.
    fn retake(&mut self, parts: Vec<(RecordId, Tick, Seat)>) -> Result<(), Refusal> {
        let &(_, start, seat) = parts.first().ok_or(Refusal::NothingToUndo)?;
        for &(id, ..) in parts.iter().rev() {
            self.remove(id)?;
        }
        self.go_to(start, seat)
    }

    pub(super) fn redo(&mut self) -> Result<(), Refusal> {
        let record = self.player.undone.last().ok_or(Refusal::NothingToRedo)?.clone();
        self.prepare_to_rewrite(record.earliest())?;
        self.add(record);
        self.player.undone.pop();
        Ok(())
    }

    /// Puts a record of the player's on top of all the others.
    pub(super) fn add(&mut self, record: Record) -> RecordId {
        let id = self.shared.new_id(self.player.id);
        self.change(Edit::Add(id, record));
        id
    }

    fn remove(&mut self, id: RecordId) -> Result<Record, Refusal> {
        let record = self.shared.history.tracks.record(id).ok_or(Refusal::NothingToUndo)?;
        self.prepare_to_rewrite(record.earliest())?;
        self.change(Edit::Remove(id));
        Ok(record)
    }

    /// Prepares for an edit that changes history from this tick on, and ends the player's take.
    fn prepare_to_rewrite(&mut self, tick: Tick) -> Result<(), Refusal> {
        self.keep_original_before(tick)?;
        self.note_foreseen();
        self.player.recording = None;
        Ok(())
    }

    /// A past that was played under other rules cannot be made again, so it is kept as a branch before
    /// it is changed. Returns whether the tick lies in such a past.
    pub(super) fn keep_original_before(&mut self, tick: Tick) -> Result<bool, Refusal> {
        let is_anchored = tick < self.shared.history.keystates.exact_from();
        if is_anchored {
            self.keep_branch(&self.shared.branches.free_name(ORIGINAL_NAME))?;
        }
        Ok(is_anchored)
    }

    pub(super) fn keep_branch(&mut self, name: &str) -> Result<(), Refusal> {
        let present = self.player.playhead.present();
        self.shared.branches.keep(Branch::copy(name.trim(), &self.shared.history, present))
    }

    pub(super) fn switch_branch(&mut self, name: &str) -> Result<(), Refusal> {
        let place = self.shared.branches.find(name)?;
        self.shelve_undone();
        let present = self.player.playhead.present();
        let branch = self.shared.branches.swap(place, &self.shared.history, present);
        self.shared.history = branch.history;
        for player in self.others.iter_mut().chain([&mut self.player]) {
            player.playhead = Playhead::new(branch.present.clone());
            player.recording = None;
            player.notebook.foreseen.clear();
            player.notebook.way_back = None;
        }
        Ok(())
    }

    /// Ends the chance to redo, but keeps the undone records in a branch. When there are many branches
    /// already, the records stay where redo can reach them, which leaves room for the player's own.
    pub(super) fn shelve_undone(&mut self) {
        let branches = &mut self.shared.branches;
        if self.player.undone.is_empty() || branches.others().len() >= MAX_BRANCHES / 2 {
            return;
        }
        // The branch stands where its first record begins, so that little has to be resimulated.
        let mut stands_at = self.player.world().tick;
        let mut history = self.shared.history.copy_until(stands_at);
        for record in self.player.undone.drain(..).rev() {
            let id = history.tracks.next_id(self.player.id);
            stands_at = stands_at.min(history.change(Edit::Add(id, record)));
        }
        let present = Cursor::heading_for(&history, stands_at);
        let branch = Branch::copy(&branches.free_name(UNDONE_NAME), &history, &present);
        branches.keep(branch).expect("its name is free, and there is room");
    }
}
