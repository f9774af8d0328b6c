//! What vehicles stir up from the surface: wakes, ruts and dust, and the wash of a rotor.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::effects::{eased, swell};
use super::footsteps::{Footstep, runs};
use super::puffs::{DUST, Puff, STEAM};
use super::ribbons::{Knot, Ribbon};
use super::soft::Pattern;
use super::spray::{FOAM_M, bubble, spray};
use super::{Dice, Moment, Scene, ramp};
use crate::ground::Ground;
use crate::sim::clouds::WIND_MPS;
use crate::sim::{Motion, Unit};

const WAKE_S: f32 = 5.0;
const BOW_SPRAY_S: f32 = 0.7;
const RUTS_S: f32 = 9.0;
const DUST_S: f32 = 1.7;
const WASH_S: f32 = 1.3;
/// How far each of a tank's tracks is from its middle.
const TRACK_M: f32 = 2.5;
const MUD: Vec3 = Vec3::new(0.3, 0.23, 0.13);

pub(super) fn draw(scene: &mut Scene, moment: &Moment, unit: &Unit) {
    let (ground, kind) = (moment.ground(), moment.scenario.kind(unit.id));
    match kind.motion {
        _ if unit.is_slung() => {}
        Motion::Sails(_) | Motion::Dives(_) => {
            for run in runs(moment, unit, WAKE_S) {
                wake(scene, &run, kind.radius_m);
                bow_spray(scene, &run, kind.radius_m);
                bubbles(scene, &run);
            }
        }
        Motion::Drives(_) => {
            for run in runs(moment, unit, RUTS_S) {
                for side in [-TRACK_M, TRACK_M] {
                    rut(scene, ground, &run, side);
                }
                dust(scene, ground, &run);
            }
        }
        Motion::Flies(_) if unit.is_alive() && !moment.scenario.is_drone(unit.id) => {
            rotor_wash(scene, ground, moment.pose(unit).position);
        }
        Motion::Flies(_) | Motion::Fixed => {}
    }
}

/// From 0 to 1: how much white water a hull made at a step.
fn churn(step: &Footstep) -> f32 {
    ramp(step.speed_mps, 0.5, 14.0) * ramp(step.at.y, -5.0, 1.0)
}

/// A churned band behind the stern, between two arms that spread from the bow.
fn wake(scene: &mut Scene, run: &[Footstep], hull_m: f32) {
    for side in [0.0, -1.0, 1.0] {
        let knot = |step: &Footstep| {
            let life = step.age / WAKE_S;
            let (offset, radius_m, erosion) = if side == 0.0 {
                (step.ahead * hull_m * -0.7, hull_m * (0.4 + life.sqrt() * 0.55), life * 0.6)
            } else {
                let out_m = hull_m * 0.42 * eased(step.age, 5.0) + step.age * 3.0;
                let radius_m = 0.7 + eased(step.age, 3.0) * 1.2 + step.age * 0.3;
                (step.ahead * hull_m * 1.05 + step.right() * side * out_m, radius_m, life * 0.9)
            };
            Knot {
                at: (step.at + offset).with_y(FOAM_M),
                radius_m,
                opacity: churn(step) * ramp(life, 0.95, 0.2),
                erosion: erosion + (1.0 - churn(step)) * 0.3,
                heat: 0.0,
                along: step.seconds * 0.8 + side * 0.37,
            }
        };
        let knots: Vec<Knot> = run.iter().map(knot).collect();
        scene.ribbon(Ribbon::flat(Pattern::Foam, STEAM), &knots);
    }
}

fn bow_spray(scene: &mut Scene, run: &[Footstep], hull_m: f32) {
    for step in run.iter().filter(|step| step.age < BOW_SPRAY_S) {
        let (life, mut dice) = (step.age / BOW_SPRAY_S, step.dice());
        let carried = step.at.with_y(0.0) + step.ahead * step.speed_mps * step.age * 0.5;
        let arc = Vec3::Y * (0.3 + life * (1.0 - life) * 4.5 * churn(step));
        let bow = |side: f32| step.ahead * hull_m * 0.75 + step.right() * side * (1.5 + life * 3.5);
        for offset in [bow(-1.0), bow(1.0), step.ahead * hull_m * -1.1] {
            let puff = spray(carried + offset + arc, 0.7 + life * 1.1, life, &mut dice);
            let strength = churn(step) * ramp(life, 0.0, 0.15);
            scene.puff(Puff { stretch: step.ahead * 1.6, ..puff.faded(strength) });
        }
    }
}

