//! A passing message, above a menu.

use egui::{Align2, Area, Frame, Order, RichText, vec2};

use super::theme;

/// Returns whether the player has asked for the folder, which a message about a file offers.
pub fn toast(
    context: &egui::Context,
    text: &str,
    is_error: bool,
    has_file: bool,
    opacity: f32,
) -> bool {
    let colour = if is_error { theme::GOLD } else { theme::INK };
    let width = context.content_rect().width() * 0.6;
    let galley = context.fonts_mut(|fonts| {
        fonts.layout(text.into(), egui::FontId::proportional(17.0), colour, width)
    });
    let area =
        Area::new(egui::Id::new(("toast", text))).order(Order::Tooltip).interactable(has_file);
    let shown =
        area.fade_in(false).anchor(Align2::CENTER_TOP, vec2(0.0, 10.0)).show(context, |ui| {
            ui.set_opacity(opacity);
            let frame =
                Frame::new().fill(theme::NIGHT.gamma_multiply(0.92)).corner_radius(theme::ROUNDING);
            let contents = |ui: &mut egui::Ui| {
                ui.add(egui::Label::new(galley).selectable(false));
                // It takes no focus, which belongs to the page.
                let button = egui::Button::new(RichText::new("Show the folder").small())
                    .sense(egui::Sense::CLICK);
                has_file && ui.add(button).clicked()
            };
            frame.inner_margin(vec2(16.0, 8.0)).show(ui, contents).inner
        });
    shown.inner
}
