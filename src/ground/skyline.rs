//! For each small cell of the map, how high its land and props reach, and which props those are.
//!
//! Most questions about the ground are about a short step near one place, or a line through open air,
//! and this settles nearly all of them. It changes no answer. On a large map the cost is in cache
//! misses, so a summary of the cells, small enough to stay in the cache, answers for most places.

use std::ops::Range;
use std::sync::OnceLock;

use glam::{BVec2, IVec2, UVec2, Vec2, Vec3, Vec3Swizzles};
use prefetch_index::prefetch_index;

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
/// A summary's heights are rounded up to this, so that each fits in a byte.
const SUMMARY_STEP_M: f32 = 4.0;
/// A longer line is not followed, as that would work out too many patches.
const LONGEST_LINE_M: f32 = 2000.0;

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
struct Detail {
    cells: [Cell; (PATCH_CELLS * PATCH_CELLS) as usize],
    columns: Vec<Column>,
}

#[derive(Clone, Debug)]
struct Cell {
    top_m: f32,
    columns: Range<u16>,
}

/// A patch's summary lies in the table itself.
#[derive(Clone, Debug)]
struct Patch {
    /// The highest `top_m` in each block, in steps. The greatest value stands for any height.
    tops: [i8; (BLOCKS_A_SIDE * BLOCKS_A_SIDE) as usize],
    /// A bit for each block that has columns.
    blocks_with_columns: u16,
    detail: Box<Detail>,
}

impl Patch {
    fn summing_up(detail: Detail) -> Self {
        let (mut tops, mut blocks_with_columns) = ([i8::MIN; _], 0);
        for (n, cell) in (0..).zip(&detail.cells) {
            let block = block_of(UVec2::new(n % PATCH_CELLS, n / PATCH_CELLS));
            tops[block] = tops[block].max((cell.top_m / SUMMARY_STEP_M).ceil() as i8);
            blocks_with_columns |= u16::from(!cell.columns.is_empty()) << block;
        }
        Self { tops, blocks_with_columns, detail: Box::new(detail) }
    }
}

fn block_of(inside: UVec2) -> usize {
    (inside.y / BLOCK_CELLS * BLOCKS_A_SIDE + inside.x / BLOCK_CELLS) as usize
}

/// What lies within [`REACH_M`] of a place.
#[derive(Clone, Copy)]
pub(super) struct Surroundings<'a> {
    patch: &'a Patch,
    inside: UVec2,
}

impl<'a> Surroundings<'a> {
    fn cell_index(self) -> usize {
        (self.inside.y * PATCH_CELLS + self.inside.x) as usize
    }

    fn cell(self) -> &'a Cell {
        &self.patch.detail.cells[self.cell_index()]
    }

    /// A test from the summary alone. False means that it may or may not be.
    pub fn is_plainly_below(self, height_m: f32) -> bool {
        let top = self.patch.tops[block_of(self.inside)];
        top < i8::MAX && f32::from(top) * SUMMARY_STEP_M < height_m
    }

    /// Whether all land and solid props are lower than a height.
    pub fn is_below(self, height_m: f32) -> bool {
        self.is_plainly_below(height_m) || self.cell().top_m < height_m
    }

    fn may_have_columns(self) -> bool {
        self.patch.blocks_with_columns >> block_of(self.inside) & 1 == 1
    }

    pub fn prefetch(self) {
        prefetch_index(&self.patch.detail.cells, self.cell_index());
    }

    pub fn columns(self) -> &'a [Column] {
        if !self.may_have_columns() {
            return &[];
        }
        let Range { start, end } = self.cell().columns;
        &self.patch.detail.columns[start.into()..end.into()]
    }
}

/// What a segment may meet.
#[derive(Clone, Copy)]
pub(super) struct Hazards {
    /// The share of the segment from which it may meet land.
    pub land: Option<f32>,
    /// The shares of the segment between which it may meet scenery.
    pub scenery: Option<(f32, f32)>,
}

impl Hazards {
    pub const NONE: Self = Self { land: None, scenery: None };
    pub const ALL: Self = Self { land: Some(0.0), scenery: Some((0.0, 1.0)) };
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
        self.round_cell(ground, scenery, self.cell(at))
    }

    #[inline(always)]
    fn round_cell(&self, ground: Ground, scenery: &Scenery, cell: UVec2) -> Surroundings<'_> {
        let (place, inside) = (self.place_of(cell / PATCH_CELLS), cell % PATCH_CELLS);
        let chart = || self.chart(ground, scenery, cell - inside);
        Surroundings { patch: self.patches[place].get_or_init(chart), inside }
    }

    /// Follows a segment from block to block of the summary.
    pub fn hazards(&self, ground: Ground, scenery: &Scenery, from: Vec3, to: Vec3) -> Hazards {
        let blocks_per_m = self.cells_per_m / BLOCK_CELLS as f32;
        let [start, end] = [from, to].map(|at| (at.xz() - self.corner) * blocks_per_m);
        let limit = (self.patches_a_side * BLOCKS_A_SIDE - 1).as_vec2();
        let is_charted = start.min(end).min_element() > 1.0 && start.max(end).cmplt(limit).all();
        let line = end - start;
        if !is_charted || line.abs().max_element() > LONGEST_LINE_M * blocks_per_m {
            return Hazards::ALL;
        }
        let (mut block, step) = (start.as_ivec2(), line.signum().as_ivec2());
        // These are shares of the segment: between two edges of blocks, and up to the next edges.
        let between = (line.abs() + 1e-6).recip();
        let mut edges = ((block + step.max(IVec2::ZERO)).as_vec2() - start).abs() * between;
        let (mut hazards, mut enter) = (Hazards::NONE, 0.0);
        loop {
            let leave = edges.min_element().min(1.0);
            let lowest_m = from.y + (to.y - from.y) * if to.y < from.y { leave } else { enter };
            let near = self.round_cell(ground, scenery, block.as_uvec2() * BLOCK_CELLS);
            if !near.is_plainly_below(lowest_m) {
                if hazards.land.is_none() {
                    hazards.land = Some(enter);
                    // The ground there is about to be read.
                    let [a, b] = [enter, leave].map(|share| from.lerp(to, share).xz());
                    ground.terrain.prefetch_heights(a, b);
                    ground.terrain.prefetch_peaks(a, b);
                }
                if near.may_have_columns() {
                    scenery.prefetch_plot(from.lerp(to, enter).xz());
                    hazards.scenery = Some((hazards.scenery.map_or(enter, |it| it.0), leave));
                }
            }
            if leave == 1.0 {
                return hazards;
            }
            let crosses = BVec2::new(edges.x < edges.y, edges.x >= edges.y);
            block += IVec2::select(crosses, step, IVec2::ZERO);
            edges += Vec2::select(crosses, between, Vec2::ZERO);
            enter = leave;
        }
    }

    #[cold]
    fn chart(&self, ground: Ground, scenery: &Scenery, first: UVec2) -> Patch {
        let margin_m = REACH_M + ROUNDING_M;
        let corner_of = |cell: UVec2| self.corner + cell.as_vec2() * self.cell_m;
        let (low, high) = (corner_of(first) - margin_m, corner_of(first + PATCH_CELLS) + margin_m);
        let all: Vec<Column> = scenery.columns_round(ground, low, high).collect();
        let mut columns = Vec::new();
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
            Cell { top_m: top_m + ROUNDING_M, columns: start as u16..columns.len() as u16 }
        });
        Patch::summing_up(Detail { cells, columns })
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
