//! The part of the side panel that edits the selected piece.

use egui::{Button, CollapsingHeader, ComboBox, DragValue, RichText, Slider, SliderClamping, Ui};

use super::fields::{labelled, number, optional, optional_text, text_field};
use super::{EditorScreen, Tool, choice, heading, time};
use crate::editor::{self, Editor, Link, Piece};
use crate::files::mission::{LARGEST_SWARM, USUAL_WITHIN_M, When};
use crate::sim::{Goal, Motion, Service, Team, ThingKind};
use crate::ui::canvas::capitalised;

const CONDITIONS: [(When, &str); 6] = [
    (When::Reached, "When any comes near"),
    (When::Start, "At the start"),
    (When::Destroyed, "When all are destroyed"),
    (When::Hit, "When any is hit"),
    (When::Taken, "When a thing is taken"),
    (When::Opened, "When a gate is opened"),
];
/// A trigger's new destination is put this far from it, so that both can be dragged.
const POST_OFFSET_M: f32 = 150.0;

impl EditorScreen {
    pub(super) fn inspect(&mut self, ui: &mut Ui, editor: &mut Editor, piece: Piece) {
        match piece.owner() {
            Piece::Trigger(_) | Piece::Token(_) | Piece::Shape { .. } => {
                heading(ui, &piece.name(&editor.mission))
            }
            _ => self.name(ui, editor, piece),
        }
        match piece {
            Piece::Unit(unit) | Piece::Waypoint { unit, .. } => self.unit(ui, editor, unit),
            Piece::Thing(n) => self.thing(ui, editor, n),
            Piece::Trigger(n) | Piece::Destination(n) => self.trigger(ui, editor, n),
            Piece::Wormhole(n) | Piece::Exit(n) => self.wormhole(ui, editor, n),
            Piece::Token(n) => time::token(ui, &mut editor.mission.tokens[n]),
            Piece::Shape { shape, point } => self.shape(ui, editor, shape, point),
            Piece::Place(_) | Piece::ControlPoint(_) => {}
        }
        if let Some(goal) = editor.goal_for(piece) {
            let doing = match goal {
                Goal::Destroy => "destroying",
                Goal::Protect => "protecting",
                Goal::Reach => "reaching",
                Goal::Escort => "escorting",
                Goal::Deliver => "delivering",
            };
            if choice(ui, false, &format!("Make {doing} it an objective")) {
                editor.add_objective(piece);
            }
        }
        let is_point = piece != piece.owner();
        if choice(ui, false, if is_point { "Delete this point" } else { "Delete" }) {
            editor::delete(editor, piece);
            self.selected = None;
        }
    }

    fn name(&mut self, ui: &mut Ui, editor: &mut Editor, piece: Piece) {
        heading(ui, "Selected");
        let typed = self.typed_name.take().filter(|(of, _)| *of == piece);
        let mut name = typed.map_or_else(|| piece.name(&editor.mission), |(_, name)| name);
        let field = labelled(ui, "Name", |ui| text_field(ui, &mut name, "Name"));
        if field.changed() {
            editor::rename(&mut editor.mission, piece, &name);
        }
        self.typed_name = field.has_focus().then_some((piece, name));
    }

    /// Shows a button that starts picking pieces on the map, and a button to remove each linked
    /// name.
    fn link(&mut self, ui: &mut Ui, editor: &mut Editor, link: Link, text: &str) {
        ui.horizontal_wrapped(|ui| {
            let picking = self.tool == Tool::Link(link);
            if ui.add(Button::new(format!("{text}…")).selected(picking)).clicked() {
                self.tool = if picking { Tool::Select } else { Tool::Link(link) };
            }
            for name in link.names(&editor.mission).to_vec() {
                let chip = Button::new(RichText::new(format!("{name} ×")).small());
                if ui.add(chip.frame_when_inactive(false).small()).clicked() {
                    link.toggle(&mut editor.mission, &name);
                }
            }
        });
    }

    fn unit(&mut self, ui: &mut Ui, editor: &mut Editor, n: usize) {
        let Some(kind) = editor.kind_of(n).cloned() else { return };
        let has_shapes = !editor.mission.shapes.is_empty();
        let (is_gate, unit) = (editor.is_gate(n), &mut editor.mission.units[n]);
        labelled(ui, "Shown as", |ui| optional_text(ui, &mut unit.label, "Its name"));
        if is_gate {
            ui.label(RichText::new("It bars hulls as far as its white point.").small().weak());
            if unit.route.is_empty() && choice(ui, self.tool == Tool::Route, "Add that point") {
                self.tool = Tool::Route;
            }
            return;
        }
        let mut heading_deg = unit.heading_deg.rem_euclid(360.0);
        let slider = Slider::new(&mut heading_deg, 0.0..=359.0).max_decimals(0).suffix("°");
        if ui.add(slider.clamping(SliderClamping::Edits).text("Heading")).changed() {
            unit.heading_deg = heading_deg;
        }
        ui.horizontal(|ui| {
            let mut health = unit.health.unwrap_or(kind.health);
            ui.label("Health");
            let field = DragValue::new(&mut health).range(1..=9999).clamp_existing_to_range(false);
            if ui.add(field).changed() {
                unit.health = Some(health);
            }
            ui.checkbox(&mut unit.shielded, "Shielded")
                .on_hover_text("Nothing harms it while one of its team's generators stands.");
        });
        if has_shapes {
            ui.checkbox(&mut unit.inside, "Inside")
                .on_hover_text("It starts under the roof that is there.");
        }
        match kind.motion {
            Motion::Flies(_) => optional(ui, "Height", &mut unit.height_m, 60.0, " m"),
            Motion::Dives(_) => optional(ui, "Starts submerged", &mut unit.depth_m, 12.0, " m"),
            _ => {}
        }
        self.boss_part(ui, editor, n);
        weapons(ui, editor, n);
        let unit = &mut editor.mission.units[n];
        if kind.is_vehicle() {
            let about = match unit.team {
                Team::Blue => "It runs its route once, and the player cannot take it.",
                Team::Red => "It runs its route once, whatever happens.",
            };
            ui.checkbox(&mut unit.convoy, "Convoy").on_hover_text(about);
        } else if !matches!(kind.service, Some(Service::Hangar { .. })) {
            return;
        }
        optional(ui, "Keeps to its route", &mut unit.leash_m, 300.0, " m");
        self.link(ui, editor, Link::Raids(n), "Raids");
        let drawing = self.tool == Tool::Route;
        if choice(ui, drawing, if drawing { "Finish the route" } else { "Add to its route" }) {
            self.tool = if drawing { Tool::Select } else { Tool::Route };
        }
    }

