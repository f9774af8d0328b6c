//! How much light gets to each place among the shapes. It is found on a lattice, as it is needed.

use std::cell::RefCell;
use std::collections::HashMap;

use glam::{IVec3, Vec2, Vec3, Vec3Swizzles};

use crate::ground::{Ground, ShapeKind, Volume};
use crate::terrain::Terrain;

const LATTICE_M: f32 = 9.0;
const SKY_M: f32 = 500.0;
/// The slopes of the rays that look for the sky, each with the number of rays round the compass.
const RAYS: [(f32, u8); 3] = [(100.0, 1), (1.0, 5), (0.12, 8)];
/// A place from which this many rays reach the sky is in full daylight.
const OPEN_RAYS: f32 = 6.0;

/// Each is a share from 0 to 1.
#[derive(Clone, Copy, Debug, Default)]
pub struct Light {
    pub sun: f32,
    pub sky: f32,
    pub lamp: f32,
}

impl Light {
    /// A factor for the colour of something that has no light of its own to reckon with.
    pub fn brightness(self) -> f32 {
        (0.05 + self.sky * 0.6 + self.sun * 0.35 + self.lamp * 0.4).min(1.0).sqrt()
    }
}

/// Walls cast their shade whether or not they have been breached.
pub struct CaveLight {
    pub volume: Volume,
    sun: Vec3,
    /// A point inside the ground has `None`.
    lattice: RefCell<HashMap<IVec3, Option<Light>>>,
}

impl CaveLight {
    pub(super) fn new(volume: &Volume, sun: Vec3) -> Self {
        Self { volume: volume.clone(), sun, lattice: RefCell::default() }
    }

    pub fn at(&self, terrain: &Terrain, at: Vec3) -> Light {
        let ground = Ground::bare(terrain, &self.volume);
        let (cell, part) = ((at / LATTICE_M).floor().as_ivec3(), (at / LATTICE_M).fract_gl());
        let (mut sum, mut weights) = (Vec3::ZERO, 1e-4);
        let mut lattice = self.lattice.borrow_mut();
        for corner in (0..8).map(|n| IVec3::new(n & 1, n >> 1 & 1, n >> 2)) {
            let point = cell + corner;
            let measure = || self.measure(ground, point.as_vec3() * LATTICE_M);
            if let Some(Light { sun, sky, lamp }) = *lattice.entry(point).or_insert_with(measure) {
                let weight = (1.0 - (corner.as_vec3() - part).abs()).element_product() + 1e-3;
                sum += Vec3::new(sun, sky, lamp) * weight;
                weights += weight;
            }
        }
        let [sun, sky, lamp] = (sum / weights).to_array();
        Light { sun, sky, lamp }
    }

    pub(super) fn is_sunlit(&self, ground: Ground, at: Vec3) -> bool {
        ground.in_sight(at, at + self.sun * SKY_M)
    }

    fn measure(&self, ground: Ground, at: Vec3) -> Option<Light> {
        if ground.distance(at) < 0.5 {
            return None;
        }
        let ways = RAYS.into_iter().flat_map(|(slope, count)| {
            let way = move |n: u8| {
                Vec2::from_angle(f32::from(n) * std::f32::consts::TAU / f32::from(count))
            };
            (0..count).map(move |n| way(n).extend(slope).xzy().normalize())
        });
        let open = ways.filter(|&way| ground.in_sight(at, at + way * SKY_M)).count();
        let lamps = self.volume.shapes().iter().filter(|shape| shape.kind == ShapeKind::Lamp);
        let lamps =
            lamps.flat_map(|shape| shape.points.iter().map(|&point| (point, shape.radius_m)));
        let from_lamp = |(point, reach_m): (Vec3, f32)| {
            let near = 1.0 - point.distance(at) / reach_m;
            if near > 0.0 && ground.in_sight(at, point) { near * near } else { 0.0 }
        };
        Some(Light {
            sun: f32::from(self.is_sunlit(ground, at)),
            sky: (open as f32 / OPEN_RAYS).min(1.0),
            lamp: lamps.map(from_lamp).sum::<f32>().min(1.0),
        })
    }
}
