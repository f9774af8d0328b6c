//! Contact shading: the soft dark patch where a thing meets the ground or the sea.

use glam::{Quat, Vec3};

use super::{Moment, Scene, ramp};
use crate::files::settings::Quality;
use crate::sim::Motion;

/// How far off a patch is drawn, in its own radii and at medium quality.
const SEEN_RADII: f32 = 70.0;

/// An ellipse that darkens whatever lies under it, spanned by two half axes.
#[derive(Clone, Copy)]
pub struct Shade {
    pub centre: Vec3,
    pub axes: [Vec3; 2],
    /// The share of the light that is lost in the middle.
    pub depth: f32,
}

impl Shade {
    /// A disc lying on a surface with this normal.
    pub(super) fn disc(centre: Vec3, normal: Vec3, radius_m: f32, depth: f32) -> Self {
        let (u, v) = normal.any_orthonormal_pair();
        Self { centre, axes: [u * radius_m, v * radius_m], depth }
    }

    /// Adds the patch to a scene. It fades out with distance, so that it never pops in.
    pub(super) fn add_to(self, scene: &mut Scene) {
        let radius_m = self.axes[0].length();
        let seen_m = radius_m * SEEN_RADII * scene.detail();
        let fade = ramp(self.centre.distance(scene.camera.position), seen_m, seen_m * 0.6);
        if fade > 0.0 && scene.camera.sees(self.centre, radius_m, scene.aspect) {
            scene.shades.push(Self { depth: self.depth * fade, ..self });
        }
    }
}

/// Shades the surface under every unit, in the shape of its hull.
pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    if scene.camera.is_submerged() {
        return;
    }
    let ground = moment.ground();
    for unit in moment.world.living() {
        let kind = moment.scenario.kind(unit.id);
        if !scene.shows(unit.position, kind.radius_m * 2.0 + unit.position.y.abs()) {
            continue;
        }
        let pose = moment.pose(unit);
        let at = pose.position;
        let centre = pose.position.with_y(ground.surface(at));
        let height_m = pose.position.y - centre.y;
        let (length, width, depth) = match kind.motion {
            // Above low quality a helicopter casts a true shadow, and it touches nothing.
            Motion::Flies(_) if scene.quality != Quality::Low => continue,
            Motion::Flies(_) => (1.1, 0.36, 0.4 * ramp(height_m, 200.0, 20.0)),
            Motion::Sails(_) => (1.5, 0.7, 0.42),
            Motion::Dives(_) => (1.6, 0.5, 0.3 * ramp(height_m, -5.0, -2.0)),
            Motion::Drives(_) => (1.3, 0.95, 0.42 * ramp(height_m, 30.0, 3.0)),
            Motion::Fixed => (1.45, 1.45, 0.3),
        };
        let turn = Quat::from_rotation_arc(Vec3::Y, ground.normal(at))
            * Quat::from_rotation_y(-pose.heading);
        let axes = [Vec3::Z * length, Vec3::X * width].map(|axis| turn * axis * kind.radius_m);
        Shade { centre, axes, depth }.add_to(scene);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::battle::Battle;
    use crate::sim::Team;
    use crate::sim::testing::Arena;
    use crate::view::{Camera, Models, compose};

    #[test]
    fn a_boat_shades_the_sea_under_it_at_every_quality() {
        let mut arena = Arena::at_sea();
        arena.add(Team::Blue, "boat", [0.0, 0.0, -60.0]);
        let battle = Battle::new(arena.scenario);
        let mut scene = Scene::new(Models::load());
        let camera = Camera { position: Vec3::Y * 10.0, ..Camera::default() };
        for quality in [Quality::Low, Quality::Medium, Quality::High] {
            scene.quality = quality;
            compose(&mut scene, &Moment::new(&battle, None, 1.0), camera, None);
            let centres: Vec<_> = scene.shades.iter().map(|shade| shade.centre).collect();
            assert_eq!(centres, [Vec3::new(0.0, 0.0, -60.0)]);
        }
    }
}
