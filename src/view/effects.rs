//! Fire, smoke and spray, each a function of where something happened and how long ago.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::{Dice, Instance, Moment, Scene, Sprite, ramp, team_colour};
use crate::sim::clouds::WIND_MPS;
use crate::sim::{Delivery, EventKind, Surface, UnitId};
use crate::terrain::Terrain;

const FIRE: [Vec3; 4] = [
    Vec3::new(1.0, 0.97, 0.75),
    Vec3::new(1.0, 0.72, 0.16),
    Vec3::new(0.95, 0.3, 0.08),
    Vec3::new(0.27, 0.25, 0.27),
];
pub(super) const FLAME: Vec3 = Vec3::new(1.0, 0.6, 0.2);
pub(super) const GRAVITY: Vec3 = Vec3::new(0.0, -16.0, 0.0);
pub(super) const DUST: Vec3 = Vec3::new(0.8, 0.72, 0.56);
const REPAIR: Vec3 = Vec3::new(0.45, 1.0, 0.65);
/// How long the mark of a shell or a bomb lasts: nearly as long as the trace remembers it.
const SCORCH_S: f32 = 28.0;
const CHIPS_S: f32 = 1.5;

pub(super) fn draw(scene: &mut Scene, moment: &Moment, inside: Option<UnitId>) {
    for (event, age) in moment.events(SCORCH_S) {
        let dice = |at: Vec3| Dice::new([event.tick.0, at.x.to_bits()]);
        match event.what {
            EventKind::Burst { weapon, at, on, .. } => {
                let blast_m = moment.scenario.weapon(weapon).blast_m;
                if let Some(blast_m) = blast_m.filter(|_| on == Surface::Ground) {
                    scorch(
                        scene,
                        &moment.scenario.terrain,
                        at,
                        blast_m * 0.45,
                        age.min((SCORCH_S - age) * 0.05),
                    );
                }
                // A burst on the cockpit would fill the picture, so only the HUD shows that hit.
                let blinding = inside.is_some() && at.distance(scene.camera.position) < 14.0;
                if age < 3.5 && !blinding {
                    // At full size, a time bomb's fire and spray would hide its column.
                    let delivery = &moment.scenario.weapon(weapon).delivery;
                    let share = if matches!(delivery, Delivery::Past { .. }) { 0.3 } else { 1.0 };
                    burst(scene, at, on, blast_m.map(|m| m * share), age, dice(at));
                }
            }
            _ if age > 2.5 => {}
            EventKind::Hit { by, target, weapon, .. }
                if age < CHIPS_S && inside != Some(target) =>
            {
                let Moment { scenario, world, .. } = *moment;
                let centre = world[target].position;
                let side = (world[by].position - centre).normalize_or_zero();
                let at = centre + side * scenario.kind(target).radius_m * 0.6;
                let (reach_m, count) =
                    if scenario.weapon(weapon).is_heavy() { (18.0, 6) } else { (10.0, 1) };
                let dice = Dice::new([event.tick.0, target.0.into()]);
                chips(scene, at, reach_m, count, team_colour(scenario.team(target)), age, dice);
            }
            EventKind::Crashed { at, on, speed_mps, .. } => match on {
                Surface::Water => splash(scene, at, (speed_mps * 0.4).min(7.0), age, dice(at)),
                Surface::Ground => dust(scene, at, (speed_mps * 0.25).min(5.0), age, dice(at)),
                Surface::Unit | Surface::Air => sparks(scene, at, 5.0, age * 2.0, dice(at)),
            },
            EventKind::Repaired { unit, by } if age < 0.5 => {
                let from = moment.world[by].position;
                let to = moment.pose(&moment.world[unit]).position;
                for mote in 0..5 {
                    let along = (mote as f32 + age * 2.0) / 5.0;
                    let arc = Vec3::Y * (along * (1.0 - along) * 30.0);
                    scene.glow(from.lerp(to, along) + arc, 2.2 * (1.05 - along), REPAIR);
                }
            }
            _ => {}
        }
    }
}

fn burst(scene: &mut Scene, at: Vec3, on: Surface, blast_m: Option<f32>, age: f32, dice: Dice) {
    match (on, blast_m) {
        (_, Some(m)) if at.y < -0.5 => depth_charge(scene, at, m * 0.4, age, dice),
        (Surface::Water, _) => splash(scene, at, blast_m.map_or(2.2, |m| m * 0.6), age, dice),
        (_, Some(m)) => fireball(scene, at, m * 0.42, age * 1.3, dice),
        (Surface::Ground, None) => dust(scene, at, 1.6, age, dice),
        (Surface::Unit, None) => sparks(scene, at, 4.0, age * 3.0, dice),
        (Surface::Air, None) => {}
    }
}

