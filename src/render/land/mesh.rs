//! The triangles of one tile, with their colour and light baked in.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use three_d::{Context, RenderStates, VertexBuffer};

use super::{HeightBand, TILE_CELLS, Tile};
use crate::render::pass::{Pass, PassKind};
use crate::render::shader::BoundShader;
use crate::render::water::OPAQUE_DEPTH_M;
use crate::terrain::Terrain;
use crate::view::{Dice, lushness, ramp, sun_reaches};

const MEADOW: Vec3 = Vec3::new(0.56, 0.76, 0.30);
const FOREST: Vec3 = Vec3::new(0.30, 0.58, 0.27);
const MOOR: Vec3 = Vec3::new(0.55, 0.60, 0.36);
const ROCK: Vec3 = Vec3::new(0.60, 0.56, 0.53);
const SNOW: Vec3 = Vec3::new(0.97, 0.98, 1.0);
const SILT: Vec3 = Vec3::new(0.84, 0.80, 0.64);
const WEED: Vec3 = Vec3::new(0.42, 0.60, 0.46);

pub struct TileMesh {
    centre: Vec3,
    radius_m: f32,
    positions: VertexBuffer<[f32; 3]>,
    colours: VertexBuffer<[f32; 3]>,
    exposures: VertexBuffer<[f32; 3]>,
}

impl TileMesh {
    /// Returns `None` if no triangle reaches into the tile's band.
    pub fn build(context: &Context, terrain: &Terrain, sun: Vec3, tile: Tile) -> Option<Self> {
        let heights = terrain.heights();
        let last = UVec2::new(heights.width() as u32, heights.depth() as u32) - 1;
        let sample_at = |corner: UVec2| (tile.first + corner * tile.stride).min(last);
        let point_at = |corner: UVec2| {
            let [i, j] = sample_at(corner).to_array().map(|index| index as usize);
            heights.position(i, j).extend(heights.get(i, j)).xzy()
        };
        let skirt_drop = Vec3::Y * heights.cell_m() * tile.stride as f32;

        let mut points = Vec::new();
        let mut colours = Vec::new();
        let mut exposures = Vec::new();
        for n in 0..TILE_CELLS * TILE_CELLS {
            let nw = UVec2::new(n % TILE_CELLS, n / TILE_CELLS);
            if sample_at(nw).cmpge(last).any() {
                continue;
            }
            let mut dice = Dice::new(sample_at(nw).to_array());
            for [a, b, c] in [[nw, nw + 1, nw + UVec2::X], [nw, nw + UVec2::Y, nw + 1]] {
                let triangle = [a, b, c].map(point_at);
                if !triangle.iter().any(|point| tile.band.contains(point.y)) {
                    continue;
                }
                points.extend(triangle);
                // A skirt closes the crack between a coarse tile and the finer one in front of it.
                for edge in [[a, b], [b, c], [c, a]] {
                    if tile.stride > 1 && is_on_border(edge) {
                        let [from, to] = edge.map(point_at);
                        points.extend([to, from, from.midpoint(to) - skirt_drop]);
                    }
                }
                let (colour, exposure) = shade(terrain, sun, triangle, &mut dice);
                colours.resize(points.len(), colour.to_array());
                exposures.resize(points.len(), exposure);
            }
        }
        let low = points.iter().copied().reduce(Vec3::min)?;
        let high = points.iter().copied().reduce(Vec3::max)?;
        let points: Vec<_> = points.iter().map(Vec3::to_array).collect();
        Some(Self {
            centre: low.midpoint(high),
            radius_m: low.distance(high) * 0.5,
            positions: VertexBuffer::new_with_data(context, &points),
            colours: VertexBuffer::new_with_data(context, &colours),
            exposures: VertexBuffer::new_with_data(context, &exposures),
        })
    }

    pub fn is_visible(&self, pass: &Pass) -> bool {
        let centre = match pass.kind {
            PassKind::Mirrored => self.centre.with_y(-self.centre.y),
            _ => self.centre,
        };
        pass.scene.camera.sees(centre, self.radius_m, pass.scene.aspect)
    }

    pub fn draw(&self, shader: &BoundShader, states: RenderStates) {
        shader.per_vertex("position", &self.positions);
        shader.per_vertex("colour", &self.colours);
        shader.per_vertex("exposure", &self.exposures);
        shader.draw(states, self.positions.vertex_count(), 1);
    }
}

impl HeightBand {
    fn contains(self, height_m: f32) -> bool {
        match self {
            Self::LandAndShallows => height_m > -OPAQUE_DEPTH_M * 0.75,
            Self::Underwater => height_m < 0.0,
            Self::All => true,
        }
    }
}

/// Whether an edge between two corners of cells runs along a side of the tile.
fn is_on_border([from, to]: [UVec2; 2]) -> bool {
    (0..2).any(|axis| from[axis] == to[axis] && from[axis].is_multiple_of(TILE_CELLS))
}

/// Returns a triangle's colour, and its `exposure` as `land.glsl` describes it.
fn shade(terrain: &Terrain, sun: Vec3, [a, b, c]: [Vec3; 3], dice: &mut Dice) -> (Vec3, [f32; 3]) {
    let centre = (a + b + c) / 3.0;
    let normal = (b - a).cross(c - a).normalize_or(Vec3::Y);
    let height_m = centre.y;
    let noise = dice.between(-1.0, 1.0);
    // A hollow lies below the ground around it, which makes it greener and darker.
    let around =
        (0..6).map(|n| terrain.height(centre.xz() + Vec2::from_angle(n as f32 * 1.047) * 55.0));
    let hollow_m = around.sum::<f32>() / 6.0 - height_m;

    let lush = (lushness(centre.xz()) + hollow_m * 0.04).clamp(0.0, 1.0);
    let green = MEADOW.lerp(FOREST, lush).lerp(MOOR, ramp(height_m, 70.0, 150.0));
    let soil = if height_m < 0.0 { SILT.lerp(WEED, lush) } else { green };
    let steep = ramp(normal.y + noise * 0.02, 0.84, 0.77);
    let high = ramp(height_m + noise * 14.0, 140.0, 175.0);
    // Rock is faint under water, where its sharp edge would show through as steps.
    let rocky = steep.max(high) * if height_m < 0.0 { 0.35 } else { 1.0 };
    let snowy = ramp(height_m + noise * 12.0 + normal.y * 60.0, 250.0, 262.0);
    let colour = soil.lerp(ROCK, rocky).lerp(SNOW, snowy);

    let sunlit = normal.dot(sun).clamp(0.0, 0.85) * sun_reaches(terrain, sun, centre);
    let skylit = (1.0 - ramp(hollow_m, -2.0, 14.0) * 0.3) * (1.0 + dice.between(-0.018, 0.018));
    (colour, [sunlit, skylit, 1.0 - rocky])
}
