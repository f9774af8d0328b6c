//! Routes round islands and cliffs, by A* on a coarse grid.
//!
//! The grid's connected regions are numbered once, so a goal with no route costs no search: it is
//! moved to where the region ends. Any other search stops after [`MOST_EXPANDED`] cells.

use glam::{IVec2, Vec2};
use pathfinding::directed::astar::astar;
use prefetch_index::prefetch_index;

use super::{Realm, Terrain};

const MOST_EXPANDED: u32 = 6000;
/// A larger map gets larger cells.
const MOST_CELLS_A_SIDE: f32 = 1536.0;
/// A cell is open if its centre has this many cells of room. That is over half a diagonal, so the
/// line between two open neighbours is open too.
const ROOM_CELLS: f32 = 0.72;
/// A step's cost along an axis and a diagonal.
const STRAIGHT: u32 = 10;
const SLANT: u32 = 14;
const STEPS: [(i32, i32); 8] =
    [(1, 0), (-1, 0), (0, 1), (0, -1), (1, 1), (-1, 1), (1, -1), (-1, -1)];
const CLOSED: u32 = 0;

#[derive(Clone, Debug)]
pub(super) struct Chart {
    cell_m: f32,
    /// Cells run from `-reach` to `reach`, with cell 0 on the origin.
    reach: IVec2,
    /// Each cell's region, from 1.
    regions: Vec<u32>,
}

impl Chart {
    fn new(terrain: &Terrain, realm: Realm) -> Self {
        let finest_m = match realm {
            Realm::Sea => 42.0f32,
            Realm::Land => 17.0,
        };
        let cell_m = finest_m.max(terrain.half_size().max_element() * 2.0 / MOST_CELLS_A_SIDE);
        let reach = (terrain.half_size() / cell_m).as_ivec2();
        let mut chart = Self { cell_m, reach, regions: Vec::new() };
        let is_open = |cell| terrain.room(realm, chart.centre(cell)) >= cell_m * ROOM_CELLS;
        chart.regions = chart.cells().map(|cell| u32::from(is_open(cell)) * u32::MAX).collect();

        let (mut region, mut flood) = (CLOSED, Vec::new());
        for seed in chart.cells() {
            region += u32::from(chart.region(seed) == u32::MAX);
            flood.push(seed);
            while let Some(cell) = flood.pop() {
                if let Some(index) = chart.index(cell).filter(|&n| chart.regions[n] == u32::MAX) {
                    chart.regions[index] = region;
                    flood.extend(STEPS.map(|step| cell + IVec2::from(step)));
                }
            }
        }
        chart
    }

    fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        let IVec2 { x: across, y: down } = self.reach;
        (-down..=down).flat_map(move |j| (-across..=across).map(move |i| IVec2::new(i, j)))
    }

    fn index(&self, cell: IVec2) -> Option<usize> {
        let (from_corner, width) = (cell + self.reach, self.reach.x * 2 + 1);
        cell.abs().cmple(self.reach).all().then(|| (from_corner.y * width + from_corner.x) as usize)
    }

    fn region(&self, cell: IVec2) -> u32 {
        self.index(cell).map_or(CLOSED, |index| self.regions[index])
    }

    fn centre(&self, cell: IVec2) -> Vec2 {
        cell.as_vec2() * self.cell_m
    }

    fn cell(&self, at: Vec2) -> IVec2 {
        (at / self.cell_m + 0.5).floor().as_ivec2()
    }

    /// The open cell at a place, or the nearest beside it.
    fn entry(&self, at: Vec2) -> Option<IVec2> {
        let cell = self.cell(at);
        let is_open = |cell: &IVec2| self.region(*cell) != CLOSED;
        let beside = STEPS.into_iter().map(|step| cell + IVec2::from(step)).filter(is_open);
        let nearest = || beside.min_by_key(|&cell| self.centre(cell).distance_squared(at) as u32);
        Some(cell).filter(is_open).or_else(nearest)
    }

    /// The first place on the line from `to` back to `start` that is in `start`'s region.
    fn last_reachable(&self, start: IVec2, to: Vec2) -> Vec2 {
        let (back, length_m) = (self.centre(start) - to).normalize_and_length();
        let line =
            (0..=(length_m / self.cell_m) as u32).map(|n| to + back * (n as f32 * self.cell_m));
        let mut reached = line.filter(|&at| self.region(self.cell(at)) == self.region(start));
        reached.next().unwrap_or(self.centre(start))
    }

    /// The cells from `start` to `goal`, or to the most promising cell if the search is cut short.
    /// Also returns how many cells were expanded. The way is at most `greed` times the shortest.
    fn search(&self, start: IVec2, goal: IVec2, greed: f32) -> (Vec<IVec2>, u32) {
        let onward = |&cell: &IVec2| {
            let steps = STEPS.into_iter().map(IVec2::from);
            steps
                .filter(move |&step| self.region(cell + step) != CLOSED)
                .map(move |step| (cell + step, if step.x * step.y == 0 { STRAIGHT } else { SLANT }))
        };
        let left = |&cell: &IVec2| {
            let gap = (goal - cell).abs().as_uvec2();
            let least = gap.max_element() * STRAIGHT + gap.min_element() * (SLANT - STRAIGHT);
            (least as f32 * greed) as u32
        };
        let mut expanded = 0;
        let found = astar(&start, onward, left, |&cell| {
            expanded += 1;
            cell == goal || expanded == MOST_EXPANDED
        });
        (found.map(|(cells, _)| cells).unwrap_or_default(), expanded)
    }
}

impl Terrain {
    fn chart(&self, realm: Realm) -> &Chart {
        self.charts[realm as usize].get_or_init(|| Chart::new(self, realm))
    }

    /// `to` if there is a route to it, or else the nearest reachable point on the line back to
    /// `from`.
    pub fn nearest_reachable(&self, realm: Realm, from: Vec2, to: Vec2) -> Vec2 {
        let chart = self.chart(realm);
        chart.entry(from).map_or(to, |start| chart.last_reachable(start, to))
    }

    /// Starts to load the region at a place into the processor's cache.
    pub fn prefetch_region(&self, realm: Realm, at: Vec2) {
        let chart = self.chart(realm);
        if let Some(index) = chart.index(chart.cell(at)) {
            prefetch_index(&chart.regions, index);
        }
    }

    pub fn connects(&self, realm: Realm, from: Vec2, to: Vec2) -> bool {
        let chart = self.chart(realm);
        let region = |at| chart.entry(at).map(|cell| chart.region(cell));
        region(from).is_some_and(|start| Some(start) == region(to))
    }

    /// The furthest corner of the route that can be reached in a straight line. `None` if the
    /// direct way is open, or if there is no route. With more `greed` than 1, the search is quicker
    /// and the route may be that many times the shortest.
    pub fn next_corner(&self, realm: Realm, from: Vec2, to: Vec2, greed: f32) -> Option<Vec2> {
        let chart = self.chart(realm);
        let start = chart.entry(from)?;
        let margin_m = (chart.cell_m * ROOM_CELLS * 0.8).min(self.room(realm, from) - 0.5);
        let is_open = |to: &Vec2| {
            let (course, length_m) = (*to - from).normalize_and_length();
            self.run(realm, from, course, margin_m, length_m) >= length_m
        };
        let goal = Some(chart.last_reachable(start, to)).filter(|goal| !is_open(goal))?;
        let (cells, _) = chart.search(start, chart.cell(goal), greed);
        let mut corners = cells.into_iter().skip(1).map(|cell| chart.centre(cell));
        let first = corners.next()?;
        Some(corners.take_while(is_open).last().unwrap_or(first))
    }

