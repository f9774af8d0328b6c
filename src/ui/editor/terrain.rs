//! The side panel for sculpting.

use egui::{Button, DragValue, Grid, Slider, SliderClamping, Ui};

use super::{EditorRequest, EditorScreen, choice, heading};
use crate::editor::{Editor, Effect, RADIUS_CELLS};

/// A larger map takes a new scale only once the drag is over.
const MOST_LIVE_SAMPLES: usize = 520 * 520;

impl EditorScreen {
    pub(super) fn terrain_panel(&mut self, ui: &mut Ui, editor: &Editor) -> Option<EditorRequest> {
        let (map, mut request) = (editor.terrain().map(), None);
        heading(ui, "Brush");
        for (effect, name, key) in [
            (Effect::Raise, "Raise", "left button"),
            (Effect::Lower, "Lower", "middle, or Shift"),
            (Effect::Smooth, "Smooth", "hold S"),
            (Effect::Roughen, "Roughen", "hold R"),
            (Effect::Flatten, "Flatten", "hold F"),
        ] {
            let button = Button::new(name).right_text(egui::RichText::new(key).small().weak());
            let button = button
                .selected(self.brush.effect == effect)
                .min_size(egui::vec2(ui.available_width(), 26.0));
            if ui.add(button).clicked() {
                self.brush.effect = effect;
            }
        }
        let radius = format!("Radius {:.0} m", self.brush.radius_m(editor.terrain()));
        ui.add(
            Slider::new(&mut self.brush.radius_cells, RADIUS_CELLS)
                .logarithmic(true)
                .show_value(false)
                .text(radius),
        );
        ui.add(
            Slider::new(&mut self.brush.strength, 0.03..=1.0)
                .logarithmic(true)
                .show_value(false)
                .text("Strength"),
        );

        heading(ui, "Sea and scale");
        let mut scale = self.pending_scale.take().unwrap_or(map.scale);
        let level = format!("Sea level {:.0} m", scale.water_m);
        let levels = scale.low_m.min(scale.water_m)..=scale.high_m.max(scale.water_m);
        ui.add(
            Slider::new(&mut scale.water_m, levels)
                .clamping(SliderClamping::Edits)
                .smart_aim(false)
                .show_value(false)
                .text(level),
        );
        Grid::new("scale").show(ui, |ui| {
            let (low_m, high_m) = (scale.low_m, scale.high_m);
            for (name, value, range) in [
                ("Between samples", &mut scale.cell_m, 2.0..=200.0),
                ("Highest possible", &mut scale.high_m, (low_m + 1.0).min(high_m)..=10_000.0),
                ("Lowest possible", &mut scale.low_m, -10_000.0..=(high_m - 1.0).max(low_m)),
            ] {
                ui.label(name);
                ui.add(
                    DragValue::new(value)
                        .range(range)
                        .clamp_existing_to_range(false)
                        .max_decimals(1)
                        .suffix(" m")
                        .update_while_editing(false),
                );
                ui.end_row();
            }
        });
        let must_wait =
            map.samples.len() > MOST_LIVE_SAMPLES && ui.input(|input| input.pointer.any_down());
        match scale != map.scale {
            true if must_wait => self.pending_scale = Some(scale),
            true => request = Some(EditorRequest::Rescale(scale)),
            false => {}
        }
        if choice(ui, false, "Make room above and below") {
            request = Some(EditorRequest::AddHeadroom);
        }

        heading(ui, &format!("Map: {} × {} samples", map.width, map.depth));
        if choice(ui, false, "Generate islands…") {
            self.dialogs.generate();
        }
        if choice(ui, false, "Import a real place…") {
            self.dialogs.pick_download();
        }
        request
    }
}
