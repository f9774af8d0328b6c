//! The strip of shots, along which the player scrubs.

use std::ops::Range;

use egui::{Rect, Sense, Stroke, Ui, vec2};

use crate::film::{Pace, Projector};
use crate::ui::theme::{ADJUSTED, BLUE, GOLD, INK, NIGHT};

/// Returns the second of the film that the player points to, while they press.
pub fn show(ui: &mut Ui, projector: &Projector, trim: &Range<f32>) -> Option<f32> {
    let size = vec2(ui.available_width(), 26.0);
    let (bounds, response) = ui.allocate_exact_size(size, Sense::CLICK | Sense::DRAG);
    let length_s = projector.film.seconds();
    let x = |seconds: f32| bounds.left() + bounds.width() * seconds / length_s;
    let across = |span: Range<f32>| {
        Rect::from_x_y_ranges(x(span.start)..=x(span.end), bounds.shrink(4.0).y_range())
    };
    let painter = ui.painter();
    for (span, shot) in projector.film.spans() {
        let colour = match shot.timing.pace {
            Pace::Steady => BLUE,
            Pace::SlowMotion => GOLD,
            Pace::Rewind => ADJUSTED,
        };
        painter.rect_filled(across(span).shrink2(vec2(1.0, 0.0)), 3, colour.gamma_multiply(0.7));
    }
    for trimmed in [0.0..trim.start, trim.end..length_s] {
        painter.rect_filled(across(trimmed), 0, NIGHT.gamma_multiply(0.8));
    }
    painter.vline(x(projector.seconds()), bounds.y_range(), Stroke::new(3.0, INK));
    let pointer = response.interact_pointer_pos()?;
    Some((pointer.x - bounds.left()) / bounds.width() * length_s)
}
