//! Which units are near a point, without looking at them all.
//!
//! The grid wraps round, so its size follows the number of units and not the map. It is built at
//! the start of a tick; units move under [`SLACK_M`] before the tick ends.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::occupancy::Occupancy;
use super::{Scenario, UnitId, World};

const CELL_M: f32 = 128.0;
const SLACK_M: f32 = 4.0;
const END: u16 = u16::MAX;

#[derive(Default)]
pub struct Grid {
    /// The number of cells along a side, which is a power of two.
    side: u32,
    /// The first unit in each cell. The rest are linked through `entries`.
    firsts: Vec<u16>,
    entries: Vec<(Vec2, u16)>,
    pub occupancy: Occupancy,
}

/// The offset keeps coordinates positive, so that the cast rounds down.
fn cell(coordinate: f32) -> u32 {
    (coordinate * (1.0 / CELL_M) + 4096.0) as u32
}

impl Grid {
    pub fn rebuild(&mut self, scenario: &Scenario, world: &World) {
        self.side = (world.units.len().isqrt() as u32 * 2).next_power_of_two().max(16);
        self.firsts.clear();
        self.firsts.resize((self.side * self.side) as usize, END);
        // An absent unit is infinitely far away, so that a search of every entry passes over it.
        self.entries.clear();
        self.entries.resize(world.units.len(), (Vec2::INFINITY, END));
        self.occupancy.clear(self.side * 2);
        for unit in world.living() {
            let at = unit.position.xz();
            let radius_m = scenario.kind(unit.id).radius_m + SLACK_M;
            self.occupancy.add(scenario.team(unit.id) as usize, at, radius_m);
            let index = self.index(cell(at.x), cell(at.y));
            self.entries[unit.id.slot()] = (at, self.firsts[index]);
            self.firsts[index] = unit.id.0;
        }
    }

    fn index(&self, column: u32, row: u32) -> usize {
        ((row & (self.side - 1)) * self.side + (column & (self.side - 1))) as usize
    }

    /// Like [`Self::near`], in an order that must not matter. With few units and a long reach, it is
    /// quicker to look at each unit than at each cell.
    pub fn near_in_any_order(&self, centre: Vec3, reach_m: f32, mut visit: impl FnMut(UnitId)) {
        let cells_a_side = reach_m * (2.0 / CELL_M) + 1.0;
        if self.entries.len() as f32 > cells_a_side * cells_a_side * 2.0 {
            return self.near(centre, reach_m, visit);
        }
        let reach_m = reach_m + SLACK_M;
        for (slot, (at, _)) in (0..).zip(&self.entries) {
            if at.distance_squared(centre.xz()) <= reach_m * reach_m {
                visit(UnitId(slot));
            }
        }
    }

    /// Visits, once each, at least those units within `reach_m` that were alive as the tick began.
    pub fn near(&self, centre: Vec3, reach_m: f32, mut visit: impl FnMut(UnitId)) {
        let (centre, reach_m) = (centre.xz(), reach_m + SLACK_M);
        let cells = |middle: f32| {
            let first = cell(middle - reach_m);
            first..(cell(middle + reach_m) + 1).min(first + self.side)
        };
        let columns = cells(centre.x);
        for row in cells(centre.y) {
            for column in columns.clone() {
                let mut slot = self.firsts[self.index(column, row)];
                while slot != END {
                    let (at, next) = self.entries[usize::from(slot)];
                    if at.distance_squared(centre) <= reach_m * reach_m {
                        visit(UnitId(slot));
                    }
                    slot = next;
                }
            }
        }
    }
}

/// Keeps the candidate with the least score, and of equals the lower id.
#[derive(Default)]
pub struct Best(Option<(f32, UnitId)>);

impl Best {
    pub fn would_take(&self, score: f32, id: UnitId) -> bool {
        self.0.is_none_or(|best| (score, id) < best)
    }

    pub fn offer(&mut self, score: f32, id: UnitId) {
        if self.would_take(score, id) {
            self.0 = Some((score, id));
        }
    }

    pub fn found(self) -> Option<(f32, UnitId)> {
        self.0
    }

    pub fn id(self) -> Option<UnitId> {
        self.0.map(|(_, id)| id)
    }
}
