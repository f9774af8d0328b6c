//! A model cut into the shards that it breaks into. Each shard hangs in a cage of eight nodes, and
//! bends as the cage does.

use glam::{BVec3, Vec3};

use crate::files::{Mesh, Paint};
use crate::view::Dice;

/// The longest side of a shard (`SHARD`) and of a triangle (`EDGE`), as shares of the unit's
/// radius.
const SHARD: f32 = 0.72;
const EDGE: f32 = 0.45;
/// A cage is at least this thick for its length, or it would fold through itself.
const STOUTNESS: f32 = 0.35;

type Face = ([Vec3; 3], Paint);

pub struct Shard {
    /// The mesh that the shard was cut from.
    pub mesh: usize,
    low: Vec3,
    pub size: Vec3,
    /// The shard's triangles, in the cage's own coordinates from 0 to 1.
    pub faces: Vec<Face>,
}

impl Shard {
    fn new(mesh: usize, faces: Vec<Face>) -> Self {
        let (low, high) = bounds(&faces);
        let size = (high - low).max(Vec3::splat((high - low).max_element() * STOUTNESS + 0.2));
        let low = low.midpoint(high) - size * 0.5;
        let caged = |(corners, paint): Face| (corners.map(|corner| (corner - low) / size), paint);
        Self { mesh, low, size, faces: faces.into_iter().map(caged).collect() }
    }

    /// The cage's nodes in the intact model. Bits 0, 1 and 2 of a node's index give its x, y and z.
    pub fn cage(&self) -> [Vec3; 8] {
        std::array::from_fn(|n| {
            self.low + self.size * Vec3::from(BVec3::new(n & 1 > 0, n & 2 > 0, n & 4 > 0))
        })
    }

    pub fn touches(&self, other: &Self) -> bool {
        self.low.cmple(other.low + other.size).all() && other.low.cmple(self.low + self.size).all()
    }
}

/// Maps a point in cage coordinates to its position in the deformed `cage`.
pub fn hung(cage: &[Vec3; 8], point: Vec3) -> Vec3 {
    let edge = |n: usize| cage[n].lerp(cage[n + 1], point.x);
    edge(0).lerp(edge(2), point.y).lerp(edge(4).lerp(edge(6), point.y), point.z)
}

pub fn cut(meshes: &[Mesh], parts: impl Iterator<Item = usize>, radius_m: f32) -> Vec<Shard> {
    let mut shards = Vec::new();
    for mesh in parts {
        let (mut coarse, mut faces) = (meshes[mesh].faces.clone(), Vec::new());
        while let Some(([a, b, c], paint)) = coarse.pop() {
            let turns = [[a, b, c], [b, c, a], [c, a, b]].into_iter();
            match turns.max_by(|p, q| p[0].distance(p[1]).total_cmp(&q[0].distance(q[1]))) {
                Some([a, b, c]) if a.distance(b) > radius_m * EDGE => {
                    coarse.extend([([a, a.midpoint(b), c], paint), ([a.midpoint(b), b, c], paint)]);
                }
                _ => faces.push(([a, b, c], paint)),
            }
        }
        split(faces, radius_m * SHARD, &mut Dice::new([mesh as u32]), &mut |faces| {
            shards.push(Shard::new(mesh, faces))
        });
    }
    shards
}

fn centre(([a, b, c], _): &Face) -> Vec3 {
    (a + b + c) / 3.0
}

fn bounds(faces: &[Face]) -> (Vec3, Vec3) {
    let corners = || faces.iter().flat_map(|(corners, _)| *corners);
    (corners().fold(Vec3::MAX, Vec3::min), corners().fold(Vec3::MIN, Vec3::max))
}

/// Splits faces into shards along slanting planes. Triangles stay whole, so the edges are jagged.
fn split(faces: Vec<Face>, longest_m: f32, dice: &mut Dice, keep: &mut impl FnMut(Vec<Face>)) {
    let (low, high) = bounds(&faces);
    let across = Vec3::AXES[(high - low).max_position()] + dice.offset() * 0.3;
    let (near, far): (Vec<_>, Vec<_>) =
        faces.iter().partition(|face| (centre(face) - low.midpoint(high)).dot(across) < 0.0);
    if (high - low).max_element() <= longest_m * 1.3 || near.is_empty() || far.is_empty() {
        keep(faces);
        return;
    }
    split(near, longest_m, dice, keep);
    split(far, longest_m, dice, keep);
}
