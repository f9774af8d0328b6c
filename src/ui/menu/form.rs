//! What every page is built from: buttons that make requests, and a focus that keys or a pad move.

use egui::{Align, Button, Id, Key, Layout, Response, RichText, Ui, vec2};

use super::Request;
use crate::files::bindings::{Action, Button as PadButton};
use crate::ui::Keys;

pub struct Form<'a> {
    pub keys: Keys<'a>,
    /// The request of whichever button was pressed.
    pub request: Option<Request>,
    /// Where the focus starts.
    pub first: Option<Id>,
    /// Where leaving the battle leads.
    pub way_out: &'static str,
    /// Whether the battle is a stored win being shown.
    pub is_demonstration: bool,
    /// Leads from a demonstration to the battle that the player left for it.
    pub way_back: Option<Request>,
}

impl Form<'_> {
    /// Lets the focus start at this widget if it is the first, and keeps it in view when it has it.
    pub fn enlist(&mut self, response: &Response) {
        self.first = self.first.or(response.enabled().then_some(response.id));
        let followed = Id::new("followed focus");
        if response.has_focus()
            && response.ctx.data(|data| data.get_temp(followed)) != Some(response.id)
        {
            response.ctx.data_mut(|data| data.insert_temp(followed, response.id));
            response.scroll_to_me(None);
        }
    }

    pub fn on_click(&mut self, response: Response, request: Request) {
        self.enlist(&response);
        if response.clicked() {
            self.request = Some(request);
        }
    }

    /// A button as wide as its column, with a note at its right.
    pub fn noted_button(&mut self, ui: &mut Ui, text: &str, note: &str, request: Request) {
        let button = Button::new(text).right_text(RichText::new(note).small().weak());
        self.on_click(ui.add(button.min_size(vec2(ui.available_width(), 34.0))), request);
    }

    pub fn button(&mut self, ui: &mut Ui, text: &str, request: Request) {
        self.noted_button(ui, text, "", request);
    }

    /// A button that also names the key that does the same.
    pub fn keyed_button(&mut self, ui: &mut Ui, text: &str, action: Action, request: Request) {
        self.noted_button(ui, text, &self.keys.bound(action).unwrap_or_default(), request);
    }

    /// The button that most players want, which Enter presses too unless another has the focus.
    pub fn main_button(&mut self, ui: &mut Ui, text: &str, request: Request) {
        let button = Button::new(RichText::new(text).size(21.0))
            .right_text(RichText::new(self.keys.accept()).small())
            .fill(ui.visuals().selection.bg_fill);
        if is_entered(ui) {
            self.request = Some(request.clone());
        }
        self.on_click(ui.add(button.min_size(vec2(ui.available_width(), 44.0))), request);
    }

    /// Lays out tabs from right to left. A pad's bumpers switch between them.
    pub fn tabs<T: Copy + PartialEq>(&self, ui: &mut Ui, open: &mut T, tabs: &[(T, &str)]) {
        let at = tabs.iter().position(|(tab, _)| tab == open).unwrap_or(0);
        for (key, turn) in [(Key::PageDown, 1), (Key::PageUp, tabs.len() - 1)] {
            if ui.input(|input| input.key_pressed(key)) {
                *open = tabs[(at + turn) % tabs.len()].0;
            }
        }
        let bumper = |ui: &mut Ui, button| {
            if self.keys.on_pad() {
                ui.label(RichText::new(self.keys.button(button)).small().weak());
            }
        };
        bumper(ui, PadButton::RightBumper);
        for (tab, name) in tabs.iter().copied().rev() {
            let button = Button::selectable(tab == *open, name).min_size(vec2(0.0, 34.0));
            if ui.add(button).clicked() {
                *open = tab;
            }
        }
        bumper(ui, PadButton::LeftBumper);
    }

    pub fn tabbed_heading<T: Copy + PartialEq>(
        &self,
        ui: &mut Ui,
        heading: &str,
        open: &mut T,
        tabs: &[(T, &str)],
    ) {
        ui.horizontal(|ui| {
            ui.heading(heading);
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| self.tabs(ui, open, tabs));
        });
    }

    pub fn back_button(&mut self, ui: &mut Ui) {
        self.noted_button(ui, "Back", self.keys.cancel(), Request::Back);
    }
}

/// Whether Enter was pressed while nothing has the focus.
pub fn is_entered(ui: &Ui) -> bool {
    ui.memory(|memory| memory.focused().is_none())
        && ui.input(|input| input.key_pressed(Key::Enter))
}
