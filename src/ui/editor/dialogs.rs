//! The editor's questions: which file, whether to save first, whether to recover, and which islands.

use std::path::{Path, PathBuf};

use egui::{Align2, Context, Frame, Modal, Ui};
use egui_file_dialog::{DialogState, FileDialog};

use super::Wish;
use crate::editor::Editor;
use crate::files::heightmap;
use crate::ui::{GeneratorPanel, theme};

#[derive(Default)]
enum Showing {
    #[default]
    Nothing,
    Opening(FileDialog),
    Saving(FileDialog),
    /// Before something that would lose the work.
    Unsaved(Wish),
    Recovery,
    Generator,
}

pub struct Dialogs {
    showing: Showing,
    folder: PathBuf,
    generator: GeneratorPanel,
    /// What waits for the work to be saved.
    once_saved: Option<Wish>,
}

fn modal<T>(context: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(theme::NIGHT).corner_radius(14).inner_margin(22);
    let titled = |ui: &mut Ui| {
        ui.label(egui::RichText::new(title).size(24.0));
        contents(ui)
    };
    Modal::new(egui::Id::new(title)).frame(frame).show(context, titled).inner
}

/// Which of a row of buttons was pressed.
fn buttons<const N: usize>(ui: &mut Ui, names: [&str; N]) -> [bool; N] {
    ui.add_space(8.0);
    ui.horizontal(|ui| names.map(|name| ui.button(name).clicked())).inner
}

impl Dialogs {
    pub fn new(folder: &Path) -> Self {
        Self {
            showing: Showing::Nothing,
            folder: folder.into(),
            generator: GeneratorPanel::default(),
            once_saved: None,
        }
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.showing, Showing::Nothing)
    }

    /// The wish itself, unless there is unsaved work to ask about first.
    pub fn guard(&mut self, editor: &Editor, wish: Wish) -> Option<Wish> {
        if !editor.is_unsaved() {
            return Some(wish);
        }
        self.showing = Showing::Unsaved(wish);
        None
    }

    pub fn offer_recovery(&mut self) {
        self.showing = Showing::Recovery;
    }

    pub(super) fn generate(&mut self) {
        self.showing = Showing::Generator;
    }

    fn file_dialog(&self) -> FileDialog {
        FileDialog::new()
            .initial_directory(self.folder.clone())
            .anchor(Align2::CENTER_CENTER, [0.0, 0.0])
            .default_size([800.0, 420.0])
    }

    pub(super) fn pick_file(&mut self) {
        const FILTER: &str = "Missions and terrains";
        let extensions = heightmap::EXTENSIONS.iter().copied().chain(["toml"]).collect();
        let mut dialog = self
            .file_dialog()
            .add_file_filter_extensions(FILTER, extensions)
            .default_file_filter(FILTER);
        dialog.pick_file();
        self.showing = Showing::Opening(dialog);
    }

    pub(super) fn save(&mut self, editor: &Editor) -> Option<Wish> {
        let known = editor.path().map(|path| Wish::Save(path.into()));
        if known.is_none() {
            self.save_as(editor);
        }
        known
    }

    pub(super) fn save_as(&mut self, editor: &Editor) {
        let (usual, name) = if editor.is_bare_terrain() {
            ("Terrain", "island.png")
        } else {
            ("Mission", "mission.toml")
        };
        let dialog = self
            .file_dialog()
            .add_save_extension("Mission", "toml")
            .add_save_extension("Terrain", "png");
        let mut dialog = dialog.default_save_extension(usual).default_file_name(name);
        dialog.save_file();
        self.showing = Showing::Saving(dialog);
    }

    pub(super) fn show(&mut self, context: &Context, editor: &Editor) -> Option<Wish> {
        let escaped = context.input(|input| input.key_pressed(egui::Key::Escape));
        let mut showing = std::mem::take(&mut self.showing);
        let (wish, stays) = match &mut showing {
            // A save that failed or was cancelled lets nothing else happen.
            Showing::Nothing => (self.once_saved.take().filter(|_| !editor.is_unsaved()), false),
            Showing::Opening(dialog) | Showing::Saving(dialog) => {
                dialog.update(context);
                let (picked, stays) = (dialog.take_picked(), *dialog.state() == DialogState::Open);
                self.folder =
                    picked.as_deref().and_then(Path::parent).unwrap_or(&self.folder).into();
                match showing {
                    Showing::Saving(_) => (picked.map(Wish::Save), stays),
                    _ => (picked.and_then(|path| self.guard(editor, Wish::Open(path))), stays),
                }
            }
            Showing::Unsaved(wish) => match modal(context, "Save your work first?", |ui| {
                buttons(ui, ["Save", "Discard it", "Cancel"])
            }) {
                [true, ..] => {
                    self.once_saved = Some(wish.clone());
                    (self.save(editor), false)
                }
                [_, discard, cancel] => {
                    (discard.then(|| wish.clone()), !(discard || cancel || escaped))
                }
            },
            Showing::Recovery => {
                let title = "The editor closed with unsaved work";
                let [recover, discard] =
                    modal(context, title, |ui| buttons(ui, ["Recover it", "Discard it"]));
                (
                    recover.then_some(Wish::Recover).or(discard.then_some(Wish::DiscardRecovery)),
                    !(recover || discard),
                )
            }
            Showing::Generator => {
                let [chosen, cancel] = modal(context, "Generate islands", |ui| {
                    self.generator.show(ui);
                    buttons(ui, ["Use this map", "Cancel"])
                });
                (chosen.then(|| Wish::UseMap(self.generator.map())), !(chosen || cancel || escaped))
            }
        };
        if stays {
            self.showing = showing;
        }
        wish
    }
}
