//! Three panels round an opening, through which the drill is seen.

use egui::{Area, Id, Key, Rect, Sense, Ui, UiBuilder, pos2};

use super::{DoctrinePage, picture};
use crate::ui::canvas::Canvas;
use crate::ui::menu::{Form, Request, SMALLEST};
use crate::ui::theme::NIGHT;

const GAP: f32 = 10.0;

impl DoctrinePage {
    pub(in crate::ui::menu) fn show(&mut self, ui: &Ui, form: &mut Form) {
        // A window too small for the panels cuts them off, and does not turn them inside out.
        let screen = Rect::from_min_size(ui.clip_rect().min, ui.clip_rect().size().max(SMALLEST));
        let all = screen.shrink(GAP);
        let side = (all.width() * 0.27).clamp(280.0, 380.0);
        let left = all.with_max_x(all.left() + side.max(296.0));
        let right = all.with_min_x(all.right() - side + 20.0);
        let middle = all.with_min_x(left.right() + GAP).with_max_x(right.left() - GAP);
        let (opening, below) = middle.split_top_bottom_at_fraction(0.55);
        self.focus = Canvas::flat(ui.painter().clone()).offset(opening.center());
        picture::annotate(ui, self, opening, form.keys);

        let area = Area::new(Id::new("doctrine")).fixed_pos(all.min).constrain(false);
        area.sense(Sense::CLICK).show(ui.ctx(), |ui| {
            if self.shelf.is_browsing() {
                ui.disable();
            }
            let parts = [
                panel(ui, left, 14.0, form, |ui, form| self.show_setup(ui, form)),
                panel(ui, below, 6.0, form, |ui, form| self.show_diagram(ui, form)),
                panel(ui, right, 14.0, form, |ui, form| self.show_list(ui, form)),
            ];
            form.first = parts[0].1.filter(|_| !self.shelf.is_browsing());
            turn_between(ui, &parts);
        });
        self.shelf.show_dialog(ui.ctx(), form);

        if self.grip.is_none() && !self.held.is_empty() && !ui.input(|it| it.pointer.any_down()) {
            let request = self.change(self.with_held());
            self.held.clear();
            form.request = request.map(Request::Doctrine).or(form.request.take());
        }
    }
}

/// Shows one panel, and returns its bounds and its first widget.
fn panel(
    ui: &mut Ui,
    rect: Rect,
    margin: f32,
    form: &mut Form,
    fill: impl FnOnce(&mut Ui, &mut Form),
) -> (Rect, Option<Id>) {
    ui.painter().rect_filled(rect, 14, NIGHT.gamma_multiply(0.95));
    form.first = None;
    let inside = UiBuilder::new().max_rect(rect.shrink(margin));
    ui.scope_builder(inside, |ui| fill(ui, form));
    (rect, form.first)
}

/// Moves the focus between panels with a pad's bumpers, because rows use left and right themselves.
fn turn_between(ui: &Ui, parts: &[(Rect, Option<Id>); 3]) {
    let focused = ui.memory(|memory| memory.focused()).and_then(|id| ui.ctx().read_response(id));
    let at = focused.map_or(pos2(0.0, 0.0), |response| response.rect.center());
    let now = parts.iter().position(|(rect, _)| rect.x_range().contains(at.x)).unwrap_or(0);
    for (key, turn) in [(Key::PageDown, 1), (Key::PageUp, 2)] {
        if let Some(id) = parts[(now + turn) % 3].1.filter(|_| ui.input(|it| it.key_pressed(key))) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
    }
}
