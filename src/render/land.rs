//! The ground, in chunks that are painted and lit once, when first seen.

use std::collections::HashMap;

use glam::{Vec2, Vec3, Vec3Swizzles};
use three_d::{Context, VertexBuffer};

use super::shader::{Frame, Pass, Shader};
use super::water::OPAQUE_DEPTH_M;
use crate::terrain::Terrain;
use crate::view::{Dice, SONAR_VIEW_M, lushness, ramp, sun_reaches};

const CHUNK_CELLS: usize = 20;
/// Chunks further off than this are forgotten.
const KEPT_M: f32 = 5600.0;

const MEADOW: Vec3 = Vec3::new(0.56, 0.76, 0.30);
const FOREST: Vec3 = Vec3::new(0.30, 0.58, 0.27);
const MOOR: Vec3 = Vec3::new(0.55, 0.60, 0.36);
const ROCK: Vec3 = Vec3::new(0.60, 0.56, 0.53);
const SNOW: Vec3 = Vec3::new(0.97, 0.98, 1.0);
const SILT: Vec3 = Vec3::new(0.84, 0.80, 0.64);
const WEED: Vec3 = Vec3::new(0.42, 0.60, 0.46);

pub struct Land {
    shader: Shader,
    /// By first cell, and whether as seen from under the sea. `None` where nothing of it shows.
    chunks: HashMap<(usize, usize, bool), Option<Chunk>>,
}

struct Chunk {
    centre: Vec3,
    radius_m: f32,
    positions: VertexBuffer<[f32; 3]>,
    colours: VertexBuffer<[f32; 3]>,
    exposures: VertexBuffer<[f32; 3]>,
}

impl Land {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let passes = [Pass::Plain, Pass::Shadowed, Pass::Submerged, Pass::Mirrored];
        let shader = Shader::new(context, "LAND", include_str!("shaders/land.glsl"), &passes)?;
        Ok(Self { shader, chunks: HashMap::new() })
    }

    pub fn forget(&mut self) {
        self.chunks.clear();
    }

    pub fn draw(&mut self, context: &Context, frame: &Frame, terrain: &Terrain) {
        let (heights, scene) = (terrain.heights(), frame.scene);
        let (camera, submerged) = (scene.camera, frame.pass == Pass::Submerged);
        let seen_m = scene.ping_m.map_or(scene.atmosphere.reach_m, |_| SONAR_VIEW_M);
        let drawing = self.shader.begin(frame);
        drawing.set("ping", scene.ping_m.unwrap_or(0.0));
        drawing.set("sonarReach", SONAR_VIEW_M);
        let starts = |samples: usize| (0..samples - 1).step_by(CHUNK_CELLS);
        for (i, j) in
            starts(heights.depth()).flat_map(|j| starts(heights.width()).map(move |i| (i, j)))
        {
            let middle = heights.position(i + CHUNK_CELLS / 2, j + CHUNK_CELLS / 2);
            let distance_m =
                middle.distance(camera.position.xz()) - heights.cell_m() * CHUNK_CELLS as f32 * 0.7;
            if distance_m > seen_m {
                if distance_m > KEPT_M {
                    self.chunks.remove(&(i, j, submerged));
                }
                continue;
            }
            let build = || Chunk::new(context, terrain, scene.atmosphere.sun, (i, j), submerged);
            let Some(chunk) = self.chunks.entry((i, j, submerged)).or_insert_with(build) else {
                continue;
            };
            let flip = if frame.pass == Pass::Mirrored { -1.0 } else { 1.0 };
            if camera.sees(
                chunk.centre * Vec3::new(1.0, flip, 1.0),
                chunk.radius_m,
                frame.viewport.aspect(),
            ) {
                drawing.per_vertex("position", &chunk.positions);
                drawing.per_vertex("colour", &chunk.colours);
                drawing.per_vertex("exposure", &chunk.exposures);
                drawing.draw(frame.opaque(), chunk.positions.vertex_count(), 1);
            }
        }
    }
}

impl Chunk {
    fn new(
        context: &Context,
        terrain: &Terrain,
        sun: Vec3,
        (first_i, first_j): (usize, usize),
        submerged: bool,
    ) -> Option<Self> {
        let heights = terrain.heights();
        let corner = |i, j| heights.position(i, j).extend(heights.get(i, j)).xzy();
        let shows = |corner: &Vec3| {
            if submerged { corner.y < 0.0 } else { corner.y > -OPAQUE_DEPTH_M * 0.75 }
        };
        let (mut points, mut colours, mut exposures) = (Vec::new(), Vec::new(), Vec::new());
        for j in first_j..(first_j + CHUNK_CELLS).min(heights.depth() - 1) {
            for i in first_i..(first_i + CHUNK_CELLS).min(heights.width() - 1) {
                let (nw, se) = (corner(i, j), corner(i + 1, j + 1));
                let mut dice = Dice::new([i as u32, j as u32]);
                for corners in [[nw, se, corner(i + 1, j)], [nw, corner(i, j + 1), se]] {
                    if corners.iter().any(shows) {
                        let (colour, exposure) = paint(terrain, sun, corners, &mut dice);
                        points.extend(corners);
                        colours.extend([colour.to_array(); 3]);
                        exposures.extend([exposure; 3]);
                    }
                }
            }
        }
        let [low, high] = [Vec3::min, Vec3::max].map(|pick| points.iter().copied().reduce(pick));
        let (low, high) = low.zip(high)?;
        let points: Vec<_> = points.iter().map(Vec3::to_array).collect();
        Some(Self {
            centre: low.midpoint(high),
            radius_m: low.distance(high) * 0.5,
            positions: VertexBuffer::new_with_data(context, &points),
            colours: VertexBuffer::new_with_data(context, &colours),
            exposures: VertexBuffer::new_with_data(context, &exposures),
        })
    }
}

/// One triangle's colour, and its `exposure` for the shader.
fn paint(terrain: &Terrain, sun: Vec3, [a, b, c]: [Vec3; 3], dice: &mut Dice) -> (Vec3, [f32; 3]) {
    let (centre, normal) = ((a + b + c) / 3.0, (b - a).cross(c - a).normalize_or(Vec3::Y));
    let around =
        (0..6).map(|n| terrain.height(centre.xz() + Vec2::from_angle(n as f32 * 1.047) * 55.0));
    let hollow_m = around.sum::<f32>() / 6.0 - centre.y;
    let (height_m, rough) = (centre.y, dice.between(-1.0, 1.0));

    let lush = (lushness(centre.xz()) + hollow_m * 0.04).clamp(0.0, 1.0);
    let green = MEADOW.lerp(FOREST, lush).lerp(MOOR, ramp(height_m, 70.0, 150.0));
    let soil = if height_m < 0.0 { SILT.lerp(WEED, lush) } else { green };
    let bare =
        ramp(normal.y + rough * 0.02, 0.84, 0.77).max(ramp(height_m + rough * 14.0, 140.0, 175.0));
    let snowy = ramp(height_m + rough * 12.0 + normal.y * 60.0, 250.0, 262.0);
    let colour = soil.lerp(ROCK, bare).lerp(SNOW, snowy);

    let sunlit = normal.dot(sun).clamp(0.0, 0.85) * sun_reaches(terrain, sun, centre);
    let sky = (1.0 - ramp(hollow_m, -2.0, 14.0) * 0.3) * (1.0 + dice.between(-0.018, 0.018));
    (colour, [sunlit, sky, 1.0 - bare])
}
