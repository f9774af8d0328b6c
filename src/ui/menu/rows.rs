//! The rows of a tab, over a line that explains one of them.

use egui::{Align, Layout, RichText, Ui};

use crate::ui::menu::Form;
use crate::ui::row::{Row, RowSize};

const SIZE: RowSize = RowSize { height: 48.0, margin: 18.0, field: 330.0, figures: 70.0 };

pub struct Rows<'a, 'keys> {
    ui: &'a mut Ui,
    form: &'a mut Form<'keys>,
    size: RowSize,
    /// The explanation of the row with the focus, or else of the row under the pointer.
    about: &'static str,
}

impl<'a, 'keys> Rows<'a, 'keys> {
    pub fn show(ui: &'a mut Ui, form: &'a mut Form<'keys>, add: impl FnOnce(&mut Self)) {
        Self::sized(ui, form, SIZE, add);
    }

    pub fn sized(
        ui: &'a mut Ui,
        form: &'a mut Form<'keys>,
        size: RowSize,
        add: impl FnOnce(&mut Self),
    ) {
        let mut rows = Self { ui, form, size, about: "" };
        add(&mut rows);
        rows.ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
            ui.add_space(4.0);
            ui.label(RichText::new(rows.about).weak());
        });
    }

    pub fn row(&mut self, name: &str, about: &'static str) -> Row {
        let row = Row::new(self.ui, name, self.size);
        self.form.enlist(&row.response);
        if row.response.has_focus() || (row.response.hovered() && self.about.is_empty()) {
            self.about = about;
        }
        row
    }
}
