//! What the editor draws over the map.

use egui::{Align2, Area, Button, Color32, FontId, Frame, Pos2, Rect, RichText, Stroke, Ui, vec2};
use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Tool, plot, shapes, time};
use crate::editor::{Editor, Link, Piece};
use crate::sim::forward;
use crate::terrain::Terrain;
use crate::ui::canvas::{Canvas, circle};
use crate::ui::symbols;
use crate::ui::theme::{self, ADJUSTED, BLUE, DIM, GOLD, INK, RED};

const MOST_PROBLEMS: usize = 5;
/// With more units than this, only the selected one is named.
const MOST_NAMED: usize = 40;
/// The spacing between a unit and the signs that share its spot.
const SIGN_PITCH: f32 = 24.0;

/// Where a piece is on the screen.
pub struct Handle {
    pub piece: Piece,
    pub at: Pos2,
}

fn on_surface(terrain: &Terrain, at: Vec2) -> Vec3 {
    at.extend(terrain.surface(at)).xzy()
}

fn line(canvas: &Canvas, points: impl Iterator<Item = Vec3>, width: f32, colour: Color32) {
    canvas.runs(points, f32::INFINITY).iter().for_each(|run| canvas.stroke(run, width, colour));
}

/// Draws rings at the brush's edge and where it has half its strength.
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

pub fn ring(canvas: &Canvas, terrain: &Terrain, centre: Vec2, radius_m: f32, colour: Color32) {
    line(canvas, circle(centre, radius_m).map(|at| on_surface(terrain, at)), 1.2, colour);
}

/// Everything in view that can be taken hold of, with the points of the selected unit or trigger.
/// Held things line up to the right of their holder, and triggers stack above what they stand on.
pub fn handles(canvas: &Canvas, editor: &Editor, selected: Option<Piece>) -> Vec<Handle> {
    let mission = &editor.mission;
    let position = |piece| match piece {
        Piece::Unit(n) => Some(editor.draft().units.get(n)?.position),
        Piece::Wormhole(_) | Piece::Exit(_) | Piece::Token(_) => time::position(editor, piece),
        Piece::Shape { shape, point } => {
            Some(mission.shapes[shape].points[point]).filter(|at| at.is_finite())
        }
        _ => Some(on_surface(
            editor.terrain(),
            piece.position(&editor.mission).filter(|at| at.is_finite())?,
        )),
    };
    let route = selected.and_then(Piece::unit).into_iter().flat_map(|unit| {
        (0..mission.units[unit].route.len()).map(move |point| Piece::Waypoint { unit, point })
    });
    let pieces = ((0..mission.units.len()).map(Piece::Unit))
        .chain((0..mission.places.len()).map(Piece::Place))
        .chain((0..mission.points.len()).map(Piece::ControlPoint))
        .chain((0..mission.things.len()).map(Piece::Thing))
        .chain((0..mission.triggers.len()).flat_map(|n| [Piece::Trigger(n), Piece::Destination(n)]))
        .chain((0..mission.wormholes.len()).flat_map(|n| [Piece::Wormhole(n), Piece::Exit(n)]))
        .chain((0..mission.tokens.len()).map(Piece::Token))
        .chain(mission.shapes.iter().enumerate().flat_map(|(shape, entry)| {
            (0..entry.points.len()).map(move |point| Piece::Shape { shape, point })
        }))
        .chain(route);
    let mut handles: Vec<Handle> = Vec::new();
    for piece in pieces {
        let (anchor, aside) = match piece {
            Piece::Thing(n) => {
                let holder = Link::HeldBy(n)
                    .names(&editor.mission)
                    .iter()
                    .find_map(|name| Piece::unit_named(&editor.mission, name));
                (holder.unwrap_or(piece), holder.map(|_| egui::Vec2::RIGHT))
            }
            Piece::Trigger(_) => (piece, Some(egui::Vec2::UP)),
            _ => (piece, None),
        };
        let Some(mut at) = position(anchor).and_then(|at| canvas.project(at)) else { continue };
        if let Some(aside) = aside.filter(|_| canvas.screen.contains(at)) {
            while handles.iter().any(|other| other.at.distance(at) < SIGN_PITCH * 0.7) {
                at += aside * SIGN_PITCH;
            }
        }
        handles.push(Handle { piece, at });
    }
    handles
}