    fn boss_part(&mut self, ui: &mut Ui, editor: &mut Editor, n: usize) {
        CollapsingHeader::new("Boss and swarm").show_unindented(ui, |ui| {
            self.link(ui, editor, Link::PartOf(n), "Rides on");
            self.link(ui, editor, Link::CoveredBy(n), "Safe until these fall");
            let unit = &mut editor.mission.units[n];
            if unit.part_of.is_some() {
                let mut height_m = unit.height_m.unwrap_or(0.0);
                let field = |ui: &mut Ui| number(ui, &mut height_m, -100.0..=100.0, " m");
                if labelled(ui, "Over its middle", field).changed() {
                    unit.height_m = Some(height_m);
                }
            }
            let mut count = unit.swarm.unwrap_or(1);
            let field =
                DragValue::new(&mut count).range(1..=LARGEST_SWARM).clamp_existing_to_range(false);
            if labelled(ui, "How many", |ui| ui.add(field)).changed() {
                unit.swarm = (count > 1).then_some(count);
            }
        });
    }

    fn thing(&mut self, ui: &mut Ui, editor: &mut Editor, n: usize) {
        let thing = &mut editor.mission.things[n];
        labelled(ui, "Shown as", |ui| optional_text(ui, &mut thing.label, "Its name"));
        ui.horizontal(|ui| {
            let name = |sort: ThingKind| capitalised(sort.name());
            ComboBox::from_id_salt("sort").selected_text(name(thing.sort)).show_ui(ui, |ui| {
                for sort in ThingKind::ALL {
                    if ui.selectable_value(&mut thing.sort, sort, name(sort)).changed() {
                        thing.opens = None;
                    }
                }
            });
            ui.checkbox(&mut thing.hidden, "Hidden")
                .on_hover_text("It is not marked until one of the squad comes near.");
        });
        if editor.mission.opening_s.is_some() {
            ui.checkbox(&mut editor.mission.things[n].traded, "Changes hands in the history");
        }
        self.link(ui, editor, Link::HeldBy(n), "Held by");
        if editor.mission.things[n].sort == ThingKind::Key {
            self.link(ui, editor, Link::Opens(n), "Opens");
        }
    }

    fn trigger(&mut self, ui: &mut Ui, editor: &mut Editor, n: usize) {
        let now = editor.mission.triggers[n].when;
        let shown = CONDITIONS.iter().find(|(when, _)| *when == now).map_or("", |(_, text)| text);
        let conditions = ComboBox::from_id_salt("when").width(ui.available_width());
        conditions.selected_text(shown).show_ui(ui, |ui| {
            for (when, text) in CONDITIONS {
                if ui.selectable_label(when == now, text).clicked() {
                    editor::set_condition(editor, n, when);
                }
            }
        });
        if now != When::Start {
            self.link(ui, editor, Link::Watches(n), "Watches");
        }
        let trigger = &mut editor.mission.triggers[n];
        if now == When::Reached {
            ui.horizontal(|ui| {
                let mut within_m = trigger.within_m.unwrap_or(USUAL_WITHIN_M);
                ui.label("Within");
                let field = DragValue::new(&mut within_m).range(10.0..=5000.0).max_decimals(0);
                if ui.add(field.clamp_existing_to_range(false).suffix(" m")).changed() {
                    trigger.within_m = Some(within_m);
                }
            });
        }
        optional(ui, "After a delay", &mut trigger.delay_s, 5.0, " s");
        text_field(ui, &mut trigger.say, "What the radio says");
        self.link(ui, editor, Link::Deploys(n), "Deploys");
        self.link(ui, editor, Link::Sends(n), "Sends");

        let here = Piece::Trigger(n).position(&editor.mission).unwrap_or_default();
        let half = editor.terrain().half_size();
        let trigger = &mut editor.mission.triggers[n];
        let mut has_post = trigger.to.is_some();
        if !trigger.send.is_empty()
            && ui.checkbox(&mut has_post, "To a point, off their routes").changed()
        {
            trigger.to = has_post.then(|| (here + POST_OFFSET_M).min(half).floor());
            self.selected = Some(Piece::Trigger(n));
        }
    }
}

fn weapons(ui: &mut Ui, editor: &mut Editor, unit: usize) {
    let names: Vec<_> = editor.draft().tuning.weapons.iter().map(|it| it.name.clone()).collect();
    CollapsingHeader::new("Weapons and moves").show_unindented(ui, |ui| {
        ui.horizontal_wrapped(|ui| {
            for name in names {
                let has = editor.weapons_of(unit).contains(&name);
                let button = Button::new(capitalised(&name).replace('-', " ")).small();
                if ui.add(button.selected(has)).clicked() {
                    editor.toggle_weapon(unit, &name);
                }
            }
        });
    });
}
