//! The side panel's fields.

use egui::{DragValue, TextEdit, Ui};

const LONGEST_TEXT: usize = 300;

pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str) -> egui::Response {
    ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .char_limit(LONGEST_TEXT)
            .desired_width(f32::INFINITY),
    )
}

/// A number that a mission may leave out.
pub fn optional(ui: &mut Ui, name: &str, value: &mut Option<f32>, usual: f32, unit: &str) {
    ui.horizontal(|ui| {
        let mut given = value.is_some();
        ui.checkbox(&mut given, name);
        *value = given.then(|| value.unwrap_or(usual));
        if let Some(value) = value {
            ui.add(
                DragValue::new(value)
                    .range(1.0..=3600.0)
                    .clamp_existing_to_range(false)
                    .max_decimals(0)
                    .suffix(unit),
            );
        }
    });
}

/// A text that a mission may leave out, which it does while it is empty.
pub fn optional_text(ui: &mut Ui, value: &mut Option<String>, hint: &str) {
    let mut text = value.clone().unwrap_or_default();
    if text_field(ui, &mut text, hint).changed() {
        *value = Some(text).filter(|text| !text.is_empty());
    }
}
