//! Draws the open slider: a ruler, a lane for each vehicle, and their names hanging from the thumb.

use egui::{Align2, Color32, Pos2, Rangef, Rect, Stroke, StrokeKind, pos2, vec2};

use super::{Slider, arcs};
use crate::battle::{Lane, Mark, MarkKind, Seat};
use crate::sim::{Pilot, TICKS_PER_SECOND, Tick};
use crate::ui::Keys;
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::hud::{gone_tag, seconds, sign};
use crate::ui::theme::{self, ADJUSTED, AUTO, BLUE, DIM, GOLD, GREEN, INK, NIGHT, RED};
use crate::view::Moment;

const ROW: f32 = 25.0;
const MOST_ROWS: usize = 5;
const RULER: f32 = 58.0;
const FOOTER: f32 = 30.0;
const CHIP: f32 = 168.0;
/// The room that the footer needs to explain the colours and marks.
const LEGEND: f32 = 600.0;
const HISTORY: &str = "This history can be watched, but not changed · {slower} and {faster}: earlier and later deal · {move}: fly · {cancel}: back to the present";
const RULINGS_S: [u32; 11] = [1, 2, 5, 10, 30, 60, 120, 300, 600, 1800, 7200];

pub fn pilot_colour(pilot: Pilot) -> Color32 {
    match pilot {
        Pilot::Auto => AUTO,
        Pilot::Recorded => BLUE,
        Pilot::Adjusted => ADJUSTED,
    }
}

/// A lane's spans and marks, with `x` placing a tick.
pub fn lane(canvas: &Canvas, lane: &Lane, row: Rect, x: impl Fn(Tick) -> f32) {
    let y = row.center().y;
    for (span, pilot) in &lane.spans {
        let across = Rangef::new(x(span.start).max(row.left()), x(span.end).min(row.right()));
        if let Some(pilot) = pilot.filter(|_| across.span() > 0.0) {
            let half = row.height() * if pilot == Pilot::Auto { 0.09 } else { 0.26 };
            canvas.rect_filled(
                Rect::from_x_y_ranges(across, y - half..=y + half),
                0,
                pilot_colour(pilot),
            );
        }
    }
    let mut last = f32::MIN;
    for &Mark { tick, kind } in &lane.marks {
        let at = pos2(x(tick), y);
        // Far back on a long timeline, hundreds would pile on one spot.
        if row.x_range().contains(at.x) && (at.x - last > 3.0 || lane.seat == Seat::God) {
            mark(canvas, kind, at, (row.height() * 0.22).max(3.0));
            last = at.x;
        }
    }
}

fn mark(canvas: &Canvas, kind: MarkKind, at: Pos2, size: f32) {
    match kind {
        MarkKind::Kill => canvas.diamond(at, size * 1.1, RED),
        MarkKind::Cargo => canvas.square(at, size * 0.8, GOLD),
        MarkKind::Opening => canvas.arrow(at, egui::Vec2::RIGHT, size * 1.2, BLUE),
        MarkKind::Order => canvas.arrow(at, egui::Vec2::RIGHT, size * 1.1, GREEN),
        MarkKind::Lesson => canvas.dot(at, size, GREEN),
        MarkKind::Paradox => {
            canvas.dot(at, size * 1.5, RED);
            canvas.cross(at, 0.0, size * 0.7, INK);
        }
        MarkKind::Point(team) => sign(canvas, at, size, Some(team)),
        MarkKind::Death => canvas.cross(at, 0.0, size * 0.8, INK),
        MarkKind::PurposeLost => canvas.arrow(at, egui::Vec2::UP, size * 1.1, GOLD),
        MarkKind::ObjectiveDone => {
            let points = [vec2(-1.0, 0.0), vec2(-0.3, 0.8), vec2(1.1, -0.9)].map(|p| at + p * size);
            canvas.stroke(&points, 2.4, GREEN);
        }
        MarkKind::ObjectiveFailed => canvas.cross(at, 0.0, size, RED),
    }
}

