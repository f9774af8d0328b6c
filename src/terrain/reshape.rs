//! Changing a terrain in place, in time that follows the size of the change and not of the map.

use glam::{UVec2, Vec2};

use super::{Field, Terrain, realm, shore};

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

    /// Row by row.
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
}

impl Terrain {
    /// Swaps each listed sample, all within `patch`, with the map's own. Far from the shore its
    /// distance, and the peaks everywhere, are left stale: a battle needs a terrain made afresh.
    pub fn exchange(&mut self, patch: Patch, samples: &mut [(usize, u16)]) {
        for (index, sample) in samples {
            std::mem::swap(&mut self.map.samples[*index], sample);
            self.heights.set(*index, self.map.scale.metres(self.map.samples[*index]));
        }
        let [kept, seen] = [1.0, 2.0].map(|n| self.heights.widened(patch, SHORE_KEPT_M * n));
        let (size, heights) =
            (seen.size().as_usizevec2(), seen.samples().map(|(i, j)| self.heights.get(i, j)));
        let window = Field::new(size.x, size.y, self.heights.cell_m(), heights.collect());
        let paste = |near: Field, whole: &mut Field| {
            for (i, j) in kept.samples() {
                let distance_m = near.get(i - seen.first.x as usize, j - seen.first.y as usize);
                whole.set(j * whole.width() + i, distance_m.clamp(-SHORE_KEPT_M, SHORE_KEPT_M));
            }
        };
        paste(shore::distances(&window), &mut self.shore);
        if let Some(footing) = self.footing.get_mut() {
            paste(realm::footing(&window), footing);
        }
        self.charts = Default::default();
    }
}
