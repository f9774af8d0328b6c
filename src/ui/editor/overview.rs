//! The whole map in a corner, or over the view. A click on it takes the camera there.

use egui::{Area, Key, Rect, Sense, Stroke, StrokeKind, Ui, vec2};

use crate::editor::Editor;
use crate::ui::chart::Chart;
use crate::ui::theme::{self, INK, NIGHT};
use crate::view::Orbit;

const SMALL_SIDE: f32 = 150.0;
const MARGIN: f32 = 12.0;
/// The line of hints runs along the bottom of the view.
const HINT_HEIGHT: f32 = 50.0;

#[derive(Default)]
pub struct Overview {
    /// The chart, and the editor's revision that it shows.
    chart: Option<(Chart, u64)>,
    is_large: bool,
}

impl Overview {
    pub fn enlarge(&mut self) {
        self.is_large = true;
    }

    pub fn show(&mut self, ui: &Ui, area: Rect, editor: &Editor, orbit: &mut Orbit) {
        let room = area.shrink(MARGIN).with_max_y(area.bottom() - HINT_HEIGHT);
        if !ui.is_enabled() || room.size().min_elem() < SMALL_SIDE {
            return;
        }
        let is_typing = ui.ctx().text_edit_focused();
        self.is_large ^= !is_typing && ui.input(|input| input.key_pressed(Key::M));
        let is_dragging = ui.input(|input| input.pointer.any_down());
        self.chart.take_if(|(_, revision)| {
            *revision != editor.revision() && !is_dragging && !is_typing && !editor.is_brushing()
        });
        let terrain = editor.terrain();
        let (chart, _) = self.chart.get_or_insert_with(|| {
            (Chart::of_any_size(ui.ctx(), terrain.map()), editor.revision())
        });

        let frame = match self.is_large {
            true => chart.fitted(room),
            false => {
                let size = chart
                    .fitted(Rect::from_min_size(room.min, vec2(SMALL_SIDE, SMALL_SIDE)))
                    .size();
                Rect::from_min_size(room.right_bottom() - size, size)
            }
        };
        Area::new("overview".into()).fixed_pos(frame.min).constrain(false).show(ui.ctx(), |ui| {
            let (frame, response) =
                ui.allocate_exact_size(frame.size(), Sense::CLICK | Sense::DRAG);
            let place = chart.paint(ui, frame);
            let painter = ui.painter().with_clip_rect(frame.expand(2.0));
            painter.rect_stroke(
                frame,
                theme::ROUNDING,
                Stroke::new(2.0, NIGHT),
                StrokeKind::Outside,
            );
            for unit in editor.mission.units.iter().filter(|unit| unit.at.is_finite()) {
                painter.circle(
                    place(unit.at),
                    2.5,
                    theme::team(unit.team),
                    Stroke::new(1.0, NIGHT),
                );
            }
            let (centre, radius_m) = orbit.seen();
            painter.circle_stroke(
                place(centre),
                (radius_m * chart.scale(frame)).max(4.0),
                Stroke::new(1.5, INK),
            );

            if let Some(pointer) = response.interact_pointer_pos() {
                orbit.centre_on(terrain, chart.spot(frame, pointer));
            }
            let zooms_in =
                response.hovered() && ui.input(|input| input.smooth_scroll_delta.y > 0.0);
            if self.is_large && (response.clicked() || response.drag_stopped() || zooms_in) {
                self.is_large = false;
                orbit.zoom(1.5);
            }
            response.on_hover_text("Click to go there · M: the whole map");
        });
    }
}
