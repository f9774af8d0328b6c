//! The height field, rays against it, the distance to the shore, routes, and island generation.
//!
//! Axes, for the whole game: metres, x east, y up, z south. The sea's surface is y = 0 and the
//! map's centre is the origin. A `Vec2` on the map is (x, z).
#![deny(clippy::disallowed_methods)]

mod field;
mod generate;
mod landfall;
mod landscape;
mod peaks;
mod ray;
mod realm;
mod reshape;
mod routes;
mod shore;

use std::sync::OnceLock;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

pub use field::Field;
pub use generate::Archipelago;
pub use landscape::Landscape;
pub use peaks::PEAK_RADIUS_M;
pub use realm::Realm;
pub use reshape::{Patch, SHORE_KEPT_M};

/// The most samples along one side of a map.
pub const MAX_SIDE: usize = 4097;

/// What a height map's samples mean.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Scale {
    pub cell_m: f32,
    /// The heights of samples 0 and 65,535.
    pub low_m: f32,
    pub high_m: f32,
    pub water_m: f32,
}

impl Scale {
    fn check(self) -> Result<(), BadTerrain> {
        let Self { cell_m, low_m, high_m, water_m } = self;
        if !(2.0..=200.0).contains(&cell_m) {
            return Err(BadTerrain::Cell);
        }
        if !([low_m, high_m, water_m].iter().all(|m| m.abs() <= 10_000.0) && low_m < high_m) {
            return Err(BadTerrain::Heights);
        }
        Ok(())
    }

    fn step_m(self) -> f32 {
        (self.high_m - self.low_m) / f32::from(u16::MAX)
    }

    /// A sample's height above the sea.
    pub fn metres(self, sample: u16) -> f32 {
        self.low_m + f32::from(sample) * self.step_m() - self.water_m
    }

    /// The sample nearest to a height above the sea.
    pub fn sample(self, height_m: f32) -> u16 {
        ((height_m + self.water_m - self.low_m) / self.step_m()).round() as u16
    }
}

/// A terrain as it is stored: rows of samples from north to south.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HeightMap {
    pub width: usize,
    pub depth: usize,
    pub samples: Vec<u16>,
    pub scale: Scale,
}

impl HeightMap {
    pub fn half_size(&self) -> Vec2 {
        Vec2::new((self.width - 1) as f32, (self.depth - 1) as f32) * self.scale.cell_m * 0.5
    }

    /// `tiles` × `tiles` copies side by side, sharing their edges.
    pub fn repeated(&self, tiles: usize) -> Self {
        let (across, down) = (self.width - 1, self.depth - 1);
        let (width, depth) = (across * tiles + 1, down * tiles + 1);
        let samples = (0..depth)
            .flat_map(|j| (0..width).map(move |i| (j % down) * self.width + i % across))
            .map(|index| self.samples[index])
            .collect();
        Self { width, depth, samples, scale: self.scale }
    }
}

#[derive(Debug, thiserror::Error)]
pub enum BadTerrain {
    #[error("the map is {0}×{1}, and each side must be from 2 to {MAX_SIDE} samples")]
    Size(usize, usize),
    #[error("the number of samples does not match the map's size")]
    Samples,
    #[error("cell_m must be from 2 to 200")]
    Cell,
    #[error("heights must be within 10,000 m of zero, with low_m under high_m")]
    Heights,
}

/// A height map, with what is derived from it once.
#[derive(Clone, Debug, Deserialize)]
#[serde(try_from = "HeightMap")]
pub struct Terrain {
    map: HeightMap,
    heights: Field,
    peaks: Field,
    shore: Field,
    /// The footing and the charts are built lazily, when a vehicle first needs them.
    land_clearance: OnceLock<Field>,
    charts: [OnceLock<routes::Chart>; 2],
}

impl TryFrom<HeightMap> for Terrain {
    type Error = BadTerrain;

