//! A lane's spans and marks, and the legend that explains them.

use std::ops::Range;

use egui::{Align2, FontId, Pos2, Rangef, Rect, pos2, vec2};

use crate::battle::{Battle, Lane, Mark, MarkKind, Seat};
use crate::sim::{Pilot, Team, Tick};
use crate::ui::canvas::Canvas;
use crate::ui::symbols;
use crate::ui::theme::{self, ADJUSTED, AUTO, BLUE, DIM, GOLD, GREEN, INK, RED};

/// The strength of a take's colour where it is yet to be played, or its vehicle is not there.
const FAINT: f32 = 0.45;
const MARKS: [(MarkKind, &str); 15] = [
    (MarkKind::Answer, "the enemy's take"),
    (MarkKind::Kill, "a kill"),
    (MarkKind::Death, "destroyed"),
    (MarkKind::Rescue, "rescued"),
    (MarkKind::Chord, "chord"),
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

/// Draws who flew the vehicle when, with each take in its own colour. `x` gives the place of a tick
/// on the screen.
pub fn spans(canvas: &Canvas, battle: &Battle, lane: &Lane, row: Rect, x: impl Fn(Tick) -> f32) {
    // The top and the bottom are shares of the row's height, from its middle.
    let band = |span: Range<Tick>, top: f32, bottom: f32, colour| {
        let across = Rangef::new(x(span.start).max(row.left()), x(span.end).min(row.right()));
        let [top, bottom] = [top, bottom].map(|share| row.center().y + row.height() * share);
        if across.span() > 0.0 {
            canvas.rect_filled(Rect::from_x_y_ranges(across, top..=bottom), 0, colour);
        }
    };
    for (span, number) in &lane.takes {
        band(span.clone(), -0.26, 0.26, theme::take(battle, *number).gamma_multiply(FAINT));
    }
    for (span, pilot) in &lane.spans {
        if *pilot == Some(Pilot::Auto) {
            band(span.clone(), -0.09, 0.09, AUTO);
        } else if pilot.is_some() {
            let onwards = &lane.takes[lane.takes.partition_point(|(it, _)| it.end <= span.start)..];
            for (take, number) in onwards.iter().take_while(|(it, _)| it.start < span.end) {
                let both = take.start.max(span.start)..take.end.min(span.end);
                band(both, -0.26, 0.26, theme::take(battle, *number));
            }
        }
        if *pilot == Some(Pilot::Adjusted) {
            band(span.clone(), 0.32, 0.42, ADJUSTED);
        }
    }
}

/// Draws a lane's spans and marks.
pub fn draw(canvas: &Canvas, battle: &Battle, lane: &Lane, row: Rect, x: impl Fn(Tick) -> f32) {
    spans(canvas, battle, lane, row, &x);
    let side = battle.side();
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
        MarkKind::Rescue => {
            canvas.dot(at, size * 1.5, GOLD);
            canvas.circle_filled(at, size * 0.7, INK);
        }
        MarkKind::Chord => {
            for side in [-0.6, 0.6] {
                canvas.circle_stroke(at + vec2(side * size, 0.0), size, (1.6, GOLD));
            }
        }
        MarkKind::Cargo => canvas.square(at, size * 0.8, GOLD),
        MarkKind::Opening => canvas.arrow(at, egui::Vec2::RIGHT, size * 1.2, BLUE),
        MarkKind::Answer => canvas.arrow(at, egui::Vec2::RIGHT, size * 1.2, INK),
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
pub fn legend(canvas: &Canvas, battle: &Battle, lanes: &[Lane], room: Rect) {
    let (mut right, y) = (room.right(), room.center().y);
    // Returns where its sign goes.
    let mut write = |words: &str| {
        let width = canvas.layout_no_wrap(words.into(), FontId::proportional(12.0), DIM).size().x;
        let sign = Some(pos2(right - width - 10.0, y)).filter(|at| at.x > room.left())?;
        canvas.label(pos2(right, y), Align2::RIGHT_CENTER, words, 12.0, DIM);
        right = sign.x - 18.0;
        Some(sign)
    };
    let own = lanes.iter().filter(|lane| lane.seat != Seat::God);
    let newest = own.flat_map(|lane| &lane.takes).map(|&(_, number)| number).max();
    let shown = |pilot| lanes.iter().flat_map(|lane| &lane.spans).any(|(_, it)| *it == Some(pilot));
    for (words, height, colour) in [
        (
            if battle.live().is_some() { "recording" } else { "your recording" },
            8.0,
            newest.map(|number| theme::take(battle, number)),
        ),
        ("recording, adapted", 2.5, shown(Pilot::Adjusted).then_some(ADJUSTED)),
        ("autopilot", 4.5, shown(Pilot::Auto).then_some(AUTO)),
    ] {
        if let Some(colour) = colour
            && let Some(at) = write(words)
        {
            canvas.rect_filled(Rect::from_center_size(at, vec2(11.0, height)), 1, colour);
        }
    }
    for (kind, words) in MARKS {
        let is_shown = lanes.iter().flat_map(|lane| &lane.marks).any(|it| it.kind == kind);
        if is_shown && let Some(at) = write(words) {
            mark(canvas, kind, battle.side(), at, 4.5);
        }
    }
}
