//! The pages of a battle for two: setting one up, its pause menu, and the card between turns.

pub(super) mod card;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;
use std::path::PathBuf;

use egui::{RichText, ScrollArea, Ui, vec2};

use super::rows::Rows;
use super::{Form, MenuContext, Page, Request};
use crate::battle::{Command, Phase, Turns};
use crate::files::assets;
use crate::files::bindings::Action;
use crate::files::mission::{self, Listing, Mission};
use crate::sim::{Difficulty, Replay, TurnRules};
use crate::ui::row::RowSize;
use crate::ui::words::{DIFFICULTIES, about_level};

const ROWS: RowSize = RowSize { height: 38.0, margin: 16.0, field: 300.0, figures: 0.0 };
const TAKE_STEP_S: f32 = 5.0;
const REPLAY: &str = "Intent: takes keep their routes and targets. Exact: only their controls.";

/// What those pages ask of the game.
#[derive(Clone, Debug, PartialEq)]
pub enum TurnRequest {
    Begin {
        /// A built-in name or a file.
        mission: PathBuf,
        turn_rules: TurnRules,
        replay: Replay,
        /// The level of the computer, if it is the second player.
        rival: Option<Difficulty>,
    },
    /// The next player has the machine.
    Take,
    WatchAgain,
    SkipReplay,
    /// Writes a file for the other player.
    Send,
    /// The same again, with the other player first.
    Rematch,
}

struct Offer {
    mission: PathBuf,
    title: String,
    briefing: String,
}

fn offers(built_in: Vec<Listing>) -> Vec<Offer> {
    let offer = |Listing { name, title, briefing }| Offer { mission: name.into(), title, briefing };
    built_in.into_iter().map(offer).collect()
}

/// What is chosen for one of the two ways to play.
struct Choice {
    battles: Vec<Offer>,
    battle: usize,
    turn_rules: TurnRules,
}

pub struct Setup {
    is_duel: bool,
    duel: Choice,
    together: Choice,
    replay: Replay,
    rival: Option<Difficulty>,
}

impl Setup {
    pub fn new(rival: Option<Difficulty>) -> Self {
        let usual = assets::tuning().turns;
        Self {
            is_duel: true,
            duel: Choice { battles: offers(mission::arenas()), battle: 0, turn_rules: usual.duel },
            together: Choice {
                battles: offers(mission::for_partners()),
                battle: 0,
                turn_rules: usual.together,
            },
            replay: Replay::Intent,
            rival,
        }
    }

    /// Offers the arenas among the player's own missions, after the built-in ones.
    pub fn list_own(&mut self, files: Vec<(PathBuf, anyhow::Result<Mission>)>) {
        let own = files.into_iter().filter_map(|(path, mission)| {
            let Mission { title, briefing, .. } =
                mission.ok().filter(|it| !it.points.is_empty())?;
            Some(Offer { mission: path, title, briefing })
        });
        self.duel.battles = offers(mission::arenas()).into_iter().chain(own).collect();
        self.duel.battle = self.duel.battle.min(self.duel.battles.len() - 1);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.set_width(640.0);
        ui.heading(if self.rival.is_some() { "Play the rival" } else { "Two players" });
        ui.allocate_ui(vec2(ui.available_width(), 262.0), |ui| {
            Rows::sized(ui, form, ROWS, |rows| self.rows(rows));
        });
        let Choice { battles, battle, turn_rules } =
            if self.is_duel { &self.duel } else { &self.together };
        ui.allocate_ui(vec2(ui.available_width(), 52.0), |ui| {
            ui.set_min_height(52.0);
            ScrollArea::vertical()
                .max_height(52.0)
                .show(ui, |ui| ui.label(RichText::new(&battles[*battle].briefing).small()));
        });
        let request = TurnRequest::Begin {
            mission: battles[*battle].mission.clone(),
            turn_rules: *turn_rules,
            replay: self.replay,
            rival: self.rival,
        };
        form.main_button(ui, "Begin", Request::Turn(request));
        if self.rival.is_some() {
            return form.back_button(ui);
        }
        ui.columns_const(|[left, right]| {
            form.button(left, "Open a turn that you were sent…", Request::Browse);
            form.back_button(right);
        });
    }

    fn rows(&mut self, rows: &mut Rows) {
        let modes = [(true, "Duel: blue against red"), (false, "Together: one team")];
        let about = match &mut self.rival {
            Some(level) => {
                rows.row("Level", about_level(*level)).choice(level, &DIFFICULTIES);
                "You take turns on one timeline. It can be your partner too."
            }
            None => "You take turns on one timeline, at this machine or by sending a file.",
        };
        rows.row("Mode", about).choice(&mut self.is_duel, &modes);
        let (Choice { battles, battle, turn_rules }, name, about) = match self.is_duel {
            true => (
                &mut self.duel,
                "Arena",
                "After every turn, each side scores the points that it ends with.",
            ),
            false => (&mut self.together, "Mission", "You win or lose as one, for no medals."),
        };
        let titles: Vec<_> = battles.iter().map(|it| it.title.as_str()).enumerate().collect();
        rows.row(name, about).choice(battle, &titles);

        let span = |range: RangeInclusive<u8>| f32::from(*range.start())..=f32::from(*range.end());
        let mut turns = f32::from(turn_rules.turns);
        let mut take_s = f32::from(turn_rules.take_s);
        rows.row("Turns", "A turn is one take, in any of your vehicles, from any moment.").stepped(
            &mut turns,
            span(TurnRules::TURNS),
            1.0,
            |turns| format!("{turns} each"),
        );
        rows.row("Take length", "The countdown starts when you touch a control.").stepped(
            &mut take_s,
            span(TurnRules::TAKE_S),
            TAKE_STEP_S,
            |s| format!("{s} s"),
        );
        turn_rules.turns = turns as u8;
        turn_rules.take_s = take_s as u8;
        if self.rival.is_none() {
            rows.row("Replay", REPLAY)
                .choice(&mut self.replay, &[(Replay::Intent, "Intent"), (Replay::Exact, "Exact")]);
        }
    }
}

/// Nothing here changes history, except by the rules of turns.
pub(super) fn pause(ui: &mut Ui, turns: Option<Turns>, context: MenuContext, form: &mut Form) {
    ui.set_width(420.0);
    ui.heading("Paused");
    form.main_button(ui, "Resume", Request::Back);
    let end = Request::Command(Command::EndTurn);
    let phase = turns.map(Turns::phase).filter(|_| !context.is_watching_the_other);
    if context.is_review {
        form.button(ui, "Skip the replay", Request::Turn(TurnRequest::SkipReplay));
    } else if phase == Some(Phase::Running) {
        form.keyed_button(ui, "End the turn", Action::HandsOff, end);
        let again = Request::Command(Command::Undo);
        form.keyed_button(ui, "Start the take again", Action::Undo, again);
    } else if phase.is_some() {
        form.button(ui, "Pass this turn", end);
    }
    form.button(ui, "Saved battles", Request::Open(Page::Saves));
    if context.live.is_some() {
        super::pause::friends_button(ui, context, form);
    }
    super::pause::common_buttons(ui, form);
    ui.columns_const(|[left, right]| {
        form.button(left, form.way_out, Request::LeaveBattle);
        form.button(right, "Quit", Request::Quit);
    });
}
