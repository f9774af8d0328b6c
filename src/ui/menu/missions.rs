//! The player's own missions.

use std::path::PathBuf;

use egui::{RichText, ScrollArea, Ui};

use super::{Form, Request};
use crate::files::mission::Mission;
use crate::ui::theme::GOLD;

#[derive(Default)]
pub struct MissionsPage {
    pub files: Vec<(PathBuf, anyhow::Result<Mission>)>,
}

impl MissionsPage {
    pub fn show(&self, ui: &mut Ui, form: &mut Form) {
        ui.set_width(560.0);
        ui.heading("Your missions");
        if self.files.is_empty() {
            ui.label(RichText::new("Those that you save from the editor appear here.").weak());
        }
        ScrollArea::vertical().max_height(380.0).show(ui, |ui| {
            for (path, mission) in &self.files {
                let file = path.file_name().unwrap_or_default().to_string_lossy();
                match mission {
                    Ok(mission) => {
                        let title: String = mission.title.chars().take(36).collect();
                        form.noted_button(ui, &title, &file, Request::StartFile(path.clone()));
                    }
                    Err(why) => {
                        ui.label(RichText::new(format!("{file}: {why:#}")).small().color(GOLD));
                    }
                }
            }
        });
        form.back_button(ui);
    }
}
