//! The ground and its trees, in chunks that are painted and lit once, when first seen.

use std::collections::HashMap;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec3Swizzles};
use three_d::{Context, Cull, RenderStates, VertexBuffer};

use super::shader::{Frame, Shader};
use super::water::OPAQUE_DEPTH_M;
use crate::files::Paint;
use crate::terrain::Terrain;
use crate::view::{Dice, Models, SUN};

const CHUNK_CELLS: usize = 20;
/// Where the haze has hidden everything.
const SEEN_M: f32 = 5200.0;
const TREES_SEEN_M: f32 = 2300.0;

const WET_SAND: Vec3 = Vec3::new(0.80, 0.72, 0.52);
const SAND: Vec3 = Vec3::new(0.96, 0.88, 0.66);
const MEADOW: Vec3 = Vec3::new(0.56, 0.76, 0.30);
const FOREST: Vec3 = Vec3::new(0.30, 0.58, 0.27);
const MOOR: Vec3 = Vec3::new(0.55, 0.60, 0.36);
const ROCK: Vec3 = Vec3::new(0.60, 0.56, 0.53);
const SNOW: Vec3 = Vec3::new(0.97, 0.98, 1.0);

type Face = ([Vec3; 3], Vec3);

pub struct Land {
    shader: Shader,
    tree: Vec<Face>,
    /// `None` where there is only deep sea.
    chunks: HashMap<(usize, usize), Option<Chunk>>,
}

struct Chunk {
    centre: Vec3,
    radius_m: f32,
    /// The ground's vertices come first, so that the trees can be left off.
    ground_vertices: u32,
    positions: VertexBuffer<[f32; 3]>,
    colours: VertexBuffer<[f32; 3]>,
}

impl Land {
    pub fn new(context: &Context, models: &Models) -> anyhow::Result<Self> {
        let faces = models.meshes[models.named("pine")].iter().flat_map(|mesh| &mesh.faces);
        let tree = faces.filter_map(|&(corners, paint)| match paint {
            Paint::Colour(colour) if normal(corners).y > -0.5 => Some((corners, colour)),
            _ => None,
        });
        let shader = Shader::new(context, include_str!("shaders/land.glsl"))?;
        Ok(Self { shader, tree: tree.collect(), chunks: HashMap::new() })
    }

    pub fn forget(&mut self) {
        self.chunks.clear();
    }

    pub fn draw(&mut self, context: &Context, frame: &Frame, terrain: &Terrain) {
        let (heights, eye) = (terrain.heights(), frame.camera.position);
        let shader = self.shader.begin(frame);
        let starts = |samples: usize| (0..samples - 1).step_by(CHUNK_CELLS);
        for (i, j) in
            starts(heights.depth()).flat_map(|j| starts(heights.width()).map(move |i| (i, j)))
        {
            let middle = heights.position(i + CHUNK_CELLS / 2, j + CHUNK_CELLS / 2);
            let distance_m =
                middle.distance(eye.xz()) - heights.cell_m() * CHUNK_CELLS as f32 * 0.7;
            if distance_m > SEEN_M {
                self.chunks.remove(&(i, j));
                continue;
            }
            let chunk = self
                .chunks
                .entry((i, j))
                .or_insert_with(|| Chunk::new(context, terrain, &self.tree, i, j));
            let Some(chunk) = chunk else { continue };
            if frame.camera.sees(chunk.centre, chunk.radius_m, frame.viewport.aspect()) {
                let count = if distance_m < TREES_SEEN_M {
                    chunk.positions.vertex_count()
                } else {
                    chunk.ground_vertices
                };
                shader.use_vertex_attribute("position", &chunk.positions);
                shader.use_vertex_attribute("colour", &chunk.colours);
                shader.draw_arrays(
                    RenderStates { cull: Cull::Back, ..Default::default() },
                    frame.viewport,
                    count,
                );
            }
        }
    }
}

impl Chunk {
    fn new(
        context: &Context,
        terrain: &Terrain,
        tree: &[Face],
        first_i: usize,
        first_j: usize,
    ) -> Option<Self> {
        let heights = terrain.heights();
        let corner = |i, j| heights.position(i, j).extend(heights.get(i, j)).xzy();
        let (mut faces, mut trees): (Vec<Face>, Vec<Face>) = Default::default();
        for j in first_j..(first_j + CHUNK_CELLS).min(heights.depth() - 1) {
            for i in first_i..(first_i + CHUNK_CELLS).min(heights.width() - 1) {
                let (nw, se) = (corner(i, j), corner(i + 1, j + 1));
                let mut dice = Dice::new([i as u32, j as u32]);
                for corners in [[nw, se, corner(i + 1, j)], [nw, corner(i, j + 1), se]] {
                    if corners.iter().any(|corner| corner.y > -OPAQUE_DEPTH_M * 0.75) {
                        let patch = Patch::new(terrain, corners);
                        faces.push((corners, patch.colour(&mut dice) * patch.light(patch.normal)));
                        trees.extend(patch.tree(tree, heights.cell_m(), &mut dice));
                    }
                }
            }
        }
        let ground_vertices = faces.len() as u32 * 3;
        faces.append(&mut trees);
        let points = || faces.iter().flat_map(|(corners, _)| *corners);
        let (low, high) = (points().reduce(Vec3::min)?, points().reduce(Vec3::max)?);
        let colours: Vec<_> = faces.iter().flat_map(|(_, colour)| [colour.to_array(); 3]).collect();
        Some(Self {
            centre: low.midpoint(high),
            radius_m: low.distance(high) * 0.5,
            ground_vertices,
            positions: VertexBuffer::new_with_data(
                context,
                &points().map(Vec3::into).collect::<Vec<_>>(),
            ),
            colours: VertexBuffer::new_with_data(context, &colours),
        })
    }
}

