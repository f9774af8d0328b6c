//! Text that is written for other programs to read: storybooks and play logs.

use std::path::{Path, PathBuf};

use super::{about, folders};

/// Writes the folder's next numbered file, so that none is ever replaced. Returns its path.
pub fn keep(
    folder: &Path,
    stem: &'static str,
    extension: &'static str,
    text: &str,
) -> anyhow::Result<PathBuf> {
    folders::make_folder(folder)?;
    let path = folders::unused_name(folder, stem, extension);
    about(path.display(), || super::write(&path, text.as_bytes()))?;
    Ok(path)
}
