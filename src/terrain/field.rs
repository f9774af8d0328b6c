//! A grid of values over the map, and the ways of reading between them.

use glam::Vec2;
use prefetch_index::prefetch_index;

const STRIP_CELLS: usize = 7;

/// One row of a strip. Its last value is also the first of the next strip's row, so that a cell's
/// corners are never in two strips.
#[derive(Clone, Copy, Debug)]
#[repr(align(32))]
struct Row([f32; STRIP_CELLS + 1]);

/// Values on a square grid centred on the origin. Beyond its edge, the edge's values go on.
///
/// They are stored in narrow strips that run from north to south. What is near on the map is then
/// near in memory, which saves cache misses on a large map.
#[derive(Clone, Debug)]
pub struct Field {
    width: usize,
    depth: usize,
    cell_m: f32,
    /// The grid coordinates of the origin.
    centre: Vec2,
    rows: Vec<Row>,
}

impl Field {
    /// Takes the values from west to east, and then from north to south.
    pub(super) fn new(width: usize, depth: usize, cell_m: f32, values: Vec<f32>) -> Self {
        let centre = Vec2::new((width - 1) as f32, (depth - 1) as f32) * 0.5;
        let row = |west: usize, j: usize| {
            Row(std::array::from_fn(|i| values[j * width + (west + i).min(width - 1)]))
        };
        let mut rows = Vec::with_capacity(width.div_ceil(STRIP_CELLS) * depth);
        for west in (0..width).step_by(STRIP_CELLS) {
            rows.extend((0..depth).map(|j| row(west, j)));
        }
        Self { width, depth, cell_m, centre, rows }
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn depth(&self) -> usize {
        self.depth
    }

    pub fn cell_m(&self) -> f32 {
        self.cell_m
    }

    pub fn half_size(&self) -> Vec2 {
        self.centre * self.cell_m
    }

    pub fn get(&self, i: usize, j: usize) -> f32 {
        self.rows[self.row_of(i, j)].0[i % STRIP_CELLS]
    }

    fn row_of(&self, i: usize, j: usize) -> usize {
        i / STRIP_CELLS * self.depth + j
    }

    /// The values, in the order that [`Self::new`] takes.
    pub(super) fn values(&self) -> Vec<f32> {
        let mut values = Vec::with_capacity(self.width * self.depth);
        for j in 0..self.depth {
            values.extend((0..self.width).map(|i| self.get(i, j)));
        }
        values
    }

    /// The same grid with other values.
    pub(super) fn with(&self, values: Vec<f32>) -> Self {
        Self::new(self.width, self.depth, self.cell_m, values)
    }

    pub(super) fn set(&mut self, i: usize, j: usize, value: f32) {
        let row = self.row_of(i, j);
        self.rows[row].0[i % STRIP_CELLS] = value;
        if i > 0 && i.is_multiple_of(STRIP_CELLS) {
            self.rows[row - self.depth].0[STRIP_CELLS] = value;
        }
    }

    /// Where on the map a sample lies.
    pub fn position(&self, i: usize, j: usize) -> Vec2 {
        (Vec2::new(i as f32, j as f32) - self.centre) * self.cell_m
    }

    /// A value that none in a rectangle of the map exceeds.
    pub fn highest_in(&self, low: Vec2, high: Vec2) -> f32 {
        let inside = |at: Vec2| self.to_grid(at).clamp(Vec2::ZERO, self.centre * 2.0);
        let (first, last) = (inside(low).as_usizevec2(), inside(high).ceil().as_usizevec2());
        let column = |i| (first.y..=last.y).map(move |j| self.get(i, j));
        (first.x..=last.x).flat_map(column).fold(f32::MIN, f32::max)
    }

    pub(super) fn to_grid(&self, at: Vec2) -> Vec2 {
        at / self.cell_m + self.centre
    }

    /// A cell's north-west sample, and how far into the cell the point is.
    fn locate(&self, grid: Vec2) -> ([usize; 2], Vec2) {
        let grid = grid.clamp(Vec2::ZERO, self.centre * 2.0);
        let i = (grid.x as i32).min(self.width as i32 - 2);
        let j = (grid.y as i32).min(self.depth as i32 - 2);
        ([i as u32 as usize, j as u32 as usize], grid - Vec2::new(i as f32, j as f32))
    }

    #[inline(always)]
    fn corners(&self, [i, j]: [usize; 2]) -> [f32; 4] {
        let (row, west) = (self.row_of(i, j), i % STRIP_CELLS);
        let (Row(south), Row(north)) = (&self.rows[row + 1], &self.rows[row]);
        [north[west], north[west + 1], south[west], south[west + 1]]
    }

    /// Starts to load the values in the rectangle between two places into the processor's cache.
    #[inline(always)]
    pub(super) fn prefetch(&self, from: Vec2, to: Vec2) {
        let ([west, north], _) = self.locate(self.to_grid(from.min(to)));
        let ([east, south], _) = self.locate(self.to_grid(from.max(to)));
        for strip in west / STRIP_CELLS..east / STRIP_CELLS + 1 {
            // Two rows fill a cache line.
            let [first, last] = [north, south + 1].map(|j| strip * self.depth + j);
            (first..last).step_by(2).for_each(|row| prefetch_index(&self.rows, row));
            prefetch_index(&self.rows, last);
        }
    }

    pub(super) fn at_corner_in_grid(&self, grid: Vec2) -> f32 {
        let ([i, j], _) = self.locate(grid);
        self.get(i, j)
    }

    pub(super) fn smooth(&self, at: Vec2) -> f32 {
        let (cell, part) = self.locate(self.to_grid(at));
        let [nw, ne, sw, se] = self.corners(cell);
        let (north, south) = (nw + (ne - nw) * part.x, sw + (se - sw) * part.x);
        north + (south - north) * part.y
    }

    pub(super) fn on_triangles(&self, at: Vec2) -> f32 {
        self.on_triangles_in_grid(self.to_grid(at))
    }

    /// Each cell is two triangles, split from north-west to south-east.
    pub(super) fn on_triangles_in_grid(&self, grid: Vec2) -> f32 {
        let (cell, part) = self.locate(grid);
        let [nw, ne, sw, se] = self.corners(cell);
        if part.x > part.y {
            nw + (ne - nw) * part.x + (se - ne) * part.y
        } else {
            nw + (sw - nw) * part.y + (se - sw) * part.x
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_value_that_is_set_is_read_from_both_sides_at_any_width() {
        for width in 2..=STRIP_CELLS * 2 + 2 {
            let slope = |i: usize, j: usize| (i * 4 + j * 100) as f32;
            let mut field = Field::new(width, 3, 1.0, vec![0.0; width * 3]);
            let samples = || (0..3).flat_map(|j| (0..width).map(move |i| (i, j)));
            samples().for_each(|(i, j)| field.set(i, j, slope(i, j)));
            assert_eq!(field.values(), Vec::from_iter(samples().map(|(i, j)| slope(i, j))));
            for (i, j) in samples().filter(|&(i, j)| i + 1 < width && j < 2) {
                assert_eq!(field.smooth(field.position(i, j) + 0.5), slope(i, j) + 52.0);
            }
        }
    }
}
