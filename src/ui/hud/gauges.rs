//! Each kind of vehicle's own instrument: a horizon, a compass, a depth sounder or a turret dial.

use egui::{Align2, Color32, Pos2, Rect, Shape, Stroke, Vec2, pos2, vec2};
use glam::Vec3Swizzles;

use super::instruments::Row;
use super::{Hud, fuel};
use crate::sim::{Motion, Unit, bearing, forward};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, BLUE, DIM, GOLD, GREEN, INK};

const RADIUS: f32 = 32.0;
/// The sounder shows this far ahead and down.
const SOUNDED_M: glam::Vec2 = glam::Vec2::new(260.0, 72.0);

/// The inside of the gauge's panel, which stands on the rows of bars.
fn area(screen: Rect, hud: &Hud) -> Rect {
    let top_row = if fuel::is_of_use(hud) { Row::Fuel } else { Row::Flares };
    let foot = top_row.bounds(screen).left_top() + vec2(12.0, -13.0);
    Align2::LEFT_BOTTOM.anchor_size(foot, vec2(210.0, RADIUS * 2.0))
}

/// A submarine's depth decides what can hit it, so its sounder stays in a fight, without figures.
pub fn draw_sounder(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    if canvas.is_quiet() && matches!(hud.moment.scenario.kind(unit.id).motion, Motion::Dives(_)) {
        let foot = area(canvas.screen, hud).left_bottom() + vec2(-8.0, 4.0);
        let chart = Align2::LEFT_BOTTOM.anchor_size(foot, vec2(82.0, 44.0));
        canvas.on_plate(Vec2::splat(4.0), || {
            sounder(canvas, hud, unit, chart);
            chart
        });
    }
}

/// Draws the gauge with its figures, and returns its bounds.
pub fn draw(canvas: &Canvas, hud: &Hud, unit: &Unit) -> Rect {
    let (scenario, at) = (hud.moment.scenario, unit.position);
    let kind = scenario.kind(unit.id);
    let ground_m = hud.moment.ground().floor(at);
    let area = area(canvas.screen, hud);
    let dial = Rect::from_min_size(area.min, Vec2::splat(RADIUS * 2.0));
    let heading = format!("{:03.0}°", unit.heading.to_degrees().rem_euclid(360.0).floor());
    canvas.on_plate(vec2(12.0, 8.0), || {
        let (dial, lines) = match kind.motion {
            Motion::Fixed | Motion::Drives(_) => {
                turret(canvas, hud, unit, dial.center());
                let elevation = format!("{:.0}°", hud.aim.y.asin().to_degrees().round() + 0.0);
                (dial, [("hull", heading), ("barrel", elevation)])
            }
            Motion::Flies(_) => {
                horizon(canvas, hud, unit, dial.center());
                let height = format!("{:.0} m", (at.y - kind.stand_m - ground_m.max(0.0)).abs());
                (dial, [("height", height), ("heading", heading)])
            }
            Motion::Sails(_) => {
                compass(canvas, unit, dial.center());
                (dial, [("course", heading), ("seabed", format!("{:.0} m", ground_m.abs()))])
            }
            Motion::Dives(_) => {
                let chart = dial.with_max_x(dial.left() + 96.0);
                sounder(canvas, hud, unit, chart);
                let depth = format!("{:.0} m", (kind.stand_m - at.y).max(0.0));
                let keys =
                    if unit.is_deep(scenario) { ("rise", "{up}") } else { ("dive", "{down}") };
                (chart, [("depth", depth), (keys.0, hud.keys.fill(keys.1))])
            }
        };
        let speed = ("km/h", format!("{:.0}", unit.velocity.length() * 3.6));
        for ((name, value), down) in lines.into_iter().chain([speed]).zip([10.0, 32.0, 54.0]) {
            let y = dial.top() + down;
            let name =
                canvas.label(pos2(dial.right() + 14.0, y), Align2::LEFT_CENTER, name, 13.0, DIM);
            canvas.clipped(area.with_min_x(name.right())).figures(
                pos2(area.right(), y),
                Align2::RIGHT_CENTER,
                value,
                16.0,
                INK,
            );
        }
        area
    })
}

/// A compass heading as a direction on a dial whose top is `up`.
fn on_dial(heading: f32, up: f32) -> Vec2 {
    Vec2::from(forward(heading - up).to_array())
}

