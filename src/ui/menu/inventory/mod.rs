//! The inventory page: what everyone carries, and the moving of things between holds.
//!
//! The page offers only what `CargoAction::check` allows, and gives that check's reason for the
//! rest.

mod details;
mod holds;
mod icons;
mod stock;
#[cfg(test)]
mod tests;

use egui::{Align, Layout, RichText, ScrollArea, Ui, vec2};

use super::Form;
use crate::battle::Battle;
use crate::sim::ThingId;
use crate::ui::theme::{DIM, GOLD};
use stock::Stock;

const HOLDS_WIDTH: f32 = 610.0;
const DETAILS_WIDTH: f32 = 280.0;
const LEAST_HEIGHT: f32 = 380.0;
const MOST_HEIGHT: f32 = 464.0;

#[derive(Default)]
pub struct Inventory {
    selected: Option<ThingId>,
    /// Set when a thing is chosen by key, so that the focus moves on to its action buttons.
    wants_action_focus: bool,
}

impl Inventory {
    pub(super) fn show(&mut self, ui: &mut Ui, battle: &Battle, form: &mut Form) {
        let stock = Stock::of(battle);
        // The thing that last changed hands is probably why the page was opened, so it is the
        // default.
        let latest = || {
            let first = stock.holds.iter().find(|hold| !hold.things.is_empty())?;
            first.things.iter().copied().rev().max_by_key(|&thing| battle.shown()[thing].since)
        };
        let is_listed = |id: &ThingId| stock.holds.iter().any(|hold| hold.things.contains(id));
        self.selected = self.selected.filter(is_listed).or_else(latest);

        ui.set_width(HOLDS_WIDTH + DETAILS_WIDTH + ui.spacing().item_spacing.x);
        ui.horizontal(|ui| {
            ui.heading("Inventory");
            let (hint, colour) = match stock.pilot {
                Err(why) => (form.keys.fill(why), GOLD),
                Ok(_) if form.keys.on_pad() => (
                    format!("{} chooses a thing, then what to do with it.", form.keys.accept()),
                    DIM,
                ),
                Ok(_) => ("Drag a thing to a vehicle close by, or click it.".into(), DIM),
            };
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(hint).size(15.0).color(colour))
            });
        });
        let wanted = stock.holds.iter().map(|hold| holds::height(hold) + holds::GAP).sum::<f32>();
        let height = wanted.clamp(LEAST_HEIGHT, MOST_HEIGHT);
        let downwards = Layout::top_down(Align::Min);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(HOLDS_WIDTH, height), downwards, |ui| {
                ui.set_min_size(vec2(HOLDS_WIDTH, height));
                let scroll = ScrollArea::vertical().id_salt("holds").max_height(height);
                scroll.show(ui, |ui| holds::show(ui, &stock, self, form));
            });
            ui.allocate_ui_with_layout(vec2(DETAILS_WIDTH, height), downwards, |ui| {
                details::show(ui, &stock, self, height - 42.0, form);
                form.back_button(ui);
            });
        });
    }
}
