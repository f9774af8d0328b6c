//! Control points: a ring and a beam, topped with the holder's sign. Blue's is round, and red's a
//! diamond.

use glam::Vec3;

use super::{Moment, Scene, Sprite, team_colour};
use crate::sim::Team;

/// The sign's height above the ground or the sea.
const SIGN_M: f32 = 110.0;
const SIGN_RADIUS_M: f32 = 10.0;
const UNHELD: Vec3 = Vec3::splat(0.9);

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let Moment { scenario, world, .. } = *moment;
    for (point, &holder) in scenario.points.iter().zip(&world.points) {
        let foot = moment.ground().open_air(point.at) + Vec3::Y * 0.8;
        let colour = holder.map_or(UNHELD, team_colour);
        let is_contested = world.sides_in(scenario, point) == [true; 2];
        let strength = if is_contested { 0.6 + (scene.seconds * 9.0).sin() * 0.35 } else { 0.9 };
        let disc = |opacity| {
            Sprite::flat(foot, Vec3::Y, scenario.tuning.objectives.point_m, colour, opacity)
        };
        scene.sprite(Sprite { blur: 0.04, ..disc(if holder.is_some() { 0.3 } else { 0.1 }) });
        scene.sprite(Sprite { hole: 0.9, blur: 0.04, ..disc(strength) });

        let top = foot + Vec3::Y * SIGN_M;
        scene.streak(foot, top, 0.7, colour, strength);
        match holder {
            Some(Team::Blue) => {
                let facing = (scene.camera.position - top).normalize_or(Vec3::Y);
                let disc = Sprite::flat(top, facing, SIGN_RADIUS_M, colour, strength);
                scene.sprite(Sprite { blur: 0.04, ..disc });
            }
            // A streak is widest at its middle and pointed at each end, so it makes a diamond.
            Some(Team::Red) => {
                let half = Vec3::Y * SIGN_RADIUS_M * 1.3;
                scene.streak(top - half, top + half, SIGN_RADIUS_M * 1.1, colour, strength);
            }
            None => {}
        }
    }
}
