//! Fair-weather clouds, one in most squares of an endless grid that drifts with the wind.

use glam::{IVec2, Quat, Vec3, Vec3Swizzles};

use super::effects::WIND_MPS;
use super::{Dice, Scene};

const SPACING_M: f32 = 1150.0;
/// In squares. The haze hides the rest.
const REACH: i32 = 4;

pub(super) fn draw(scene: &mut Scene) {
    let drift = WIND_MPS * scene.seconds;
    let overhead = ((scene.camera.position - drift).xz() / SPACING_M).round().as_ivec2();
    for square in
        (-REACH..=REACH).flat_map(|x| (-REACH..=REACH).map(move |z| overhead + IVec2::new(x, z)))
    {
        let mut dice = Dice::new([square.x as u32, square.y as u32]);
        let corner = (square.as_vec2() * SPACING_M).extend(560.0).xzy();
        let centre = corner + drift + dice.offset() * Vec3::new(430.0, 110.0, 430.0);
        let size_m = dice.between(10.0, 95.0);
        if size_m < 38.0 {
            continue;
        }
        let turn = Quat::from_rotation_y(dice.between(0.0, 6.0));
        for lump in [0.0f32, -1.0, 1.0, -1.8, 1.7, 0.4] {
            let radius_m = size_m * dice.between(0.75, 1.1) * (1.0 - lump.abs() * 0.27);
            let offset =
                Vec3::new(lump * size_m * 0.85, radius_m * 0.4, dice.between(-0.55, 0.55) * size_m);
            let shape = Vec3::new(1.15, 0.6, 1.0) * radius_m;
            let turn_own = Quat::from_rotation_y(dice.between(0.0, 6.0));
            scene.puff(centre + turn * offset, shape, turn_own, Vec3::ONE, 0.66);
        }
    }
}
