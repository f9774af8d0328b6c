//! Islands from a short description: where each lies, and noise for everything else.

use fastnoise_lite::{FastNoiseLite, FractalType};
use glam::{FloatExt, Vec2};
use serde::Deserialize;

use super::{BadTerrain, HeightMap, Scale};

/// The sea floor rises in ridges by up to this share of its depth.
const REEF_SHARE: f32 = 0.36;

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Archipelago {
    seed: i32,
    side: u8,
    scale: Scale,
    islands: Vec<Mound>,
    /// Ground levelled for buildings.
    terraces: Vec<Mound>,
}

#[derive(Debug, Deserialize)]
#[serde(deny_unknown_fields)]
struct Mound {
    at: Vec2,
    radius_m: f32,
    height_m: f32,
}

impl Archipelago {
    pub fn generate(&self) -> Result<HeightMap, BadTerrain> {
        // The scale is checked first, since noise overflows far from the origin.
        self.scale.check()?;
        let noise = |offset: i32, wavelength_m: f32, fractal: FractalType| {
            let mut noise = FastNoiseLite::with_seed(self.seed.wrapping_add(offset));
            noise.set_frequency(Some(1.0 / wavelength_m));
            noise.set_fractal_type(Some(fractal));
            noise.set_fractal_octaves(Some(4));
            move |at: Vec2| noise.get_noise_2d(at.x, at.y)
        };
        let east = noise(0, 620.0, FractalType::FBm);
        let south = noise(7, 620.0, FractalType::FBm);
        let ridges = noise(14, 620.0, FractalType::Ridged);

        let side = usize::from(self.side);
        let Scale { cell_m, low_m, high_m, .. } = self.scale;
        let half_m = (side as f32 - 1.0) * cell_m * 0.5;
        let sample = |n: usize| {
            let at = Vec2::new((n % side) as f32, (n / side) as f32) * cell_m - half_m;
            let warped = at + Vec2::new(east(at), south(at)) * 150.0;
            let islands = self.islands.iter().map(|island| island.height(warped, ridges(at)));
            let reefs_m = (ridges(at * 2.6) * 0.5 + 0.5) * -low_m * REEF_SHARE;
            let natural = islands.fold(low_m + reefs_m, f32::max);
            let levelled = self.terraces.iter().fold(natural, |h, terrace| terrace.level(at, h));
            // The rim is all sea floor, so that no edge shows and copies of the map join.
            let inland = smoothstep((half_m - at.abs().max_element()) / 140.0);
            (f32::inverse_lerp(low_m, high_m, low_m.lerp(levelled, inland)) * 65535.0) as u16
        };
        let samples = (0..side * side).map(sample).collect();
        Ok(HeightMap { width: side, depth: side, samples, scale: self.scale })
    }
}

impl Mound {
    /// The height at a point: a shelf of shallows, then a beach, then ridged hills.
    fn height(&self, at: Vec2, ridge: f32) -> f32 {
        let inland_m = self.radius_m - at.distance(self.at);
        if inland_m < 0.0 {
            return inland_m * 0.075 - inland_m * inland_m * 0.0006;
        }
        let beach = (inland_m * 0.1).min(4.0);
        let rise = ((inland_m - 15.0) / self.radius_m).max(0.0);
        beach + self.height_m * rise.lerp(smoothstep(rise), 0.55) * (0.8 + 0.3 * ridge)
    }

    fn level(&self, at: Vec2, height: f32) -> f32 {
        height.lerp(self.height_m, smoothstep(2.0 - at.distance(self.at) / self.radius_m))
    }
}

pub(super) fn smoothstep(x: f32) -> f32 {
    let x = x.clamp(0.0, 1.0);
    x * x * (3.0 - 2.0 * x)
}
