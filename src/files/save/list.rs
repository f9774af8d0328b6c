//! The saves in a folder, of which only the summaries are unpacked.

use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context, ensure};
use serde::Deserialize;

use super::frame::read_header;
use super::{EXTENSION, MAX_DEPTH, MAX_NAME_CHARS, Summary};
use crate::files::folders;

const MAX_SUMMARY_MIB: u64 = 2;
const MAX_THUMBNAIL_SIDE: usize = 512;

/// One file in the list of saves.
pub struct Entry {
    pub path: PathBuf,
    pub written: SystemTime,
    pub summary: anyhow::Result<Summary>,
}

impl Entry {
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

/// The saves in a folder, newest first.
pub fn list(folder: &Path) -> Vec<Entry> {
    let paths = folders::files_in(folder, EXTENSION).unwrap_or_default();
    let mut entries: Vec<_> = paths.into_iter().map(Entry::read).collect();
    entries.sort_by_key(|entry| std::cmp::Reverse(entry.written));
    entries
}
