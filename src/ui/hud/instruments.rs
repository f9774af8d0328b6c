//! The bottom of the screen: health and speed, weapons, flares and the detonator.

use egui::{Align2, Color32, Rect, Stroke, StrokeKind, Vec2, vec2};

use super::{Hud, MARGIN, fuel};
use crate::files::bindings::Action;
use crate::sim::{EventKind, Unit};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, DIM, GOLD, GREEN, INK, RED};

/// The instruments stand this far above the screen's bottom, clear of the strip.
pub const FLOOR: f32 = 52.0;
const SLOT: Vec2 = vec2(108.0, 44.0);

/// The area covered by the bottom left panels: health, the vehicle's own gauge and time fuel.
pub fn stack(screen: Rect, hud: &Hud) -> Rect {
    let top = screen.bottom() - FLOOR - 162.0 - fuel::gauge_height(hud);
    screen.with_max_x(screen.left() + MARGIN + 222.0).with_min_y(top)
}

pub fn draw(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    airframe(canvas, hud, unit);
    weapons(canvas, hud, unit);
    devices(canvas, hud, unit);
    if hud.newcomer {
        let text = hud.keys.fill("{fire}: fire · hold {hold time}: time · {help}: help");
        let at = canvas.screen.center_bottom() - vec2(0.0, FLOOR + SLOT.y + 14.0);
        canvas.plated(vec2(12.0, 4.0), at, Align2::CENTER_BOTTOM, text, 15.0, GOLD);
    }
}

fn airframe(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    let scenario = hud.moment.scenario;
    let corner = canvas.screen.left_bottom() + vec2(MARGIN, -FLOOR - 8.0);
    let placement = scenario.placement(unit.id);
    let area = Rect::from_min_max(corner - vec2(0.0, 60.0), corner + vec2(210.0, 0.0));
    canvas.on_plate(vec2(12.0, 8.0), || {
        let health = f32::from(unit.health) / f32::from(placement.health);
        let colour = theme::health(health);
        let figure = canvas.figures(
            area.right_top() + vec2(0.0, 2.0),
            Align2::RIGHT_TOP,
            unit.health,
            17.0,
            colour,
        );
        canvas.clipped(area.with_max_x(figure.left())).label(
            area.left_top(),
            Align2::LEFT_TOP,
            &placement.label,
            19.0,
            INK,
        );
        canvas.bar(
            Rect::from_min_size(area.left_top() + vec2(0.0, 28.0), vec2(area.width(), 8.0)),
            health,
            colour,
        );
        let speed = format!("{:.0} km/h", unit.velocity.length() * 3.6);
        canvas.figures(area.left_bottom(), Align2::LEFT_BOTTOM, speed, 13.0, DIM);
        let (word, colour) = standing(hud, unit);
        canvas.label(area.right_bottom(), Align2::RIGHT_BOTTOM, word, 13.0, colour);
        area
    });
}

fn weapons(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    let scenario = hud.moment.scenario;
    let count = scenario.weapons_of(unit.id).count() as f32;
    // The slots narrow to keep clear of the panels at either side.
    let size = vec2(SLOT.x.min((canvas.screen.width() - 500.0) / count - 8.0).max(60.0), SLOT.y);
    for (slot, weapon) in (0..).zip(scenario.weapons_of(unit.id)) {
        let across = (f32::from(slot) - (count - 1.0) * 0.5) * (size.x + 8.0);
        let rect = Rect::from_center_size(
            canvas.screen.center_bottom() + vec2(across, -FLOOR - SLOT.y * 0.5),
            size,
        );
        let ink = if slot == hud.weapon && weapon.works_from(unit) {
            INK
        } else {
            DIM.gamma_multiply(0.75)
        };
        let edge = if slot == hud.weapon { Stroke::new(1.5, INK) } else { Stroke::NONE };
        canvas.rect(rect, theme::ROUNDING, theme::plate(), edge, StrokeKind::Inside);
        let inner = rect.shrink2(vec2(11.0, 7.0));
        // A longer key name would run into the weapon's name.
        let key = hud.keys.bound(Action::Weapon(slot)).filter(|key| key.chars().count() <= 3);
        let corner = inner.right_top() + vec2(0.0, 2.0);
        canvas.figures(corner, Align2::RIGHT_TOP, key.unwrap_or_default(), 12.0, DIM);
        let size = (126.0 / weapon.name.len() as f32).min(16.0);
        canvas.label(
            inner.left_top(),
            Align2::LEFT_TOP,
            capitalised(&weapon.name).replace('-', " "),
            size,
            ink,
        );

        let rack = unit.racks[usize::from(slot)];
        let now = hud.moment.world.tick;
        let gauge = inner.with_min_y(inner.bottom() - 5.0);
        match (rack.heat(weapon, now), rack.rounds(weapon, now), &weapon.magazine) {
            (Some(heat), ..) => {
                let hot = if rack.is_overheated(weapon, now) {
                    RED
                } else {
                    ink.lerp_to_gamma(GOLD, heat)
                };
                canvas.bar(gauge, heat.max(0.02), hot);
            }
            (_, Some(rounds), Some(magazine)) => {
                let width = (inner.width() + 2.0) / f32::from(magazine.rounds);
                for pip in (0..magazine.rounds).map(f32::from) {
                    let rect = Rect::from_min_size(
                        gauge.min + vec2(pip * width, 0.0),
                        vec2(width - 2.0, 5.0),
                    );
                    canvas.bar(
                        rect,
                        rounds - pip,
                        if rounds - pip >= 1.0 { ink } else { theme::AUTO },
                    );
                }
            }
            // Only a slow reload is worth watching.
            _ if weapon.reload_s < 0.5 => canvas.bar(gauge, 1.0, ink),
            _ => {
                let loaded = rack.reloading(weapon, now);
                canvas.bar(gauge, loaded, if loaded >= 1.0 { ink } else { theme::AUTO });
            }
        }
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

/// Flares and the detonator, above the scope.
fn devices(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let flares = unit.flares_loaded(scenario, world.tick).map(|loaded| {
        let name = if unit.position.y < 0.0 { "Decoy" } else { "Flares" };
        (Action::Flares, name.to_owned(), loaded, if loaded >= 1.0 { INK } else { theme::AUTO })
    });
    let armed = world.armed_bombs(scenario, scenario.team(unit.id)).count();
    let detonator = (armed > 0).then(|| (Action::Detonate, format!("Detonate {armed}"), 1.0, GOLD));
    for (row, (action, name, share, colour)) in flares.into_iter().chain(detonator).enumerate() {
        let corner = canvas.screen.right_bottom() - vec2(24.0, FLOOR + 164.0 + row as f32 * 42.0);
        let area = Rect::from_min_max(corner - vec2(128.0, 24.0), corner);
        canvas.on_plate(vec2(10.0, 6.0), || {
            let name = canvas.label(area.left_top(), Align2::LEFT_TOP, name, 14.0, colour);
            let key = hud.keys.bound(action).unwrap_or_default();
            canvas.clipped(area.with_min_x(name.right())).figures(
                area.right_top(),
                Align2::RIGHT_TOP,
                key,
                12.0,
                DIM,
            );
            canvas.bar(area.with_min_y(area.bottom() - 4.0), share, colour);
            area
        });
    }
}
