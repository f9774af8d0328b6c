//! A whole map from a seed and its sliders: coasts first, then hills, then rain on the hills.
//!
//! Players keep and share codes, so every number in this folder is part of a stored format. Other
//! maps need a new version of the code, beside this one.

mod coast;
mod code;
mod erosion;
mod noise;
mod relief;
#[cfg(test)]
mod tests;

use std::ops::RangeInclusive;

use glam::Vec2;

use super::generate::smoothstep;
use super::{HeightMap, Scale};

const SIDE: usize = 200;
const SCALE: Scale = Scale { cell_m: 15.0, low_m: -70.0, high_m: 370.0, water_m: 0.0 };
const HALF_M: f32 = (SIDE - 1) as f32 * SCALE.cell_m * 0.5;

/// A value outside its range counts as the nearest inside it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Landscape {
    pub seed: u32,
    /// The share of the map that is dry, in steps of [`Self::LAND_STEP_PERCENT`].
    pub land: u8,
    pub islands: u8,
    /// How high the hills are.
    pub relief: u8,
    /// How ragged the coasts and the hills are.
    pub roughness: u8,
    /// How much rain has eroded the hills.
    pub erosion: u8,
    /// How many sea caves there are at most, and how many arches. They change no height.
    pub caves: u8,
}

impl Default for Landscape {
    fn default() -> Self {
        Self { seed: 2, land: 6, islands: 5, relief: 6, roughness: 5, erosion: 5, caves: 0 }
    }
}

impl Landscape {
    pub const SEEDS: RangeInclusive<u32> = 0..=9_999_999;
    pub const LAND: RangeInclusive<u8> = 1..=10;
    pub const LAND_STEP_PERCENT: u8 = 5;
    pub const ISLANDS: RangeInclusive<u8> = 1..=12;
    /// The range of relief, roughness, erosion and caves.
    pub const AMOUNT: RangeInclusive<u8> = 0..=10;

    pub fn generate(&self) -> HeightMap {
        let landscape = self.clamped();
        let mut heights = relief::heights(&landscape, &coast::inland(&landscape));
        erosion::weather(&mut heights, landscape.erosion);
        let sample = |m: &f32| ((m - SCALE.low_m) / (SCALE.high_m - SCALE.low_m) * 65535.0) as u16;
        let samples = heights.iter().map(sample).collect();
        HeightMap { width: SIDE, depth: SIDE, samples, scale: SCALE }
    }

    fn clamped(&self) -> Self {
        let within =
            |value: u8, range: RangeInclusive<u8>| value.clamp(*range.start(), *range.end());
        Self {
            seed: self.seed.min(*Self::SEEDS.end()),
            land: within(self.land, Self::LAND),
            islands: within(self.islands, Self::ISLANDS),
            relief: within(self.relief, Self::AMOUNT),
            roughness: within(self.roughness, Self::AMOUNT),
            erosion: within(self.erosion, Self::AMOUNT),
            caves: within(self.caves, Self::AMOUNT),
        }
    }
}

/// Converts a slider's amount to a share from 0 to 1.
fn share(amount: u8) -> f32 {
    f32::from(amount) / f32::from(*Landscape::AMOUNT.end())
}

/// Where each sample lies, in the order of a height map.
fn places() -> impl Iterator<Item = Vec2> {
    let place = |n| Vec2::new((n % SIDE) as f32, (n / SIDE) as f32) * SCALE.cell_m - HALF_M;
    (0..SIDE * SIDE).map(place)
}

fn blurred(field: &[f32]) -> Vec<f32> {
    let mut blurred = field.to_vec();
    for n in SIDE..field.len() - SIDE {
        blurred[n] =
            (field[n] + field[n - 1] + field[n + 1] + field[n - SIDE] + field[n + SIDE]) * 0.2;
    }
    blurred
}
