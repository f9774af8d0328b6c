//! The Hint button of the pause and defeat pages, and the hints that it has revealed.

use egui::{Align, Id, RichText, ScrollArea, Ui};

use super::{Form, Request};
use crate::files::bindings::Action;
use crate::ui::theme::{DIM, GOLD};

/// The list has what is left of the screen's height after this much for the rest of its page.
const REST_OF_PAGE: f32 = 490.0;

/// How far the player has asked into a mission's hints.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RevealedHints {
    pub count: usize,
    /// The one last asked for, counted from 1, or 0 before the first.
    pub latest: usize,
}

pub fn button(ui: &mut Ui, hints: &[String], revealed: RevealedHints, form: &mut Form) {
    let text = match revealed.count {
        0 => format!("Hint ({} to ask for)", hints.len()),
        count if count < hints.len() => format!("Hint ({} left)", hints.len() - count),
        _ => "Hint (read again)".into(),
    };
    if !hints.is_empty() {
        form.keyed_button(ui, &text, Action::Hint, Request::Hint);
    }
}

pub fn list(ui: &mut Ui, hints: &[String], revealed: RevealedHints, form: &Form) {
    if revealed.count == 0 {
        return;
    }
    // A pad cannot scroll, so the list moves to each hint as it is asked for.
    let (followed, now) = (Id::new("followed hint"), (ui.id(), revealed.latest));
    let is_new = ui.data(|data| data.get_temp(followed)) != Some(now);
    ui.data_mut(|data| data.insert_temp(followed, now));
    let height = (ui.ctx().content_rect().height() - REST_OF_PAGE).max(40.0);
    let area = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
    area.auto_shrink([false, true]).animated(false).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        for (number, hint) in (1..=revealed.count).zip(hints) {
            let is_latest = number == revealed.latest;
            let text = RichText::new(format!("{number}. {}", form.keys.fill(hint))).size(16.0);
            let label = ui.label(text.color(if is_latest { GOLD } else { DIM }));
            if is_latest && is_new {
                label.scroll_to_me(Some(Align::Min));
            }
        }
    });
}
