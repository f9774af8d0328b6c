//! Explosions, sparks and flames, each a function of where it began and how long ago.

use std::f32::consts::TAU;

use glam::{Quat, Vec3};

use super::effects::{GRAVITY, eased};
use super::puffs::{DUST, Puff, SOOT};
use super::ribbons::{Knot, Ribbon};
use super::{Dice, Scene, Sprite, ramp};
use crate::sim::clouds::WIND_MPS;

pub(super) const FLAME: Vec3 = Vec3::new(1.0, 0.6, 0.2);
/// The last of an explosion's smoke has gone by this age.
pub(super) const EXPLOSION_S: f32 = 3.5;
const WHITE_HOT: Vec3 = Vec3::new(1.5, 1.3, 0.9);
const SPARK: Vec3 = Vec3::new(1.4, 0.75, 0.22);
const FLASH_S: f32 = 0.16;
const STREAMER_S: f32 = 1.9;
const TONGUE_S: f32 = 0.7;

/// A flash, a ball of fire that rolls up into smoke, sparks, and burning scraps.
pub(super) fn explosion(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    scene.flash(at + Vec3::Y * radius_m * 0.5, radius_m * 9.0, 1.2 * (1.0 - age / 0.9));
    if !(0.0..EXPLOSION_S).contains(&age) || !scene.is_in_picture(at, radius_m * 6.0) {
        return;
    }
    flash(scene, at, radius_m, age, dice.fork());
    fireball(scene, at, radius_m, age, dice.fork());
    sparks(scene, at, radius_m * 3.2, age * 0.9, dice.fork());
    for _ in 0..scene.afford((radius_m * 0.8).min(6.0) as u32) {
        streamer(scene, at, radius_m, age, dice.fork());
    }
}

fn flash(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    let left = 1.0 - age / FLASH_S;
    if left > 0.0 {
        scene.glow(at, radius_m * 2.6, WHITE_HOT * left * left);
        for _ in 0..7 {
            let spike = dice.offset().normalize_or_zero() * radius_m * (3.2 - left * 1.6);
            scene.tracer(at + spike, at + spike * (0.7 - left * 0.7), radius_m * 0.1, WHITE_HOT);
        }
    }
    let left = 1.0 - age / 0.35;
    if left > 0.0 {
        let reach_m = radius_m * 3.6 * (1.0 - left * left);
        let wave = Sprite::flat(at, Vec3::Y, reach_m, Vec3::new(1.0, 0.92, 0.8), left * 0.5);
        scene.sprite(Sprite { hole: 0.95, blur: 0.1, ..wave });
    }
}

fn fireball(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    let count = scene.afford(15);
    for lump in 0..count {
        // Lumps near the centre are big, stay hot and rise furthest. Those at the rim cool first.
        let rim = lump as f32 / count as f32;
        let out = (dice.offset() + Vec3::Y * 0.25).normalize_or_zero() * (0.25 + rim * 1.1);
        let life = age / (EXPLOSION_S * dice.between(0.75, 1.0) * (1.0 - rim * 0.5));
        let centre = at
            + out * radius_m * (eased(age, 9.0) + age * 0.2)
            + (Vec3::Y * radius_m.sqrt() * (2.6 - rim * 1.9) + WIND_MPS * 0.6) * age;
        let grown = 0.25 + eased(age, 11.0) * 0.75 + age * 0.2;
        let size_m = radius_m * dice.between(0.65, 0.9) * (1.0 - rim * 0.45) * grown;
        let hot = ramp(age, dice.between(1.3, 2.0) - rim * 0.8, 0.0);
        let colour = SOOT * dice.between(0.85, 1.25) + life * 0.3;
        let puff = Puff::new(centre, size_m, colour, life, &mut dice);
        // Fire hides what is behind it, but its smoke lets the fight show through.
        let opacity = ramp(life, 1.0, 0.3) * (0.72 + ramp(hot, 0.1, 0.5) * 0.28);
        scene.puff(Puff { heat: hot * (0.8 + hot * 0.65), opacity, ..puff });
    }
}

