//! The bottom left corner: rows of wordless bars for health and flares, with their words beside
//! them out of a fight.

use egui::{Align2, Color32, Pos2, Rect, Vec2, vec2};

use super::Hud;
use crate::files::bindings::Action;
use crate::sim::{EventKind, Unit};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, AUTO, DIM, GOLD, GREEN, INK, RED};

/// The gap between the screen's edges and the instruments.
pub const EDGE: f32 = 14.0;
const ROW: Vec2 = vec2(150.0, 16.0);
const PITCH: f32 = 20.0;

/// The rows, from the bottom up.
#[derive(Clone, Copy)]
pub enum Row {
    Health,
    Flares,
    Fuel,
}

impl Row {
    pub fn bounds(self, screen: Rect) -> Rect {
        let foot = screen.left_bottom() + vec2(EDGE, -EDGE - PITCH * f32::from(self as u8));
        let width = if let Self::Health = self { ROW.x } else { ROW.x * 0.6 };
        Align2::LEFT_BOTTOM.anchor_size(foot, vec2(width, ROW.y))
    }

    /// Draws the row's plate and bar, and returns the place of its symbol.
    pub fn draw(self, canvas: &Canvas, share: f32, colour: Color32) -> Pos2 {
        let bounds = self.bounds(canvas.screen);
        canvas.on_plate(Vec2::ZERO, || {
            let thickness = if let Self::Health = self { 8.0 } else { 4.0 };
            let bar = bounds.shrink2(vec2(7.0, (ROW.y - thickness) * 0.5));
            canvas.bar(bar.with_min_x(bar.left() + 14.0), share, colour);
            bounds
        });
        bounds.left_center() + vec2(11.0, 0.0)
    }

    pub fn describe(self, canvas: &Canvas, text: String, colour: Color32) {
        let at = self.bounds(canvas.screen).right_center() + vec2(10.0, 0.0);
        canvas.plated(vec2(6.0, 0.5), at, Align2::LEFT_CENTER, text, 13.0, colour);
    }
}

fn health(hud: &Hud, unit: &Unit) -> f32 {
    f32::from(unit.health) / f32::from(hud.moment.scenario.placement(unit.id).health)
}

pub fn draw(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    if hud.is_a_ghost() {
        return;
    }
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let colour = theme::health(health(hud, unit));
    let symbol = Row::Health.draw(canvas, health(hud, unit), colour);
    for arm in [vec2(9.0, 3.0), vec2(3.0, 9.0)] {
        canvas.rect_filled(Rect::from_center_size(symbol, arm), 0, colour);
    }
    if let Some(loaded) = unit.flares_loaded(scenario, world.tick) {
        let colour = if loaded >= 1.0 { INK } else { AUTO };
        let symbol = Row::Flares.draw(canvas, loaded, colour);
        for spark in [vec2(0.0, -3.0), vec2(-3.5, 2.5), vec2(3.5, 2.5)] {
            canvas.circle_filled(symbol + spark, 1.8, colour);
        }
    }
    // The hold's contents are listed out of a fight, and here each is only a square.
    if canvas.is_quiet() {
        let first = Row::Health.bounds(canvas.screen).right_center() + vec2(11.0, 0.0);
        for n in 0..world.cargo(unit.id).count() {
            canvas.square(first + vec2(n as f32 * 13.0, 0.0), 4.0, GREEN);
        }
    }
}

pub fn draw_words(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    if hud.is_a_ghost() {
        return;
    }
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let (word, colour) = standing(hud, unit);
    Row::Health.describe(canvas, format!("{} · {word}", unit.health), colour);

    let keyed = |name: String, action| match hud.keys.bound(action) {
        Some(key) => format!("{key}: {name}"),
        None => name,
    };
    let flares = unit.flares_loaded(scenario, world.tick).map(|_| {
        keyed(if unit.position.y < 0.0 { "decoy" } else { "flares" }.into(), Action::Flares)
    });
    let armed = world.armed_bombs(scenario, scenario.team(unit.id)).count();
    let detonator = (armed > 0).then(|| keyed(format!("detonate {armed}"), Action::Detonate));
    let devices: Vec<_> = flares.into_iter().chain(detonator).collect();
    if !devices.is_empty() {
        Row::Flares.describe(canvas, devices.join(" · "), if armed > 0 { GOLD } else { DIM });
    }
}

/// The unit's status word: how well the enemy has noticed it, unless it is being repaired.
fn standing(hud: &Hud, unit: &Unit) -> (&'static str, Color32) {
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let mended = |what| matches!(what, EventKind::Repaired { unit: id, .. } if id == unit.id);
    let hunters = world.living().filter(|other| {
        other.plan.target == Some(unit.id) && scenario.team(other.id) != scenario.team(unit.id)
    });
    let missile = world.projectiles.iter().find(|shot| shot.target == Some(unit.id));
    match hunters.map(|hunter| hunter.plan.blind).chain(missile.map(|_| false)).min() {
        _ if hud.moment.events(0.6).any(|(event, _)| mended(event.what)) => ("repairing", GREEN),
        Some(false) => ("targeted", RED),
        Some(true) => ("heard", GOLD),
        None => ("unnoticed", DIM),
    }
}
