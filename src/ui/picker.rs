//! Picks a file from anywhere on the disk.

use std::path::PathBuf;

use egui::{Align2, Context};
use egui_file_dialog::{DialogState, FileDialog};

#[derive(Default)]
pub struct Picker(Option<FileDialog>);

fn dialog(folder: PathBuf) -> FileDialog {
    let dialog = FileDialog::new().initial_directory(folder);
    dialog.anchor(Align2::CENTER_CENTER, [0.0, 0.0]).default_size([800.0, 420.0])
}

impl Picker {
    pub(super) fn ask_to_open(
        &mut self,
        folder: PathBuf,
        kind: &str,
        extensions: Vec<&'static str>,
    ) {
        let dialog = dialog(folder).add_file_filter_extensions(kind, extensions);
        self.0.insert(dialog.default_file_filter(kind)).pick_file();
    }

    /// `kinds` are file types, as (label, extension). The type that matches `name` is chosen at
    /// first.
    pub(super) fn ask_to_save(&mut self, folder: PathBuf, name: &str, kinds: &[(&str, &str)]) {
        let mut dialog = dialog(folder);
        for (kind, extension) in kinds {
            dialog = dialog.add_save_extension(kind, extension);
            if name.ends_with(extension) {
                dialog = dialog.default_save_extension(kind);
            }
        }
        self.0.insert(dialog.default_file_name(name)).save_file();
    }

    pub fn is_open(&self) -> bool {
        self.0.is_some()
    }

    /// Closes the dialog, and returns whether it was open.
    pub fn close(&mut self) -> bool {
        self.0.take().is_some()
    }

    /// Shows the dialog, which closes when a file is picked or the player cancels.
    pub(super) fn show(&mut self, context: &Context) -> Option<PathBuf> {
        let dialog = self.0.as_mut()?;
        // The dialog's rows assume egui's smaller default buttons, so their height is raised to fit
        // ours.
        let ours = context.global_style();
        context.global_style_mut(|style| style.spacing.interact_size.y = 33.0);
        dialog.update(context);
        context.set_global_style(ours);
        let picked = dialog.take_picked();
        self.0.take_if(|dialog| *dialog.state() != DialogState::Open);
        picked
    }
}
