//! The import page: the whole file shaded, the part of it that is wanted, and what that becomes.

use std::path::PathBuf;

use egui::{
    ComboBox, Context, Rect, RichText, ScrollArea, Sense, Slider, Stroke, StrokeKind, Ui, vec2,
};
use glam::Vec2;

use super::fields::{drop_down, labelled};
use crate::files::heightmap::{self, Encoding, Excerpt, Import};
use crate::sim::Biome;
use crate::terrain::HeightMap;
use crate::ui::canvas::capitalised;
use crate::ui::chart::Chart;
use crate::ui::theme::{GOLD, RED};
use crate::ui::words::BIOMES;

const SIDE: f32 = 400.0;
const COLUMN: f32 = 380.0;
const RESULT_HEIGHT: f32 = 150.0;
/// A helicopter crosses this in about a minute.
const USUAL_ACROSS_M: f32 = 4000.0;
const LEAST_ACROSS_M: f32 = 600.0;
/// The sea that is left round the land, as a share of the land's size.
const LAND_MARGIN: f32 = 0.12;
/// A shorter drag is a slip of the hand.
const LEAST_DRAG_POINTS: f32 = 6.0;

pub struct ImportPage {
    path: PathBuf,
    /// What the file holds, in a few words, and what had to be assumed.
    facts: String,
    warnings: Vec<String>,
    encoding: Option<Encoding>,
    /// Why the encoding that was last asked for cannot be used.
    refusal: Option<String>,
    source: HeightMap,
    chart: Option<Chart>,
    excerpt: Excerpt,
    pub biome: Biome,
    result: Option<Cutting>,
}

/// What an excerpt gives.
struct Cutting {
    of: Excerpt,
    chart: Chart,
    description: String,
}

impl ImportPage {
    pub fn new(path: PathBuf, import: Import) -> Self {
        let (size, range, encoding) = (import.size, import.range, import.encoding);
        let warnings = import.warnings.clone();
        let source = import.in_proportion();
        let half = source.half_size();
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let facts = format!(
            "{name}: {} × {} samples, from {:.0} to {:.0}",
            size.x, size.y, range.0, range.1
        );
        let (low, high) = source.land_bounds().unwrap_or((-half, half));
        let margin_m = ((high - low).max_element() * LAND_MARGIN).max(LEAST_ACROSS_M * 0.5);
        let (low, high) = ((low - margin_m).max(-half), (high + margin_m).min(half));
        let across_m = (high - low).max_element().clamp(LEAST_ACROSS_M, USUAL_ACROSS_M);
        Self {
            excerpt: Excerpt { low, high, across_m, water_m: source.scale.water_m },
            path,
            facts,
            warnings,
            encoding,
            refusal: None,
            source,
            chart: None,
            biome: Biome::default(),
            result: None,
        }
    }

    pub fn map(&self) -> HeightMap {
        self.excerpt.cut_from(&self.source)
    }

    pub fn show(&mut self, ui: &mut Ui) {
        ui.horizontal_top(|ui| {
            self.whole_file(ui);
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.set_width(COLUMN);
                self.choices(ui);
                self.result(ui);
                ScrollArea::vertical().max_height(70.0).show(ui, |ui| {
                    self.refusal.iter().for_each(|why| _ = ui.colored_label(RED, why));
                    for line in [&self.facts].into_iter().chain(&self.warnings) {
                        ui.label(RichText::new(capitalised(line)).size(13.0).weak());
                    }
                });
            });
        });
    }

    fn whole_file(&mut self, ui: &mut Ui) {
        let (frame, response) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::DRAG);
        let chart = self.chart.get_or_insert_with(|| Chart::of_any_size(ui.ctx(), &self.source));
        let place = chart.paint(ui, frame);
        let drag =
            ui.input(|input| input.pointer.press_origin()).zip(response.interact_pointer_pos());
        if let Some((from, to)) = drag {
            let (from, to) = (chart.spot(frame, from), chart.spot(frame, to));
            if (from - to).abs().min_element() * chart.scale(frame) > LEAST_DRAG_POINTS {
                (self.excerpt.low, self.excerpt.high) = (from.min(to), from.max(to));
            }
        }
        let wanted = Rect::from_two_pos(place(self.excerpt.low), place(self.excerpt.high));
        ui.painter().rect_stroke(wanted, 0, Stroke::new(2.0, GOLD), StrokeKind::Inside);
    }

    fn choices(&mut self, ui: &mut Ui) {
        let Self { excerpt, source, .. } = self;
        ui.horizontal(|ui| {
            ui.label("Drag out the part that you want.");
            if ui.button("All of it").clicked() {
                (excerpt.low, excerpt.high) = (-source.half_size(), source.half_size());
            }
        });
        let (most_m, true_m) =
            (excerpt.true_across_m().max(USUAL_ACROSS_M), excerpt.true_across_m());
        let size = Slider::new(&mut excerpt.across_m, LEAST_ACROSS_M..=most_m).logarithmic(true);
        ui.add(
            size.max_decimals(0)
                .suffix(" m")
                .text(format!("across, from {:.1} km", true_m / 1000.0)),
        );
        let levels =
            source.scale.low_m.min(excerpt.water_m)..=source.scale.high_m.max(excerpt.water_m);
        ui.add(
            Slider::new(&mut excerpt.water_m, levels)
                .max_decimals(1)
                .suffix(" m")
                .text("sea level"),
        );
        ui.horizontal(|ui| {
            labelled(ui, "Landscape", |ui| drop_down(ui, "biome", &mut self.biome, &BIOMES));
            self.choose_encoding(ui);
        });
    }

    fn choose_encoding(&mut self, ui: &mut Ui) {
        let Some(current) = self.encoding else { return };
        let mut wanted = current;
        ComboBox::from_id_salt("encoding").selected_text(capitalised(current.name())).show_ui(
            ui,
            |ui| {
                for &encoding in current.alternatives() {
                    ui.selectable_value(&mut wanted, encoding, capitalised(encoding.name()));
                }
            },
        );
        if wanted != current {
            match heightmap::import_as(&self.path, Some(wanted)) {
                Ok(import) => {
                    *self = Self { biome: self.biome, ..Self::new(self.path.clone(), import) }
                }
                Err(error) => self.refusal = Some(format!("As {}: {error:#}", wanted.name())),
            }
        }
    }

    /// A large map takes a while to cut, so that waits until a drag is over.
    fn result(&mut self, ui: &mut Ui) {
        let is_dragging = ui.input(|input| input.pointer.any_down());
        self.result.take_if(|result| result.of != self.excerpt && !is_dragging);
        let result =
            self.result.get_or_insert_with(|| Cutting::new(ui.ctx(), self.excerpt, &self.source));
        let (frame, _) = ui.allocate_exact_size(vec2(COLUMN, RESULT_HEIGHT), Sense::hover());
        _ = result.chart.paint(ui, frame);
        ui.label(&result.description);
    }
}

impl Cutting {
    fn new(context: &Context, of: Excerpt, source: &HeightMap) -> Self {
        let map = of.cut_from(source);
        let size_km: Vec2 = map.half_size() * 2.0 / 1000.0;
        let peak_m = map.samples.iter().max().map_or(0.0, |&peak| map.scale.metres(peak));
        let land =
            if peak_m > 0.0 { format!("up to {peak_m:.0} m high") } else { "all sea".into() };
        let description = format!("In the game: {:.1} × {:.1} km, {land}.", size_km.x, size_km.y);
        Self { of, chart: Chart::of_any_size(context, &map), description }
    }
}
