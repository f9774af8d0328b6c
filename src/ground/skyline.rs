//! For each small cell of the map, how high its land and props reach, and which props those are.
//!
//! Most questions about the ground are about a short step near one place, and this settles nearly all
//! of them with one look. It changes no answer. On a large map the cost is in cache misses, so each
//! patch keeps a summary of its cells in the table itself, which answers for most places.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{UVec2, Vec2};

use super::scenery::Column;
use super::{BAND_M, Ground, Scenery};

/// A cell knows of everything within this distance of it.
pub(super) const REACH_M: f32 = BAND_M;
const FINEST_CELL_M: f32 = 12.0;
/// A larger map gets larger cells.
const MOST_CELLS_A_SIDE: f32 = 4096.0;
/// Cells are worked out in squares of this many a side, when one of them is first asked about.
const PATCH_CELLS: u32 = 16;
/// A patch's summary has one height for each square of this many cells a side.
const BLOCK_CELLS: u32 = 4;
const BLOCKS_A_SIDE: u32 = PATCH_CELLS / BLOCK_CELLS;
/// This margin is more than rounding can take off a length.
const ROUNDING_M: f32 = 0.25;

#[derive(Clone, Debug)]
pub(super) struct Skyline {
    cell_m: f32,
    cells_per_m: f32,
    /// The north-west corner of the first cell.
    corner: Vec2,
    patches_a_side: UVec2,
    patches: Vec<OnceLock<Patch>>,
}

#[derive(Clone, Debug)]
struct Patch {
    /// The highest `top_m` in each block, rounded up.
    tops_m: [i16; (BLOCKS_A_SIDE * BLOCKS_A_SIDE) as usize],
    /// For each row, a bit for each cell that has columns.
    has_columns: [u16; PATCH_CELLS as usize],
    detail: Box<Detail>,
}

#[derive(Clone, Debug)]
struct Detail {
    cells: [Cell; (PATCH_CELLS * PATCH_CELLS) as usize],
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
struct Cell {
    top_m: f32,
    columns: Range<u16>,
}

/// What lies within [`REACH_M`] of a place.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    patch: &'a Patch,
    inside: UVec2,
}

fn block_of(inside: UVec2) -> usize {
    (inside.y / BLOCK_CELLS * BLOCKS_A_SIDE + inside.x / BLOCK_CELLS) as usize
}

impl<'a> Surroundings<'a> {
    fn cell(self) -> &'a Cell {
        &self.patch.detail.cells[(self.inside.y * PATCH_CELLS + self.inside.x) as usize]
    }

    /// A test from the summary alone. False means that it may or may not be.
    pub fn is_plainly_below(self, height_m: f32) -> bool {
        f32::from(self.patch.tops_m[block_of(self.inside)]) < height_m
    }

    /// Whether all land and solid props are lower than a height.
    pub fn is_below(self, height_m: f32) -> bool {
        self.is_plainly_below(height_m) || self.cell().top_m < height_m
    }

    pub fn columns(self) -> &'a [Column] {
        if self.patch.has_columns[self.inside.y as usize] >> self.inside.x & 1 == 0 {
            return &[];
        }
        let Range { start, end } = self.cell().columns;
        &self.patch.detail.columns[start.into()..end.into()]
    }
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
        Surroundings { patch: self.patches[self.place_of(patch)].get_or_init(chart), inside }
    }

    #[cold]
    fn chart(&self, ground: Ground, scenery: &Scenery, first: UVec2) -> Patch {
        let margin_m = REACH_M + ROUNDING_M;
        let corner_of = |cell: UVec2| self.corner + cell.as_vec2() * self.cell_m;
        let (low, high) = (corner_of(first) - margin_m, corner_of(first + PATCH_CELLS) + margin_m);
        let all: Vec<Column> = scenery.columns_round(ground, low, high).collect();
        let mut columns = Vec::new();
        let (mut tops_m, mut has_columns) = ([i16::MIN; _], [0; _]);
        let cells = std::array::from_fn(|n| {
            let inside = UVec2::new(n as u32 % PATCH_CELLS, n as u32 / PATCH_CELLS);
            let (low, high) = (corner_of(first + inside), corner_of(first + inside + 1));
            let is_near = |it: &&Column| {
                it.centre.distance(it.centre.clamp(low, high)) < it.radius_m + margin_m
            };
            let start = columns.len();
            columns.extend(all.iter().filter(is_near));
            let land_m = ground.terrain.heights().highest_in(low - margin_m, high + margin_m);
            let top_m = columns[start..].iter().map(|it: &Column| it.top_m).fold(land_m, f32::max);
            let top_m = top_m + ROUNDING_M;
            tops_m[block_of(inside)] = tops_m[block_of(inside)].max(top_m.ceil() as i16);
            has_columns[inside.y as usize] |= u16::from(columns.len() > start) << inside.x;
            Cell { top_m, columns: start as u16..columns.len() as u16 }
        });
        Patch { tops_m, has_columns, detail: Box::new(Detail { cells, columns }) }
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
