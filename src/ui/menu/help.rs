use egui::{Grid, RichText, Ui};

use super::Asked;
use crate::files::settings::Settings;
use crate::ui::theme::GOLD;

const IDEA: &str = "Everything you do is recorded as a take. Drag time back, choose another vehicle, and \
    your take plays on beside you. Layer takes until the whole team fights like you.";

pub fn show(ui: &mut Ui, settings: &Settings, asked: &mut Asked) {
    let (time, fire) = if settings.swap_buttons {
        ("hold right button", "Space, left button")
    } else {
        ("hold left button", "Space, right button")
    };
    let vehicle = [
        ("mouse, arrows", "aim"),
        ("W A S D", "move; A and D steer a boat"),
        ("E, Q", "up, down"),
        (fire, "fire"),
        ("1 2 3, wheel", "gun, rockets, seeker"),
        ("Tab", "next vehicle"),
        ("C, hold V", "chase camera, look around"),
        ("G, M", "god view, motion paths"),
        ("F11, F12", "full screen, screenshot"),
    ];
    let time = [
        (time, "time slider; let go to travel"),
        ("drag left, down", "go back, choose a vehicle"),
        ("wheel, + -", "zoom the slider"),
        ("T", "keep the slider open"),
        ("Backspace", "back to where you were"),
        ("H", "hands off: end the take"),
        ("[ ]", "slower, faster, hands off"),
        ("Ctrl+Z, with Shift", "undo a take, redo"),
        ("F5, F9", "quick save, quick load"),
    ];
    ui.set_width(820.0);
    ui.heading("How to play");
    ui.label(IDEA);
    ui.add_space(6.0);
    ui.columns(2, |columns| {
        for (ui, rows) in columns.iter_mut().zip([vehicle, time]) {
            Grid::new(rows[0]).spacing([18.0, 6.0]).show(ui, |ui| {
                for (keys, action) in rows {
                    ui.label(RichText::new(keys).color(GOLD));
                    ui.label(action);
                    ui.end_row();
                }
            });
        }
    });
    asked.back_button(ui);
}
