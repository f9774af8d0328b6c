//! Writes saves on another thread, one after another, so that the game never waits for the disk.

use std::path::PathBuf;
use std::thread::JoinHandle;

use crate::battle::Snapshot;
use crate::files::picture::Picture;

pub struct Job {
    pub snapshot: Snapshot,
    pub path: PathBuf,
    /// The player's saves, of which this becomes the newest.
    pub folder: PathBuf,
    pub thumbnail: Option<Picture>,
    /// What to tell the player when it is done.
    pub report: Option<String>,
}

pub type Reports = Vec<anyhow::Result<Option<String>>>;

#[derive(Default)]
pub struct Saver {
    /// The newest job's thread, which first waits for the one before it.
    thread: Option<JoinHandle<Reports>>,
}

impl Saver {
    pub fn start(&mut self, Job { snapshot, path, folder, thumbnail, report }: Job) {
        let mut earlier = std::mem::take(self);
        self.thread = Some(std::thread::spawn(move || {
            let mut reports = earlier.finish();
            let written = snapshot.write_as_newest(&path, &folder, thumbnail);
            reports.push(written.map(|()| report));
            reports
        }));
    }

    pub fn is_writing(&self) -> bool {
        self.thread.is_some()
    }

    /// How the jobs went, once they are all done.
    pub fn poll(&mut self) -> Reports {
        if self.thread.as_ref().is_some_and(JoinHandle::is_finished) {
            self.finish()
        } else {
            Vec::new()
        }
    }

    /// Waits for the jobs, and returns how they went.
    pub fn finish(&mut self) -> Reports {
        let join = |thread: JoinHandle<Reports>| {
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
        };
        self.thread.take().map(join).unwrap_or_default()
    }
}
