//! One setting to a row. A row is one widget, so up and down choose it and left and right change it.

use std::ops::RangeInclusive;

use egui::{
    Align, Align2, Color32, EventFilter, FontId, Key, Layout, Painter, Rect, Response, RichText,
    Sense, Shape, Stroke, Ui, WidgetInfo, WidgetType, pos2, vec2,
};

use crate::ui::menu::Form;
use crate::ui::theme::{AUTO, BLUE, DIM, INK, ROUNDING};

const HEIGHT: f32 = 48.0;
const FIELD: f32 = 330.0;
const FIGURES: f32 = 70.0;

pub fn percent(share: f32) -> String {
    format!("{:.0}%", share * 100.0)
}

pub struct Rows<'a, 'keys> {
    ui: &'a mut Ui,
    form: &'a mut Form<'keys>,
    /// A line on the row with the focus, or else on the one under the pointer.
    about: &'static str,
}

impl<'a, 'keys> Rows<'a, 'keys> {
    pub fn show(ui: &'a mut Ui, form: &'a mut Form<'keys>, add: impl FnOnce(&mut Self)) {
        let mut rows = Self { ui, form, about: "" };
        add(&mut rows);
        rows.ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            ui.add_space(4.0);
            ui.label(RichText::new(rows.about).weak());
        });
    }

    pub fn row(&mut self, name: &str, about: &'static str) -> Row {
        let size = vec2(self.ui.available_width(), HEIGHT);
        let (rect, response) = self.ui.allocate_exact_size(size, Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, name));
        self.form.enlist(&response);
        if response.has_focus() || (response.hovered() && self.about.is_empty()) {
            self.about = about;
        }
        let mut steps = 0;
        if response.has_focus() {
            let sideways = EventFilter { horizontal_arrows: true, ..Default::default() };
            self.ui.memory_mut(|memory| memory.set_focus_lock_filter(response.id, sideways));
            let presses = |key| self.ui.input(|input| input.num_presses(key)) as i32;
            steps = presses(Key::ArrowRight) - presses(Key::ArrowLeft);
        }
        let (painter, lit) =
            (self.ui.painter().clone(), response.hovered() || response.has_focus());
        let fill = self.ui.visuals().widgets.inactive.bg_fill;
        painter.rect_filled(rect, ROUNDING, fill.gamma_multiply(if lit { 1.0 } else { 0.45 }));
        let inner = rect.shrink2(vec2(18.0, 0.0));
        painter.text(
            inner.left_center(),
            Align2::LEFT_CENTER,
            name,
            FontId::proportional(18.0),
            INK,
        );
        Row { response, painter, field: inner.with_min_x(inner.right() - FIELD), steps }
    }
}

pub struct Row {
    response: Response,
    painter: Painter,
    /// Where the value is shown.
    field: Rect,
    /// Presses of right, less those of left.
    steps: i32,
}

impl Row {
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

    /// Returns whether another was chosen.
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
        let bar = self.field.with_max_x(self.field.right() - FIGURES);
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

    /// A click on the field's left half goes back, and any other goes on.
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

/// To a whole number of steps, and to hundredths so that it reads well in the settings file.
fn rounded(value: f32, step: f32, range: &RangeInclusive<f32>) -> f32 {
    (((value / step).round() * step * 100.0).round() / 100.0).clamp(*range.start(), *range.end())
}
