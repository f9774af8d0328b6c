//! Where a player's own files are kept.

use std::path::{Path, PathBuf};

use anyhow::Context;
use directories::{ProjectDirs, UserDirs};

use super::about;
use super::campaign::Entry;
use super::save::EXTENSION;

/// This environment variable puts all of a player's files in one folder of their choosing.
const HOME_VARIABLE: &str = "OVERDUB_HOME";
const MOST_SLUG_CHARS: usize = 40;

#[derive(Clone)]
pub struct Folders {
    config: PathBuf,
    data: PathBuf,
}

impl Folders {
    pub fn find() -> anyhow::Result<Self> {
        if let Some(home) = std::env::var_os(HOME_VARIABLE) {
            return Ok(Self::under(home.as_ref()));
        }
        let folders = ProjectDirs::from("", "", "Overdub")
            .with_context(|| format!("there is no home folder; set {HOME_VARIABLE} to one"))?;
        Ok(Self { config: folders.config_dir().into(), data: folders.data_dir().into() })
    }

    pub fn under(home: &Path) -> Self {
        Self { config: home.into(), data: home.into() }
    }

    pub fn settings(&self) -> PathBuf {
        self.config.join("settings.toml")
    }

    pub fn progress(&self) -> PathBuf {
        self.data.join("progress.toml")
    }

    /// The kept doctrine, with which every battle begins.
    pub fn doctrine(&self) -> PathBuf {
        self.data.join("doctrine.toml")
    }

    /// Doctrines that were exported or put aside, and those of other players.
    pub fn doctrines(&self) -> PathBuf {
        self.data.join("doctrines")
    }

    pub fn saves(&self) -> PathBuf {
        self.data.join("saves")
    }

    /// The folder in which a file from another player is likely to be.
    pub fn downloads(&self) -> PathBuf {
        let downloads = UserDirs::new().and_then(|own| own.download_dir().map(PathBuf::from));
        downloads.filter(|folder| folder.is_dir()).unwrap_or_else(|| self.data.clone())
    }

    pub fn terrains(&self) -> PathBuf {
        self.data.join("terrains")
    }

    pub fn quick_save(&self) -> PathBuf {
        self.saves().join("quicksave").with_extension(EXTENSION)
    }

    /// An unused path for a battle that a panic has cut short, so that no rescue replaces another.
    pub fn rescue(&self) -> PathBuf {
        unused_name(&self.saves(), "rescue", EXTENSION)
    }

    /// The player's latest win of a mission of the campaign.
    pub fn win(&self, entry: &Entry) -> PathBuf {
        self.data.join("wins").join(&entry.name).with_extension(EXTENSION)
    }

    pub fn models(&self) -> PathBuf {
        self.data.join("models")
    }

    pub fn sounds(&self) -> PathBuf {
        self.data.join("sounds")
    }

    pub fn missions(&self) -> PathBuf {
        self.data.join("missions")
    }

    /// Missions that were packed to be handed to a friend.
    pub fn shared(&self) -> PathBuf {
        self.data.join("shared")
    }

    /// Missions that were removed from the list, which are kept in case that was a slip.
    pub fn removed(&self) -> PathBuf {
        self.data.join("removed")
    }

    /// The editor's unsaved work, in a folder that holds nothing else.
    pub fn recovery(&self) -> PathBuf {
        self.data.join("recovery").join("draft.toml")
    }

    /// Live battles that have differed from their host's.
    pub fn reports(&self) -> PathBuf {
        self.data.join("reports")
    }

    pub fn screenshots(&self) -> PathBuf {
        self.data.join("screenshots")
    }

    /// Exported encores and their stills.
    pub fn films(&self) -> PathBuf {
        self.data.join("films")
    }

    /// Exported storybooks and play logs.
    pub fn storybooks(&self) -> PathBuf {
        self.data.join("storybooks")
    }
}

/// Makes the folder that a file of ours goes in.
pub fn make_room_for(file: &Path) -> anyhow::Result<()> {
    make_folder(file.parent().unwrap_or(file))
}

pub fn make_folder(folder: &Path) -> anyhow::Result<()> {
    about(folder.display(), || Ok(std::fs::create_dir_all(folder)?))
}

/// `stem-1.extension`, or the first later number that is free.
pub fn unused_name(folder: &Path, stem: &str, extension: &str) -> PathBuf {
    let mut names = (1..).map(|n: u64| folder.join(format!("{stem}-{n}.{extension}")));
    names.find(|path| !path.exists()).expect("numbers are endless")
}

/// A player's words as part of a file's name: only their letters and digits, joined by hyphens.
pub fn slug(words: &str) -> String {
    let words: String = words.to_lowercase().chars().take(MOST_SLUG_CHARS).collect();
    let words = words.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let slug = words.collect::<Vec<_>>().join("-");
    if slug.is_empty() { "untitled".into() } else { slug }
}

/// Lists the files with an extension, in order of name.
pub fn files_in(folder: &Path, extension: &str) -> anyhow::Result<Vec<PathBuf>> {
    about(folder.display(), || {
        let entries = std::fs::read_dir(folder)?.map(|entry| Ok(entry?.path()));
        let mut paths = entries.collect::<anyhow::Result<Vec<_>>>()?;
        paths.retain(|path| path.extension().is_some_and(|e| e.eq_ignore_ascii_case(extension)));
        paths.sort();
        Ok(paths)
    })
}
