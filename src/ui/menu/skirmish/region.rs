//! A stored map and, if it is too large for one battle, the part of it to fight on.

use egui::{Rect, Sense, Stroke, StrokeKind, Ui, vec2};
use glam::Vec2;

use super::ROW;
use crate::files::heightmap::Excerpt;
use crate::terrain::HeightMap;
use crate::ui::chart::Chart;
use crate::ui::menu::Form;
use crate::ui::row::Row;
use crate::ui::theme::GOLD;

/// A wider map than this is cut down to `BATTLEFIELD_M`.
const WIDEST_M: f32 = 9000.0;
const BATTLEFIELD_M: f32 = 4000.0;
const STEP_M: f32 = 500.0;
const CHART_HEIGHT: f32 = 230.0;

pub struct Region {
    map: HeightMap,
    chart: Option<Chart>,
    /// The middle of the battlefield. It is `None` if the whole map is used.
    pub centre: Option<Vec2>,
}

impl Region {
    pub fn new(map: HeightMap) -> Self {
        let is_vast = map.half_size().max_element() * 2.0 > WIDEST_M;
        Self { centre: is_vast.then(|| map.best_coast(BATTLEFIELD_M)), chart: None, map }
    }

    pub fn battlefield(&self) -> HeightMap {
        match self.centre {
            Some(centre) => Excerpt::round(&self.map, centre, BATTLEFIELD_M).cut_from(&self.map),
            None => self.map.clone(),
        }
    }

    pub fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        let Some(centre) = &mut self.centre else { return };
        let half = self.map.half_size();
        for (name, value, most_m) in
            [("East", &mut centre.x, half.x), ("South", &mut centre.y, half.y)]
        {
            let row = Row::new(ui, name, ROW);
            form.enlist(&row.response);
            row.amount(value, -most_m..=most_m, STEP_M, |m| format!("{:.0} km", m / 1000.0));
        }
        let (frame, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), CHART_HEIGHT), Sense::CLICK);
        let chart = self.chart.get_or_insert_with(|| Chart::of_any_size(ui.ctx(), &self.map));
        let place = chart.paint(ui, frame);
        if let Some(pointer) = response.interact_pointer_pos() {
            *centre = chart.spot(frame, pointer);
        }
        let Excerpt { low, high, .. } = Excerpt::round(&self.map, *centre, BATTLEFIELD_M);
        let battlefield = Rect::from_two_pos(place(low), place(high));
        ui.painter().rect_stroke(battlefield, 0, Stroke::new(2.0, GOLD), StrokeKind::Outside);
        ui.weak("Click where you want to fight.");
    }
}
