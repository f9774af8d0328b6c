//! Quick saves, autosaves and loads, each save with a picture of its battle.

use std::path::{Path, PathBuf};

use anyhow::Context;

use super::saver::{Job, Reports, Saver};
use crate::battle::{Battle, Snapshot};
use crate::files::picture::Picture;
use crate::files::{folders, save};
use crate::timeline::PlayerId;

const AUTOSAVE_S: f32 = 30.0;

pub struct Saves {
    folder: PathBuf,
    quick_save: PathBuf,
    has_quick_save: bool,
    /// This battle's own autosave, once it has one.
    autosave: Option<PathBuf>,
    since_autosave_s: f32,
    /// Saves that wait for the next frame, which gives them their thumbnail.
    waiting: Vec<Job>,
    /// The battle's latest picture, for a save that is made on leaving it.
    thumbnail: Option<Picture>,
    saver: Saver,
    /// How the finished saves went, until [`Self::poll`] hands that on.
    reports: Reports,
}

impl Saves {
    pub fn new(folder: PathBuf, quick_save: PathBuf) -> Self {
        Self {
            folder,
            has_quick_save: quick_save.exists(),
            quick_save,
            autosave: None,
            since_autosave_s: 0.0,
            waiting: Vec::new(),
            thumbnail: None,
            saver: Saver::default(),
            reports: Reports::new(),
        }
    }

    pub fn list(&self) -> Vec<save::Entry> {
        save::list(&self.folder, &self.quick_save)
    }

    pub fn quick_save_path(&self) -> &Path {
        &self.quick_save
    }

    pub fn has_quick_save(&self) -> bool {
        self.has_quick_save
    }

    pub fn read(&mut self, path: &Path) -> anyhow::Result<Battle> {
        // The file may be the one that is still being written.
        self.finish();
        Ok(Battle::resume(Snapshot::read(path)?))
    }

    /// A battle that was loaded from an autosave goes on saving to the same file.
    pub fn continue_from(&mut self, path: &Path) {
        self.autosave = save::is_autosave(&self.folder, path).then(|| path.into());
    }

    /// `report` is shown once the file is on the disk.
    pub fn quick_save(&mut self, battle: &Battle, report: String) {
        self.queue(battle, self.quick_save.clone(), Some(report));
        self.has_quick_save = true;
    }

    pub fn save_as_new(&mut self, battle: &Battle) {
        // An earlier save must be on the disk, or this one could take its name.
        self.finish();
        let path = folders::unused_name(&self.folder, "battle", save::EXTENSION);
        self.queue(battle, path, Some("Saved".into()));
    }

    /// Counts playing time, and returns true each time that an autosave is due.
    pub fn is_autosave_due(&mut self, seconds: f32) -> bool {
        self.since_autosave_s += seconds;
        let is_due = self.since_autosave_s > AUTOSAVE_S;
        if is_due {
            self.since_autosave_s = 0.0;
        }
        is_due
    }

    /// A battle in which nothing was done is skipped, so that it pushes out no better autosave.
    pub fn autosave(&mut self, battle: &Battle) {
        self.since_autosave_s = 0.0;
        if battle.play_log().records() == 0 {
            return;
        }
        let path = self.autosave.clone().unwrap_or_else(|| {
            // The last battle's autosave must be on the disk, or this one could take its name.
            self.finish();
            save::next_autosave(&self.folder)
        });
        self.autosave = Some(path.clone());
        self.queue(battle, path, None);
    }

    /// Writes the file for the other player at once, because the turn card names it. It replaces
    /// `sent`, if this turn has been written before.
    pub fn write_turn(&self, battle: &Battle, sent: Option<PathBuf>) -> anyhow::Result<PathBuf> {
        let turns = battle.turns().context("only a battle for two has turns")?;
        let arena = folders::slug(&battle.scenario().title);
        let [first, second] = [0, 1].map(|id| folders::slug(turns.role(PlayerId(id)).name()));
        let whom = folders::slug(turns.player().name());
        let sender = if whom == first { second } else { first };
        let stem = match turns.played() {
            played if played == turns.total() => format!("{arena}-{sender}-to-{whom}-last-turn"),
            played => format!("{arena}-turn-{}-{sender}-to-{whom}", played + 1),
        };
        let path =
            sent.unwrap_or_else(|| folders::unused_name(&self.folder, &stem, save::EXTENSION));
        battle.snapshot().write_as_newest(&path, &self.folder, self.thumbnail.clone())?;
        Ok(path)
    }

    fn queue(&mut self, battle: &Battle, path: PathBuf, report: Option<String>) {
        let folder = self.folder.clone();
        self.waiting.push(Job {
            snapshot: battle.snapshot(),
            path,
            folder,
            thumbnail: None,
            report,
        });
    }

    /// Forgets the battle that is being left, and returns its autosave if it has one.
    pub fn leave_battle(&mut self) -> Option<PathBuf> {
        // The waiting saves start now, while the thumbnail still shows the battle that they hold.
        self.start_waiting(None);
        self.since_autosave_s = 0.0;
        self.thumbnail = None;
        self.autosave.take()
    }

    pub fn has_waiting(&self) -> bool {
        !self.waiting.is_empty()
    }

    pub fn has_thumbnail(&self) -> bool {
        self.thumbnail.is_some()
    }

    /// The next frame then supplies a fresh thumbnail.
    pub fn forget_thumbnail(&mut self) {
        self.thumbnail = None;
    }

    /// Starts the waiting saves, with a fresh thumbnail or else the last one.
    pub fn start_waiting(&mut self, fresh: Option<Picture>) {
        self.thumbnail = fresh.or(self.thumbnail.take());
        for job in self.waiting.drain(..) {
            self.saver.start(Job { thumbnail: self.thumbnail.clone(), ..job });
        }
    }

    pub fn is_busy(&self) -> bool {
        self.has_waiting() || self.saver.is_writing()
    }

    /// Waits for the saves that have started, and starts no others.
    pub fn finish_started(&mut self) {
        self.reports.extend(self.saver.finish());
    }

    /// Waits until every save is on the disk.
    pub fn finish(&mut self) {
        self.start_waiting(None);
        self.finish_started();
    }

    /// Returns how the saves went that have finished since the last call.
    pub fn poll(&mut self) -> Reports {
        self.reports.extend(self.saver.poll());
        std::mem::take(&mut self.reports)
    }
}
