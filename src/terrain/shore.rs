//! The signed distance to the waterline, in two passes over the grid.

use std::f32::consts::SQRT_2;

use super::Field;

/// The distance reported on a map with no shore at all.
const FAR_M: f32 = 10_000.0;

/// The distance to the waterline, which is positive where `heights` is below zero.
pub(super) fn distances(heights: &Field) -> Field {
    let width = heights.width();
    let depth = heights.depth();
    let levels = heights.values();
    let (side_m, slant_m) = (heights.cell_m(), SQRT_2 * heights.cell_m());
    let mut distance = vec![FAR_M; levels.len()];
    let mut relax = |i: usize, j: usize, sign: isize| {
        for (di, dj, gap_m) in
            [(-1, 0, side_m), (-1, -1, slant_m), (0, -1, side_m), (1, -1, slant_m)]
        {
            let other_i = i.wrapping_add_signed(di * sign);
            let other_j = j.wrapping_add_signed(dj * sign);
            if other_i >= width || other_j >= depth {
                continue;
            }
            let (index, other) = (j * width + i, other_j * width + other_i);
            let (here, there) = (levels[index], levels[other]);
            if (here < 0.0) == (there < 0.0) {
                distance[index] = distance[index].min(distance[other] + gap_m);
            } else {
                let to_waterline = gap_m * (here / (here - there)).abs();
                distance[index] = distance[index].min(to_waterline);
                distance[other] = distance[other].min(gap_m - to_waterline);
            }
        }
    };
    let samples = (0..depth).flat_map(|j| (0..width).map(move |i| (i, j)));
    for (i, j) in samples.clone() {
        relax(i, j, 1);
    }
    for (i, j) in samples.rev() {
        relax(i, j, -1);
    }
    heights.with(
        levels.iter().zip(distance).map(|(&level, m)| if level < 0.0 { m } else { -m }).collect(),
    )
}

#[cfg(test)]
mod tests {
    use glam::Vec2;

    use crate::terrain::{Realm, Terrain};

    #[test]
    fn a_round_island_is_as_far_as_geometry_says() {
        let terrain = Terrain::shaped(|at| (300.0 - at.length()) * 0.1);
        for step in 0..40 {
            let outward = Vec2::from_angle(step as f32 * 0.7);
            let truth = step as f32 * 10.0 - 150.0;
            let at = outward * (300.0 + truth);
            let found = terrain.shore_distance(at);
            assert!((found - truth).abs() < 3.0 + truth.abs() * 0.09, "{found} for {truth}");
            assert!(terrain.way_out(Realm::Sea, at).dot(outward) > 0.85);
        }
    }
}
