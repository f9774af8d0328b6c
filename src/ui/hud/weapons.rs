//! The row of weapon slots above the strip, and the selected weapon's name.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::Hud;
use crate::files::bindings::Action;
use crate::sim::{Unit, Weapon};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, AUTO, DIM, GOLD, INK, RED};

/// The slots' middles, and the top of all that is drawn here, above the screen's bottom.
const MIDDLE: f32 = 46.0;
pub const TOP: f32 = 76.0;
const SLOT: Vec2 = vec2(44.0, 13.0);
/// The slots are far enough apart for a key's name to go between them.
const PITCH: f32 = 60.0;

/// Each of a vehicle's weapons, with its slot's number and place.
fn slots<'a>(screen: Rect, hud: &Hud<'a>, unit: &Unit) -> Vec<(u8, &'a Weapon, Rect)> {
    let weapons: Vec<_> = hud.moment.scenario.weapons_of(unit.id).collect();
    let first = (weapons.len() as f32 - 1.0) * -0.5;
    let place = |slot: u8| {
        let offset = vec2((first + f32::from(slot)) * PITCH, -MIDDLE);
        Rect::from_center_size(screen.center_bottom() + offset, SLOT)
    };
    (0..).zip(weapons).map(|(slot, weapon)| (slot, weapon, place(slot))).collect()
}

pub fn draw(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    for (slot, weapon, rect) in slots(canvas.screen, hud, unit) {
        let is_selected = slot == hud.weapon;
        let ink =
            if is_selected && weapon.works_from(unit) { INK } else { DIM.gamma_multiply(0.6) };
        let edge = if is_selected { Stroke::new(1.2, INK) } else { Stroke::NONE };
        canvas.rect(rect, 4, theme::plate(), edge, StrokeKind::Inside);
        canvas.reserve(rect);
        readiness(canvas, rect.shrink(4.0), hud, unit, slot, ink);
        if is_selected {
            let name = capitalised(&weapon.name).replace('-', " ");
            let at = rect.center_top() - vec2(0.0, 3.0);
            canvas.plated(vec2(6.0, 0.0), at, Align2::CENTER_BOTTOM, name, 14.0, ink);
        }
    }
}

/// Names each slot's key, beside it.
pub fn draw_keys(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    for (slot, _, rect) in slots(canvas.screen, hud, unit) {
        // A longer name would run into the slot before.
        if let Some(key) = hud.keys.bound(Action::Weapon(slot)).filter(|it| it.chars().count() == 1)
        {
            canvas.figures(
                rect.left_center() - vec2(2.0, 0.0),
                Align2::RIGHT_CENTER,
                key,
                12.0,
                INK,
            );
        }
    }
}

/// Draws a weapon's heat, its rounds or its reload.
fn readiness(canvas: &Canvas, gauge: Rect, hud: &Hud, unit: &Unit, slot: u8, ink: Color32) {
    let Some(weapon) = hud.moment.scenario.weapon_of(unit.id, slot) else { return };
    let (rack, now) = (unit.racks[usize::from(slot)], hud.moment.world.tick);
    match (rack.heat(weapon, now), rack.rounds(weapon, now), &weapon.magazine) {
        (Some(heat), ..) => {
            let hot =
                if rack.is_overheated(weapon, now) { RED } else { ink.lerp_to_gamma(GOLD, heat) };
            canvas.bar(gauge, heat.max(0.04), hot);
        }
        (_, Some(rounds), Some(magazine)) => {
            let width = (gauge.width() + 1.0) / f32::from(magazine.rounds);
            for pip in (0..magazine.rounds).map(f32::from) {
                let size = vec2(width - 1.0, gauge.height());
                let rect = Rect::from_min_size(gauge.min + vec2(pip * width, 0.0), size);
                canvas.bar(rect, rounds - pip, if rounds - pip >= 1.0 { ink } else { AUTO });
            }
        }
        // Only a slow reload is worth watching.
        _ if weapon.reload_s < 0.5 => canvas.bar(gauge, 1.0, ink),
        _ => {
            let loaded = rack.reloading(weapon, now);
            canvas.bar(gauge, loaded, if loaded >= 1.0 { ink } else { AUTO });
        }
    }
}
