//! A wreck as nodes and springs. Springs within a cage yield and stay bent, and springs between
//! cages snap.
//!
//! A collapse depends only on how the unit died. It is simulated once, on demand, and every frame
//! is kept, so any age is a lookup and it runs backwards as readily as forwards.

use glam::Vec3;

use super::shards::Shard;
use crate::ground::Ground;
use crate::view::effects::GRAVITY;
use crate::view::{Dice, ramp};

const STEP_S: f32 = 1.0 / 30.0;
const STEPS_A_FRAME: u32 = 2;
/// A wreck has come to rest, or vanished, by this age.
pub const SETTLED_S: f32 = 16.0;
/// A spring compressed by more than this share of its length stays partly shortened.
const YIELDS: f32 = 0.07;
const AIR_DRAG_HZ: f32 = 0.5;
const WATER_DRAG_HZ: f32 = 2.6;

/// How one kind of unit comes apart.
#[derive(Clone, Copy)]
pub struct Stiffness {
    /// How hard the body's shards are thrown. Fittings fly further.
    pub kick_mps: f32,
    /// The share of its height that a cage is crushed to, and over how long.
    pub squash: f32,
    pub crumples_s: f32,
    /// The longest that a shard floats.
    pub floats_s: f32,
}

struct Node {
    at: Vec3,
    velocity: Vec3,
    /// How far into the ground the node may go. A cage is larger than its shard, and a building's
    /// footings are buried.
    bedded_m: f32,
    floats_s: f32,
}

struct Spring {
    ends: [usize; 2],
    length_m: f32,
    /// How much the spring shortens in each step of the crumpling.
    shrink_m: f32,
    /// The stretch at which the spring snaps, if it joins two cages.
    snaps_m: Option<f32>,
}

/// A shard's first meeting with the ground or the sea.
pub struct Landing {
    pub age: f32,
    pub at: Vec3,
    pub speed_mps: f32,
}

pub struct Collapse {
    nodes: Vec<Node>,
    springs: Vec<Spring>,
    crumples_s: f32,
    frames: Vec<Vec<Vec3>>,
    pub landings: Vec<Option<Landing>>,
}

impl Collapse {
    /// `cages` are the shards' nodes in the world as the unit died. `heart` and `velocity` are the
    /// unit's centre and velocity at that moment.
    pub fn new(
        ground: Ground,
        shards: &[Shard],
        cages: &[[Vec3; 8]],
        (heart, velocity): (Vec3, Vec3),
        stiffness: Stiffness,
        mut dice: Dice,
    ) -> Self {
        let (mut nodes, mut springs) = (Vec::new(), Vec::new());
        for (shard, cage) in shards.iter().zip(cages) {
            let (first, centre) = (nodes.len(), cage.iter().sum::<Vec3>() / 8.0);
            let kick_mps = stiffness.kick_mps * dice.between(0.5, 1.3)
                + if shard.mesh == shards[0].mesh { 0.0 } else { 5.0 };
            let thrown =
                ((centre - heart).normalize_or_zero() + dice.offset() * 0.45 + Vec3::Y * 0.6)
                    * kick_mps;
            let spin = dice.offset() * kick_mps * 1.6 / shard.size.max_element();
            let floats_s = stiffness.floats_s * dice.between(0.3, 1.0);
            nodes.extend(cage.map(|at| Node {
                at,
                velocity: velocity * 0.8 + thrown + spin.cross(at - centre),
                bedded_m: (shard.size.min_element() * 0.25).max(floor_under(ground, at) - at.y),
                floats_s: floats_s * dice.between(0.6, 1.0),
            }));
            let dented = cage.map(|at| {
                (at - centre) * Vec3::new(0.92, stiffness.squash, 0.92)
                    + dice.offset() * shard.size.min_element() * 0.22
            });
            for (a, b) in (0..8).flat_map(|a| (0..a).map(move |b| (a, b))) {
                let length_m = cage[a].distance(cage[b]);
                let shrink_m =
                    (length_m - dented[a].distance(dented[b])) * STEP_S / stiffness.crumples_s;
                springs.push(Spring {
                    ends: [first + a, first + b],
                    length_m,
                    shrink_m,
                    snaps_m: None,
                });
            }
        }
        for (a, b) in (0..shards.len()).flat_map(|a| (0..a).map(move |b| (a, b))) {
            if shards[a].mesh == shards[b].mesh && shards[a].touches(&shards[b]) && dice.chance(0.6)
            {
                let mut pairs: Vec<[usize; 2]> =
                    (0..64).map(|n| [a * 8 + n / 8, b * 8 + n % 8]).collect();
                let gap_m = |[a, b]: [usize; 2]| nodes[a].at.distance(nodes[b].at);
                pairs.sort_by(|p, q| gap_m(*p).total_cmp(&gap_m(*q)));
                let snaps_m = Some(dice.between(0.05, 0.6));
                springs.extend(pairs[..3].iter().map(|&ends| Spring {
                    ends,
                    length_m: gap_m(ends),
                    shrink_m: 0.0,
                    snaps_m,
                }));
            }
        }
        let frames = vec![cages.concat()];
        let landings = shards.iter().map(|_| None).collect();
        Self { nodes, springs, crumples_s: stiffness.crumples_s, frames, landings }
    }

