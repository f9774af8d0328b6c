//! Which units are near a point, without looking at them all.
//!
//! The grid wraps round, so its size follows the number of units and not the map. It is built at
//! the start of a tick; units move under [`SLACK_M`] before the tick ends.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::occupancy::Occupancy;
use super::roster::Roster;
use super::{Scenario, UnitId, World};

const SLACK_M: f32 = 4.0;
const END: u16 = u16::MAX;

#[derive(Default)]
pub struct Grid {
    fine: Cells<128>,
    /// It serves searches that reach across many fine cells.
    coarse: Cells<1024>,
    pub occupancy: Occupancy,
    /// The radius of the largest unit.
    largest_m: f32,
}

impl Grid {
    pub fn rebuild(&mut self, scenario: &Scenario, world: &World) {
        let side = (world.units.len().isqrt() as u32 * 2).next_power_of_two().max(16);
        self.fine.clear(side, world.units.len());
        self.coarse.clear(side / 4, world.units.len());
        self.occupancy.clear(side * 2);
        let Roster { summaries, largest_m, .. } = scenario.roster();
        self.largest_m = *largest_m;
        for unit in world.living() {
            let (at, summary) = (unit.position.xz(), summaries[unit.id.slot()]);
            self.occupancy.add(summary.team, at, summary.kind(scenario).radius_m + SLACK_M);
            self.fine.add(unit.id, at);
            self.coarse.add(unit.id, at);
        }
    }

    /// Visits, once each, at least those units within `reach_m` that were alive as the tick began.
    pub fn near(&self, centre: Vec3, reach_m: f32, visit: impl FnMut(UnitId)) {
        self.fine.near(centre.xz(), reach_m + SLACK_M, visit);
    }

    /// Like [`Self::near`], with the reach measured to each unit's edge.
    pub fn touching(&self, centre: Vec3, reach_m: f32, visit: impl FnMut(UnitId)) {
        self.near(centre, reach_m + self.largest_m, visit);
    }

    /// Like [`Self::near`], in an order that must not matter. It is quicker for a long reach.
    pub fn near_in_any_order(&self, centre: Vec3, reach_m: f32, visit: impl FnMut(UnitId)) {
        self.coarse.near(centre.xz(), reach_m + SLACK_M, visit);
    }
}

#[derive(Default)]
struct Cells<const CELL_M: u32> {
    /// The number of cells along a side, which is a power of two.
    side: u32,
    /// The first unit in each cell. The rest are linked through `entries`.
    firsts: Vec<u16>,
    entries: Vec<(Vec2, u16)>,
}

impl<const CELL_M: u32> Cells<CELL_M> {
    /// The offset keeps coordinates positive, so that the cast rounds down.
    fn cell(coordinate: f32) -> u32 {
        (coordinate * (1.0 / CELL_M as f32) + 4096.0) as u32
    }

    fn clear(&mut self, side: u32, units: usize) {
        self.side = side;
        self.firsts.clear();
        self.firsts.resize((side * side) as usize, END);
        self.entries.resize(units, (Vec2::ZERO, END));
    }

    fn add(&mut self, id: UnitId, at: Vec2) {
        let index = self.index(Self::cell(at.x), Self::cell(at.y));
        self.entries[id.slot()] = (at, self.firsts[index]);
        self.firsts[index] = id.0;
    }

    fn index(&self, column: u32, row: u32) -> usize {
        ((row & (self.side - 1)) * self.side + (column & (self.side - 1))) as usize
    }

    fn near(&self, centre: Vec2, reach_m: f32, mut visit: impl FnMut(UnitId)) {
        let cells = |middle: f32| {
            let first = Self::cell(middle - reach_m);
            first..(Self::cell(middle + reach_m) + 1).min(first + self.side)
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
