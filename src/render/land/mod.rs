//! The ground, as a quadtree of tiles that are coarser further from the camera.

mod mesh;

use std::collections::HashMap;

use glam::{UVec2, Vec3Swizzles};
use three_d::Context;

use super::pass::{Pass, PassKind};
use super::shader::Shader;
use crate::files::settings::Quality;
use crate::terrain::Patch;
use crate::view::{BiomeLook, SONAR_VIEW_M};
use mesh::TileMesh;

const TILE_CELLS: u32 = 16;
/// With more tiles cached than this, those that were not used in the last `RECENT_PASSES` go.
const MOST_CACHED: usize = 1500;
const RECENT_PASSES: u64 = 60;

pub struct Land {
    shader: Shader,
    cache: HashMap<Tile, CachedTile>,
    passes_drawn: u64,
}

/// A square of the quadtree.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Tile {
    /// Its north-west sample.
    first: UVec2,
    /// How many samples one of its cells spans.
    stride: u32,
    band: HeightBand,
}

/// The heights that a camera can see. A tile holds only the triangles that reach into its band.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum HeightBand {
    LandAndShallows,
    Underwater,
    All,
}

struct CachedTile {
    /// `None` if no triangle reaches into the tile's band.
    mesh: Option<TileMesh>,
    last_used_pass: u64,
}

impl Land {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        use PassKind::{Mirrored, Plain, Shadowed, Submerged};
        let source = include_str!("../shaders/land.glsl");
        let shader = Shader::new(context, "LAND", source, &[Plain, Shadowed, Submerged, Mirrored])?;
        Ok(Self { shader, cache: HashMap::new(), passes_drawn: 0 })
    }

    pub fn forget(&mut self) {
        self.cache.clear();
    }

    pub fn forget_patch(&mut self, patch: Patch) {
        self.cache.retain(|tile, _| !tile.overlaps(patch));
    }

    pub fn draw(&mut self, context: &Context, pass: &Pass) {
        let scene = pass.scene;
        let shader = self.shader.bind(pass);
        shader.set("ping", scene.ping_m.unwrap_or(0.0));
        shader.set("sonarReach", SONAR_VIEW_M);
        let biome = BiomeLook::of(scene.atmosphere.biome);
        shader.set_vec3("sand", biome.sand);
        shader.set_vec3("bed", biome.bed);
        shader.set_vec3("meadow", biome.meadow);
        shader.set_vec3("forest", biome.forest);
        shader.set_vec3("paleRock", biome.rock[0]);
        shader.set_vec3("darkRock", biome.rock[1]);
        shader.set("snowLine", biome.snow_m);
        shader.set("lava", biome.lava);
        self.passes_drawn += 1;

        for tile in select_tiles(pass) {
            let cached = self.cache.entry(tile).or_insert_with(|| CachedTile {
                mesh: TileMesh::build(context, pass.terrain, scene.atmosphere.sun, tile),
                last_used_pass: 0,
            });
            cached.last_used_pass = self.passes_drawn;
            if let Some(mesh) = cached.mesh.as_ref().filter(|mesh| mesh.is_visible(pass)) {
                mesh.draw(&shader, pass.opaque());
            }
        }
        if self.cache.len() > MOST_CACHED {
            self.cache.retain(|_, tile| tile.last_used_pass + RECENT_PASSES > self.passes_drawn);
        }
    }
}

impl Tile {
    fn side(self) -> u32 {
        TILE_CELLS * self.stride
    }

    fn overlaps(self, patch: Patch) -> bool {
        self.first.cmple(patch.last).all() && (self.first + self.side()).cmpge(patch.first).all()
    }

    fn quarters(self) -> [Self; 4] {
        [UVec2::ZERO, UVec2::X, UVec2::Y, UVec2::ONE].map(|corner| Self {
            first: self.first + corner * self.side() / 2,
            stride: self.stride / 2,
            ..self
        })
    }
}

/// The tiles within sight of the camera in any direction, each at the detail that it needs.
fn select_tiles(pass: &Pass) -> Vec<Tile> {
    let scene = pass.scene;
    let heights = pass.terrain.heights();
    let eye = scene.camera.position.xz();
    let sight_m = if scene.ping_m.is_some() { SONAR_VIEW_M } else { scene.atmosphere.reach_m };
    // A tile is split while it is nearer than `detail` times its own side.
    let (band, detail) = match scene.quality {
        _ if pass.kind == PassKind::Submerged => (HeightBand::Underwater, 0.7),
        _ if scene.shows_the_bed => (HeightBand::All, 4.0),
        Quality::Low => (HeightBand::LandAndShallows, 1.3),
        Quality::Medium => (HeightBand::LandAndShallows, 2.5),
        Quality::High => (HeightBand::LandAndShallows, 4.0),
    };
    let cells = UVec2::new(heights.width() as u32, heights.depth() as u32) - 1;
    let stride = cells.max_element().div_ceil(TILE_CELLS).next_power_of_two();

    let mut selected = Vec::new();
    let mut pending = vec![Tile { first: UVec2::ZERO, stride, band }];
    while let Some(tile) = pending.pop() {
        let corner = heights.position(tile.first.x as usize, tile.first.y as usize);
        let side_m = tile.side() as f32 * heights.cell_m();
        let distance_m = eye.clamp(corner, corner + side_m).distance(eye);
        if distance_m > sight_m || tile.first.cmpge(cells).any() {
            continue;
        }
        if tile.stride > 1 && distance_m < side_m * detail {
            pending.extend(tile.quarters());
        } else {
            selected.push(tile);
        }
    }
    selected
}
