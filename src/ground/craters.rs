//! What a battle has done to the ground. It is part of the world, and so it rewinds.

use glam::{IVec2, IVec3, Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::volume::BAND_M;

/// Past these, the oldest pit fills in and the oldest tree stands again. A breach never closes: at
/// their bound, nothing more breaks.
pub const MOST_PITS: usize = 128;
pub const MOST_BREACHES: usize = 256;
pub const MOST_FELLED: usize = 128;
pub const WIDEST_CRATER_M: f32 = 20.0;
const STEPS_PER_METRE: f32 = 4.0;
/// A pit is this share of its radius deep, up to `DEEPEST_PIT_M`.
const PIT_DEPTH: f32 = 0.3;
pub(super) const DEEPEST_PIT_M: f32 = 3.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Crater {
    at: IVec3,
    radius: u8,
    pub tick: u32,
    /// The number of the unit that made it.
    pub by: u16,
    /// What was here was not blasted away. It was cut loose, and fell.
    pub fell: bool,
}

impl Crater {
    pub fn new(at: Vec3, radius_m: f32, tick: u32, by: u16) -> Self {
        let at = (at * STEPS_PER_METRE).round().as_ivec3();
        Self { at, radius: (radius_m * STEPS_PER_METRE) as u8, tick, by, fell: false }
    }

    pub(super) fn falling(self) -> Self {
        Self { fell: true, ..self }
    }

    pub fn centre(&self) -> Vec3 {
        self.at.as_vec3() / STEPS_PER_METRE
    }

    pub fn radius_m(&self) -> f32 {
        f32::from(self.radius) / STEPS_PER_METRE
    }

    /// How far a pit has lowered the ground at a place.
    pub fn dip_m(&self, at: Vec2) -> f32 {
        let radius_m = self.radius_m();
        let inwards = 1.0 - at.distance_squared(self.centre().xz()) / (radius_m * radius_m);
        inwards.max(0.0) * (radius_m * PIT_DEPTH).min(DEEPEST_PIT_M)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FelledTree {
    /// Where the tree stood, in whole metres.
    pub foot: IVec2,
    /// The way that it fell, in whole metres from what felled it.
    pub away: [i8; 2],
    pub tick: u32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Craters {
    /// Bowls in open ground, from west to east.
    pits: Vec<Crater>,
    /// Holes in soft rock and walls, oldest first.
    breaches: Vec<Crater>,
    /// Oldest first.
    felled: Vec<FelledTree>,
}

impl Craters {
    pub const NONE: &Self = &Self { pits: Vec::new(), breaches: Vec::new(), felled: Vec::new() };

    pub fn pits(&self) -> &[Crater] {
        &self.pits
    }

    pub fn breaches(&self) -> &[Crater] {
        &self.breaches
    }

    pub fn felled(&self) -> &[FelledTree] {
        &self.felled
    }

    pub fn add_pit(&mut self, pit: Crater) {
        if self.pits.len() == MOST_PITS {
            let oldest = (0..MOST_PITS).min_by_key(|&place| self.pits[place].tick);
            self.pits.remove(oldest.unwrap_or(0));
        }
        self.pits.insert(self.pits.partition_point(|other| other.at.x <= pit.at.x), pit);
    }

    /// Adds them all or, if there is no room for them all, none. Returns which.
    pub fn add_breaches(&mut self, breaches: &[Crater]) -> bool {
        let has_room = self.breaches.len() + breaches.len() <= MOST_BREACHES;
        if has_room {
            self.breaches.extend_from_slice(breaches);
        }
        has_room
    }

    pub fn fell(&mut self, tree: FelledTree) {
        if self.felled.len() == MOST_FELLED {
            self.felled.remove(0);
        }
        self.felled.push(tree);
    }

    pub fn is_felled(&self, foot: Vec3) -> bool {
        self.felled.iter().any(|tree| tree.foot == foot.xz().as_ivec2())
    }

    /// How far the pits have lowered the ground at a place.
    pub fn dip_m(&self, at: Vec2) -> f32 {
        if self.pits.is_empty() {
            return 0.0;
        }
        let [west, east] =
            [-WIDEST_CRATER_M, WIDEST_CRATER_M].map(|m| ((at.x + m) * STEPS_PER_METRE) as i32);
        let (row, reach) = ((at.y * STEPS_PER_METRE) as i32, east - west);
        let first = self.pits.partition_point(|pit| pit.at.x < west);
        let near = self.pits[first..].iter().take_while(|pit| pit.at.x <= east);
        let near = near.filter(|pit| pit.at.z.abs_diff(row) < reach as u32);
        near.map(|pit| pit.dip_m(at)).fold(0.0, f32::max)
    }

    /// The signed distance to the nearest breach, which is negative inside one.
    pub(super) fn distance_to_a_breach(&self, at: Vec3) -> f32 {
        let distance = |breach: &Crater| breach.centre().distance(at) - breach.radius_m();
        self.breaches.iter().map(distance).fold(BAND_M, f32::min)
    }

    pub fn memory_bytes(&self) -> usize {
        size_of_val(&*self.pits) + size_of_val(&*self.breaches) + size_of_val(&*self.felled)
    }

    /// Whether a battle with this many units could have made these by a tick.
    pub fn is_sound(&self, units: usize, now: u32) -> bool {
        let is_sound = |crater: &Crater| {
            (1.0..=WIDEST_CRATER_M).contains(&crater.radius_m())
                && crater.centre().abs().max_element() < 1e6
                && usize::from(crater.by) < units
                && crater.tick <= now
        };
        self.pits.len() <= MOST_PITS
            && self.breaches.len() <= MOST_BREACHES
            && self.felled.len() <= MOST_FELLED
            && self.pits.is_sorted_by_key(|pit| pit.at.x)
            && self.pits.iter().chain(&self.breaches).all(is_sound)
    }
}
