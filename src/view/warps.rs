//! The effects of warps: fuel tokens, travellers, the time bomb and the tachyon missile.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

use super::effects::{GRAVITY, swell};
use super::puffs::Puff;
use super::units::outline;
use super::{Dice, Facet, Instance, Moment, Scene, Sprite, ramp};
use crate::sim::{DT, Delivery, EventKind, UnitId, Warp, WarpKind};

/// The HUD's colour for time, and a deeper one that stands out against the sky.
pub(super) const PALE: Vec3 = Vec3::new(0.77, 0.6, 1.0);
pub(super) const VIOLET: Vec3 = Vec3::new(0.58, 0.24, 1.0);
const ASH: Vec3 = Vec3::new(0.45, 0.42, 0.5);
/// No effect here lasts longer.
const LONGEST_S: f32 = 2.4;
/// A token is never smaller than this, in radians.
const TOKEN_RADIANS: f32 = 0.008;
const TRAIL_S: f32 = 0.9;

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let Moment { scenario, world, .. } = *moment;
    world.tokens_left(scenario).for_each(|token| hourglass(scene, token.at, 1.0));
    let flies = |warp: &Warp| matches!(warp.means, WarpKind::Weapon(id) if scenario.weapon(id).delivery == Delivery::Backwards);
    for warp in world.warps().iter().filter(|warp| warp.traveller.is_none()) {
        if flies(warp) { tachyon(scene, moment, warp) } else { countdown(scene, moment, warp) }
    }
    for (event, age) in moment.events(LONGEST_S) {
        let (age, dice) = (age.max(0.0), Dice::new([event.tick.0]));
        match event.what {
            EventKind::Arrived { warp } => match warp.means {
                WarpKind::Wormhole(_) => ripple(scene, warp.to, 34.0, age / 0.9),
                WarpKind::Weapon(_) if flies(&warp) => ripple(scene, warp.to, 45.0, age / 0.8),
                WarpKind::Weapon(id) => {
                    let ground = warp.to.with_y(moment.ground().surface(warp.to).min(warp.to.y));
                    let blast_m = scenario.weapon(id).blast_m.unwrap_or(0.0);
                    column(scene, (ground, warp.to), blast_m, age / LONGEST_S, dice);
                }
            },
            EventKind::Departed { warp } => match warp.means {
                WarpKind::Wormhole(_) => ripple(scene, warp.from, 34.0, 1.0 - age / 0.7),
                WarpKind::Weapon(_) if flies(&warp) => {
                    line(scene, warp.from - Vec3::Y * 2.0, warp.to, 0.5, 1.0 - age / 1.2);
                    ripple(scene, warp.to, 30.0, age / 1.2);
                    ripple(scene, warp.from, 12.0, 1.0 - age / 0.4);
                }
                WarpKind::Weapon(_) => drop_bomb(scene, warp.from, age),
            },
            EventKind::Jumped { from, to, .. } => {
                ripple(scene, from, 34.0, 1.0 - age / 0.7);
                ripple(scene, to, 34.0, age / 0.9);
            }
            EventKind::Refuelled { by, token } => {
                let at = scenario.time.tokens[usize::from(token)].at;
                let taker = moment.pose(&world[by]).position;
                hourglass(scene, at.lerp(taker, ramp(age, 0.0, 0.45)), 1.0 - age / 0.45);
                ripple(scene, at, 30.0, age / 0.8);
                motes(scene, taker, 16.0, 1.0 - age / 0.9, dice);
            }
            EventKind::Paradox { warp, faded } => {
                ripple(scene, warp.from, 40.0, age / 1.2);
                if let Some(id) = faded {
                    dissolve(scene, moment, id, age / LONGEST_S);
                }
            }
            EventKind::Fizzled { at, .. } => fizzle(scene, at, age / 0.9, dice),
            _ => {}
        }
    }
}