/// Draws a scorch mark, which is darkest once `strength` reaches 0.3.
pub(super) fn scorch(scene: &mut Scene, terrain: &Terrain, at: Vec3, radius_m: f32, strength: f32) {
    let ground = at.with_y(terrain.height(at.xz()) + 0.25);
    let soot = Vec3::new(0.08, 0.06, 0.05);
    if ground.y > 0.25 {
        let mark = Sprite::flat(
            ground,
            terrain.normal(at.xz()),
            radius_m * 1.3,
            soot,
            ramp(strength, 0.0, 0.3) * 0.72,
        );
        scene.sprite(Sprite { blur: 0.65, ..mark });
    }
}

/// A flash and a boil of bubbles, and over them a column of spray.
pub(super) fn depth_charge(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    splash(
        scene,
        at.with_y(0.0),
        radius_m * 1.9 / (1.0 - at.y / 50.0),
        age + at.y / 90.0,
        Dice::new([at.x.to_bits()]),
    );
    scene.flash(at, radius_m * 9.0, 2.0 - age * 4.0);
    if age < 0.4 {
        scene.glow(at, radius_m * 4.0, Vec3::new(0.9, 1.0, 0.85) * (1.0 - age / 0.4));
    }
    for _ in 0..if scene.camera.is_submerged() { 22 } else { 0 } {
        let centre = at
            + dice.offset() * radius_m * 1.2 * (1.0 - (-age * 8.0).exp())
            + Vec3::Y * age * age * 2.5;
        bubble(
            scene,
            centre,
            radius_m * dice.between(0.08, 0.4) * swell(age / dice.between(1.0, 3.2)),
        );
    }
}

pub(super) fn bubble(scene: &mut Scene, centre: Vec3, radius_m: f32) {
    if centre.y < 0.0 && scene.camera.is_submerged() {
        let ring =
            Sprite::flat(centre, scene.camera.ahead(), radius_m, Vec3::new(0.8, 0.97, 1.0), 0.6);
        scene.sprite(Sprite { hole: 0.85, blur: 0.5, colour: ring.colour * 2.0, ..ring });
    }
}

/// A size factor that rises quickly and then dwindles to nothing as `life` goes from 0 to 1.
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

/// The colour and glow of fire, from white-hot at 0 to cold smoke at 1.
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
    for lump in 0..16 {
        // Lumps near the centre are big and stay hot, and those at the rim cool first.
        let rim = lump as f32 / 15.0;
        let out = dice.offset().normalize_or_zero() * (0.2 + rim);
        let life_s = dice.between(0.9, 2.2);
        let centre = at
            + out * radius_m * (1.0 - (-age * 7.0).exp())
            + (Vec3::Y * radius_m * (1.3 - rim * 0.8) + WIND_MPS) * age;
        let (tint, glow) = cooling(age / (dice.between(0.75, 1.15) - rim * 0.4) + rim * 0.15);
        let size_m = radius_m * dice.between(0.5, 0.8) * (1.0 - rim * 0.5) * swell(age / life_s);
        scene.puff(centre, Vec3::splat(size_m), tumble(&mut dice, age), tint, glow);
    }
    scene.flash(at + Vec3::Y * radius_m * 0.5, radius_m * 9.0, 1.5 * (1.0 - age / 0.9));
    if age < 0.5 {
        let left = 1.0 - age / 0.5;
        scene.glow(at, radius_m * 4.0, FLAME * left * 0.4);
        let wave = Sprite::flat(
            at,
            Vec3::Y,
            radius_m * 5.0 * (1.0 - left * left),
            Vec3::new(1.0, 0.92, 0.8),
            left * 0.7,
        );
        scene.sprite(Sprite { hole: 0.93, blur: 0.1, ..wave });
    }
    sparks(scene, at, radius_m * 4.0, age, dice);
}

pub(super) fn sparks(scene: &mut Scene, at: Vec3, reach_m: f32, age: f32, mut dice: Dice) {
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

/// Pieces of armour that fly out to about `reach_m`, and fall.
pub(super) fn chips(
    scene: &mut Scene,
    at: Vec3,
    reach_m: f32,
    count: u32,
    tint: Vec3,
    age: f32,
    mut dice: Dice,
) {
    for _ in 0..count {
        let velocity = (dice.offset() + Vec3::Y * 0.8) * reach_m;
        let size_m = reach_m * dice.between(0.06, 0.14) * swell(age / CHIPS_S);
        let centre = at + velocity * age + GRAVITY * age * age;
        let turn = tumble(&mut dice, age * 9.0);
        if size_m > 0.0 && scene.shows(centre, size_m) {
            let transform =
                Affine3A::from_scale_rotation_translation(Vec3::splat(size_m), turn, centre);
            scene.model("chip", Instance::new(transform, tint));
        }
    }
}

pub(super) fn splash(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    let life = age / (0.55 + radius_m * 0.14);
    if !(0.0..1.0).contains(&life) {
        return;
    }
    let ring = scene.foam(at, radius_m * (0.5 + life.sqrt() * 1.6), (1.0 - life) * 0.85);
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
            scene.atmosphere.white,
            0.6,
        );
    }
}

pub(super) fn dust(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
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