/// A burning scrap that is thrown out, and draws an arc of smoke.
fn streamer(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    const KNOTS: usize = 7;
    let thrown = (dice.offset() + Vec3::Y * 0.9).normalize_or_zero() * dice.between(2.6, 4.2);
    let flies_s = dice.between(0.6, 1.0);
    if age > STREAMER_S {
        return;
    }
    let knots: [Knot; KNOTS] = std::array::from_fn(|n| {
        let share = n as f32 / (KNOTS - 1) as f32;
        let born_s = age.min(flies_s) * share;
        let since_s = age - born_s;
        let flown = thrown * radius_m * eased(born_s, 2.2) + GRAVITY * born_s * born_s * 0.4;
        Knot {
            at: at + flown + WIND_MPS * since_s * 0.6,
            radius_m: radius_m * (0.045 + since_s.sqrt() * 0.16 * (1.1 - born_s / flies_s)),
            opacity: ramp(age, STREAMER_S, 0.6) * ramp(share, 0.0, 0.3) * 0.9,
            erosion: since_s * 0.25,
            heat: ramp(since_s, 0.22, 0.0) * 1.4,
            along: flown.length() / radius_m * 0.5,
        }
    });
    scene.ribbon(Ribbon::smoke(SOOT + 0.15), &knots);
}

/// The ring of dust that a blast drives along the ground.
pub(super) fn dust_ring(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    let count = scene.afford(9);
    for n in 0..count {
        let bearing = (n as f32 + dice.between(0.0, 0.7)) * TAU / count as f32;
        let out = Quat::from_rotation_y(bearing) * Vec3::X * dice.between(1.5, 2.3);
        let size_m = radius_m * (0.2 + eased(age, 3.0) * 0.45);
        let centre = at + out * radius_m * eased(age, 3.5) + Vec3::Y * size_m * 0.5;
        let life = age / dice.between(1.3, 2.2);
        let puff = Puff::new(centre + WIND_MPS * age * 0.5, size_m, DUST, life, &mut dice);
        scene.puff(Puff { stretch: out * size_m * 0.25, ..puff.faded(0.55) });
    }
}

/// Sparks that fly out to about `reach_m`, and die as `life` goes from 0 to 1.
pub(super) fn sparks(scene: &mut Scene, at: Vec3, reach_m: f32, life: f32, mut dice: Dice) {
    if !(0.0..1.0).contains(&life) {
        return;
    }
    for _ in 0..scene.afford(6 + reach_m as u32).min(30) {
        let thrown = (dice.offset() + Vec3::Y * 0.4) * reach_m * 1.3;
        let life = life / dice.between(0.5, 1.0);
        let flown = |life: f32| {
            at + thrown * eased(life.max(0.0), 2.5) + GRAVITY * life * life * reach_m * 0.02
        };
        if life < 1.0 {
            let (head, tail) = (flown(life), flown(life - 0.12 * (1.0 - life)));
            scene.tracer(tail, head, 0.06 + reach_m * 0.006 * (1.0 - life), SPARK);
        }
    }
    if life < 0.25 {
        scene.glow(at, reach_m * 0.4, FLAME * (1.0 - life * 4.0));
    }
}

/// Tongues of flame that lick up from a place without end. `wind` bends them.
pub(super) fn flames(scene: &mut Scene, at: Vec3, radius_m: f32, wind: Vec3, mut dice: Dice) {
    let (count, key) = (scene.afford(5), dice.one_of(0..1 << 16) as u32);
    for tongue in 0..count {
        let cycles = scene.seconds / TONGUE_S + tongue as f32 / count as f32;
        let (life, mut dice) = (cycles.fract(), Dice::new([key, tongue, cycles as u32]));
        let rise = Vec3::Y * radius_m * 2.2 + wind * TONGUE_S;
        let foot = at + dice.offset().with_y(0.0) * radius_m * 0.6 * (1.0 - life);
        let size_m = radius_m * (0.85 - life * 0.55);
        let puff = Puff::new(foot + rise * life, size_m, SOOT, life, &mut dice);
        let opacity = ramp(life, 0.0, 0.15) * ramp(life, 1.0, 0.7);
        scene.puff(Puff { stretch: rise * 0.32, heat: 1.45 - life * 0.9, opacity, ..puff });
    }
}
