//! Quick saves, autosaves and loads, each save with a picture of its battle.

use std::path::{Path, PathBuf};

use super::Screens;
use super::saver::Job;
use crate::app::rescue;
use crate::app::session::Session;
use crate::battle::Battle;
use crate::battle::Snapshot;
use crate::files::picture::Picture;
use crate::files::save;

impl Screens {
    pub(super) fn load(&mut self, path: &Path) -> anyhow::Result<()> {
        self.finish_saving();
        anyhow::ensure!(
            path.exists() || path != self.quick_save,
            self.keys().fill("There is no quick save yet. {quick save} makes one.")
        );
        let battle = Battle::resume(Snapshot::read(path)?);
        self.enter(Session::loaded(battle), vec![]);
        self.autosave = save::is_autosave(&self.folders.saves(), path).then(|| path.into());
        self.say("Loaded".into());
        Ok(())
    }

    /// After a panic, keeps the player's work and says where. `None` if there was none.
    pub fn rescue(&mut self) -> Option<String> {
        // A save that is under way was begun while all was well.
        rescue::guard(|| self.saver.finish()).ok();
        let place = self.folders.recovery();
        let draft = self.editor_session.as_mut().map(|editor_session| {
            match rescue::guard(|| editor_session.close()) {
                Ok(Ok(())) => format!(
                    "The editor will offer any unsaved work again, from {}",
                    place.display()
                ),
                _ => format!("The editor's latest work could not be kept in {}", place.display()),
            }
        });
        self.is_own_battle().then(|| rescue::keep(&self.session.battle, &self.folders)).or(draft)
    }

    fn is_own_battle(&self) -> bool {
        !self.is_trial && !self.session.is_demonstration()
    }

    /// A battle in which nothing was done does not replace one in which something was.
    pub(super) fn autosave(&mut self) {
        self.unsaved_s = 0.0;
        if self.is_own_battle() && self.session.battle.play_log().records() > 0 {
            let path = self.autosave.clone().unwrap_or_else(|| {
                // The last battle's autosave must be on the disk, or this one could take its name.
                self.finish_saving();
                save::next_autosave(&self.folders.saves())
            });
            self.autosave = Some(path.clone());
            self.save(path, None);
        }
    }

    pub(super) fn save(&mut self, path: PathBuf, report: Option<String>) {
        self.unpictured.push(Job {
            snapshot: self.session.battle.snapshot(),
            path,
            folder: self.folders.saves(),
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
        self.menu.set_saves(save::list(&self.folders.saves(), &self.quick_save));
    }
}