fn horizon(canvas: &Canvas, hud: &Hud, unit: &Unit, centre: Pos2) {
    let pose = hud.moment.pose(unit);
    canvas.circle_filled(centre, RADIUS, Color32::from_rgb(60, 136, 214));
    let half = (pose.pitch * 1.2).clamp(-0.9, 0.9).acos();
    let down = std::f32::consts::PI - pose.roll;
    let rim =
        (0..=16).map(|n| centre + on_dial(down + half * (n as f32 / 8.0 - 1.0), 0.0) * RADIUS);
    canvas.add(Shape::convex_polygon(
        rim.collect(),
        Color32::from_rgb(128, 96, 60),
        Stroke::new(1.0, INK),
    ));
    let wings = [(-20.0, 0.0), (-6.0, 0.0), (0.0, 6.0), (6.0, 0.0), (20.0, 0.0)];
    canvas.stroke(&wings.map(|point| centre + Vec2::from(point)), 2.2, GOLD);
    canvas.circle_stroke(centre, RADIUS, Stroke::new(1.5, DIM));
}

fn compass(canvas: &Canvas, unit: &Unit, centre: Pos2) {
    canvas.circle(centre, RADIUS, theme::plate(), Stroke::new(1.5, DIM));
    for point in 0..12 {
        let out = on_dial((point as f32 * 30.0).to_radians(), unit.heading);
        if point % 3 == 0 {
            let colour = if point == 0 { GOLD } else { INK };
            canvas.label(
                centre + out * (RADIUS - 9.0),
                Align2::CENTER_CENTER,
                ["N", "E", "S", "W"][point / 3],
                11.0,
                colour,
            );
        } else {
            canvas.line_segment(
                [centre + out * (RADIUS - 6.0), centre + out * RADIUS],
                Stroke::new(1.0, DIM),
            );
        }
    }
    canvas.arrow(centre, Vec2::UP, 9.0, BLUE);
}

/// The hull as it lies under a turret that points up.
fn turret(canvas: &Canvas, hud: &Hud, unit: &Unit, centre: Pos2) {
    canvas.circle(centre, RADIUS, theme::plate(), Stroke::new(1.5, DIM));
    let ahead = on_dial(unit.heading, bearing(hud.aim.xz()));
    let outline = [(23.0, 0.0), (15.0, -12.0), (-20.0, -12.0), (-20.0, 12.0), (15.0, 12.0)];
    let hull = outline.map(|(along, across)| centre + ahead * along + ahead.rot90() * across);
    canvas.add(Shape::convex_polygon(
        hull.into(),
        BLUE.gamma_multiply(0.4),
        Stroke::new(1.5, BLUE),
    ));
    canvas.stroke(&[centre, centre + Vec2::UP * (RADIUS - 3.0)], 3.0, INK);
    canvas.dot(centre, 7.0, INK);
}

/// Draws the water ahead from the side: the bed, and the depth below which guns cannot hit.
fn sounder(canvas: &Canvas, hud: &Hud, unit: &Unit, chart: Rect) {
    let scenario = hud.moment.scenario;
    let y = |height_m: f32| {
        (chart.top() + 5.0 - height_m / SOUNDED_M.y * (chart.height() - 5.0))
            .clamp(chart.top(), chart.bottom())
    };
    canvas.rect_filled(chart.with_min_y(y(0.0)), 0, BLUE.gamma_multiply(0.22));
    for column in 0..32 {
        let share = column as f32 / 32.0;
        let bed_m = hud.moment.ground().floor(
            unit.position
                + (forward(unit.heading) * (share - 0.15) * SOUNDED_M.x).extend(0.0).xzy(),
        );
        let left = chart.left() + chart.width() * share;
        let bar =
            Rect::from_x_y_ranges(left..=left + chart.width() / 32.0, y(bed_m)..=chart.bottom());
        canvas.rect_filled(bar, 0, GOLD.gamma_multiply(0.55));
    }
    canvas.hline(chart.x_range(), y(0.0), Stroke::new(1.2, INK));
    canvas.hline(
        chart.x_range(),
        y(-scenario.kind(unit.id).radius_m),
        Stroke::new(1.0, GREEN.gamma_multiply(0.6)),
    );
    let colour = if unit.is_deep(scenario) { GREEN } else { INK };
    canvas.arrow(
        pos2(chart.left() + chart.width() * 0.15, y(unit.position.y)),
        Vec2::RIGHT,
        6.0,
        colour,
    );
}
