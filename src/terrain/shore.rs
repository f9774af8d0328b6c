//! The signed distance to the waterline, in two passes over the grid.

use super::Field;

/// What a map with no shore at all reports.
const FAR_M: f32 = 10_000.0;

/// Positive where `heights` is below zero.
pub(super) fn distances(heights: &Field) -> Field {
    let (width, depth) = (heights.width(), heights.depth());
    let neighbour = |index: usize, (di, dj): (isize, isize)| {
        let i = (index % width).checked_add_signed(di).filter(|&i| i < width)?;
        let j = (index / width).checked_add_signed(dj).filter(|&j| j < depth)?;
        let cells = if di != 0 && dj != 0 { std::f32::consts::SQRT_2 } else { 1.0 };
        Some((j * width + i, cells * heights.cell_m()))
    };
    let height = |index: usize| heights.get(index % width, index / width);

    let mut distance = vec![FAR_M; width * depth];
    let mut relax = |index: usize, sign: isize| {
        for (di, dj) in [(-1, 0), (-1, -1), (0, -1), (1, -1)] {
            let Some((other, gap_m)) = neighbour(index, (di * sign, dj * sign)) else { continue };
            let (here, there) = (height(index), height(other));
            if (here < 0.0) == (there < 0.0) {
                distance[index] = distance[index].min(distance[other] + gap_m);
            } else {
                let to_waterline = gap_m * (here / (here - there)).abs();
                distance[index] = distance[index].min(to_waterline);
                distance[other] = distance[other].min(gap_m - to_waterline);
            }
        }
    };
    (0..width * depth).for_each(|index| relax(index, 1));
    (0..width * depth).rev().for_each(|index| relax(index, -1));

    let signed = distance.iter().enumerate().map(|(n, &m)| if height(n) < 0.0 { m } else { -m });
    Field::new(width, depth, heights.cell_m(), signed.collect())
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
