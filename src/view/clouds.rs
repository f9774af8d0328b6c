//! Draws the clouds, which the rules use as cover.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::{Dice, Instance, Moment, Scene, ramp};
use crate::sim::clouds;

const SEEN_M: f32 = 3900.0;
/// From above, clouds have this share of their size, and the nearest are gone.
const THINNED: f32 = 0.35;
const CLEARED_M: (f32, f32) = (500.0, 1100.0);

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let eye = scene.camera.position;
    let shapes = scene.models.named("cloud");
    let seen_m = (SEEN_M * scene.detail().sqrt()).min(scene.atmosphere.reach_m);
    for cloud in
        clouds::over(moment.scenario.seed, scene.seconds, eye.xz() - seen_m, eye.xz() + seen_m)
    {
        let apart_m = cloud.centre.distance(eye);
        let mut radii = cloud.radii * 1.1 * ramp(apart_m, seen_m, seen_m * 0.8);
        // The view that looks through roofs must not be blinded by the weather either.
        if scene.underground.cuts_roofs {
            radii *= THINNED * ramp(apart_m, CLEARED_M.0, CLEARED_M.1);
        }
        if radii.x > 0.0 && scene.shows(cloud.centre, radii.max_element() * 1.2) {
            let mut dice = Dice::new(cloud.square.to_array().map(|n| n as u32));
            let transform =
                Affine3A::from_scale_rotation_translation(radii, Quat::IDENTITY, cloud.centre)
                    * Affine3A::from_rotation_y(dice.between(0.0, 6.0));
            let instance = Instance {
                glow: 0.62,
                ..Instance::new(transform, scene.atmosphere.cloud.min(Vec3::splat(0.97)))
            };
            scene.solids[dice.one_of(shapes.clone())].push(instance);
        }
    }
}
