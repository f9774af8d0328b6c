//! The saves in a folder, of which only the summaries are unpacked.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::frame::read_header;
use super::{EXTENSION, MAX_DEPTH, Summary};
use crate::battle::MAX_NAME_CHARS;
use crate::files::folders;

const AUTOSAVE: &str = "autosave";
const AUTOSAVES: usize = 8;
const MAX_SUMMARY_MIB: u64 = 2;
const MAX_THUMBNAIL_SIDE: usize = 512;

/// One file in the list of saves.
pub struct Entry {
    pub path: PathBuf,
    pub written: SystemTime,
    pub summary: anyhow::Result<Summary>,
}

impl Entry {
    fn serial(&self) -> Option<u64> {
        self.summary.as_ref().ok()?.serial
    }

    pub fn read(path: PathBuf) -> Self {
        let written = path.metadata().and_then(|facts| facts.modified());
        let summary = || {
            ensure!(path.is_file(), "this is not a file");
            let mut file = std::fs::File::open(&path)?;
            read_header(&mut file)?;
            let start = BufReader::new(zstd::Decoder::new(file)?).take(MAX_SUMMARY_MIB << 20);
            let mut start = rmp_serde::Deserializer::new(start);
            start.set_max_depth(MAX_DEPTH);
            let mut summary = Summary::deserialize(&mut start).context("the save is damaged")?;
            summary.thumbnail.take_if(|picture| !picture.fits(MAX_THUMBNAIL_SIDE));
            summary.title = summary.title.chars().take(MAX_NAME_CHARS).collect();
            Ok(summary)
        };
        Self { summary: summary(), written: written.unwrap_or(SystemTime::UNIX_EPOCH), path }
    }
}

/// The saves in a folder and the quick save, which may be elsewhere, newest first.
pub fn list(folder: &Path, quick_save: &Path) -> Vec<Entry> {
    let mut entries = entries_in(folder);
    if quick_save.exists() && !entries.iter().any(|entry| entry.path == quick_save) {
        entries.push(Entry::read(quick_save.into()));
    }
    entries.sort_by_key(|entry| std::cmp::Reverse((entry.serial(), entry.written)));
    entries
}

fn entries_in(folder: &Path) -> Vec<Entry> {
    folders::files_in(folder, EXTENSION).unwrap_or_default().into_iter().map(Entry::read).collect()
}

pub(super) fn next_serial(folder: &Path) -> u64 {
    entries_in(folder).iter().filter_map(Entry::serial).max().unwrap_or(0).saturating_add(1)
}

/// Where a new battle is autosaved: in a new file or, once there are enough, over the oldest.
/// An autosave with no serial number is never replaced, because nothing says how old it is.
pub fn next_autosave(folder: &Path) -> PathBuf {
    let mut autosaves = entries_in(folder);
    autosaves.retain(|entry| is_autosave(folder, &entry.path) && entry.serial().is_some());
    let is_full = autosaves.len() >= AUTOSAVES;
    match autosaves.into_iter().min_by_key(Entry::serial) {
        Some(oldest) if is_full => oldest.path,
        _ => folders::unused_name(folder, AUTOSAVE, EXTENSION),
    }
}

/// Whether a path is an autosave. A copy that a player has named `autosave-3 keep` is not.
pub fn is_autosave(folder: &Path, path: &Path) -> bool {
    let stem = crate::files::stem(path);
    let number = stem.strip_prefix(AUTOSAVE).and_then(|rest| rest.strip_prefix('-'));
    path.parent() == Some(folder) && number.is_some_and(|number| number.parse::<u32>().is_ok())
}
