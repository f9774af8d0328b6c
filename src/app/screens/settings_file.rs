//! The settings' file, which is written only when they have changed.

use std::path::PathBuf;

use crate::files::settings::Settings;

pub struct SettingsFile {
    path: PathBuf,
    /// It is `None` until there is a file, so that the first run leaves one to edit.
    stored: Option<Settings>,
}

impl SettingsFile {
    /// `settings` are those that were read from the file, or the defaults if it could not be read.
    pub fn new(path: PathBuf, settings: &Settings) -> Self {
        Self { stored: path.exists().then(|| settings.clone()), path }
    }

    pub fn store(&mut self, settings: &Settings) -> anyhow::Result<()> {
        if self.stored.as_ref() != Some(settings) {
            settings.write(&self.path)?;
            self.stored = Some(settings.clone());
        }
        Ok(())
    }
}
