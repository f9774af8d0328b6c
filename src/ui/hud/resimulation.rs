//! The progress of a long resimulation.

use egui::{Align2, Rect, vec2};

use super::Hud;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{BLUE, INK};

pub fn draw(canvas: &Canvas, hud: &Hud) {
    let Some(share) = hud.resimulated else { return };
    canvas.on_plate(vec2(18.0, 12.0), || {
        let at = canvas.screen.center();
        let text = canvas.label(at, Align2::CENTER_BOTTOM, "Replaying history", 19.0, INK);
        let bar = Rect::from_center_size(text.center_bottom() + vec2(0.0, 14.0), vec2(280.0, 6.0));
        canvas.bar(bar, share, BLUE);
        text.union(bar)
    });
}
