//! Quick saves, autosaves and loads, each save with a picture of its battle.

use std::path::{Path, PathBuf};

use super::Screens;
use super::saver::Job;
use crate::app::session::Session;
use crate::battle::Battle;
use crate::files::picture::Picture;
use crate::files::save::{self, Snapshot};

impl Screens {
    pub(super) fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        self.finish_saving();
        anyhow::ensure!(
            path.exists() || path != self.quick_save,
            self.keys().fill("There is no quick save yet. {quick save} makes one.")
        );
        let battle = Battle::resume(Snapshot::read(path)?);
        self.enter(Session::new(battle), vec![]);
        self.autosave = self.folders.autosaves().find(|autosave| autosave == path);
        self.say("Loaded".into());
        Ok(())
    }

    /// A battle in which nothing was done does not replace one in which something was.
    pub(super) fn autosave(&mut self) {
        self.unsaved_s = 0.0;
        // Nor does a trial of the editor's, or a demonstration.
        let is_own = self.workshop.is_none() && !self.session.is_demonstration();

        if is_own && self.session.battle.ledger().records() > 0 {
            let path = self.autosave.get_or_insert_with(|| self.folders.stalest_autosave()).clone();
            self.save(path, None);
        }
    }

    pub(super) fn save(&mut self, path: PathBuf, report: Option<String>) {
        self.unpictured.push(Job {
            snapshot: self.session.battle.snapshot(),
            path,
            thumbnail: None,
            report,
        });
    }

    /// Whether a thumbnail of this frame would be used, now or on leaving from a menu.
    pub fn wants_thumbnail(&self) -> bool {
        !self.unpictured.is_empty() || (self.thumbnail.is_none() && !self.is_on_title())
    }

    /// Starts the waiting saves, with a new picture or else the last.
    pub fn picture_saves(&mut self, fresh: Option<Picture>) {
        let thumbnail = fresh.or(self.thumbnail.take());
        for job in self.unpictured.drain(..) {
            self.saver.start(Job { thumbnail: thumbnail.clone(), ..job });
        }
        self.thumbnail = thumbnail;
    }

    pub(super) fn finish_saving(&mut self) {
        self.picture_saves(None);
        self.saver.finish().into_iter().for_each(|report| self.report(report));
    }

    pub(super) fn list_saves(&mut self) {
        let mut entries = save::list(&self.folders.saves());
        if self.quick_save.exists() && !entries.iter().any(|entry| entry.path == self.quick_save) {
            entries.push(save::Entry::read(self.quick_save.clone()));
        }
        self.menu.set_saves(entries);
    }
}
