//! For each small cell of the map, how high its land and props reach, and which props those are.
//!
//! Most questions about the ground are about a short step near one place, and this settles nearly all
//! of them with one look. It changes no answer.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{UVec2, Vec2};

use super::scenery::Column;
use super::{BAND_M, Ground, Scenery};

/// A cell knows of everything within this distance of it.
pub(super) const REACH_M: f32 = BAND_M;
const FINEST_CELL_M: f32 = 12.0;
/// A larger map gets larger cells.
const MOST_CELLS_A_SIDE: f32 = 8192.0;
/// Cells are worked out in squares of this many a side, when one of them is first asked about.
const PATCH_CELLS: u32 = 16;
/// This margin is more than rounding can take off a length.
const ROUNDING_M: f32 = 0.25;

#[derive(Clone, Debug)]
pub(super) struct Skyline {
    cell_m: f32,
    cells_per_m: f32,
    /// The north-west corner of the first cell.
    corner: Vec2,
    patches_a_side: UVec2,
    patches: Vec<OnceLock<Box<Patch>>>,
}

#[derive(Clone, Debug)]
struct Patch {
    cells: [Cell; (PATCH_CELLS * PATCH_CELLS) as usize],
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
struct Cell {
    top_m: f32,
    columns: Range<u16>,
}

/// What lies within [`REACH_M`] of a place.
pub(super) struct Surroundings<'a> {
    /// No land or solid prop is higher.
    pub top_m: f32,
    pub columns: &'a [Column],
}

impl Skyline {
    pub fn new(half_size: Vec2) -> Self {
        let cell_m = FINEST_CELL_M.max(half_size.max_element() * 2.0 / MOST_CELLS_A_SIDE);
        let patch_m = cell_m * PATCH_CELLS as f32;
        // A rim of patches lies off the map, and stands for everything beyond it.
        let corner = -half_size - patch_m;
        let patches_a_side = (corner * -2.0 / patch_m).ceil().as_uvec2();
        let patches = vec![OnceLock::new(); patches_a_side.element_product() as usize];
        Self { cell_m, cells_per_m: cell_m.recip(), corner, patches_a_side, patches }
    }

    fn cell(&self, at: Vec2) -> UVec2 {
        let cell = ((at - self.corner) * self.cells_per_m).as_ivec2().as_uvec2();
        cell.min(self.patches_a_side * PATCH_CELLS - 1)
    }

    fn place_of(&self, patch: UVec2) -> usize {
        (patch.y * self.patches_a_side.x + patch.x) as usize
    }

    #[inline(always)]
    pub fn round(&self, ground: Ground, scenery: &Scenery, at: Vec2) -> Surroundings<'_> {
        let cell = self.cell(at);
        let (patch, inside) = (cell / PATCH_CELLS, cell % PATCH_CELLS);
        let chart = || self.chart(ground, scenery, patch * PATCH_CELLS);
        let patch = self.patches[self.place_of(patch)].get_or_init(chart);
        let Cell { top_m, columns } = &patch.cells[(inside.y * PATCH_CELLS + inside.x) as usize];
        let columns = &patch.columns[columns.start.into()..columns.end.into()];
        Surroundings { top_m: *top_m, columns }
    }

    #[cold]
    fn chart(&self, ground: Ground, scenery: &Scenery, first: UVec2) -> Box<Patch> {
        let margin_m = REACH_M + ROUNDING_M;
        let corner_of = |cell: UVec2| self.corner + cell.as_vec2() * self.cell_m;
        let (low, high) = (corner_of(first) - margin_m, corner_of(first + PATCH_CELLS) + margin_m);
        let all: Vec<Column> = scenery.columns_round(ground, low, high).collect();
        let mut columns = Vec::new();
        let cells = std::array::from_fn(|n| {
            let cell = first + UVec2::new(n as u32 % PATCH_CELLS, n as u32 / PATCH_CELLS);
            let (low, high) = (corner_of(cell), corner_of(cell + 1));
            let is_near = |it: &&Column| {
                it.centre.distance(it.centre.clamp(low, high)) < it.radius_m + margin_m
            };
            let start = columns.len();
            columns.extend(all.iter().filter(is_near));
            let land_m = ground.terrain.heights().highest_in(low - margin_m, high + margin_m);
            let top_m = columns[start..].iter().map(|it: &Column| it.top_m).fold(land_m, f32::max);
            Cell { top_m: top_m + ROUNDING_M, columns: start as u16..columns.len() as u16 }
        });
        Box::new(Patch { cells, columns })
    }

    /// Drops what is known about a rectangle of the map.
    pub fn forget(&mut self, low: Vec2, high: Vec2) {
        let on_the_map = |at: Vec2| self.cell(at.max(self.corner)) / PATCH_CELLS;
        let (first, last) = (on_the_map(low), on_the_map(high));
        for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
            let place = self.place_of(UVec2::new(x, y));
            self.patches[place] = OnceLock::new();
        }
    }
}
