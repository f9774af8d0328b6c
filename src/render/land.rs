//! The ground, as a quadtree of tiles that are coarser further off. Each is painted and lit once.

use std::collections::HashMap;

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use three_d::{Context, VertexBuffer};

use super::shader::{Frame, Pass, Shader};
use super::water::OPAQUE_DEPTH_M;
use crate::files::settings::Quality;
use crate::terrain::{Patch, Terrain};
use crate::view::{Dice, SONAR_VIEW_M, lushness, ramp, sun_reaches};

const TILE_CELLS: u32 = 16;
/// Beyond this many, tiles that have not been drawn lately are forgotten.
const MOST_KEPT: usize = 1500;

const MEADOW: Vec3 = Vec3::new(0.56, 0.76, 0.30);
const FOREST: Vec3 = Vec3::new(0.30, 0.58, 0.27);
const MOOR: Vec3 = Vec3::new(0.55, 0.60, 0.36);
const ROCK: Vec3 = Vec3::new(0.60, 0.56, 0.53);
const SNOW: Vec3 = Vec3::new(0.97, 0.98, 1.0);
const SILT: Vec3 = Vec3::new(0.84, 0.80, 0.64);
const WEED: Vec3 = Vec3::new(0.42, 0.60, 0.46);

pub struct Land {
    shader: Shader,
    /// With the pass that last drew each. `None` where nothing of it shows.
    chunks: HashMap<Tile, (Option<Chunk>, u64)>,
    passes: u64,
}

/// A square of the quadtree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tile {
    /// Its north-west sample.
    first: UVec2,
    /// Samples from one of its corners to the next.
    stride: u32,
    /// The heights that can be seen: a tile holds only the triangles that reach into them.
    heights: Heights,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Heights {
    Shallows,
    Depths,
    All,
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
        Ok(Self { shader, chunks: HashMap::new(), passes: 0 })
    }

    pub fn forget(&mut self) {
        self.chunks.clear();
    }

    pub fn forget_patch(&mut self, patch: Patch) {
        self.chunks.retain(|tile, _| {
            (tile.first.cmpgt(patch.last)
                | (tile.first + TILE_CELLS * tile.stride).cmplt(patch.first))
            .any()
        });
    }

    pub fn draw(&mut self, context: &Context, frame: &Frame, terrain: &Terrain) {
        let (heights, scene) = (terrain.heights(), frame.scene);
        let (camera, submerged) = (scene.camera, frame.pass == Pass::Submerged);
        let seen_m = scene.ping_m.map_or(scene.atmosphere.reach_m, |_| SONAR_VIEW_M);
        // A tile is split while it is nearer than this many of its own sides.
        let detail = match scene.quality {
            _ if submerged => 0.7,
            _ if scene.shows_the_bed => 4.0,
            Quality::Low => 1.3,
            Quality::Medium => 2.5,
            Quality::High => 4.0,
        };
        let drawing = self.shader.begin(frame);
        drawing.set("ping", scene.ping_m.unwrap_or(0.0));
        drawing.set("sonarReach", SONAR_VIEW_M);
        self.passes += 1;

        let cells = UVec2::new(heights.width() as u32, heights.depth() as u32) - 1;
        let stride = cells.max_element().div_ceil(TILE_CELLS).next_power_of_two();
        let seen = match (submerged, scene.shows_the_bed) {
            (true, _) => Heights::Depths,
            (false, true) => Heights::All,
            (false, false) => Heights::Shallows,
        };
        let mut tiles = vec![Tile { first: UVec2::ZERO, stride, heights: seen }];
        while let Some(tile) = tiles.pop() {
            let side = TILE_CELLS * tile.stride;
            let (corner, side_m) = (
                heights.position(tile.first.x as usize, tile.first.y as usize),
                side as f32 * heights.cell_m(),
            );
            let distance_m =
                camera.position.xz().clamp(corner, corner + side_m).distance(camera.position.xz());
            if distance_m > seen_m || tile.first.cmpge(cells).any() {
                continue;
            }
            if tile.stride > 1 && distance_m < side_m * detail {
                let quarter = |n: u32| Tile {
                    first: tile.first + UVec2::new(n % 2, n / 2) * side / 2,
                    stride: tile.stride / 2,
                    ..tile
                };
                tiles.extend((0..4).map(quarter));
                continue;
            }
            let build = || (Chunk::new(context, terrain, scene.atmosphere.sun, tile), 0);
            let (chunk, drawn) = self.chunks.entry(tile).or_insert_with(build);
            *drawn = self.passes;
            let flip = Vec3::new(1.0, if frame.pass == Pass::Mirrored { -1.0 } else { 1.0 }, 1.0);
            let seen = |chunk: &&Chunk| {
                camera.sees(chunk.centre * flip, chunk.radius_m, frame.viewport.aspect())
            };
            if let Some(chunk) = chunk.as_ref().filter(seen) {
                drawing.per_vertex("position", &chunk.positions);
                drawing.per_vertex("colour", &chunk.colours);
                drawing.per_vertex("exposure", &chunk.exposures);
                drawing.draw(frame.opaque(), chunk.positions.vertex_count(), 1);
            }
        }
        if self.chunks.len() > MOST_KEPT {
            self.chunks.retain(|_, (_, drawn)| *drawn + 60 > self.passes);
        }
    }
}

