//! Who is in a live battle, the code that lets in more, and what to do once the host has gone.

use egui::{Align, Button, Id, Label, Layout, RichText, Ui, vec2};

use super::{LiveRequest, Online};
use crate::battle::Battle;
use crate::live::{Code, Live, Member, Status};
use crate::ui::capitalised;
use crate::ui::menu::{Form, Page, Request};
use crate::ui::theme::{self, DIM, GOLD};

const KEYS: &str = "{join}: go to a friend's moment · {mark}: mark a place and time · {chat}: chat";
const KEPT: &str =
    "You have the whole battle. Any of you can host it on, and give the others a new code.";

pub fn show(ui: &mut Ui, battle: &Battle, live: &Live, online: &mut Online, form: &mut Form) {
    ui.set_width(660.0);
    if let Status::Lost(why) = live.status() {
        ui.heading(capitalised(&why));
        ui.label(KEPT);
        online.choose_reach(ui, form);
        form.main_button(ui, "Host it on", Request::Live(LiveRequest::HostOn));
        form.button(ui, "Join whoever hosts it on", Request::Open(Page::Join));
        return form.button(ui, "Play on alone", Request::Live(LiveRequest::PlayAlone));
    }
    ui.heading("Friends");
    for (link, name) in live.knocks() {
        row(
            ui,
            |ui| {
                form.on_click(ui.button("Let in"), Request::Live(LiveRequest::Answer(link, true)));
                form.on_click(ui.button("Refuse"), Request::Live(LiveRequest::Answer(link, false)));
            },
            RichText::new(format!(
                "{} asks to join",
                if name.is_empty() { "Somebody" } else { name }
            ))
            .color(GOLD),
        );
    }
    form.main_button(ui, "To the battle", Request::Back);
    match live.code() {
        Some(code) => code_row(ui, code, online.is_for_the_internet && live.is_host(), form),
        None => _ = ui.weak("Opening the network…"),
    }
    for member in live.members() {
        member_row(ui, battle, live, member, form);
    }
    ui.label(RichText::new(form.keys.fill(KEYS)).small().weak());
    ui.columns_const(|[left, right]| {
        if let Some(me) = live.member(live.me()).filter(|_| battle.live().is_some()) {
            let gives = me.presence.gives_leave;
            let request = Request::Live(LiveRequest::GiveLeave(!gives));
            let note = if gives { "allowed" } else { "not allowed" };
            form.noted_button(left, "Recording over my takes", note, request);
        }
        let note = if live.is_host() { "the others keep it too" } else { "" };
        form.noted_button(right, "Play on alone", note, Request::Live(LiveRequest::PlayAlone));
    });
}

/// Words on the left, and buttons from the right.
fn row(ui: &mut Ui, buttons: impl FnOnce(&mut Ui), words: RichText) {
    ui.allocate_ui_with_layout(
        vec2(ui.available_width(), 34.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            buttons(ui);
            ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                ui.add(Label::new(words).truncate())
            });
        },
    );
}

fn code_row(ui: &mut Ui, code: &Code, wants_a_relay: bool, form: &mut Form) {
    let (text, copied) = (code.to_string(), Id::new("copied code"));
    let is_copied = ui.data(|data| data.get_temp::<String>(copied)).as_ref() == Some(&text);
    let button = |ui: &mut Ui| {
        let name = if is_copied { "Copied" } else { "Copy the code" };
        let button = ui.add(Button::new(name).min_size(vec2(150.0, 34.0)));
        form.enlist(&button);
        if button.clicked() {
            ui.ctx().copy_text(text.clone());
            ui.data_mut(|data| data.insert_temp(copied, text.clone()));
        }
    };
    row(ui, button, RichText::new(&text).monospace().color(DIM));
    if wants_a_relay && code.address.relay.is_none() {
        ui.label(
            RichText::new("No relay answered, so this code works only on this network.")
                .small()
                .color(GOLD),
        );
    }
}

fn member_row(ui: &mut Ui, battle: &Battle, live: &Live, member: &Member, form: &mut Form) {
    let (presence, is_me) = (member.presence, member.id == live.me());
    let vehicle =
        presence.vehicle.map_or("the god view", |id| &battle.scenario().placement(id).label);
    let words = match member.is_person() {
        true => format!(
            "{}{}, at {} in {vehicle}",
            member.name,
            if is_me { " (you)" } else { "" },
            presence.present
        ),
        false if member.is_here() => format!("{}, for red", member.name),
        false => format!("{} has left", member.name),
    };
    let mark = live.feed().marks.iter().find(|mark| mark.by == Some(member.id));
    let buttons = |ui: &mut Ui| {
        if battle.live().is_none() {
            return;
        }
        let mut button =
            |text: &str, request| form.on_click(ui.button(text), Request::Live(request));
        if member.is_person() && !is_me {
            button("Go there", LiveRequest::GoTo(member.id));
        }
        if let Some(mark) = mark {
            button(&format!("Mark at {}", mark.what.tick), LiveRequest::GoToMark(mark.what));
        }
        if !member.is_here() && live.is_host() && !presence.gives_leave {
            button("Free their takes", LiveRequest::FreeTakesOf(member.id));
        }
    };
    row(
        ui,
        buttons,
        RichText::new(words).color(if member.is_here() { theme::player(member.id) } else { DIM }),
    );
}
