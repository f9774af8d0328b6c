use egui::{RichText, Ui};

use super::{Form, Page, Request};
use crate::battle::Battle;
use crate::files::bindings::Action;
use crate::sim::{Outcome, Progress, Scenario, World};
use crate::ui::canvas::counted;
use crate::ui::theme::{GREEN, RED};

pub fn show(ui: &mut Ui, battle: &Battle, form: &mut Form) {
    let present = &battle.history().present;
    let Some((outcome, tick)) = present.outcome else {
        form.request = Some(Request::Back);
        return;
    };
    ui.set_width(420.0);
    match outcome {
        Outcome::Won => {
            ui.label(RichText::new("Victory").size(44.0).color(GREEN));
            let takes = counted(battle.history().tracks.takes().len(), "take");
            let travels = counted(battle.ledger().travels, "trip");
            ui.label(format!("Won at {tick:#}, with {takes} and {travels} back in time."));
            ui.add_space(10.0);
            form.main_button(ui, "Watch it all together", Request::WatchFromStart);
            form.keyed_button(
                ui,
                "Go back and do it faster",
                Action::LatchTime,
                Request::OpenSlider,
            );
        }
        Outcome::Lost => {
            ui.label(RichText::new("Defeat, for now").size(44.0).color(RED));
            ui.label(format!(
                "{} What you did is recorded: go back and add another take.",
                reason(battle.scenario(), present)
            ));
            ui.add_space(10.0);
            form.main_button(ui, "Drag time back", Request::OpenSlider);
            form.button(ui, "Watch it from the start", Request::WatchFromStart);
        }
    }
    form.button(ui, "Read the storybook", Request::Open(Page::Storybook));
    form.button(ui, "Branches", Request::Open(Page::Branches));
    form.button(ui, "Start again", Request::Restart);
    form.button(ui, form.way_out, Request::LeaveBattle);
}

fn reason(scenario: &Scenario, world: &World) -> String {
    let failed = world.objectives.iter().position(|&progress| progress == Progress::Failed);
    let lost =
        failed.and_then(|n| scenario.objectives[n].units.iter().find(|&&id| !world[id].is_alive()));
    let timed_out = world.outcome.is_some_and(|(_, tick)| Some(tick + 1) == scenario.deadline);
    match lost {
        Some(&id) => format!("{} was destroyed.", scenario.placement(id).label),
        None if timed_out => "Time ran out.".into(),
        None => "The whole team was destroyed.".into(),
    }
}
