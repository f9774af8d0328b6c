//! What to host, and for whom.

use std::path::PathBuf;

use egui::{RichText, Ui, vec2};

use super::{Contest, LiveRequest, Online, name_field};
use crate::files::mission::{self, Listing, Mission};
use crate::sim::Difficulty;
use crate::ui::menu::rows::Rows;
use crate::ui::menu::{Form, Request};
use crate::ui::row::RowSize;
use crate::ui::theme::{DIM, GOLD};

const ROWS: RowSize = RowSize { height: 38.0, margin: 16.0, field: 320.0, figures: 0.0 };
const PUBLIC_RELAY: &str = "This uses a public relay, run by the makers of the iroh library, to get \
    through home routers. It sees your address, and carries the game encrypted if no direct way is found.";
const NO_RELAY: &str = "The game is listed on this network, and nothing is sent beyond it.";
const ANY_BATTLE: &str =
    "To share a skirmish, or a battle that is under way, pause it and choose Invite friends.";

#[derive(Default)]
pub struct Choices {
    contest: Contest,
    rival: Option<Difficulty>,
    missions: Battles,
    arenas: Battles,
}

#[derive(Default)]
struct Battles {
    /// Each one's name or file, and its title.
    all: Vec<(PathBuf, String)>,
    chosen: usize,
}

impl Battles {
    fn list(&mut self, built_in: Vec<Listing>, own: Vec<(PathBuf, Mission)>) {
        let built_in = built_in.into_iter().map(|it| (it.name.into(), it.title));
        self.all = built_in.chain(own.into_iter().map(|(path, it)| (path, it.title))).collect();
        self.chosen = self.chosen.min(self.all.len() - 1);
    }
}

impl Online {
    /// The player's own missions come after the built-in ones.
    pub fn list_battles(&mut self, files: Vec<(PathBuf, anyhow::Result<Mission>)>) {
        let own = files.into_iter().filter_map(|(path, mission)| Some((path, mission.ok()?)));
        let (own_missions, own_arenas) = own.partition(|(_, it)| it.points.is_empty());
        let arenas = mission::arenas();
        let mut missions = mission::built_in();
        missions.retain(|it| arenas.iter().all(|arena| arena.name != it.name));
        self.hosting.missions.list(missions, own_missions);
        self.hosting.arenas.list(arenas, own_arenas);
    }

    pub(in crate::ui) fn show_hosting(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.set_width(660.0);
        ui.heading("Host a battle");
        let mut chosen = None;
        ui.allocate_ui(vec2(ui.available_width(), 216.0), |ui| {
            Rows::sized(ui, form, ROWS, |rows| {
                chosen = self.hosting.rows(rows);
                reach_row(rows, &mut self.is_for_the_internet);
            });
        });
        self.say_what_is_used(ui);
        if let Some((mission, contest)) = chosen {
            form.main_button(ui, "Host", Request::Live(LiveRequest::HostNew(mission, contest)));
        }
        ui.label(RichText::new(ANY_BATTLE).small().weak());
        form.back_button(ui);
    }

    pub(in crate::ui) fn show_invitation(
        &mut self,
        ui: &mut Ui,
        name: &mut String,
        form: &mut Form,
    ) {
        ui.set_width(660.0);
        ui.heading("Invite friends");
        ui.label(
            "Up to three friends join this battle, with all its takes. It then earns no medals.",
        );
        self.choose_reach(ui, form);
        form.main_button(ui, "Host this battle", Request::Live(LiveRequest::HostThis));
        name_field(ui, name, form);
        form.back_button(ui);
    }

    pub(super) fn choose_reach(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.allocate_ui(vec2(ui.available_width(), 72.0), |ui| {
            Rows::sized(ui, form, ROWS, |rows| reach_row(rows, &mut self.is_for_the_internet));
        });
        self.say_what_is_used(ui);
    }

    fn say_what_is_used(&self, ui: &mut Ui) {
        let (words, colour) =
            if self.is_for_the_internet { (PUBLIC_RELAY, GOLD) } else { (NO_RELAY, DIM) };
        ui.allocate_ui(vec2(ui.available_width(), 38.0), |ui| {
            ui.set_min_height(38.0);
            ui.label(RichText::new(words).small().color(colour));
        });
    }
}

fn reach_row(rows: &mut Rows, is_for_the_internet: &mut bool) {
    rows.row("Friends are", "Either way, only those with your code or your leave get in.").choice(
        is_for_the_internet,
        &[(false, "On this network"), (true, "Anywhere on the internet")],
    );
}

impl Choices {
    fn rows(&mut self, rows: &mut Rows) -> Option<(PathBuf, Contest)> {
        let about = match self.contest {
            Contest::Together => "One team, and everyone at their own moment.",
            Contest::Turns => "One take each, in turn. You watch the other's as it is flown.",
            Contest::LiveDuel(_) => {
                "No turns. Going back costs fuel, and the oldest past sets for good."
            }
        };
        let contests = [
            (Contest::Together, "Together"),
            (Contest::Turns, "Duel by turns"),
            (Contest::LiveDuel(None), "Live duel"),
        ];
        rows.row("Mode", about).choice(&mut self.contest, &contests);
        let (battles, name) = match self.contest {
            Contest::Together => (&mut self.missions, "Battle"),
            _ => (&mut self.arenas, "Arena"),
        };
        let titles: Vec<_> =
            battles.all.iter().map(|(_, title)| title.as_str()).enumerate().collect();
        let mission = battles.all.get(battles.chosen)?.0.clone();
        rows.row(name, "Your own come last. Friends need no copy of them.")
            .choice(&mut battles.chosen, &titles);
        let Contest::LiveDuel(_) = self.contest else { return Some((mission, self.contest)) };
        let levels = [
            (None, "Waits for a friend"),
            (Some(Difficulty::Easy), "The rival, on easy"),
            (Some(Difficulty::Normal), "The rival, on normal"),
            (Some(Difficulty::Hard), "The rival, on hard"),
        ];
        rows.row("Empty seat", "A friend who joins takes the rival's place.")
            .choice(&mut self.rival, &levels);
        Some((mission, Contest::LiveDuel(self.rival)))
    }
}
