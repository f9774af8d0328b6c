//! The quick teaching page: a correction to one wingman, or "fly like this".

use egui::{Button, Key, RichText, ScrollArea, Ui, vec2};
use glam::Vec3Swizzles;

use super::{Form, Page, Request};
use crate::battle::Battle;
use crate::doctrine::{Audience, Correction, Example, Scope};
use crate::sim::{Parameter, Tactic, UnitId};
use crate::ui::canvas::counted;
use crate::ui::row::{Row, RowSize};
use crate::ui::theme::{GOLD, subheading};

const ROW: RowSize = RowSize { height: 38.0, margin: 14.0, field: 200.0, figures: 0.0 };
const SCOPES: [(Scope, &str); 4] = [
    (Scope::Order, "This order"),
    (Scope::Battle, "This battle"),
    (Scope::Wingman, "This wingman"),
    (Scope::Team, "The whole team"),
];
const CORRECTIONS: [(Correction, &str, Key); 8] = [
    (Correction::Closer, "Closer", Key::Num1),
    (Correction::Further, "Further", Key::Num2),
    (Correction::Higher, "Higher", Key::Num3),
    (Correction::Lower, "Lower", Key::Num4),
    (Correction::HoldFire, "Hold fire", Key::Num5),
    (Correction::OpenFire, "Open fire", Key::Num6),
    (Correction::FallBack, "Fall back", Key::Num7),
    (Correction::PressOn, "Press on", Key::Num8),
];

pub struct Teach {
    pub scope: Scope,
    /// The wingmen who can be corrected, the likeliest first.
    pupils: Vec<UnitId>,
    pupil: Option<UnitId>,
    /// The examples that the player's newest take would teach.
    habits: Vec<Example>,
}

impl Default for Teach {
    fn default() -> Self {
        Self { scope: Scope::Battle, pupils: Vec::new(), pupil: None, habits: Vec::new() }
    }
}

impl Teach {
    pub fn new(battle: &Battle, pupils: Vec<UnitId>, scope: Scope) -> Self {
        let habits = battle.teacher().imitation(&Audience::default());
        Self { scope, pupil: pupils.first().copied(), pupils, habits }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, battle: &Battle, form: &mut Form) {
        ui.set_width(820.0);
        ui.heading("Teach your wingmen");
        let label = |id| battle.scenario().placement(id).label.as_str();
        ui.columns_const(|[left, right]| {
            if let Some(pupil) = &mut self.pupil {
                let choices: Vec<_> = self.pupils.iter().map(|&id| (id, label(id))).collect();
                let row = Row::new(left, "Wingman", ROW);
                form.enlist(&row.response);
                row.choice(pupil, &choices);
            }
            let row = Row::new(right, "For", ROW);
            form.enlist(&row.response);
            let is_open = |(scope, _): &(Scope, _)| self.pupil.is_some() || !scope.is_personal();
            row.choice(&mut self.scope, &SCOPES.into_iter().filter(is_open).collect::<Vec<_>>());
        });
        let name = self.pupil.map_or("", label);
        ui.columns_const(|[left, right]| {
            let doing = self.pupil.map(|id| doing(battle, id));
            let doing = doing.unwrap_or("No vehicle is on autopilot now.".into());
            left.label(RichText::new(doing).small().weak());
            right.label(RichText::new(reach(self.scope, name)).small().weak());
        });
        ui.add_space(4.0);
        ui.columns_const(|[left, right]| {
            left.label(subheading("Correct what it is doing"));
            self.corrections(left, battle, form);
            right.label(subheading("Or show them how"));
            self.imitation(right, Audience::new(self.scope, name), form);
        });
        if let Some(tick) = battle.teacher().lesson_ahead() {
            let note = format!("it is given at {tick}, which is still to come");
            form.noted_button(ui, "Give the newest lesson now", &note, Request::Learn(Vec::new()));
        }
        ui.add_space(4.0);
        ui.columns_const(|[left, right]| {
            let count = counted(battle.teacher().doctrine().examples.len(), "example");
            form.noted_button(left, "Doctrine", &count, Request::Open(Page::Doctrine));
            form.back_button(right);
        });
    }

    fn corrections(&self, ui: &mut Ui, battle: &Battle, form: &mut Form) {
        let Some(pupil) = self.pupil else { return };
        let flies = battle.scenario().kind(pupil).motion.flies();
        for pair in CORRECTIONS.chunks(2) {
            ui.columns(2, |columns| {
                for (ui, &(correction, name, key)) in columns.iter_mut().zip(pair) {
                    let example = battle.teacher().correction(correction, pupil, self.scope);
                    let can = flies || !example.wanted.contains_key(&Parameter::Height);
                    let number = example.wanted.iter().find(|(it, _)| can && !it.is_switch());
                    let note =
                        number.map(|(_, metres)| format!("{metres:.0} m")).unwrap_or_default();
                    let key_name = if form.keys.on_pad() { "" } else { key.name() };
                    let button = Button::new((RichText::new(key_name).color(GOLD), name))
                        .right_text(RichText::new(note).small().weak())
                        .min_size(vec2(ui.available_width(), 46.0));
                    if can && ui.input(|input| input.key_pressed(key)) {
                        form.request = Some(Request::Learn(vec![example.clone()]));
                    }
                    form.on_click(ui.add_enabled(can, button), Request::Learn(vec![example]));
                }
            });
        }
    }

    fn imitation(&self, ui: &mut Ui, audience: Audience, form: &mut Form) {
        if self.habits.is_empty() {
            ui.label(
                "Fly and fight for a few seconds. Then your wingmen can learn from that take.",
            );
            return;
        }
        let taught = |habit: &Example| Example { audience: audience.clone(), ..habit.clone() };
        let request = Request::Learn(self.habits.iter().map(taught).collect());
        form.main_button(ui, "Fly like this", request);
        ui.label(
            RichText::new("From your newest take, a wingman would learn that it:").small().weak(),
        );
        ScrollArea::vertical().max_height(130.0).show(ui, |ui| {
            // The column's own layout would justify the text, so a plain one is used.
            ui.vertical(|ui| {
                for habit in &self.habits {
                    ui.label(RichText::new(format!("•  {}", habit.sentence())).size(15.0));
                }
            });
        });
    }
}

fn reach(scope: Scope, name: &str) -> String {
    match scope {
        Scope::Order => format!("Only {name}, until its next order."),
        Scope::Battle => "Every wingman, until this battle ends.".into(),
        Scope::Wingman => format!("Only {name}, in this battle and those to come."),
        Scope::Team => "Every wingman, in this battle and those to come.".into(),
    }
}

fn doing(battle: &Battle, id: UnitId) -> String {
    let (scenario, world) = (battle.scenario(), battle.shown());
    let (unit, name) = (&world[id], &scenario.placement(id).label);
    let beside = |other: UnitId| {
        let apart_m = world[other].position.xz().distance(unit.position.xz());
        format!("{}, {apart_m:.0} m off", scenario.placement(other).label)
    };
    match (unit.plan.tactic, unit.plan.target.filter(|&target| world[target].is_alive())) {
        (Tactic::Retreat, _) => format!("{name} is falling back."),
        (_, Some(target)) => format!("{name} is fighting {}.", beside(target)),
        (Tactic::Follow(leader), None) => format!("{name} is following {}.", beside(leader)),
        _ => format!("{name} sees no enemy."),
    }
}
