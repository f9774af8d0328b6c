//! What the editor draws over the map.

use std::f32::consts::TAU;

use egui::{Align2, Area, Button, Color32, Frame, Rect, RichText, Stroke, Ui, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Tool;
use crate::editor::{Editor, Piece};
use crate::sim::{REACHED_M, Team, forward};
use crate::terrain::Terrain;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, DIM, GOLD, INK, RED};

const MOST_PROBLEMS: usize = 5;
/// With more units than this, only the selected one is named.
const MOST_NAMED: usize = 40;

fn on_surface(terrain: &Terrain, at: Vec2) -> Vec3 {
    at.extend(terrain.surface(at)).xzy()
}

fn line(canvas: &Canvas, points: impl Iterator<Item = Vec3>, width: f32, colour: Color32) {
    let points: Vec<_> = points.map(|point| canvas.project(point)).collect();
    for run in points.split(Option::is_none) {
        canvas.stroke(&run.iter().flatten().copied().collect::<Vec<_>>(), width, colour);
    }
}

fn circle(centre: Vec2, radius_m: f32) -> impl Iterator<Item = Vec2> {
    (0..=64).map(move |n| centre + forward(n as f32 / 64.0 * TAU) * radius_m)
}

/// Where the brush ends, and where it has half its strength.
pub fn rings(canvas: &Canvas, terrain: &Terrain, centre: Vec2, radius_m: f32) {
    for (share, colour) in [(1.0, INK), (0.5, GOLD)] {
        line(
            canvas,
            circle(centre, radius_m * share).map(|at| at.extend(terrain.height(at)).xzy()),
            1.6,
            colour,
        );
    }
}

/// Everything that can be taken hold of, with the points of the selected unit's route.
pub fn handles(editor: &Editor, selected: Option<Piece>) -> impl Iterator<Item = (Piece, Vec3)> {
    let (mission, terrain) = (&editor.mission, editor.terrain());
    let units = editor
        .stage()
        .units
        .iter()
        .enumerate()
        .take(mission.units.len())
        .map(|(n, unit)| (Piece::Unit(n), unit.position));
    let places = mission
        .places
        .iter()
        .enumerate()
        .map(|(n, place)| (Piece::Place(n), on_surface(terrain, place.at)));
    let points = selected.and_then(Piece::unit).into_iter().flat_map(move |unit| {
        let route = mission.units[unit].route.iter().enumerate();
        route.map(move |(point, &at)| (Piece::Waypoint { unit, point }, on_surface(terrain, at)))
    });
    units.chain(places).chain(points)
}

pub fn pieces(canvas: &Canvas, editor: &Editor, selected: Option<Piece>, named: bool) {
    let (mission, terrain) = (&editor.mission, editor.terrain());
    for (n, unit) in mission.units.iter().enumerate() {
        let colour = theme::team(unit.team)
            .gamma_multiply(if selected.and_then(Piece::unit) == Some(n) { 1.0 } else { 0.45 });
        let closed = unit.route.first().filter(|_| unit.raids.is_none() && unit.route.len() > 2);
        line(
            canvas,
            [&unit.at]
                .into_iter()
                .chain(&unit.route)
                .chain(closed)
                .map(|&at| on_surface(terrain, at)),
            1.4,
            colour,
        );
    }
    for (piece, position) in handles(editor, selected) {
        let Some(at) = canvas.project(position) else { continue };
        match piece {
            Piece::Waypoint { .. } => canvas.dot(at, 4.5, INK),
            Piece::Place(_) => {
                line(
                    canvas,
                    circle(position.xz(), REACHED_M).map(|at| on_surface(terrain, at)),
                    1.2,
                    GOLD,
                );
                canvas.dot(at, 4.5, GOLD);
            }
            Piece::Unit(n) => {
                let (unit, colour) = (&mission.units[n], theme::team(mission.units[n].team));
                line(canvas, [position, on_surface(terrain, unit.at)].into_iter(), 1.0, colour);
                let nose = canvas
                    .project(position + forward(unit.heading_deg.to_radians()).extend(0.0).xzy());
                let towards = nose.map_or(egui::Vec2::UP, |nose| (nose - at).normalized());
                canvas.arrow(at + towards * 14.0, towards, 5.0, colour);
                match unit.team {
                    Team::Blue => canvas.dot(at, 5.0, colour),
                    Team::Red => canvas.diamond(at, 7.0, colour),
                }
            }
        }
        if editor.problems().iter().any(|problem| problem.piece == Some(piece)) {
            canvas.circle_stroke(at, 20.0, Stroke::new(3.0, RED));
        }
        if Some(piece) == selected {
            canvas.brackets(at, 15.0, INK);
        }
        let is_named = Some(piece) == selected || mission.units.len() <= MOST_NAMED;
        if named && is_named && !matches!(piece, Piece::Waypoint { .. }) {
            canvas.label(at + vec2(0.0, 20.0), Align2::CENTER_TOP, editor.name(piece), 12.0, INK);
        }
    }
}

pub fn hint(canvas: &Canvas, area: Rect, tool: &Tool) {
    let own = match tool {
        Tool::Sculpt => "Hold the left button to sculpt · Q, E: radius",
        Tool::Select => "Click to select, drag to move · Q, E: turn · Delete",
        Tool::Unit(_) => "Click to put it down, drag to turn it · Esc: select",
        Tool::Route => "Click to add a point · Esc: done",
        Tool::Place => "Click to name a place",
    };
    canvas.on_plate(vec2(12.0, 5.0), || {
        let camera =
            "Right drag: orbit · with Shift, or arrows: pan · wheel: zoom, and on under the sea";
        let lower = canvas.label(
            area.center_bottom() - vec2(0.0, 16.0),
            Align2::CENTER_BOTTOM,
            camera,
            13.0,
            DIM,
        );
        lower.union(canvas.label(
            lower.center_top() - vec2(0.0, 2.0),
            Align2::CENTER_BOTTOM,
            own,
            15.0,
            INK,
        ))
    });
}

/// Returns the piece of a problem that was clicked.
pub fn problems(ui: &Ui, area: Rect, editor: &Editor) -> Option<Piece> {
    let (problems, mut clicked) =
        (Some(editor.problems()).filter(|list| !list.is_empty() && ui.is_enabled())?, None);
    Area::new("problems".into()).fixed_pos(area.left_top() + vec2(12.0, 12.0)).show(
        ui.ctx(),
        |ui| {
            ui.set_max_width(area.width() - 60.0);
            Frame::new()
                .fill(theme::NIGHT)
                .stroke(Stroke::new(1.5, RED))
                .corner_radius(theme::ROUNDING)
                .inner_margin(10)
                .show(ui, |ui| {
                    for problem in problems.iter().take(MOST_PROBLEMS) {
                        if ui
                            .add(
                                Button::new(RichText::new(&problem.text).size(15.0))
                                    .frame(false)
                                    .truncate(),
                            )
                            .clicked()
                        {
                            clicked = problem.piece;
                        }
                    }
                    if problems.len() > MOST_PROBLEMS {
                        ui.label(
                            RichText::new(format!("and {} more", problems.len() - MOST_PROBLEMS))
                                .small()
                                .weak(),
                        );
                    }
                });
        },
    );
    clicked
}
