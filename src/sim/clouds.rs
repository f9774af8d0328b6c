//! Clouds hide what is in or behind them. There is one in most squares of an endless grid that
//! drifts with the wind, so they cost the world nothing.

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};

use super::{Tick, chance};

pub const WIND_MPS: Vec3 = Vec3::new(3.0, 0.0, -1.0);
const SQUARE_M: f32 = 720.0;
/// No cloud reaches lower.
const BASE_M: f32 = 165.0;

/// An ellipsoid, wholly inside its square.
#[derive(Clone, Copy, Debug)]
pub struct Cloud {
    pub square: IVec2,
    pub centre: Vec3,
    pub radii: Vec3,
}

impl Cloud {
    /// The point's distance from the centre in radii, which is under 1 inside the cloud.
    pub fn distance_in_radii(&self, point: Vec3) -> f32 {
        ((point - self.centre) / self.radii).length()
    }

    fn meets(&self, from: Vec3, to: Vec3) -> bool {
        let start = (from - self.centre) / self.radii;
        let path = (to - from) / self.radii;
        let nearest = (-start.dot(path) / (path.length_squared() + 1e-9)).clamp(0.0, 1.0);
        (start + path * nearest).length_squared() < 1.0
    }
}

/// The clouds of every square that touches a rectangle of the map.
pub fn over(seed: u64, seconds: f32, low: Vec2, high: Vec2) -> impl Iterator<Item = Cloud> {
    let drift = WIND_MPS * seconds;
    let [first, last] = [low, high].map(|at| ((at - drift.xz()) / SQUARE_M).floor().as_ivec2());
    let squares =
        (first.y..=last.y).flat_map(move |z| (first.x..=last.x).map(move |x| IVec2::new(x, z)));
    squares.filter_map(move |square| {
        let [odds, size, long, east, south, lift] = chance::of_square(seed, square.to_array());
        let radii = Vec3::new(1.0 + long * 0.2, 0.36, 1.0 - long * 0.2) * (95.0 + size * 35.0);
        let middle = (square.as_vec2() + 0.5) * SQUARE_M + Vec2::new(east, south) * 200.0;
        let centre = middle.extend(BASE_M + radii.y + 70.0 + lift * 70.0).xzy() + drift;
        (odds > -0.1).then_some(Cloud { square, centre, radii })
    })
}

pub fn between(seed: u64, now: Tick, from: Vec3, to: Vec3) -> bool {
    from.y.max(to.y) > BASE_M
        && over(seed, now.seconds(), from.min(to).xz(), from.max(to).xz())
            .any(|cloud| cloud.meets(from, to))
}
