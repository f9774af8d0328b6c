//! A box along the axes.

use glam::Vec3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub low: Vec3,
    pub high: Vec3,
}

impl Bounds {
    pub fn of(points: impl IntoIterator<Item = Vec3>) -> Self {
        let nothing = Self { low: Vec3::MAX, high: Vec3::MIN };
        points.into_iter().fold(nothing, |bounds, at| bounds.union(Self { low: at, high: at }))
    }

    pub fn union(self, other: Self) -> Self {
        Self { low: self.low.min(other.low), high: self.high.max(other.high) }
    }

    pub fn widened(self, by_m: f32) -> Self {
        Self { low: self.low - by_m, high: self.high + by_m }
    }

    pub fn size(self) -> Vec3 {
        self.high - self.low
    }

    pub fn centre(self) -> Vec3 {
        self.low.midpoint(self.high)
    }

    pub fn contains(self, at: Vec3) -> bool {
        self.overlaps(Self { low: at, high: at })
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.low.cmple(other.high).all() && other.low.cmple(self.high).all()
    }

    /// The same box, from far below the sea to far above the hills.
    pub fn column(self) -> Self {
        Self { low: self.low.with_y(-1e6), high: self.high.with_y(1e6) }
    }

    /// The stretch of a segment, from 0 to 1, that lies inside.
    pub fn clip(self, from: Vec3, to: Vec3) -> Option<(f32, f32)> {
        if !self.overlaps(Self { low: from.min(to), high: from.max(to) }) {
            return None;
        }
        let (mut enter, mut leave) = (0.0, 1.0);
        for axis in (0..3).filter(|&axis| from[axis] != to[axis]) {
            let [a, b] = [self.low, self.high]
                .map(|side| (side[axis] - from[axis]) / (to[axis] - from[axis]));
            let (near, far) = if a < b { (a, b) } else { (b, a) };
            enter = if near > enter { near } else { enter };
            leave = if far < leave { far } else { leave };
        }
        (enter <= leave).then_some((enter, leave))
    }
}
