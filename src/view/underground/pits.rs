//! The bowls that blasts leave in open ground.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};

use crate::ground::{Crater, Ground};
use crate::view::{BiomeLook, Dice, Facet, Scene};

const SIDES: usize = 11;
/// From the middle outwards: each ring's share of the radius, its height over the ground, and how
/// burnt the band inside it is. The last two are the rim that hides the hole's edge.
const RINGS: [(f32, f32, f32); 5] =
    [(0.0, 0.0, 0.0), (0.45, 0.0, 0.85), (0.8, 0.0, 0.55), (1.04, 0.8, 0.25), (1.4, -0.4, 0.0)];
const LID_M: f32 = 0.45;
const SEEN_M: f32 = 600.0;
const EARTH: Vec3 = Vec3::new(0.46, 0.33, 0.22);
const BURNT: Vec3 = Vec3::new(0.17, 0.14, 0.13);

pub(super) fn draw(scene: &mut Scene, ground: Ground) {
    for pit in ground.craters.pits() {
        let is_near = pit.centre().distance(scene.camera.position) < SEEN_M * scene.detail();
        if is_near && scene.is_in_picture(pit.centre(), pit.radius_m() * 1.5) {
            bowl(scene, ground, pit);
        }
    }
}

fn bowl(scene: &mut Scene, ground: Ground, pit: &Crater) {
    let mut dice = Dice::new([pit.tick, pit.by.into()]);
    let start = dice.between(0.0, TAU);
    let ways: [Vec2; SIDES] = std::array::from_fn(|n| {
        Vec2::from_angle(start + n as f32 * TAU / SIDES as f32)
            * pit.radius_m()
            * dice.between(0.94, 1.06)
    });
    let ring = |share: f32, height: &dyn Fn(Vec2) -> f32| {
        ways.map(|way| pit.centre().xz() + way * share).map(|at| at.extend(height(at)).xzy())
    };
    let earth = EARTH.lerp(BiomeLook::of(scene.atmosphere.biome).meadow, 0.2);
    let rings = RINGS.map(|(share, rise_m, _)| ring(share, &|at| ground.land_height(at) + rise_m));
    for (pair, (.., burnt)) in rings.windows(2).zip(&RINGS[1..]) {
        for corners in band(&pair[0], &pair[1]) {
            let colour = earth.lerp(BURNT, *burnt) * dice.between(0.9, 1.1);
            scene.facets.push(Facet { corners, colour, glow: 0.0 });
        }
    }
    let lids = [0.0, 0.5, 1.0].map(|share| ring(share, &|at| ground.terrain.height(at) + LID_M));
    scene.underground.lids.extend(lids.windows(2).flat_map(|pair| band(&pair[0], &pair[1])));
}

/// The triangles between two rings, facing up.
fn band(inner: &[Vec3; SIDES], outer: &[Vec3; SIDES]) -> impl Iterator<Item = [Vec3; 3]> {
    let pairs = (0..SIDES).flat_map(|n| {
        let next = (n + 1) % SIDES;
        [[inner[n], outer[next], outer[n]], [inner[n], inner[next], outer[next]]]
    });
    pairs.filter(|[a, b, _]| a != b)
}
