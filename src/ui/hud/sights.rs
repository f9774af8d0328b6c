//! The middle of the screen: reticle, lead mark, lock, the fall of a shot, and hits given.

use egui::{Pos2, Stroke, Vec2, vec2};
use glam::{Vec3, Vec3Swizzles};

use super::captions::{Captions, around};
use super::messages::{Message, Urgency};
use super::{Hud, hindsight, units};
use crate::sim::{Aiming, EventKind, Unit, Weapon, aim_point, landing};
use crate::ui::canvas::{Canvas, circle};
use crate::ui::theme::{self, GOLD, INK, RED};
use crate::view::ramp;

const CONFIRM_S: f32 = 0.18;
const KILL_S: f32 = 1.6;
const IN_LINE_DEG: f32 = 3.0;

pub fn draw(captions: &Captions, hud: &Hud, unit: &Unit) {
    let canvas = captions.canvas;
    let scenario = hud.moment.scenario;
    let from = hud.moment.pose(unit).position;
    let Some(weapon) = scenario.weapon_of(unit.id, hud.weapon) else { return };
    // The camera is not where shots start, so the reticle goes where they would be on arrival.
    let meant = |aim| {
        Aiming { scenario, world: hud.moment.world, shooter: unit, weapon, aim }
            .meant_for()
            .filter(|_| !weapon.is_dropped())
    };
    // A raised aim is tried too, so that looking straight at a far target shows how high to aim.
    let raised = || meant((hud.aim + Vec3::Y * 0.2).normalize()).filter(|_| weapon.gravity() > 0.0);
    let target = meant(hud.aim).or_else(raised).map(|id| &hud.moment.world[id]);
    let ground = hud.moment.ground().cast(from, from + hud.aim * weapon.range_m).unwrap_or(1.0);
    let reach_m = target.map_or(weapon.range_m * ground, |target| target.position.distance(from));
    let reticle = canvas.project(from + hud.aim * reach_m.max(60.0));

    if let Some(at) = reticle {
        for out in [Vec2::LEFT, Vec2::RIGHT, Vec2::DOWN, Vec2::UP] {
            canvas.stroke(&[at + out * 10.0, at + out * 22.0], 2.2, INK);
        }
        canvas.circle(at, 1.8, INK, Stroke::new(1.0, theme::plate()));
        confirmations(captions, hud, unit, at);
    }
    if !weapon.shoots() {
        return;
    }
    match (&weapon.seeker, target) {
        (Some(seeker), _) => lock(captions, hud, unit, weapon, reticle, seeker.lock_cone_deg),
        (None, Some(target)) => lead_mark(canvas, hud, unit, target, weapon),
        (None, None) => {}
    }
    hindsight::draw(canvas, hud, unit, weapon);
    if weapon.gravity() > 0.0 {
        fall_of_shot(captions, hud, unit, weapon);
    }
}

/// A ring the size of the blast where a shell or a bomb would come down.
fn fall_of_shot(captions: &Captions, hud: &Hud, unit: &Unit, weapon: &Weapon) {
    let canvas = captions.canvas;
    let ground = hud.moment.ground();
    let from = hud.moment.pose(unit).position;
    if from.y < 0.0 {
        return;
    }
    let (spot, _) = landing(ground, from, weapon.launch_velocity(unit, hud.aim), weapon);
    let colour =
        GOLD.gamma_multiply(if ground.in_sight(hud.camera.position, spot + Vec3::Y * 3.0) {
            1.0
        } else {
            0.6
        });
    // Close by, the ring would surround the whole picture.
    if spot.distance(from) > 45.0 {
        let rim = circle(spot.xz(), weapon.blast_m.unwrap_or(5.0) * 0.6);
        let rim = rim.map(|at| {
            at.extend(ground.surface(at.extend(spot.y + 3.0).xzy()).min(spot.y + 8.0)).xzy()
        });
        canvas.runs(rim, f32::INFINITY).iter().for_each(|run| canvas.stroke(run, 1.6, colour));
    }
    match canvas.on_screen(spot) {
        Some(at) => {
            canvas.arrow(at - vec2(0.0, 6.0), Vec2::DOWN, 5.0, colour);
            let range = format!("{:.0} m", (spot.distance(from) / 5.0).round() * 5.0);
            captions.write(around(at, 12.0), &range, colour);
        }
        None if weapon.is_dropped() => {
            let at = canvas.screen.center() + vec2(0.0, 150.0);
            canvas.arrow(at, Vec2::DOWN, 7.0, GOLD);
            captions.write_when_calm(around(at, 8.0), "it falls below", GOLD);
        }
        None => {}
    }
}