    /// Simulates onwards until the frames cover `age`.
    pub fn reach(&mut self, ground: Ground, age: f32) {
        while self.frames.len() < frame_at(age) as usize + 2 {
            for step in 0..STEPS_A_FRAME {
                self.step(
                    ground,
                    ((self.frames.len() as u32 - 1) * STEPS_A_FRAME + step) as f32 * STEP_S,
                );
            }
            self.frames.push(self.nodes.iter().map(|node| node.at).collect());
        }
    }

    /// A shard's cage at an age that has been reached.
    pub fn cage(&self, shard: usize, age: f32) -> [Vec3; 8] {
        let frame = frame_at(age);
        let from = &self.frames[frame as usize];
        let to = &self.frames[frame as usize + 1];
        std::array::from_fn(|n| from[shard * 8 + n].lerp(to[shard * 8 + n], frame.fract()))
    }

    pub fn centre(&self, shard: usize, age: f32) -> Vec3 {
        self.cage(shard, age).iter().sum::<Vec3>() / 8.0
    }

    fn step(&mut self, ground: Ground, age: f32) {
        let before: Vec<Vec3> = self.nodes.iter().map(|node| node.at).collect();
        for node in &mut self.nodes {
            let wet = ramp(node.at.y, 0.6, -0.6);
            let lift = 1.5 - ramp(age, node.floats_s, node.floats_s + 2.0) * 1.1;
            node.velocity += GRAVITY * (1.0 - wet * lift) * STEP_S;
            node.velocity *= 1.0 - (AIR_DRAG_HZ + wet * WATER_DRAG_HZ) * STEP_S;
            node.at += node.velocity * STEP_S;
        }
        for (n, node) in self.nodes.iter_mut().enumerate() {
            let floor_m = floor_under(ground, node.at) - node.bedded_m;
            if before[n].y > floor_m.max(0.0) && node.at.y <= floor_m.max(0.0) {
                self.landings[n / 8].get_or_insert(Landing {
                    age,
                    at: node.at.with_y(floor_under(ground, node.at).max(0.0)),
                    speed_mps: -node.velocity.y,
                });
            }
            if node.at.y < floor_m {
                // The ground grips, so that a shard topples and tumbles.
                node.at = before[n].lerp(node.at, 0.3).with_y(floor_m);
            }
        }
        let (nodes, crumpling) = (&mut self.nodes, age < self.crumples_s);
        self.springs.retain_mut(|spring| {
            let [a, b] = spring.ends;
            let (along, length_m) = (nodes[b].at - nodes[a].at).normalize_and_length();
            spring.length_m -= f32::from(crumpling) * spring.shrink_m;
            let stretch_m = length_m - spring.length_m;
            if spring.snaps_m.is_none() && stretch_m < -spring.length_m * YIELDS {
                spring.length_m += stretch_m * 0.3;
            }
            let pull = along * stretch_m * if spring.snaps_m.is_some() { 0.2 } else { 0.4 };
            nodes[a].at += pull;
            nodes[b].at -= pull;
            spring.snaps_m.is_none_or(|most_m| stretch_m < most_m)
        });
        for (node, was) in self.nodes.iter_mut().zip(before) {
            node.velocity = (node.at - was) / STEP_S;
        }
    }
}

fn frame_at(age: f32) -> f32 {
    age.clamp(0.0, SETTLED_S) / (STEP_S * STEPS_A_FRAME as f32)
}

/// A shard that has gone into a cave's side or a wall falls on there, and is not lifted to its top.
fn floor_under(ground: Ground, at: Vec3) -> f32 {
    let floor_m = ground.floor(at);
    if floor_m > at.y + 6.0 && ground.volume.is_near(at) { f32::MIN } else { floor_m }
}
