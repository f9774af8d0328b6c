//! The pages of live play: hosting, joining, the list of friends, chat and a duel's result.

mod chat;
pub(super) mod friends;
mod hosting;
mod joining;
pub(super) mod result;

use std::path::PathBuf;

use egui::{Align, Layout, RichText, TextEdit, Ui, vec2};

use super::{Form, Page, Request};
use crate::live::network::Listed;
use crate::live::{Address, Link, MAX_NAME_CHARS, Mark};
use crate::sim::Difficulty;
use crate::timeline::PlayerId;

const IDEA: &str = "Two to four of you share one battle, each with a slider and a present of your own. \
    What one changes in the past ripples forward to the others.";

/// What these pages ask of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum LiveRequest {
    /// A built-in name or a file.
    HostNew(PathBuf, Contest),
    HostThis,
    /// Takes the place of a host who has gone.
    HostOn,
    /// A code, as it was pasted.
    Join(String),
    /// Asks a host on this network for leave to join.
    Knock(Address),
    Answer(Link, bool),
    GoTo(PlayerId),
    GoToMark(Mark),
    GiveLeave(bool),
    FreeTakesOf(PlayerId),
    Say(String),
    PlayAlone,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Contest {
    #[default]
    Together,
    Turns,
    /// With the level of the rival, if it is to fill an empty seat.
    LiveDuel(Option<Difficulty>),
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum JoinState {
    #[default]
    Idle,
    Dialling,
    Asking,
}

/// What is chosen or typed on these pages, and what the network has told them.
#[derive(Default)]
pub struct Online {
    /// Whether a host uses a public relay.
    pub is_for_the_internet: bool,
    hosting: hosting::Choices,
    code: String,
    pub games: Vec<Listed>,
    pub state: JoinState,
    pub(super) chat: chat::Chat,
}

pub(super) fn choose(ui: &mut Ui, name: &mut String, form: &mut Form) {
    ui.set_width(520.0);
    ui.heading("Play online");
    ui.label(IDEA);
    ui.add_space(4.0);
    form.main_button(ui, "Host a battle", Request::Open(Page::Host));
    form.noted_button(
        ui,
        "Join a friend",
        "by a code, or on this network",
        Request::Open(Page::Join),
    );
    name_field(ui, name, form);
    ui.label(
        RichText::new("The game touches no network until you choose one of these.").small().weak(),
    );
    form.back_button(ui);
}

fn name_field(ui: &mut Ui, name: &mut String, form: &Form) {
    // A pad cannot type, nor get out of the field again.
    if form.keys.on_pad() {
        return;
    }
    let row = vec2(ui.available_width(), 34.0);
    ui.allocate_ui_with_layout(row, Layout::left_to_right(Align::Center), |ui| {
        let label = ui.label("Your name");
        let field = TextEdit::singleline(name).char_limit(MAX_NAME_CHARS).hint_text("Optional");
        ui.add(field.margin(7.0).desired_width(f32::INFINITY)).labelled_by(label.id);
    });
}
