//! The keyboard's and the gamepad's focus on a page.

use std::collections::BTreeMap;

use egui::{FocusDirection, Id, Key, Stroke, StrokeKind};

use super::{Form, Page, Request};
use crate::ui::theme;

#[derive(Default)]
pub struct Focus {
    /// For each page that another was opened from, the button that did it. The focus returns there.
    openers: BTreeMap<Page, Id>,
}

impl Focus {
    /// With a pad something always has the focus; with a keyboard, from the first arrow on.
    pub fn update(&mut self, context: &egui::Context, page: Page, form: &Form) {
        let usable = |&id: &Id| context.read_response(id).filter(|response| response.enabled());
        let opener = self.openers.remove(&page);
        let Some(focused) = context.memory(|memory| memory.focused()).as_ref().and_then(usable)
        else {
            let arrows = [Key::ArrowUp, Key::ArrowDown, Key::ArrowLeft, Key::ArrowRight];
            let asked = context.input(|input| arrows.into_iter().any(|key| input.key_pressed(key)));
            let first = form.first.filter(|_| asked || form.keys.on_pad());
            if let Some(id) = opener.filter(|id| usable(id).is_some()).or(first) {
                context.memory_mut(|memory| {
                    memory.request_focus(id);
                    memory.move_focus(FocusDirection::None);
                });
            }
            return;
        };
        if let Some(Request::Open(_)) = form.request {
            self.openers.insert(page, focused.id);
        }
        if focused.interact_rect.is_positive() {
            let painter = context.layer_painter(focused.layer_id);
            let ring = Stroke::new(2.0, theme::INK);
            painter.rect_stroke(
                focused.interact_rect,
                theme::ROUNDING - 1,
                ring,
                StrokeKind::Inside,
            );
        }
    }
}
