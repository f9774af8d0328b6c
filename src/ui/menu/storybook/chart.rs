//! Paints the chart of how a battle was made.

use egui::{Align2, FontId, Rect, Stroke, Ui, vec2};

use super::colour;
use crate::storybook::PlayReport;
use crate::storybook::chart::{SIZE, Shape};

pub fn show(ui: &Ui, frame: Rect, report: &PlayReport) {
    let (painter, scale) = (ui.painter_at(frame), frame.width() / SIZE.x);
    let place = |at: glam::Vec2| frame.min + vec2(at.x, at.y) * scale;
    for shape in report.chart() {
        match shape {
            Shape::Bar { corners: [low, high], colour: fill } => {
                painter.rect_filled(
                    Rect::from_min_max(place(low), place(high)),
                    5.0 * scale,
                    colour(fill),
                );
            }
            Shape::Line { points, width, colour: ink } => {
                painter.line(
                    points.into_iter().map(place).collect(),
                    Stroke::new(width * scale, colour(ink)),
                );
            }
            Shape::Triangle { corners, colour: fill } => {
                painter.add(egui::Shape::convex_polygon(
                    corners.map(place).into(),
                    colour(fill),
                    Stroke::NONE,
                ));
            }
            Shape::Text { at, is_centred, text, size, colour: ink } => {
                let anchor = if is_centred { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER };
                painter.text(
                    place(at),
                    anchor,
                    text,
                    FontId::proportional(size * scale),
                    colour(ink),
                );
            }
        }
    }
}
