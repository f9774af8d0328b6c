//! A soft brush, and one stroke of it.

use std::collections::HashMap;
use std::f32::consts::FRAC_PI_2;

use glam::Vec2;

use crate::terrain::{Patch, Terrain};

/// At full strength: how fast the middle rises, as a share of the radius, and how fast it closes on
/// a smooth or flat shape.
const RISE_PER_S: f32 = 0.8;
const SETTLE_HZ: f32 = 12.0;
/// A drag is laid as dabs no further apart than this share of the radius.
const SPACING: f32 = 0.2;
/// In cells, so that a dab always meets a sample and never too many.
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
    /// From 0 to 1.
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
    /// For each sample touched: what it was, and its height without the rounding that would swallow
    /// the small steps of a fast frame rate.
    touched: HashMap<usize, (u16, f32)>,
    patch: Patch,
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

    /// Spreads so many seconds of brushing along the way to a place. Returns what changed.
    pub fn drag(&mut self, terrain: &mut Terrain, brush: Brush, to: Vec2, seconds: f32) -> Patch {
        let (from, radius_m) = (std::mem::replace(&mut self.at, to), brush.radius_m(terrain));
        let dabs = (from.distance(to) / (radius_m * SPACING)).ceil().max(1.0);
        let (mut patch, mut changed) = (terrain.heights().patch_around(to, radius_m), Vec::new());
        for dab in 0..dabs as u32 {
            let at = from.lerp(to, (dab as f32 + 0.5) / dabs);
            patch = patch.union(terrain.heights().patch_around(at, radius_m));
            self.dab(terrain, brush, at, seconds / dabs * brush.strength, &mut changed);
        }
        changed.sort_unstable();
        changed.dedup();
        let scale = terrain.map().scale;
        let mut samples: Vec<_> =
            changed.iter().map(|index| (*index, scale.sample(self.touched[index].1))).collect();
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
        let (heights, map, radius_m) = (terrain.heights(), terrain.map(), brush.radius_m(terrain));
        for (i, j) in heights.patch_around(at, radius_m).samples() {
            let (place, index) = (heights.position(i, j), j * map.width + i);
            if place.distance(at) >= radius_m {
                continue;
            }
            let effort_s = effort_s * (place.distance(at) / radius_m * FRAC_PI_2).cos().powi(2);
            let (_, height_m) =
                self.touched.entry(index).or_insert((map.samples[index], heights.get(i, j)));
            let (rise_m, settled) =
                (effort_s * RISE_PER_S * radius_m, 1.0 - (-effort_s * SETTLE_HZ).exp());
            *height_m += match brush.effect {
                Effect::Raise => rise_m,
                Effect::Lower => -rise_m,
                Effect::Flatten => (self.level_m - *height_m) * settled,
                Effect::Roughen => rise_m * 0.25 * (grain(i, j) + grain(i / 3, j / 3)) * 0.5,
                Effect::Smooth => {
                    let around = [Vec2::X, Vec2::NEG_X, Vec2::Y, Vec2::NEG_Y, Vec2::ZERO];
                    let mean_m = around
                        .map(|step| terrain.height(place + step * heights.cell_m()))
                        .iter()
                        .sum::<f32>()
                        / 5.0;
                    (mean_m - *height_m) * settled
                }
            };
            *height_m = height_m.clamp(map.scale.metres(0), map.scale.metres(u16::MAX));
            changed.push(index);
        }
    }

    /// What it covered, and the samples as they were.
    pub fn finish(self) -> (Patch, Vec<(usize, u16)>) {
        (self.patch, self.touched.into_iter().map(|(index, (was, _))| (index, was)).collect())
    }
}

/// From -1 to 1, and always the same at a sample, so that roughening adds up.
fn grain(i: usize, j: usize) -> f32 {
    let key = [i, j].map(|n| (n as u32).to_le_bytes());
    f32::from(xxhash_rust::xxh3::xxh3_64(key.as_flattened()) as i16) / 32768.0
}
