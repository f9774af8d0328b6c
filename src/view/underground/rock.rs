//! The meshes of caves, bedrock and chalk, a block of the distance field at a time.

use std::collections::HashMap;
use std::rc::Rc;

use fast_surface_nets::ndshape::{ConstShape, ConstShape3u32};
use fast_surface_nets::{SurfaceNetsBuffer, surface_nets};
use glam::{IVec3, Vec3};

use super::CaveLight;
use crate::ground::{BAND_M, Bounds, Crater, Ground, Layer, Segment, ShapeKind, gradient};
use crate::view::{BiomeLook, Scene, ramp};

const CELL_M: f32 = 3.0;
const CELLS: u32 = 12;
const BLOCK_M: f32 = CELL_M * CELLS as f32;
/// A block's samples overlap the next block's, so that their meshes join.
type Samples = ConstShape3u32<{ CELLS + 2 }, { CELLS + 2 }, { CELLS + 2 }>;
/// Round a cave's mouth, rock rises out of the land as a lip, and hides the edge at which the land's
/// triangles are cut. Between these distances from the cave it sinks back under the land.
const LIP_M: [f32; 2] = [4.0, BAND_M];
const LIP_RISE_M: [f32; 2] = [1.3, -2.2];
pub const CHALK: Vec3 = Vec3::new(0.98, 0.9, 0.72);
/// With more meshes than this for broken chalk, they are all dropped.
const MOST_BROKEN: usize = 1000;

#[derive(Default)]
pub struct RockMesh {
    pub positions: Vec<[f32; 3]>,
    pub normals: Vec<[f32; 3]>,
    /// A colour, and 1 for chalk.
    pub paints: Vec<[f32; 4]>,
    /// The shares of sunlight, skylight and lamplight, and how open the surface is.
    pub lights: Vec<[f32; 4]>,
    /// The triangles that line caves, and all the others.
    pub linings: Vec<u16>,
    pub outsides: Vec<u16>,
}

#[derive(Default)]
pub(super) struct Meshes {
    /// Every block that a surface may pass through, with whether it has chalk.
    blocks: Vec<(IVec3, bool)>,
    whole: HashMap<IVec3, Rc<RockMesh>>,
    /// Keyed by the block and the breaches in it.
    broken: HashMap<(IVec3, Vec<Crater>), Rc<RockMesh>>,
}

fn bounds_of(block: IVec3) -> Bounds {
    let low = block.as_vec3() * BLOCK_M;
    Bounds { low, high: low + BLOCK_M + CELL_M }
}

fn blocks_of(ground: Ground) -> Vec<(IVec3, bool)> {
    let mut blocks = HashMap::<IVec3, bool>::new();
    for segment in ground.volume.segments().filter(|it| it.kind != ShapeKind::Wall) {
        let Bounds { low, high } = segment.bounds.widened(BAND_M + CELL_M);
        let [first, last] = [low, high].map(|at| (at / BLOCK_M).floor().as_ivec3());
        for y in first.y..=last.y {
            for z in first.z..=last.z {
                for block in (first.x..=last.x).map(|x| IVec3::new(x, y, z)) {
                    if segment.distance(bounds_of(block).centre(), 0.0) < BLOCK_M + BAND_M {
                        *blocks.entry(block).or_default() |= segment.kind == ShapeKind::Chalk;
                    }
                }
            }
        }
    }
    blocks.into_iter().collect()
}

pub(super) fn draw(scene: &mut Scene, ground: Ground, light: &CaveLight) {
    let mut meshes = std::mem::take(&mut scene.underground.meshes);
    if meshes.blocks.is_empty() {
        meshes.blocks = blocks_of(ground);
    }
    if meshes.broken.len() > MOST_BROKEN {
        meshes.broken.clear();
    }
    let (look, eye) = (BiomeLook::of(scene.atmosphere.biome), scene.camera.position);
    // Near rock hides far rock, which is then not shaded.
    meshes.blocks.sort_by_key(|&(block, _)| {
        (bounds_of(block).centre().distance(eye) as u32, block.to_array())
    });
    for &(block, has_chalk) in &meshes.blocks {
        let bounds = bounds_of(block);
        if !scene.shows(bounds.centre(), BLOCK_M) {
            continue;
        }
        let touches = |it: &Crater| bounds.widened(it.radius_m() + CELL_M).contains(it.centre());
        let breaches =
            ground.craters.breaches().iter().copied().filter(|it| has_chalk && touches(it));
        let breaches: Vec<_> = breaches.collect();
        let build = || Rc::new(Mason::new(ground, light, look, bounds).mesh());
        let mesh = match breaches.is_empty() {
            true => meshes.whole.entry(block).or_insert_with(build),
            false => meshes.broken.entry((block, breaches)).or_insert_with(build),
        };
        if !mesh.positions.is_empty() {
            scene.underground.rocks.push(mesh.clone());
        }
    }
    scene.underground.meshes = meshes;
}

