//! Hits taken, and what needs doing at once.

use egui::vec2;
use glam::{Vec3, Vec3Swizzles};

use super::Hud;
use super::messages::{Message, Urgency};
use crate::sim::{Delivery, Motion, Unit, forward, is_in_cover};
use crate::terrain::Realm;
use crate::ui::canvas::Canvas;
use crate::ui::theme::{GREEN, RED};

const HURT_S: f32 = 0.7;
/// The HUD warns of a crash this many seconds ahead.
const PULL_UP_S: f32 = 2.2;

pub fn message(hud: &Hud, unit: &Unit) -> Option<Message> {
    let danger = hunter(hud, unit).or_else(|| obstacle(hud, unit)).map(|it| (Urgency::Warning, it));
    let (urgency, text) = danger.or_else(|| weapon(hud, unit))?;
    Some(Message::new(urgency, hud.keys.fill(text), RED))
}

/// After a hit, reddens the screen's edges and points a wedge at the attacker.
pub fn draw_hits(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    let Some((tick, by)) = unit.hurt else { return };
    let strength = (1.0 - hud.moment.age_of(tick) / HURT_S).min(1.0);
    if strength <= 0.0 {
        return;
    }
    canvas.vignette(RED.gamma_multiply(strength * strength * 0.35));
    if by != unit.id {
        let local = hud.camera.local(hud.moment.world[by].position);
        let towards = vec2(local.x, local.z).normalized();
        canvas.arrow(
            canvas.screen.center() + towards * 84.0,
            towards,
            10.0,
            RED.gamma_multiply(strength),
        );
    }
}

fn hunter(hud: &Hud, unit: &Unit) -> Option<&'static str> {
    let (scenario, world) = (hud.moment.scenario, hud.moment.world);
    let mut shots = world.projectiles.iter().filter(|shot| shot.target == Some(unit.id));
    // Nothing but a shield helps against a sniper's shot.
    let shot = shots.find(|shot| !scenario.weapon(shot.weapon).rebounds)?;
    let swims = scenario.weapon(shot.weapon).delivery == Delivery::Torpedo;
    Some(match (swims, unit.flares_loaded(scenario, world.tick) == Some(1.0)) {
        (false, true) => "MISSILE: {flares} for flares",
        (false, false) => "MISSILE: swerve late and hard",
        (true, true) => "TORPEDO: {flares} for a decoy",
        (true, false) => "TORPEDO: turn hard",
    })
}

/// Says when trees hide the player's vehicle from all but the nearest enemies.
pub fn cover(hud: &Hud, unit: &Unit) -> Option<Message> {
    let from_afar = unit.position + Vec3::X * 1e4;
    is_in_cover(hud.moment.scenario, hud.moment.world, unit, from_afar)
        .then(|| Message::new(Urgency::Status, "Hidden by the trees", GREEN))
}

fn obstacle(hud: &Hud, unit: &Unit) -> Option<&'static str> {
    if unit.is_slung() {
        return None;
    }
    let (scenario, at) = (hud.moment.scenario, unit.position);
    let terrain = &scenario.terrain;
    let soon = at + unit.velocity * PULL_UP_S;
    let fast = unit.velocity.length() > scenario.tuning.crashes.harmless_mps * 1.5;
    let bow = at.xz() + forward(unit.heading) * scenario.kind(unit.id).radius_m * 0.5;
    let is_aground = unit.controls.forward > 0
        && terrain.shore_distance(bow) < scenario.kind(unit.id).radius_m * 0.75;
    let ground = hud.moment.ground();
    let struck = ground.cast(at, soon).map(|along| at.lerp(soon, along));
    let is_a_wall = struck.is_some_and(|at| ground.distance_to_breakable(at) < 1.0);
    match scenario.kind(unit.id).motion {
        _ if fast && is_a_wall => Some("WALL AHEAD"),
        // The shores of the land above mean nothing in a cave.
        _ if ground.is_dug(at) || ground.is_dug(soon) => {
            (fast && struck.is_some()).then_some("ROCK AHEAD")
        }
        Motion::Flies(_) if fast && (soon.y < 0.0 || struck.is_some()) => {
            Some("PULL UP: hold {up}")
        }
        Motion::Sails(_) | Motion::Dives(_) if fast && terrain.shore_distance(soon.xz()) < 0.0 => {
            Some("SHORE AHEAD")
        }
        Motion::Sails(_) | Motion::Dives(_) if is_aground => {
            Some("AGROUND: turn away with {steer}")
        }
        Motion::Dives(_) if fast && struck.is_some() => Some("SHOALING: hold {up}"),
        Motion::Drives(_) => {
            let ahead = at.xz()
                + forward(unit.heading) * unit.controls.axes().z * 10.0
                + unit.velocity.xz();
            let wet = terrain.shore_distance(ahead) > -12.0;
            (terrain.room(Realm::Land, ahead) < 0.0).then_some(if wet {
                "WATER AHEAD"
            } else {
                "TOO STEEP"
            })
        }
        _ => None,
    }
    .or_else(|| {
        ((terrain.half_size() - at.xz().abs()).min_element() < 5.0)
            .then_some("Edge of the battle: turn back")
    })
}

fn weapon(hud: &Hud, unit: &Unit) -> Option<(Urgency, &'static str)> {
    let weapon = hud.moment.scenario.weapon_of(unit.id, hud.weapon)?;
    if unit.racks[usize::from(hud.weapon)].is_overheated(weapon, hud.moment.world.tick) {
        // The weapon's slot turns red too, so this need not interrupt the coaching.
        return Some((Urgency::News, "OVERHEATED"));
    }
    (!weapon.works_from(unit)).then_some((Urgency::Advice, "Guns need air: hold {up} to surface"))
}
