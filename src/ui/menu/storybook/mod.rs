//! The storybook's pages.

use egui::Ui;

use super::{Form, Request};
use crate::files::ledger::Ledger;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum BookWish {
    ExportLog,
}

#[derive(Default)]
pub struct Storybook {
    pub ledger: Ledger,
}

impl Storybook {
    pub(super) fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.set_width(420.0);
        ui.heading("How it was made");
        ui.label(format!("Takes: {}. Travels: {}.", self.ledger.takes, self.ledger.travels));
        form.button(ui, "Export the play log", Request::Book(BookWish::ExportLog));
        form.back_button(ui);
    }
}
