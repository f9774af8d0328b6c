//! The side panel's fields.

use std::ops::RangeInclusive;

use egui::{ComboBox, DragValue, TextEdit, Ui};

const LONGEST_TEXT: usize = 300;

pub fn text_field(ui: &mut Ui, text: &mut String, hint: &str) -> egui::Response {
    ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .char_limit(LONGEST_TEXT)
            .desired_width(f32::INFINITY),
    )
}

pub fn labelled<R>(ui: &mut Ui, label: &str, field: impl FnOnce(&mut Ui) -> R) -> R {
    let row = ui.horizontal(|ui| {
        ui.weak(label);
        field(ui)
    });
    row.inner
}

/// A number field. A value outside `range` stays as the file has it until it is edited.
pub fn number(
    ui: &mut Ui,
    value: &mut f32,
    range: RangeInclusive<f32>,
    unit: &str,
) -> egui::Response {
    let field = DragValue::new(value).range(range).clamp_existing_to_range(false);
    ui.add(field.max_decimals(1).suffix(unit))
}

/// A number that a mission may leave out.
pub fn optional(ui: &mut Ui, name: &str, value: &mut Option<f32>, usual: f32, unit: &str) {
    ui.horizontal(|ui| {
        let mut given = value.is_some();
        ui.checkbox(&mut given, name);
        *value = given.then(|| value.unwrap_or(usual));
        if let Some(value) = value {
            number(ui, value, 1.0..=3600.0, unit);
        }
    });
}

/// A field for text that a mission may leave out. Empty text becomes `None`.
pub fn optional_text(ui: &mut Ui, value: &mut Option<String>, hint: &str) {
    let mut text = value.clone().unwrap_or_default();
    if text_field(ui, &mut text, hint).changed() {
        *value = Some(text).filter(|text| !text.is_empty());
    }
}

pub fn drop_down<T: Copy + PartialEq>(ui: &mut Ui, id: &str, value: &mut T, choices: &[(T, &str)]) {
    let chosen = choices.iter().find(|(choice, _)| choice == value).map_or("", |(_, name)| name);
    ComboBox::from_id_salt(id).width(80.0).selected_text(chosen).show_ui(ui, |ui| {
        for &(choice, name) in choices {
            ui.selectable_value(value, choice, name);
        }
    });
}
