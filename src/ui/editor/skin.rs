//! The page on which a mission gets models and sounds of its own.

use std::collections::BTreeMap;
use std::f32::consts::FRAC_PI_2;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use egui::{Button, RichText, ScrollArea, Sense, Slider, Ui, vec2};
use glam::{Affine3A, Vec2, Vec3};

use super::{heading, model_preview};
use crate::editor::Editor;
use crate::files::own::{self, Skin};
use crate::files::{Mesh, assets, model};
use crate::ui::canvas::capitalised;
use crate::ui::picker::Picker;
use crate::ui::theme::{GOLD, ROUNDING};

const SIZES: RangeInclusive<f32> = 0.25..=3.0;
const PREVIEW: egui::Vec2 = vec2(480.0, 250.0);
const LIST: egui::Vec2 = vec2(200.0, 400.0);
const RADIANS_PER_POINT: f32 = 0.01;

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Model(&'static str),
    Sound(&'static str),
}

pub struct SkinPage {
    pub skin: Skin,
    pub picker: Picker,
    folder: PathBuf,
    usual: BTreeMap<&'static str, Vec<Mesh>>,
    /// The models that the mission uses come first.
    slots: Vec<Slot>,
    chosen: Slot,
    turn: Vec2,
    /// What was wrong with the last file.
    notes: Vec<String>,
}

impl SkinPage {
    pub fn new(editor: &Editor, folder: PathBuf) -> Self {
        let usual = assets::models();
        let is_used = |name: &str| {
            editor.mission.units.iter().any(|unit| {
                let of_its_team = format!("{}-{}", unit.kind, unit.team.name());
                name == if usual.contains_key(&*of_its_team) { &of_its_team } else { &unit.kind }
            })
        };
        let mut names: Vec<_> = usual.keys().copied().collect();
        names.sort_by_key(|name| !is_used(name));
        let sounds = own::sound_names().into_iter().map(Slot::Sound);
        let slots: Vec<_> = names.into_iter().map(Slot::Model).chain(sounds).collect();
        Self {
            skin: Skin::clone(editor.skin()),
            picker: Picker::default(),
            folder,
            usual,
            chosen: slots[0],
            slots,
            turn: Vec2::new(2.3, 0.4),
            notes: Vec::new(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            ui.allocate_ui(LIST, |ui| ui.vertical(|ui| self.list(ui)));
            ui.vertical(|ui| {
                ui.set_width(PREVIEW.x);
                match self.chosen {
                    Slot::Model(name) => self.model(ui, name),
                    Slot::Sound(name) => self.sound(ui, name),
                }
                self.file_buttons(ui);
                ScrollArea::vertical().id_salt("notes").max_height(60.0).show(ui, |ui| {
                    self.notes
                        .iter()
                        .for_each(|note| _ = ui.label(RichText::new(note).size(13.0).color(GOLD)));
                });
            });
        });
    }

    /// Puts a file in the slot that is chosen.
    pub fn take_file(&mut self, path: &Path) {
        self.folder = path.with_file_name("");
        let warnings = match self.chosen {
            Slot::Model(name) => own::model(path).map(|mut import| {
                stand_in(&mut import.meshes, &self.usual[name], 1.0);
                self.skin.models.insert(name.into(), import.meshes);
                import.warnings
            }),
            Slot::Sound(name) => own::sound(path).map(|mut variants| {
                let first = variants.swap_remove(0);
                self.skin.sounds.insert(name.into(), first.clip);
                first.warnings
            }),
        };
        let file = path.file_name().unwrap_or_default().display();
        let notes = warnings.unwrap_or_else(|error| vec![format!("{error:#}")]);
        self.notes = notes.iter().map(|note| format!("{file}: {note}")).collect();
    }

    fn is_replaced(&self, slot: Slot) -> bool {
        match slot {
            Slot::Model(name) => self.skin.models.contains_key(name),
            Slot::Sound(name) => self.skin.sounds.contains_key(name),
        }
    }

    fn list(&mut self, ui: &mut Ui) {
        let shows_sounds = matches!(self.chosen, Slot::Sound(_));
        let of_kind = |sounds: bool| {
            self.slots.iter().copied().filter(move |slot| matches!(slot, Slot::Sound(_)) == sounds)
        };
        let mut clicked = None;
        ui.horizontal(|ui| {
            for (name, sounds) in [("Models", false), ("Sounds", true)] {
                if ui.add(Button::new(name).selected(sounds == shows_sounds)).clicked() {
                    clicked = of_kind(sounds).next();
                }
            }
        });
        ScrollArea::vertical()
            .id_salt(shows_sounds)
            .min_scrolled_height(LIST.y - 40.0)
            .max_height(LIST.y - 40.0)
            .show(ui, |ui| {
                for slot @ (Slot::Model(name) | Slot::Sound(name)) in of_kind(shows_sounds) {
                    let note =
                        RichText::new(if self.is_replaced(slot) { "yours" } else { "" }).small();
                    let button = Button::selectable(
                        slot == self.chosen,
                        capitalised(name).replace('-', " "),
                    );
                    if ui
                        .add(button.right_text(note.color(GOLD)).min_size(vec2(LIST.x - 14.0, 0.0)))
                        .clicked()
                    {
                        clicked = Some(slot);
                    }
                }
            });
        if let Some(slot) = clicked {
            self.chosen = slot;
            self.notes.clear();
        }
    }

    fn model(&mut self, ui: &mut Ui, name: &'static str) {
        let (frame, response) = ui.allocate_exact_size(PREVIEW, Sense::DRAG);
        self.turn +=
            Vec2::new(response.drag_delta().x, response.drag_delta().y) * RADIANS_PER_POINT;
        let (usual, painter) = (&self.usual[name], ui.painter().with_clip_rect(frame));
        painter.rect_filled(frame, ROUNDING, ui.visuals().widgets.inactive.bg_fill);
        model_preview::paint(
            &painter,
            frame,
            self.skin.models.get(name).unwrap_or(usual),
            usual,
            self.turn,
        );

        let Some(meshes) = self.skin.models.get_mut(name) else {
            ui.weak("This is the usual one. Drag it to look round it.");
            return;
        };
        let mut size = model::extent(meshes).1 / model::extent(usual).1;
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = 120.0;
            for (text, axis) in [("Turn", Vec3::Y), ("Tip", Vec3::X), ("Roll", Vec3::Z)] {
                if ui.button(text).on_hover_text("By a quarter.").clicked() {
                    model::transform(meshes, Affine3A::from_axis_angle(axis, FRAC_PI_2));
                    stand_in(meshes, usual, size);
                }
            }
            let slider = Slider::new(&mut size, SIZES).logarithmic(true).max_decimals(2);
            if ui
                .add(slider.prefix("× ").text("size"))
                .on_hover_text("It changes only the picture.")
                .changed()
            {
                stand_in(meshes, usual, size);
            }
        });
    }

    fn sound(&self, ui: &mut Ui, name: &str) {
        heading(ui, &capitalised(name).replace('-', " "));
        match self.skin.sounds.get(name) {
            Some(clip) => ui.label(format!(
                "Yours lasts {:.1} s.",
                clip.samples.len() as f32 / clip.rate as f32
            )),
            None => ui.weak("This is the usual one."),
        };
    }

    fn file_buttons(&mut self, ui: &mut Ui) {
        ui.horizontal(|ui| {
            if ui.button("Choose a file…").clicked() {
                let (kind, extensions) = match self.chosen {
                    Slot::Model(_) => ("Models", own::MODEL_EXTENSIONS),
                    Slot::Sound(_) => ("Sounds", own::SOUND_EXTENSIONS),
                };
                self.picker.ask_to_open(self.folder.clone(), kind, extensions.into());
            }
            if ui
                .add_enabled(self.is_replaced(self.chosen), Button::new("Use the usual one"))
                .clicked()
            {
                match self.chosen {
                    Slot::Model(name) => _ = self.skin.models.remove(name),
                    Slot::Sound(name) => _ = self.skin.sounds.remove(name),
                }
            }
        });
    }
}

/// Fits a model in the usual one's place, with its foot as low, so that it does not float.
fn stand_in(meshes: &mut [Mesh], usual: &[Mesh], size: f32) {
    model::fit(meshes, usual, size);
    let drop_m = model::bounds(usual).0.y - model::bounds(meshes).0.y;
    model::transform(meshes, Affine3A::from_translation(Vec3::Y * drop_m));
}