fn bubbles(scene: &mut Scene, run: &[Footstep]) {
    if !scene.camera.is_submerged() {
        return;
    }
    for step in run {
        let mut dice = step.dice();
        let screw = step.at.with_y(step.at.y.min(0.0) - 1.6) - step.ahead * 11.0;
        let size = ramp(step.speed_mps, 0.0, 20.0) * swell(step.age / WAKE_S);
        for _ in 0..3 {
            let centre = screw + dice.offset() * (1.0 + step.age) + Vec3::Y * step.age * 2.0;
            bubble(scene, centre, dice.between(0.2, 0.6) * size);
        }
    }
}

fn on_the_ground(ground: Ground, at: Vec3) -> Vec3 {
    at.with_y(ground.surface(at) + 0.15)
}

fn rut(scene: &mut Scene, ground: Ground, run: &[Footstep], side_m: f32) {
    let knot = |step: &Footstep| Knot {
        at: on_the_ground(ground, step.at + step.right() * side_m),
        radius_m: 0.9,
        opacity: 0.42 * ramp(step.age, RUTS_S * 0.95, 1.0) * ramp(step.speed_mps, 0.2, 2.0),
        along: step.seconds * 1.6,
        ..Knot::default()
    };
    let knots: Vec<Knot> = run.iter().map(knot).collect();
    scene.ribbon(Ribbon::flat(Pattern::Rut, MUD), &knots);
}

fn dust(scene: &mut Scene, ground: Ground, run: &[Footstep]) {
    for step in run.iter().filter(|step| step.age < DUST_S) {
        let mut dice = step.dice();
        for side in [-TRACK_M, TRACK_M] {
            let life = step.age / (DUST_S * dice.between(0.6, 1.0));
            let size_m = dice.between(0.8, 1.2) * (0.8 + eased(step.age, 1.8) * 1.8);
            let track = step.at + step.right() * side - step.ahead * dice.between(3.0, 5.0);
            let drift = (dice.offset() * 0.7 + WIND_MPS * 0.5 + Vec3::Y * 0.6) * step.age;
            let centre = on_the_ground(ground, track) + Vec3::Y * size_m * 0.5 + drift;
            let strength = ramp(step.speed_mps, 2.0, 16.0) * ramp(life, 0.0, 0.08) * 0.5;
            let puff = Puff::new(centre, size_m, DUST, life, &mut dice).faded(strength);
            scene.puff(Puff { stretch: step.ahead * step.speed_mps * 0.06, ..puff });
        }
    }
}

/// Spray or dust that whirls out from under a low rotor, over spreading rings of the same.
fn rotor_wash(scene: &mut Scene, ground: Ground, rotor: Vec3) {
    let under = on_the_ground(ground, rotor);
    let strength = ramp(rotor.y - under.y, 28.0, 8.0);
    if strength == 0.0 {
        return;
    }
    let is_wet = ground.floor(rotor) < 0.0;
    let ribbon = if is_wet {
        Ribbon::flat(Pattern::Foam, STEAM)
    } else {
        Ribbon::flat(Pattern::Trail, DUST)
    };
    let rings = scene.afford(3);
    for ring in 0..rings {
        let life = (scene.seconds / WASH_S + ring as f32 / rings as f32).fract();
        let opacity = strength
            * ramp(life, 0.0, 0.2)
            * ramp(life, 1.0, 0.3)
            * if is_wet { 0.85 } else { 0.3 };
        let knot = Knot {
            at: under,
            radius_m: 1.4 + life * 2.4,
            opacity,
            erosion: life * 0.35,
            ..Knot::default()
        };
        let knots = knot
            .ring(4.0 + life * 12.0)
            .map(|knot| Knot { at: on_the_ground(ground, knot.at + Vec3::Y * 2.0), ..knot });
        scene.ribbon(ribbon, &knots);
    }
    let count = scene.afford(14);
    for n in 0..count {
        let cycles = scene.seconds / WASH_S + n as f32 * 0.382;
        let (life, mut dice) = (cycles.fract(), Dice::new([n, cycles as u32]));
        let bearing = (n as f32 + dice.between(0.0, 1.0)) * TAU / count as f32 + life * 0.5;
        let out = Quat::from_rotation_y(bearing) * Vec3::X;
        let size_m = 1.6 + life * 2.2;
        let centre =
            on_the_ground(ground, under + out * (5.0 + life * 10.0)) + Vec3::Y * size_m * 0.5;
        let puff = match is_wet {
            true => spray(centre, size_m, life, &mut dice),
            false => Puff::new(centre, size_m, DUST, life, &mut dice),
        };
        let strength = strength * ramp(life, 0.0, 0.25) * 0.3;
        scene.puff(Puff { stretch: out.cross(Vec3::Y) * size_m * 1.4, ..puff.faded(strength) });
    }
}
