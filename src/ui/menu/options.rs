use egui::{RichText, Slider, Ui};

use super::{Asked, Request};
use crate::files::settings::{SENSITIVITY, Settings};
use crate::sim::Replay;

pub fn show(ui: &mut Ui, settings: &mut Settings, asked: &mut Asked) {
    ui.set_width(380.0);
    ui.heading("Options");
    controls(ui, settings);
    asked.button(ui, "Full screen", "F11", Request::FullScreen);
    asked.back_button(ui);
}

pub fn controls(ui: &mut Ui, settings: &mut Settings) {
    ui.add(
        Slider::new(&mut settings.sensitivity, SENSITIVITY)
            .logarithmic(true)
            .max_decimals(2)
            .show_value(false)
            .text("Sensitivity"),
    );
    ui.add(
        Slider::new(&mut settings.volume, 0.0..=1.0)
            .max_decimals(2)
            .show_value(false)
            .text("Volume"),
    );
    ui.checkbox(&mut settings.invert_aim, "Invert aim");
    ui.checkbox(&mut settings.swap_buttons, "Left button fires, right holds time");
    ui.label(RichText::new("In new battles, when the past changes:").small().weak());
    ui.radio_value(&mut settings.replay, Replay::Intent, "Takes keep their intent");
    ui.radio_value(&mut settings.replay, Replay::Exact, "Takes replay exactly");
}
