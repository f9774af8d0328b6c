//! The panel at the top right: each of the squad's health, and who has its controls.

use egui::{Align2, Color32, Rangef, Rect, pos2, vec2};

use super::{Hud, MARGIN, pilot_tag};
use crate::battle::Piloting;
use crate::sim::{Tactic, Unit, UnitId};
use crate::ui::canvas::Canvas;
use crate::ui::symbols::Symbol;
use crate::ui::theme::{self, ADJUSTED, DIM, GOLD, GREEN, INK, RED};
use crate::ui::words::absence;
use crate::view::Moment;

const MOST_ROWS: usize = 6;
const WIDTH: f32 = 204.0;
const SYMBOL: f32 = 24.0;
const ROW: f32 = 25.0;

/// Draws the panel and returns its bounds.
pub fn draw(canvas: &Canvas, hud: &Hud, roster: &[UnitId]) -> Rect {
    let Moment { battle, scenario, world, .. } = hud.moment;
    let listed = hud.most_relevant(roster, MOST_ROWS, |id| battle.piloting(id) != Piloting::Auto);
    let right = canvas.screen.right() - MARGIN;
    let top = canvas.screen.top() + MARGIN - 4.0;
    let across = Rangef::new(right - WIDTH, right);
    canvas.on_plate(vec2(12.0, 8.0), || {
        let mut y = top;
        for &id in &listed {
            let (unit, placement) = (&world[id], scenario.placement(id));
            let (tag, colour) = doing(hud, unit);
            let ink = if Some(id) == hud.seat { INK } else { DIM };
            let tag = canvas.label(pos2(right, y + 2.0), Align2::RIGHT_TOP, tag, 12.0, colour);
            let before_the_tag = canvas.clipped(canvas.screen.with_max_x(tag.left() - 4.0));
            Symbol::of(scenario, id).paint(canvas, pos2(across.min + 7.0, y + 10.0), 0.0, ink);
            before_the_tag.label(
                pos2(across.min + SYMBOL, y),
                Align2::LEFT_TOP,
                &placement.label,
                14.0,
                ink,
            );
            let health = f32::from(unit.health) / f32::from(placement.health);
            let bar = Rect::from_x_y_ranges(across.min + SYMBOL..=right, y + 18.0..=y + 20.5);
            canvas.bar(bar, health, theme::health(health).gamma_multiply(0.8));
            y += ROW;
        }
        if let hidden @ 1.. = roster.len() - listed.len() {
            let text = format!("and {hidden} more");
            y = canvas.label(pos2(across.min, y), Align2::LEFT_TOP, text, 12.0, DIM).bottom();
        }
        Rect::from_x_y_ranges(across, top..=y)
    })
}

fn doing(hud: &Hud, unit: &Unit) -> (String, Color32) {
    let Moment { battle, scenario, world, .. } = hud.moment;
    let piloting = battle.piloting(unit.id);
    let (tag, colour) = match absence(unit) {
        Some(why) if unit.gone.is_some() => (why, ADJUSTED),
        Some(why) => (why, if unit.is_waiting() { DIM } else { RED }),
        None if piloting != Piloting::Auto => return pilot_tag(hud, piloting),
        None if unit.plan.tactic == Tactic::Retreat => ("falling back", GOLD),
        None if unit.plan.holds_fire => ("holding fire", GOLD),
        None if !world.duties_of(unit.id).is_empty() => ("under orders", GREEN),
        None if world.training.weights_for(scenario, unit.id).next().is_some() => {
            ("as taught", GREEN)
        }
        None => return pilot_tag(hud, piloting),
    };
    (tag.into(), colour)
}
