//! The side panel for setting a battle.

use egui::{Button, CollapsingHeader, ComboBox, DragValue, RichText, Ui};

use super::fields::{drop_down, optional, text_field};
use super::{EditorScreen, Tool, choice, coaching, heading, shapes, time};
use crate::editor::{self, Editor, Piece, toggle_name};
use crate::files::mission::{Mission, ObjectiveEntry};
use crate::sim::{Difficulty, Goal, RivalRules, Team, ThingKind};
use crate::ui::canvas::{capitalised, counted};
use crate::ui::theme::subheading;
use crate::ui::words::{BIOMES, DAYLIGHTS, DIFFICULTIES};

impl EditorScreen {
    pub(super) fn mission_panel(&mut self, ui: &mut Ui, editor: &mut Editor) {
        // The tool list folds away to leave room for the selected piece on a small screen.
        let is_placing = !matches!(self.tool, Tool::Select | Tool::Route | Tool::Link(_));
        let open = (is_placing || self.selected.is_none(), self.selected.is_some());
        let forced = (std::mem::replace(&mut self.palette, open) != open).then_some(open.0);
        let title = subheading("Put on the map");
        let header = CollapsingHeader::new(title).default_open(true).open(forced);
        header.show_unindented(ui, |ui| self.tools(ui, editor));
        if let Some(piece) = self.selected {
            self.inspect(ui, editor, piece);
        }
        self.objectives(ui, editor);
        self.triggers(ui, editor);
        about(ui, &mut editor.mission);
        if choice(ui, false, "Models and sounds…") {
            self.dialogs.dress(editor);
        }
        time::rules(ui, &mut editor.mission);
        coaching::hints(ui, &mut editor.mission.hints);
        coaching::prompts(ui, &mut editor.mission);
    }

    fn tools(&mut self, ui: &mut Ui, editor: &Editor) {
        ui.columns_const(|columns: &mut [Ui; 2]| {
            let teams = [(Team::Blue, "Blue: yours"), (Team::Red, "Red: the enemy")];
            for (ui, (team, name)) in columns.iter_mut().zip(teams) {
                if choice(ui, self.team == team, name) {
                    self.team = team;
                }
            }
        });
        let units = (editor.draft().tuning.kinds.iter())
            .map(|kind| (Tool::Unit(kind.name.clone()), capitalised(&kind.name).replace('-', " ")));
        let things = ThingKind::ALL.map(|sort| (Tool::Thing(sort), capitalised(sort.name())));
        let others = [
            (Tool::Place, "Named place"),
            (Tool::ControlPoint, "Duel point"),
            (Tool::Trigger, "Trigger"),
            (Tool::Select, "Select"),
        ];
        let time =
            [(Tool::Wormhole, "Wormhole"), (Tool::Portal, "Portal"), (Tool::Token, "Time fuel")];
        let owned = |(tool, name): (Tool, &str)| (tool, name.to_owned());
        let (time, others) = (time.map(owned), others.map(owned));
        let shapes = shapes::TOOLS.map(|(tool, name)| (Tool::Shape(tool), name.to_owned()));
        for group in
            [units.collect(), things.to_vec(), time.to_vec(), shapes.to_vec(), others.to_vec()]
        {
            ui.horizontal_wrapped(|ui| {
                ui.spacing_mut().button_padding.x = 7.0;
                for (tool, name) in group {
                    if ui.add(Button::new(name).selected(self.tool == tool)).clicked() {
                        self.tool = tool;
                    }
                }
            });
        }
    }

    fn objectives(&mut self, ui: &mut Ui, editor: &mut Editor) {
        heading(ui, "Objectives");
        let chosen = self.selected.map(|piece| (piece, piece.name(&editor.mission)));
        let places: Vec<_> = editor.mission.places.iter().map(|place| place.name.clone()).collect();
        let mut doomed = None;
        for (n, entry) in editor.mission.objectives.iter_mut().enumerate() {
            ui.push_id(n, |ui| {
                text_field(ui, &mut entry.text, "What the player reads");
                objective_fields(ui, entry, &places, n > 0);
                ui.horizontal(|ui| {
                    doomed = doomed.or(ui.small_button("Remove").clicked().then_some(n));
                    members(ui, entry, chosen.as_ref());
                });
            });
            ui.separator();
        }
        if let Some(n) = doomed {
            editor::remove_objective(&mut editor.mission, n);
        }
        let has_enemies = editor.mission.units.iter().any(|unit| unit.team == Team::Red);
        let rout = |ui: &mut Ui| choice(ui, false, "Add: destroy every red unit");
        if ui.add_enabled_ui(has_enemies, rout).inner {
            editor.add_destroy_all_objective();
        }
    }

