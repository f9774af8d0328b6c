//! The end of the story: each of its lines is spoken over the last shots of one of the player's own
//! wins. So those wins are kept as they are made.

use anyhow::Context;

use super::{Screens, WindowRequest};
use crate::battle::{Battle, Snapshot};
use crate::files::campaign::{self, Entry, Memory};
use crate::files::folders;
use crate::ui::{Encore, Page};

/// The lines that have yet to be spoken.
pub type Epilogue = std::slice::Iter<'static, Memory>;

impl Screens {
    pub(super) fn keep_win(&self, entry: &Entry) -> anyhow::Result<()> {
        let path = self.folders.win(entry);
        folders::make_room_for(&path)?;
        self.session.battle.snapshot().write(&path)
    }

    pub(super) fn begin_epilogue(&mut self) -> anyhow::Result<()> {
        self.epilogue = Some(campaign::ending().iter());
        self.next_memory().context("the ending is made of your own wins, and none is kept")?;
        self.toasts.clear();
        self.pages.push(Page::Encore);
        Ok(())
    }

    /// Returns `None` if there is no more of an epilogue to show.
    pub(super) fn next_memory(&mut self) -> Option<()> {
        let memory = self.epilogue.as_mut()?.next()?;
        // A win that is missing or damaged gives way to another.
        let entries = campaign::entry(&memory.mission).into_iter().chain(campaign::missions());
        let mut films = entries.filter_map(|entry| {
            let mut battle = Battle::resume(Snapshot::read(&self.folders.win(entry)).ok()?);
            battle.settle();
            Encore::of_a_memory(&battle, &memory.line).ok()
        });
        self.menu.encore = Some(films.next()?);
        self.window_requests.push(WindowRequest::NewTerrain);
        Some(())
    }

    pub(super) fn end_epilogue(&mut self) {
        if self.epilogue.take().is_some() {
            self.window_requests.push(WindowRequest::NewTerrain);
        }
    }
}
