//! A map, the forces for it and the rival, a tab each, beside a chart of where everyone will start.

mod preview;
mod region;
#[cfg(test)]
mod tests;

use std::path::PathBuf;

use anyhow::{Context, bail};
use egui::{RichText, Ui};

use super::rows::Rows;
use super::{Form, Request};
use crate::ground::caves_and_arches;
use crate::missions::skirmish::{Forces, MOST_OF_A_KIND, MOST_TURRETS, MapFile, SkirmishMap};
use crate::sim::{Difficulty, Replay, RivalRules, Scenario};
use crate::terrain::Landscape;
use crate::ui::canvas::capitalised;
use crate::ui::generator::GeneratorPanel;
use crate::ui::row::{Row, RowSize};
use crate::ui::words::{DAYLIGHTS, DIFFICULTIES, about_level};
use preview::Preview;
use region::Region;

const COLUMN_WIDTH: f32 = 430.0;
/// Every tab has this height, so that the page does not jump.
const BODY_HEIGHT: f32 = 368.0;
const ROW: RowSize = RowSize { height: 33.0, margin: 16.0, field: 260.0, figures: 56.0 };
const ROW_GAP: f32 = 4.0;
/// The longest name that fits between a row's arrows.
const MOST_NAME_CHARACTERS: usize = 20;

#[derive(Clone, Copy, PartialEq)]
enum Tab {
    Map,
    Forces,
    Rival,
}

#[derive(Clone, PartialEq)]
enum Source {
    Generated(Landscape),
    /// With the middle of the battlefield, on a large map.
    Stored(MapFile, Option<glam::Vec2>),
}

pub struct Skirmish {
    tab: Tab,
    generator: GeneratorPanel,
    folder: PathBuf,
    files: Vec<MapFile>,
    /// Which of `files` is chosen, unless the generator is.
    file: Option<usize>,
    /// The file that was last chosen, or why it cannot be read.
    region: Option<(MapFile, Result<Region, String>)>,
    forces: Forces,
    /// The level of the rival, if it plays red.
    rival: Option<Difficulty>,
    rounds: u8,
    /// The map that was last chosen, or why it cannot be used.
    preview: Option<(Source, Result<Preview, String>)>,
}

impl Default for Skirmish {
    fn default() -> Self {
        Self {
            tab: Tab::Map,
            generator: GeneratorPanel::default(),
            folder: PathBuf::new(),
            files: MapFile::built_in(),
            file: None,
            region: None,
            forces: Forces::default(),
            rival: None,
            rounds: RivalRules::USUAL_ROUNDS,
            preview: None,
        }
    }
}

impl Skirmish {
    /// Offers the terrains that are in the player's folder now, and reads the chosen one afresh.
    pub fn list_maps(&mut self, folder: PathBuf) {
        let chosen = self.file.map(|n| self.files[n].clone());
        self.files = [MapFile::built_in(), MapFile::in_folder(&folder)].concat();
        self.file = self.files.iter().position(|file| Some(file) == chosen.as_ref());
        self.folder = folder;
        self.region = None;
        self.preview = None;
    }

    /// The battle that the page shows.
    pub fn stage(&self, replay: Replay) -> anyhow::Result<Scenario> {
        let mut scenario = match &self.preview {
            Some((_, Ok(preview))) => preview.stage(replay)?,
            Some((_, Err(why))) => bail!("{why}"),
            None => bail!("no map is chosen"),
        };
        if let Some(level) = self.rival {
            scenario.add_rival(RivalRules { level, rounds: self.rounds })?;
        }
        Ok(scenario)
    }

    pub(super) fn show(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.horizontal_top(|ui| {
            ui.vertical(|ui| self.choices(ui, form));
            ui.add_space(10.0);
            ui.vertical(|ui| {
                ui.set_width(preview::SIDE);
                let forces = self.forces;
                match self.preview(ui.ctx()) {
                    Ok(preview) => preview.show(ui, forces),
                    Err(why) => preview::show_failure(ui, why),
                }
            });
        });
    }

    fn choices(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.set_width(COLUMN_WIDTH);
        let tabs = [(Tab::Map, "Map"), (Tab::Forces, "Forces"), (Tab::Rival, "Rival")];
        form.tabbed_heading(ui, "Skirmish", &mut self.tab, &tabs);
        ui.push_id(self.tab as u8, |ui| {
            ui.set_height(BODY_HEIGHT);
            ui.spacing_mut().item_spacing.y = ROW_GAP;
            match self.tab {
                Tab::Map => self.map(ui, form),
                Tab::Forces => Rows::sized(ui, form, ROW, |rows| forces(rows, &mut self.forces)),
                Tab::Rival => Rows::sized(ui, form, ROW, |rows| self.rival(rows)),
            }
        });
        form.main_button(ui, "Fight", Request::Fight);
        form.back_button(ui);
    }

