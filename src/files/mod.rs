//! Every format that is read or written, with its limits and errors.
//!
//! A reader returns checked data or an error that names the file and the cause; it never panics.
//! A writer replaces a file whole or not at all.

pub mod assets;
mod atomic;
pub mod bake;
pub mod bindings;
pub mod bundle;
pub mod campaign;
pub mod doctrine;
pub mod export;
pub mod folders;
mod glb;
pub mod heightmap;
pub mod mission;
pub mod model;
pub mod obj;
pub mod own;
pub mod picture;
pub mod progress;
pub mod save;
pub mod settings;
pub mod sound;
mod stderr;
#[cfg(test)]
mod tests;
pub mod text;
mod texture;
pub mod video;

use std::fmt::Display;
use std::io::Read;
use std::path::Path;

use anyhow::{Context, ensure};

use atomic::write;
pub use model::{Mesh, Paint};
pub use sound::Clip;
pub use stderr::complain;

/// Puts a file's name in front of whatever went wrong with it.
pub fn about<T>(name: impl Display, work: impl FnOnce() -> anyhow::Result<T>) -> anyhow::Result<T> {
    work().with_context(|| name.to_string())
}

/// A path's extension in lower case. [`stem`] is in lower case too.
pub fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase()
}

fn read(path: &Path, most_mib: u64) -> anyhow::Result<Vec<u8>> {
    ensure!(path.try_exists()?, "there is no such file");
    let facts = std::fs::metadata(path)?;
    ensure!(facts.is_file(), "this is not a file");
    ensure!(facts.len() <= most_mib << 20, "the file is over the limit of {most_mib} MiB");
    let mut bytes = Vec::with_capacity(facts.len() as usize);
    std::fs::File::open(path)?.take(most_mib << 20).read_to_end(&mut bytes)?;
    Ok(bytes)
}
