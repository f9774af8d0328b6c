//! Orders drawn on the ground, and the god view's pointer with what it has selected.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, StrokeKind, vec2};
use glam::{Vec3, Vec3Swizzles};

use super::Hud;
use crate::sim::{Duty, Formation, Task};
use crate::ui::canvas::{Canvas, counted};
use crate::ui::theme::{BLUE, DIM, GOLD, GREEN, INK, NIGHT, RED};
use crate::ui::{Field, OrderCursor};
use crate::view::Moment;

const MOST_DRAWN: usize = 60;
/// A line is laid over the ground in this many pieces.
const PIECES: u8 = 12;
const SELECTING: &str = "Click a vehicle to select it · hold {add} and drag a box · {weapon 1} to {weapon 6}: groups · wheel: zoom · {look around}: look";
const ORDERING: &str = "{order}: move, attack or escort · with {add}: afterwards · {hands off}: hold · {assign} and a number: group";

fn colour(task: Task) -> Color32 {
    match task {
        Task::Move(_) => GREEN,
        Task::Attack(_) => RED,
        Task::Escort(_) => BLUE,
        Task::Hold => GOLD,
    }
}

/// Draws the orders in force at the shown tick, so they come and go under the slider.
pub fn draw(canvas: &Canvas, hud: &Hud) {
    let Moment { scenario, world, .. } = hud.moment;
    let ground = hud.moment.ground();
    let on_the_ground = |at: Vec3| match ground.is_roofed(at) {
        true => at.with_y(ground.surface(at)),
        false => ground.open_air(at.xz()),
    };
    let under_orders = world.living().filter(|unit| !world.duties_of(unit.id).is_empty());
    let mut stranded = 0.0;
    for unit in under_orders.filter(|unit| hud.seat.is_none_or(|id| id == unit.id)).take(MOST_DRAWN)
    {
        let is_chosen =
            hud.order_cursor.is_some_and(|order_cursor| order_cursor.selected.contains(&unit.id));
        let mut from = hud.moment.pose(unit).position;
        let mut aloft = Some(from);
        for duty @ Duty { task, .. } in world.duties_of(unit.id) {
            let to = duty.goal(world);
            let colour = colour(*task).gamma_multiply(if is_chosen { 1.0 } else { 0.55 });
            let Some(route) = duty.route(scenario, world, from) else {
                if let Some(at) = canvas.project(on_the_ground(to)) {
                    canvas.cross(at, 0.0, 7.0, RED);
                    let text = format!("{}: no way there", scenario.placement(unit.id).label);
                    let below = at + vec2(0.0, 12.0 + 18.0 * stranded);
                    canvas.plated(vec2(5.0, 1.0), below, Align2::CENTER_TOP, text, 13.0, RED);
                    stranded += 1.0;
                }
                break;
            };
            let corners = [vec![from], route].concat();
            let leg = |ends: &[Vec3]| {
                let [from, to] = [ends[0], ends[1]];
                (0..=PIECES).map(move |n| from.lerp(to, f32::from(n) / f32::from(PIECES)))
            };
            let points = corners.windows(2).flat_map(leg);
            let points = aloft.take().into_iter().chain(points.map(on_the_ground));
            for run in canvas.runs(points, 2000.0) {
                canvas.line(run, Stroke::new(2.0, colour));
            }
            match (canvas.project(on_the_ground(to)), task) {
                (None, _) => {}
                (Some(at), Task::Attack(_)) => canvas.cross(at, 5.0, 11.0, colour),
                (Some(at), Task::Hold) => canvas.square(at, 4.0, colour),
                (Some(at), _) => drop(canvas.circle_stroke(at, 6.0, Stroke::new(2.0, colour))),
            }
            from = to;
        }
    }
}

pub fn draw_order_cursor(canvas: &Canvas, hud: &Hud, order_cursor: &OrderCursor) {
    let Moment { scenario, world, .. } = hud.moment;
    let field = Field { scenario, world, camera: hud.camera };
    let ready = order_cursor.ready(world);
    for &id in ready.iter().take(MOST_DRAWN) {
        let position = hud.moment.pose(&world[id]).position;
        let Some(at) = canvas.project(position) else { continue };
        let size = canvas.apparent(position, scenario.kind(id).radius_m) + 8.0;
        canvas.brackets(at, size, GREEN);
        if let Some(group) =
            hud.moment.battle.notebook().groups.iter().position(|group| group.contains(&id))
        {
            canvas.figures(
                at + vec2(size + 3.0, size),
                Align2::LEFT_BOTTOM,
                group + 1,
                12.0,
                GREEN,
            );
        }
    }
    bar(canvas, hud, order_cursor, ready.len());

    let at = canvas.place(order_cursor.pointer);
    if let Some(anchor) = order_cursor.anchor {
        let rect = Rect::from_two_pos(canvas.place(anchor), at);
        let edge = Stroke::new(1.5, GREEN);
        canvas.rect(rect, 0, GREEN.gamma_multiply(0.12), edge, StrokeKind::Middle);
    }
    let label = |id| &scenario.placement(id).label;
    let hint = match order_cursor
        .task(field)
        .filter(|_| !ready.is_empty() && order_cursor.anchor.is_none())
    {
        Some(task @ Task::Attack(id)) => Some((format!("attack {}", label(id)), colour(task))),
        Some(task @ Task::Escort(id)) => Some((format!("escort {}", label(id)), colour(task))),
        Some(task @ Task::Hold) => Some(("hold".into(), colour(task))),
        Some(task @ Task::Move(_)) => Some(("move".into(), colour(task))),
        None => order_cursor.hovered(field, |_| true).map(|id| (label(id).clone(), INK)),
    };
    if let Some((text, colour)) = hint {
        canvas.plated(vec2(5.0, 1.0), at + vec2(22.0, 16.0), Align2::LEFT_TOP, text, 13.0, colour);
    }
    let arrow: [Pos2; 3] = [at, at + vec2(14.0, 14.0), at + vec2(0.0, 20.0)];
    canvas.add(Shape::convex_polygon(arrow.into(), INK, Stroke::new(1.5, NIGHT)));
}

fn bar(canvas: &Canvas, hud: &Hud, order_cursor: &OrderCursor, count: usize) {
    let help = if count == 0 { SELECTING } else { ORDERING };
    // On a narrow screen the bar moves left to keep clear of the scope.
    let aside = ((1150.0 - canvas.screen.width()) * 0.5).clamp(0.0, 80.0);
    let foot = canvas.screen.center_bottom() - vec2(aside, 46.0);
    canvas.on_plate(vec2(12.0, 6.0), || {
        let help = canvas.label(foot, Align2::CENTER_BOTTOM, hud.keys.fill(help), 13.0, DIM);
        if count == 0 {
            return help;
        }
        let formation = match order_cursor.style.formation {
            Formation::Wedge => "wedge",
            Formation::Line => "line",
            Formation::Column => "column",
        };
        let timing =
            if order_cursor.style.together { "arrive together" } else { "each at full speed" };
        let state = format!(
            "{} · {formation} ({{flares}}) · {timing} ({{detonate}})",
            counted(count, "vehicle")
        );
        help | canvas.label(
            help.center_top() - vec2(0.0, 3.0),
            Align2::CENTER_BOTTOM,
            hud.keys.fill(&state),
            17.0,
            GREEN,
        )
    });
}
