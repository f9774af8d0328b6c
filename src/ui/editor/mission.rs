//! The side panel for setting a battle.

use egui::{Button, DragValue, RichText, Slider, SliderClamping, TextEdit, Ui};

use super::{EditorScreen, Tool, choice, heading};
use crate::editor::{Editor, Piece};
use crate::files::mission::Mission;
use crate::sim::{Daylight, Goal, Motion, Service, Team};
use crate::ui::canvas::{capitalised, counted};

const LONGEST_TEXT: usize = 300;

fn text_field(ui: &mut Ui, text: &mut String, hint: &str) -> egui::Response {
    ui.add(
        TextEdit::singleline(text)
            .hint_text(hint)
            .char_limit(LONGEST_TEXT)
            .desired_width(f32::INFINITY),
    )
}

/// A number that a mission may leave out.
fn optional(ui: &mut Ui, name: &str, value: &mut Option<f32>, usual: f32, unit: &str) {
    ui.horizontal(|ui| {
        let mut given = value.is_some();
        ui.checkbox(&mut given, name);
        *value = given.then(|| value.unwrap_or(usual));
        if let Some(value) = value {
            ui.add(
                DragValue::new(value)
                    .range(1.0..=3600.0)
                    .clamp_existing_to_range(false)
                    .max_decimals(0)
                    .suffix(unit),
            );
        }
    });
}

impl EditorScreen {
    pub(super) fn mission_panel(&mut self, ui: &mut Ui, editor: &mut Editor) {
        heading(ui, "Put on the map");
        ui.columns_const(|columns: &mut [Ui; 2]| {
            for (ui, team) in columns.iter_mut().zip([Team::Blue, Team::Red]) {
                if choice(
                    ui,
                    self.team == team,
                    if team == Team::Blue { "Blue: yours" } else { "Red: the enemy" },
                ) {
                    self.team = team;
                }
            }
        });
        ui.horizontal_wrapped(|ui| {
            let kinds = editor.stage().tuning.kinds.iter();
            let units = kinds.map(|kind| {
                (Tool::Unit(kind.name.clone()), capitalised(&kind.name).replace('-', " "))
            });
            for (tool, name) in
                units.chain([(Tool::Place, "Named place".into()), (Tool::Select, "Select".into())])
            {
                if ui.add(Button::new(name).selected(self.tool == tool)).clicked() {
                    self.tool = tool;
                }
            }
        });
        if let Some(piece) = self.selected {
            self.inspect(ui, editor, piece);
        }
        self.objectives(ui, editor);
        about(ui, &mut editor.mission);
    }

    fn inspect(&mut self, ui: &mut Ui, editor: &mut Editor, piece: Piece) {
        heading(ui, "Selected");
        let typed = self.typed_name.take().filter(|(of, _)| *of == piece);
        let mut name = typed.map_or_else(|| editor.name(piece).to_owned(), |(_, name)| name);
        let field = text_field(ui, &mut name, "Name");
        if field.changed() {
            editor.rename(piece, &name);
        }
        self.typed_name = field.has_focus().then_some((piece, name));

        let mut goal = (Goal::Reach, "Make reaching it an objective");
        if let Some(n) = piece.unit() {
            let (stage, mut unit) = (editor.stage(), editor.mission.units[n].clone());
            let Some(kind) = stage
                .tuning
                .kind_named(&unit.kind)
                .map(|id| &stage.tuning.kinds[usize::from(id.0)])
            else {
                return;
            };
            let mut heading_deg = unit.heading_deg.rem_euclid(360.0);
            if ui
                .add(
                    Slider::new(&mut heading_deg, 0.0..=359.0)
                        .max_decimals(0)
                        .suffix("°")
                        .clamping(SliderClamping::Edits)
                        .text("Heading"),
                )
                .changed()
            {
                unit.heading_deg = heading_deg;
            }
            let mut health = unit.health.unwrap_or(kind.health);
            if ui
                .horizontal(|ui| {
                    (
                        ui.label("Health"),
                        ui.add(
                            DragValue::new(&mut health)
                                .range(1..=9999)
                                .clamp_existing_to_range(false),
                        ),
                    )
                })
                .inner
                .1
                .changed()
            {
                unit.health = Some(health);
            }
            match kind.motion {
                Motion::Flies(_) => optional(ui, "Height", &mut unit.height_m, 60.0, " m"),
                Motion::Dives(_) => optional(ui, "Starts submerged", &mut unit.depth_m, 12.0, " m"),
                _ => {}
            }
            let drawing = self.tool == Tool::Route;
            if (kind.is_vehicle() || matches!(kind.service, Some(Service::Hangar { .. })))
                && choice(
                    ui,
                    drawing,
                    if drawing { "Finish the route" } else { "Add to its patrol route" },
                )
            {
                self.tool = if drawing { Tool::Select } else { Tool::Route };
            }
            goal = match unit.team {
                Team::Red => (Goal::Destroy, "Make destroying it an objective"),
                Team::Blue => (Goal::Protect, "Make protecting it an objective"),
            };
            editor.mission.units[n] = unit;
        }
        if choice(ui, false, goal.1) {
            editor.add_objective(goal.0, Some(piece));
        }
        if choice(
            ui,
            false,
            if matches!(piece, Piece::Waypoint { .. }) { "Delete this point" } else { "Delete" },
        ) {
            editor.delete(piece);
            self.selected = None;
        }
    }

    fn objectives(&mut self, ui: &mut Ui, editor: &mut Editor) {
        heading(ui, "Objectives");
        let chosen =
            self.selected.and_then(Piece::unit).map(|n| editor.mission.units[n].name.clone());
        editor.mission.objectives.retain_mut(|objective| {
            text_field(ui, &mut objective.text, "What the player reads");
            ui.horizontal(|ui| {
                let kept = !ui.small_button("Remove").clicked();
                ui.label(RichText::new(counted(objective.units.len(), "unit")).small().weak());
                if let Some(name) = &chosen {
                    let mut listed = objective.units.contains(name);
                    if ui
                        .checkbox(&mut listed, RichText::new("with the selected").small())
                        .changed()
                    {
                        objective.units.retain(|other| other != name);
                        objective.units.extend(listed.then(|| name.clone()));
                    }
                }
                kept
            })
            .inner
        });
        let has_enemies = editor.mission.units.iter().any(|unit| unit.team == Team::Red);
        if ui
            .add_enabled_ui(has_enemies, |ui| choice(ui, false, "Add: destroy every red unit"))
            .inner
        {
            editor.add_objective(Goal::Destroy, None);
        }
    }
}

fn about(ui: &mut Ui, mission: &mut Mission) {
    heading(ui, "Mission");
    text_field(ui, &mut mission.title, "Title");
    text_field(ui, &mut mission.briefing, "Briefing");
    ui.columns_const(|columns: &mut [Ui; 3]| {
        let times = [(Daylight::Dawn, "Dawn"), (Daylight::Noon, "Noon"), (Daylight::Dusk, "Dusk")];
        for (ui, (daylight, name)) in columns.iter_mut().zip(times) {
            if choice(ui, mission.daylight == daylight, name) {
                mission.daylight = daylight;
            }
        }
    });
    optional(ui, "Deadline", &mut mission.deadline_s, 120.0, " s");
    optional(ui, "The destroyed return", &mut mission.redeploy_s, 6.0, " s");
}