/// Whether a traveller is drawn as an outline at this tick. A traveller flickers when their
/// departure is overdue or can no longer happen.
pub(super) fn flickers(moment: &Moment, id: UnitId) -> bool {
    let world = moment.world;
    let grace_s = moment.scenario.tuning.warps.grace_s;
    let doubt = |warp: &Warp| {
        let late_s = world.tick.seconds() - warp.departs.seconds();
        // If the earlier self is dead, the departure cannot come late, so no grace applies.
        let may_come = world[warp.unit].is_alive() || world[warp.unit].is_waiting();
        let late_s = if may_come { late_s } else { late_s + grace_s };
        if late_s > 0.0 { 0.25 + 0.75 * late_s / grace_s } else { 0.0 }
    };
    let is_own = |warp: &&Warp| warp.traveller.is_some_and(|it| world.latest_self(it) == id);
    let mut warps = world.warps().iter().filter(is_own);
    warps.any(|warp| Dice::new([world.tick.0 / 5, id.0.into()]).chance(doubt(warp)))
}

/// A fade factor: 0 at the camera, where a light would fill the picture, and 1 well clear of it.
fn clearance(scene: &Scene, at: Vec3, radius_m: f32) -> f32 {
    ramp(at.distance(scene.camera.position), radius_m * 0.3, radius_m * 1.5)
}

fn ring(scene: &mut Scene, at: Vec3, normal: Vec3, radius_m: f32, alpha: f32) {
    let disc = Sprite::flat(at, normal, radius_m, VIOLET, alpha);
    scene.sprite(Sprite { hole: 0.9, blur: 0.12, ..disc });
    scene.sprite(Sprite {
        hole: 0.94,
        blur: 0.08,
        colour: (PALE * alpha * 0.6).extend(0.0),
        ..disc
    });
}

/// Rings that spread from a flash as `life` goes from 0 to 1.
fn ripple(scene: &mut Scene, at: Vec3, radius_m: f32, life: f32) {
    if (0.0..1.0).contains(&life) {
        let left = (1.0 - life) * clearance(scene, at, radius_m);
        let facing = scene.camera.ahead();
        ring(scene, at, facing, radius_m * life.sqrt(), left);
        ring(scene, at, facing, radius_m * life * 0.7, left * 0.7);
        scene.glow(at, radius_m * 0.7, PALE * left * left);
    }
}

/// Sparks that spiral outwards as `life` goes from 0 to 1.
fn motes(scene: &mut Scene, at: Vec3, reach_m: f32, life: f32, mut dice: Dice) {
    for _ in (0..18).filter(|_| (0.0..1.0).contains(&life)) {
        let out =
            Quat::from_rotation_y(life * 2.5) * dice.offset() * reach_m * (0.25 + life * 0.75);
        let light = VIOLET.lerp(PALE, dice.between(0.0, 1.0));
        scene.mote(at + out, reach_m * 0.035 * swell(life), light);
    }
}

/// Draws a line in pieces that lengthen away from `from`, each wide enough to see at its distance.
fn line(scene: &mut Scene, from: Vec3, to: Vec3, width_m: f32, alpha: f32) {
    let point = |piece: i32| from.lerp(to, (piece.clamp(0, 10) as f32 / 10.0).powi(2));
    for piece in (0..=10).filter(|_| alpha > 0.0) {
        scene.ray(point(piece - 1), point(piece + 1), width_m, VIOLET.extend(0.8) * alpha * 0.8);
    }
}

