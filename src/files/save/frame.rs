//! The outside of a save: a magic word, the format's version, and one zstd frame.

use std::io::Read;

use anyhow::{Context, bail, ensure};

pub const MAGIC: &[u8; 8] = b"OVERDUB\0";
/// What each format version added, from version 1. Append only, and keep a file of each in
/// `tests/released`. Every new field has a default, so one reader serves them all.
const VERSIONS: [&str; 5] = [
    "takes and branches",
    "combined arms",
    "things, orders and the play log",
    "doctrine, and warps",
    "serial numbers, the notebook, record ids and an owed present",
];
const VERSION: u32 = VERSIONS.len() as u32;

pub const MAX_FILE_MIB: u64 = 256;
const MAX_UNPACKED_MIB: u64 = 512;

pub fn pack(unpacked: &[u8]) -> anyhow::Result<Vec<u8>> {
    let mut compressor = zstd::bulk::Compressor::new(zstd::DEFAULT_COMPRESSION_LEVEL)?;
    compressor.include_checksum(true)?;
    let file = [&MAGIC[..], &VERSION.to_le_bytes(), &compressor.compress(unpacked)?].concat();
    // A save that could not be opened must not replace one that can.
    ensure!(
        unpacked.len() as u64 <= MAX_UNPACKED_MIB << 20 && file.len() as u64 <= MAX_FILE_MIB << 20,
        "the battle is too large to save; delete some branches"
    );
    Ok(file)
}

pub fn unpack(mut file: &[u8]) -> anyhow::Result<Vec<u8>> {
    read_header(&mut file)?;
    // The frame must say how large it is, so that one too large is refused before any work.
    let size = match zstd::zstd_safe::get_frame_content_size(file) {
        Ok(Some(size)) if size <= MAX_UNPACKED_MIB << 20 => size,
        Ok(Some(_)) => bail!("the save unpacks to over the limit of {MAX_UNPACKED_MIB} MiB"),
        Ok(None) => bail!("the save is damaged: it does not say how large it unpacks"),
        Err(_) => bail!("the save is cut short or damaged"),
    };
    zstd::bulk::decompress(file, size as usize).context("the save is cut short or damaged")
}

pub fn read_header(file: &mut impl Read) -> anyhow::Result<()> {
    let (mut magic, mut version) = ([0; MAGIC.len()], [0; 4]);
    ensure!(file.read_exact(&mut magic).is_ok() && magic == *MAGIC, "this is not an Overdub save");
    file.read_exact(&mut version).context("the save is cut short")?;
    match u32::from_le_bytes(version) {
        1..=VERSION => Ok(()),
        0 => bail!("the save is damaged: it has no format version"),
        newer => bail!(
            "the save has format {newer}, from a newer Overdub; this one reads up to {VERSION}"
        ),
    }
}
