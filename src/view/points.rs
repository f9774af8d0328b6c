//! Control points: a ring and a beam, topped with the holder's sign. Blue's is round, and red's a diamond.

use glam::{Vec3, Vec3Swizzles};

use super::{Moment, Scene, Sprite, team_colour};
use crate::sim::{POINT_M, Team};

/// Of the sign above the ground or the sea.
const SIGN_M: f32 = 110.0;
const SIGN_RADIUS_M: f32 = 14.0;
const UNHELD: Vec3 = Vec3::splat(0.9);

pub(super) fn draw(scene: &mut Scene, moment: &Moment) {
    let Moment { scenario, world, .. } = *moment;
    for (point, &holder) in scenario.points.iter().zip(&world.points) {
        let foot = point.at.extend(scenario.terrain.surface(point.at) + 0.8).xzy();
        let colour = holder.map_or(UNHELD, team_colour);
        let is_contested = world.sides_in(scenario, point) == [true; 2];
        let strength = if is_contested { 0.6 + (scene.seconds * 9.0).sin() * 0.35 } else { 0.9 };
        let disc = |opacity| Sprite::flat(foot, Vec3::Y, POINT_M, colour, opacity);
        scene.sprite(Sprite { blur: 0.04, ..disc(if holder.is_some() { 0.3 } else { 0.1 }) });
        scene.sprite(Sprite { hole: 0.9, blur: 0.04, ..disc(strength) });

        let (top, facing) = (foot + Vec3::Y * SIGN_M, scene.camera.position - foot);
        scene.streak(foot, top - Vec3::Y * SIGN_RADIUS_M, 0.9, colour, strength);
        let across = facing.cross(Vec3::Y).normalize_or(Vec3::X);
        let corners = match holder {
            None => continue,
            Some(Team::Blue) => 16,
            Some(Team::Red) => 4,
        };
        let corner = |n: u8| {
            let (sin, cos) = (f32::from(n) / f32::from(corners) * std::f32::consts::TAU).sin_cos();
            top + (across * sin + Vec3::Y * cos) * SIGN_RADIUS_M
        };
        (0..corners).for_each(|n| scene.streak(corner(n), corner(n + 1), 1.8, colour, strength));
    }
}