pub fn draw(canvas: &Canvas, slider: &Slider, moment: &Moment, keys: Keys) {
    let rows = slider.lanes.len().min(MOST_ROWS);
    let first = slider.row.saturating_sub(rows / 2).min(slider.lanes.len() - rows);
    let bottom = canvas.screen.bottom() - 18.0;
    let panel = Rect::from_x_y_ranges(
        canvas.screen.x_range().shrink(24.0),
        bottom - RULER - ROW * rows as f32 - FOOTER..=bottom,
    );
    canvas.rect_filled(panel, theme::ROUNDING + 3, NIGHT.gamma_multiply(0.7));

    // The names hang to the right of the thumb, so the lanes end that much short of the edge.
    let track = Rangef::new(panel.left() + 34.0, panel.right() - CHIP - 24.0);
    let (thumb_px, scale) =
        (slider.thumb_px(), f64::from(track.span()) / slider.axis.length_px().max(1.0));
    let thumb = track.max - (thumb_px * scale) as f32;
    let x = |tick: Tick| thumb + ((thumb_px - slider.axis.px(tick)) * scale * slider.zoom) as f32;

    let ruler_y = panel.top() + RULER - 14.0;
    ruler(canvas, slider, track, ruler_y, x);
    let row_rect = |n: usize| {
        let top = panel.top() + RULER + ROW * (n - first) as f32;
        Rect::from_x_y_ranges(track, top..=top + ROW)
    };
    canvas.rect_filled(row_rect(slider.row), 3, INK.gamma_multiply(0.1));
    for n in first..first + rows {
        lane(canvas, &slider.lanes[n], row_rect(n), x);
    }

    let lane_of = |id| (first..first + rows).find(|&n| slider.lanes[n].seat == Seat::Vehicle(id));
    let within = canvas.clipped(panel.with_min_x(track.min - 6.0).with_max_x(track.max + 6.0));
    arcs::draw(&within, moment.battle, x, |id| lane_of(id).map(|n| row_rect(n).center().y));
    let lowest = row_rect(first + rows - 1).bottom();
    canvas.vline(thumb, ruler_y..=lowest, Stroke::new(2.0, INK));
    canvas.circle(pos2(thumb, ruler_y), 8.0, INK, Stroke::new(2.0, NIGHT));
    let clock = Rect::from_center_size(pos2(thumb, panel.top() + 6.0), vec2(100.0, 32.0));
    canvas.rect_filled(clock, theme::ROUNDING, INK);
    canvas.text(
        clock.center(),
        Align2::CENTER_CENTER,
        format!("{:#}", slider.tick()),
        egui::FontId::monospace(19.0),
        NIGHT,
    );
    for n in first..first + rows {
        let rect = Rect::from_x_y_ranges(
            thumb + 8.0..=thumb + 8.0 + CHIP,
            row_rect(n).y_range().shrink(1.5),
        );
        chip(canvas, moment, slider.lanes[n].seat, rect, n == slider.row);
    }
    for (hidden, y, towards) in
        [(first, ruler_y + 6.0, -1.0), (slider.lanes.len() - first - rows, lowest + 4.0, 1.0)]
    {
        if hidden > 0 {
            canvas.arrow(pos2(thumb + 8.0 + CHIP * 0.5, y), vec2(0.0, towards), 5.0, INK);
        }
    }
    footer(canvas, slider, moment, keys, panel);
}

fn ruler(canvas: &Canvas, slider: &Slider, track: Rangef, y: f32, x: impl Fn(Tick) -> f32) {
    let present = slider.axis.present();
    let shown = Rangef::new(x(Tick::START).max(track.min), x(present).min(track.max));
    canvas.rect_filled(Rect::from_x_y_ranges(shown, y - 2.5..=y + 2.5), 2, DIM);
    // From the present back, each ruling is the finest round time that leaves room for its figures.
    let (mut second, mut taken) = (present.0 / TICKS_PER_SECOND, f32::MAX);
    let at = |second: u32| x(Tick(second * TICKS_PER_SECOND));
    while at(second) >= track.min - 1.0 {
        let room = |step: &u32| *step > second || at(second) - at(second - step) >= 64.0;
        let step = RULINGS_S.into_iter().find(room).unwrap_or(RULINGS_S[RULINGS_S.len() - 1]);
        second -= second % step;
        if track.expand(1.0).contains(at(second)) && taken - at(second) > 44.0 {
            taken = at(second);
            canvas.vline(taken, y - 8.0..=y, Stroke::new(1.0, DIM));
            canvas.figures(
                pos2(taken, y - 9.0),
                Align2::CENTER_BOTTOM,
                Tick(second * TICKS_PER_SECOND),
                11.0,
                DIM,
            );
        }
        let Some(earlier) = second.checked_sub(1) else { break };
        second = earlier;
    }
}

