//! Opens the storybook, and does what its reader asks.

use super::Screens;
use crate::debrief::{Book, Cue};
use crate::files::export;
use crate::ui::{BookWish, Page};

impl Screens {
    pub(super) fn open_book(&mut self) {
        self.menu.storybook.open(&self.session.battle);
    }

    /// Only while it is open, so that it never takes time from the battle.
    pub fn unfinished_book(&mut self) -> Option<&mut Book> {
        let is_open = self.pages.last() == Some(&Page::Storybook);
        self.menu.storybook.book.as_mut().filter(|book| is_open && book.progress().is_some())
    }

    pub(super) fn use_book(&mut self, wish: BookWish) -> anyhow::Result<()> {
        let (Some(book), folder) = (&self.menu.storybook.book, self.folders.storybooks()) else {
            return Ok(());
        };
        match wish {
            BookWish::Watch(Cue { tick, seat, place, yaw }) => {
                self.pages.clear();
                self.session.replay(tick, seat, place, yaw);
            }
            BookWish::ExportBook => {
                let path = export::keep(&folder, "storybook", "html", &book.to_html())?;
                self.say(format!("Storybook kept as {}", path.display()));
            }
            BookWish::ExportLog => {
                let path = export::keep(&folder, "play-log", "json", &book.making.to_json())?;
                self.say(format!("Play log kept as {}", path.display()));
            }
        }
        Ok(())
    }
}
