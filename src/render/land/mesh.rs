//! The triangles of one tile, with the lie of the land and its light baked in.

use glam::{UVec2, Vec2, Vec3, Vec3Swizzles};
use three_d::{Context, RenderStates, VertexBuffer};

use super::{HeightBand, TILE_CELLS, Tile};
use crate::ground::{BAND_M, Bounds, Ground, Layer, ShapeKind};
use crate::render::pass::{Pass, PassKind};
use crate::render::shader::BoundShader;
use crate::render::water::OPAQUE_DEPTH_M;
use crate::terrain::Terrain;
use crate::view::{lushness, ramp, sun_reaches};

/// A face's normal leans this far towards that of the slope round it. A grid's triangles tilt to
/// and fro on any curve, which unsoftened would light a hill as a checkerboard.
const SMOOTHING: f32 = 0.5;

/// The land ends this far from a cave, under the lip of rock round its mouth.
const CUT_M: f32 = 2.0;
const FINEST_CUT_M: f32 = 1.6;

/// No rock shows on ground that is both more level and lower than this. See `land.glsl`.
const ROCK_LEVEL: f32 = 0.87;
const ROCK_HEIGHT_M: f32 = 110.0;

/// What a triangle may show. Each has a shader of its own, because a software renderer pays for
/// every branch of a shader on every pixel.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Cover {
    Rock,
    Soil,
    SeaBed,
}

impl Cover {
    pub const ALL: [Self; 3] = [Self::Rock, Self::Soil, Self::SeaBed];

    fn of(corners: [Corner; 3]) -> Self {
        let is_rocky = |it: &Corner| it.site[0] < ROCK_LEVEL || it.point.y > ROCK_HEIGHT_M;
        if corners.iter().all(|corner| corner.point.y < -1.5) {
            Self::SeaBed
        } else if corners.iter().any(is_rocky) {
            Self::Rock
        } else {
            Self::Soil
        }
    }
}

#[derive(Clone, Copy)]
struct Corner {
    point: Vec3,
    /// `land.glsl` says what the numbers mean.
    site: [f32; 4],
}

/// The triangles of a tile that have one cover.
pub struct TileMesh {
    pub cover: Cover,
    centre: Vec3,
    radius_m: f32,
    positions: VertexBuffer<[f32; 3]>,
    normals: VertexBuffer<[f32; 3]>,
    sites: VertexBuffer<[f32; 4]>,
}

impl TileMesh {
    /// Returns a mesh for each cover that has a triangle in the tile's band.
    pub fn build(context: &Context, ground: Ground, sun: Vec3, tile: Tile) -> Vec<Self> {
        let terrain = ground.terrain;
        let heights = terrain.heights();
        let last = UVec2::new(heights.width() as u32, heights.depth() as u32) - 1;
        let sample_at = |corner: UVec2| (tile.first + corner * tile.stride).min(last);
        let point_at = |corner: UVec2| {
            let [i, j] = sample_at(corner).to_array().map(|index| index as usize);
            heights.position(i, j).extend(heights.get(i, j)).xzy()
        };
        let cell_m = heights.cell_m() * tile.stride as f32;
        let mut surveyed = [[None; TILE_CELLS as usize + 1]; TILE_CELLS as usize + 1];
        let mut corner_at = |corner: UVec2| {
            *surveyed[corner.y as usize][corner.x as usize]
                .get_or_insert_with(|| survey(ground, sun, point_at(corner), cell_m))
        };

        let mut vertices = Cover::ALL.map(|_| Vec::new());
        for n in 0..TILE_CELLS * TILE_CELLS {
            let nw = UVec2::new(n % TILE_CELLS, n / TILE_CELLS);
            if sample_at(nw).cmpge(last).any() {
                continue;
            }
            for [a, b, c] in [[nw, nw + 1, nw + UVec2::X], [nw, nw + UVec2::Y, nw + 1]] {
                let triangle = [a, b, c].map(point_at);
                if !triangle.iter().any(|point| tile.band.contains(point.y)) {
                    continue;
                }
                let normal = softened_normal(terrain, triangle, cell_m);
                let corners = [a, b, c].map(&mut corner_at);
                let vertices = &mut vertices[Cover::of(corners) as usize];
                cut_out_caves(ground, corners, &mut |corner| vertices.push((corner, normal)));
                // A skirt closes the crack between a coarse tile and the finer one in front of it.
                for edge in [[a, b], [b, c], [c, a]] {
                    if tile.stride > 1 && is_on_border(edge) {
                        let [from, to] = edge.map(&mut corner_at);
                        let point = from.point.midpoint(to.point) - Vec3::Y * cell_m;
                        vertices
                            .extend([to, from, Corner { point, ..from }].map(|it| (it, normal)));
                    }
                }
            }
        }
        let upload = |cover| Self::upload(context, cover, &vertices[cover as usize]);
        Cover::ALL.into_iter().filter_map(upload).collect()
    }

