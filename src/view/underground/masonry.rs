//! Walls, as courses of blocks. The blocks in a breach fly out of it, and back as time is dragged back.

use glam::{Affine3A, Quat, Vec3, Vec3Swizzles};

use super::{CaveLight, rubble};
use crate::ground::{Bounds, Ground, Layer, ShapeKind};
use crate::sim::{Scenario, bearing};
use crate::view::{Dice, Instance, Scene};

const LENGTH_M: f32 = 4.6;
const COURSE_M: f32 = 2.6;
/// The gap between two blocks shows as a joint.
const JOINT_M: f32 = 0.14;
pub const BRICK: Vec3 = Vec3::new(0.86, 0.56, 0.38);

pub(super) struct Block {
    instance: Instance,
    centre: Vec3,
}

pub(super) fn lay(ground: Ground, light: &CaveLight) -> Vec<Block> {
    let mut blocks = Vec::new();
    for wall in ground.volume.segments().filter(|it| it.kind == ShapeKind::Wall) {
        let [from, to] = wall.ends;
        let (ahead, span_m) = (to - from).xz().normalize_and_length();
        let length_m = span_m + wall.radius_m * 2.0;
        let (count, courses) = ((length_m / LENGTH_M).ceil(), (wall.height_m / COURSE_M).ceil());
        let (block_m, course_m) = (length_m / count, wall.height_m / courses);
        for course in 0..=courses as u32 {
            let bond = (course % 2) as f32 * 0.5;
            // The course above the wall's height is its battlements.
            let is_parapet = course == courses as u32;
            for n in (0..=count as u32).filter(|n| !is_parapet || n % 2 == 1) {
                let [start_m, end_m] =
                    [0.0, 1.0].map(|end| ((n as f32 + end - bond) * block_m).clamp(0.0, length_m));
                let along_m = start_m.midpoint(end_m) - wall.radius_m;
                let foot_m = from.y + (to.y - from.y) * (along_m / span_m.max(0.1)).clamp(0.0, 1.0);
                let height_m = if is_parapet { course_m * 0.6 } else { course_m };
                let centre = (from.xz() + ahead * along_m)
                    .extend(foot_m + course as f32 * course_m + height_m * 0.5)
                    .xzy();
                let is_dug_out = ground.volume.distance(
                    Layer::Breakable,
                    centre - Vec3::Y * f32::from(is_parapet) * course_m,
                ) > 0.5;
                if end_m - start_m < 0.1
                    || is_dug_out
                    || ground.distance_to_bedrock(centre) < -LENGTH_M * 1.5
                {
                    continue;
                }
                let mut dice = Dice::new(centre.to_array().map(f32::to_bits));
                let size = Vec3::new(
                    wall.radius_m * 2.0 + dice.between(-0.3, 0.3),
                    height_m,
                    end_m - start_m,
                ) - JOINT_M;
                let turn = Quat::from_rotation_y(-bearing(ahead));
                let tint = BRICK * dice.between(0.82, 1.1) + Vec3::Y * dice.between(0.0, 0.06);
                let sides = [-1.0, 1.0].map(|side| {
                    light.at(ground.terrain, centre + turn * Vec3::X * side * (wall.radius_m + 3.0))
                });
                let instance = Instance {
                    exposure: sides[0].sun.max(sides[1].sun),
                    skylit: sides[0].sky.max(sides[1].sky),
                    lamplit: sides[0].lamp.max(sides[1].lamp),
                    ..Instance::new(
                        Affine3A::from_scale_rotation_translation(size, turn, centre),
                        tint,
                    )
                };
                blocks.push(Block { instance, centre });
            }
        }
    }
    blocks
}

pub(super) fn draw(scene: &mut Scene, scenario: &Scenario, ground: Ground) {
    let blocks = std::mem::take(&mut scene.underground.blocks);
    // Neighbours are tested against the picture and the breaches together.
    for run in blocks.chunks(32) {
        let bounds = Bounds::of(run.iter().map(|block| block.centre));
        if !scene.shows(bounds.centre(), bounds.size().length() * 0.5 + 60.0) {
            continue;
        }
        let breaches = ground.craters.breaches().iter();
        let near: Vec<_> =
            breaches.filter(|it| bounds.widened(it.radius_m()).contains(it.centre())).collect();
        for block in run {
            let taken_by =
                near.iter().find(|it| it.centre().distance(block.centre) < it.radius_m() + 0.5);
            let instance = match taken_by {
                Some(breach) => {
                    rubble::thrown(block.instance, breach, scene.seconds, scenario, ground)
                }
                None => Some(block.instance),
            };
            if let Some(instance) = instance {
                scene.model("stone", instance);
            }
        }
    }
    scene.underground.blocks = blocks;
}
