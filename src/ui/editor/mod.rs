//! The editor's screen: a bar, a side panel, and the map under the pointer.
//!
//! The screen changes the `Editor` directly, and returns a request for anything that needs a file
//! or another screen.

mod coaching;
mod dialogs;
mod fields;
mod import;
mod inspector;
mod map;
mod mission;
mod model_preview;
mod overlay;
mod overview;
mod plot;
mod shapes;
mod skin;
mod terrain;
#[cfg(test)]
mod tests;
mod time;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use egui::{
    Align, Button, Frame, Key, KeyboardShortcut, Layout, Modifiers, Panel, RichText, ScrollArea,
    TextStyle, Ui, vec2,
};

use super::theme::{self, GOLD, NIGHT};
use crate::editor::{Brush, Editor, Effect, Link, Piece, ShapeTool};
use crate::files::folders::Folders;
use crate::files::own::Skin;
use crate::ground::Shape;
use crate::sim::{Biome, Team, ThingKind};
use crate::terrain::{HeightMap, Scale};
use crate::view::{Lens, Orbit};
pub use dialogs::Dialogs;

/// What the editor's screen asks of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum EditorRequest {
    New,
    Open(PathBuf),
    Save(PathBuf),
    Recover,
    DiscardRecovery,
    UseMap(HeightMap, Vec<Shape>),
    /// Begins a new mission on ground that has been imported.
    Import(HeightMap, Biome),
    UseSkin(Arc<Skin>),
    Share,
    Rescale(Scale),
    AddHeadroom,
    Play,
    Leave,
    Quit,
}

/// What the left button does on the map.
#[derive(Clone, Debug, PartialEq)]
enum Tool {
    Sculpt,
    Select,
    Unit(String),
    Route,
    Place,
    ControlPoint,
    Thing(ThingKind),
    Trigger,
    Wormhole,
    Portal,
    Token,
    Shape(ShapeTool),
    /// Picks the pieces that the selected piece refers to.
    Link(Link),
}

pub struct EditorScreen {
    pub orbit: Orbit,
    pub dialogs: Dialogs,
    overview: overview::Overview,
    tool: Tool,
    brush: Brush,
    team: Team,
    selected: Option<Piece>,
    /// Whether the tool list was last forced open, and whether anything was selected then.
    palette: (bool, bool),
    gesture: map::Gesture,
    /// A scale that is still being dragged, on a map too large to rescale live.
    pending_scale: Option<Scale>,
    /// A name as it is being typed, which may not be a legal one yet.
    typed_name: Option<(Piece, String)>,
}

impl EditorScreen {
    pub fn new(editor: &Editor, folders: &Folders) -> Self {
        Self {
            orbit: Orbit::over(editor.terrain()),
            dialogs: Dialogs::new(folders),
            overview: Default::default(),
            tool: if editor.is_bare_terrain() { Tool::Sculpt } else { Tool::Select },
            brush: Brush { effect: Effect::Raise, radius_cells: 14.0, strength: 0.4 },
            team: Team::Blue,
            selected: None,
            palette: (true, false),
            gesture: map::Gesture::default(),
            pending_scale: None,
            typed_name: None,
        }
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        editor: &mut Editor,
        lens: Lens,
        seconds: f32,
    ) -> Option<EditorRequest> {
        let style = ui.style_mut();
        for (text, size) in
            [(TextStyle::Body, 15.0), (TextStyle::Button, 15.0), (TextStyle::Small, 13.0)]
        {
            style.text_styles.insert(text, egui::FontId::proportional(size));
        }
        style.spacing.item_spacing = vec2(6.0, 6.0);
        style.spacing.button_padding = vec2(9.0, 4.0);
        style.spacing.slider_width = 110.0;
        // Rows are as high as a button, so that a label lines up with the button after it.
        style.spacing.interact_size.y = 25.0;

        let screen = ui.max_rect();
        let mut request = self.dialogs.show(ui.ctx(), editor);
        if self.dialogs.is_open() {
            ui.disable();
        }
        let panel = Frame::new().fill(NIGHT).inner_margin(10);
        Panel::top("bar")
            .frame(panel)
            .show_inside(ui, |ui| request = self.bar(ui, editor).or(request.take()));
        self.selected.take_if(|piece| piece.position(&editor.mission).is_none());
        Panel::left("tools").frame(panel).exact_size(272.0).resizable(false).show_inside(
            ui,
            |ui| {
                ui.columns_const(|[left, right]| {
                    let sculpting = self.tool == Tool::Sculpt;
                    if choice(left, sculpting, "Terrain") {
                        self.tool = Tool::Sculpt;
                    }
                    if choice(right, !sculpting, "Battle") {
                        self.tool = Tool::Select;
                    }
                });
                ScrollArea::vertical().show(ui, |ui| match self.tool {
                    Tool::Sculpt => request = self.terrain_panel(ui, editor).or(request.take()),
                    _ => self.mission_panel(ui, editor),
                });
            },
        );
        let area = ui.available_rect_before_wrap();
        self.map(ui, screen, editor, lens, seconds);
        self.overview.show(ui, area, editor, &mut self.orbit);

        if editor.is_brushing()
            || ui.input(|input| input.pointer.any_down())
            || ui.ctx().text_edit_focused()
        {
            editor.refresh();
        } else {
            editor.end_gesture();
        }
        request
    }

