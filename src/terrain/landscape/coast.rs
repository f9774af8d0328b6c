//! Where the land is. Each island grows outwards from a bent spine, never across the strait to a
//! neighbour or into the rim, until together they cover the share that was asked for.

use std::convert::identity;

use glam::Vec2;

use super::noise::Noise;
use super::{HALF_M, Landscape, SCALE, SIDE, places, share, smoothstep};
use crate::terrain::{Field, shore};

/// The width of open sea round the map. `HALF_STRAIT_M` is half the width between two islands.
const RIM_M: f32 = 110.0;
const HALF_STRAIT_M: f32 = 35.0;
/// Growth slows within this distance of the rim or a strait, which keeps the coast there from being
/// straight.
const SHYNESS_M: f32 = 260.0;
/// Each island is placed at whichever of this many random places is furthest from the others.
const TRIES: usize = 14;

struct Island {
    spine: [Vec2; 3],
    /// The island's width, as a share of the main island's.
    size: f32,
}

impl Island {
    fn distance(&self, at: Vec2) -> f32 {
        let [head, middle, tail] = self.spine;
        let squared = |end: Vec2| {
            let (along, off) = (end - middle, at - middle);
            (off - along * (off.dot(along) / along.length_squared()).clamp(0.0, 1.0))
                .length_squared()
        };
        squared(head).min(squared(tail)).sqrt()
    }
}

/// Lays out the islands. The first is long and wide enough for a battle of tanks, and the rest get
/// smaller.
fn islands(landscape: &Landscape) -> Vec<Island> {
    let mut dice = Noise::new(landscape.seed).fork(1);
    let mut islands: Vec<Island> = Vec::new();
    for number in 0..landscape.islands {
        let size = if number == 0 { 1.0 } else { 0.3 + 0.9 / f32::from(number + 1) };
        let (arm_m, spread_m) = match (number, landscape.islands) {
            (0, 1) => (700.0, 150.0),
            (0, _) => (640.0, 520.0),
            _ => (420.0 * size * size, 1120.0),
        };
        let mut sketch = || {
            let middle = dice.point() * spread_m;
            let along = dice.point().normalize() * arm_m;
            let bend = along.perp() * dice.roll() * 0.6;
            let spine = [middle + along + bend, middle, middle - along + bend];
            Island { spine: spine.map(|point| point.clamp_length_max(1150.0)), size }
        };
        let loneliness = |island: &Island| {
            let gaps = islands.iter().flat_map(|other| island.spine.map(|at| other.distance(at)));
            gaps.map(|gap_m| gap_m as u32).min()
        };
        islands.extend((0..TRIES).map(|_| sketch()).max_by_key(loneliness));
    }
    islands
}

/// How late a place becomes land as the islands grow.
fn lateness(islands: &[Island], at: Vec2, bent: Vec2) -> f32 {
    let (mut nearest_m, mut next_m, mut growth) = (f32::MAX, f32::MAX, 0.0);
    for island in islands {
        let distance_m = island.distance(bent);
        // A larger island claims more of the water between two.
        let claim_m = distance_m - island.size * 260.0;
        if claim_m < nearest_m {
            next_m = nearest_m;
            nearest_m = claim_m;
            growth = (distance_m + 120.0) / island.size;
        } else if claim_m < next_m {
            next_m = claim_m;
        }
    }
    // A square with round corners, half as bent as the islands.
    let squares = (at + bent) * (at + bent) * 0.25;
    let rim_m = HALF_M - squares.length().sqrt().max(at.abs().max_element()) - RIM_M;
    let strait_m = (next_m - nearest_m) * 0.5 - HALF_STRAIT_M;
    let freedom = |room_m: f32| smoothstep(room_m / SHYNESS_M).sqrt();
    growth / (freedom(rim_m) * freedom(strait_m) + 0.001)
}

/// Each sample's distance from the waterline: positive on land.
pub fn inland(landscape: &Landscape) -> Vec<f32> {
    let noise = Noise::new(landscape.seed).fork(2);
    let islands = islands(landscape);
    let rough = share(landscape.roughness);
    let late = |at: Vec2| {
        let bend = |key| noise.fork(key).layered(at / 760.0, 4, 0.26 + 0.36 * rough, identity);
        let bays = noise.layered(at / 520.0, 3, 0.3 + 0.45 * rough, identity);
        let bent = at + Vec2::new(bend(10), bend(11)) * 170.0;
        lateness(&islands, at, bent) * (1.0 + bays * (0.22 + 0.16 * rough))
    };
    let mut lateness: Vec<f32> = places().map(late).collect();

    let dry = lateness.len() * usize::from(landscape.land * Landscape::LAND_STEP_PERCENT) / 100;
    let waterline = *lateness.clone().select_nth_unstable_by(dry, f32::total_cmp).1;
    for late in &mut lateness {
        *late -= waterline;
    }
    shore::distances(&Field::new(SIDE, SIDE, SCALE.cell_m, lateness)).values().to_vec()
}
