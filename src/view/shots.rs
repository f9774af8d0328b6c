//! Shots in flight, bombs at rest, beams, muzzle flashes and flares.

use glam::{Affine3A, Quat, Vec3};

use super::effects::{GRAVITY, eased, swell};
use super::fire::FLAME;
use super::puffs::{Puff, STEAM};
use super::ribbons::{Knot, Ribbon};
use super::spray::bubble;
use super::{Dice, Instance, Moment, Scene, ramp, team_colour};
use crate::sim::clouds::WIND_MPS;
use crate::sim::{DT, Delivery, EventKind, Motion, Projectile, Team, UnitId};

/// A shot is drawn from the muzzle, and joins its true line from the centre over this distance.
const CONVERGE_M: f32 = 160.0;
/// A shot slower than this is drawn as a ball of light, so that it is seen coming.
const DODGEABLE_MPS: f32 = 200.0;
const FLARES_S: f32 = 2.8;
const GUN_SMOKE_S: f32 = 1.1;
const MOTOR: Vec3 = Vec3::new(1.5, 1.0, 0.4);

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    moment.world.projectiles.iter().for_each(|shot| projectile(scene, moment, shot, inside));
    for (event, age) in moment.events(FLARES_S) {
        match event.what {
            EventKind::Flared { at, velocity, .. } => {
                flares(scene, at, velocity, age, Dice::new([event.tick.0]))
            }
            EventKind::Fired { by, weapon, at }
                if age < GUN_SMOKE_S && moment.world[by].is_alive() =>
            {
                let weapon = moment.scenario.weapon(weapon);
                let muzzle = muzzle(moment, by, inside);
                let aim = moment.pose(&moment.world[by]).aim.direction();
                match weapon.delivery {
                    Delivery::Straight if age < 0.05 => {
                        scene.glow(muzzle, if inside == Some(by) { 0.7 } else { 1.8 }, FLAME * 1.3);
                        if inside != Some(by) {
                            scene.tracer(muzzle + aim * 3.5, muzzle, 0.45, MOTOR);
                        }
                    }
                    Delivery::Arc { .. } => {
                        let left = 1.0 - age / 0.14;
                        scene.glow(muzzle, 4.5 * left.max(0.0), FLAME * 1.6);
                        scene.flash(muzzle, 30.0, left);
                        if inside != Some(by) {
                            // The smoke stays where the gun was, and does not ride along with it.
                            let left_behind = at - moment.pose(&moment.world[by]).position;
                            gun_smoke(
                                scene,
                                muzzle + left_behind * eased(age, 8.0),
                                aim,
                                age,
                                Dice::new([event.tick.0]),
                            );
                        }
                    }
                    _ => {}
                }
            }
            EventKind::Burst { by, weapon, at, .. } => {
                let weapon = moment.scenario.weapon(weapon);
                if weapon.delivery == Delivery::Beam && age <= weapon.reload_s + DT * 0.5 {
                    beam(scene, muzzle(moment, by, inside), at, moment.scenario.team(by));
                }
            }
            _ => {}
        }
    }
}

/// A jet of fire from a big gun, which slows into a cloud.
fn gun_smoke(scene: &mut Scene, muzzle: Vec3, aim: Vec3, age: f32, mut dice: Dice) {
    for reach in [0.25, 0.6, 1.0] {
        let thrown = (aim * 7.0 * reach + dice.offset() * 0.6) * (0.4 + eased(age, 9.0) * 0.6);
        let size_m = (0.6 + reach) * (0.5 + eased(age, 6.0));
        let centre = muzzle + thrown + (WIND_MPS + Vec3::Y) * age * 0.6;
        let puff = Puff::new(centre, size_m, STEAM * 0.8, age / GUN_SMOKE_S, &mut dice);
        let hot = ramp(age, 0.2, 0.0);
        scene.puff(Puff {
            heat: hot * 1.6,
            stretch: aim * hot * 1.5,
            ..puff.faded(0.55 + hot * 0.45)
        });
    }
}

/// How far under its true line a shot is drawn, once it has flown this far.
pub(super) fn sag(
    moment: &Moment,
    shot: &Projectile,
    flown_m: f32,
    inside: Option<UnitId>,
) -> Vec3 {
    let drop_m = if inside == Some(shot.shooter) { 2.6 } else { 1.0 };
    match moment.scenario.weapon(shot.weapon).delivery {
        Delivery::Straight => Vec3::NEG_Y * drop_m * ramp(flown_m, CONVERGE_M, 0.0),
        _ => Vec3::ZERO,
    }
}

/// Where a unit's shots seem to come from.
fn muzzle(moment: &Moment, id: UnitId, inside: Option<UnitId>) -> Vec3 {
    let pose = moment.pose(&moment.world[id]);
    let kind = moment.scenario.kind(id);
    let on_deck =
        |mount: Vec3| pose.position + pose.rotation() * mount + pose.aim.direction() * 3.0;
    match kind.motion {
        Motion::Sails(_) => on_deck(Vec3::new(0.0, -0.55, -4.6)),
        Motion::Dives(_) => on_deck(Vec3::new(0.0, 1.25, -3.2)),
        Motion::Flies(_) => {
            let under_m = if inside == Some(id) { 2.6 } else { 1.3 };
            pose.position + pose.aim.rotation() * Vec3::new(0.0, -under_m, -5.5)
        }
        Motion::Fixed | Motion::Drives(_) => {
            pose.position + pose.aim.direction() * kind.radius_m * 1.45
        }
    }
}