fn lead_mark(canvas: &Canvas, hud: &Hud, unit: &Unit, target: &Unit, weapon: &Weapon) {
    let from = hud.moment.pose(unit).position;
    let now = hud.moment.pose(target).position;
    let lead = now + aim_point(unit.position, target, weapon) - target.position;
    let Some((body, mark)) = canvas.project(now).zip(canvas.project(lead)) else { return };
    let radius_m = hud.moment.scenario.kind(target.id).radius_m;
    let on = (lead - from).reject_from_normalized(hud.aim).length() < radius_m;
    let colour = if on { RED } else { INK };
    // A mark that lies on a large target would only hide it.
    let radius = canvas.apparent(now, radius_m);
    let apart = ramp(body.distance(mark), radius * 0.5, radius);
    let canvas = canvas.faded(apart.max(units::smallness(radius)));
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
    captions: &Captions,
    hud: &Hud,
    unit: &Unit,
    weapon: &Weapon,
    reticle: Option<Pos2>,
    cone_deg: f32,
) {
    let canvas = captions.canvas;
    let ahead = hud.camera.position + hud.aim * 100.0;
    let cone = canvas.apparent(ahead, cone_deg.to_radians().tan() * 100.0);
    let Some(reticle) = reticle else { return };
    canvas.circle_stroke(reticle, cone, Stroke::new(1.2, INK.gamma_multiply(0.6)));
    let Some(lock) = unit.lock else { return };
    let Some(at) = canvas.project(hud.moment.pose(&hud.moment.world[lock.target]).position) else {
        return;
    };
    let progress = lock.progress(weapon, hud.moment.world.tick);
    canvas.brackets(at, 17.0 + (1.0 - progress) * 34.0, if progress >= 1.0 { RED } else { INK });
    if progress >= 1.0 {
        captions.write_when_calm(around(at, 20.0), "LOCK", RED);
    }
}

/// Says so when the player fires at an enemy that the shots cannot reach, with none nearer in line.
pub fn out_of_range(hud: &Hud, unit: &Unit) -> Option<Message> {
    let scenario = hud.moment.scenario;
    let weapon = scenario.weapon_of(unit.id, hud.weapon)?;
    let is_direct_fire = unit.controls.fire && weapon.shoots() && weapon.gravity() == 0.0;
    let is_in_line = |other: &&Unit| {
        scenario.team(other.id) != scenario.team(unit.id)
            && (other.position - unit.position).angle_between(hud.aim) < IN_LINE_DEG.to_radians()
            && hud.moment.ground().in_sight(unit.position, other.position)
    };
    let in_line = hud.moment.world.living().filter(|_| is_direct_fire).filter(is_in_line);
    let gap_m =
        |other: &Unit| other.position.distance(unit.position) - scenario.kind(other.id).radius_m;
    let nearest_m = in_line.map(gap_m).reduce(f32::min)?;
    (nearest_m > weapon.range_m)
        .then(|| Message::new(Urgency::Advice, "Out of range: get closer", GOLD))
}

/// How to use a seeker that has no lock.
pub fn advice(hud: &Hud, unit: &Unit) -> Option<Message> {
    let weapon = hud.moment.scenario.weapon_of(unit.id, hud.weapon)?;
    let text = match weapon.needs_lock() {
        true => "Hold an enemy in the ring to lock",
        false => "It homes on a hull in the ring",
    };
    (weapon.seeker.is_some() && unit.lock.is_none())
        .then(|| Message::new(Urgency::Status, text, INK))
}

fn confirmations(captions: &Captions, hud: &Hud, unit: &Unit, reticle: Pos2) {
    let canvas = captions.canvas;
    let landed = |what| matches!(what, EventKind::Hit { by, .. } | EventKind::GhostHit { by, .. } if by == unit.id);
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
        EventKind::Destroyed { by, target, .. } if by == unit.id && target != by => {
            Some((target, age))
        }
        _ => None,
    });
    if let Some((target, age)) = kill {
        let fade = |seconds: f32| (2.0 - 2.0 * age / seconds).clamp(0.0, 1.0);
        canvas.cross(reticle, 10.0 + age * 20.0, 22.0 + age * 20.0, RED.gamma_multiply(fade(0.5)));
        if hud.moment.scenario.is_drone(target) {
            return;
        }
        let text = format!("{} destroyed", hud.moment.scenario.placement(target).label);
        captions.write_when_calm(around(reticle, 40.0), &text, INK.gamma_multiply(fade(KILL_S)));
    }
}
