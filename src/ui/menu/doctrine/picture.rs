//! What is written over the drill's picture: who is who, and what the wingman is doing.

use egui::{Align2, Rect, Ui, vec2};

use super::DoctrinePage;
use crate::battle::Drill;
use crate::files::bindings::Button;
use crate::sim::Tactic;
use crate::ui::Keys;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{GREEN, INK};
use crate::view::Moment;

pub fn annotate(ui: &Ui, doctrine_page: &DoctrinePage, opening: Rect, keys: Keys) {
    let canvas = Canvas::new(ui.painter().clone(), doctrine_page.camera(keys.settings.into()));
    let (canvas, drill) = (canvas.clipped(opening), &doctrine_page.drill);
    let anchor = Moment::of_drill(drill).pose(&drill.world[Drill::ANCHOR]).position;
    if let Some(at) = canvas.project(anchor) {
        let (name, colour) = doctrine_page.anchor();
        let size = canvas.apparent(anchor, drill.scenario().kind(Drill::ANCHOR).radius_m) + 8.0;
        canvas.brackets(at, size, colour);
        let words = format!("{name} · {:.0} m", drill.spot_of(Drill::WINGMAN).x);
        let above = at - vec2(0.0, size + 8.0);
        canvas.plated(vec2(7.0, 2.0), above, Align2::CENTER_BOTTOM, words, 14.0, INK);
    }

    let plan = drill.world[Drill::WINGMAN].plan;
    let doing = match plan.tactic {
        Tactic::Patrol | Tactic::Chase | Tactic::Depart => "Closing in",
        Tactic::Attack if plan.holds_fire => "Holding its fire",
        Tactic::Attack => "Attacking",
        Tactic::Evade => "Dodging a missile",
        Tactic::Follow(_) => "Following",
        Tactic::Retreat => "Falling back",
    };
    let margin = vec2(10.0, 6.0);
    canvas.on_plate(margin, || {
        let at = opening.min + margin + vec2(0.0, 10.0);
        let live = canvas.figures(at, Align2::LEFT_CENTER, "LIVE", 13.0, GREEN);
        let at = live.right_center() + vec2(10.0, 0.0);
        live.union(canvas.label(at, Align2::LEFT_CENTER, doing, 17.0, INK))
    });
    if doctrine_page.grounded.contains(&doctrine_page.audience.pupil) {
        let at = opening.min + margin + vec2(0.0, 36.0);
        let words = "A helicopter stands in for it here";
        canvas.plated(margin, at, Align2::LEFT_TOP, words, 14.0, INK);
    }
    if keys.on_pad() {
        let [left, right] = [Button::LeftBumper, Button::RightBumper].map(|it| keys.button(it));
        let at = opening.center_bottom() - vec2(0.0, 14.0);
        let words = format!("{left}, {right}: next panel");
        canvas.plated(margin, at, Align2::CENTER_BOTTOM, words, 14.0, INK);
    }
}
