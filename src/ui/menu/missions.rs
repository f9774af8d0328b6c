//! The player's own missions and their friends': a list, and the map and story of one of them.

use std::path::{Path, PathBuf};

use egui::{Button, Context, Label, RichText, ScrollArea, Sense, Stroke, Ui, vec2};
use glam::Vec2;

use super::{Form, Request};
use crate::files::mission::{self, Mission};
use crate::files::progress::Progress;
use crate::missions::OwnMission;
use crate::sim::{Team, Tick};
use crate::ui::chart::{self, Chart};
use crate::ui::theme::{self, GOLD, NIGHT};

const LIST: egui::Vec2 = vec2(300.0, 380.0);
const MAP: egui::Vec2 = vec2(500.0, 200.0);
const STORY_HEIGHT: f32 = 56.0;
/// The map shows this many times the ground that the units stand on.
const SURROUNDINGS: f32 = 1.5;

#[derive(Clone, Debug, PartialEq)]
pub enum MissionRequest {
    Play(PathBuf),
    Edit(PathBuf),
    Share(PathBuf),
    Remove(PathBuf),
}

/// The times to beat in a mission from outside the campaign.
#[derive(Clone, Copy, Default)]
pub struct Times {
    /// That of the maker's win, which can be shown.
    pub par: Option<Tick>,
    pub best: Option<Tick>,
}

#[derive(Default)]
pub struct MissionsPage {
    folder: PathBuf,
    files: Vec<(PathBuf, anyhow::Result<Mission>)>,
    chosen: usize,
    /// Only the chosen mission is opened, as a terrain may be large.
    details: Option<Result<Details, String>>,
}

struct Details {
    title: String,
    briefing: String,
    chart: Chart,
    units: Vec<(Vec2, Team)>,
    times: Times,
}

impl Times {
    pub fn line(self) -> Option<String> {
        let par = self.par.map(|par| format!("Par {par:#}"));
        let best = self.best.map(|best| format!("Your best {best:#}"));
        par.into_iter().chain(best).reduce(|par, best| format!("{par} · {best}"))
    }
}

impl MissionsPage {
    pub fn list(&mut self, folder: PathBuf) {
        let files = mission::in_folder(&folder);
        let chosen = self.chosen.min(files.len().saturating_sub(1));
        *self = Self { folder, files, chosen, details: None };
    }

    pub fn show(&mut self, ui: &mut Ui, progress: &Progress, form: &mut Form) {
        ui.set_width(LIST.x + MAP.x + 20.0);
        ui.heading("Your missions");
        if self.files.is_empty() {
            ui.weak("Those that you save from the editor appear here, as do those from friends.");
        } else {
            ui.horizontal_top(|ui| {
                ui.vertical(|ui| self.titles(ui, form));
                ui.vertical(|ui| self.chosen(ui, progress, form));
            });
        }
        ui.columns_const(|[left, middle, right]| {
            form.button(left, "Open a friend's file…", Request::Browse);
            form.button(
                middle,
                "Show the folder",
                Request::ShowFolderOf(self.folder.join("mission")),
            );
            form.back_button(right);
        });
    }

    fn titles(&mut self, ui: &mut Ui, form: &mut Form) {
        ui.set_width(LIST.x);
        ScrollArea::vertical().max_height(LIST.y).min_scrolled_height(LIST.y).show(ui, |ui| {
            for (n, (path, mission)) in self.files.iter().enumerate() {
                let title =
                    mission.as_ref().map_or_else(|_| file_name(path), |it| it.title.clone());
                let button =
                    Button::new(title).right_text("").selected(n == self.chosen).truncate();
                let response = ui.add(button.min_size(vec2(ui.available_width(), 34.0)));
                form.enlist(&response);
                if (response.clicked() || response.gained_focus()) && n != self.chosen {
                    (self.chosen, self.details) = (n, None);
                }
            }
        });
    }

    fn chosen(&mut self, ui: &mut Ui, progress: &Progress, form: &mut Form) {
        ui.set_width(MAP.x);
        let path = &self.files[self.chosen].0;
        let ask = |request: fn(PathBuf) -> MissionRequest| Request::Mission(request(path.clone()));
        let open = || Details::open(ui.ctx(), path, progress).map_err(|error| format!("{error:#}"));
        match self.details.get_or_insert_with(open) {
            Ok(details) => {
                details.show(ui, path);
                form.main_button(ui, "Play", ask(MissionRequest::Play));
            }
            Err(why) => _ = ui.label(RichText::new(&*why).small().color(GOLD)),
        }
        ui.columns_const(|[left, middle, right]| {
            form.button(left, "Edit", ask(MissionRequest::Edit));
            form.button(middle, "Share", ask(MissionRequest::Share));
            form.button(right, "Remove", ask(MissionRequest::Remove));
        });
    }
}

impl Details {
    fn open(context: &Context, path: &Path, progress: &Progress) -> anyhow::Result<Self> {
        let OwnMission { mission, terrain, extras, fingerprint, .. } = OwnMission::open(path)?;
        let on_the_map = |at: Vec2| at.abs().cmple(terrain.half_size()).all();
        let units = mission.units.iter().map(|unit| (unit.at, unit.team));
        let units: Vec<_> = units.filter(|&(at, _)| on_the_map(at)).collect();
        let chart = match chart::framing(units.iter().map(|&(at, _)| at), MAP / SURROUNDINGS) {
            Some((centre, scale)) => Chart::of_part(
                context,
                terrain.map(),
                centre,
                Vec2::new(MAP.x, MAP.y) * scale,
                MAP.x,
            ),
            None => Chart::of_any_size(context, terrain.map()),
        };
        let times =
            Times { par: extras.win.map(|win| win.par), best: progress.own_best(fingerprint) };
        Ok(Self { title: mission.title, briefing: mission.briefing, chart, units, times })
    }

    fn show(&self, ui: &mut Ui, path: &Path) {
        let (frame, _) = ui.allocate_exact_size(MAP, Sense::hover());
        let place = self.chart.paint(ui, frame);
        for &(at, team) in &self.units {
            ui.painter().circle(place(at), 4.0, theme::team(team), Stroke::new(1.2, NIGHT));
        }
        ScrollArea::vertical().id_salt("story").max_height(STORY_HEIGHT).auto_shrink(false).show(
            ui,
            |ui| {
                let story = if self.briefing.is_empty() { &self.title } else { &self.briefing };
                ui.label(RichText::new(story).small());
            },
        );
        let times = self.times.line().unwrap_or_else(|| "Not won yet".into());
        ui.add(
            Label::new(RichText::new(format!("{times} · {}", file_name(path))).small().color(GOLD))
                .truncate(),
        );
    }
}

fn file_name(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}
