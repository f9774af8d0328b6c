//! Every way to play that is not the campaign.

use egui::Ui;

use super::{Form, Page, Request};
use crate::files::mission;

pub fn show(ui: &mut Ui, warnings: usize, form: &mut Form) {
    ui.set_width(460.0);
    ui.heading("More");
    for (name, note, request) in [
        ("Two players", "a duel, or together", Request::Open(Page::TwoPlayers)),
        ("Skirmish", "a battle on a new map", Request::Open(Page::Skirmish)),
        ("Sandbox", "every vehicle, and no end", Request::Start(mission::SANDBOX)),
        ("Editor", "make an island and a mission", Request::OpenEditor),
        ("Your missions", "", Request::Open(Page::Missions)),
        ("Saved battles", "", Request::Open(Page::Saves)),
        ("Doctrine", "how your wingmen fight", Request::Open(Page::Doctrine)),
        ("How to play", "", Request::Open(Page::Help)),
    ] {
        form.noted_button(ui, name, note, request);
    }
    ui.separator();
    if warnings == 0 {
        return form.back_button(ui);
    }
    ui.columns_const(|[left, right]| {
        form.noted_button(left, "Warnings", &warnings.to_string(), Request::Open(Page::Warnings));
        form.back_button(right);
    });
}
