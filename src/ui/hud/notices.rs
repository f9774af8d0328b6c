//! The coaching's prompt or, while there is one, the progress of a long resimulation.

use egui::text::LayoutJob;
use egui::{Align, Align2, FontId, Rect, Stroke, StrokeKind, vec2};

use super::Hud;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, BLUE, GOLD, INK};

/// The width of the squad's panel, with its margins.
const PANEL: f32 = 292.0;
const LONG_WORD: f32 = 90.0;

/// `corner` is the objectives' panel.
pub fn draw(canvas: &Canvas, hud: &Hud, corner: Rect) {
    let below = canvas.screen.center_top() + vec2(0.0, 146.0);
    if let Some(share) = hud.resimulated {
        canvas.on_plate(vec2(18.0, 12.0), || {
            let text = canvas.label(
                canvas.screen.center(),
                Align2::CENTER_BOTTOM,
                "Replaying history",
                19.0,
                INK,
            );
            let bar =
                Rect::from_center_size(text.center_bottom() + vec2(0.0, 14.0), vec2(280.0, 6.0));
            canvas.bar(bar, share, BLUE);
            text.union(bar)
        });
    } else if let Some(prompt) = hud.prompt {
        let text = hud.keys.fill(prompt);
        // The prompt grows upwards as it wraps, and keeps clear of the corner panels.
        let width = (canvas.screen.width() - 2.0 * PANEL).max(400.0);
        let font = FontId::proportional(20.0);
        // The lines are evened out, so that no word is left alone on the last.
        let length = canvas.layout_no_wrap(text.clone(), font.clone(), INK).size().x;
        let even = length / (length / width).ceil().max(1.0) + LONG_WORD;
        let mut job = LayoutJob::simple(text, font, INK, even.min(width));
        job.halign = Align::Center;
        let galley = canvas.layout_job(job);
        let mut at = below - vec2(0.0, galley.size().y.min(46.0));
        if at.x - galley.size().x * 0.5 < corner.right() + 22.0 {
            at.y = at.y.max(corner.bottom() + 16.0);
        }
        let plate = canvas.on_plate(vec2(18.0, 9.0), || canvas.paragraph(at, galley));
        canvas.rect_stroke(plate, theme::ROUNDING, Stroke::new(1.5, GOLD), StrokeKind::Inside);
    }
}