fn hourglass(scene: &mut Scene, at: Vec3, size: f32) {
    if size <= 0.0 || !scene.shows(at, 90.0) {
        return;
    }
    let half_m = (at.distance(scene.camera.position) * TOKEN_RADIANS).clamp(4.0, 14.0)
        * size
        * clearance(scene, at, 10.0);
    let turn = Quat::from_rotation_y(scene.seconds * 1.6) * Quat::from_rotation_z(0.25);
    for (end, side) in [-1.0, 1.0].into_iter().flat_map(|end| (0..6u8).map(move |side| (end, side)))
    {
        let corner = |side: u8| {
            let around = Quat::from_rotation_y(f32::from(side) * TAU / 6.0);
            at + turn * around * Vec3::new(0.62, end, 0.0) * half_m
        };
        let lid = at + turn * Vec3::Y * end * half_m;
        for (tip, colour) in [(at, VIOLET.lerp(PALE, f32::from(side % 2) * 0.7)), (lid, Vec3::ONE)]
        {
            scene.facets.push(Facet {
                corners: [tip, corner(side), corner(side + 1)],
                colour,
                glow: 1.0,
            });
        }
    }
    let pulse = (scene.seconds * 0.7).rem_euclid(1.0);
    ring(scene, at, scene.camera.ahead(), half_m * (1.5 + pulse), (1.0 - pulse) * 0.9);
    scene.glow(at, half_m * 2.6, VIOLET * 0.5);
    scene.ray(at + Vec3::Y * half_m, at + Vec3::Y * 90.0, 0.8, VIOLET.extend(0.7) * size * 0.6);
}

/// Fades out a traveller whom a paradox has erased.
fn dissolve(scene: &mut Scene, moment: &Moment, id: UnitId, life: f32) {
    let pose = moment.pose(&moment.world[id]);
    let radius_m = moment.scenario.kind(id).radius_m;
    let left = (1.0 - life * 1.6).max(0.0) * clearance(scene, pose.position, radius_m);
    outline(scene, moment.scenario, id, &pose, PALE * left);
    ripple(scene, pose.position, radius_m * 4.0, life * 2.0);
    let rising = pose.position + Vec3::Y * life * life * 14.0;
    motes(scene, rising, radius_m * 2.5, life, Dice::new([id.0.into()]));
}

fn fizzle(scene: &mut Scene, at: Vec3, life: f32, mut dice: Dice) {
    for _ in (0..10).filter(|_| life < 1.0) {
        let centre = at + dice.offset() * 13.0 * life.sqrt() + GRAVITY * life * life * 0.3;
        scene.mote(centre, 0.7 * swell(life), VIOLET.lerp(ASH, life));
    }
    ripple(scene, at, 10.0, life * 2.5);
}

/// The time bomb's burst, from where it will be dropped down to the surface.
fn column(scene: &mut Scene, (foot, top): (Vec3, Vec3), blast_m: f32, life: f32, mut dice: Dice) {
    let strength = swell(life) * clearance(scene, foot.with_y(scene.camera.position.y), 12.0);
    let middle = foot.midpoint(top);
    let rise = (top - foot) * 0.5 + Vec3::Y * blast_m * 0.3;
    let across = (middle - scene.camera.position).cross(Vec3::Y).normalize_or(Vec3::X);
    for (share, colour) in [(0.42, VIOLET.extend(0.85)), (0.14, PALE.extend(0.3))] {
        let axes = [across * blast_m * share * (1.0 - life * 0.6), rise * 1.3];
        scene.sprite(Sprite { blur: 0.6, ..Sprite::soft(middle, axes, colour * strength) });
    }
    for hoop in 0..5u8 {
        let at = top.lerp(foot + Vec3::Y, f32::from(hoop) / 4.0);
        let spread = ramp(life - f32::from(hoop) * 0.03, 0.0, 0.6);
        let radius_m = blast_m * spread.sqrt() * if hoop == 4 { 1.0 } else { 0.6 };
        ring(scene, at, Vec3::Y, radius_m, 1.0 - spread);
    }
    for _ in 0..24 {
        let from = foot.lerp(top, dice.between(0.0, 1.0)) + dice.offset() * blast_m * 0.3;
        let at = from + Vec3::Y * life * blast_m * 0.4;
        scene.streak(at, at + Vec3::Y * 12.0 * swell(life), 0.4 * swell(life), PALE, 1.0);
    }
}