struct Mason<'a> {
    ground: Ground<'a>,
    light: &'a CaveLight,
    look: &'a BiomeLook,
    bounds: Bounds,
    chalks: Vec<&'a Segment>,
}

impl<'a> Mason<'a> {
    fn new(ground: Ground<'a>, light: &'a CaveLight, look: &'a BiomeLook, bounds: Bounds) -> Self {
        let is_chalk = |it: &&Segment| {
            it.kind == ShapeKind::Chalk && it.bounds.overlaps(bounds.widened(BAND_M))
        };
        Self {
            ground,
            light,
            look,
            bounds,
            chalks: ground.volume.segments().filter(is_chalk).collect(),
        }
    }

    /// Walls share a layer with chalk, and are drawn as blocks instead.
    fn distance_to_chalk(&self, at: Vec3) -> f32 {
        let roughly_m = self.chalks.iter().map(|it| it.distance(at, -1.5)).fold(BAND_M, f32::min);
        if roughly_m < BAND_M {
            self.ground.distance_to_breakable(at).max(roughly_m)
        } else {
            BAND_M
        }
    }

    fn distance_to_added(&self, at: Vec3) -> f32 {
        self.ground.volume.distance(Layer::Bedrock, at).min(self.distance_to_chalk(at))
    }

    fn distance(&self, at: Vec3) -> f32 {
        let hollow_m = self.ground.volume.distance(Layer::Hollow, at);
        let rise_m =
            LIP_RISE_M[0] + (LIP_RISE_M[1] - LIP_RISE_M[0]) * ramp(hollow_m, LIP_M[0], LIP_M[1]);
        (self.ground.distance_to_land(at) - rise_m).max(-hollow_m).min(self.distance_to_added(at))
    }

    fn mesh(&self) -> RockMesh {
        let point = |cell: Vec3| self.bounds.low + cell * CELL_M;
        let sample =
            |n| self.distance(point(Vec3::from(Samples::delinearize(n).map(|it| it as f32))));
        let samples: Vec<f32> = (0..Samples::SIZE).map(sample).collect();
        let mut nets = SurfaceNetsBuffer::default();
        surface_nets(&samples, &Samples {}, [0; 3], [CELLS + 1; 3], &mut nets);

        let (mut mesh, mut places) = (RockMesh::default(), HashMap::new());
        for triangle in nets.indices.chunks(3) {
            let corners = [0, 1, 2].map(|n| point(nets.positions[triangle[n] as usize].into()));
            let middle = corners.iter().sum::<Vec3>() / 3.0;
            let hollow_m = self.ground.volume.distance(Layer::Hollow, middle);
            // The rest is the land itself, sunk out of sight.
            if hollow_m > BAND_M - 0.4 && self.distance_to_added(middle) > CELL_M * 0.5 {
                continue;
            }
            for (&index, at) in triangle.iter().zip(corners) {
                let place = *places.entry(index).or_insert_with(|| self.add_vertex(&mut mesh, at));
                let is_lining = hollow_m < 1.5 && self.ground.distance_to_land(middle) < -1.0;
                if is_lining { &mut mesh.linings } else { &mut mesh.outsides }.push(place);
            }
        }
        mesh
    }

    fn add_vertex(&self, mesh: &mut RockMesh, at: Vec3) -> u16 {
        let (ground, look) = (self.ground, self.look);
        let normal = gradient(at, |at| self.distance(at));
        let light = self.light.at(ground.terrain, at + normal * 3.0);
        let openness = ramp(self.distance(at + normal * 6.0), -2.0, 5.0);
        let is_chalk = self.distance_to_chalk(at) < self.distance(at) + 0.3;
        let rock = look.rock[1].lerp(look.rock[0], 0.75);
        let grass = ramp(normal.y, 0.72, 0.86) * ramp(light.sky, 0.7, 1.0) * ramp(at.y, 4.0, 7.0);
        let colour = if is_chalk { CHALK } else { rock.lerp(look.forest, grass) };
        let bare = Ground::bare(ground.terrain, ground.volume);
        let sun = f32::from(self.light.is_sunlit(bare, at + normal * 2.5));
        mesh.positions.push(at.to_array());
        mesh.normals.push(normal.to_array());
        mesh.paints.push(colour.extend(f32::from(is_chalk)).to_array());
        mesh.lights.push([sun, light.sky, light.lamp, openness]);
        (mesh.positions.len() - 1) as u16
    }
}
