//! The map generator's sliders, dice and code, beside the map that they make.

use std::hash::{BuildHasher, RandomState};

use egui::text::{CCursor, CCursorRange};
use egui::{Align, Button, Margin, Response, RichText, Sense, TextEdit, TextStyle, Ui, vec2};

use super::chart::Chart;
use super::row::{Row, RowSize, keep_sideways_arrows};
use super::theme::RED;
use crate::terrain::Landscape;

const CONTROLS_WIDTH: f32 = 270.0;
const CHART_SIDE: f32 = 280.0;
const ROW: RowSize = RowSize { height: 32.0, margin: 10.0, field: 150.0, figures: 50.0 };
const ROW_GAP: f32 = 5.0;

#[derive(Default)]
pub struct GeneratorPanel {
    landscape: Landscape,
    /// The text in the code field, while that differs from the landscape's own code.
    typed: Option<String>,

    chart: Option<(Landscape, Chart)>,
}

impl GeneratorPanel {
    /// Shows the panel, which takes 560 by 320 points.
    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| {
                ui.set_width(CONTROLS_WIDTH);
                ui.spacing_mut().item_spacing.y = ROW_GAP;
                self.controls(ui, ROW);
            });
            let (frame, _) = ui.allocate_exact_size(vec2(CHART_SIDE, CHART_SIDE), Sense::hover());
            let landscape = self.landscape;
            self.chart.take_if(|(of, _)| *of != landscape);
            let survey = || (landscape, Chart::new(ui.ctx(), &landscape.generate()));
            _ = self.chart.get_or_insert_with(survey).1.paint(ui, frame);
        });
    }

    pub fn landscape(&self) -> Landscape {
        self.landscape
    }

    /// Shows the controls without the map, as wide as their column.
    pub(super) fn controls(&mut self, ui: &mut Ui, size: RowSize) {
        let before = self.landscape;
        let dice =
            Button::new("🎲  Roll new islands").min_size(vec2(ui.available_width(), size.height));
        let Landscape { seed, land, islands, relief, roughness, erosion, caves } =
            &mut self.landscape;
        if ui.add(dice).clicked() {
            *seed = RandomState::new().hash_one(*seed) as u32 % (Landscape::SEEDS.end() + 1);
        }
        let percent = |steps| format!("{}%", steps * f32::from(Landscape::LAND_STEP_PERCENT));
        Row::new(ui, "Land", size).count(land, Landscape::LAND, percent);
        for (name, value, range) in [
            ("Islands", islands, Landscape::ISLANDS),
            ("Relief", relief, Landscape::AMOUNT),
            ("Roughness", roughness, Landscape::AMOUNT),
            ("Erosion", erosion, Landscape::AMOUNT),
            ("Caves", caves, Landscape::AMOUNT),
        ] {
            Row::new(ui, name, size).count(value, range, |value| value.to_string());
        }
        self.typed.take_if(|_| self.landscape != before);
        self.code(ui, size);
    }

    /// Shows the code field. A valid code takes effect at once, and a wrong one stays to be
    /// corrected.
    fn code(&mut self, ui: &mut Ui, size: RowSize) {
        let mut text = self.typed.clone().unwrap_or_else(|| self.landscape.to_string());
        let field = code_field(ui, &mut text, size);
        if field.changed() {
            self.landscape = text.parse().unwrap_or(self.landscape);
            self.typed = Some(text);
        }
        let is_settled = |text: &mut String| text.is_empty() || text.parse::<Landscape>().is_ok();
        self.typed.take_if(|text| !field.has_focus() && is_settled(text));
        let note = match self.typed.as_deref().map(str::parse::<Landscape>) {
            Some(Err(error)) => RichText::new(format!("Not used: {error}")).color(RED),
            _ => RichText::new("The code shares this whole map.").weak(),
        };
        ui.add(egui::Label::new(note.small()).truncate());
    }
}

fn code_field(ui: &mut Ui, text: &mut String, size: RowSize) -> Response {
    let field = TextEdit::singleline(text)
        .id_salt("code")
        .char_limit(32)
        .return_key(None)
        .font(TextStyle::Monospace)
        .margin(Margin::symmetric(8, 4))
        .horizontal_align(Align::Center)
        .vertical_align(Align::Center)
        .hint_text("Type or paste a code");
    let response = ui.add_sized(vec2(ui.available_width(), size.height), field);
    // The old code is selected, so that typing or pasting replaces it.
    if response.gained_focus() || response.clicked() {
        let mut state = TextEdit::load_state(ui.ctx(), response.id).unwrap_or_default();
        let all = CCursorRange::two(CCursor::new(0), CCursor::new(text.chars().count()));
        state.cursor.set_char_range(Some(all));
        state.store(ui.ctx(), response.id);
    }
    // A text field would keep up and down too, and a gamepad could not leave it.
    keep_sideways_arrows(&response);
    response
}
