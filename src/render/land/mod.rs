//! The ground, as a quadtree of tiles that are coarser further from the camera.

mod mesh;

use std::collections::HashMap;

use glam::{UVec2, Vec3Swizzles};
use three_d::Context;

use super::pass::{Pass, PassKind};
use super::shader::{BoundShader, Shader};
use crate::files::settings::Quality;
use crate::ground::{Bounds, Ground, ShapeKind, Volume};
use crate::terrain::Patch;
use crate::view::{BiomeLook, SHADOWS_M, SONAR_VIEW_M};
use mesh::{Cover, TileMesh};

const TILE_CELLS: u32 = 16;
/// With more tiles cached than this, those that were not used in the last `RECENT_PASSES` go.
const MOST_CACHED: usize = 1500;
const RECENT_PASSES: u64 = 60;

pub struct Land {
    rock: Shader,
    soil: Shader,
    sea_bed: Shader,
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
    meshes: Vec<TileMesh>,
    last_used_pass: u64,
}

impl Land {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        use PassKind::{Mirrored, Plain, Shadowed, Submerged};
        let source = include_str!("../shaders/land.glsl");
        Ok(Self {
            rock: Shader::new(context, "ROCK", source, &[Plain, Shadowed, Mirrored])?,
            soil: Shader::new(context, "SOIL", source, &[Plain, Shadowed, Mirrored])?,
            sea_bed: Shader::new(context, "SEA_BED", source, &[Plain, Submerged])?,
            cache: HashMap::new(),
            passes_drawn: 0,
        })
    }

    pub fn forget(&mut self) {
        self.cache.clear();
    }

    pub fn forget_patch(&mut self, patch: Patch) {
        self.cache.retain(|tile, _| !tile.overlaps(patch));
    }

    pub fn draw(&mut self, context: &Context, pass: &Pass) {
        self.passes_drawn += 1;
        let tiles = select_tiles(pass);
        let no_shapes = Volume::default();
        let ground = pass.shaped_ground().unwrap_or(Ground::bare(pass.terrain, &no_shapes));
        for &tile in &tiles {
            let cached = self.cache.entry(tile).or_insert_with(|| CachedTile {
                meshes: TileMesh::build(context, ground, pass.scene.atmosphere.sun, tile),
                last_used_pass: 0,
            });
            cached.last_used_pass = self.passes_drawn;
        }

        let eye = pass.scene.camera.position;
        let meshes = tiles.iter().flat_map(|tile| &self.cache[tile].meshes);
        let (near, far): (Vec<_>, Vec<_>) = meshes
            .filter(|mesh| mesh.is_visible(pass))
            .partition(|mesh| mesh.distance_m(eye) < SHADOWS_M);
        self.draw_meshes(pass, &near);
        self.draw_meshes(&pass.without_shadows(), &far);

        if self.cache.len() > MOST_CACHED {
            self.cache.retain(|_, tile| tile.last_used_pass + RECENT_PASSES > self.passes_drawn);
        }
    }

    fn draw_meshes(&self, pass: &Pass, meshes: &[&TileMesh]) {
        for cover in Cover::ALL {
            let shader = match (pass.kind, cover) {
                (PassKind::Mirrored, Cover::SeaBed) => continue,
                (PassKind::Submerged, _) | (_, Cover::SeaBed) => &self.sea_bed,
                (_, Cover::Rock) => &self.rock,
                (_, Cover::Soil) => &self.soil,
            };
            let shader = shader.bind(pass);
            set_uniforms(&shader, pass);
            for mesh in meshes.iter().filter(|mesh| mesh.cover == cover) {
                mesh.draw(&shader, pass.opaque());
            }
        }
    }
}

fn set_uniforms(shader: &BoundShader, pass: &Pass) {
    let biome = BiomeLook::of(pass.scene.atmosphere.biome);
    shader.set_vec3("sand", biome.sand);
    shader.set_vec3("bed", biome.bed);
    shader.set_vec3("meadow", biome.meadow);
    shader.set_vec3("forest", biome.forest);
    shader.set_vec3("paleRock", biome.rock[0]);
    shader.set_vec3("darkRock", biome.rock[1]);
    shader.set("snowLine", biome.snow_m);
    shader.set("lava", biome.lava);
    shader.set("ping", pass.scene.ping_m.unwrap_or(0.0));
    shader.set("sonarReach", SONAR_VIEW_M);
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
        // A coarse tile would not meet the rock round a cave's mouth.
        let column = Bounds::of([corner, corner + side_m].map(|at| at.extend(0.0).xzy())).column();
        let is_cut = |ground: Ground| {
            ground
                .volume
                .segments()
                .any(|it| it.kind == ShapeKind::Cave && it.bounds.overlaps(column))
        };
        if tile.stride > 1
            && (distance_m < side_m * detail || pass.shaped_ground().is_some_and(is_cut))
        {
            pending.extend(tile.quarters());
        } else {
            selected.push(tile);
        }
    }
    selected
}
