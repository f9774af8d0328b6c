//! Whole timelines put aside under names.

use super::{Battle, Refusal};
use crate::files::save::{Branch, MAX_BRANCHES, MAX_NAME_CHARS};
use crate::timeline::{Edit, History, Timeline};

pub const FIRST_NAME: &str = "First run";
const ORIGINAL_NAME: &str = "Original";
const UNDONE_NAME: &str = "Undone takes";

impl Battle {
    pub fn branch_name(&self) -> &str {
        &self.branch_name
    }

    /// The other timelines.
    pub fn branches(&self) -> &[Branch] {
        &self.branches
    }

    pub(super) fn as_branch(&self, name: String) -> Branch {
        let History { tracks, keystates, journal, present } = self.history();
        let (tracks, journal, present) = (tracks.clone(), journal.clone(), present.clone());
        Branch {
            name,
            history: History { tracks, keystates: keystates.sparse(), journal, present },
        }
    }

    fn is_taken(&self, name: &str) -> bool {
        name == self.branch_name || self.branches.iter().any(|branch| branch.name == name)
    }

    /// `stem`, numbered if need be so that it is free.
    pub fn free_name(&self, stem: &str) -> String {
        let mut names =
            std::iter::once(stem.to_owned()).chain((2..).map(|n| format!("{stem} {n}")));
        names.find(|name| !self.is_taken(name)).expect("names are endless")
    }

    fn find(&self, name: &str) -> Result<usize, Refusal> {
        let index = self.branches.iter().position(|branch| branch.name == name.trim());
        index.ok_or_else(|| Refusal::NoSuchBranch(name.into()))
    }

    pub(super) fn keep_branch(&mut self, name: &str) -> Result<(), Refusal> {
        let name = name.trim();
        if !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            return Err(Refusal::BadName(MAX_NAME_CHARS));
        }
        if self.is_taken(name) {
            return Err(Refusal::BranchExists(name.into()));
        }
        if self.branches.len() >= MAX_BRANCHES {
            return Err(Refusal::TooManyBranches(MAX_BRANCHES));
        }
        self.branches.push(self.as_branch(name.into()));
        Ok(())
    }

    pub(super) fn switch_branch(&mut self, name: &str) -> Result<(), Refusal> {
        let index = self.find(name)?;
        self.settle_present();
        // First, while the name that is being switched to is still seen to be taken.
        self.shelve_undone();
        let leaving = self.as_branch(self.branch_name.clone());
        let Branch { name, history } = std::mem::replace(&mut self.branches[index], leaving);
        self.notebook.foreseen.clear();
        self.timeline.change(Edit::Replace(Box::new(history)));
        (self.branch_name, self.recording, self.notebook.way_back) = (name, false, None);
        Ok(())
    }

    pub(super) fn delete_branch(&mut self, name: &str) -> Result<(), Refusal> {
        self.branches.remove(self.find(name)?);
        Ok(())
    }

    /// A past played under other rules cannot be made again, so it is kept before it is changed.
    pub(super) fn keep_original(&mut self) -> Result<(), Refusal> {
        self.keep_branch(&self.free_name(ORIGINAL_NAME))
    }

    /// Ends the chance to redo, but keeps the undone takes in a branch. When there are many such
    /// already, the takes stay where redo can reach them, and leave room for the player's own.
    pub(super) fn shelve_undone(&mut self) {
        if self.undone.is_empty() || self.branches.len() >= MAX_BRANCHES / 2 {
            return;
        }
        let Branch { name, history } = self.as_branch(self.free_name(UNDONE_NAME));
        let mut redone = Timeline::new(self.timeline.scenario().clone(), history);
        self.undone.drain(..).rev().for_each(|record| redone.change(Edit::Add(record)));
        // It stands where its first take begins, so that nothing has to be resimulated.
        self.branches.push(Branch { name, history: redone.history().clone() });
    }
}
