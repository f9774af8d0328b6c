//! The rows of the bar that export the film.

use std::path::PathBuf;

use egui::{Button, ProgressBar, RichText, Ui, vec2};
use glam::{UVec2, Vec2Swizzles};

use crate::files::settings::Quality;
use crate::files::video::Format;
use crate::ui::menu::{Form, Request};
use crate::ui::theme::GOLD;

const PRODUCTS: [(&str, &str); 3] = [("mp4", "Video"), ("gif", "Looping GIF"), ("png", "Still")];
const SIZES: [(UVec2, &str); 2] =
    [(UVec2::new(1280, 720), "720p"), (UVec2::new(1920, 1080), "1080p")];
const SHAPES: [(bool, &str); 2] = [(false, "Wide"), (true, "Upright")];
const QUALITIES: [(Quality, &str); 3] =
    [(Quality::Low, "Low"), (Quality::Medium, "Medium"), (Quality::High, "High")];

#[derive(Clone, Debug, PartialEq)]
pub enum ExportState {
    Idle,
    /// `share` is how much of it has been drawn.
    Running {
        path: PathBuf,
        share: f32,
    },
    Done(PathBuf),
    Failed(String),
}

pub struct ExportForm {
    pub(super) is_open: bool,
    pub extension: &'static str,
    wide_size: UVec2,
    is_upright: bool,
    pub quality: Quality,
    pub state: ExportState,
}

impl Default for ExportForm {
    fn default() -> Self {
        Self {
            is_open: false,
            extension: PRODUCTS[0].0,
            wide_size: SIZES[0].0,
            is_upright: false,
            quality: Quality::High,
            state: ExportState::Idle,
        }
    }
}

impl ExportForm {
    pub fn is_running(&self) -> bool {
        matches!(self.state, ExportState::Running { .. })
    }

    pub fn size(&self) -> UVec2 {
        let wide = if self.is_a_gif() { Format::Gif.usual_size() } else { self.wide_size };
        if self.is_upright { wide.yx() } else { wide }
    }

    fn is_a_gif(&self) -> bool {
        self.extension == "gif"
    }

    pub(super) fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.separator();
        ui.add_enabled_ui(!self.is_running(), |ui| {
            ui.horizontal(|ui| {
                choose(ui, &mut self.extension, &PRODUCTS);
                ui.add_enabled_ui(!self.is_a_gif(), |ui| choose(ui, &mut self.wide_size, &SIZES));
                choose(ui, &mut self.is_upright, &SHAPES);
                choose(ui, &mut self.quality, &QUALITIES);
            });
        });
        ui.horizontal(|ui| self.show_progress(ui, form));
    }

    /// Returns whether an export was running.
    pub fn cancel(&mut self) -> bool {
        let was_running = self.is_running();
        if was_running {
            self.state = ExportState::Idle;
        }
        was_running
    }

    fn show_progress(&mut self, ui: &mut Ui, form: &mut Form) {
        let text = if self.is_running() { "Cancel" } else { "Make the file" };
        let button = Button::new(text).fill(ui.visuals().selection.bg_fill);
        let response = ui.add(button.min_size(vec2(130.0, 30.0)));
        if !self.is_running() {
            form.on_click(response, Request::ExportFilm);
        } else if response.clicked() {
            self.cancel();
        }
        let note = |ui: &mut Ui, text: RichText| ui.add(egui::Label::new(text.small()).wrap());
        match &self.state {
            ExportState::Idle if self.is_a_gif() => note(
                ui,
                "It is the best 10 s or less. Trim the film to choose them yourself.".into(),
            ),
            ExportState::Idle => return,
            ExportState::Running { share, .. } => {
                ui.add(ProgressBar::new(*share).show_percentage())
            }
            ExportState::Done(path) => {
                form.on_click(ui.button("Show the folder"), Request::ShowFolderOf(path.clone()));
                note(ui, format!("Kept as {}", path.display()).into())
            }
            ExportState::Failed(why) => note(ui, RichText::new(why).color(GOLD)),
        };
    }
}

fn choose<T: Copy + PartialEq>(ui: &mut Ui, chosen: &mut T, choices: &[(T, &str)]) {
    for &(choice, name) in choices {
        ui.selectable_value(chosen, choice, name);
    }
    ui.add_space(14.0);
}
