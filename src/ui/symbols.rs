//! The signs that maps have in common: a briefing's, the editor's and the scope.

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::sim::{Goal, Motion, Scenario, Team, ThingKind, UnitId};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, ADJUSTED, DIM, GOLD, GREEN, NIGHT};

pub const BADGE_RADIUS: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Helicopter,
    Ship,
    Submarine,
    Tank,
    Gun,
    Generator,
    Building,
}

impl Symbol {
    pub fn of(scenario: &Scenario, id: UnitId) -> Self {
        match scenario.kind(id).motion {
            Motion::Flies(_) => Self::Helicopter,
            Motion::Sails(_) => Self::Ship,
            Motion::Dives(_) => Self::Submarine,
            Motion::Drives(_) => Self::Tank,
            Motion::Fixed if scenario.rebuild_ticks(id).is_some() => Self::Generator,
            Motion::Fixed if scenario.placement(id).weapons.is_empty() => Self::Building,
            Motion::Fixed => Self::Gun,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Helicopter => "Helicopter",
            Self::Ship => "Ship",
            Self::Submarine => "Submarine",
            Self::Tank => "Tank",
            Self::Gun => "Defence",
            Self::Generator => "Generator",
            Self::Building => "Building",
        }
    }

    /// `heading` is in radians clockwise from north.
    pub fn paint(self, painter: &Painter, at: Pos2, heading: f32, colour: Color32) {
        let is_upright = matches!(self, Self::Gun | Self::Generator | Self::Building);
        let ahead = if is_upright { Vec2::UP } else { vec2(heading.sin(), -heading.cos()) };
        let point = |(aside, on): (f32, f32)| at + ahead * on - ahead.rot90() * aside;
        // `body` takes the right half of an outline, bow first, and mirrors it.
        let body = |half: &[(f32, f32)]| {
            let left = half.iter().rev().filter(|(x, _)| *x != 0.0).map(|&(x, y)| (-x, y));
            let outline = half.iter().copied().chain(left).map(point).collect();
            painter.add(Shape::convex_polygon(outline, colour, Stroke::new(1.2, NIGHT)));
        };
        let spar = |from, to| {
            painter.line_segment([point(from), point(to)], Stroke::new(3.6, NIGHT));
            painter.line_segment([point(from), point(to)], Stroke::new(1.8, colour));
        };
        match self {
            Self::Helicopter => {
                spar((-6.0, -5.0), (6.0, 7.0));
                spar((6.0, -5.0), (-6.0, 7.0));
                spar((0.0, 0.0), (0.0, -10.0));
                painter.circle(point((0.0, 1.0)), 3.8, colour, Stroke::new(1.0, NIGHT));
            }
            Self::Ship => body(&[(0.0, 9.5), (4.4, 2.0), (3.8, -7.5)]),
            Self::Submarine => {
                spar((-4.5, -7.0), (4.5, -7.0));
                body(&[(1.4, 9.5), (3.2, 6.5), (3.2, -3.0), (0.0, -10.0)]);
                painter.circle_filled(point((0.0, 2.5)), 1.5, NIGHT);
            }
            Self::Tank => {
                body(&[(5.0, 5.5), (5.0, -6.5)]);
                spar((0.0, 0.0), (0.0, 11.0));
                painter.circle(point((0.0, -1.0)), 2.4, colour, Stroke::new(1.0, NIGHT));
            }
            Self::Gun => body(&[(0.0, 7.0), (6.5, -4.5)]),
            Self::Generator => {
                body(&[(0.0, 7.5), (7.5, 0.0), (0.0, -7.5)]);
                painter.circle(at, 2.6, ADJUSTED, Stroke::new(1.0, NIGHT));
            }
            Self::Building => body(&[(4.8, 4.8), (4.8, -4.8)]),
        }
    }
}

/// Draws a bubble round a unit that generators protect.
pub fn shield(painter: &Painter, at: Pos2) {
    painter.circle(at, 10.5, ADJUSTED.gamma_multiply(0.2), Stroke::new(1.5, ADJUSTED));
}