    fn map(&mut self, ui: &mut Ui, form: &mut Form) {
        let short =
            |file: &MapFile| capitalised(&file.name).chars().take(MOST_NAME_CHARACTERS).collect();
        let names: Vec<String> = self.files.iter().map(short).collect();
        let stored = names.iter().enumerate().map(|(n, name)| (Some(n), name.as_str()));
        let choices: Vec<_> = [(None, "Generated")].into_iter().chain(stored).collect();
        let row = Row::new(ui, "Terrain", ROW);
        form.enlist(&row.response);
        row.choice(&mut self.file, &choices);
        if self.file.is_none() {
            self.generator.controls(ui, ROW);
        } else if let Some(Ok(region @ Region { centre: Some(_), .. })) = self.region() {
            region.show(ui, form);
        } else {
            ui.add_space(8.0);
            ui.weak("Terrains and elevation files are listed here too, when they are in");
            ui.label(RichText::new(self.folder.display().to_string()).monospace());
        }
    }

    fn rival(&mut self, rows: &mut Rows) {
        let levels = DIFFICULTIES.map(|(level, name)| (Some(level), name));
        let about = self.rival.map_or("Red is left to its autopilots.", about_level);
        rows.row("Rival", about)
            .choice(&mut self.rival, &[&[(None, "None")], &levels[..]].concat());
        let about = "Each time you win, it goes back and records one take for red.";
        rows.row("Rounds", about).count(&mut self.rounds, RivalRules::ROUNDS, |n| n.to_string());
    }

    /// Returns `None` while the generator is chosen.
    fn region(&mut self) -> Option<&mut Result<Region, String>> {
        let file = &self.files[self.file?];
        self.region.take_if(|(of, _)| of != file);
        let read =
            || (file.clone(), file.read().map(Region::new).map_err(|error| format!("{error:#}")));
        Some(&mut self.region.get_or_insert_with(read).1)
    }

    fn preview(&mut self, context: &egui::Context) -> &mut Result<Preview, String> {
        let centre = self.region().and_then(|region| region.as_ref().ok()?.centre);
        let source = match self.file {
            Some(n) => Source::Stored(self.files[n].clone(), centre),
            None => Source::Generated(self.generator.landscape()),
        };
        let preview = match self.preview.take().filter(|(of, _)| *of == source) {
            Some((_, preview)) => preview,
            None => {
                let preview =
                    self.survey(&source).map(|map| Preview::new(context, map, self.forces));
                preview.map_err(|error| format!("{error:#}"))
            }
        };
        &mut self.preview.insert((source, preview)).1
    }

    fn survey(&mut self, source: &Source) -> anyhow::Result<SkirmishMap> {
        match source {
            Source::Generated(landscape) => {
                let terrain = landscape.generate().try_into()?;
                let shapes = caves_and_arches(&terrain, landscape);
                Ok(SkirmishMap::new(landscape.to_string(), terrain)?.with_shapes(shapes))
            }
            Source::Stored(file, _) => match self.region().context("no map is chosen")? {
                Ok(region) => {
                    SkirmishMap::new(capitalised(&file.name), region.battlefield().try_into()?)
                }
                Err(why) => bail!("{why}"),
            },
        }
    }
}

fn forces(rows: &mut Rows, forces: &mut Forces) {
    let vehicles = [
        ("Helicopters", "Fast over land and sea, and thin-skinned."),
        ("Boats", "They fight aircraft and submarines at once."),
        ("Submarines", "Deep, only torpedoes and bombs can touch them."),
        ("Tanks", "They shell what lies behind a hill."),
    ];
    let number = |count: f32| count.to_string();
    for ((name, about), count) in vehicles.into_iter().zip(&mut forces.vehicles) {
        rows.row(name, about).count(count, 0..=MOST_OF_A_KIND, number);
    }
    rows.row("Bases", "A radar, a hangar and a repair pad for each side.")
        .switch(&mut forces.bases);
    let mut turrets = if forces.bases { forces.turrets } else { 0 };
    rows.row("Turrets", "Round each base.").count(&mut turrets, 0..=MOST_TURRETS, number);
    // Turrets stand at a base, so adding one turns bases on.
    if forces.bases || turrets > 0 {
        forces.bases = true;
        forces.turrets = turrets;
    }
    let about = match forces.difficulty {
        Difficulty::Easy => "Fewer, weaker enemies, and your side is very tough.",
        Difficulty::Normal => "Equal numbers, and your side is a little tougher.",
        Difficulty::Hard => "Outnumbered, against missiles and coastal guns.",
    };
    rows.row("Difficulty", about).choice(&mut forces.difficulty, &DIFFICULTIES);
    rows.row("Time of day", "It changes only the light.").choice(&mut forces.daylight, &DAYLIGHTS);
}
