//! The saved battles, each with its picture.

use std::path::{Path, PathBuf};

use egui::{Align, Layout, RichText, ScrollArea, TextureHandle, Ui, Vec2, vec2};

use super::{Form, Request, texture};
use crate::files::bundle;
use crate::files::save::{self, Entry, Summary};
use crate::sim::Outcome;
use crate::ui::canvas::{capitalised, counted};
use crate::ui::picker::Picker;
use crate::ui::theme::GOLD;

const THUMBNAIL: Vec2 = vec2(144.0, 81.0);

struct Card {
    entry: Entry,
    thumbnail: Option<TextureHandle>,
}

impl Card {
    fn new(entry: Entry) -> Self {
        Self { entry, thumbnail: None }
    }

    /// The file and a few words on it, if it can be read.
    fn headline(&self) -> Option<(&Path, String)> {
        let summary = self.entry.summary.as_ref().ok()?;
        Some((&self.entry.path, format!("{}, {}", summary.title, summary.present)))
    }

    fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        let Entry { path, written, summary } = &self.entry;
        let (rect, _) = ui.allocate_exact_size(THUMBNAIL, egui::Sense::hover());
        ui.painter().rect_filled(rect, 5, ui.visuals().extreme_bg_color);
        if let Ok(Summary { thumbnail: Some(picture), .. }) = summary {
            let texture = self.thumbnail.get_or_insert_with(|| texture(ui, picture));
            egui::Image::new(&*texture).corner_radius(5).paint_at(ui, rect);
        }
        ui.vertical(|ui| {
            ui.set_width(370.0);
            ui.spacing_mut().item_spacing.y = 4.0;
            ui.label(capitalised(&path.file_stem().unwrap_or_default().to_string_lossy()));
            match summary {
                Ok(summary) => ui.label(RichText::new(describe(summary)).small()),
                Err(error) => {
                    ui.label(RichText::new(capitalised(&format!("{error}"))).small().color(GOLD))
                }
            };
            let age =
                written.elapsed().map_or("dated in the future".into(), |age| ago(age.as_secs()));
            ui.label(RichText::new(age).small().weak());
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let load = ui.add_enabled(summary.is_ok(), egui::Button::new("Load"));
            form.on_click(load, Request::Load(path.clone()));
        });
    }
}

fn describe(Summary { title, present, takes, outcome, .. }: &Summary) -> String {
    let outcome = match outcome {
        Some(Outcome::Won) => ", won",
        Some(Outcome::Lost) => ", lost",
        None => "",
    };
    format!("{title} at {present}, {}{outcome}", counted(*takes, "take"))
}

fn ago(seconds: u64) -> String {
    let unit = [(86_400, "day"), (3600, "hour"), (60, "minute")]
        .into_iter()
        .find(|&(length, _)| seconds >= length);
    unit.map_or("just now".into(), |(length, name)| {
        format!("{} ago", counted(seconds / length, name))
    })
}

#[derive(Default)]
pub struct SavesPage {
    /// The newest save comes first.
    cards: Vec<Card>,
    pub picker: Picker,
}

impl SavesPage {
    pub fn set_entries(&mut self, entries: Vec<Entry>) {
        self.cards = entries.into_iter().map(Card::new).collect();
    }

    pub fn browse(&mut self, folder: PathBuf) {
        self.picker.ask_to_open(
            folder,
            "Battles and missions",
            vec![save::EXTENSION, bundle::EXTENSION],
        );
    }

    /// The newest save that can be read, and a few words on it.
    pub(super) fn newest(&self) -> Option<(&Path, String)> {
        self.cards.iter().find_map(Card::headline)
    }

    pub fn show(&mut self, ui: &mut Ui, can_save: bool, form: &mut Form) {
        ui.set_width(640.0);
        ui.heading("Saved battles");
        if can_save {
            form.button(ui, "Save this battle as a new file", Request::SaveAsNew);
        }
        if self.cards.is_empty() {
            ui.weak("Nothing has been saved yet.");
        }
        ScrollArea::vertical().max_height(360.0).min_scrolled_height(360.0).show(ui, |ui| {
            for card in &mut self.cards {
                ui.horizontal(|ui| card.show(ui, form));
            }
        });
        ui.add_space(6.0);
        ui.columns_const(|[left, middle, right]| {
            form.button(left, "Open another file…", Request::Browse);
            if let Some(card) = self.cards.first() {
                form.button(
                    middle,
                    "Show the folder",
                    Request::ShowFolderOf(card.entry.path.clone()),
                );
            }
            form.back_button(right);
        });
    }
}