    /// Every corner of the route to a reachable place, from one search.
    pub fn corners(&self, realm: Realm, from: Vec2, to: Vec2) -> Vec<Vec2> {
        let chart = self.chart(realm);
        let is_open = |from: Vec2, to: Vec2| {
            let (course, length_m) = (to - from).normalize_and_length();
            self.run(realm, from, course, 0.0, length_m) >= length_m
        };
        let Some(start) = chart.entry(from).filter(|_| !is_open(from, to)) else {
            return Vec::new();
        };
        let mut corners: Vec<Vec2> = Vec::new();
        for step in chart.search(start, chart.cell(to), 1.0).0.windows(2) {
            if !is_open(corners.last().copied().unwrap_or(from), chart.centre(step[1])) {
                corners.push(chart.centre(step[0]));
            }
        }
        corners
    }

    /// Evenly spread places within `reach_m` of the origin, all in the region that has the most.
    pub fn main_region(&self, realm: Realm, reach_m: f32) -> Vec<Vec2> {
        let chart = self.chart(realm);
        let near =
            |&cell: &IVec2| chart.region(cell) != CLOSED && chart.centre(cell).length() < reach_m;
        let mut cells: Vec<IVec2> = chart.cells().filter(near).collect();
        cells.sort_by_key(|&cell| chart.region(cell));
        let regions = cells.chunk_by(|&a, &b| chart.region(a) == chart.region(b));
        let main = regions.max_by_key(|region| region.len()).unwrap_or_default();
        main.iter().map(|&cell| chart.centre(cell)).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The length of the way from corner to corner, which must stay in the realm, and its end.
    fn walk(terrain: &Terrain, realm: Realm, mut at: Vec2, to: Vec2) -> (f32, Vec2) {
        let mut length_m = 0.0;
        for _ in 0..40 {
            let last = || terrain.nearest_reachable(realm, at, to);
            let corner = terrain.next_corner(realm, at, to, 2.0).unwrap_or_else(last);
            assert!((0..50).all(|n| terrain.room(realm, at.lerp(corner, n as f32 / 50.0)) > 0.0));
            length_m += at.distance(corner);
            at = corner;
        }
        (length_m, at)
    }

    /// A ring 300 m across, open to the south or not at all.
    fn ring(gap: bool) -> impl Fn(Vec2) -> bool {
        move |at| (at.length() - 300.0).abs() < 40.0 && !(gap && at.y > 0.0 && at.x.abs() < 90.0)
    }

    #[test]
    fn a_route_leaves_a_bay_or_a_canyon_by_its_entrance() {
        for (realm, floor_m) in [(Realm::Sea, -30.0), (Realm::Land, 10.0)] {
            let terrain = Terrain::shaped(|at| if ring(true)(at) { 90.0 } else { floor_m });
            let goal = Vec2::new(0.0, -600.0);
            let (length_m, end) = walk(&terrain, realm, Vec2::new(0.0, -100.0), goal);
            assert!(end == goal && (1400.0..2100.0).contains(&length_m), "{realm:?} {length_m}");
        }
    }

    #[test]
    fn with_no_route_it_goes_as_near_as_it_can() {
        let terrain = Terrain::shaped(|at| if ring(false)(at) { 90.0 } else { -30.0 });
        let outside = Vec2::new(0.0, -800.0);
        assert!(!terrain.connects(Realm::Sea, outside, Vec2::ZERO));
        let (_, end) = walk(&terrain, Realm::Sea, outside, Vec2::ZERO);
        assert!((-430.0..-350.0).contains(&end.y), "{end}");
    }

    #[test]
    fn a_search_through_a_maze_stops_at_its_bound() {
        let is_wall = |at: Vec2| {
            let row = ((at.y + 1000.0) / 200.0) as i32;
            (at.y + 1000.0) % 200.0 < 20.0 && at.x * if row % 2 == 0 { 1.0 } else { -1.0 } < 850.0
        };
        let terrain = Terrain::shaped(|at| if is_wall(at) { 90.0 } else { 10.0 });
        let chart = terrain.chart(Realm::Land);
        let ends = [-890.0, 910.0].map(|z| Vec2::new(0.0, z));
        assert!(terrain.connects(Realm::Land, ends[0], ends[1]));
        let (cells, expanded) = chart.search(chart.cell(ends[0]), chart.cell(ends[1]), 1.0);
        assert!(expanded == MOST_EXPANDED && cells.len() > 1);
    }
}
