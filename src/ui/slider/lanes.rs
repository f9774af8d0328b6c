//! A lane's spans and marks, and the legend that explains them.

use egui::{Align2, Color32, FontId, Pos2, Rangef, Rect, pos2, vec2};

use crate::battle::{Lane, Mark, MarkKind, Seat};
use crate::sim::{Pilot, Team, Tick};
use crate::ui::canvas::Canvas;
use crate::ui::symbols;
use crate::ui::theme::{self, ADJUSTED, AUTO, BLUE, DIM, GOLD, GREEN, INK, RED};

const PILOTS: [(Pilot, &str); 3] = [
    (Pilot::Recorded, "your recording"),
    (Pilot::Adjusted, "recording, adapted"),
    (Pilot::Auto, "autopilot"),
];
const MARKS: [(MarkKind, &str); 12] = [
    (MarkKind::Kill, "a kill"),
    (MarkKind::Death, "destroyed"),
    (MarkKind::Paradox, "paradox"),
    (MarkKind::PurposeLost, "could not do what it recorded"),
    (MarkKind::ObjectiveDone, "objective done"),
    (MarkKind::ObjectiveFailed, "objective failed"),
    (MarkKind::Cargo, "cargo moved"),
    (MarkKind::Point(Team::Blue), "Blue took a point"),
    (MarkKind::Point(Team::Red), "Red took a point"),
    (MarkKind::Order, "order"),
    (MarkKind::Lesson, "lesson"),
    (MarkKind::Opening, "you arrive"),
];

fn pilot_colour(pilot: Pilot, side: Team) -> Color32 {
    match pilot {
        Pilot::Auto => AUTO,
        Pilot::Recorded => theme::team(side),
        Pilot::Adjusted => ADJUSTED,
    }
}

/// Draws who flew the vehicle when. `x` gives the place of a tick on the screen.
pub fn spans(canvas: &Canvas, lane: &Lane, side: Team, row: Rect, x: impl Fn(Tick) -> f32) {
    let y = row.center().y;
    for (span, pilot) in &lane.spans {
        let across = Rangef::new(x(span.start).max(row.left()), x(span.end).min(row.right()));
        if let Some(pilot) = pilot.filter(|_| across.span() > 0.0) {
            let half = row.height() * if pilot == Pilot::Auto { 0.09 } else { 0.26 };
            canvas.rect_filled(
                Rect::from_x_y_ranges(across, y - half..=y + half),
                0,
                pilot_colour(pilot, side),
            );
        }
    }
}

/// Draws a lane's spans and marks.
pub fn draw(canvas: &Canvas, lane: &Lane, side: Team, row: Rect, x: impl Fn(Tick) -> f32) {
    spans(canvas, lane, side, row, &x);
    let mut last = f32::MIN;
    for &Mark { tick, kind } in &lane.marks {
        let at = pos2(x(tick), row.center().y);
        // Far back on a long timeline, hundreds would pile on one spot.
        if row.x_range().contains(at.x) && (at.x - last > 3.0 || lane.seat == Seat::God) {
            mark(canvas, kind, side, at, (row.height() * 0.22).max(3.0));
            last = at.x;
        }
    }
}

fn mark(canvas: &Canvas, kind: MarkKind, side: Team, at: Pos2, size: f32) {
    match kind {
        MarkKind::Kill => canvas.diamond(at, size * 1.1, theme::team(side.enemy())),
        MarkKind::Cargo => canvas.square(at, size * 0.8, GOLD),
        MarkKind::Opening => canvas.arrow(at, egui::Vec2::RIGHT, size * 1.2, BLUE),
        MarkKind::Order => canvas.arrow(at, egui::Vec2::RIGHT, size * 1.1, GREEN),
        MarkKind::Lesson => canvas.dot(at, size, GREEN),
        MarkKind::Paradox => {
            canvas.dot(at, size * 1.5, RED);
            canvas.cross(at, 0.0, size * 0.7, INK);
        }
        MarkKind::Point(team) => symbols::holder(canvas, at, size, Some(team)),
        MarkKind::Death => canvas.cross(at, 0.0, size * 0.8, INK),
        MarkKind::PurposeLost => canvas.arrow(at, egui::Vec2::UP, size * 1.1, GOLD),
        MarkKind::ObjectiveDone => {
            let points = [vec2(-1.0, 0.0), vec2(-0.3, 0.8), vec2(1.1, -0.9)].map(|p| at + p * size);
            canvas.stroke(&points, 2.4, GREEN);
        }
        MarkKind::ObjectiveFailed => canvas.cross(at, 0.0, size, RED),
    }
}

/// Explains the signs that appear in these lanes, from the right of `room` until it is full.
pub fn legend(canvas: &Canvas, lanes: &[Lane], side: Team, room: Rect) {
    let (mut right, y) = (room.right(), room.center().y);
    // Returns where its sign goes.
    let mut write = |words: &str| {
        let width = canvas.layout_no_wrap(words.into(), FontId::proportional(12.0), DIM).size().x;
        let sign = Some(pos2(right - width - 10.0, y)).filter(|at| at.x > room.left())?;
        canvas.label(pos2(right, y), Align2::RIGHT_CENTER, words, 12.0, DIM);
        right = sign.x - 18.0;
        Some(sign)
    };
    for (pilot, words) in PILOTS {
        let is_shown = lanes.iter().flat_map(|lane| &lane.spans).any(|(_, it)| *it == Some(pilot));
        if is_shown && let Some(at) = write(words) {
            let swatch = Rect::from_center_size(at, vec2(11.0, 8.0));
            canvas.rect_filled(swatch, 1, pilot_colour(pilot, side));
        }
    }
    for (kind, words) in MARKS {
        let is_shown = lanes.iter().flat_map(|lane| &lane.marks).any(|it| it.kind == kind);
        if is_shown && let Some(at) = write(words) {
            mark(canvas, kind, side, at, 4.5);
        }
    }
}