    /// Lists the triggers, because they are hard to click on a crowded map.
    fn triggers(&mut self, ui: &mut Ui, editor: &Editor) {
        if editor.mission.triggers.is_empty() {
            return;
        }
        heading(ui, "Triggers");
        ui.horizontal_wrapped(|ui| {
            for n in 0..editor.mission.triggers.len() {
                let is_chosen = self.selected.and_then(Piece::trigger) == Some(n);
                if ui.add(Button::new((n + 1).to_string()).selected(is_chosen)).clicked() {
                    self.go_to(editor, Piece::Trigger(n));
                }
            }
        });
    }
}

fn objective_fields(ui: &mut Ui, entry: &mut ObjectiveEntry, places: &[String], can_follow: bool) {
    ui.horizontal_wrapped(|ui| {
        ui.style_mut().override_text_style = Some(egui::TextStyle::Small);
        ui.weak(format!("{:?}", entry.goal));
        if entry.goal.has_place() {
            let shown = entry.place.clone().unwrap_or_else(|| "Choose a place".into());
            ComboBox::from_id_salt("place").selected_text(shown).truncate().show_ui(ui, |ui| {
                for place in places {
                    ui.selectable_value(&mut entry.place, Some(place.clone()), place);
                }
            });
        }
        if entry.goal.protects_units() {
            let spare = DragValue::new(&mut entry.spare).prefix("may lose: ");
            ui.add(spare.range(0..=entry.units.len().max(1) - 1).clamp_existing_to_range(false));
        }
        if can_follow {
            ui.checkbox(&mut entry.follows, "hidden at first")
                .on_hover_text("It is not shown until the one before it is done.");
        }
    });
}

/// Shows how many units or things an objective names, and a checkbox to include the selected piece.
fn members(ui: &mut Ui, entry: &mut ObjectiveEntry, chosen: Option<&(Piece, String)>) {
    let delivers = entry.goal == Goal::Deliver;
    let (names, noun) =
        if delivers { (&mut entry.things, "thing") } else { (&mut entry.units, "unit") };
    ui.label(RichText::new(counted(names.len(), noun)).small().weak());
    let fits = |piece: Piece| match delivers {
        true => matches!(piece, Piece::Thing(_)),
        false => piece.unit().is_some(),
    };
    if let Some((_, name)) = chosen.filter(|(piece, _)| fits(*piece)) {
        let mut listed = names.iter().any(|other| other.eq_ignore_ascii_case(name));
        if ui.checkbox(&mut listed, RichText::new("include selected").small()).changed() {
            toggle_name(names, name);
        }
    }
}

fn about(ui: &mut Ui, mission: &mut Mission) {
    heading(ui, "Mission");
    text_field(ui, &mut mission.title, "Title");
    text_field(ui, &mut mission.briefing, "Briefing");
    ui.horizontal(|ui| {
        drop_down(ui, "biome", &mut mission.biome, &BIOMES);
        drop_down(ui, "daylight", &mut mission.daylight, &DAYLIGHTS);
    });
    optional(ui, "Deadline", &mut mission.deadline_s, 120.0, " s");
    optional(ui, "The destroyed return", &mut mission.redeploy_s, 6.0, " s");
    optional(ui, "The squad arrives late", &mut mission.opening_s, 60.0, " s");
    ui.checkbox(&mut mission.close_quarters, "Close quarters")
        .on_hover_text("Short ranges and slow shots, as in the campaign.");
    ui.checkbox(&mut mission.jammed, "The radio is jammed")
        .on_hover_text("No orders can be given.");
    rival(ui, &mut mission.rival);
}

fn rival(ui: &mut Ui, rival: &mut Option<RivalRules>) {
    let mut has_one = rival.is_some();
    ui.checkbox(&mut has_one, "The rival answers wins")
        .on_hover_text("Each time, it goes back and records a take for red.");
    let usual = RivalRules { level: Difficulty::Normal, rounds: RivalRules::USUAL_ROUNDS };
    *rival = has_one.then(|| rival.unwrap_or(usual));
    if let Some(RivalRules { level, rounds }) = rival {
        ui.horizontal(|ui| {
            drop_down(ui, "rival", level, &DIFFICULTIES);
            let field = DragValue::new(rounds).range(RivalRules::ROUNDS).suffix(" times");
            ui.add(field.clamp_existing_to_range(false));
        });
    }
}
