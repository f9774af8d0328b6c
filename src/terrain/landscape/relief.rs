//! Heights from the distance to the coast: a shelf of shallows, a beach, lowland, then ranges.

use std::convert::identity;

use glam::{FloatExt, Vec2};

use super::noise::Noise;
use super::{HALF_M, Landscape, SCALE, blurred, places, share, smoothstep};

const BEACH_M: f32 = 4.0;
/// The sea floor rises in reefs by up to this much.
const REEF_M: f32 = 24.0;
/// Hills approach this height and never reach it, so that no summit is cut flat.
const CEILING_M: f32 = 360.0;

pub fn heights(landscape: &Landscape, inland: &[f32]) -> Vec<f32> {
    let noise = Noise::new(landscape.seed).fork(3);
    let relief = share(landscape.relief);
    let rough = share(landscape.roughness);
    // A distance field has creases, which hills must not show.
    let rounded = (0..6).fold(inland.to_vec(), |field, _| blurred(&field));

    let land = |at: Vec2, inland_m: f32, rounded_m: f32| {
        let rise = |from_m: f32, over_m: f32| {
            let way = (rounded_m - from_m).max(0.0) / over_m;
            way / (1.0 + way * way).sqrt() * smoothstep(inland_m / 60.0)
        };
        let rolling = noise.fork(10).layered(at / 330.0, 4, 0.2 + 0.45 * rough, identity);
        let lowland_m = (10.0 + 26.0 * relief) * rise(20.0, 170.0) * (1.0 + 0.5 * rolling).max(0.1);
        // Ranges cover only part of the land, and leave the rest to tanks and bases.
        let range = smoothstep(0.42 + noise.fork(11).at(at / 820.0) * 1.1);
        let crests = |value: f32| 0.35 - value.abs();
        let ridges = noise.fork(12).layered(at / 480.0, 4, 0.15 + 0.45 * rough, crests);
        let hills_m = 470.0
            * relief
            * rise(30.0, 280.0)
            * rise(30.0, 90.0)
            * range
            * (0.8 + 0.85 * ridges).max(0.1);
        let above_m = lowland_m + hills_m;
        let eased = 1.0 + above_m * above_m / (CEILING_M * CEILING_M);
        (inland_m * 0.1).min(BEACH_M) + above_m / eased.sqrt()
    };
    let sea = |at: Vec2, out_m: f32| {
        let reef = 1.0 - noise.fork(13).layered(at / 300.0, 2, 0.5, f32::abs);
        let shelf = out_m * (1.0 + 0.35 * noise.fork(14).at(at / 420.0));
        let bed_m = (-shelf * (0.08 + shelf * 0.0013)).max(SCALE.low_m + REEF_M * reef.max(0.0));
        // The rim is all sea floor, so that no edge shows and copies of the map join.
        SCALE.low_m.lerp(bed_m, smoothstep((HALF_M - at.abs().max_element()) / 110.0))
    };
    let height = |(n, at)| match inland[n] {
        inland_m if inland_m > 0.0 => land(at, inland_m, rounded[n]),
        inland_m => sea(at, -inland_m),
    };
    places().enumerate().map(height).collect()
}
