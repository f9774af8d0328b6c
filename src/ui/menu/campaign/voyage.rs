//! The campaign's chart: a route from island to island, under a fog that lifts as they are reached.

use egui::{Align2, Id, Mesh, Pos2, Rect, Shape, Stroke, Ui, vec2};

use super::tile::Tile;
use crate::files::assets;
use crate::files::campaign::{self, Entry};
use crate::files::progress::{Medal, Progress};
use crate::ui::canvas::Canvas;
use crate::ui::chart::Chart;
use crate::ui::theme::{AUTO, BLUE, DIM, GOLD, INK, NIGHT, RED};
use crate::view::ramp;

/// The chart's width over its height.
pub const ASPECT: f32 = 2.5;
pub const SIZE_M: glam::Vec2 = glam::vec2(2700.0, 2700.0 / ASPECT);
const PIXELS: f32 = 1100.0;
const FOG_CELLS: [u32; 2] = [80, 32];
/// The fog lifts for this share of the chart's width round a mission.
const CLEARING: f32 = 0.125;
const LIFTING_S: f32 = 1.6;

pub struct Voyage {
    chart: Chart,
}

pub fn stop(frame: Rect, entry: &Entry) -> Pos2 {
    frame.min + frame.size() * vec2(entry.at[0], entry.at[1])
}

impl Voyage {
    pub fn new(ui: &Ui) -> Self {
        let map = assets::campaign_map();
        Self { chart: Chart::of_part(ui.ctx(), &map, glam::Vec2::ZERO, SIZE_M, PIXELS) }
    }

    pub fn paint(
        &self,
        ui: &Ui,
        frame: Rect,
        tiles: &[Tile],
        progress: &Progress,
        chosen: Option<&Entry>,
    ) {
        _ = self.chart.paint(ui, frame);
        let canvas = Canvas::flat(ui.painter().with_clip_rect(frame));
        canvas.add(fog(ui, frame, progress));
        for leg in campaign::missions().windows(2) {
            let ends = [stop(frame, &leg[0]), stop(frame, &leg[1])];
            if progress.has_won(&leg[0].name) {
                canvas.stroke(&ends, 2.5, GOLD);
            } else {
                canvas.extend(Shape::dotted_line(&ends, AUTO, 11.0, 1.2));
            }
        }
        for tile in tiles {
            mission(&canvas, stop(frame, tile.entry), tile, progress, chosen == Some(tile.entry));
        }
    }
}

fn fog(ui: &Ui, frame: Rect, progress: &Progress) -> Mesh {
    let clearing = |entry: &Entry| {
        let goal = f32::from(progress.has_reached(entry));
        let lifted =
            ui.ctx().animate_value_with_time(Id::new(("fog", &entry.name)), goal, LIFTING_S);
        (stop(frame, entry), lifted * frame.width() * CLEARING)
    };
    let clearings: Vec<_> =
        campaign::missions().iter().map(clearing).filter(|it| it.1 > 0.0).collect();
    let (mut mesh, [across, down]) = (Mesh::default(), FOG_CELLS);
    for (x, y) in (0..=down).flat_map(|y| (0..=across).map(move |x| (x, y))) {
        let at = frame.min + frame.size() * vec2(x as f32 / across as f32, y as f32 / down as f32);
        let thickness =
            |&(centre, radius): &(Pos2, f32)| ramp(at.distance(centre), radius * 0.5, radius);
        let thickness: f32 = clearings.iter().map(thickness).product();
        mesh.colored_vertex(at, NIGHT.gamma_multiply(0.12 + thickness * 0.85));
        if x > 0 && y > 0 {
            let (here, above) = (y * (across + 1) + x, (y - 1) * (across + 1) + x);
            mesh.add_triangle(above - 1, above, here);
            mesh.add_triangle(above - 1, here, here - 1);
        }
    }
    mesh
}

fn mission(canvas: &Canvas, at: Pos2, tile: &Tile, progress: &Progress, is_chosen: bool) {
    let entry = tile.entry;
    let is_a_boss = entry.following().is_none_or(|next| next.act != entry.act);
    let radius = if is_a_boss { 18.0 } else { 13.0 };
    let (fill, edge, ink) = match () {
        () if progress.has_won(&entry.name) => (GOLD, NIGHT, NIGHT),
        () if progress.has_reached(entry) => (if is_a_boss { RED } else { BLUE }, INK, NIGHT),
        () => (NIGHT, if is_a_boss { RED.gamma_multiply(0.6) } else { AUTO }, DIM),
    };
    canvas.circle(at, radius, fill, Stroke::new(1.5, edge));
    canvas.text(at, Align2::CENTER_CENTER, entry.number(), egui::FontId::proportional(14.0), ink);
    if is_chosen {
        canvas.circle_stroke(at, radius + 5.0, Stroke::new(2.0, INK));
    }
    if !progress.has_reached(entry) {
        return;
    }
    let (over, margin) = (at - vec2(0.0, radius + 9.0), vec2(5.0, 1.0));
    canvas.plated(margin, over, Align2::CENTER_BOTTOM, &tile.outline.title, 13.0, INK);
    for (medal, x) in Medal::ALL.into_iter().zip([-9.0, 0.0, 9.0]) {
        if progress.holds(&entry.name, progress.difficulty, medal) {
            canvas.dot(at + vec2(x, radius + 8.0), 3.0, GOLD);
        }
    }
}
