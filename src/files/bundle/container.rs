//! The outside of a bundle and of a mission's extras: a magic word, a version and one zstd frame.

use std::path::Path;

use anyhow::{Context, bail, ensure};
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::files;

/// The contents have no field names, so any change to them needs a new version and a migration.
const VERSION: u32 = 1;
pub const MAX_FILE_MIB: u64 = 128;
const MAX_UNPACKED_MIB: u64 = 256;
const DAMAGED: &str = "it is cut short or damaged";

pub struct Container {
    pub magic: [u8; 8],
    pub holds: &'static str,
}

impl Container {
    pub fn read<T: DeserializeOwned>(&self, path: &Path) -> anyhow::Result<T> {
        let file = files::read(path, MAX_FILE_MIB)?;
        let rest = file
            .strip_prefix(&self.magic)
            .with_context(|| format!("this is not {}", self.holds))?;
        let (version, frame) = rest.split_first_chunk().context(DAMAGED)?;
        let version = u32::from_le_bytes(*version);
        ensure!(
            version == VERSION,
            "it has format {version}, from another Overdub; this one reads {VERSION}"
        );
        let Ok(Some(size)) = zstd::zstd_safe::get_frame_content_size(frame) else { bail!(DAMAGED) };
        ensure!(
            size <= MAX_UNPACKED_MIB << 20,
            "it unpacks to over the limit of {MAX_UNPACKED_MIB} MiB"
        );
        let contents = zstd::bulk::decompress(frame, size as usize).context(DAMAGED)?;
        postcard::from_bytes(&contents).context(DAMAGED)
    }

    pub fn write(&self, path: &Path, contents: &impl Serialize) -> anyhow::Result<()> {
        let contents = postcard::to_stdvec(contents)?;
        let mut compressor = zstd::bulk::Compressor::new(zstd::DEFAULT_COMPRESSION_LEVEL)?;
        compressor.include_checksum(true)?;
        let file =
            [&self.magic[..], &VERSION.to_le_bytes(), &compressor.compress(&contents)?].concat();
        ensure!(
            contents.len() as u64 <= MAX_UNPACKED_MIB << 20
                && file.len() as u64 <= MAX_FILE_MIB << 20,
            "it would be over the limit of {MAX_FILE_MIB} MiB; use shorter sounds or a smaller map"
        );
        files::write(path, &file)
    }
}
