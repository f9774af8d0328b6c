//! The editor's dialogs: pick a file, save first, recover lost work, and the larger pages.

use std::path::{Path, PathBuf};

use egui::{Context, Frame, Modal, Ui};

use super::EditorRequest;
use super::import::ImportPage;
use super::skin::SkinPage;
use crate::editor::Editor;
use crate::files::folders::{self, Folders};
use crate::files::{self, bundle, heightmap};
use crate::ground::caves_and_arches;
use crate::terrain::{Landscape, Terrain};
use crate::ui::generator::GeneratorPanel;
use crate::ui::picker::Picker;
use crate::ui::theme;

#[derive(Default)]
enum Showing {
    #[default]
    Nothing,
    Opening,
    Saving,
    /// Asks whether to save before this request, which would lose the work.
    Unsaved(EditorRequest),
    /// An import waits for the answer, as it would be kept over the work that is on offer.
    Recovery(Option<Box<ImportPage>>),
    Generator,
    Import(Box<ImportPage>),
    Skin(Box<SkinPage>),
}

pub struct Dialogs {
    showing: Showing,
    folders: Folders,
    /// The folder of the last mission picked.
    folder: Option<PathBuf>,
    picker: Picker,
    generator: GeneratorPanel,
    /// The request to carry out once the work is saved.
    once_saved: Option<EditorRequest>,
}

