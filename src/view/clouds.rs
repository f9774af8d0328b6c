//! The clouds that the rules hide things in.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::{Dice, Instance, Moment, Scene, ramp};
use crate::sim::clouds;

const SEEN_M: f32 = 4200.0;

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let (eye, shapes) = (scene.camera.position, scene.models.named("cloud"));
    for cloud in
        clouds::over(moment.scenario.seed, scene.seconds, eye.xz() - SEEN_M, eye.xz() + SEEN_M)
    {
        let radii = cloud.radii * 1.1 * ramp(cloud.centre.distance(eye), SEEN_M, SEEN_M * 0.8);
        if scene.shows(cloud.centre, radii.max_element() * 1.2) {
            let mut dice = Dice::new(cloud.square.to_array().map(|n| n as u32));
            let transform =
                Affine3A::from_scale_rotation_translation(radii, Quat::IDENTITY, cloud.centre)
                    * Affine3A::from_rotation_y(dice.between(0.0, 6.0));
            let instance = Instance {
                glow: 0.62,
                ..Instance::new(transform, scene.atmosphere.white.min(Vec3::splat(0.97)))
            };
            scene.solids[dice.one_of(shapes.clone())].push(instance);
        }
    }
}
