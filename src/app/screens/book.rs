//! Opens the storybook, and does what its reader asks.

use super::Screens;
use crate::files::export;
use crate::ui::BookWish;

impl Screens {
    pub(super) fn open_book(&mut self) {
        self.menu.storybook.ledger = self.session.battle.ledger().clone();
    }

    pub(super) fn use_book(&mut self, BookWish::ExportLog: BookWish) -> anyhow::Result<()> {
        let log = serde_json::to_string_pretty(self.session.battle.ledger())?;
        let path = export::keep(&self.folders.storybooks(), "play-log", "json", &log)?;
        self.say(format!("Play log kept as {}", path.display()));
        Ok(())
    }
}
