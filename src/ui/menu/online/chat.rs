//! The last lines that were said, over a field for the next.

use egui::{Key, RichText, TextEdit, Ui};

use super::LiveRequest;
use crate::live::{Live, MAX_CHAT_CHARS};
use crate::ui::menu::{Form, Request};
use crate::ui::words::remark;

const MOST_LINES: usize = 8;

#[derive(Default)]
pub struct Chat {
    typed: String,
}

impl Chat {
    pub(in crate::ui) fn show(&mut self, ui: &mut Ui, live: &Live, form: &mut Form) {
        ui.set_width(440.0);
        let lines = &live.feed().lines;
        for line in lines.iter().skip(lines.len().saturating_sub(MOST_LINES)) {
            let (text, colour) = remark(live, line);
            ui.label(RichText::new(text).size(15.0).color(colour));
        }
        let field = TextEdit::singleline(&mut self.typed).char_limit(MAX_CHAT_CHARS);
        let field =
            ui.add(field.hint_text("Say something").desired_width(f32::INFINITY).margin(7.0));
        if ui.input(|input| input.key_pressed(Key::Enter)) {
            form.request = Some(Request::Live(LiveRequest::Say(std::mem::take(&mut self.typed))));
        } else if !field.has_focus() {
            field.request_focus();
        }
    }
}
