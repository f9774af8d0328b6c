//! A field for a friend's code, and the games on this network.

use egui::{Key, Label, RichText, ScrollArea, TextEdit, Ui};

use super::{JoinState, LiveRequest, Online};
use crate::live::Code;
use crate::ui::capitalised;
use crate::ui::menu::{Form, Request};
use crate::ui::theme::{DIM, GOLD, RED, subheading};

const MAX_TYPED_CHARS: usize = 2000;

impl Online {
    pub(in crate::ui) fn show_joining(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.set_width(620.0);
        ui.heading("Join a friend");
        ui.add_enabled_ui(self.state == JoinState::Idle, |ui| {
            self.code_field(ui, form);
            ui.add_space(6.0);
            ui.label(subheading("On this network"));
            ScrollArea::vertical().max_height(130.0).show(ui, |ui| {
                for game in &self.games {
                    let request = Request::Live(LiveRequest::Knock(game.address.clone()));
                    form.noted_button(ui, &game.title, "ask to join", request);
                }
            });
            if self.games.is_empty() {
                ui.weak("No game has been found so far.");
            }
        });
        match self.state {
            JoinState::Idle => ui.label(""),
            JoinState::Dialling => ui.colored_label(GOLD, "Reaching the host…"),
            JoinState::Asking => ui.colored_label(GOLD, "Waiting for the host to let you in…"),
        };
        form.back_button(ui);
    }

    fn code_field(&mut self, ui: &mut Ui, form: &mut Form) {
        let field = TextEdit::singleline(&mut self.code).char_limit(MAX_TYPED_CHARS);
        let field = field.hint_text("Paste the host's code here").desired_width(f32::INFINITY);
        let field = ui.add_enabled(!form.keys.on_pad(), field.margin(7.0));
        let is_entered = field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if !is_entered && field.enabled() && ui.memory(|memory| memory.focused().is_none()) {
            field.request_focus();
        }
        let code = self.code.parse::<Code>();
        let (note, colour) = match code.as_ref().map(|code| &code.address.relay) {
            _ if self.code.is_empty() => (String::new(), DIM),
            Ok(Some(relay)) => {
                (format!("The game may go, encrypted, through the relay {relay}"), GOLD)
            }
            Ok(None) => ("This code uses no relay.".into(), DIM),
            Err(why) => (capitalised(&why.to_string()), RED),
        };
        ui.add(Label::new(RichText::new(note).small().color(colour)).truncate());
        let join = Request::Live(LiveRequest::Join(self.code.clone()));
        if is_entered && code.is_ok() {
            form.request = Some(join.clone());
        }
        ui.add_enabled_ui(code.is_ok(), |ui| {
            form.noted_button(ui, "Join", form.keys.accept(), join)
        });
    }
}