fn chip(canvas: &Canvas, moment: &Moment, seat: Seat, rect: Rect, chosen: bool) {
    let (name, note, alive) = match seat {
        Seat::God => ("God view".into(), String::new(), true),
        Seat::Vehicle(id) => {
            let alive = moment.world[id].is_alive();
            let note = if alive {
                capitalised(&moment.scenario.kind(id).name)
            } else if let Some(gone) = moment.world[id].gone {
                capitalised(gone_tag(gone))
            } else if moment.world[id].is_waiting() {
                "Not here yet".into()
            } else {
                "Destroyed".into()
            };
            (moment.scenario.placement(id).label.clone(), note, alive)
        }
    };
    let fill =
        if chosen && alive { Color32::from_rgb(28, 112, 204) } else { NIGHT.gamma_multiply(0.85) };
    let edge = Stroke::new(1.5, if chosen { INK } else { Color32::TRANSPARENT });
    canvas.rect(rect, 5, fill, edge, StrokeKind::Inside);
    let (canvas, strength) = (canvas.clipped(rect), if alive { 1.0 } else { 0.4 });
    canvas.label(
        rect.left_center() + vec2(9.0, 0.0),
        Align2::LEFT_CENTER,
        name,
        15.0,
        INK.gamma_multiply(strength),
    );
    canvas.label(
        rect.right_center() - vec2(9.0, 0.0),
        Align2::RIGHT_CENTER,
        note,
        12.0,
        DIM.gamma_multiply(strength),
    );
}

fn footer(canvas: &Canvas, slider: &Slider, moment: &Moment, keys: Keys, panel: Rect) {
    let y = panel.bottom() - FOOTER * 0.5;
    let dead = slider.seat().vehicle().is_some_and(|id| !moment.world[id].is_alive());
    let zoom = if slider.zoom > 1.0 { format!("zoom ×{}", slider.zoom) } else { "zoom".into() };
    let (steer, zoomer) = match keys.on_pad() {
        true => ("Right stick or D-pad: time and vehicle", "{zoom out} {zoom in}"),
        false if slider.latched => ("Mouse or {aim keys}: time and vehicle", "wheel"),
        false => ("Sideways: time · down: vehicle", "wheel"),
    };
    let go = if slider.latched { "{travel}" } else { "let go" };
    let (fare, fuel) =
        (moment.battle.slider_fare(slider.tick()), moment.battle.fuel_for_the_slider());
    let (help, colour) = match dead {
        _ if slider.tick() < moment.scenario.opening => (HISTORY.into(), GOLD),
        _ if fare > 0 && fare > fuel => (
            format!(
                "That takes {} of time fuel, and you have {}",
                seconds(fare + 59),
                seconds(fuel)
            ),
            RED,
        ),
        true => ("Not there at this time: go elsewhere, or choose another vehicle".into(), GOLD),
        false if fare > 0 => (
            format!(
                "{go}: travel, for {} of your {} of time fuel · {{cancel}}: cancel",
                seconds(fare + 59),
                seconds(fuel)
            ),
            GOLD,
        ),
        false => (format!("{steer} · {go}: travel · {zoomer}: {zoom} · {{cancel}}: cancel"), DIM),
    };
    let at = pos2(panel.left() + 16.0, y);
    let help = canvas.label(at, Align2::LEFT_CENTER, keys.fill(&help), 13.0, colour);

    let mut right = panel.right() - 16.0;
    if right - help.right() < LEGEND {
        return;
    }
    let mut key = |word: &str| {
        right = canvas.label(pos2(right, y), Align2::RIGHT_CENTER, word, 12.0, DIM).left() - 28.0;
        pos2(right + 18.0, y)
    };
    for (word, kind) in [
        ("purpose lost", MarkKind::PurposeLost),
        ("lesson", MarkKind::Lesson),
        ("order", MarkKind::Order),
        ("death", MarkKind::Death),
        ("kill", MarkKind::Kill),
    ] {
        mark(canvas, kind, key(word), 4.5);
    }
    for (word, pilot) in
        [("autopilot", Pilot::Auto), ("adjusted", Pilot::Adjusted), ("piloted", Pilot::Recorded)]
    {
        canvas.rect_filled(
            Rect::from_center_size(key(word), vec2(11.0, 8.0)),
            1,
            pilot_colour(pilot),
        );
    }
}
