//! Replaces a file whole or not at all, and clears away what an interrupted write left behind.

use std::fs::{File, TryLockError};
use std::io::Write;
use std::path::Path;

use atomic_write_file::AtomicWriteFile;

use super::save;

/// The library names its temporary file `.NAME.` and this many random letters and digits.
const RANDOM_CHARS: usize = 6;

pub fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    remove_leftovers(path);
    let mut file = AtomicWriteFile::open(path)?;
    // The lock tells another running game that this is no leftover. Not every disk has locks.
    file.try_lock().ok();
    file.write_all(bytes)?;
    Ok(file.commit()?)
}

/// The name of the file that a temporary file was to become.
fn intended_name(temporary: &str) -> Option<&str> {
    let (name, random) = temporary.strip_prefix('.')?.rsplit_once('.')?;
    let is_random =
        random.len() == RANDOM_CHARS && random.chars().all(|c| c.is_ascii_alphanumeric());
    is_random.then_some(name)
}

/// Removes the stale temporary files of this file, and of any save beside it. Other hidden files
/// may belong to other programs.
fn remove_leftovers(path: &Path) {
    let Ok(entries) = std::fs::read_dir(path.with_file_name(".")) else { return };
    let is_ours = |name: &str| {
        path.file_name() == Some(name.as_ref())
            || super::extension(name.as_ref()) == save::EXTENSION
    };
    for entry in entries.flatten() {
        let is_leftover = intended_name(&entry.file_name().to_string_lossy()).is_some_and(is_ours)
            && entry.file_type().is_ok_and(|kind| kind.is_file())
            && !is_being_written(&entry.path());
        if is_leftover {
            std::fs::remove_file(entry.path()).ok();
        }
    }
}

fn is_being_written(path: &Path) -> bool {
    File::open(path).is_ok_and(|file| matches!(file.try_lock(), Err(TryLockError::WouldBlock)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_write_clears_away_our_leftovers_and_nothing_else() {
        let folder = tempfile::tempdir().unwrap();
        let leftovers = [".settings.toml.a1B2c3", ".autosave-2.overdub.Zz09aa"];
        let others = [".bashrc.backup", ".busy.overdub.q7Q7q7", ".settings.toml.swp"];
        for name in leftovers.iter().chain(&others) {
            std::fs::write(folder.path().join(name), "half").unwrap();
        }
        let busy = File::open(folder.path().join(others[1])).unwrap();
        busy.lock().unwrap();

        write(&folder.path().join("settings.toml"), b"whole").unwrap();
        let entries = std::fs::read_dir(folder.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name()).collect();
        names.sort();
        assert_eq!(names, [&others[..], &["settings.toml"]].concat());
    }
}