impl Chunk {
    fn new(
        context: &Context,
        terrain: &Terrain,
        sun: Vec3,
        Tile { first, stride, heights: seen }: Tile,
    ) -> Option<Self> {
        let heights = terrain.heights();
        let last = UVec2::new(heights.width() as u32, heights.depth() as u32) - 1;
        let sample = |cell: UVec2| (first + cell * stride).min(last);
        let corner = |cell: UVec2| {
            let (i, j) = (sample(cell).x as usize, sample(cell).y as usize);
            heights.position(i, j).extend(heights.get(i, j)).xzy()
        };
        let shows = |corner: &Vec3| match seen {
            Heights::Shallows => corner.y > -OPAQUE_DEPTH_M * 0.75,
            Heights::Depths => corner.y < 0.0,
            Heights::All => true,
        };
        let (mut points, mut colours, mut exposures) = (Vec::new(), Vec::new(), Vec::new());
        let cells =
            (0..TILE_CELLS * TILE_CELLS).map(|n| UVec2::new(n % TILE_CELLS, n / TILE_CELLS));
        for nw in cells.filter(|&cell| sample(cell).cmplt(last).all()) {
            let mut dice = Dice::new(sample(nw).to_array());
            for [a, b, c] in [[nw, nw + 1, nw + UVec2::X], [nw, nw + UVec2::Y, nw + 1]] {
                let corners = [a, b, c].map(corner);
                if !corners.iter().any(shows) {
                    continue;
                }
                points.extend(corners);
                // A skirt closes the crack between a coarse tile and the finer one in front of it.
                let on_rim = |(from, to): &(UVec2, UVec2)| {
                    stride > 1 && (from.cmpeq(*to) & (from % TILE_CELLS).cmpeq(UVec2::ZERO)).any()
                };
                for (from, to) in [(a, b), (b, c), (c, a)].into_iter().filter(on_rim) {
                    let (from, to, hem) =
                        (corner(from), corner(to), Vec3::Y * heights.cell_m() * stride as f32);
                    points.extend([to, from, from.midpoint(to) - hem]);
                }
                let (colour, exposure) = paint(terrain, sun, corners, &mut dice);
                colours.resize(points.len(), colour.to_array());
                exposures.resize(points.len(), exposure);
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
    // Under water, a sharp edge of rock would show through as steps.
    let bare = if height_m < 0.0 { bare * 0.35 } else { bare };
    let snowy = ramp(height_m + rough * 12.0 + normal.y * 60.0, 250.0, 262.0);
    let colour = soil.lerp(ROCK, bare).lerp(SNOW, snowy);

    let sunlit = normal.dot(sun).clamp(0.0, 0.85) * sun_reaches(terrain, sun, centre);
    let sky = (1.0 - ramp(hollow_m, -2.0, 14.0) * 0.3) * (1.0 + dice.between(-0.018, 0.018));
    (colour, [sunlit, sky, 1.0 - bare])
}
