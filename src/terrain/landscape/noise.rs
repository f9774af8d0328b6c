//! Gradient noise and random numbers. They are written out here because a library may change its
//! output in any release, and a landscape code must always give the same map.

use glam::Vec2;

/// No gradient lies along an axis, where it would show the grid.
const GRADIENTS: [(f32, f32); 8] = [
    (0.92, 0.38),
    (0.38, 0.92),
    (-0.38, 0.92),
    (-0.92, 0.38),
    (-0.92, -0.38),
    (-0.38, -0.92),
    (0.38, -0.92),
    (0.92, -0.38),
];
/// Doubles the frequency and turns the grid, so that no two octaves line up.
const NEXT_OCTAVE: Vec2 = Vec2::new(1.6, 1.2);

#[derive(Clone, Copy)]
pub struct Noise(u32);

impl Noise {
    pub fn new(seed: u32) -> Self {
        Self(seed).fork(0)
    }

    /// Derives an independent generator from this one and a key.
    pub fn fork(self, key: u32) -> Self {
        let mut bits = self.0 ^ key.wrapping_add(1).wrapping_mul(0x9e37_79b9);
        bits = (bits ^ bits >> 16).wrapping_mul(0x7feb_352d);
        bits = (bits ^ bits >> 15).wrapping_mul(0x846c_a68b);
        Self(bits ^ bits >> 16)
    }

    /// A random number from -1 to 1.
    pub fn roll(&mut self) -> f32 {
        *self = self.fork(0);
        (self.0 >> 8) as f32 / (1 << 23) as f32 - 1.0
    }

    /// A random point within the unit circle.
    pub fn point(&mut self) -> Vec2 {
        loop {
            let point = Vec2::new(self.roll(), self.roll());
            if (0.001..1.0).contains(&point.length_squared()) {
                return point;
            }
        }
    }

    /// The noise at a point, from about -1 to 1, with features about 1 across.
    pub fn at(self, at: Vec2) -> f32 {
        // Shifted, so that the cast rounds down and no lattice point lies on the map's centre.
        let (x, y) = (at.x + 512.37, at.y + 512.61);
        let (i, j) = (x as u32, y as u32);
        let (x, y) = (x - i as f32, y - j as f32);
        let corner = |di: u32, dj: u32| {
            let (east, south) = GRADIENTS[(self.fork((j + dj) << 16 | (i + di)).0 >> 29) as usize];
            east * (x - di as f32) + south * (y - dj as f32)
        };
        let blend = |a: f32, b: f32, t: f32| a + (b - a) * t * t * (3.0 - 2.0 * t);
        blend(blend(corner(0, 0), corner(1, 0), x), blend(corner(0, 1), corner(1, 1), x), y) * 1.6
    }

    /// Ever finer layers, each `gain` times as strong as the last.
    pub fn layered(self, mut at: Vec2, octaves: u32, gain: f32, shape: impl Fn(f32) -> f32) -> f32 {
        let (mut sum, mut strength) = (0.0, 1.0);
        for octave in 0..octaves {
            sum += shape(self.fork(octave).at(at)) * strength;
            at = NEXT_OCTAVE.rotate(at);
            strength *= gain;
        }
        sum
    }
}
