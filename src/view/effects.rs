//! What hits and crashes look like, as a function of where each happened and how long ago.

use glam::{Affine3A, Quat, Vec3};

use super::fire::{EXPLOSION_S, dust_ring, explosion, sparks};
use super::puffs::{DUST, Puff};
use super::spray::{depth_charge, splash};
use super::{Dice, Instance, Moment, Scene, Sprite, ramp, team_colour};
use crate::ground::Ground;
use crate::sim::clouds::WIND_MPS;
use crate::sim::{Delivery, EventKind, Surface, UnitId};

pub(super) const GRAVITY: Vec3 = Vec3::new(0.0, -16.0, 0.0);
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
                        moment.ground(),
                        at,
                        blast_m * 0.45,
                        age.min((SCORCH_S - age) * 0.05),
                    );
                }
                // A burst on the cockpit would fill the picture, so only the HUD shows that hit.
                let blinding = inside.is_some() && at.distance(scene.camera.position) < 14.0;
                if age < EXPLOSION_S && !blinding {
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

fn burst(scene: &mut Scene, at: Vec3, on: Surface, blast_m: Option<f32>, age: f32, mut dice: Dice) {
    match (on, blast_m) {
        (_, Some(m)) if at.y < -0.5 => depth_charge(scene, at, m * 0.4, age, dice),
        (Surface::Water, _) => splash(scene, at, blast_m.map_or(2.2, |m| m * 0.6), age, dice),
        // A hit is small and brief, so that it hides little of a unit that lives through it.
        (Surface::Unit, Some(m)) => explosion(scene, at, m * 0.24, age * 2.2, dice),
        (_, Some(m)) => {
            explosion(scene, at, m * 0.36, age * 1.35, dice.fork());
            if on == Surface::Ground {
                dust_ring(scene, at, m * 0.36, age, dice);
            }
        }
        (Surface::Ground, None) => dust(scene, at, 1.6, age, dice),
        (Surface::Unit, None) => sparks(scene, at, 4.0, age * 3.0, dice),
        (Surface::Air, None) => {}
    }
}

/// Draws a scorch mark, which is darkest once `strength` reaches 0.3.
pub(super) fn scorch(scene: &mut Scene, ground: Ground, at: Vec3, radius_m: f32, strength: f32) {
    let floor = at.with_y(ground.floor(at + Vec3::Y) + 0.25);
    let soot = Vec3::new(0.08, 0.06, 0.05);
    // A blast on a wall or a roof leaves no mark on the floor.
    if floor.y > 0.25 && (floor.y - at.y).abs() < radius_m.max(12.0) {
        let mark = Sprite::flat(
            floor,
            ground.normal(at + Vec3::Y),
            radius_m * 1.3,
            soot,
            ramp(strength, 0.0, 0.3) * 0.72,
        );
        scene.sprite(Sprite { blur: 0.65, ..mark });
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

/// From 0 towards 1, quickly at first, as something that is slowed by drag gets to where it stops.
pub(super) fn eased(age: f32, rate_hz: f32) -> f32 {
    1.0 - (-age * rate_hz).exp()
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
        let size_m = reach_m * dice.between(0.03, 0.07) * swell(age / CHIPS_S);
        let centre = at + velocity * age + GRAVITY * age * age;
        let turn = Quat::from_scaled_axis(dice.offset() * (3.0 + age * 6.3));
        if size_m > 0.0 && scene.shows(centre, size_m) {
            let transform =
                Affine3A::from_scale_rotation_translation(Vec3::splat(size_m), turn, centre);
            scene.model("chip", Instance::new(transform, tint));
        }
    }
}

/// A spurt of dust.
pub(super) fn dust(scene: &mut Scene, at: Vec3, radius_m: f32, age: f32, mut dice: Dice) {
    let life = age / 1.1;
    for _ in (0..2).filter(|_| life < 1.0) {
        let thrown = (dice.offset() * 0.7 + Vec3::Y * 1.2) * radius_m * eased(age, 6.0);
        let size_m = radius_m * (0.3 + eased(age, 3.0) * 0.7);
        let puff = Puff::new(at + thrown + WIND_MPS * age * 0.5, size_m, DUST, life, &mut dice);
        scene.puff(Puff { stretch: thrown * 0.5 * (1.0 - life), ..puff.faded(0.75) });
    }
}
