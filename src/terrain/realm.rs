//! Where a hull can go. Water and drivable ground are each a signed distance field, so one set of
//! rules steers boats, submarines and tanks.

use glam::Vec2;

use super::{Field, Terrain, shore};

/// Tracks climb no steeper than this rise over run, about 33°.
const STEEPEST: f32 = 0.65;
/// Ground lower than this is too wet for tracks.
const DRY_M: f32 = 0.4;
/// The shortest step in which a line is tested.
const STRIDE_M: f32 = 6.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Realm {
    Sea,
    Land,
}

/// The signed distance to the nearest cliff or water.
pub(super) fn land_clearance(heights: &Field) -> Field {
    let (width, depth) = (heights.width(), heights.depth());
    let hindrance = |index: usize| {
        let (i, j) = (index % width, index / width);
        // Take the steeper side along each axis, or the crest of a thin ridge would count as level.
        let rise = |i2, j2| (heights.get(i2, j2) - heights.get(i, j)).abs();
        let east = rise(i.saturating_sub(1), j).max(rise((i + 1).min(width - 1), j));
        let south = rise(i, j.saturating_sub(1)).max(rise(i, (j + 1).min(depth - 1)));
        let steep_m = Vec2::new(east, south).length() - STEEPEST * heights.cell_m();
        let wet_m = DRY_M - heights.get(i, j);
        if steep_m > wet_m { steep_m } else { wet_m }
    };
    let hindrances = (0..width * depth).map(hindrance).collect();
    shore::distances(&heights.with(hindrances))
}

impl Terrain {
    fn edges(&self, realm: Realm) -> &Field {
        match realm {
            Realm::Sea => &self.shore,
            Realm::Land => self.land_clearance.get_or_init(|| land_clearance(&self.heights)),
        }
    }

    /// The distance to the realm's edge, negative outside it.
    pub fn room(&self, realm: Realm, at: Vec2) -> f32 {
        self.edges(realm).smooth(at)
    }

    /// Starts to load the room between two places into the processor's cache.
    pub fn prefetch_room(&self, realm: Realm, from: Vec2, to: Vec2) {
        self.edges(realm).prefetch(from, to);
    }

    /// The direction in which the room grows fastest.
    pub fn way_out(&self, realm: Realm, at: Vec2) -> Vec2 {
        let edges = self.edges(realm);
        let rise = |axis: Vec2| {
            let step = axis * edges.cell_m() * 0.5;
            edges.smooth(at + step) - edges.smooth(at - step)
        };
        Vec2::new(rise(Vec2::X), rise(Vec2::Y)).normalize_or(Vec2::X)
    }

    /// How far a hull can run along a course, up to `most_m`, and keep its margin.
    pub fn run(&self, realm: Realm, from: Vec2, course: Vec2, margin_m: f32, most_m: f32) -> f32 {
        let (edges, mut run_m) = (self.edges(realm), 0.0);
        while run_m < most_m {
            let room_m = edges.smooth(from + course * run_m) - margin_m;
            if room_m < 0.0 {
                return run_m;
            }
            run_m += room_m.max(STRIDE_M);
        }
        most_m
    }
}