/// Between a time bomb's burst and its drop, a ring closes on the place where it must be dropped.
fn countdown(scene: &mut Scene, moment: &Moment, warp: &Warp) {
    let left = 1.0 - progress(moment, warp).min(1.0);
    let clear = clearance(scene, warp.from, 14.0);
    ring(scene, warp.from, scene.camera.ahead(), 4.0 + left * 14.0, clear * 0.8);
    bomb(scene, warp.from - Vec3::Y * 2.0, clear * 2.0);
}

/// Draws a time bomb that falls a little way and then shrinks out of the present.
fn drop_bomb(scene: &mut Scene, from: Vec3, age: f32) {
    let at = |age: f32| from - Vec3::Y * (2.0 + age * 10.0) + GRAVITY * age * age;
    if age < 0.7 {
        bomb(scene, at(age), 2.0 * (1.0 - (age / 0.7).powi(3)));
    }
    ripple(scene, at(0.7), 14.0, 1.0 - (age - 0.3) / 0.5);
    for lag_s in [0.0, 0.15, 0.3] {
        let life = ramp(age - lag_s, 0.0, 0.9);
        ring(scene, at(lag_s), Vec3::Y, 60.0 * life, swell(life) * 0.7);
    }
}

fn bomb(scene: &mut Scene, at: Vec3, scale: f32) {
    if scale > 0.0 && at.distance(scene.camera.position) > 5.0 {
        let nose_down = Quat::from_rotation_arc(Vec3::NEG_Z, Vec3::NEG_Y);
        let transform =
            Affine3A::from_scale_rotation_translation(Vec3::splat(scale), nose_down, at);
        scene.model("bomb", Instance { glow: 0.4, ..Instance::new(transform, VIOLET) });
        scene.glow(at, scale * 2.5, VIOLET);
    }
}

/// Goes from 0 at a warp's arrival to 1 at its departure, and past 1 while the departure is late.
fn progress(moment: &Moment, warp: &Warp) -> f32 {
    moment.age_of(warp.arrives) / (warp.departs.since(warp.arrives).max(1) as f32 * DT)
}

/// Draws a tachyon missile flying tail first to its launcher, swallowing its own smoke on the way.
fn tachyon(scene: &mut Scene, moment: &Moment, warp: &Warp) {
    let flown = progress(moment, warp);
    let flight_ticks = warp.departs.since(warp.arrives);
    let Some(nose) = (warp.to - warp.from).try_normalize().filter(|_| flown < 1.0) else { return };
    let at = warp.to.lerp(warp.from, flown);
    let turn = Quat::from_rotation_arc(Vec3::NEG_Z, nose);
    let clear = clearance(scene, at, 12.0);
    let transform =
        Affine3A::from_scale_rotation_translation(Vec3::splat(0.1 + clear * 2.0), turn, at);
    scene.model("missile", Instance { glow: 0.3, ..Instance::new(transform, VIOLET) });
    scene.streak(at - nose * 14.0, at - nose * 2.0, 0.7 * clear, PALE, 1.0);
    scene.glow(at - nose * 3.0, 8.0 * clear, VIOLET * 1.3);
    line(scene, at, warp.to, 0.3, 0.55);
    for tick in (0..flight_ticks).step_by(2) {
        let age = -(moment.age_of(warp.arrives) - tick as f32 * DT);
        let mut dice = Dice::new([warp.departs.0, tick]);
        let centre =
            warp.to.lerp(warp.from, tick as f32 / flight_ticks as f32) + dice.offset() * age * 2.0;
        let life = age / TRAIL_S;
        let puff = Puff::new(centre, 0.9 + age * 2.2, VIOLET.lerp(PALE, life), life, &mut dice);
        scene.puff(Puff { stretch: nose * 4.0, glow: 0.6, ..puff });
    }
}