fn normal([a, b, c]: [Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a).normalize_or(Vec3::Y)
}

fn ramp(value: f32, from: f32, to: f32) -> f32 {
    ((value - from) / (to - from)).clamp(0.0, 1.0)
}

/// One triangle of ground.
struct Patch {
    centre: Vec3,
    normal: Vec3,
    /// From 0 to 1: how much sun reaches it, how much sky it sees, and how lush it is.
    sun: f32,
    sky: f32,
    lush: f32,
}

impl Patch {
    fn new(terrain: &Terrain, corners: [Vec3; 3]) -> Self {
        let centre = corners.iter().sum::<Vec3>() / 3.0;
        let lit = |lift_m: &f32| terrain.in_sight(centre + Vec3::Y * *lift_m, centre + SUN * 450.0);
        let around =
            (0..6).map(|n| terrain.height(centre.xz() + Vec2::from_angle(n as f32 * 1.047) * 55.0));
        let hollow_m = around.sum::<f32>() / 6.0 - centre.y;
        let (x, z) = (centre.x * 0.011, centre.z * 0.011);
        let groves = (x + (z * 1.7).sin()).sin() * (z * 1.3 + (x * 2.1).sin()).sin();
        Self {
            centre,
            normal: normal(corners),
            sun: [1.0, 5.0].iter().filter(|lift_m| lit(lift_m)).count() as f32 / 2.0,
            sky: 1.0 - ramp(hollow_m, -2.0, 14.0) * 0.3,
            lush: ramp(groves + hollow_m * 0.05, -0.4, 0.6),
        }
    }

    fn light(&self, normal: Vec3) -> Vec3 {
        let sunlit = normal.dot(SUN).max(0.0) * self.sun;
        (Vec3::new(0.50, 0.56, 0.70) + Vec3::new(0.62, 0.54, 0.36) * sunlit) * self.sky
    }

    fn colour(&self, dice: &mut Dice) -> Vec3 {
        let (height_m, rough) = (self.centre.y, dice.between(-1.0, 1.0));
        let beach = WET_SAND.lerp(SAND, ramp(height_m.abs(), 0.2, 1.5));
        let green = MEADOW.lerp(FOREST, self.lush).lerp(MOOR, ramp(height_m, 70.0, 150.0));
        let bare = ramp(self.normal.y + rough * 0.02, 0.82, 0.74).max(ramp(
            height_m + rough * 14.0,
            140.0,
            175.0,
        ));
        let snowy = ramp(height_m + rough * 12.0 + self.normal.y * 60.0, 250.0, 262.0);
        let ground = beach.lerp(green, ramp(height_m + rough * 0.6, 3.6, 5.2));
        ground.lerp(ROCK, bare).lerp(SNOW, snowy) * (1.0 + dice.between(-0.02, 0.02))
    }

    /// Trees keep off beaches, cliffs, heights, and ground so level that it was cleared to build on.
    fn tree(&self, model: &[Face], cell_m: f32, dice: &mut Dice) -> Vec<Face> {
        let grows = (7.0..125.0).contains(&self.centre.y) && (0.8..0.996).contains(&self.normal.y);
        let chance = (self.lush.powi(3) * 0.42 + 0.012) * (cell_m / 15.0).powi(2);
        if !grows || dice.between(0.0, 1.0) > chance {
            return Vec::new();
        }
        let size = Vec3::splat(dice.between(0.75, 1.3));
        let foot = self.centre + dice.offset().reject_from_normalized(self.normal) * cell_m * 0.2;
        let place = Affine3A::from_scale_rotation_translation(
            size,
            Quat::from_rotation_y(dice.between(0.0, 6.0)),
            foot,
        );
        let hue = Vec3::new(dice.between(0.85, 1.5), dice.between(0.95, 1.25), 1.0);
        let face = |&(corners, colour): &Face| {
            let corners = corners.map(|corner| place.transform_point3(corner));
            (corners, colour * hue * self.light(normal(corners)))
        };
        model.iter().map(face).collect()
    }
}
