//! What moving things leave behind: exhaust, wakes, tracks, bubbles and the smoke of damage.

use glam::{Quat, Vec3, Vec3Swizzles};

use super::effects::{DUST, bubble, cooling, swell, tumble};
use super::units::paint;
use super::{Dice, Moment, Scene, Sprite, ramp};
use crate::sim::clouds::WIND_MPS;
use crate::sim::{DT, Motion, Pilot, Unit, UnitId, forward};
use crate::timeline::{Exhaust, Trace};

const EXHAUST_S: f32 = 1.3;
const RIBBON_S: f32 = 2.5;
const WAKE_S: f32 = 5.0;
const SMOKE_S: f32 = 1.8;
const TRACKS_S: f32 = 9.0;
/// A unit that seems to go faster than this has gone through a wormhole.
const LEAP_MPS: f32 = 200.0;

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    let Some(trace) = moment.trace else { return };
    for exhaust in trace.exhaust(moment.last(EXHAUST_S)) {
        let age = moment.age_of(exhaust.tick);
        let mut dice = Dice::new([exhaust.tick.0, exhaust.position.x.to_bits()]);
        if exhaust.position.y < 0.0 {
            torpedo_track(scene, exhaust, age, dice);
            continue;
        }
        let centre = exhaust.position + (dice.offset() * 0.9 + WIND_MPS) * age;
        // Exhaust is thin near a cockpit, or a pilot's own salvo would hide the target.
        let far = inside.map_or(1.0, |_| (centre.distance(scene.camera.position) / 220.0).min(1.0));
        let size_m = far * (0.6 + age * 1.1) * swell(age / dice.between(0.6, 1.0) / EXHAUST_S);
        // Each puff is stretched to touch the next, so that the trail is an unbroken line.
        let (along, speed_mps) = exhaust.velocity.normalize_and_length();
        let size = Vec3::new(size_m, size_m, size_m.max(speed_mps * DT * size_m.min(1.0)));
        let turn =
            Quat::from_rotation_arc(Vec3::Z, along) * Quat::from_rotation_z(dice.between(0.0, 6.0));
        scene.puff(centre, size, turn, scene.atmosphere.white * 0.95, 0.5);
    }
    for unit in &moment.world.units {
        if !scene.shows(unit.position, 150.0)
            || unit.position.distance(scene.camera.position) > 1800.0
        {
            continue;
        }
        if unit.is_alive() && unit.pilot != Pilot::Auto && inside != Some(unit.id) {
            ribbon(scene, moment, trace, unit);
        }
        match moment.scenario.kind(unit.id).motion {
            _ if unit.is_slung() => {}
            Motion::Sails(_) | Motion::Dives(_) => wake(scene, moment, trace, unit),
            Motion::Drives(_) => tracks(scene, moment, trace, unit),
            Motion::Fixed | Motion::Flies(_) => {}
        }
        if unit.is_alive() && unit.health < moment.scenario.placement(unit.id).health / 5 * 2 {
            smoke(scene, moment, trace, unit);
        }
    }
}

/// A band of its take's colour streams behind a vehicle.
fn ribbon(scene: &mut Scene, moment: &Moment, trace: &Trace, unit: &Unit) {
    let colour = paint(moment, unit.id);
    let spots = trace
        .frames(moment.last(RIBBON_S))
        .filter_map(|frame| Some((frame.spot(unit.id)?.position, moment.age_of(frame.tick))));
    let points: Vec<_> = spots.chain([(moment.pose(unit).position, 0.0)]).collect();
    for run in points.windows(3) {
        let [(from, age), _, (to, newer)] = *run else { continue };
        // The ribbon fades near the camera, which in a chase view rides inside it.
        let clear = ramp(from.midpoint(to).distance(scene.camera.position), 20.0, 45.0);
        let strength = (1.0 - age / RIBBON_S) * clear * 0.75;
        if from.distance(to) < LEAP_MPS * (age - newer) {
            scene.ray(from, to, 0.7, colour.extend(0.8) * strength);
        }
    }
}

fn torpedo_track(scene: &mut Scene, exhaust: &Exhaust, age: f32, mut dice: Dice) {
    let left = 1.0 - age / EXHAUST_S;
    bubble(
        scene,
        exhaust.position + (dice.offset() + Vec3::Y * 2.0) * age,
        dice.between(0.2, 0.7) * swell(1.0 - left),
    );
    let foam = scene.foam(
        exhaust.position,
        1.2 + age * 1.4,
        left * 0.4 * ramp(exhaust.position.y, -30.0, -2.0),
    );
    scene.sprite(Sprite { blur: 0.9, ..foam });
}

/// A stretch of a unit's recent path.
struct Stretch {
    from: Vec3,
    to: Vec3,
    ahead: Vec3,
    age: f32,
    speed_mps: f32,
    dice: Dice,
}

