//! The bottom of the screen: health and speed, weapons, and the radar.

use egui::{Align2, Rect, Stroke, StrokeKind, Vec2, pos2, vec2};
use glam::{Vec3, Vec3Swizzles};

use super::Hud;
use super::markers::objective_goal;
use crate::files::bindings::Action;
use crate::sim::{Goal, Motion, Team, Unit, bearing, forward};
use crate::ui::canvas::{Canvas, capitalised};
use crate::ui::theme::{self, DIM, GOLD, GREEN, INK, RED};

/// The instruments stand this far above the screen's bottom, clear of the strip.
const FLOOR: f32 = 52.0;
const RADAR_RADIUS: f32 = 74.0;
const RADAR_RANGE_M: f32 = 1000.0;
const SLOT: Vec2 = vec2(116.0, 44.0);

pub fn draw(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    airframe(canvas, hud, unit);
    weapons(canvas, hud, unit);
    if hud.newcomer {
        let text = hud.keys.fill("{fire}: fire · hold {hold time}: time · {help}: help");
        let at = canvas.screen.center_bottom() - vec2(0.0, FLOOR + SLOT.y + 14.0);
        canvas.on_plate(vec2(12.0, 4.0), || {
            canvas.label(at, Align2::CENTER_BOTTOM, text, 15.0, GOLD)
        });
    }
}

fn airframe(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    let (scenario, corner) =
        (hud.moment.scenario, canvas.screen.left_bottom() + vec2(26.0, -FLOOR - 8.0));
    let placement = scenario.placement(unit.id);
    let area = Rect::from_min_max(corner - vec2(0.0, 60.0), corner + vec2(210.0, 0.0));
    canvas.on_plate(vec2(12.0, 8.0), || {
        let health = f32::from(unit.health) / f32::from(placement.health);
        let colour = if health < 0.3 {
            RED
        } else if health < 0.6 {
            GOLD
        } else {
            GREEN
        };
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
        let kind = scenario.kind(unit.id);
        if matches!(kind.motion, Motion::Flies(_)) {
            let height_m =
                unit.position.y - kind.stand_m - scenario.terrain.surface(unit.position.xz());
            canvas.figures(
                area.right_bottom(),
                Align2::RIGHT_BOTTOM,
                format!("{:.0} m up", height_m.abs()),
                13.0,
                DIM,
            );
        }
        area
    });
}

fn weapons(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    let scenario = hud.moment.scenario;
    let count = scenario.weapons_of(unit.id).count() as f32;
    for (slot, weapon) in (0..).zip(scenario.weapons_of(unit.id)) {
        let across = (f32::from(slot) - (count - 1.0) * 0.5) * (SLOT.x + 8.0);
        let rect = Rect::from_center_size(
            canvas.screen.center_bottom() + vec2(across, -FLOOR - SLOT.y * 0.5),
            SLOT,
        );
        let ink = if slot == hud.weapon { INK } else { DIM.gamma_multiply(0.75) };
        let edge = if slot == hud.weapon { Stroke::new(1.5, INK) } else { Stroke::NONE };
        canvas.rect(rect, theme::ROUNDING, theme::plate(), edge, StrokeKind::Inside);
        let inner = rect.shrink2(vec2(11.0, 7.0));
        // A longer name would run into the weapon's.
        let key = hud.keys.bound(Action::Weapon(slot)).filter(|key| key.chars().count() <= 3);
        let corner = inner.right_top() + vec2(0.0, 2.0);
        canvas.figures(corner, Align2::RIGHT_TOP, key.unwrap_or_default(), 12.0, DIM);
        canvas.label(inner.left_top(), Align2::LEFT_TOP, capitalised(&weapon.name), 16.0, ink);

        let pips = weapon.magazine.as_ref().map_or(1, |magazine| magazine.rounds);
        let rounds =
            unit.racks[usize::from(slot)].rounds(weapon, hud.moment.world.tick).unwrap_or(1.0);
        let width = (inner.width() + 2.0) / f32::from(pips);
        for pip in (0..pips).map(f32::from) {
            let rect = Rect::from_min_size(
                pos2(inner.left() + pip * width, inner.bottom() - 5.0),
                vec2(width - 2.0, 5.0),
            );
            canvas.bar(rect, rounds - pip, if rounds - pip >= 1.0 { ink } else { theme::AUTO });
        }
    }
}

pub fn radar(canvas: &Canvas, hud: &Hud) {
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let centre = canvas.screen.right_bottom() - vec2(RADAR_RADIUS + 14.0, RADAR_RADIUS + FLOOR);
    let (origin, ahead) = (hud.camera.position.xz(), forward(bearing(hud.camera.ahead().xz())));
    let turned = |offset: glam::Vec2| vec2(offset.dot(ahead.perp()), -offset.dot(ahead));
    let place = |at: Vec3| turned(at.xz() - origin) * (RADAR_RADIUS / RADAR_RANGE_M);
    canvas.circle(centre, RADAR_RADIUS, theme::plate(), Stroke::new(1.0, DIM.gamma_multiply(0.6)));

    // The land, as a disc of rings whose corners are tinted where they fall on it.
    const RINGS: u32 = 16;
    const SPOKES: u32 = 64;
    let mut land = egui::Mesh::default();
    for (ring, spoke) in (0..=RINGS).flat_map(|ring| (0..SPOKES).map(move |spoke| (ring, spoke))) {
        let out = forward(spoke as f32 / SPOKES as f32 * std::f32::consts::TAU) * ring as f32
            / RINGS as f32;
        let dry = (0.5 - scenario.terrain.shore_distance(origin + out * RADAR_RANGE_M) / 60.0)
            .clamp(0.0, 1.0);
        land.colored_vertex(centre + turned(out) * RADAR_RADIUS, GREEN.gamma_multiply(dry * 0.28));
        let [here, next] = [spoke, (spoke + 1) % SPOKES].map(|spoke| ring * SPOKES + spoke);
        if ring < RINGS {
            land.add_triangle(here, next, here + SPOKES);
            land.add_triangle(next, next + SPOKES, here + SPOKES);
        }
    }
    canvas.add(land);
    canvas.circle_stroke(centre, RADAR_RADIUS * 0.5, Stroke::new(1.0, DIM.gamma_multiply(0.25)));
    canvas.label(
        centre + turned(glam::Vec2::NEG_Y) * (RADAR_RADIUS - 9.0),
        Align2::CENTER_CENTER,
        "N",
        11.0,
        DIM,
    );

    for unit in world.living().filter(|unit| Some(unit.id) != hud.seat) {
        let (offset, goal) = (place(unit.position), objective_goal(&hud.moment, unit.id));
        if offset.length() > RADAR_RADIUS && goal.is_none() {
            continue;
        }
        let at = centre + offset * (RADAR_RADIUS / offset.length()).min(1.0);
        match scenario.team(unit.id) {
            Team::Red => {
                canvas.diamond(at, 4.5, if goal == Some(Goal::Destroy) { GOLD } else { RED })
            }
            Team::Blue => canvas.dot(at, 3.0, theme::BLUE),
        }
    }
    let (at, facing) = hud
        .vehicle()
        .map_or((Vec2::ZERO, ahead), |unit| (place(unit.position), forward(unit.heading)));
    canvas.arrow(centre + at, turned(facing), 6.0, INK);
}
