//! A passing message, above a menu.

use egui::{Align2, LayerId, Order, vec2};

use super::theme;

pub fn toast(context: &egui::Context, text: &str, is_error: bool, opacity: f32) {
    let mut painter = context.layer_painter(LayerId::new(Order::Tooltip, "toast".into()));
    painter.set_opacity(opacity);
    let colour = if is_error { theme::GOLD } else { theme::INK };
    let screen = context.content_rect();
    let galley =
        painter.layout(text.into(), egui::FontId::proportional(17.0), colour, screen.width() * 0.6);
    let rect = Align2::CENTER_TOP.anchor_size(screen.center_top() + vec2(0.0, 18.0), galley.size());
    painter.rect_filled(
        rect.expand2(vec2(16.0, 8.0)),
        theme::ROUNDING,
        theme::NIGHT.gamma_multiply(0.92),
    );
    painter.galley(rect.min, galley, colour);
}
