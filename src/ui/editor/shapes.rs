//! The fields and the outlines of caves, rocks, walls and lamps.

use egui::{Stroke, Ui};
use glam::Vec3;

use super::fields::{labelled, number, optional};
use super::{EditorScreen, choice};
use crate::editor::{Editor, ShapeTool};
use crate::ground::{Shape, ShapeKind};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{GOLD, INK};

pub const TOOLS: [(ShapeTool, &str); 7] = [
    (ShapeTool::Tunnel, "Tunnel"),
    (ShapeTool::Cavern, "Cavern"),
    (ShapeTool::Rock, "Bedrock"),
    (ShapeTool::Chalk, "Chalk"),
    (ShapeTool::Arch, "Arch"),
    (ShapeTool::Wall, "Wall"),
    (ShapeTool::Lamp, "Lamp"),
];

impl EditorScreen {
    pub(super) fn shape(&mut self, ui: &mut Ui, editor: &mut Editor, place: usize, point: usize) {
        let shape = &mut editor.mission.shapes[place];
        labelled(ui, "This point, above the sea", |ui| {
            number(ui, &mut shape.points[point].y, -1000.0..=10_000.0, " m")
        });
        let name = if shape.kind == ShapeKind::Lamp { "Reach" } else { "Radius" };
        labelled(ui, name, |ui| number(ui, &mut shape.radius_m, Shape::RADIUS_M, " m"));
        if shape.kind != ShapeKind::Lamp {
            let tallness_m = shape.tallness_m();
            optional(ui, "Height", &mut shape.height_m, tallness_m, " m");
            optional(ui, "Rises as an arch", &mut shape.rise_m, 40.0, " m");
        }
        if matches!(shape.kind, ShapeKind::Rock | ShapeKind::Chalk) {
            let mut is_chalk = shape.kind == ShapeKind::Chalk;
            ui.checkbox(&mut is_chalk, "Chalk, which breaks");
            shape.kind = if is_chalk { ShapeKind::Chalk } else { ShapeKind::Rock };
        }
        if choice(ui, false, "Add a point") {
            self.selected = editor.extend_shape(place).or(self.selected);
        }
    }
}

/// Draws the line through each shape's points.
pub fn lines(canvas: &Canvas, editor: &Editor) {
    for shape in editor.mission.shapes.iter().filter(|shape| shape.kind != ShapeKind::Lamp) {
        let colour = if shape.kind == ShapeKind::Cave { GOLD } else { INK };
        let points = shape.segments().into_iter().flatten().filter(|at: &Vec3| at.is_finite());
        for run in canvas.runs(points, f32::INFINITY) {
            canvas.line(run, Stroke::new(1.4, colour.gamma_multiply(0.6)));
        }
    }
}