fn projectile(scene: &mut Scene, moment: &Moment, shot: &Projectile, inside: Option<UnitId>) {
    let weapon = moment.scenario.weapon(shot.weapon);
    let team = moment.scenario.team(shot.shooter);
    let along = shot.velocity.normalize_or(Vec3::new(0.3, -0.4, 0.866));
    let age = moment.age_of(shot.fired);
    let head = shot.position + shot.velocity * moment.age_of(moment.world.tick);
    let body = |at| {
        Instance::new(
            Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::NEG_Z, along), at),
            team_colour(team),
        )
    };
    if weapon.is_dropped() {
        if head.distance(scene.camera.position) > 5.0 {
            scene.model("bomb", body(head + Vec3::Y * 0.4));
            scene.glow(
                head + Vec3::Y,
                2.5,
                Vec3::new(1.5, 0.3, 0.2) * f32::from(age.fract() < 0.3),
            );
        }
        return;
    }
    let flown_m = age * weapon.speed_mps;
    let behind = |back_m: f32| {
        let from_muzzle_m = (flown_m - back_m).max(7.0);
        head + along * (from_muzzle_m - flown_m) + sag(moment, shot, from_muzzle_m, inside)
    };
    let tracer =
        if team == Team::Blue { Vec3::new(1.25, 1.0, 0.35) } else { Vec3::new(1.3, 0.25, 0.1) };
    match weapon.delivery {
        Delivery::Torpedo => {
            scene.model(
                "missile",
                Instance {
                    transform: body(behind(0.0)).transform * Affine3A::from_scale(Vec3::splat(1.6)),
                    ..body(head)
                },
            );
            scene.glow(behind(3.0), 2.5, Vec3::new(0.5, 0.8, 0.8));
        }
        Delivery::Arc { .. } => {
            scene.tracer(behind(weapon.speed_mps * 0.09), behind(0.0), 0.45, tracer);
            scene.glow(behind(1.0), 1.5 + (flown_m * 0.012).min(4.0), tracer * 0.8);
        }
        _ if weapon.has_motor() => {
            scene.model("missile", body(behind(0.0)));
            scene.tracer(behind(8.0), behind(1.0), 0.5, MOTOR);
            scene.glow(behind(2.0), 1.0 + (flown_m * 0.03).min(3.0), FLAME);
        }
        _ if weapon.speed_mps < DODGEABLE_MPS || weapon.warns_s.is_some() => {
            let size_m = (f32::from(weapon.damage).sqrt() * 0.3).clamp(0.7, 1.8);
            scene.tracer(behind(weapon.speed_mps * 0.12), behind(0.0), size_m * 0.7, tracer);
            scene.mote(behind(0.0), size_m, tracer + 0.3);
            scene.glow(behind(0.0), size_m * 3.5, tracer * 0.9);
        }
        _ => scene.tracer(behind(weapon.speed_mps * 0.035), behind(0.0), 0.16, tracer),
    }
}

/// Draws a beam in pieces, so that each piece can be wide enough to see at its distance.
fn beam(scene: &mut Scene, from: Vec3, to: Vec3, team: Team) {
    let light = team_colour(team) + Vec3::new(0.25, 0.4, 0.25);
    let point = |piece: i32| from.lerp(to, (piece.clamp(0, 8) as f32 / 8.0).powi(3));
    for piece in 0..=8 {
        scene.ray(point(piece - 1), point(piece + 1), 0.2, (light * 1.2).extend(0.5));
    }
    scene.glow(from, 0.9, light);
    scene.glow(to, 4.0, light);
}

fn flares(scene: &mut Scene, at: Vec3, velocity: Vec3, age: f32, mut dice: Dice) {
    for flare in 0..6 {
        let out = Quat::from_rotation_y(flare as f32 * 1.05)
            * Vec3::new(26.0, dice.between(6.0, 16.0), 0.0);
        let fall = if at.y > 8.0 { GRAVITY * 0.2 } else { Vec3::ZERO };
        let flown = |age: f32| {
            at + (velocity * 0.8 + out) * (1.0 - (-age * 1.2).exp()) / 1.2 + fall * age * age
        };
        let mut knots = Vec::new();
        for mark in 0..=(age / 0.15).ceil() as u32 {
            let born_s = (mark as f32 * 0.15).min(age);
            let life = (age - born_s) / 1.4;
            let opacity = ramp(life, 1.0, 0.1) * (FLARES_S - age).min(1.0) * 0.8;
            let (radius_m, along) = (0.3 + life.sqrt() * 1.1, eased(born_s, 1.2) * 2.0);
            let knot = Knot {
                at: flown(born_s),
                radius_m,
                opacity,
                erosion: life * 0.5,
                heat: 0.0,
                along,
            };
            match at.y < 0.0 {
                true => bubble(scene, knot.at, radius_m * opacity),
                false => knots.push(knot),
            }
        }
        scene.ribbon(Ribbon::smoke(STEAM), &knots);
        let burning = swell(age / FLARES_S);
        scene.glow(flown(age), 4.5 * burning, FLAME * 1.2);
        scene.mote(flown(age), 0.45 * burning, Vec3::new(1.4, 1.3, 1.0));
    }
    scene.flash(at + velocity * age * 0.4, 70.0, swell(age / FLARES_S) * 0.8);
}
