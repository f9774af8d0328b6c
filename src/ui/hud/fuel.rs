//! The gauge of time fuel, which shows wherever there is something to spend it on.

use egui::Color32;

use super::Hud;
use super::instruments::Row;
use crate::sim::{Team, Wormhole};
use crate::ui::canvas::Canvas;
use crate::ui::symbols;
use crate::ui::theme::{LILAC, RED};
use crate::ui::words::seconds;
use crate::view::Moment;

pub fn is_of_use(hud: &Hud) -> bool {
    let scenario = hud.moment.scenario;
    let is_armed = |id| scenario.weapons_of(id).any(|weapon| weapon.reach_back().is_some());
    hud.seat.is_some_and(is_armed)
        || scenario.time.slider_cost > 0.0
        || scenario.time.wormholes.iter().any(Wormhole::leads_back)
}

fn team(hud: &Hud) -> Team {
    hud.seat.map_or(hud.moment.battle.side(), |id| hud.moment.scenario.team(id))
}

/// The ticks of fuel that can be spent, and the colour to show them in.
fn reading(hud: &Hud) -> (i32, Color32) {
    let fuel = hud.moment.battle.fuel(team(hud));
    // The gauge goes below zero only for a real debt, which only a paradox leaves.
    let fuel = if hud.moment.world.fuel(team(hud)) < 0 { fuel } else { fuel.max(0) };
    (fuel, if fuel > 0 { LILAC } else { RED })
}

pub fn draw(canvas: &Canvas, hud: &Hud) {
    if !is_of_use(hud) {
        return;
    }
    let rules = &hud.moment.scenario.time;
    let most = rules.tokens.iter().fold(rules.fuel as f32, |sum, token| sum + token.fuel as f32);
    let (fuel, colour) = reading(hud);
    let symbol = Row::Fuel.draw(canvas, fuel as f32 / most.max(1.0), colour);
    symbols::token(canvas, symbol, 4.5);
}

pub fn draw_figures(canvas: &Canvas, hud: &Hud) {
    if !is_of_use(hud) {
        return;
    }
    let Moment { scenario, world, .. } = hud.moment;
    let (fuel, colour) = reading(hud);
    let is_promised = world.warps().iter().any(|warp| scenario.team(warp.unit) == team(hud));
    let spare = if is_promised { " to spare" } else { "" };
    Row::Fuel.describe(canvas, format!("Time fuel: {}{spare}", seconds(fuel)), colour);
}