fn modal<T>(context: &Context, title: &str, contents: impl FnOnce(&mut Ui) -> T) -> T {
    let frame = Frame::new().fill(theme::NIGHT).corner_radius(14).inner_margin(22);
    let titled = |ui: &mut Ui| {
        // Rows are as high as a button, so that labels and sliders line up with buttons.
        ui.spacing_mut().interact_size.y = 32.0;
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

/// Gives an extension to a name typed without one, and a number too if that file already exists.
fn with_extension(mut path: PathBuf, editor: &Editor) -> PathBuf {
    if path
        .extension()
        .is_some_and(|own| own.eq_ignore_ascii_case("toml") || own.eq_ignore_ascii_case("png"))
    {
        return path;
    }
    let stem = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let extension = if editor.is_bare_terrain() { "png" } else { "toml" };
    path.set_file_name(format!("{stem}.{extension}"));
    if path.exists() {
        folders::unused_name(path.parent().unwrap_or(&path), &stem, extension)
    } else {
        path
    }
}

impl Dialogs {
    pub fn new(folders: &Folders) -> Self {
        Self {
            showing: Showing::Nothing,
            folders: folders.clone(),
            folder: None,
            picker: Picker::default(),
            generator: GeneratorPanel::default(),
            once_saved: None,
        }
    }

    pub fn is_open(&self) -> bool {
        !matches!(self.showing, Showing::Nothing)
    }

    /// Returns the request, unless there is unsaved work to ask about first.
    pub fn guard(&mut self, editor: &Editor, request: EditorRequest) -> Option<EditorRequest> {
        if !editor.is_unsaved() {
            return Some(request);
        }
        self.showing = Showing::Unsaved(request);
        None
    }

    pub fn offer_recovery(&mut self) {
        self.showing = Showing::Recovery(None);
    }

    pub(super) fn generate(&mut self) {
        self.showing = Showing::Generator;
    }

    pub fn import(&mut self, path: PathBuf, import: heightmap::Import) {
        let page = ImportPage::new(path, import).into();
        match &mut self.showing {
            Showing::Recovery(waiting) => *waiting = Some(page),
            showing => *showing = Showing::Import(page),
        }
    }

    pub(super) fn dress(&mut self, editor: &Editor) {
        self.showing = Showing::Skin(SkinPage::new(editor, self.folders.downloads()).into());
    }

    /// Returns whether a page took a file that was dropped on the window.
    pub fn take_dropped(&mut self, path: &Path) -> bool {
        let Showing::Skin(page) = &mut self.showing else { return false };
        page.take_file(path);
        true
    }

    pub(super) fn pick_download(&mut self) {
        self.picker.ask_to_open(
            self.folders.downloads(),
            "Elevation files",
            heightmap::EXTENSIONS.into(),
        );
        self.showing = Showing::Opening;
    }

    pub(super) fn pick_file(&mut self) {
        let extensions =
            heightmap::EXTENSIONS.iter().copied().chain(["toml", bundle::EXTENSION]).collect();
        let folder = self.folder.clone().unwrap_or(self.folders.missions());
        self.picker.ask_to_open(folder, "Missions and terrains", extensions);
        self.showing = Showing::Opening;
    }

    pub(super) fn save(&mut self, editor: &Editor) -> Option<EditorRequest> {
        let known = editor.path().map(|path| EditorRequest::Save(path.into()));
        if known.is_none() {
            self.save_as(editor);
        }
        known
    }

    pub(super) fn save_as(&mut self, editor: &Editor) {
        let (name, usual) = match editor.is_bare_terrain() {
            true => ("island.png".into(), self.folders.terrains()),
            false => (editor.file_name(), self.folders.missions()),
        };
        let kinds = [("Mission", "toml"), ("Terrain", "png")];
        self.picker.ask_to_save(self.folder.clone().unwrap_or(usual), &name, &kinds);
        self.showing = Showing::Saving;
    }

    pub(super) fn show(&mut self, context: &Context, editor: &Editor) -> Option<EditorRequest> {
        let escaped = context.input(|input| input.key_pressed(egui::Key::Escape));
        let mut showing = std::mem::take(&mut self.showing);
        let (request, stays) = match &mut showing {
            // If the save failed or was cancelled, the waiting request is dropped to keep the work.
            Showing::Nothing => (self.once_saved.take().filter(|_| !editor.is_unsaved()), false),
            Showing::Opening | Showing::Saving => {
                let picked = self.picker.show(context);
                let stays = self.picker.is_open();
                // A terrain's folder is not remembered, or the next mission would be saved there.
                let mission = picked.as_deref().filter(|path| files::extension(path) == "toml");
                self.folder =
                    mission.and_then(Path::parent).map(PathBuf::from).or(self.folder.take());
                match showing {
                    Showing::Saving => (
                        picked.map(|path| EditorRequest::Save(with_extension(path, editor))),
                        stays,
                    ),
                    _ => (
                        picked.and_then(|path| self.guard(editor, EditorRequest::Open(path))),
                        stays,
                    ),
                }
            }
            Showing::Unsaved(request) => match modal(context, "Save your work first?", |ui| {
                buttons(ui, ["Save", "Discard it", "Cancel"])
            }) {
                [true, ..] => {
                    self.once_saved = Some(request.clone());
                    (self.save(editor), false)
                }
                [_, discard, cancel] => {
                    (discard.then(|| request.clone()), !(discard || cancel || escaped))
                }
            },
            Showing::Recovery(waiting) => {
                let title = "The editor closed with unsaved work";
                let [recover, discard] =
                    modal(context, title, |ui| buttons(ui, ["Recover it", "Discard it"]));
                if let Some(page) = waiting.take_if(|_| discard) {
                    self.showing = Showing::Import(page);
                }
                (
                    recover
                        .then_some(EditorRequest::Recover)
                        .or(discard.then_some(EditorRequest::DiscardRecovery)),
                    !(recover || discard),
                )
            }
            Showing::Import(page) => {
                let [chosen, cancel] = modal(context, "Import a place", |ui| {
                    page.show(ui);
                    buttons(ui, ["Use this ground", "Cancel"])
                });
                (
                    chosen.then(|| EditorRequest::Import(page.map(), page.biome)),
                    !(chosen || cancel || escaped),
                )
            }
            Showing::Skin(page) if page.picker.is_open() => {
                page.picker.show(context).into_iter().for_each(|path| page.take_file(&path));
                (None, true)
            }
            Showing::Skin(page) => {
                let [done, cancel] = modal(context, "This mission's models and sounds", |ui| {
                    page.show(ui);
                    buttons(ui, ["Use these", "Cancel"])
                });
                (
                    done.then(|| EditorRequest::UseSkin(page.skin.clone().into())),
                    !(done || cancel || escaped),
                )
            }
            Showing::Generator => {
                let [chosen, cancel] = modal(context, "Generate islands", |ui| {
                    self.generator.show(ui);
                    buttons(ui, ["Use this map", "Cancel"])
                });
                let use_map = |landscape: Landscape| {
                    let terrain: Terrain =
                        landscape.generate().try_into().expect("a generated map");
                    EditorRequest::UseMap(
                        terrain.map().clone(),
                        caves_and_arches(&terrain, &landscape),
                    )
                };
                (
                    chosen.then(|| use_map(self.generator.landscape())),
                    !(chosen || cancel || escaped),
                )
            }
        };
        if stays {
            self.showing = showing;
        }
        request
    }
}
