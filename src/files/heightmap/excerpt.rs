//! Makes a battlefield of part of a larger map.

use glam::{UVec2, Vec2};
use image::imageops::{self, FilterType};
use image::{ImageBuffer, Luma};

use super::guess::{FREEBOARD_M, HEADROOM_M, SEA_DEPTH_M};
use crate::terrain::{HeightMap, MAX_SIDE, Scale};

/// Cells are kept between these sizes, as the built-in maps' are, unless that needs more samples
/// than `MOST_ADDED` and than the source has.
const CELL_M: (f32, f32) = (6.0, 15.0);
const MOST_ADDED: f32 = 1024.0;
const WIDEST_CELL_M: f32 = 200.0;
const HIGHEST_M: f32 = 9000.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Excerpt {
    /// The corners of the part that is wanted, in metres from the middle of the source.
    pub low: Vec2,
    pub high: Vec2,
    /// Its longer side in the game. Heights shrink with it.
    pub across_m: f32,
    /// In place of the source's own sea level.
    pub water_m: f32,
}

impl Excerpt {
    /// A square of the source at its true size.
    pub fn round(source: &HeightMap, centre: Vec2, side_m: f32) -> Self {
        let half = source.half_size().min(Vec2::splat(side_m * 0.5));
        let room = source.half_size() - half;
        let centre = centre.clamp(-room, room);
        let across_m = half.max_element() * 2.0;
        Self { low: centre - half, high: centre + half, across_m, water_m: source.scale.water_m }
    }

    pub fn true_across_m(&self) -> f32 {
        (self.high - self.low).max_element()
    }

    /// The sea keeps its depth, or a shrunken one would have no room for a submarine.
    pub fn cut_from(&self, source: &HeightMap) -> HeightMap {
        let last = UVec2::new(source.width as u32, source.depth as u32) - 1;
        let index = |at: Vec2| ((at + source.half_size()) / source.scale.cell_m).round().as_uvec2();
        let first = index(self.low).min(last - 1);
        let cells = index(self.high).clamp(first + 1, last) - first;
        let spacing_m = self.across_m / cells.max_element() as f32;
        let shrink = spacing_m / source.scale.cell_m;

        let flooded = Scale { water_m: self.water_m, ..source.scale };
        let height_m = |(i, j): (u32, u32)| match flooded
            .metres(source.samples[j as usize * source.width + i as usize])
        {
            dry_m @ 0.0.. => (FREEBOARD_M + dry_m * shrink).min(HIGHEST_M),
            wet_m => wet_m.max(-SEA_DEPTH_M * 2.0),
        };
        let places =
            (0..=cells.y).flat_map(|j| (0..=cells.x).map(move |i| (first.x + i, first.y + j)));
        let high_m = (places.clone().map(height_m).fold(0.0, f32::max) + HEADROOM_M).ceil();

        let most_cells = MOST_ADDED.max(cells.max_element() as f32);
        let cell_m = spacing_m.clamp(CELL_M.0, CELL_M.1).max(self.across_m / most_cells);
        let scale = Scale {
            cell_m: cell_m.min(WIDEST_CELL_M),
            low_m: -SEA_DEPTH_M * 2.5,
            high_m,
            water_m: 0.0,
        };
        let samples = places.map(|place| scale.sample(height_m(place))).collect();
        let (width, depth) = (cells.x as usize + 1, cells.y as usize + 1);
        resampled(HeightMap { width, depth, samples, scale }, Vec2::splat(spacing_m / scale.cell_m))
    }
}

/// Resamples a map whose cells are truly `stretch` times its square ones.
pub(super) fn stretched(mut map: HeightMap, stretch: Vec2) -> HeightMap {
    if stretch.abs_diff_eq(Vec2::ONE, 0.005) {
        return map;
    }
    let cells = Vec2::new(map.width as f32 - 1.0, map.depth as f32 - 1.0) * stretch;
    let coarser = (cells.max_element() / (MAX_SIDE - 1) as f32).max(1.0);
    map.scale.cell_m = (map.scale.cell_m * coarser).min(WIDEST_CELL_M);
    resampled(map, stretch / coarser)
}

/// Multiplies the number of cells each way.
fn resampled(map: HeightMap, by: Vec2) -> HeightMap {
    let old = UVec2::new(map.width as u32, map.depth as u32);
    let cells = ((old - 1).as_vec2() * by).round().as_uvec2();
    let new = (cells + 1).clamp(UVec2::splat(2), UVec2::splat(MAX_SIDE as u32));
    let picture = ImageBuffer::<Luma<u16>, _>::from_vec(old.x, old.y, map.samples);
    let picture = picture.expect("a map has a sample for each place");
    let samples = imageops::resize(&picture, new.x, new.y, FilterType::CatmullRom).into_vec();
    HeightMap { width: new.x as usize, depth: new.y as usize, samples, scale: map.scale }
}
