//! A mission's shapes as signed distances, in sparse chunks of voxels.
//!
//! Shapes that lie near each other share a region, which is a grid of chunks. A chunk is filled when
//! it is first read, and one that no surface comes near keeps a single voxel.

use std::sync::{Arc, OnceLock};

use glam::{IVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::shapes::{Segment, bumps};
use super::{Bounds, Shape, ShapeKind};

pub const VOXEL_M: f32 = 2.0;
/// Distances are known this far from a surface, and stay at this value beyond.
pub const BAND_M: f32 = 7.9;
const STEPS_PER_METRE: f32 = 16.0;
const CHUNK_CELLS: i32 = 8;
const CHUNK_M: f32 = VOXEL_M * CHUNK_CELLS as f32;
/// A chunk repeats its neighbours' first voxels, so that a reading needs only one chunk.
const SIDE: usize = CHUNK_CELLS as usize + 1;

pub const MOST_SHAPES: usize = 100;
const MOST_SEGMENTS: usize = 400;
const MOST_AREA_M2: f32 = 1_500_000.0;
const MOST_CHUNKS: f32 = 500_000.0;

/// The three distances that a voxel holds. Each is negative inside.
#[derive(Clone, Copy)]
pub enum Layer {
    /// What caves have dug out of the height field.
    Hollow,
    Bedrock,
    Breakable,
}

/// A signed byte for each [`Layer`], from the lowest up.
type Voxel = u32;

impl Layer {
    #[inline(always)]
    fn steps(self, voxel: Voxel) -> f32 {
        f32::from((voxel >> (self as u32 * 8)) as i8)
    }
}

#[derive(Debug)]
enum Chunk {
    Uniform(Voxel),
    Mixed(Box<[Voxel; SIDE * SIDE * SIDE]>),
}

#[derive(Debug)]
struct Region {
    bounds: Bounds,
    /// In the order of the shapes.
    segments: Vec<Segment>,
    size: IVec3,
    chunks: Vec<OnceLock<Chunk>>,
}

#[derive(Debug, thiserror::Error)]
pub enum BadShapes {
    #[error("shape {0}: {1}")]
    Shape(usize, String),
    #[error("there are more than {MOST_SHAPES} shapes, or {MOST_SEGMENTS} straight pieces of them")]
    Count,
    #[error("the shapes have {0:.0} m² of surface, and may have {MOST_AREA_M2}")]
    Area(f32),
    #[error("shapes that touch each other are spread over more than 2 km³")]
    Spread,
}

/// It is stored as its shapes, and its copies share their chunks.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(try_from = "Vec<Shape>", into = "Vec<Shape>")]
pub struct Volume {
    shapes: Vec<Shape>,
    regions: Arc<[Region]>,
    /// The bounds of each segment that adds rock or masonry, and whether that can break.
    solids: Arc<[(Bounds, bool)]>,
}

impl From<Volume> for Vec<Shape> {
    fn from(volume: Volume) -> Self {
        volume.shapes
    }
}

impl TryFrom<Vec<Shape>> for Volume {
    type Error = BadShapes;

    fn try_from(shapes: Vec<Shape>) -> Result<Self, BadShapes> {
        if shapes.len() > MOST_SHAPES {
            return Err(BadShapes::Count);
        }
        for (number, shape) in (1..).zip(&shapes) {
            shape.check().map_err(|why| BadShapes::Shape(number, why))?;
        }
        let formed = shapes.iter().filter(|shape| shape.kind != ShapeKind::Lamp);
        let segments: Vec<_> = formed.flat_map(Segment::all_of).collect();
        let area_m2 = segments.iter().map(Segment::area_m2).sum();
        let groups = grouped(segments.iter().map(|it| it.bounds.widened(BAND_M + VOXEL_M)));
        let chunks: f32 =
            groups.iter().map(|it| (it.size() / CHUNK_M + 2.0).element_product()).sum();
        match () {
            () if segments.len() > MOST_SEGMENTS => return Err(BadShapes::Count),
            () if area_m2 > MOST_AREA_M2 => return Err(BadShapes::Area(area_m2)),
            () if chunks > MOST_CHUNKS => return Err(BadShapes::Spread),
            () => {}
        }
        let solids = segments.iter().filter(|it| it.kind.is_solid());
        Ok(Self {
            regions: groups.into_iter().map(|bounds| Region::new(bounds, &segments)).collect(),
            solids: solids.map(|it| (it.bounds, it.kind.can_break())).collect(),
            shapes,
        })
    }
}

/// Joins boxes until no two overlap.
fn grouped(boxes: impl Iterator<Item = Bounds>) -> Vec<Bounds> {
    let mut groups: Vec<Bounds> = Vec::new();
    for mut bounds in boxes {
        while let Some(place) = groups.iter().position(|other| other.overlaps(bounds)) {
            bounds = bounds.union(groups.remove(place));
        }
        groups.push(bounds);
    }
    groups
}

impl Region {
    fn new(bounds: Bounds, all: &[Segment]) -> Self {
        let size = (bounds.size() / CHUNK_M).as_ivec3() + 1;
        let segments = all.iter().copied().filter(|it| it.bounds.overlaps(bounds)).collect();
        let chunks = (0..size.element_product()).map(|_| OnceLock::new()).collect();
        Self { bounds, segments, size, chunks }
    }

    fn chunk(&self, place: IVec3) -> &Chunk {
        let index = (place.z * self.size.y + place.y) * self.size.x + place.x;
        self.chunks[index as usize].get_or_init(|| self.fill(place))
    }

    fn fill(&self, place: IVec3) -> Chunk {
        let low = self.bounds.low + place.as_vec3() * CHUNK_M;
        let reach = Bounds { low, high: low + CHUNK_M }.widened(BAND_M);
        let near: Vec<_> = self.segments.iter().filter(|it| it.bounds.overlaps(reach)).collect();
        if near.is_empty() {
            return Chunk::Uniform(voxel_at(&near, low));
        }
        let voxels: [Voxel; SIDE * SIDE * SIDE] = std::array::from_fn(|n| {
            let cell =
                Vec3::new((n % SIDE) as f32, (n / SIDE % SIDE) as f32, (n / SIDE / SIDE) as f32);
            voxel_at(&near, low + cell * VOXEL_M)
        });
        match voxels.iter().all(|voxel| *voxel == voxels[0]) {
            true => Chunk::Uniform(voxels[0]),
            false => Chunk::Mixed(Box::new(voxels)),
        }
    }

    /// The distances in some layers, read between the eight voxels round a point.
    #[inline(always)]
    fn read<const N: usize>(&self, layers: [Layer; N], at: Vec3) -> [f32; N] {
        let grid = (at - self.bounds.low) / VOXEL_M;
        let cell = grid.as_ivec3();
        // No coordinate is negative here, and a division is cheaper for knowing that.
        let whole = cell.as_uvec3();
        let voxels = match self.chunk((whole / CHUNK_CELLS as u32).as_ivec3().min(self.size - 1)) {
            Chunk::Uniform(voxel) => return layers.map(|it| it.steps(*voxel) / STEPS_PER_METRE),
            Chunk::Mixed(voxels) => voxels,
        };
        let inside = (whole % CHUNK_CELLS as u32).as_usizevec3();
        let near = &voxels[(inside.z * SIDE + inside.y) * SIDE + inside.x..];
        let near = &near[..SIDE * SIDE + SIDE + 2];
        let part = grid - cell.as_vec3();
        let mix = |a: f32, b: f32, share: f32| a + (b - a) * share;
        layers.map(|layer| {
            let row = |n: usize| mix(layer.steps(near[n]), layer.steps(near[n + 1]), part.x);
            let sheet = |n: usize| mix(row(n), row(n + SIDE), part.y);
            mix(sheet(0), sheet(SIDE * SIDE), part.z) / STEPS_PER_METRE
        })
    }
}

fn voxel_at(segments: &[&Segment], at: Vec3) -> Voxel {
    let (bump, [mut hollow, mut bedrock, mut breakable]) = (bumps(at), [BAND_M; 3]);
    for segment in segments {
        let distance = segment.distance(at, bump);
        match segment.kind {
            ShapeKind::Cave => {
                hollow = hollow.min(distance);
                bedrock = bedrock.max(-distance);
                breakable = breakable.max(-distance);
            }
            ShapeKind::Rock => bedrock = bedrock.min(distance),
            ShapeKind::Chalk | ShapeKind::Wall => breakable = breakable.min(distance),
            ShapeKind::Lamp => {}
        }
    }
    let steps = |m: f32| (m.clamp(-BAND_M, BAND_M) * STEPS_PER_METRE).round() as i8;
    Voxel::from_le_bytes([hollow, bedrock, breakable, 0.0].map(|m| steps(m).cast_unsigned()))
}

impl Volume {
    pub fn shapes(&self) -> &[Shape] {
        &self.shapes
    }

    pub fn segments(&self) -> impl Iterator<Item = &Segment> {
        self.regions.iter().flat_map(|region| &region.segments)
    }

    pub fn is_empty(&self) -> bool {
        self.regions.is_empty()
    }

    /// Outside these boxes, the ground is the height field.
    pub fn regions(&self) -> impl Iterator<Item = Bounds> {
        self.regions.iter().map(|region| region.bounds)
    }

    pub(super) fn solids(&self) -> &[(Bounds, bool)] {
        &self.solids
    }

    pub fn is_near(&self, at: Vec3) -> bool {
        self.regions().any(|bounds| bounds.contains(at))
    }

    /// The distance in each [`Layer`], in their order.
    pub fn distances(&self, at: Vec3) -> [f32; 3] {
        self.read([Layer::Hollow, Layer::Bedrock, Layer::Breakable], at)
    }

    /// The distances to bedrock and to what can break.
    pub(super) fn distances_to_solids(&self, at: Vec3) -> [f32; 2] {
        self.read([Layer::Bedrock, Layer::Breakable], at)
    }

    pub fn distance(&self, layer: Layer, at: Vec3) -> f32 {
        self.read([layer], at)[0]
    }

    #[inline(always)]
    fn read<const N: usize>(&self, layers: [Layer; N], at: Vec3) -> [f32; N] {
        let region = self.regions.iter().find(|region| region.bounds.contains(at));
        region.map_or([BAND_M; N], |region| region.read(layers, at))
    }

    /// Fills every chunk. Returns the bytes that they take, and the bytes of the same regions as
    /// dense grids.
    pub fn memory_bytes(&self) -> (usize, usize) {
        let (mut sparse, mut dense) = (0, 0);
        for region in self.regions.iter() {
            for n in 0..region.size.element_product() {
                let IVec3 { x: width, y: height, .. } = region.size;
                let place = IVec3::new(n % width, n / width % height, n / width / height);
                sparse += size_of::<OnceLock<Chunk>>();
                if let Chunk::Mixed(voxels) = region.chunk(place) {
                    sparse += size_of_val(&**voxels);
                }
                dense += CHUNK_CELLS.pow(3) as usize * size_of::<Voxel>();
            }
        }
        (sparse, dense)
    }
}
