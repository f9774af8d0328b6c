//! Rain runs downhill and gathers into streams. A stream cuts in proportion to its slope and the
//! root of its flow, and drops what it carries where it slows; steep banks slide in after it.

use std::cmp::Reverse;
use std::f32::consts::FRAC_1_SQRT_2;

use super::{SCALE, SIDE, blurred};

const STORMS_PER_STEP: u8 = 2;
/// Nothing is cut below this, so coasts and beaches stay where they are.
const BASE_M: f32 = 3.0;
/// The share of the drop to the next sample that one sample's rain cuts in a storm. `MOST_CUT` caps
/// that share for any stream.
const CUT: f32 = 0.11;
const MOST_CUT: f32 = 0.9;
/// The soil that a stream can carry, in metres over one sample, per unit of flow and metre of drop.
const CAPACITY: f32 = 0.6;
/// The share of any excess that settles on each sample.
const SETTLING: f32 = 0.25;
/// Banks steeper than this rise over run lose this share of the excess in a storm.
const REPOSE: f32 = 0.75;
const SLIDE: f32 = 0.1;
/// Soil also creeps, by this share of the way to the level of its neighbours.
const CREEP: f32 = 0.06;

const ROW: isize = SIDE as isize;
/// Each neighbour's offset, and one over its distance in samples.
const NEIGHBOURS: [(isize, f32); 8] = [
    (-1, 1.0),
    (1, 1.0),
    (-ROW, 1.0),
    (ROW, 1.0),
    (-ROW - 1, FRAC_1_SQRT_2),
    (-ROW + 1, FRAC_1_SQRT_2),
    (ROW - 1, FRAC_1_SQRT_2),
    (ROW + 1, FRAC_1_SQRT_2),
];

/// Erodes the heights with `steps` rounds of storms. The map's edge must be under water.
pub fn weather(heights: &mut [f32], steps: u8) {
    let mut land: Vec<usize> = (0..heights.len()).filter(|&n| heights[n] > BASE_M).collect();
    for _ in 0..steps * STORMS_PER_STEP {
        // From the top down, so that a sample has all its water before it passes it on. Positive
        // floats sort as their bits do.
        land.sort_by_cached_key(|&n| Reverse(heights[n].to_bits()));
        let mut worn = heights.to_vec();
        storm(&mut worn, &land);
        // A stream wears its banks as well as its bed. Without that it would cut a slot one sample
        // wide, which stops every tank.
        let wear: Vec<f32> = heights.iter().zip(&worn).map(|(was, is)| was - is).collect();
        let (wear, crept) = (blurred(&wear), blurred(heights));
        for &n in &land {
            heights[n] = (heights[n] - wear[n] + (crept[n] - heights[n]) * CREEP).max(BASE_M);
        }
    }
}

fn storm(heights: &mut [f32], land: &[usize]) {
    let (mut flow, mut soil_m) = (vec![1.0f32; heights.len()], vec![0.0f32; heights.len()]);
    for &here in land {
        let (mut below, mut drop_m) = (here, 0.0);
        for (offset, nearness) in NEIGHBOURS {
            let there = here.wrapping_add_signed(offset);
            let fall_m = (heights[here] - heights[there]) * nearness;
            if fall_m > drop_m {
                below = there;
                drop_m = fall_m;
            }
        }
        if below == here {
            // A hollow silts up until the stream can leave it.
            heights[here] += soil_m[here].min(1.0);
            continue;
        }
        let spare_m = CAPACITY * flow[here] * drop_m - soil_m[here];
        let taken_m = if spare_m > 0.0 {
            let stream_m = (CUT * (flow[here].sqrt() - 1.0)).min(MOST_CUT) * drop_m;
            let slide_m = (drop_m - REPOSE * SCALE.cell_m).max(0.0) * SLIDE;
            (stream_m + slide_m).min(spare_m).min(heights[here] - BASE_M)
        } else {
            (spare_m * SETTLING).max(-0.5)
        };
        heights[here] -= taken_m;
        soil_m[below] += soil_m[here] + taken_m;
        flow[below] += flow[here];
    }
}
