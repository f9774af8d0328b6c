//! The branches of a battle side by side, to keep, switch to or delete.

use egui::{Grid, RichText, ScrollArea, TextEdit, Ui};

use super::{Form, Request};
use crate::battle::MAX_NAME_CHARS;
use crate::battle::{Battle, Command};
use crate::sim::{EventKind, Outcome, Progress, World};
use crate::timeline::History;
use crate::ui::theme::{BLUE, DIM, GREEN, RED};

#[derive(Default)]
pub struct BranchesPage {
    typed_name: String,
    /// The branch whose Delete has been pressed once.
    to_delete: Option<String>,
}

impl BranchesPage {
    pub fn show(&mut self, ui: &mut Ui, battle: &Battle, form: &mut Form) {
        ui.set_width(860.0);
        ui.heading("Branches");
        ui.label(
            RichText::new("Keep a copy of the whole timeline, try something else, and compare.")
                .small()
                .weak(),
        );
        ui.horizontal(|ui| {
            // A pad cannot type, nor get out of the field again.
            let entered = !form.keys.on_pad() && name_field(ui, &mut self.typed_name);
            let keep = ui.button("Keep a copy");
            form.enlist(&keep);
            if keep.clicked() || entered {
                let typed = Some(std::mem::take(&mut self.typed_name))
                    .filter(|name| !name.trim().is_empty());
                let name = typed.unwrap_or_else(|| battle.branches().free_name("Branch"));
                form.request = Some(Request::Command(Command::KeepBranch(name)));
            }
        });
        ui.add_space(6.0);
        ScrollArea::vertical().max_height(300.0).min_scrolled_height(300.0).show(ui, |ui| {
            Grid::new("branches").spacing([22.0, 8.0]).min_row_height(32.0).show(ui, |ui| {
                for heading in ["Name", "Outcome", "Objectives", "Kills", "Losses", "Takes"] {
                    ui.label(RichText::new(heading).small().weak());
                }
                ui.end_row();
                row(ui, battle.branches().current_name(), battle.history(), battle.present_world());
                ui.colored_label(BLUE, "Playing");
                ui.end_row();
                for branch in battle.branches().others() {
                    let name = &branch.name;
                    row(ui, name, &branch.history, &branch.present.world);
                    ui.horizontal(|ui| {
                        form.on_click(
                            ui.button("Switch"),
                            Request::Command(Command::SwitchBranch(name.clone())),
                        );
                        let is_confirming = self.to_delete.as_ref() == Some(name);
                        if ui.button(if is_confirming { "Sure?" } else { "Delete" }).clicked() {
                            self.to_delete = (!is_confirming).then(|| name.clone());
                            form.request = is_confirming
                                .then(|| Request::Command(Command::DeleteBranch(name.clone())));
                        }
                    });
                    ui.end_row();
                }
            });
        });
        ui.add_space(6.0);
        form.back_button(ui);
    }
}

/// Returns whether Enter was pressed in it.
fn name_field(ui: &mut Ui, name: &mut String) -> bool {
    let field = TextEdit::singleline(name).char_limit(MAX_NAME_CHARS).hint_text("Type a name");
    let field = ui.add(field.margin(7.0));
    let entered = field.lost_focus() && ui.input(|input| input.key_pressed(egui::Key::Enter));
    // The field takes the focus, so that a name can be typed at once.
    if ui.memory(|memory| memory.focused().is_none()) {
        field.request_focus();
    }
    entered
}

fn row(ui: &mut Ui, name: &str, history: &History, world: &World) {
    let scenario = &history.scenario;
    ui.scope(|ui| {
        ui.set_width(170.0);
        ui.add(egui::Label::new(name).truncate());
    });
    match world.outcome {
        Some((Outcome::Won, tick)) => ui.colored_label(GREEN, format!("Won at {tick:#}")),
        Some((Outcome::Lost, tick)) => ui.colored_label(RED, format!("Lost at {tick:#}")),
        None => ui.colored_label(DIM, format!("Open at {:#}", world.tick)),
    };
    let done = world.objectives.iter().filter(|&&progress| progress == Progress::Done).count();
    ui.label(format!("{done} done"));
    let own = scenario.player_teams[0];
    for team in [own.enemy(), own] {
        let fell = |what| matches!(what, EventKind::Destroyed { target, .. } if scenario.team(target) == team);
        ui.label(
            history
                .journal_before(world.tick)
                .iter()
                .filter(|event| fell(event.what))
                .count()
                .to_string(),
        );
    }
    ui.label(history.tracks.takes().len().to_string());
}
