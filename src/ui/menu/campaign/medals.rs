//! Medals as they are drawn and worded.

use std::f32::consts::TAU;

use egui::{
    Align, Align2, Color32, FontId, Layout, Painter, Pos2, RichText, Sense, Shape, Stroke, Ui,
    Vec2, vec2,
};

use crate::files::campaign::Entry;
use crate::files::progress::{Medal, Progress};
use crate::missions::medals::Verdict;
use crate::ui::theme::{AUTO, BLUE, DIM, GOLD, GREEN, INK, NIGHT, RECORDING};

const BRONZE: Color32 = Color32::from_rgb(176, 118, 24);
const ENGRAVING: Color32 = Color32::from_rgb(96, 58, 8);
const LARGE: f32 = 30.0;

pub fn condition(medal: Medal, mission: &Entry) -> String {
    match medal {
        Medal::Time => format!("Win within {}", mission.par()),
        Medal::NoLosses => "Lose none of your squad".into(),
        Medal::Feat => mission.feat.text.clone(),
    }
}

/// Draws a medal as a gold disc, or an empty socket until it is held, with a clock, shield or star.
pub fn icon(painter: &Painter, at: Pos2, radius: f32, medal: Medal, is_held: bool) {
    let (face, rim, ink) =
        if is_held { (GOLD, BRONZE, ENGRAVING) } else { (NIGHT.gamma_multiply(0.8), AUTO, AUTO) };
    painter.circle(at, radius, face, Stroke::new((radius * 0.1).max(1.0), rim));
    let (point, pen) = (|x, y| at + vec2(x, y) * radius, Stroke::new(radius * 0.13, ink));
    match medal {
        Medal::Time => {
            painter.circle_stroke(at, radius * 0.56, pen);
            painter.line(vec![point(0.0, -0.38), at, point(0.28, 0.16)], pen);
        }
        Medal::NoLosses => {
            let right = [(0.0, -0.6), (0.48, -0.42), (0.46, 0.06), (0.3, 0.4), (0.0, 0.64)];
            let left = right[1..4].iter().rev().map(|&(x, y)| (-x, y));
            let outline = right.into_iter().chain(left).map(|(x, y)| point(x, y));
            painter.add(Shape::convex_polygon(outline.collect(), ink, Stroke::NONE));
        }
        Medal::Feat => {
            let out = |fifths: f32, share| {
                at + Vec2::angled((fifths / 5.0 - 0.25) * TAU) * radius * share
            };
            for n in (0..5).map(|n| n as f32) {
                let ray =
                    vec![out(n, 0.7), out(n + 0.5, 0.3), out(n + 2.5, 0.1), out(n - 0.5, 0.3)];
                painter.add(Shape::convex_polygon(ray, ink, Stroke::NONE));
            }
        }
    }
}

fn ribbon(painter: &Painter, at: Pos2, medal: Medal) {
    let colour = match medal {
        Medal::Time => BLUE,
        Medal::NoLosses => GREEN,
        Medal::Feat => RECORDING,
    };
    for (side, shade) in [(-1.0, 0.7), (1.0, 1.0)] {
        let corners = [(0.22, -1.6), (0.9, -1.6), (0.3, -0.6), (-0.38, -0.6)];
        let corners = corners.map(|(x, y)| at + vec2(x * side, y) * LARGE);
        painter.add(Shape::convex_polygon(
            corners.into(),
            NIGHT.lerp_to_gamma(colour, shade),
            Stroke::NONE,
        ));
    }
}

/// Shows the medals side by side, each over its condition and this battle's result.
pub fn awards(ui: &mut Ui, verdict: &Verdict, before: &Progress) {
    ui.add_space(4.0);
    ui.columns_const(|columns: &mut [Ui; 3]| {
        for (ui, (medal, result)) in columns.iter_mut().zip(&verdict.medals) {
            let was_held = before.holds(&verdict.mission.name, verdict.difficulty, *medal);
            ui.with_layout(Layout::top_down(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.y = 3.0;
                let (rect, _) = ui.allocate_exact_size(Vec2::splat(LARGE * 2.8), Sense::hover());
                let at = rect.center_top() + vec2(0.0, LARGE * 1.6);
                if result.is_ok() {
                    ribbon(ui.painter(), at, *medal);
                }
                icon(ui.painter(), at, LARGE, *medal, result.is_ok());
                if result.is_ok() && !was_held {
                    tag(
                        ui.painter(),
                        at + vec2(LARGE * 0.75, LARGE * 0.7),
                        Align2::LEFT_CENTER,
                        "NEW",
                    );
                }
                let colour = if result.is_ok() { INK } else { DIM };
                ui.label(
                    RichText::new(condition(*medal, verdict.mission)).size(16.0).color(colour),
                );
                let (note, colour) = match result {
                    Ok(()) if was_held => ("Earned again".into(), GREEN),
                    Ok(()) => ("Earned".into(), GREEN),
                    Err(why) if was_held => (format!("{why} (already held)"), DIM),
                    Err(why) => (why.clone(), GOLD),
                };
                ui.label(RichText::new(note).small().color(colour));
            });
        }
    });
}

/// A word on a bright pill.
pub fn tag(painter: &Painter, at: Pos2, align: Align2, word: &str) {
    let galley = painter.layout_no_wrap(word.into(), FontId::monospace(11.0), NIGHT);
    let pill = align.anchor_size(at, galley.size() + vec2(12.0, 5.0));
    painter.rect_filled(pill, 9, INK);
    painter.galley(pill.center() - galley.size() * 0.5, galley, NIGHT);
}