    /// Each vertex is a corner and its face's normal. Returns `None` if there are none.
    fn upload(context: &Context, cover: Cover, vertices: &[(Corner, Vec3)]) -> Option<Self> {
        let points = || vertices.iter().map(|(corner, _)| corner.point);
        let low = points().reduce(Vec3::min)?;
        let high = points().reduce(Vec3::max)?;
        let positions: Vec<_> = points().map(|point| point.to_array()).collect();
        let normals: Vec<_> = vertices.iter().map(|(_, normal)| normal.to_array()).collect();
        let sites: Vec<_> = vertices.iter().map(|(corner, _)| corner.site).collect();
        Some(Self {
            cover,
            centre: low.midpoint(high),
            radius_m: low.distance(high) * 0.5,
            positions: VertexBuffer::new_with_data(context, &positions),
            normals: VertexBuffer::new_with_data(context, &normals),
            sites: VertexBuffer::new_with_data(context, &sites),
        })
    }

    pub fn distance_m(&self, eye: Vec3) -> f32 {
        self.centre.distance(eye) - self.radius_m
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
        shader.per_vertex("normal", &self.normals);
        shader.per_vertex("site", &self.sites);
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

/// Passes on the corners of what caves leave of a triangle, which is split where it nears one.
fn cut_out_caves(ground: Ground, [a, b, c]: [Corner; 3], keep: &mut impl FnMut(Corner)) {
    let bounds = Bounds::of([a.point, b.point, c.point]);
    let reach_m = bounds.size().length() * 0.5;
    let hollow_m = ground.volume.distance(Layer::Hollow, bounds.centre());
    let may_be_cut = hollow_m < (CUT_M + reach_m).min(BAND_M - 0.1)
        || reach_m > BAND_M - CUT_M && is_near_a_cave(ground, bounds);
    if !may_be_cut || reach_m < FINEST_CUT_M {
        [a, b, c].into_iter().filter(|_| hollow_m >= CUT_M).for_each(keep);
    } else if hollow_m > CUT_M - reach_m {
        let halfway = |from: Corner, to: Corner| Corner {
            point: from.point.midpoint(to.point),
            site: std::array::from_fn(|n| from.site[n].midpoint(to.site[n])),
        };
        let [ab, bc, ca] = [halfway(a, b), halfway(b, c), halfway(c, a)];
        for quarter in [[a, ab, ca], [ab, b, bc], [ca, bc, c], [ab, bc, ca]] {
            cut_out_caves(ground, quarter, keep);
        }
    }
}

fn is_near_a_cave(ground: Ground, bounds: Bounds) -> bool {
    let mut caves = ground.volume.segments().filter(|it| it.kind == ShapeKind::Cave);
    caves.any(|it| it.distance(bounds.centre(), -1.0) < bounds.size().length() * 0.5 + CUT_M)
}

/// Whether an edge between two corners of cells runs along a side of the tile.
fn is_on_border([from, to]: [UVec2; 2]) -> bool {
    (0..2).any(|axis| from[axis] == to[axis] && from[axis].is_multiple_of(TILE_CELLS))
}

/// The normal of the ground over a cell's length in each direction.
fn slope_normal(terrain: &Terrain, at: Vec2, cell_m: f32) -> Vec3 {
    let rise = |step: Vec2| terrain.height(at + step * cell_m) - terrain.height(at - step * cell_m);
    Vec3::new(-rise(Vec2::X), 2.0 * cell_m, -rise(Vec2::Y)).normalize()
}

fn softened_normal(terrain: &Terrain, [a, b, c]: [Vec3; 3], cell_m: f32) -> Vec3 {
    let face = (b - a).cross(c - a).normalize_or(Vec3::Y);
    face.lerp(slope_normal(terrain, (a + b + c).xz() / 3.0, cell_m), SMOOTHING).normalize()
}

fn survey(ground: Ground, sun: Vec3, point: Vec3, cell_m: f32) -> Corner {
    let (terrain, at) = (ground.terrain, point.xz());
    // A hollow lies below the ground around it, which makes it greener and darker.
    let around = (0..6).map(|n| terrain.height(at + Vec2::from_angle(n as f32 * 1.047) * 40.0));
    let hollow_m = around.sum::<f32>() / 6.0 - point.y;
    let site = [
        slope_normal(terrain, at, cell_m).y,
        (lushness(at) + hollow_m * 0.04).clamp(0.0, 1.0),
        sun_reaches(ground, sun, point + Vec3::Y),
        1.0 - ramp(hollow_m, -2.0, 16.0) * 0.45,
    ];
    Corner { point, site }
}
