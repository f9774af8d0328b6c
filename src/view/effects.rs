//! Fire, smoke and spray, each a function of where something happened and how long ago.

use glam::{Quat, Vec3};

use super::{Dice, Moment, Scene, Sprite};
use crate::sim::{Happening, Surface, UnitId};

const FIRE: [Vec3; 4] = [
    Vec3::new(1.0, 0.97, 0.75),
    Vec3::new(1.0, 0.72, 0.16),
    Vec3::new(0.95, 0.3, 0.08),
    Vec3::new(0.27, 0.25, 0.27),
];
pub(super) const FLAME: Vec3 = Vec3::new(1.0, 0.6, 0.2);
pub(super) const SPRAY: Vec3 = Vec3::new(0.93, 0.98, 1.0);
pub(super) const WIND_MPS: Vec3 = Vec3::new(3.0, 0.0, -1.0);
pub(super) const GRAVITY: Vec3 = Vec3::new(0.0, -16.0, 0.0);
const DUST: Vec3 = Vec3::new(0.76, 0.68, 0.52);

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    for (event, age) in moment.events(2.5) {
        let dice = |at: Vec3| Dice::new([event.tick.0, at.x.to_bits()]);
        match event.what {
            Happening::Fired { by, .. } if age < 0.05 && moment.world[by].is_alive() => {
                let at = super::trails::muzzle(moment, by, inside);
                scene.glow(at, if inside == Some(by) { 0.7 } else { 2.6 }, FLAME * 1.3);
            }
            // A hit on the cockpit itself would fill the picture. The HUD tells of it instead.
            Happening::Burst { at, .. }
                if inside.is_some() && at.distance(scene.camera.position) < 30.0 => {}
            Happening::Burst { weapon, at, on, .. } => {
                let blast_m = moment.scenario.weapon(weapon).blast_m;
                match (on, blast_m) {
                    (Surface::Water, _) => {
                        splash(scene, at, blast_m.map_or(2.2, |m| m * 0.6), age, dice(at))
                    }
                    (_, Some(m)) => fireball(scene, at, m * 0.45, age * 1.3, dice(at)),
                    (Surface::Ground, None) => dust(scene, at, 1.6, age, dice(at)),
                    (_, None) => sparks(scene, at, 4.0, age * 3.0, dice(at)),
                }
            }
            Happening::Crashed { at, on, speed_mps, .. } => match on {
                Surface::Water => splash(scene, at, (speed_mps * 0.4).min(7.0), age, dice(at)),
                Surface::Ground => dust(scene, at, (speed_mps * 0.25).min(5.0), age, dice(at)),
                Surface::Unit | Surface::Air => sparks(scene, at, 5.0, age * 2.0, dice(at)),
            },
            _ => {}
        }
    }
}

/// Swells at once and dwindles to nothing as `life` goes from 0 to 1.
pub(super) fn swell(life: f32) -> f32 {
    if (0.0..1.0).contains(&life) {
        (life * 14.0).min(1.0).sqrt() * (1.0 - life * life)
    } else {
        0.0
    }
}

pub(super) fn tumble(dice: &mut Dice, age: f32) -> Quat {
    Quat::from_scaled_axis(dice.offset() * (3.0 + age * 0.7))
}

/// White-hot at 0 and cold smoke from 1, with how much it shines.
pub(super) fn cooling(coolness: f32) -> (Vec3, f32) {
    let stage = coolness.clamp(0.0, 0.999) * 3.0;
    (
        FIRE[stage as usize].lerp(FIRE[stage as usize + 1], stage.fract()),
        (3.0 - stage).clamp(0.15, 1.0),
    )
}

pub(super) fn fireball(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    if !scene.shows(at, radius_m * 5.0) {
        return;
    }
    for _ in 0..9 {
        let (out, life_s) = (dice.offset(), dice.between(1.1, 2.6));
        let centre = at
            + out * radius_m * (1.0 - (-age * 7.0).exp())
            + (Vec3::Y * radius_m * 0.9 + WIND_MPS) * age;
        let (tint, glow) = cooling(age / dice.between(0.45, 1.0));
        let size_m = radius_m * dice.between(0.45, 0.8) * swell(age / life_s);
        scene.puff(centre, Vec3::splat(size_m), tumble(&mut dice, age), tint, glow);
    }
    if age < 0.45 {
        scene.glow(at, radius_m * 4.0, FLAME * (1.0 - age / 0.45) * 0.45);
    }
    sparks(scene, at, radius_m * 4.0, age, dice);
}

fn sparks(scene: &mut Scene, at: Vec3, reach_m: f32, age: f32, mut dice: Dice) {
    if age >= 1.0 {
        return;
    }
    for _ in 0..4 + reach_m as usize / 4 {
        let velocity = (dice.offset() + Vec3::Y * 0.4) * reach_m * 1.8;
        let flown = |age: f32| {
            at + velocity * age * (1.0 - age * 0.4) + GRAVITY * age * age * reach_m * 0.02
        };
        let (head, tail) = (flown(age), flown(age - 0.14 * (1.0 - age)));
        scene.streak(tail, head, reach_m * 0.012 * (1.0 - age), cooling(age * 0.6).0, 1.0);
    }
    if age < 0.25 {
        scene.glow(at, reach_m * 0.6, FLAME);
    }
}

pub(super) fn splash(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    let life = age / (0.55 + radius_m * 0.14);
    if !(0.0..1.0).contains(&life) {
        return;
    }
    let ring = Sprite::flat(
        at.with_y(0.1),
        Vec3::Y,
        radius_m * (0.5 + life.sqrt() * 1.6),
        SPRAY,
        (1.0 - life) * 0.85,
    );
    scene.sprite(Sprite { hole: life * 0.85, blur: 0.25, ..ring });
    for jet in 0..1 + radius_m as usize {
        let out = dice.offset().with_y(0.0) * radius_m * life * (jet.min(1) as f32);
        let height_m = radius_m * dice.between(0.9, 1.7) * 4.0 * life * (1.0 - life)
            / (1.0 + jet as f32 * 0.25);
        let width_m = radius_m * 0.26 * swell(life);
        let centre = at + out + Vec3::Y * height_m * 0.7;
        scene.puff(
            centre,
            Vec3::new(width_m, height_m * 0.75, width_m),
            Quat::IDENTITY,
            SPRAY,
            0.6,
        );
    }
}

fn dust(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    for _ in 0..2 {
        let centre = at + (dice.offset() + Vec3::Y * 2.0) * radius_m * age.sqrt();
        scene.puff(
            centre,
            Vec3::splat(radius_m * swell(age / 0.8)),
            tumble(&mut dice, age),
            DUST,
            0.3,
        );
    }
}
