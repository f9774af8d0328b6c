//! Changing a terrain in place, in time that follows the size of the change and not of the map.

use glam::{UVec2, Vec2};

use super::{Field, Terrain, peaks, realm, shore};

/// The distance to the shore is kept right this far out from a change.
pub const SHORE_KEPT_M: f32 = 64.0;

/// A rectangle of samples, with both corners included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Patch {
    pub first: UVec2,
    pub last: UVec2,
}

impl Patch {
    pub fn union(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    pub fn size(self) -> UVec2 {
        self.last - self.first + 1
    }

    /// The patch's sample coordinates, row by row.
    pub fn samples(self) -> impl Iterator<Item = (usize, usize)> {
        (self.first.y..=self.last.y)
            .flat_map(move |j| (self.first.x..=self.last.x).map(move |i| (i as usize, j as usize)))
    }
}

impl Field {
    /// The samples of the square that reaches this far from a place.
    pub fn patch_around(&self, at: Vec2, reach_m: f32) -> Patch {
        let last = Vec2::new((self.width() - 1) as f32, (self.depth() - 1) as f32);
        let sample = |grid: Vec2| grid.clamp(Vec2::ZERO, last).as_uvec2();
        Patch {
            first: sample(self.to_grid(at - reach_m).floor()),
            last: sample(self.to_grid(at + reach_m).ceil()),
        }
    }

    pub fn widened(&self, patch: Patch, by_m: f32) -> Patch {
        let (first, last) = self.corners_of(patch);
        self.patch_around(first, by_m).union(self.patch_around(last, by_m))
    }

    pub fn corners_of(&self, Patch { first, last }: Patch) -> (Vec2, Vec2) {
        (
            self.position(first.x as usize, first.y as usize),
            self.position(last.x as usize, last.y as usize),
        )
    }

    /// Recomputes this field around `changed`. Each of its values must depend only on the heights
    /// within `reach_m`.
    fn derive_again(
        &mut self,
        heights: &Self,
        changed: Patch,
        reach_m: f32,
        derive: impl Fn(&Self) -> Self,
    ) {
        let kept = heights.widened(changed, reach_m);
        let seen = heights.widened(kept, reach_m);
        let size = seen.size().as_usizevec2();
        let first = seen.first.as_usizevec2();
        let window = seen.samples().map(|(i, j)| heights.get(i, j)).collect();
        let derived = derive(&Self::new(size.x, size.y, heights.cell_m(), window));
        for (i, j) in kept.samples() {
            self.set(i, j, derived.get(i - first.x, j - first.y));
        }
    }
}

impl Terrain {
    /// Swaps each listed sample, all within `patch`, with the map's own. Shore distances far from
    /// the shore are left stale, so a battle needs a terrain built afresh.
    pub fn exchange(&mut self, patch: Patch, samples: &mut [(usize, u16)]) {
        let Self { map, heights, peaks, shore, land_clearance, charts } = self;
        for (index, sample) in samples {
            std::mem::swap(&mut map.samples[*index], sample);
            heights.set(
                *index % map.width,
                *index / map.width,
                map.scale.metres(map.samples[*index]),
            );
        }
        let near = |far: Field| {
            far.with(far.values().iter().map(|m| m.clamp(-SHORE_KEPT_M, SHORE_KEPT_M)).collect())
        };
        peaks.derive_again(
            heights,
            patch,
            peaks::reach(heights) as f32 * heights.cell_m(),
            peaks::of,
        );
        shore.derive_again(heights, patch, SHORE_KEPT_M, |window| near(shore::distances(window)));
        if let Some(land_clearance) = land_clearance.get_mut() {
            land_clearance.derive_again(heights, patch, SHORE_KEPT_M, |window| {
                near(realm::land_clearance(window))
            });
        }
        *charts = Default::default();
    }
}

#[cfg(test)]
mod tests {
    use glam::Vec3;

    use super::*;

    #[test]
    fn a_hill_stops_rays_from_when_it_is_raised_until_it_is_undone() {
        let mut terrain = Terrain::shaped(|_| 10.0);
        let patch = terrain.heights.patch_around(Vec2::ZERO, 20.0);
        let mut hill: Vec<_> =
            patch.samples().map(|(i, j)| (j * terrain.map.width + i, u16::MAX)).collect();
        for is_open in [false, true] {
            terrain.exchange(patch, &mut hill);
            assert_eq!(
                terrain.in_sight(Vec3::new(-500.0, 90.0, 0.0), Vec3::new(500.0, 90.0, 0.0)),
                is_open
            );
            assert_eq!(terrain.peaks.values(), peaks::of(&terrain.heights).values());
        }
    }
}
