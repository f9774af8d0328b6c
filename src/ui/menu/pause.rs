//! The Esc menu.

use egui::{Button, RichText, Ui, vec2};

use super::{Form, Page, Request};
use crate::battle::{Battle, Command};
use crate::files::bindings::Action;

pub fn show(ui: &mut Ui, battle: &Battle, form: &mut Form) {
    if form.is_demonstration {
        return show_for_an_onlooker(ui, form);
    }
    ui.set_width(660.0);
    ui.heading("Paused");
    ui.label(RichText::new(&battle.scenario().briefing).small().weak());
    ui.add_space(6.0);
    // Beside it, as the smallest screen has no room for another row.
    let has_things = !battle.scenario().things.is_empty();
    let pages =
        [("Teach", Action::Teach, Page::Teach), ("Inventory", Action::Inventory, Page::Inventory)];
    ui.columns_const(|[left, right]| {
        form.main_button(left, "Resume", Request::Back);
        right.columns(1 + usize::from(has_things), |columns| {
            for (ui, (name, action, page)) in columns.iter_mut().zip(pages) {
                let key = RichText::new(
                    form.keys
                        .bound(action)
                        .filter(|_| !(has_things && form.keys.on_pad()))
                        .unwrap_or_default(),
                );
                let button = Button::new(name).right_text(key.small().weak());
                let response = ui.add(button.min_size(vec2(ui.available_width(), 44.0)));
                form.on_click(response, Request::Open(page));
            }
        });
    });
    ui.columns_const(|[left, right]| {
        left.add_enabled_ui(battle.history().tracks.newest().is_some(), |ui| {
            form.keyed_button(ui, "Undo", Action::Undo, Request::Command(Command::Undo));
        });
        left.add_enabled_ui(battle.undone().is_some(), |ui| {
            form.keyed_button(ui, "Redo", Action::Redo, Request::Command(Command::Redo));
        });
        form.button(left, "Branches", Request::Open(Page::Branches));
        form.keyed_button(left, "Quick save", Action::QuickSave, Request::QuickSave);
        form.keyed_button(left, "Quick load", Action::QuickLoad, Request::QuickLoad);
        form.button(left, "Saved battles", Request::Open(Page::Saves));
        form.button(left, "Storybook", Request::Open(Page::Storybook));
        form.button(left, "Start again", Request::Restart);

        common_buttons(right, form);
        form.button(right, "Watch from the start", Request::WatchFromStart);
        if battle.scenario().posting.is_some() {
            form.button(right, "Show me", Request::ShowMe);
        }
        form.button(right, form.way_out, Request::LeaveBattle);
        form.button(right, "Quit", Request::Quit);
    });
}

/// Those that one player and two have alike.
pub fn common_buttons(ui: &mut Ui, form: &mut Form) {
    form.button(ui, "Options", Request::Open(Page::Options));
    form.keyed_button(ui, "How to play", Action::Help, Request::Open(Page::Help));
    form.keyed_button(ui, "Full screen", Action::FullScreen, Request::FullScreen);
    form.keyed_button(ui, "Screenshot", Action::Screenshot, Request::Screenshot);
}

/// Nothing here changes the timeline, which the script relies on.
fn show_for_an_onlooker(ui: &mut Ui, form: &mut Form) {
    ui.set_width(360.0);
    ui.heading("Paused");
    form.main_button(ui, "Watch on", Request::Back);
    form.button(ui, "Now you try", Request::Restart);
    form.button(ui, "Options", Request::Open(Page::Options));
    form.button(ui, form.way_out, Request::LeaveBattle);
    form.button(ui, "Quit", Request::Quit);
}
