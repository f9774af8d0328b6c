//! The middle of the screen: reticle, lead mark, lock, hits given and taken, and warnings.

use egui::{Align2, Pos2, Stroke, Vec2, vec2};
use glam::Vec3Swizzles;

use super::Hud;
use crate::sim::{Happening, Motion, Unit, Weapon, lead_point, meant_for};
use crate::ui::canvas::Canvas;
use crate::ui::theme::{self, GOLD, INK, RED};

const CONFIRM_S: f32 = 0.18;
const KILL_S: f32 = 1.6;
const HURT_S: f32 = 0.7;
/// A crash this soon is warned of.
const PULL_UP_S: f32 = 2.2;

pub fn draw(canvas: &Canvas, hud: &Hud, unit: &Unit) {
    let (scenario, from) = (hud.moment.scenario, hud.moment.pose(unit).position);
    let Some(weapon) = scenario.weapon_of(unit.id, hud.weapon) else { return };
    // The camera is not where shots start, so the reticle goes where they would be on arrival.
    let target = meant_for(scenario, hud.moment.world, unit, weapon, hud.aim)
        .map(|id| &hud.moment.world[id]);
    let ground = scenario.terrain.cast(from, from + hud.aim * weapon.range_m).unwrap_or(1.0);
    let reach_m = target.map_or(weapon.range_m * ground, |target| target.position.distance(from));
    let reticle = canvas.project(from + hud.aim * reach_m.max(60.0));

    if let Some(at) = reticle {
        for out in [Vec2::LEFT, Vec2::RIGHT, Vec2::DOWN, Vec2::UP] {
            canvas.stroke(&[at + out * 10.0, at + out * 22.0], 2.2, INK);
        }
        canvas.circle(at, 1.8, INK, Stroke::new(1.0, theme::plate()));
        confirmations(canvas, hud, unit, at);
    }
    match (&weapon.seeker, target) {
        (Some(seeker), _) => lock(canvas, hud, unit, weapon, reticle, seeker.lock_cone_deg),
        (None, Some(target)) => lead_mark(canvas, hud, unit, target, weapon),
        (None, None) => {}
    }
    hurt(canvas, hud, unit);
    if let Some(text) = warning(hud, unit).map(|text| hud.keys.fill(text)) {
        let at = canvas.screen.center() + vec2(0.0, 110.0);
        canvas
            .on_plate(vec2(14.0, 5.0), || canvas.label(at, Align2::CENTER_CENTER, text, 20.0, RED));
    }
}

fn lead_mark(canvas: &Canvas, hud: &Hud, unit: &Unit, target: &Unit, weapon: &Weapon) {
    let (from, now) = (hud.moment.pose(unit).position, hud.moment.pose(target).position);
    let lead = now + lead_point(unit.position, target, weapon.speed_mps) - target.position;
    let Some((body, mark)) = canvas.project(now).zip(canvas.project(lead)) else { return };
    let radius_m = hud.moment.scenario.kind(target.id).radius_m;
    let on = (lead - from).reject_from_normalized(hud.aim).length() < radius_m;
    let colour = if on { RED } else { INK };
    if body.distance(mark) > 10.0 {
        canvas.line_segment(
            [body, mark + (body - mark).normalized() * 6.0],
            Stroke::new(1.0, colour.gamma_multiply(0.6)),
        );
    }
    canvas.circle_stroke(mark, 6.0, Stroke::new(3.6, theme::plate()));
    canvas.circle_stroke(mark, 6.0, Stroke::new(1.8, colour));
}

fn lock(
    canvas: &Canvas,
    hud: &Hud,
    unit: &Unit,
    weapon: &Weapon,
    reticle: Option<Pos2>,
    cone_deg: f32,
) {
    let ahead = hud.camera.position + hud.aim * 100.0;
    let cone = canvas.apparent(ahead, cone_deg.to_radians().tan() * 100.0);
    let Some(reticle) = reticle else { return };
    canvas.circle_stroke(reticle, cone, Stroke::new(1.2, INK.gamma_multiply(0.6)));
    let Some(lock) = unit.lock else {
        canvas.label(
            reticle + vec2(0.0, cone + 6.0),
            Align2::CENTER_TOP,
            "hold an enemy in the ring to lock",
            13.0,
            INK,
        );
        return;
    };
    let Some(at) = canvas.project(hud.moment.pose(&hud.moment.world[lock.target]).position) else {
        return;
    };
    let progress = lock.progress(weapon, hud.moment.world.tick);
    canvas.brackets(at, 17.0 + (1.0 - progress) * 34.0, if progress >= 1.0 { RED } else { INK });
    if progress >= 1.0 {
        canvas.label(at + vec2(0.0, 21.0), Align2::CENTER_TOP, "LOCK", 14.0, RED);
    }
}

fn confirmations(canvas: &Canvas, hud: &Hud, unit: &Unit, reticle: Pos2) {
    let landed = |what| matches!(what, Happening::Hit { by, .. } if by == unit.id);
    if let Some((_, age)) =
        hud.moment.events(CONFIRM_S).filter(|(event, _)| landed(event.what)).last()
    {
        canvas.cross(
            reticle,
            8.0,
            14.0,
            GOLD.gamma_multiply((1.3 - age / CONFIRM_S).clamp(0.0, 1.0)),
        );
    }
    let kill = hud.moment.journal(KILL_S).rev().find_map(|(event, age)| match event.what {
        Happening::Destroyed { by, target, .. } if by == unit.id && target != by => {
            Some((target, age))
        }
        _ => None,
    });
    if let Some((target, age)) = kill {
        let fade = |seconds: f32| (2.0 - 2.0 * age / seconds).clamp(0.0, 1.0);
        canvas.cross(reticle, 10.0 + age * 20.0, 22.0 + age * 20.0, RED.gamma_multiply(fade(0.5)));
        let text = format!("{} destroyed", hud.moment.scenario.placement(target).label);
        canvas.label(
            reticle + vec2(0.0, 56.0),
            Align2::CENTER_TOP,
            text,
            16.0,
            INK.gamma_multiply(fade(KILL_S)),
        );
    }
}

/// A flush at the edges, and a wedge towards whoever did it.
fn hurt(canvas: &Canvas, hud: &Hud, unit: &Unit) {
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

fn warning(hud: &Hud, unit: &Unit) -> Option<&'static str> {
    let (scenario, at) = (hud.moment.scenario, unit.position);
    let soon = at + unit.velocity * PULL_UP_S;
    let fast = unit.velocity.length() > scenario.tuning.crashes.harmless_mps * 1.5;
    match scenario.kind(unit.id).motion {
        _ if unit.is_hunted(hud.moment.world.tick) => Some("MISSILE: swerve late and hard"),
        Motion::Flies(_) if fast && (soon.y < 0.0 || !scenario.terrain.in_sight(at, soon)) => {
            Some("PULL UP: hold {up}")
        }
        Motion::Sails(_) if fast && scenario.terrain.shore_distance(soon.xz()) < 0.0 => {
            Some("SHORE AHEAD")
        }
        _ if (scenario.terrain.half_size() - at.xz().abs()).min_element() < 5.0 => {
            Some("Edge of the battle: turn back")
        }
        _ => None,
    }
}