fn stretches(moment: &Moment, trace: &Trace, unit: &Unit, seconds: f32) -> Vec<Stretch> {
    let pose = moment.pose(unit);
    let past = trace.frames(moment.last(seconds)).map(|frame| {
        frame.spot(unit.id).map(|spot| (moment.age_of(frame.tick), spot.position, spot.heading))
    });
    let spots: Vec<_> =
        past.chain([unit.is_alive().then_some((0.0, pose.position, pose.heading))]).collect();
    let stretch = |pair: &[_]| {
        let [Some((age, from, heading)), Some((later_age, to, _))]: [Option<(f32, Vec3, f32)>; 2] =
            [pair[0], pair[1]]
        else {
            return None;
        };
        let speed_mps = from.distance(to) / (age - later_age).max(0.01);
        let ahead = forward(heading).extend(0.0).xzy();
        let dice = Dice::new([from.x.to_bits()]);
        (speed_mps < LEAP_MPS).then_some(Stretch { from, to, ahead, age, speed_mps, dice })
    };
    spots.windows(2).filter_map(stretch).collect()
}

fn wake(scene: &mut Scene, moment: &Moment, trace: &Trace, unit: &Unit) {
    for Stretch { from, to, ahead, age, speed_mps, mut dice } in
        stretches(moment, trace, unit, WAKE_S)
    {
        let way = (speed_mps / 20.0).min(1.0);
        let left = (1.0 - age / WAKE_S).max(0.0);
        for _ in 0..3 {
            let centre = from.with_y(from.y.min(0.0) - 1.6) - ahead * 11.0
                + dice.offset() * (1.0 + age)
                + Vec3::Y * age * 2.0;
            bubble(scene, centre, dice.between(0.2, 0.6) * way * swell(1.0 - left));
        }
        let strength = way * left * left * ramp(from.y, -5.0, 1.0);
        if strength <= 0.0 {
            continue;
        }
        let right = ahead.cross(Vec3::Y);
        let course = (to - from).with_y(0.0).normalize_or(ahead);
        let mut foam = |centre: Vec3, long: Vec3, wide_m: f32, alpha: f32| {
            let axes = [long, course.cross(Vec3::Y) * wide_m];
            scene.sprite(Sprite { axes, blur: 0.7, ..scene.foam(centre, 1.0, alpha * strength) });
        };
        let length_m = 2.0 + speed_mps * 0.17;
        foam(from - ahead * 7.0, course * length_m, 2.6 + age * 1.3, 0.75);
        for side in [-1.0, 1.0] {
            let arm = from + ahead * 5.0 + right * side * (2.0 + age * 4.2);
            foam(arm, (course - right * side * 0.17) * length_m, 1.1 + age * 0.35, 0.8);
        }
        for side in [-1.0, 1.0].into_iter().filter(|_| age < 0.7) {
            let thrown = right * side * (1.6 + age * 6.0) + Vec3::Y * age * (0.7 - age) * 11.0;
            let centre =
                from.with_y(0.0) + ahead * (7.0 + age * 6.0) + thrown + dice.offset() * 0.4;
            let size = Vec3::splat(strength * 0.8 * swell(age / 0.7));
            scene.puff(centre, size, tumble(&mut dice, age), scene.atmosphere.white, 0.7);
        }
    }
}

fn tracks(scene: &mut Scene, moment: &Moment, trace: &Trace, unit: &Unit) {
    let terrain = &moment.scenario.terrain;
    for Stretch { from, to, ahead, age, speed_mps, mut dice } in
        stretches(moment, trace, unit, TRACKS_S)
    {
        let (way, across) = ((speed_mps / 14.0).min(1.0), ahead.cross(Vec3::Y));
        for side in [-2.6, 2.6] {
            let at = from.midpoint(to) + across * side;
            let ground = at.with_y(terrain.height(at.xz()) + 0.1);
            let rut = Sprite::flat(
                ground,
                Vec3::Y,
                1.0,
                Vec3::new(0.2, 0.16, 0.08),
                0.3 * (1.0 - age / TRACKS_S),
            );
            scene.sprite(Sprite { axes: [(to - from) * 0.8, across * 0.9], blur: 0.6, ..rut });
            if age < 1.2 {
                let centre = ground - ahead * 5.5 + (dice.offset() + Vec3::Y * 1.6) * age;
                let size = Vec3::splat(way * (0.6 + age) * swell(age / 1.2));
                scene.puff(centre, size, tumble(&mut dice, age), DUST, 0.1);
            }
        }
    }
}

fn smoke(scene: &mut Scene, moment: &Moment, trace: &Trace, unit: &Unit) {
    let radius_m = moment.scenario.kind(unit.id).radius_m;
    for frame in trace.frames(moment.last(SMOKE_S)) {
        let Some(spot) = frame.spot(unit.id) else { continue };
        let age = moment.age_of(frame.tick);
        let mut dice = Dice::new([frame.tick.0, unit.id.0.into()]);
        let rise = (Vec3::Y * (2.0 + radius_m * 0.5) + WIND_MPS + dice.offset()) * age;
        let size_m = radius_m * (0.12 + age * 0.2) * swell(age / SMOKE_S);
        let centre = spot.position + Vec3::Y * radius_m * 0.3 + rise;
        if spot.position.y < 0.0 {
            bubble(scene, centre, size_m * 0.5);
        } else {
            let (tint, glow) = cooling(0.45 + age * 4.0);
            scene.puff(
                centre,
                Vec3::splat(size_m),
                tumble(&mut dice, age),
                tint + age * 0.08,
                glow,
            );
        }
    }
}
