//! The Esc menu.

use egui::{Button, RichText, Ui, vec2};

use super::{Form, MenuContext, Page, Request, hints};
use crate::battle::{Battle, Command};
use crate::files::bindings::Action;

pub fn show(ui: &mut Ui, battle: &Battle, context: MenuContext, form: &mut Form) {
    if form.is_demonstration {
        return show_for_an_onlooker(ui, form);
    }
    let scenario = battle.scenario();
    ui.set_width(780.0);
    ui.heading("Paused");
    ui.label(RichText::new(&scenario.briefing).small().weak());
    ui.add_space(6.0);
    ui.columns_const(|[left, middle, right]| {
        form.main_button(left, "Resume", Request::Back);
        tall_button(middle, "Teach", Action::Teach, Page::Teach, form);
        if !scenario.things.is_empty() {
            tall_button(right, "Inventory", Action::Inventory, Page::Inventory, form);
        }
    });
    ui.columns_const(|[time, this_battle, game]| {
        group(time, "Time");
        time.add_enabled_ui(battle.undoable().is_some(), |ui| {
            form.keyed_button(ui, "Undo", Action::Undo, Request::Command(Command::Undo));
        });
        time.add_enabled_ui(battle.undone().is_some(), |ui| {
            form.keyed_button(ui, "Redo", Action::Redo, Request::Command(Command::Redo));
        });
        form.button(time, "Branches", Request::Open(Page::Branches));
        form.button(time, "Storybook", Request::Open(Page::Storybook));
        form.button(time, "Encore", Request::WatchEncore);

        group(this_battle, "Battle");
        form.keyed_button(this_battle, "Quick save", Action::QuickSave, Request::QuickSave);
        this_battle.add_enabled_ui(context.has_quick_save, |ui| {
            form.keyed_button(ui, "Quick load", Action::QuickLoad, Request::QuickLoad);
        });
        form.button(this_battle, "Saved battles", Request::Open(Page::Saves));
        if context.live.is_none() {
            form.button(this_battle, "Start again", Request::Restart);
        }
        if context.can_show(battle) {
            form.button(this_battle, "Show me", Request::ShowMe);
        }

        group(game, "Game");
        common_buttons(game, form);
        hints::button(game, &scenario.hints, context.hints, form);
    });
    hints::list(ui, &scenario.hints, context.hints, form);
    ui.separator();
    ui.columns_const(|[left, friends, middle, right]| {
        form.button(left, form.way_out, Request::LeaveBattle);
        friends_button(friends, context, form);
        if scenario.campaign_slot.is_some() {
            form.button(middle, "Campaign", Request::Open(Page::Campaign));
        }
        form.button(right, "Quit", Request::Quit);
    });
}

pub fn friends_button(ui: &mut Ui, context: MenuContext, form: &mut Form) {
    let name = match context.live {
        None => "Invite friends",
        Some(live) if live.knocks().is_empty() => "Friends and code",
        Some(_) => "Let a friend in",
    };
    form.button(ui, name, Request::Open(Page::Friends));
}

fn group(ui: &mut Ui, name: &str) {
    ui.label(RichText::new(name).small().weak());
}

/// A button as tall as the main one, to stand beside it.
fn tall_button(ui: &mut Ui, name: &str, action: Action, page: Page, form: &mut Form) {
    let key = RichText::new(form.keys.bound(action).unwrap_or_default());
    let button = Button::new(name).right_text(key.small().weak());
    let response = ui.add(button.min_size(vec2(ui.available_width(), 44.0)));
    form.on_click(response, Request::Open(page));
}

/// The buttons that the pause menus for one player and for two have in common.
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
    if let Some(request) = form.way_back.clone() {
        form.button(ui, "Back to my battle", request);
    }
    form.button(ui, "Now you try", Request::Restart);
    form.button(ui, "Options", Request::Open(Page::Options));
    form.button(ui, form.way_out, Request::LeaveBattle);
    form.button(ui, "Quit", Request::Quit);
}
