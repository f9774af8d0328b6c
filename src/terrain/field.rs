//! A grid of values over the map, and the ways of reading between them.

use glam::Vec2;

/// Values on a square grid centred on the origin. Beyond its edge, the edge's values go on.
#[derive(Clone, Debug)]
pub struct Field {
    width: usize,
    depth: usize,
    cell_m: f32,
    /// The grid coordinates of the origin.
    centre: Vec2,
    values: Vec<f32>,
}

impl Field {
    pub(super) fn new(width: usize, depth: usize, cell_m: f32, values: Vec<f32>) -> Self {
        let centre = Vec2::new((width - 1) as f32, (depth - 1) as f32) * 0.5;
        Self { width, depth, cell_m, centre, values }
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
        self.values[j * self.width + i]
    }

    /// The values, row by row.
    pub(super) fn values(&self) -> &[f32] {
        &self.values
    }

    /// The same grid with other values.
    pub(super) fn with(&self, values: Vec<f32>) -> Self {
        Self { values, ..*self }
    }

    pub(super) fn set(&mut self, index: usize, value: f32) {
        self.values[index] = value;
    }

    /// Where on the map a sample lies.
    pub fn position(&self, i: usize, j: usize) -> Vec2 {
        (Vec2::new(i as f32, j as f32) - self.centre) * self.cell_m
    }

    /// A value that none in a rectangle of the map exceeds.
    pub fn highest_in(&self, low: Vec2, high: Vec2) -> f32 {
        let inside = |at: Vec2| self.to_grid(at).clamp(Vec2::ZERO, self.centre * 2.0);
        let (first, last) = (inside(low).as_usizevec2(), inside(high).ceil().as_usizevec2());
        let rows = (first.y..=last.y).map(|j| &self.values[j * self.width..][first.x..=last.x]);
        rows.flatten().copied().fold(f32::MIN, f32::max)
    }

    pub(super) fn to_grid(&self, at: Vec2) -> Vec2 {
        at / self.cell_m + self.centre
    }

    /// The index of a cell's north-west sample, and how far into the cell the point is.
    fn locate(&self, grid: Vec2) -> (usize, Vec2) {
        let grid = grid.clamp(Vec2::ZERO, self.centre * 2.0);
        let i = (grid.x as i32).min(self.width as i32 - 2);
        let j = (grid.y as i32).min(self.depth as i32 - 2);
        (j as usize * self.width + i as usize, grid - Vec2::new(i as f32, j as f32))
    }

    #[inline(always)]
    fn corners(&self, index: usize) -> [f32; 4] {
        let run = &self.values[index..index + self.width + 2];
        [run[0], run[1], run[self.width], run[self.width + 1]]
    }

    pub(super) fn at_corner_in_grid(&self, grid: Vec2) -> f32 {
        self.values[self.locate(grid).0]
    }

    pub(super) fn smooth(&self, at: Vec2) -> f32 {
        let (index, part) = self.locate(self.to_grid(at));
        let [nw, ne, sw, se] = self.corners(index);
        let (north, south) = (nw + (ne - nw) * part.x, sw + (se - sw) * part.x);
        north + (south - north) * part.y
    }

    pub(super) fn on_triangles(&self, at: Vec2) -> f32 {
        self.on_triangles_in_grid(self.to_grid(at))
    }

    /// Each cell is two triangles, split from north-west to south-east.
    pub(super) fn on_triangles_in_grid(&self, grid: Vec2) -> f32 {
        let (index, part) = self.locate(grid);
        let [nw, ne, sw, se] = self.corners(index);
        if part.x > part.y {
            nw + (ne - nw) * part.x + (se - ne) * part.y
        } else {
            nw + (sw - nw) * part.y + (se - sw) * part.x
        }
    }
}
