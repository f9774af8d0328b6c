//! The signs on a briefing's map.

use egui::{Align2, Color32, FontId, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use crate::sim::{Goal, Motion, Scenario, UnitId};
use crate::ui::theme::{GOLD, GREEN, NIGHT};

pub const BADGE_RADIUS: f32 = 9.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Symbol {
    Helicopter,
    Ship,
    Submarine,
    Tank,
    Gun,
    Building,
}

impl Symbol {
    pub fn of(scenario: &Scenario, id: UnitId) -> Self {
        match scenario.kind(id).motion {
            Motion::Flies(_) => Self::Helicopter,
            Motion::Sails(_) => Self::Ship,
            Motion::Dives(_) => Self::Submarine,
            Motion::Drives(_) => Self::Tank,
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
            Self::Building => "Building",
        }
    }

    /// `heading` is in radians clockwise from north.
    pub fn paint(self, painter: &Painter, at: Pos2, heading: f32, colour: Color32) {
        let is_upright = matches!(self, Self::Gun | Self::Building);
        let ahead = if is_upright { Vec2::UP } else { vec2(heading.sin(), -heading.cos()) };
        let point = |(aside, on): (f32, f32)| at + ahead * on - ahead.rot90() * aside;
        // From the right half of its outline, bow first.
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
            Self::Building => body(&[(4.8, 4.8), (4.8, -4.8)]),
        }
    }
}

pub fn goal_colour(goal: Goal) -> Color32 {
    if goal == Goal::Protect { GREEN } else { GOLD }
}

/// An objective's number, the same on the map and in the list.
pub fn badge(painter: &Painter, at: Pos2, number: usize, goal: Goal) {
    painter.circle(at, BADGE_RADIUS, goal_colour(goal), Stroke::new(1.0, NIGHT));
    for thickening in [-0.25, 0.25] {
        let at = at + vec2(thickening, 0.0);
        painter.text(at, Align2::CENTER_CENTER, number, FontId::monospace(13.0), NIGHT);
    }
}
