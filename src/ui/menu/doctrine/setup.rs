//! Who is taught, in what situation, and what they should do there.

use egui::{RichText, Ui};
use glam::Vec2;

use super::DoctrinePage;
use super::diagram::Diagram;
use crate::battle::Drill;
use crate::doctrine::{Audience, Scope};
use crate::sim::{MOST_ENEMIES, Parameter, THRESHOLD, TargetKind};
use crate::ui::canvas::capitalised;
use crate::ui::menu::Form;
use crate::ui::row::{Row, RowSize};
use crate::ui::theme::{BLUE, GOLD, RED};
use crate::ui::words::percent;

const ROW_GAP: f32 = 3.0;
/// The height taken by the heading, the captions and the Back button.
const CHROME_HEIGHT: f32 = 132.0;
/// The longest name that fits between a row's arrows.
const MOST_NAME_CHARACTERS: usize = 14;

fn caption(ui: &mut Ui, text: &str) {
    ui.add_space(4.0);
    ui.label(RichText::new(text).monospace().size(13.0).color(GOLD));
}

impl DoctrinePage {
    pub(super) fn show_setup(&mut self, ui: &mut Ui, form: &mut Form) {
        let rows = 11.0 + f32::from(self.is_in_battle);
        let height = ((ui.available_height() - CHROME_HEIGHT) / rows - ROW_GAP).floor().min(46.0);
        let size =
            RowSize { height, margin: 10.0, field: ui.available_width() * 0.6, figures: 66.0 };
        let mut row = |ui: &mut Ui, name: &str| {
            let row = Row::new(ui, name, size);
            form.enlist(&row.response);
            row
        };
        ui.spacing_mut().item_spacing.y = ROW_GAP;
        ui.heading("Doctrine");
        self.choose_audience(ui, &mut row);

        caption(ui, "IN THIS SITUATION");
        let names = TargetKind::ALL.map(|kind| (Some(kind), capitalised(kind.name())));
        let targets = names.iter().map(|(kind, name)| (*kind, name.as_str()));
        let targets: Vec<_> = targets.chain([(None, "None: follow")]).collect();
        let context = &mut self.context;
        row(ui, "Target").choice(&mut context.target, &targets);
        row(ui, "Damage").amount(&mut context.damage, 0.0..=0.9, 0.1, percent);
        row(ui, "Enemies").count(&mut context.enemies, 0..=MOST_ENEMIES, |n| format!("{n} near"));
        row(ui, "Carrying").switch(&mut context.carrying);
        row(ui, "Under fire").switch(&mut context.under_fire);

        caption(ui, "IT SHOULD");
        let was = self.value(Parameter::Speed);
        let mut speed = was;
        row(ui, "Move at").amount(&mut speed, Parameter::Speed.limits(), 0.05, percent);
        if speed != was {
            self.hold(Parameter::Speed, speed);
        }
        for (switch, name) in [
            (Parameter::Fire, "Open fire"),
            (Parameter::Seekers, "Use seekers"),
            (Parameter::Share, "Share the target"),
            (Parameter::Retreat, "Fall back"),
        ] {
            let was = self.value(switch) > THRESHOLD;
            let mut is_on = was;
            row(ui, name).switch(&mut is_on);
            if is_on != was {
                self.hold(switch, is_on.into());
            }
        }
        ui.add_space((ui.available_height() - 34.0).max(0.0));
        form.back_button(ui);
    }

    /// Shows the rows that choose one of four scopes: the team or a wingman, for good or for now.
    fn choose_audience(&mut self, ui: &mut Ui, row: &mut impl FnMut(&mut Ui, &str) -> Row) {
        let Audience { scope, pupil } = &self.audience;
        let mut is_kept = scope.is_kept();
        let mut chosen = self.roster.iter().position(|it| scope.is_personal() && it == pupil);
        let short = |label: &String| label.chars().take(MOST_NAME_CHARACTERS).collect();
        let names: Vec<String> = self.roster.iter().map(short).collect();
        let wingmen = names.iter().enumerate().map(|(n, name)| (Some(n), name.as_str()));
        let pupils: Vec<_> = [(None, "Whole team")].into_iter().chain(wingmen).collect();
        row(ui, "Teach").choice(&mut chosen, &pupils);
        if self.is_in_battle {
            let passing = if chosen.is_some() { "This order" } else { "This battle" };
            row(ui, "For").choice(&mut is_kept, &[(true, "Every battle"), (false, passing)]);
        }
        let scope = match (chosen, is_kept) {
            (None, true) => Scope::Team,
            (None, false) => Scope::Battle,
            (Some(_), true) => Scope::Wingman,
            (Some(_), false) => Scope::Order,
        };
        self.audience = Audience::new(scope, chosen.map_or("", |n| &self.roster[n]));
    }

    /// The name and colour of the unit that distance is measured from.
    pub(super) fn anchor(&self) -> (&'static str, egui::Color32) {
        match self.context.target {
            None => ("Leader", BLUE),
            Some(TargetKind::Aircraft) => ("Aircraft", RED),
            Some(TargetKind::Ship) => ("Ship", RED),
            Some(TargetKind::Tank) => ("Tank", RED),
            Some(TargetKind::Flak) => ("Flak", RED),
            Some(TargetKind::Building) => ("Building", RED),
        }
    }

    pub(super) fn show_diagram(&mut self, ui: &mut Ui, form: &mut Form) {
        let (drill, has_target) = (&self.drill, self.context.target.is_some());
        let distance = if has_target { Parameter::Range } else { Parameter::Following };
        let (name, colour) = self.anchor();
        let diagram = Diagram {
            anchor: (name, drill.spot_of(Drill::ANCHOR).y, colour),
            reach_m: drill.reach_m(Drill::ANCHOR, Drill::WINGMAN).filter(|_| has_target),
            gun_m: drill.scenario().weapon_of(Drill::WINGMAN, 0).map(|gun| gun.range_m),
            limits: [distance.limits(), Parameter::Height.limits()],
            wanted: Vec2::new(self.value(distance), self.value(Parameter::Height)),
            trail: &self.trail,
        };
        let had_grip = self.grip.is_some();
        let released = diagram.show(ui, form, &mut self.grip);
        if had_grip {
            self.held.clear();
        }
        if let Some(grip) = self.grip.or(released) {
            let numbers = [(distance, grip.to.x), (Parameter::Height, grip.to.y)];
            let moved = numbers.into_iter().zip(<[bool; 2]>::from(grip.moved()));
            moved.filter(|&(_, has)| has).for_each(|((it, value), _)| self.hold(it, value));
        }
    }
}
