//! The panel at the top right: each of the squad's health, and who has its controls.

use egui::{Align2, Color32, Rangef, Rect, pos2, vec2};

use super::{Hud, MARGIN, pilot_tag};
use crate::battle::{Battle, Piloting};
use crate::sim::{Tactic, Unit, UnitId};
use crate::ui::OrderCursor;
use crate::ui::canvas::Canvas;
use crate::ui::symbols::Symbol;
use crate::ui::theme::{self, ADJUSTED, DIM, GOLD, GREEN, INK, RED};
use crate::ui::words::absence;
use crate::view::Moment;

const MOST_ROWS: usize = 6;
const WIDTH: f32 = 204.0;
const SYMBOL: f32 = 24.0;
const TOP: f32 = MARGIN - 4.0;
const ROW: f32 = 25.0;

/// The rows. The living come first and, if some must be left out, the selected before them.
fn listed(
    battle: &Battle,
    roster: &[UnitId],
    seat: Option<UnitId>,
    cursor: Option<&OrderCursor>,
) -> Vec<UnitId> {
    let is_crowded = roster.len() > MOST_ROWS;
    let is_chosen = |id| Some(id) == seat || cursor.is_some_and(|it| it.selected.contains(&id));
    let mut ids = roster.to_vec();
    ids.sort_by_cached_key(|&id| {
        let is_auto = is_crowded && battle.piloting(id) == Piloting::Auto;
        (is_crowded && !is_chosen(id), !battle.shown()[id].is_alive(), is_auto)
    });
    ids.truncate(MOST_ROWS);
    ids
}

/// The vehicle whose row is under the god view's pointer. `screen` is in points.
pub fn listed_at(battle: &Battle, cursor: &OrderCursor, screen: glam::Vec2) -> Option<UnitId> {
    let at = (screen + cursor.pointer * glam::vec2(1.0, -1.0) * screen.y) * 0.5;
    let row = (at.y - TOP) / ROW;
    let is_over = at.x > screen.x - MARGIN - WIDTH && row >= 0.0;
    is_over
        .then(|| listed(battle, &battle.roster(), None, Some(cursor)).get(row as usize).copied())?
}

/// Draws the panel and returns its bounds.
pub fn draw(canvas: &Canvas, hud: &Hud, roster: &[UnitId]) -> Rect {
    let Moment { battle, scenario, world, .. } = hud.moment;
    let listed = listed(battle, roster, hud.seat, hud.order_cursor);
    let right = canvas.screen.right() - MARGIN;
    let top = canvas.screen.top() + TOP;
    let across = Rangef::new(right - WIDTH, right);
    canvas.on_plate(vec2(12.0, 8.0), || {
        let mut y = top;
        for &id in &listed {
            let (unit, placement) = (&world[id], scenario.placement(id));
            let (tag, colour) = doing(hud, unit);
            let is_selected = hud.order_cursor.is_some_and(|it| it.selected.contains(&id));
            let ink = if is_selected {
                GOLD
            } else if Some(id) == hud.seat {
                INK
            } else {
                DIM
            };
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
