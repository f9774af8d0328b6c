//! The gauge of time fuel.

use egui::{Align2, Rect, vec2};

use super::instruments::FLOOR;
use super::{Hud, MARGIN};
use crate::sim::Wormhole;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{DIM, INK, LILAC, RED};
use crate::ui::words::seconds;
use crate::view::Moment;

/// The height of the fuel's gauge, which shows wherever there is something to spend it on.
pub fn gauge_height(hud: &Hud) -> f32 {
    let scenario = hud.moment.scenario;
    let rules = &hud.moment.scenario.time;
    let is_armed = |id| scenario.weapons_of(id).any(|weapon| weapon.reach_back().is_some());
    let is_of_use = hud.seat.is_some_and(is_armed)
        || rules.slider_cost > 0.0
        || rules.wormholes.iter().any(Wormhole::leads_back);
    f32::from(is_of_use) * 48.0
}

pub fn draw(canvas: &Canvas, hud: &Hud) {
    let Moment { battle, scenario, .. } = hud.moment;
    let rules = &scenario.time;
    if gauge_height(hud) == 0.0 {
        return;
    }
    let team = hud.seat.map_or(battle.side(), |id| scenario.team(id));
    let fuel = battle.fuel(team);
    // The gauge goes below zero only for a real debt, which only a paradox leaves.
    let fuel = if hud.moment.world.fuel(team) < 0 { fuel } else { fuel.max(0) };
    let most = rules.tokens.iter().fold(rules.fuel as f32, |sum, token| sum + token.fuel as f32);
    let area = Rect::from_min_size(
        canvas.screen.left_bottom() + vec2(MARGIN, -FLOOR - 204.0),
        vec2(210.0, 28.0),
    );
    canvas.on_plate(vec2(12.0, 7.0), || {
        let colour = if fuel > 0 { LILAC } else { RED };
        let name = canvas.label(area.left_top(), Align2::LEFT_TOP, "Time fuel", 15.0, INK);
        if hud.moment.world.warps().iter().any(|warp| scenario.team(warp.unit) == team) {
            canvas.label(
                name.right_center() + vec2(6.0, 1.0),
                Align2::LEFT_CENTER,
                "to spare",
                12.0,
                DIM,
            );
        }
        canvas.figures(area.right_top(), Align2::RIGHT_TOP, seconds(fuel), 16.0, colour);
        canvas.bar(area.with_min_y(area.bottom() - 5.0), fuel as f32 / most.max(1.0), colour);
        area
    });
}
