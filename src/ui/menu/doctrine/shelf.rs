//! Doctrines as files: exporting this one, and taking on another.

use std::path::PathBuf;

use egui::{Button, Context, Label, RichText, ScrollArea, Ui, vec2};

use super::DoctrineRequest;
use crate::ui::canvas::counted;
use crate::ui::menu::{Form, Request};
use crate::ui::picker::Picker;
use crate::ui::theme::GOLD;

#[derive(Default)]
pub struct Shelf {
    pub folder: PathBuf,
    /// The doctrine files, each with its number of examples or the reason that it cannot be read.
    pub files: Vec<(PathBuf, anyhow::Result<usize>)>,
    pub(super) picker: Picker,
}

impl Shelf {
    pub fn is_browsing(&self) -> bool {
        self.picker.is_open()
    }

    pub(super) fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        form.button(ui, "Export a copy", Request::Doctrine(DoctrineRequest::Export));
        let browse = Button::new("Import a file…").right_text("");
        let browse = ui.add(browse.min_size(vec2(ui.available_width(), 34.0)));
        form.enlist(&browse);
        if browse.clicked() {
            self.picker.ask_to_open(self.folder.clone(), "Doctrines", vec!["toml"]);
        }
        let note = match self.files.is_empty() {
            true => "Exported doctrines, and those that you are given, go in",
            false => "Choose one to take it on in place of yours, which is first kept in",
        };
        ui.label(RichText::new(note).small().weak());
        let folder = RichText::new(self.folder.display().to_string()).monospace().size(12.0);
        ui.add(Label::new(folder).wrap());
        ScrollArea::vertical().auto_shrink(false).show(ui, |ui| {
            for (path, count) in &self.files {
                let name = path.file_stem().unwrap_or_default().to_string_lossy();
                let note = count.as_ref().map_or(String::new(), |&n| counted(n, "example"));
                let button = Button::new(RichText::new(name).size(16.0))
                    .right_text(RichText::new(note).small().weak())
                    .truncate()
                    .min_size(vec2(ui.available_width(), 30.0));
                let request = Request::Doctrine(DoctrineRequest::TakeOn(path.clone()));
                form.on_click(ui.add_enabled(count.is_ok(), button), request);
                if let Err(error) = count {
                    ui.label(RichText::new(error.root_cause().to_string()).small().color(GOLD));
                }
            }
        });
    }

    pub(super) fn show_dialog(&mut self, context: &Context, form: &mut Form) {
        if let Some(path) = self.picker.show(context) {
            form.request = Some(Request::Doctrine(DoctrineRequest::TakeOn(path)));
        }
    }
}
