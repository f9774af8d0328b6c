//! A terrain in a zip file, as SRTM tiles are handed out. Nothing is unpacked onto the disk.

use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use zip::ZipArchive;

use super::MAX_MIB;
use crate::files::extension;
use crate::files::text::excerpt;

/// A download may have a picture of the heights beside them, so pictures come last.
const FORMATS: [&[&str]; 2] = [&["hgt", "tif", "tiff", "asc", "r16", "raw"], &["png", "pgm"]];
const DAMAGED: &str = "the zip file is cut short or damaged";

/// The name and the bytes of the one terrain in an archive.
pub fn terrain(archive: &[u8]) -> anyhow::Result<(PathBuf, Vec<u8>)> {
    let mut archive = ZipArchive::new(Cursor::new(archive)).context(DAMAGED)?;
    let name = choose(&archive.file_names().flatten().map(String::from).collect::<Vec<_>>())?;
    let entry = archive.by_name(&name).with_context(|| excerpt(&name))?;
    let size = entry.size();
    ensure!(size <= MAX_MIB << 20, "it unpacks to over the limit of {MAX_MIB} MiB");
    let mut bytes = Vec::new();
    // Reading one byte more reaches the end, where the checksum is tested.
    entry.take(size + 1).read_to_end(&mut bytes).context(DAMAGED)?;
    ensure!(bytes.len() as u64 == size, DAMAGED);
    Ok((name.into(), bytes))
}

fn choose(names: &[String]) -> anyhow::Result<String> {
    // macOS adds a hidden twin of each file.
    let is_hidden = |name: &str| name.rsplit('/').next().is_some_and(|name| name.starts_with('.'));
    for formats in FORMATS {
        let is_wanted = |name: &&String| formats.contains(&extension(Path::new(name)).as_str());
        match names.iter().filter(is_wanted).filter(|name| !is_hidden(name)).collect::<Vec<_>>()[..]
        {
            [] => {}
            [only] => return Ok(only.clone()),
            [first, second, ..] => bail!(
                "it holds several terrains, such as {} and {}; unpack it, and open one",
                excerpt(first),
                excerpt(second)
            ),
        }
    }
    bail!("it holds no terrain, whose name would end in .{}", FORMATS.concat().join(", ."))
}
