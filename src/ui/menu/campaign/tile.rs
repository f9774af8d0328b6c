//! What the menus know of a mission before it is loaded, and its small map.

use egui::{Rect, Stroke, Ui, Vec2};

use crate::files::assets;
use crate::files::campaign::Entry;
use crate::files::mission::Mission;
use crate::ui::chart::{self, Chart};
use crate::ui::theme;

const MAP_PIXELS: f32 = 200.0;

pub struct Tile {
    pub entry: &'static Entry,
    pub outline: Mission,
    /// The cached chart, with the size that it was made for.
    chart: Option<(Vec2, Option<Chart>)>,
}

impl Tile {
    pub fn new(entry: &'static Entry) -> Self {
        Self { entry, outline: entry.outline(), chart: None }
    }

    /// Paints the mission's part of the terrain, with a dot for each unit.
    pub fn thumbnail(&mut self, ui: &Ui, frame: Rect) {
        let (units, size) = (&self.outline.units, frame.size());
        self.chart.take_if(|(made_for, _)| (*made_for - size).length() > 1.0);
        let (_, chart) = self.chart.get_or_insert_with(|| {
            let chart = assets::terrain(&self.outline.terrain).map(|map| {
                let whole = map.depth as f32 * map.scale.cell_m / size.max_elem();
                // A hunt's file has only the squad, and the rest may be anywhere.
                let spots =
                    units.iter().map(|unit| unit.at).filter(|_| self.outline.hunt.is_none());
                let framing = chart::framing(spots, size * 0.8);
                let (centre, metres) = framing.unwrap_or((glam::Vec2::ZERO, whole));
                let size_m = glam::vec2(size.x, size.y) * metres;
                Chart::of_part(ui.ctx(), &map, centre, size_m, MAP_PIXELS)
            });
            (size, chart)
        });
        let Some(chart) = chart else { return };
        let place = chart.paint(ui, frame);
        let waiting: Vec<_> = self.outline.triggers.iter().flat_map(|it| &it.deploy).collect();
        for unit in units.iter().filter(|unit| !waiting.contains(&&unit.name)) {
            let edge = Stroke::new(0.8, theme::NIGHT);
            ui.painter().circle(place(unit.at), 2.0, theme::team(unit.team), edge);
        }
    }
}