pub fn pieces(canvas: &Canvas, editor: &Editor, selected: Option<Piece>, tool: &Tool) {
    let (mission, terrain) = (&editor.mission, editor.terrain());
    let tuning = &editor.draft().tuning;
    routes(canvas, editor, selected);
    shapes::lines(canvas, editor);
    let handles = handles(canvas, editor, selected);
    plot::links(canvas, editor, &handles, selected);
    let mut names = Vec::new();
    for &Handle { piece, at } in &handles {
        if let Some(aloft) = time::position(editor, piece) {
            line(canvas, [aloft, on_surface(terrain, aloft.xz())].into_iter(), 1.0, ADJUSTED);
        }
        match piece {
            Piece::Wormhole(n) => {
                let entry = &mission.wormholes[n];
                ring(canvas, terrain, entry.at, tuning.warps.wormhole_radius_m, ADJUSTED);
                symbols::entrance(canvas, at, 10.0, entry.only_shows);
                time::caption(canvas, at, entry);
            }
            Piece::Exit(_) => symbols::far_side(canvas, at),
            Piece::Token(_) => symbols::token(canvas, at, 6.0),
            Piece::Shape { .. } => canvas.square(at, 3.5, GOLD),
            Piece::Waypoint { .. } => canvas.dot(at, 4.5, INK),
            Piece::Destination(_) => canvas.cross(at, 2.0, 6.0, BLUE),
            Piece::Place(n) => {
                ring(canvas, terrain, mission.places[n].at, tuning.objectives.reach_m, GOLD);
                canvas.dot(at, 4.5, GOLD);
            }
            Piece::ControlPoint(n) => {
                ring(canvas, terrain, mission.points[n].at, tuning.objectives.point_m, INK);
                symbols::holder(canvas, at, 6.0, None);
            }
            Piece::Thing(n) => {
                let thing = &mission.things[n];
                symbols::thing(canvas, at, thing.sort, if thing.hidden { DIM } else { GOLD });
            }
            Piece::Trigger(n) => plot::trigger_sign(canvas, at, n),
            Piece::Unit(n) => unit_sign(canvas, editor, n, at),
        }
        if editor.problems().iter().any(|problem| problem.piece == Some(piece)) {
            canvas.circle_stroke(at, 20.0, Stroke::new(3.0, RED));
        }
        if Some(piece) == selected {
            canvas.brackets(at, 15.0, INK);
        }
        if matches!(*tool, Tool::Link(link) if link.can_name(editor, piece)) {
            canvas.circle_stroke(at, 13.0, Stroke::new(1.5, INK));
        }
        let is_named = match piece {
            Piece::Waypoint { .. } | Piece::Trigger(_) | Piece::Destination(_) | Piece::Exit(_) => {
                false
            }
            _ if Some(piece) == selected => true,
            Piece::Shape { .. } => false,
            Piece::Thing(n) if mission.things[n].held_by.is_some() => false,
            _ => mission.units.len() <= MOST_NAMED,
        };
        if is_named && *tool != Tool::Sculpt {
            let name = match piece {
                Piece::Token(n) => format!("+{} s", mission.tokens[n].fuel_s),
                _ => piece.label(&editor.mission),
            };
            names.push((Some(piece) != selected, at + vec2(0.0, 20.0), name));
        }
    }
    names.sort_by_key(|&(is_other, ..)| is_other);
    let mut taken: Vec<Rect> = Vec::new();
    for (_, at, name) in names {
        let size = canvas.layout_no_wrap(name.clone(), FontId::proportional(12.0), INK).size();
        let rect = Align2::CENTER_TOP.anchor_size(at, size).expand(2.0);
        // A name that would overlap another is skipped until the view zooms in.
        if !taken.iter().any(|other| other.intersects(rect)) {
            taken.push(canvas.plated(vec2(3.0, 0.0), at, Align2::CENTER_TOP, name, 12.0, INK));
        }
    }
}

