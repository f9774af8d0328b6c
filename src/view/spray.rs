//! What blows up in water: splashes, depth charges and bubbles.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::effects::{eased, swell};
use super::puffs::{Puff, STEAM};
use super::ribbons::{Knot, Ribbon};
use super::soft::Pattern;
use super::{Dice, Scene, Sprite, ramp};
use crate::sim::clouds::WIND_MPS;

/// Foam lies just clear of the sea.
pub(super) const FOAM_M: f32 = 0.1;

/// A flash and a boil of bubbles, and over them a column of spray.
pub(super) fn depth_charge(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    let surfaced_m = radius_m * 1.9 / (1.0 - at.y / 50.0);
    splash(scene, at.with_y(0.0), surfaced_m, age + at.y / 90.0, dice.fork());
    scene.flash(at, radius_m * 9.0, 2.0 - age * 4.0);
    if age < 0.4 {
        scene.glow(at, radius_m * 4.0, Vec3::new(0.9, 1.0, 0.85) * (1.0 - age / 0.4));
    }
    for _ in 0..if scene.camera.is_submerged() { 22 } else { 0 } {
        let centre =
            at + dice.offset() * radius_m * 1.2 * eased(age, 8.0) + Vec3::Y * age * age * 2.5;
        let size_m = radius_m * dice.between(0.08, 0.4) * swell(age / dice.between(1.0, 3.2));
        bubble(scene, centre, size_m);
    }
}

pub(super) fn bubble(scene: &mut Scene, centre: Vec3, radius_m: f32) {
    if centre.y < 0.0 && scene.camera.is_submerged() {
        let ring =
            Sprite::flat(centre, scene.camera.ahead(), radius_m, Vec3::new(0.8, 0.97, 1.0), 0.6);
        scene.sprite(Sprite { hole: 0.85, blur: 0.5, colour: ring.colour * 2.0, ..ring });
    }
}

/// A ragged puff of white water.
pub(super) fn spray(centre: Vec3, radius_m: f32, life: f32, dice: &mut Dice) -> Puff {
    Puff { pattern: Pattern::Spray, ..Puff::new(centre, radius_m, STEAM, life, dice) }
}

/// A crown of jets round a tall one, which fall back into mist and a ring of foam.
pub(super) fn splash(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    let life = age / (0.7 + radius_m * 0.16).min(3.2);
    if !(0.0..1.0).contains(&life) || !scene.is_in_picture(at, radius_m * 4.0) {
        return;
    }
    let spread_m = radius_m * (0.3 + eased(life, 3.0));
    foam_ring(scene, at, spread_m, spread_m * 0.55, life);
    let jets = scene.afford((radius_m as u32).min(8));
    for jet in 0..=jets {
        let bearing = (jet as f32 + dice.between(0.0, 0.8)) * TAU / jets.max(1) as f32;
        let lean = if jet == 0 { 0.0 } else { dice.between(0.3, 0.6) };
        let out = Quat::from_rotation_y(bearing) * Vec3::X * lean;
        let height = dice.between(1.2, 1.6) * (1.0 - lean) * (eased(life, 7.0) - life * life * 0.7);
        let half = (Vec3::Y * height + out * (0.3 + life * 1.2)) * radius_m;
        let puff = spray(at + half * 0.9, radius_m * (0.2 + life * 0.3), life, &mut dice);
        scene.puff(Puff { stretch: half, ..puff });
        if jet % 2 == 1 {
            let centre = at + out * spread_m * 1.6 + Vec3::Y * radius_m * 0.25 + WIND_MPS * age;
            let mist = Puff::new(centre, radius_m * (0.3 + life * 0.4), STEAM, life, &mut dice);
            scene.puff(mist.faded(0.6));
        }
    }
}

/// A ring of foam on the sea that breaks up as `life` goes from 0 to 1.
fn foam_ring(scene: &mut Scene, at: Vec3, radius_m: f32, half_width_m: f32, life: f32) {
    let opacity = ramp(life, 1.0, 0.4) * 0.9;
    let erosion = 0.05 + life * 0.45;
    let knot =
        Knot { at: at.with_y(FOAM_M), radius_m: half_width_m, opacity, erosion, ..Knot::default() };
    scene.ribbon(Ribbon::flat(Pattern::Foam, STEAM), &knot.ring(radius_m));
}
