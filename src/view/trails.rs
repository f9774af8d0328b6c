//! Shots in flight, and what moving things leave behind: exhaust, wakes and the smoke of damage.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::effects::{FLAME, SPRAY, WIND_MPS, swell, tumble};
use super::units::plain;
use super::{Dice, Instance, Moment, Scene, Sprite};
use crate::sim::{DT, Motion, Team, Unit, UnitId, forward};
use crate::timeline::Trace;

const EXHAUST_S: f32 = 1.3;
const WAKE_S: f32 = 5.0;
const SMOKE_S: f32 = 1.8;
/// A shot is drawn from the muzzle, and joins its true line from the centre over this distance.
const CONVERGE_M: f32 = 160.0;

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    shots(scene, moment, inside);
    let Some(trace) = moment.battle.timeline().trace() else { return };
    for exhaust in trace.exhaust(moment.last(EXHAUST_S)) {
        let age = moment.age_of(exhaust.tick);
        let mut dice = Dice::new([exhaust.tick.0, exhaust.position.x.to_bits()]);
        let centre = exhaust.position + (dice.offset() * 0.9 + WIND_MPS) * age;
        // Thin near a cockpit, or a pilot's own salvo would hide the target.
        let far = inside.map_or(1.0, |_| (centre.distance(scene.camera.position) / 220.0).min(1.0));
        let size_m = far * (0.6 + age * 1.1) * swell(age / dice.between(0.6, 1.0) / EXHAUST_S);
        // Long enough to touch the next, so that the trail is a line and not a string of beads.
        let (along, speed_mps) = exhaust.velocity.normalize_and_length();
        let size = Vec3::new(size_m, size_m, size_m.max(speed_mps * DT * size_m.min(1.0)));
        let turn =
            Quat::from_rotation_arc(Vec3::Z, along) * Quat::from_rotation_z(dice.between(0.0, 6.0));
        scene.puff(centre, size, turn, Vec3::splat(0.95), 0.5);
    }
    for unit in &moment.world.units {
        if !scene.shows(unit.position, 150.0)
            || unit.position.distance(scene.camera.position) > 1800.0
        {
            continue;
        }
        if matches!(moment.scenario.kind(unit.id).motion, Motion::Sails(_)) {
            wake(scene, moment, trace, unit);
        }
        if unit.is_alive() && unit.health < moment.scenario.placement(unit.id).health / 5 * 2 {
            smoke(scene, moment, trace, unit);
        }
    }
}

/// Where a unit's shots seem to come from.
pub(super) fn muzzle(moment: &Moment, id: UnitId, inside: Option<UnitId>) -> Vec3 {
    let pose = moment.pose(&moment.world[id]);
    match moment.scenario.kind(id).motion {
        Motion::Sails(_) => {
            pose.position
                + pose.rotation() * Vec3::new(0.0, -0.55, -4.6)
                + pose.aim.direction() * 3.2
        }
        Motion::Flies(_) if inside == Some(id) => {
            pose.position + pose.aim.rotation() * Vec3::new(0.0, -2.6, -5.5)
        }
        Motion::Flies(_) => pose.position + pose.aim.rotation() * Vec3::new(0.0, -1.3, -5.5),
        _ => pose.position + pose.aim.direction() * 7.5,
    }
}

fn shots(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    let missile = scene.models.named("missile");
    for shot in &moment.world.projectiles {
        let (weapon, team) =
            (moment.scenario.weapon(shot.weapon), moment.scenario.team(shot.shooter));
        let along = shot.velocity / weapon.speed_mps;
        let flown_m = moment.age_of(shot.fired) * weapon.speed_mps;
        let head = shot.position + shot.velocity * moment.age_of(moment.world.tick);
        let drop_m = if inside == Some(shot.shooter) { 2.6 } else { 1.0 };
        let behind = |back_m: f32| {
            let from_muzzle_m = (flown_m - back_m).max(7.0);
            head + along * (from_muzzle_m - flown_m)
                - Vec3::Y * drop_m * (1.0 - from_muzzle_m / CONVERGE_M).max(0.0)
        };
        if weapon.magazine.is_none() {
            let tint = if team == Team::Blue {
                Vec3::new(1.0, 0.95, 0.55)
            } else {
                Vec3::new(1.0, 0.36, 0.2)
            };
            scene.streak(behind(weapon.speed_mps * 0.035), behind(0.0), 0.1, tint, 1.0);
            continue;
        }
        let turn = Quat::from_rotation_arc(Vec3::NEG_Z, along.normalize_or(Vec3::Y));
        let transform = Affine3A::from_rotation_translation(turn, behind(0.0));
        missile
            .clone()
            .for_each(|mesh| scene.solids[mesh].push(Instance { transform, ..plain(team) }));
        scene.streak(behind(7.0), behind(1.0), 0.4, Vec3::new(1.0, 0.85, 0.4), 1.0);
        scene.glow(behind(2.0), 1.0 + (flown_m * 0.03).min(3.0), FLAME);
    }
}

fn wake(scene: &mut Scene, moment: &Moment, trace: &Trace, unit: &Unit) {
    let pose = moment.pose(unit);
    let past = trace.frames(moment.last(WAKE_S)).map(|frame| {
        frame.spot(unit.id).map(|spot| (moment.age_of(frame.tick), spot.position, spot.heading))
    });
    let spots: Vec<_> =
        past.chain([unit.is_alive().then_some((0.0, pose.position, pose.heading))]).collect();
    for pair in spots.windows(2) {
        let [Some((age, from, heading)), Some((later_age, to, _))] = *pair else { continue };
        let speed_mps = from.distance(to) / (age - later_age).max(0.01);
        let strength = (speed_mps / 20.0).min(1.0) * (1.0 - age / WAKE_S).max(0.0).powi(2);
        let ahead = forward(heading).extend(0.0).xzy();
        let (right, course) = (ahead.cross(Vec3::Y), (to - from).with_y(0.0).normalize_or(ahead));
        let mut foam = |centre: Vec3, long: Vec3, wide_m: f32, alpha: f32| {
            let disc = Sprite::flat(centre.with_y(0.1), Vec3::Y, 1.0, SPRAY, alpha * strength);
            scene.sprite(Sprite {
                axes: [long, course.cross(Vec3::Y) * wide_m],
                blur: 0.7,
                ..disc
            });
        };
        let length_m = 2.0 + speed_mps * 0.17;
        foam(from - ahead * 7.0, course * length_m, 2.6 + age * 1.3, 0.75);
        for side in [-1.0, 1.0] {
            let arm = from + ahead * 5.0 + right * side * (2.0 + age * 4.2);
            foam(arm, (course - right * side * 0.17) * length_m, 1.1 + age * 0.35, 0.8);
        }
    }
}

fn smoke(scene: &mut Scene, moment: &Moment, trace: &Trace, unit: &Unit) {
    let radius_m = moment.scenario.kind(unit.id).radius_m;
    for frame in trace.frames(moment.last(SMOKE_S)) {
        let Some(spot) = frame.spot(unit.id) else { continue };
        let (age, mut dice) =
            (moment.age_of(frame.tick), Dice::new([frame.tick.0, unit.id.0.into()]));
        let rise = (Vec3::Y * (2.0 + radius_m * 0.5) + WIND_MPS + dice.offset()) * age;
        let size_m = radius_m * (0.12 + age * 0.2) * swell(age / SMOKE_S);
        let centre = spot.position + Vec3::Y * radius_m * 0.3 + rise;
        scene.puff(centre, Vec3::splat(size_m), tumble(&mut dice, age), Vec3::splat(0.33), 0.2);
    }
}
