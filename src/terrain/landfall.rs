//! Finds the land on a map that may be nearly all sea.

use glam::Vec2;

use super::HeightMap;

/// A battle wants about this share of its ground to be dry.
const BEST_DRY_SHARE: f32 = 0.45;
/// Ground above this is of little use to one.
const TALL_M: f32 = 200.0;
const PROBES: u8 = 8;
const MOST_STEPS: f32 = 60.0;

impl HeightMap {
    /// The corners of the box round all the land, if there is any.
    pub fn land_bounds(&self) -> Option<(Vec2, Vec2)> {
        let place = |n: usize| Vec2::new((n % self.width) as f32, (n / self.width) as f32);
        let dry = (0..self.samples.len()).filter(|&n| self.scale.metres(self.samples[n]) > 0.0);
        let corners =
            dry.map(|n| place(n) * self.scale.cell_m - self.half_size()).map(|at| (at, at));
        corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))
    }

    /// The middle of the square with the best mix of low land and sea. Of equals it is the most central.
    pub fn best_coast(&self, side_m: f32) -> Vec2 {
        let room = (self.half_size() - side_m * 0.5).max(Vec2::ZERO);
        let steps =
            (room / (side_m * 0.25)).ceil().clamp(Vec2::ONE, Vec2::splat(MOST_STEPS)).as_ivec2();
        let grid = (-steps.y..=steps.y).flat_map(|j| (-steps.x..=steps.x).map(move |i| (i, j)));
        let centres = grid.map(|(i, j)| Vec2::new(i as f32, j as f32) / steps.as_vec2() * room);
        let misfit = |&centre: &Vec2| {
            let offset = |n: u8| ((f32::from(n) + 0.5) / f32::from(PROBES) - 0.5) * side_m;
            let probes =
                (0..PROBES * PROBES).map(|n| Vec2::new(offset(n % PROBES), offset(n / PROBES)));
            let heights = probes.map(|probe| self.nearest_height_m(centre + probe));
            let dry = heights.clone().filter(|&m| m > 0.0).count();
            let tall = heights.filter(|&m| m > TALL_M).count();
            let best = (BEST_DRY_SHARE * f32::from(PROBES * PROBES)) as usize;
            (dry == 0, dry.abs_diff(best) + tall, centre.length() as u32)
        };
        centres.min_by_key(misfit).unwrap_or_default()
    }

    fn nearest_height_m(&self, at: Vec2) -> f32 {
        let cell = ((at + self.half_size()) / self.scale.cell_m).round();
        let (i, j) = ((cell.x as usize).min(self.width - 1), (cell.y as usize).min(self.depth - 1));
        self.scale.metres(self.samples[j * self.width + i])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::terrain::Scale;

    #[test]
    fn an_island_in_the_corner_of_an_ocean_is_found() {
        let scale = Scale { cell_m: 100.0, low_m: -40.0, high_m: 100.0, water_m: 0.0 };
        let sample = |n: usize| if n % 501 > 400 && n / 501 > 450 { u16::MAX } else { 0 };
        let map = HeightMap {
            width: 501,
            depth: 501,
            samples: (0..501 * 501).map(sample).collect(),
            scale,
        };
        let (low, high) = (Vec2::new(15_100.0, 20_100.0), Vec2::splat(25_000.0));
        assert_eq!(map.land_bounds(), Some((low, high)));
        let coast = map.best_coast(4000.0);
        assert!(coast.distance(coast.clamp(low, high)) < 1000.0, "{coast}");
        assert!(map.nearest_height_m(coast - 1500.0) < 0.0, "it has sea too");
    }
}
