//! What flies out of a breach, and what falls when it is cut loose.

use glam::{Affine3A, Mat3A, Quat, Vec3};

use super::masonry::BRICK;
use super::rock::CHALK;
use crate::ground::{Crater, Ground, Layer, ShapeKind};
use crate::sim::{Scenario, Tick};
use crate::view::puffs::Puff;
use crate::view::spray::splash;
use crate::view::{Dice, Instance, Scene, ramp};

const LASTS_S: f32 = 6.0;
const THROWN_MPS: f32 = 24.0;
const LUMPS: u32 = 14;

fn age_of(breach: &Crater, seconds: f32) -> f32 {
    (seconds - Tick(breach.tick).seconds()).max(0.0)
}

/// Where a piece of a breach is by now. Returns `None` once it has sunk out of sight.
pub(super) fn thrown(
    mut piece: Instance,
    breach: &Crater,
    seconds: f32,
    scenario: &Scenario,
    ground: Ground,
) -> Option<Instance> {
    let age = Some(age_of(breach, seconds)).filter(|&age| age < LASTS_S)?;
    let start = Vec3::from(piece.transform.translation);
    let mut dice = Dice::new(start.to_array().map(f32::to_bits));
    let outwards =
        (start - breach.centre()).normalize_or_zero() * 0.35 + dice.offset() + Vec3::Y * 0.4;
    let velocity = outwards * if breach.fell { 2.0 } else { THROWN_MPS };
    let mut at =
        scenario.tuning.ground.as_ref()?.fallen(start + velocity * (1.0 - (-age).exp()), age);
    let floor_m = Ground { is_for_a_ghost: true, ..ground }.floor(at.with_y(start.y));
    at.y = at.y.max(floor_m.min(start.y) + 0.5);
    let spin = Quat::from_scaled_axis(dice.offset() * (1.0 - (-age * 0.7).exp()) * 6.0);
    let size = ramp(age, LASTS_S, LASTS_S - 1.5) * (1.0 - ramp(age, 0.0, 0.3) * 0.3);
    piece.transform.matrix3 = Mat3A::from_quat(spin) * piece.transform.matrix3 * size;
    piece.transform.translation = at.into();
    Some(piece)
}

/// Draws the dust of each fresh breach, and the lumps of chalk. A wall throws its own blocks.
pub(super) fn draw(scene: &mut Scene, scenario: &Scenario, ground: Ground) {
    let seconds = scene.seconds;
    let fresh =
        ground.craters.breaches().iter().rev().take_while(|it| age_of(it, seconds) < LASTS_S);
    for breach in fresh {
        let (centre, radius_m, age) = (breach.centre(), breach.radius_m(), age_of(breach, seconds));
        if !scene.shows(centre, 120.0) {
            continue;
        }
        let mut chalks = ground.volume.segments().filter(|it| it.kind == ShapeKind::Chalk);
        let is_chalk = chalks.any(|it| it.distance(centre, 0.0) < radius_m);
        let mut dice = Dice::new(centre.to_array().map(f32::to_bits));
        for _ in 0..if is_chalk { LUMPS } else { 0 } {
            let (at, size) = (centre + dice.offset() * radius_m * 0.6, dice.between(0.5, 1.1));
            let mesh = dice.one_of(scene.models.named("rock"));
            let lump = Affine3A::from_translation(at) * Affine3A::from_scale(Vec3::splat(size));
            if ground.volume.distance(Layer::Breakable, at) < 1.0 {
                scene.solids[mesh].extend(thrown(
                    Instance::new(lump, CHALK),
                    breach,
                    seconds,
                    scenario,
                    ground,
                ));
            }
        }
        let colour = (if is_chalk { CHALK } else { BRICK }).lerp(Vec3::splat(0.8), 0.5);
        for _ in 0..scene.afford(if breach.fell { 2 } else { 8 }) {
            let at =
                centre + dice.offset() * radius_m * (0.5 + age.sqrt() * 0.5) - Vec3::Y * age * 2.0;
            let life = age / dice.between(1.2, 2.4);
            scene.puff(
                Puff::new(at, radius_m * (0.3 + life * 0.4), colour, life, &mut dice).faded(0.5),
            );
        }
        if let Some(tuning) =
            scenario.tuning.ground.as_ref().filter(|_| breach.fell && centre.y > 0.0)
        {
            let since_s = age - (2.0 * centre.y / tuning.gravity_mps2).sqrt();
            if since_s > 0.0 && ground.floor(centre) < 0.0 {
                splash(scene, centre.with_y(0.0), radius_m, since_s, dice);
            }
        }
    }
}