fn routes(canvas: &Canvas, editor: &Editor, selected: Option<Piece>) {
    for (n, unit) in editor.mission.units.iter().enumerate() {
        let colour = theme::team(unit.team);
        let on_map = |&at: &Vec2| on_surface(editor.terrain(), at);
        if editor.is_gate(n) {
            line(canvas, [&unit.at].into_iter().chain(unit.route.last()).map(on_map), 5.0, colour);
            continue;
        }
        let is_loop = unit.raids.is_none() && !unit.convoy && unit.route.len() > 2;
        let points =
            [&unit.at].into_iter().chain(&unit.route).chain(unit.route.first().filter(|_| is_loop));
        let strength = if selected.and_then(Piece::unit) == Some(n) { 1.0 } else { 0.45 };
        line(canvas, points.map(on_map), 1.4, colour.gamma_multiply(strength));
    }
}

/// Draws a unit's sign: faint if the unit waits for a trigger, and in a bubble if it is shielded.
fn unit_sign(canvas: &Canvas, editor: &Editor, n: usize, at: Pos2) {
    let unit = &editor.mission.units[n];
    let drafted = &editor.draft().units[n];
    let colour = theme::team(unit.team).gamma_multiply(if drafted.waits { 0.5 } else { 1.0 });
    let foot = drafted.position.with_y(editor.draft().unbroken_ground().surface(drafted.position));
    line(canvas, [drafted.position, foot].into_iter(), 1.0, colour);
    let nose = drafted.position + forward(unit.heading_deg.to_radians()).extend(0.0).xzy();
    let towards = canvas.project(nose).map_or(egui::Vec2::UP, |nose| (nose - at).normalized());
    canvas.arrow(at + towards * 14.0, towards, 5.0, colour);
    canvas.team_mark(at, 5.0, unit.team, colour);
    if unit.shielded {
        symbols::shield(canvas, at);
    }
}

pub fn hint(canvas: &Canvas, area: Rect, tool: &Tool) {
    let own = match tool {
        Tool::Sculpt => "Hold the left button to sculpt · Q, E: radius",
        Tool::Select => "Click to select, drag to move · Q, E: turn · Delete",
        Tool::Unit(_) => "Click to put it down, drag to turn it · Esc: select",
        Tool::Route => "Click to add a point · Esc: done",
        Tool::Place => "Click to name a place",
        Tool::ControlPoint => "Click to add a point to fight for, which makes this a duel",
        Tool::Thing(_) => "Click the map to lay it down, or a unit to put it aboard · Esc: select",
        Tool::Trigger => "Click to put a trigger down · Esc: select",
        Tool::Wormhole => "Press where its mouth is, and drag to where it leads · Esc: select",
        Tool::Portal => "Click to put a portal down · Esc: select",
        Tool::Shape(_) => "Press where it starts, and drag to where it ends · Esc: select",
        Tool::Token => "Click to put a token of time fuel down · Esc: select",
        Tool::Link(link) if link.is_list() => {
            "Click the ringed pieces to add or remove them · Esc: done"
        }
        Tool::Link(_) => "Click one of the ringed pieces · Esc: cancel",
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

/// Lists the mission's problems. If one was clicked, returns the piece that it is about.
pub fn problems(ui: &Ui, area: Rect, editor: &Editor) -> Option<Piece> {
    let problems = Some(editor.problems()).filter(|list| !list.is_empty() && ui.is_enabled())?;
    let list = |ui: &mut Ui| {
        let mut clicked = None;
        for problem in problems.iter().take(MOST_PROBLEMS) {
            let line = Button::new(RichText::new(&problem.text).size(15.0)).frame(false);
            if ui.add(line.truncate()).clicked() {
                clicked = problem.piece;
            }
        }
        if let more @ 1.. = problems.len().saturating_sub(MOST_PROBLEMS) {
            ui.label(RichText::new(format!("and {more} more")).small().weak());
        }
        clicked
    };
    let frame = Frame::new().fill(theme::NIGHT).stroke(Stroke::new(1.5, RED));
    let framed = |ui: &mut Ui| {
        ui.set_max_width((area.width() - 60.0).max(0.0));
        frame.corner_radius(theme::ROUNDING).inner_margin(10).show(ui, list).inner
    };
    let corner = area.left_top() + vec2(12.0, 12.0);
    Area::new("problems".into()).fixed_pos(corner).show(ui.ctx(), framed).inner
}
