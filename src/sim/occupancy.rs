//! Who may be close to a point, in one look. Most shots and most vehicles are close
//! to nobody, and so need no search of the [`Grid`](super::grid::Grid).

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::Team;

/// A unit is counted wherever its edge is within this distance.
pub const CLOSE_M: f32 = 9.0;
const CELL_M: f32 = 40.0;

/// A bit for each team that is there, and one that says that there are several units.
#[derive(Clone, Copy, Default)]
pub struct Crowd(u8);

impl Crowd {
    const SEVERAL: u8 = 1 << 2;

    fn add(&mut self, team: Team) {
        self.0 |= 1 << team as u8 | (u8::from(self.0 != 0) * Self::SEVERAL);
    }

    pub fn has(self, team: Team) -> bool {
        self.0 & 1 << team as u8 != 0
    }

    pub fn is_a_lone_unit_of(self, team: Team) -> bool {
        self.0 == 1 << team as u8
    }
}

#[derive(Default)]
pub struct Occupancy {
    /// The number of cells along a side, which is a power of two. Like the grid, it wraps round.
    side: u32,
    cells: Vec<Crowd>,
}

/// A sum of this size has no fraction, so its low bits are the cell's number. A cast is far slower.
fn cell(coordinate: f32) -> u32 {
    (coordinate * (1.0 / CELL_M) + (3 << 22) as f32).to_bits()
}

impl Occupancy {
    pub fn clear(&mut self, side: u32) {
        self.side = side;
        self.cells.clear();
        self.cells.resize((side * side) as usize, Crowd::default());
    }

    pub fn add(&mut self, team: Team, at: Vec2, radius_m: f32) {
        let reach_m = radius_m + CLOSE_M;
        let (west, north) = (cell(at.x - reach_m), cell(at.y - reach_m));
        // Three cells cover the largest unit. A span that ignores the place keeps the loops predictable.
        let span = if reach_m * 2.0 < CELL_M { 2 } else { 3 };
        for row in north..north + span {
            for column in west..west + span {
                let index = self.index(column, row);
                self.cells[index].add(team);
            }
        }
    }

    fn index(&self, column: u32, row: u32) -> usize {
        ((row & (self.side - 1)) * self.side + (column & (self.side - 1))) as usize
    }

    /// At least those units that are close.
    pub fn at(&self, at: Vec3) -> Crowd {
        let at = at.xz();
        self.cells[self.index(cell(at.x), cell(at.y))]
    }
}