    fn try_from(map: HeightMap) -> Result<Self, BadTerrain> {
        if ![map.width, map.depth].iter().all(|side| (2..=MAX_SIDE).contains(side)) {
            return Err(BadTerrain::Size(map.width, map.depth));
        }
        if map.samples.len() != map.width * map.depth {
            return Err(BadTerrain::Samples);
        }
        map.scale.check()?;
        let metres = map.samples.iter().map(|&sample| map.scale.metres(sample));
        let heights = Field::new(map.width, map.depth, map.scale.cell_m, metres.collect());
        let peaks = peaks::of(&heights);
        let shore = shore::distances(&heights);
        Ok(Self {
            map,
            heights,
            peaks,
            shore,
            land_clearance: OnceLock::new(),
            charts: Default::default(),
        })
    }
}

impl Serialize for Terrain {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.map.serialize(serializer)
    }
}

impl Terrain {
    pub fn map(&self) -> &HeightMap {
        &self.map
    }

    pub fn heights(&self) -> &Field {
        &self.heights
    }

    /// The map reaches this far from the origin along each axis.
    pub fn half_size(&self) -> Vec2 {
        self.heights.half_size()
    }

    /// The ground's height, negative under the sea.
    pub fn height(&self, at: Vec2) -> f32 {
        self.heights.on_triangles(at)
    }

    /// The height of the ground or the sea, whichever is on top.
    pub fn surface(&self, at: Vec2) -> f32 {
        above_sea(self.height(at))
    }

    /// The upward normal of [`Self::surface`].
    pub fn normal(&self, at: Vec2) -> Vec3 {
        normal_of(|at| self.surface(at), at)
    }

    /// The upward normal of the ground, which under the sea is the sea bed.
    pub fn ground_normal(&self, at: Vec2) -> Vec3 {
        normal_of(|at| self.height(at), at)
    }

    /// A cheap height that no surface within [`PEAK_RADIUS_M`] exceeds.
    pub fn peak_near(&self, at: Vec2) -> f32 {
        above_sea(self.highest_near(at))
    }

    /// Like [`Self::peak_near`], but negative over deep water.
    pub fn highest_near(&self, at: Vec2) -> f32 {
        self.peaks.at_corner_in_grid(self.peaks.to_grid(at))
    }

    /// Starts to load the heights between two places into the processor's cache.
    pub fn prefetch_heights(&self, from: Vec2, to: Vec2) {
        self.heights.prefetch(from, to);
    }

    /// The same, for the peaks.
    pub fn prefetch_peaks(&self, from: Vec2, to: Vec2) {
        self.peaks.prefetch(from, to);
    }

    /// The distance to the waterline: positive at sea, negative on land.
    pub fn shore_distance(&self, at: Vec2) -> f32 {
        self.shore.smooth(at)
    }

    /// The point along the segment, from 0 to 1, at which it first meets the ground.
    pub fn cast(&self, from: Vec3, to: Vec3) -> Option<f32> {
        self.cast_beyond(from, to, 0.0)
    }

    /// Like [`Self::cast`], for a segment that is known to be clear up to a share of it.
    pub fn cast_beyond(&self, from: Vec3, to: Vec3, clear: f32) -> Option<f32> {
        ray::cast(&self.heights, &self.peaks, from, to, clear)
    }

    pub fn in_sight(&self, from: Vec3, to: Vec3) -> bool {
        self.cast(from, to).is_none()
    }
}

fn normal_of(height: impl Fn(Vec2) -> f32, at: Vec2) -> Vec3 {
    let rise = |step: Vec2| height(at + step) - height(at - step);
    Vec3::new(-rise(Vec2::X), 2.0, -rise(Vec2::Y)).normalize()
}

/// Clamps a height to sea level. This avoids `max`, which leaves the sign of a zero to the
/// processor.
fn above_sea(height: f32) -> f32 {
    if height > 0.0 { height } else { 0.0 }
}

#[cfg(test)]
impl Terrain {
    /// A 201×201 map of 10 m cells, with heights from -50 to 450 m.
    pub fn shaped(height: impl Fn(Vec2) -> f32) -> Self {
        let scale = Scale { cell_m: 10.0, low_m: -50.0, high_m: 450.0, water_m: 0.0 };
        let samples = (0..201 * 201)
            .map(|n| (Vec2::new((n % 201) as f32, (n / 201) as f32) - 100.0) * 10.0)
            .map(|at| ((height(at) + 50.0) / 500.0 * 65535.0) as u16)
            .collect();
        HeightMap { width: 201, depth: 201, samples, scale }.try_into().unwrap()
    }
}
