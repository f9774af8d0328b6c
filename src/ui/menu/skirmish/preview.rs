//! The chart with both sides on it, and what the battle will be about.

use egui::{Context, Label, Painter, Pos2, Rect, RichText, Sense, Shape, Stroke, Ui, vec2};

use crate::files::mission::UnitEntry;
use crate::missions::skirmish::{Deployment, Forces, SkirmishMap, VEHICLES};
use crate::sim::{Replay, Scenario, Team, forward};
use crate::ui::canvas::counted;
use crate::ui::chart::Chart;
use crate::ui::theme::{self, GOLD, NIGHT, RED};

pub const SIDE: f32 = 420.0;

pub struct Preview {
    map: SkirmishMap,
    chart: Chart,
    forces: Forces,
    deployment: Deployment,
}

impl Preview {
    pub fn new(context: &Context, map: SkirmishMap, forces: Forces) -> Self {
        let chart = Chart::new(context, map.terrain().map());
        Self { deployment: map.deploy(&forces), map, chart, forces }
    }

    pub fn stage(&self, replay: Replay) -> anyhow::Result<Scenario> {
        self.map.stage(&self.deployment, replay)
    }

    pub fn show(&mut self, ui: &mut Ui, forces: Forces) {
        if forces != self.forces {
            self.forces = forces;
            self.deployment = self.map.deploy(&forces);
        }
        let (frame, _) = ui.allocate_exact_size(vec2(SIDE, SIDE), Sense::hover());
        let place = self.chart.paint(ui, frame);
        let deployment = &self.deployment;
        for unit in &deployment.mission.units {
            mark(ui.painter(), place(unit.at), unit);
        }

        let [ours, theirs] = [Team::Blue, Team::Red].map(|team| deployment.vehicles(team));
        ui.spacing_mut().item_spacing.y = 4.0;
        ui.add_space(2.0);
        if ours == 0 {
            ui.colored_label(RED, "Choose a vehicle to fight in.");
        } else {
            ui.horizontal(|ui| {
                ui.spacing_mut().item_spacing.x = 5.0;
                ui.colored_label(theme::team(Team::Blue), counted(ours, "vehicle"));
                ui.label("against");
                ui.colored_label(theme::team(Team::Red), theirs.to_string());
            });
            ui.weak(&deployment.mission.briefing);
        }
        if let Some((last, others)) = deployment.left_out.split_last() {
            let and = if others.is_empty() { "" } else { " or " };
            let note = format!("This map has no room for {}{and}{last}.", others.join(", "));
            ui.add(Label::new(RichText::new(note).color(GOLD)).truncate());
        }
    }
}

pub fn show_failure(ui: &mut Ui, why: &str) {
    ui.add_space(48.0);
    ui.colored_label(RED, "This map cannot be used.");
    ui.weak(why);
}

/// A vehicle is an arrowhead along its heading, and a building a square.
fn mark(painter: &Painter, at: Pos2, unit: &UnitEntry) {
    let (colour, edge) = (theme::team(unit.team), Stroke::new(1.2, NIGHT));
    if VEHICLES.contains(&&*unit.kind) {
        let ahead = forward(unit.heading_deg.to_radians());
        let ahead = vec2(ahead.x, ahead.y) * 4.0;
        let corners =
            vec![at + ahead * 1.6, at - ahead - ahead.rot90(), at - ahead + ahead.rot90()];
        painter.add(Shape::convex_polygon(corners, colour, edge));
    } else {
        let square = Rect::from_center_size(at, vec2(6.0, 6.0));
        painter.rect(square, 0, colour, edge, egui::StrokeKind::Outside);
    }
}
