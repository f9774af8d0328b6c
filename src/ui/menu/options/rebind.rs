//! The table of bindings: choose a cell, then press what should be in it.

use egui::{Align, Align2, Button, FontId, Key, Layout, RichText, ScrollArea, Sense, Ui, vec2};

use crate::files::bindings::{self, Action, Bindings, Chord, Control, GROUPS, PadChord};
use crate::files::settings::Settings;
use crate::ui::Keys;
use crate::ui::menu::Form;
use crate::ui::theme::{DIM, GOLD, INK, NIGHT, subheading};

const NAME: f32 = 240.0;
const CELL: egui::Vec2 = vec2(168.0, 30.0);
const COLUMNS: [(Column, &str); 3] =
    [(Column::Key(0), "Key"), (Column::Key(1), "Second key"), (Column::Pad, "Gamepad")];

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Key(usize),
    Pad,
}

#[derive(Default)]
pub struct Rebinder {
    /// The cell that waits for a press.
    listening: Option<(Action, Column)>,
    /// The cell last bound, and the action that lost its control to it.
    displaced: Option<(Action, Column, Action)>,
    /// Whether Reset has been pressed once and awaits confirmation.
    resetting: bool,
}

impl Rebinder {
    pub fn is_listening(&self) -> bool {
        self.listening.is_some()
    }

    pub fn stop_listening(&mut self) {
        self.listening = None;
    }

    /// Binds a key to the waiting cell. Esc cancels, as does any key while a pad button is awaited.
    pub fn hear_key(&mut self, chord: Chord, settings: &mut Settings) {
        if let Some((action, column @ Column::Key(slot))) = self.listening.take()
            && chord.key != bindings::Key::ESCAPE
        {
            self.displaced =
                settings.keys.bind(action, slot, chord).map(|loser| (action, column, loser));
        }
    }

    /// Binds a pad button to the waiting cell. Start cancels, as does any button while a key is
    /// awaited.
    pub fn hear_button(&mut self, chord: PadChord, settings: &mut Settings) {
        if let Some((action, Column::Pad)) = self.listening.take() {
            self.displaced =
                settings.gamepad.bind(action, 0, chord).map(|loser| (action, Column::Pad, loser));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, settings: &mut Settings, form: &mut Form) {
        ui.horizontal(|ui| {
            let left = ui.cursor().left() + NAME + ui.spacing().item_spacing.x;
            for (n, (_, heading)) in COLUMNS.into_iter().enumerate() {
                let x = left + (CELL.x + ui.spacing().item_spacing.x) * n as f32 + CELL.x * 0.5;
                let at = egui::pos2(x, ui.cursor().top());
                let font = FontId::proportional(14.0);
                ui.painter().text(at, Align2::CENTER_TOP, heading, font, DIM);
            }
        });
        let height = ui.available_height() - 50.0;
        ui.spacing_mut().scroll = egui::style::ScrollStyle::solid();
        ScrollArea::vertical().max_height(height).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 5.0;
            for (heading, entries) in GROUPS {
                ui.label(subheading(heading));
                for entry in entries {
                    ui.horizontal(|ui| self.row(ui, entry.action, settings, form));
                }
                ui.add_space(6.0);
            }
        });
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            let text = if self.resetting { "Reset all: sure?" } else { "Reset all" };
            if ui.add(Button::new(text).min_size(vec2(CELL.x + 22.0, CELL.y))).clicked() {
                if self.resetting {
                    settings.keys = Bindings::default();
                    settings.gamepad = Bindings::default();
                }
                *self = Self { resetting: !self.resetting, ..Self::default() };
            }
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.label(self.advice(form.keys).small())
            });
        });
    }

    fn row(&mut self, ui: &mut Ui, action: Action, settings: &mut Settings, form: &mut Form) {
        let (rect, _) = ui.allocate_exact_size(vec2(NAME, CELL.y), Sense::hover());
        let font = FontId::proportional(17.0);
        ui.painter().text(rect.left_center(), Align2::LEFT_CENTER, action.label(), font, INK);
        for (column, heading) in COLUMNS {
            let (open, is_lacking) = match column {
                Column::Key(slot) => (
                    settings.keys.can_change(action, slot),
                    slot == 0 && lacks(&settings.keys, action),
                ),
                Column::Pad => {
                    (settings.gamepad.can_change(action, 0), lacks(&settings.gamepad, action))
                }
            };
            let button = match shown(form.keys, action, column) {
                _ if self.listening == Some((action, column)) => {
                    Button::new(RichText::new("Press…").color(NIGHT)).fill(GOLD)
                }
                Some(name) => Button::new(RichText::new(name).size(16.0)),
                None if is_lacking => Button::new(RichText::new("Unbound").size(16.0).color(GOLD)),
                None => {
                    Button::new("").fill(ui.visuals().widgets.inactive.bg_fill.gamma_multiply(0.45))
                }
            };
            let cell = ui.add_enabled_ui(open, |ui| ui.add_sized(CELL, button.truncate())).inner;
            let name = format!("{}: {heading}", action.label());
            cell.widget_info(|| egui::WidgetInfo::labeled(egui::WidgetType::Button, open, &name));
            form.enlist(&cell);
            let deleted = cell.has_focus() && ui.input(|input| input.key_pressed(Key::Delete));
            if cell.clicked() {
                *self = Self { listening: Some((action, column)), ..Self::default() };
            } else if deleted || cell.secondary_clicked() {
                *self = Self::default();
                match column {
                    Column::Key(slot) => settings.keys.clear(action, slot),
                    Column::Pad => settings.gamepad.clear(action, 0),
                }
            }
        }
    }

    fn advice(&self, keys: Keys) -> RichText {
        let [start, view, x] =
            [bindings::Button::Start, bindings::Button::View, bindings::Button::X]
                .map(|button| keys.button(button));
        let urgent = |text: String| RichText::new(text).color(GOLD);
        match (self.listening, self.displaced) {
            (Some((action, Column::Key(_))), _) => urgent(format!(
                "Press a key or mouse button for “{}”. {} cancels.",
                action.label(),
                keys.cancel()
            )),
            (Some((action, Column::Pad)), _) => urgent(format!(
                "Press a button for “{}”, alone or with {view} held. {} cancels.",
                action.label(),
                if keys.on_pad() { start } else { "Esc" }
            )),
            (None, Some((action, column, loser))) => {
                let name = shown(keys, action, column).or(shown(keys, action, Column::Key(0)));
                urgent(format!("{} was taken from “{}”.", name.unwrap_or_default(), loser.label()))
            }
            _ if keys.on_pad() => {
                RichText::new(format!("{}: change · {x}: clear", keys.accept())).weak()
            }
            _ => RichText::new("Click or Enter: change · right click or Delete: clear").weak(),
        }
    }
}

fn shown(keys: Keys, action: Action, column: Column) -> Option<String> {
    match column {
        Column::Key(slot) => keys.keyboard(action).nth(slot),
        Column::Pad => keys.pad(action),
    }
}

/// Whether an action that comes with a control has been left with none.
fn lacks<C: Control>(bindings: &Bindings<C>, action: Action) -> bool {
    bindings.of(action).is_empty() && C::defaults(action).is_some_and(|names| !names.is_empty())
}
