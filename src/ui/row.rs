//! One value to a row. A row is one widget, so up and down choose it and left and right change it.

use std::ops::RangeInclusive;

use egui::{
    Align2, Color32, EventFilter, FontId, Key, Painter, Rect, Response, Sense, Shape, Stroke, Ui,
    WidgetInfo, WidgetType, pos2, vec2,
};

use super::theme::{AUTO, BLUE, DIM, INK, ROUNDING};

#[derive(Clone, Copy)]
pub struct RowSize {
    pub height: f32,
    pub margin: f32,
    /// The width in which the value is shown, and how much of that a bar leaves for its number.
    pub field: f32,
    pub figures: f32,
}

/// Left and right go to this widget while it has the focus, and up and down leave it.
pub fn keep_sideways_arrows(response: &Response) {
    let sideways = EventFilter { horizontal_arrows: true, ..Default::default() };
    response.ctx.memory_mut(|memory| memory.set_focus_lock_filter(response.id, sideways));
}

pub struct Row {
    pub response: Response,
    painter: Painter,
    /// Where the value is shown.
    field: Rect,
    figures: f32,
    /// This frame's presses of the right arrow, minus those of the left.
    steps: i32,
}

impl Row {
    /// Adds a row as wide as its column.
    pub fn new(ui: &mut Ui, name: &str, size: RowSize) -> Self {
        let RowSize { height, margin, field, figures } = size;
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        let mut steps = 0;
        if response.has_focus() {
            keep_sideways_arrows(&response);
            let presses = |key| ui.input(|input| input.num_presses(key)) as i32;
            steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
        }
        let painter = ui.painter().clone();
        let lit = response.hovered() || response.has_focus();
        let fill = ui.visuals().widgets.inactive.bg_fill;
        painter.rect_filled(rect, ROUNDING, fill.gamma_multiply(if lit { 1.0 } else { 0.45 }));
        let inner = rect.shrink2(vec2(margin, 0.0));
        let font = FontId::proportional(18.0);
        painter.text(inner.left_center(), Align2::LEFT_CENTER, name, font, INK);
        Self { response, painter, field: inner.with_min_x(inner.right() - field), figures, steps }
    }

    pub fn switch(self, on: &mut bool) {
        *on ^= self.response.clicked() || self.steps != 0;
        let track = Align2::RIGHT_CENTER.anchor_size(self.field.right_center(), vec2(46.0, 24.0));
        self.painter.rect_filled(track, 12, if *on { BLUE } else { AUTO });
        self.painter.circle_filled(
            track.center() + vec2(if *on { 11.0 } else { -11.0 }, 0.0),
            9.0,
            INK,
        );
        let (word, colour) = if *on { ("On", INK) } else { ("Off", DIM) };
        self.value(track.left() - 12.0, Align2::RIGHT_CENTER, word, colour);
    }

    /// Shows a choice between arrows, and returns whether the value changed.
    pub fn choice<T: Copy + PartialEq>(self, value: &mut T, choices: &[(T, &str)]) -> bool {
        let old = choices.iter().position(|(choice, _)| choice == value).unwrap_or(0);
        let new = (old as i32 + self.turns()).rem_euclid(choices.len() as i32) as usize;
        *value = choices[new].0;
        self.between_arrows(choices[new].1, [true; 2]);
        new != old
    }

    /// A number that is changed a step at a time.
    pub fn stepped(
        self,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        name: fn(f32) -> String,
    ) {
        if self.turns() != 0 {
            *value = rounded(*value + self.turns() as f32 * step, step, &range);
        }
        self.between_arrows(&name(*value), [*value > *range.start(), *value < *range.end()]);
    }

    /// A number on a bar that can be dragged.
    pub fn amount(
        self,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
        name: fn(f32) -> String,
    ) {
        let bar = self.field.with_max_x(self.field.right() - self.figures);
        let across = bar.left()..=bar.right();
        let grabbed = self.response.interact_pointer_pos().filter(|at| at.x > bar.left() - 40.0);
        if let Some(at) = grabbed {
            *value = rounded(egui::remap(at.x, across.clone(), range.clone()), step, &range);
        } else if self.steps != 0 {
            *value = rounded(*value + self.steps as f32 * step, step, &range);
        }
        let thumb = pos2(egui::remap_clamp(*value, range, across), bar.center().y);
        let rail = Rect::from_center_size(bar.center(), vec2(bar.width(), 6.0));
        self.painter.rect_filled(rail, 3, AUTO);
        self.painter.rect_filled(rail.with_max_x(thumb.x), 3, BLUE);
        self.painter.circle_filled(thumb, 9.0, INK);
        self.value(self.field.right(), Align2::RIGHT_CENTER, &name(*value), INK);
    }

    /// [`Self::amount`] for a whole number.
    pub fn count(self, value: &mut u8, range: RangeInclusive<u8>, name: fn(f32) -> String) {
        let mut amount = f32::from(*value);
        self.amount(&mut amount, f32::from(*range.start())..=f32::from(*range.end()), 1.0, name);
        *value = amount as u8;
    }

    /// The steps to take this frame. A click on the field's left half is -1, and any other is +1.
    fn turns(&self) -> i32 {
        let back = self.field.left() - 20.0..self.field.center().x;
        let is_back = self.response.interact_pointer_pos().is_some_and(|at| back.contains(&at.x));
        self.steps + i32::from(self.response.clicked()) * if is_back { -1 } else { 1 }
    }

    fn between_arrows(&self, text: &str, [can_fall, can_rise]: [bool; 2]) {
        self.value(self.field.center().x, Align2::CENTER_CENTER, text, INK);
        for (tip, inwards, can) in
            [(self.field.left_center(), 9.0, can_fall), (self.field.right_center(), -9.0, can_rise)]
        {
            let points = vec![tip + vec2(inwards, -8.0), tip, tip + vec2(inwards, 8.0)];
            self.painter.add(Shape::line(points, Stroke::new(2.5, if can { BLUE } else { AUTO })));
        }
    }

    fn value(&self, x: f32, align: Align2, text: &str, colour: Color32) {
        let at = pos2(x, self.field.center().y);
        self.painter.text(at, align, text, FontId::proportional(18.0), colour);
    }
}

/// Rounds to a whole number of steps, and to hundredths so that the settings file reads well.
fn rounded(value: f32, step: f32, range: &RangeInclusive<f32>) -> f32 {
    (((value / step).round() * step * 100.0).round() / 100.0).clamp(*range.start(), *range.end())
}