/// Draws a thing's icon on a dark disc.
pub fn thing(painter: &Painter, at: Pos2, sort: ThingKind, colour: Color32) {
    painter.circle(at, 9.0, NIGHT, Stroke::new(1.2, colour));
    let points =
        |list: &[(f32, f32)]| list.iter().map(|&(x, y)| at + vec2(x, y)).collect::<Vec<_>>();
    let line = |width: f32, list: &[(f32, f32)]| {
        _ = painter.line(points(list), Stroke::new(width, colour))
    };
    let fill = |list: &[(f32, f32)]| {
        _ = painter.add(Shape::convex_polygon(points(list), colour, Stroke::NONE))
    };
    match sort {
        ThingKind::Crew => {
            painter.circle_filled(at - vec2(0.0, 3.2), 2.3, colour);
            fill(&[(-2.2, 0.2), (2.2, 0.2), (4.0, 5.2), (-4.0, 5.2)]);
        }
        ThingKind::Crate => {
            line(1.3, &[(-4.0, -4.0), (4.0, -4.0), (4.0, 4.0), (-4.0, 4.0), (-4.0, -4.0)]);
            line(1.3, &[(-4.0, -4.0), (4.0, 4.0)]);
        }
        ThingKind::Kit => {
            line(3.0, &[(-5.0, 0.0), (5.0, 0.0)]);
            line(3.0, &[(0.0, -5.0), (0.0, 5.0)]);
        }
        ThingKind::Key => {
            painter.circle_stroke(at - vec2(3.4, 0.0), 1.8, Stroke::new(1.5, colour));
            line(1.5, &[(-1.0, 0.0), (5.4, 0.0), (5.4, 3.2)]);
            line(1.5, &[(2.6, 0.0), (2.6, 2.6)]);
        }
        ThingKind::Relic => {
            fill(&[(-2.8, -4.2), (2.8, -4.2), (5.2, -1.2), (0.0, 5.6), (-5.2, -1.2)])
        }
    }
}

/// Draws a wormhole as a ring, with a bright centre if it can be entered.
pub fn entrance(painter: &Painter, at: Pos2, radius: f32, only_shows: bool) {
    painter.circle(at, radius, NIGHT, Stroke::new(radius * 0.25, ADJUSTED));
    if !only_shows {
        painter.circle_filled(at, radius * 0.5, ADJUSTED);
    }
}

/// Where a wormhole leads.
pub fn far_side(painter: &Painter, at: Pos2) {
    painter.circle(at, 6.0, ADJUSTED.gamma_multiply(0.4), Stroke::new(1.5, ADJUSTED));
}

/// An hourglass.
pub fn token(painter: &Painter, at: Pos2, size: f32) {
    painter.circle_filled(at, size * 1.5, NIGHT);
    for y in [-size, size] {
        let corners = vec![at, at + vec2(y * 0.75, y), at + vec2(-y * 0.75, y)];
        painter.add(Shape::convex_polygon(corners, ADJUSTED, Stroke::NONE));
    }
}

pub fn goal_colour(goal: Goal) -> Color32 {
    if goal.protects_units() { GREEN } else { GOLD }
}

/// An objective's number, the same on the map and in the list.
pub fn badge(painter: &Painter, at: Pos2, number: usize, goal: Goal) {
    painter.circle(at, BADGE_RADIUS, goal_colour(goal), Stroke::new(1.0, NIGHT));
    for thickening in [-0.25, 0.25] {
        let at = at + vec2(thickening, 0.0);
        painter.text(at, Align2::CENTER_CENTER, number, FontId::monospace(13.0), NIGHT);
    }
}

/// A control point's holder, or a ring for nobody.
pub fn holder(canvas: &Canvas, at: Pos2, size: f32, team: Option<Team>) {
    match team {
        Some(team) => canvas.team_mark(at, size, team, theme::team(team)),
        None => _ = canvas.circle_stroke(at, size * 0.9, Stroke::new(1.5, DIM)),
    }
}
