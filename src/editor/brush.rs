//! A soft brush, and one stroke of it.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::terrain::{Patch, Terrain};

/// At full strength the middle rises by this share of the radius each second.
const RISE_PER_S: f32 = 0.8;
/// How fast smoothing and flattening close on their shape.
const SETTLE_HZ: f32 = 12.0;
/// A drag is laid as dabs no further apart than this share of the radius.
const SPACING: f32 = 0.2;
/// The radius is counted in cells, so that a dab always meets a sample and never too many.
pub const RADIUS_CELLS: std::ops::RangeInclusive<f32> = 1.5..=40.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Effect {
    Raise,
    Lower,
    Smooth,
    Roughen,
    Flatten,
}

#[derive(Clone, Copy, Debug)]
pub struct Brush {
    pub effect: Effect,
    pub radius_cells: f32,
    /// It runs from 0 to 1.
    pub strength: f32,
}

impl Brush {
    pub fn radius_m(&self, terrain: &Terrain) -> f32 {
        self.radius_cells * terrain.heights().cell_m()
    }
}

pub struct Stroke {
    at: Vec2,
    /// The height at which it began, to flatten to.
    level_m: f32,
    /// The samples that it has touched, by index.
    touched: HashMap<usize, Touched>,
    patch: Patch,
}

struct Touched {
    original: u16,
    /// This is not rounded to a sample, which would swallow the small steps of a fast frame rate.
    height_m: f32,
}

impl Stroke {
    pub fn begin(terrain: &Terrain, at: Vec2) -> Self {
        Self {
            at,
            level_m: terrain.height(at),
            touched: HashMap::new(),
            patch: terrain.heights().patch_around(at, 0.0),
        }
    }

    /// Spreads `seconds` of brushing along the way to a place. Returns the patch that changed.
    pub fn drag(&mut self, terrain: &mut Terrain, brush: Brush, to: Vec2, seconds: f32) -> Patch {
        let from = std::mem::replace(&mut self.at, to);
        let radius_m = brush.radius_m(terrain);
        let dabs = (from.distance(to) / (radius_m * SPACING)).ceil().max(1.0);
        let mut patch = terrain.heights().patch_around(to, radius_m);
        let mut changed = Vec::new();
        for dab in 0..dabs as u32 {
            let at = from.lerp(to, (dab as f32 + 0.5) / dabs);
            patch = patch.union(terrain.heights().patch_around(at, radius_m));
            self.dab(terrain, brush, at, seconds / dabs * brush.strength, &mut changed);
        }
        changed.sort_unstable();
        changed.dedup();
        let scale = terrain.map().scale;
        let mut samples: Vec<_> = changed
            .iter()
            .map(|index| (*index, scale.sample(self.touched[index].height_m)))
            .collect();
        terrain.exchange(patch, &mut samples);
        self.patch = self.patch.union(patch);
        patch
    }

    fn dab(
        &mut self,
        terrain: &Terrain,
        brush: Brush,
        at: Vec2,
        effort_s: f32,
        changed: &mut Vec<usize>,
    ) {
        let heights = terrain.heights();
        let map = terrain.map();
        let radius_m = brush.radius_m(terrain);
        for (i, j) in heights.patch_around(at, radius_m).samples() {
            let place = heights.position(i, j);
            let index = j * map.width + i;
            if place.distance(at) >= radius_m {
                continue;
            }
            let effort_s = effort_s * (place.distance(at) / radius_m * FRAC_PI_2).cos().powi(2);
            let untouched = Touched { original: map.samples[index], height_m: heights.get(i, j) };
            let height_m = &mut self.touched.entry(index).or_insert(untouched).height_m;
            let rise_m = effort_s * RISE_PER_S * radius_m;
            let settled = 1.0 - (-effort_s * SETTLE_HZ).exp();
            *height_m += match brush.effect {
                Effect::Raise => rise_m,
                Effect::Lower => -rise_m,
                Effect::Flatten => (self.level_m - *height_m) * settled,
                Effect::Roughen => rise_m * 0.25 * (grain(i, j) + grain(i / 3, j / 3)) * 0.5,
                Effect::Smooth => (mean_height_m(terrain, place) - *height_m) * settled,
            };
            *height_m = height_m.clamp(map.scale.metres(0), map.scale.metres(u16::MAX));
            changed.push(index);
        }
    }

    /// Returns the patch that it covered, and the samples as they were before it.
    pub fn finish(self) -> (Patch, Vec<(usize, u16)>) {
        (self.patch, self.touched.into_iter().map(|(index, it)| (index, it.original)).collect())
    }
}

/// The mean of a sample and its four neighbours.
fn mean_height_m(terrain: &Terrain, at: Vec2) -> f32 {
    let steps = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::ZERO];
    let heights = steps.map(|step| terrain.height(at + step * terrain.heights().cell_m()));
    heights.iter().sum::<f32>() / heights.len() as f32
}

/// Noise from -1 to 1. It is always the same at a sample, so that roughening adds up.
fn grain(i: usize, j: usize) -> f32 {
    let key = [i, j].map(|n| (n as u32).to_le_bytes());
    f32::from(xxhash_rust::xxh3::xxh3_64(key.as_flattened()) as i16) / 32768.0
}
