//! Randomness keyed by (seed, unit, tick, purpose), so that no draw disturbs another.

use rand::Rng;
use rand_pcg::Pcg32;
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Tick, UnitId};

/// Append only: the numbers are part of the rules.
#[derive(Clone, Copy)]
pub enum Purpose {
    AimYaw = 0,
    AimPitch = 1,
    Circling = 2,
    Altitude = 3,
    Nerve = 4,
    Grudge = 5,
    Depth = 6,
    Flares = 7,
    Cloud = 8,
    Trade = 9,
}

/// A number from -1 to 1 that holds for `period` ticks. Units' periods start at different ticks.
pub fn held(seed: u64, unit: UnitId, tick: Tick, period: u32, purpose: Purpose) -> f32 {
    let spell = (tick.0 + u32::from(unit.0) * 37) / period;
    draw(seed, unit, spell, purpose)
}

/// A number from -1 to 1 that one unit always has for another.
pub fn towards(seed: u64, unit: UnitId, other: UnitId, purpose: Purpose) -> f32 {
    draw(seed, unit, other.0.into(), purpose)
}

/// Numbers from -1 to 1 that belong to one square of the sky.
pub fn of_square<const N: usize>(seed: u64, square: [i32; 2]) -> [f32; N] {
    let [x, z] = square.map(|n| u64::from(n as u16));
    let mut rng = keyed(seed, x << 32 | z << 8 | Purpose::Cloud as u64);
    [(); N].map(|()| rng.random::<f32>() * 2.0 - 1.0)
}

fn keyed(seed: u64, key: u64) -> Pcg32 {
    Pcg32::new(xxh3_64_with_seed(&key.to_le_bytes(), seed), 0)
}

fn draw(seed: u64, unit: UnitId, occasion: u32, purpose: Purpose) -> f32 {
    let key = u64::from(occasion) << 32 | u64::from(unit.0) << 8 | purpose as u64;
    keyed(seed, key).random::<f32>() * 2.0 - 1.0
}
