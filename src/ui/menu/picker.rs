//! Picks a save from anywhere on the disk.

use egui::{Align2, Context};
use egui_file_dialog::{DialogState, FileDialog};

use super::Request;
use crate::files::save::EXTENSION;

#[derive(Default)]
pub struct Picker(Option<FileDialog>);

impl Picker {
    pub fn open(&mut self, folder: std::path::PathBuf) {
        const FILTER: &str = "Saved battles";
        let mut dialog = FileDialog::new()
            .initial_directory(folder)
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([800.0, 420.0])
            .add_file_filter_extensions(FILTER, vec![EXTENSION])
            .default_file_filter(FILTER);
        dialog.pick_file();
        self.0 = Some(dialog);
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Returns whether it was open.
    pub fn close(&mut self) -> bool {
        self.0.take().is_some()
    }

    pub(super) fn show(&mut self, context: &Context) -> Option<Request> {
        let dialog = self.0.as_mut()?;
        dialog.update(context);
        let picked = dialog.take_picked();
        self.0.take_if(|dialog| *dialog.state() != DialogState::Open);
        picked.map(Request::Load)
    }
}
