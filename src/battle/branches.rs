//! Whole histories put aside under names.

use super::Refusal;
use crate::timeline::{Cursor, History, Record, RecordId};

pub const MAX_BRANCHES: usize = 32;
pub const MAX_NAME_CHARS: usize = 60;

/// A history, and where its player was in it.
#[derive(Clone)]
pub struct Branch {
    pub name: String,
    pub history: History,
    pub present: Cursor,
}

/// The name of the history being played, and all the others.
pub struct Branches {
    current_name: String,
    others: Vec<Branch>,
}

impl Branch {
    /// The copy keeps every record, but nothing that was simulated beyond the present.
    pub(super) fn copy(name: &str, history: &History, present: &Cursor) -> Self {
        let history = history.copy_until(present.world.tick);
        Self { name: name.into(), history, present: present.clone() }
    }

    /// Puts in or removes records. The present is then owed, if they change its past.
    pub fn put_all(&mut self, records: impl IntoIterator<Item = (RecordId, Option<Record>)>) {
        if self.history.put_all(records) < self.present.world.tick {
            self.present = Cursor::heading_for(&self.history, self.present.goal);
        }
    }
}

impl Branches {
    pub(super) const FIRST_NAME: &str = "First run";

    pub(super) fn new(current_name: String, others: Vec<Branch>) -> Self {
        Self { current_name, others }
    }

    pub fn current_name(&self) -> &str {
        &self.current_name
    }

    pub fn others(&self) -> &[Branch] {
        &self.others
    }

    fn is_taken(&self, name: &str) -> bool {
        name == self.current_name || self.others.iter().any(|branch| branch.name == name)
    }

    /// Returns `stem`, with a number added if a branch already has that name.
    pub fn free_name(&self, stem: &str) -> String {
        let mut names =
            std::iter::once(stem.to_owned()).chain((2..).map(|n| format!("{stem} {n}")));
        names.find(|name| !self.is_taken(name)).expect("names are endless")
    }

    pub(super) fn find(&self, name: &str) -> Result<usize, Refusal> {
        let place = self.others.iter().position(|branch| branch.name == name.trim());
        place.ok_or_else(|| Refusal::NoSuchBranch(name.into()))
    }

    pub(super) fn keep(&mut self, branch: Branch) -> Result<(), Refusal> {
        if !(1..=MAX_NAME_CHARS).contains(&branch.name.chars().count()) {
            return Err(Refusal::BadName(MAX_NAME_CHARS));
        }
        if self.is_taken(&branch.name) {
            return Err(Refusal::BranchExists(branch.name));
        }
        if self.others.len() >= MAX_BRANCHES {
            return Err(Refusal::TooManyBranches(MAX_BRANCHES));
        }
        self.others.push(branch);
        Ok(())
    }

    /// Puts the history being played in a branch's place, and returns that branch.
    pub(super) fn swap(&mut self, place: usize, history: &History, present: &Cursor) -> Branch {
        let leaving = Branch::copy(&self.current_name, history, present);
        let entering = std::mem::replace(&mut self.others[place], leaving);
        self.current_name.clone_from(&entering.name);
        entering
    }

    pub(super) fn delete(&mut self, name: &str) -> Result<(), Refusal> {
        self.others.remove(self.find(name)?);
        Ok(())
    }
}
