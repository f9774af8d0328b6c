//! How a live duel ended.

use egui::{RichText, Ui};

use crate::battle::{Decision, Role};
use crate::live::Live;
use crate::sim::Team;
use crate::ui::menu::{Form, Page, Request};
use crate::ui::theme::{self, INK};

pub fn show(ui: &mut Ui, live: &Live, form: &mut Form) {
    let Some((decision, standing)) = live.decision().zip(live.standing()) else { return };
    let own = live.member(live.me()).map(|member| member.team);
    let (headline, colour) = match decision {
        Decision::Winner(team) if Some(team) == own => ("You win".into(), theme::team(team)),
        Decision::Winner(team) => (format!("{} wins", Role::Side(team).name()), theme::team(team)),
        _ => ("A draw".into(), INK),
    };
    let [blue, red] = [Team::Blue, Team::Red].map(|team| standing.held_by(team));
    ui.set_width(460.0);
    ui.vertical_centered(|ui| {
        ui.label(RichText::new(headline).size(38.0).color(colour));
        ui.label(format!("All of it has set, and it ends {blue} to {red}."));
        if blue == red {
            let [blue, red] = standing.health;
            ui.label(format!("A tie goes to the side with more health left: {blue} to {red}."));
        }
    });
    form.main_button(ui, "Encore: watch, export", Request::WatchEncore);
    form.button(ui, "Keep it as a save", Request::SaveAsNew);
    form.button(ui, "Friends", Request::Open(Page::Friends));
    form.button(ui, form.way_out, Request::LeaveBattle);
}
