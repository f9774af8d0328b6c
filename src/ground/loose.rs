//! Finds the soft rock and masonry that a breach has cut off from the ground.

use std::collections::BTreeSet;

use glam::{IVec3, Vec3};

use super::{Crater, Ground};

/// Matter is followed from stone to stone on a lattice this fine.
const STONE_M: f32 = 3.5;
/// A piece with more stones than this is taken to hold.
const MOST_STONES: usize = 2500;
/// A piece falls as balls of this radius.
const BOULDER_M: f32 = 8.5;
/// The last is tried first, since the ground is usually below.
const STEPS: [IVec3; 6] = [IVec3::Y, IVec3::X, IVec3::NEG_X, IVec3::Z, IVec3::NEG_Z, IVec3::NEG_Y];

type Stone = [i32; 3];

fn position(stone: Stone) -> Vec3 {
    IVec3::from(stone).as_vec3() * STONE_M
}

impl Ground<'_> {
    /// The craters that remove whatever hangs in the air round a new breach.
    pub fn loosened_by(self, breach: Crater) -> Vec<Crater> {
        let middle = (breach.centre() / STONE_M).round().as_ivec3();
        let reach = (breach.radius_m() / STONE_M) as i32 + 2;
        let span = || -reach..=reach;
        let around = span().flat_map(|y| span().flat_map(move |z| span().map(move |x| [x, y, z])));

        let (mut seen, mut boulders) = (BTreeSet::new(), Vec::<Crater>::new());
        let rim_m = breach.radius_m() - 1.0..breach.radius_m() + STONE_M * 1.75;
        for start in around.map(|offset| (middle + IVec3::from(offset)).to_array()) {
            let is_on_the_rim = rim_m.contains(&position(start).distance(breach.centre()));
            if !is_on_the_rim || seen.contains(&start) || !self.is_stone(start) {
                continue;
            }
            let (piece, is_held) = self.follow(start, &seen);
            for at in piece.iter().copied().map(position).filter(|_| !is_held) {
                let covers = |boulder: &Crater| boulder.centre().distance(at) < BOULDER_M - STONE_M;
                if !boulders.iter().any(covers) {
                    let boulder = Crater::new(at, BOULDER_M, breach.tick, breach.by);
                    boulders.push(boulder.falling());
                }
            }
            seen.extend(piece);
        }
        boulders
    }

    fn is_stone(self, stone: Stone) -> bool {
        self.distance_to_breakable(position(stone)) < 0.5
    }

    /// The stones that are joined to one, up to the first that rests on bedrock or was seen before.
    /// Also returns whether there was such a stone.
    fn follow(self, start: Stone, seen: &BTreeSet<Stone>) -> (BTreeSet<Stone>, bool) {
        let (mut piece, mut pending) = (BTreeSet::from([start]), vec![start]);
        while let Some(stone) = pending.pop() {
            let rests = self.distance_to_bedrock(position(stone)) < STONE_M;
            if rests || seen.contains(&stone) || piece.len() > MOST_STONES {
                return (piece, true);
            }
            for next in STEPS.map(|step| (IVec3::from(stone) + step).to_array()) {
                if !piece.contains(&next) && self.is_stone(next) {
                    piece.insert(next);
                    pending.push(next);
                }
            }
        }
        (piece, false)
    }
}
