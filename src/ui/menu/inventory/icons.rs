//! A picture for each sort of thing, at any size.

use egui::{Color32, Painter, Pos2, Rect, Shape, Stroke, vec2};

use crate::sim::ThingKind;
use crate::ui::theme::{DIM, GOLD, GREEN, INK, NIGHT};

const WOOD: Color32 = Color32::from_rgb(206, 150, 86);
const SKIN: Color32 = Color32::from_rgb(240, 196, 158);
const LIFE_JACKET: Color32 = Color32::from_rgb(255, 138, 48);

/// Paints a thing's icon, which reaches `size` each way from `at`.
pub fn paint(painter: &Painter, at: Pos2, size: f32, sort: ThingKind) {
    let point = |(x, y): (f32, f32)| at + vec2(x, y) * size;
    let points = |list: &[(f32, f32)]| list.iter().copied().map(point).collect::<Vec<_>>();
    let face = |list: &[(f32, f32)], colour: Color32| {
        painter.add(Shape::convex_polygon(points(list), colour, Stroke::NONE));
    };
    let line = |list: &[(f32, f32)], width: f32, colour: Color32| {
        painter.line(points(list), Stroke::new(width * size, colour));
    };
    let block = |from, to, round: f32, colour: Color32| {
        painter.rect_filled(Rect::from_min_max(point(from), point(to)), round * size, colour);
    };
    let shaded = |colour: Color32, share: f32| colour.lerp_to_gamma(NIGHT, share);
    match sort {
        ThingKind::Crew => {
            face(
                &[(-0.5, 0.05), (0.5, 0.05), (0.8, 0.4), (0.8, 0.95), (-0.8, 0.95), (-0.8, 0.4)],
                LIFE_JACKET,
            );
            line(&[(-0.8, 0.62), (0.8, 0.62)], 0.14, INK);
            line(&[(0.0, 0.05), (0.0, 0.95)], 0.12, shaded(LIFE_JACKET, 0.5));
            painter.circle_filled(point((0.0, -0.4)), 0.42 * size, SKIN);
            face(&[(-0.36, -0.95), (0.36, -0.95), (0.5, -0.58), (-0.5, -0.58)], INK);
        }
        ThingKind::Crate => {
            block((-0.85, -0.85), (0.85, 0.85), 0.12, WOOD);
            block((-0.6, -0.6), (0.6, 0.6), 0.0, shaded(WOOD, 0.42));
            line(&[(-0.64, 0.64), (0.64, -0.64)], 0.24, shaded(WOOD, 0.15));
            line(&[(-0.64, -0.64), (0.64, 0.64)], 0.24, WOOD);
        }
        ThingKind::Kit => {
            line(&[(-0.35, -0.5), (-0.35, -0.8), (0.35, -0.8), (0.35, -0.5)], 0.16, DIM);
            block((-0.95, -0.55), (0.95, 0.85), 0.2, shaded(GREEN, 0.4));
            block((-0.45, 0.0), (0.45, 0.3), 0.0, INK);
            block((-0.15, -0.3), (0.15, 0.6), 0.0, INK);
        }
        ThingKind::Key => {
            line(&[(0.72, 0.72), (0.4, 1.04)], 0.2, shaded(GOLD, 0.2));
            line(&[(0.4, 0.4), (0.14, 0.66)], 0.2, shaded(GOLD, 0.2));
            line(&[(-0.2, -0.2), (0.85, 0.85)], 0.24, GOLD);
            painter.circle_stroke(
                point((-0.42, -0.42)),
                0.26 * size,
                Stroke::new(0.24 * size, GOLD),
            );
        }
        ThingKind::Relic => {
            let lit = |share| GOLD.lerp_to_gamma(INK, share);
            face(&[(-0.55, -0.75), (0.55, -0.75), (1.0, -0.2), (0.0, 0.95), (-1.0, -0.2)], GOLD);
            face(&[(-0.55, -0.75), (0.0, -0.75), (-0.4, -0.2), (-1.0, -0.2)], lit(0.4));
            face(&[(0.0, -0.75), (0.4, -0.2), (-0.4, -0.2)], lit(0.75));
            face(&[(-0.4, -0.2), (0.4, -0.2), (0.0, 0.95)], lit(0.25));
            face(&[(0.4, -0.2), (1.0, -0.2), (0.0, 0.95)], shaded(GOLD, 0.35));
        }
    }
}

/// Paints the emblem of the row of loose things.
pub fn waves(painter: &Painter, at: Pos2) {
    for y in [-3.5, 3.5] {
        let crest = |n: i8| at + vec2(n.into(), y + (f32::from(n) * 0.75).sin() * 1.6);
        painter.line((-8..=8).map(crest).collect(), Stroke::new(1.6, DIM));
    }
}
