use egui::{RichText, Ui};

use super::{Asked, Page, Request, options};
use crate::battle::{Battle, Command};
use crate::files::settings::Settings;

pub fn show(ui: &mut Ui, battle: &Battle, settings: &mut Settings, asked: &mut Asked) {
    ui.set_width(700.0);
    ui.heading("Paused");
    ui.label(RichText::new(&battle.scenario().briefing).small().weak());
    ui.add_space(6.0);
    ui.columns_const(|[left, right]| {
        asked.main_button(left, "Resume", Request::Back);
        left.add_enabled_ui(!battle.history().tracks.takes().is_empty(), |ui| {
            asked.button(ui, "Undo the last take", "Ctrl+Z", Request::Command(Command::Undo));
        });
        left.add_enabled_ui(battle.can_redo(), |ui| {
            asked.button(ui, "Redo", "Ctrl+Shift+Z", Request::Command(Command::Redo));
        });
        asked.button(left, "Branches", "", Request::Open(Page::Branches));
        asked.button(left, "Quick save", "F5", Request::QuickSave);
        asked.button(left, "Quick load", "F9", Request::QuickLoad);
        asked.button(left, "Saved battles", "", Request::Open(Page::Saves));
        asked.button(left, "Start again", "", Request::Restart);
        asked.button(left, "Title screen", "", Request::LeaveBattle);

        options::controls(right, settings);
        right.add_space(8.0);
        asked.button(right, "How to play", "F1", Request::Open(Page::Help));
        asked.button(right, "Full screen", "F11", Request::FullScreen);
        asked.button(right, "Screenshot", "F12", Request::Screenshot);
        asked.button(right, "Quit", "", Request::Quit);
    });
}
