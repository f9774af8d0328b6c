//! Every warning and error since the game began, as a passing message has room for only one.

use egui::{RichText, ScrollArea, Ui};

use super::Form;

const HEIGHT: f32 = 380.0;

pub fn show(ui: &mut Ui, warnings: &[String], form: &mut Form) {
    ui.set_width(760.0);
    ui.heading("Warnings");
    ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT).show(ui, |ui| {
        for warning in warnings.iter().rev() {
            // Each takes the focus, so that keys or a pad can scroll the list.
            let line =
                egui::Button::new(RichText::new(warning).small()).wrap().frame_when_inactive(false);
            form.enlist(&ui.add(line));
        }
    });
    form.back_button(ui);
}
