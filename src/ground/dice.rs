//! Repeatable random numbers, for whatever is outside a tick: what grows on the ground, cosmetic
//! effects, and the rival's tries.

use glam::Vec3;

pub struct Dice(u64);

impl Dice {
    pub fn new(key: impl IntoIterator<Item = u32>) -> Self {
        let mix = |seed, part: u32| xxhash_rust::xxh3::xxh3_64_with_seed(&part.to_le_bytes(), seed);
        Self(key.into_iter().fold(0, mix))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = xxhash_rust::xxh3::xxh3_64(&self.0.to_le_bytes());
        low + (high - low) * (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// Dice for one part of an effect, which may then use any number of rolls.
    pub fn fork(&mut self) -> Self {
        Self::new([self.between(0.0, 1.0).to_bits()])
    }

    pub fn one_of(&mut self, choices: std::ops::Range<usize>) -> usize {
        choices.start + self.between(0.0, choices.len() as f32 * 0.9999) as usize
    }

    pub fn pick<T>(&mut self, choices: impl IntoIterator<Item = T>) -> Option<T> {
        let choices: Vec<_> = choices.into_iter().collect();
        let chosen = self.one_of(0..choices.len());
        choices.into_iter().nth(chosen)
    }

    pub fn chance(&mut self, odds: f32) -> bool {
        self.between(0.0, 1.0) < odds
    }

    /// A point in the cube from -1 to 1.
    pub fn offset(&mut self) -> Vec3 {
        Vec3::from_array([(); 3].map(|()| self.between(-1.0, 1.0)))
    }
}