    fn go_to(&mut self, editor: &Editor, piece: Piece) {
        let at = piece.position(&editor.mission).filter(|at| at.is_finite());
        self.orbit.centre_on(editor.terrain(), at.unwrap_or_default());
        self.selected = Some(piece);
        self.tool = Tool::Select;
    }

    fn bar(&mut self, ui: &mut Ui, editor: &mut Editor) -> Option<EditorRequest> {
        let (command, shifted) = (Modifiers::COMMAND, Modifiers::COMMAND | Modifiers::SHIFT);
        // The Shift chords come first, because egui's plain shortcuts also match with Shift held.
        let chords = [
            (shifted, Key::S),
            (shifted, Key::Z),
            (command, Key::S),
            (command, Key::Z),
            (command, Key::O),
            (command, Key::Enter),
        ];
        let [save_as, redo, save, undo, open, play] = chords.map(|(modifiers, key)| {
            ui.is_enabled()
                && ui.input_mut(|input| {
                    input.consume_shortcut(&KeyboardShortcut::new(modifiers, key))
                })
        });
        let mut request = None;
        ui.horizontal(|ui| {
            if ui.button("New").clicked() {
                request = self.dialogs.guard(editor, EditorRequest::New);
            }
            if ui.button("Open…").clicked() || open {
                self.dialogs.pick_file();
            }
            if ui.button("Save").clicked() || save {
                request = self.dialogs.save(editor);
            }
            if ui.button("Save as…").clicked() || save_as {
                self.dialogs.save_as(editor);
            }
            if ui
                .button("Share")
                .on_hover_text("Packs all of it into one file, for a friend.")
                .clicked()
            {
                request = Some(EditorRequest::Share);
            }
            ui.add_space(12.0);
            if ui.add_enabled(editor.can_undo(), Button::new("Undo")).clicked() || undo {
                editor.undo();
            }
            if ui.add_enabled(editor.can_redo(), Button::new("Redo")).clicked() || redo {
                editor.redo();
            }
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if ui.button("Title screen").clicked() {
                    request = self.dialogs.guard(editor, EditorRequest::Leave);
                }
                let button = Button::new("▶ Play").fill(ui.visuals().selection.bg_fill);
                if ui.add(button.min_size(vec2(110.0, 0.0))).clicked() || play {
                    request = Some(EditorRequest::Play);
                }
                if editor.is_unsaved() {
                    ui.label(RichText::new("unsaved").small().color(GOLD));
                }
                let name = editor.path().and_then(Path::file_name).unwrap_or_default();
                ui.add(egui::Label::new(RichText::new(name.to_string_lossy()).weak()).truncate());
            });
        });
        request
    }
}

/// One of a set of buttons, as wide as its column. Returns whether it was pressed.
fn choice(ui: &mut Ui, chosen: bool, text: &str) -> bool {
    ui.add(Button::new(text).selected(chosen).min_size(vec2(ui.available_width(), 26.0))).clicked()
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(6.0);
    ui.label(theme::subheading(text));
}
