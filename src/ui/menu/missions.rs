//! The player's own missions.

use std::path::PathBuf;

use egui::{RichText, ScrollArea, Ui};

use super::{Form, Request};
use crate::files::mission::Mission;
use crate::ui::theme::GOLD;

pub fn show(ui: &mut Ui, missions: &[(PathBuf, anyhow::Result<Mission>)], form: &mut Form) {
    ui.set_width(560.0);
    ui.heading("Your missions");
    if missions.is_empty() {
        ui.label(RichText::new("Those that you save from the editor appear here.").weak());
    }
    ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
        for (path, mission) in missions {
            let file = path.file_name().unwrap_or_default().to_string_lossy();
            match mission {
                Ok(mission) => {
                    let title: String = mission.title.chars().take(36).collect();
                    form.noted_button(ui, &title, &file, Request::StartFile(path.clone()));
                }
                Err(why) => {
                    _ = ui.label(RichText::new(format!("{file}: {why:#}")).small().color(GOLD))
                }
            }
        }
    });
    form.back_button(ui);
}
