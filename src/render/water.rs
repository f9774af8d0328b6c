//! The sea: a disc that follows the camera, coloured from a texture of the sea bed.
//!
//! Seen from near by, the disc rises and falls with the swell. It then writes no depth, and the flat
//! sea of the rules is drawn into the depth buffer after it, so that no crest hides the wakes and
//! shadows that lie at sea level.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2, Vec3};
use three_d::{
    Context, CpuTexture, ElementBuffer, RenderStates, Texture2D, TextureData, VertexBuffer,
    Wrapping, WriteMask,
};

use super::QUAD;
use super::pass::{Pass, PassKind};
use super::shader::{BoundShader, OVER, Shader};
use crate::files::settings::Quality;
use crate::ground::{BAND_M, Layer};
use crate::terrain::Patch;
use crate::view::{BiomeLook, ramp};

/// The bed cannot be seen deeper than this.
pub const OPAQUE_DEPTH_M: f32 = 22.0;
/// The greatest distance from the shore that the bed's texture can hold.
const SHORE_REACH_M: f32 = 48.0;
/// How much of even a deep bed shows through in the editor.
const EDITOR_TRANSPARENCY: f32 = 0.17;
/// The disc moves with the swell out to this distance, and for a camera up to this height.
const SWELL_REACH_M: f32 = 110.0;
const SWELL_CEILING_M: f32 = 28.0;
const FIRST_RING_M: f32 = 8.0;
/// Each ring of a flat disc is this many times as wide as the last.
const FLAT_GROWTH: f32 = 1.8;
const LAST_RING_M: f32 = 13_000.0;

pub struct Water {
    shader: Shader,
    reflecting_shader: Shader,
    level_shader: Shader,
    level: VertexBuffer<[f32; 2]>,
    fine_disc: Disc,
    flat_disc: Disc,
    bed_map: Option<Texture2D>,
    /// The part of `bed_map` that no longer matches the terrain.
    dirty: Option<Patch>,
}

impl Water {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        use PassKind::{Plain, Shadowed, Submerged};
        let source = include_str!("shaders/water.glsl");
        // The square lies inside the disc, and both reach past the far plane.
        let level = QUAD.map(|corner| corner.map(|side| side * LAST_RING_M * 0.7));
        Ok(Self {
            shader: Shader::new(context, "WATER", source, &[Plain, Shadowed, Submerged])?,
            reflecting_shader: Shader::new(context, "REFLECTIONS", source, &[Plain, Shadowed])?,
            level_shader: Shader::new(context, "LEVEL", source, &[Plain])?,
            level: VertexBuffer::new_with_data(context, &level),
            fine_disc: Disc::new(context, 32, 1.22),
            flat_disc: Disc::new(context, 16, FLAT_GROWTH),
            bed_map: None,
            dirty: None,
        })
    }

    pub fn forget(&mut self) {
        self.bed_map = None;
        self.dirty = None;
    }

    pub fn forget_patch(&mut self, patch: Patch) {
        self.dirty = Some(self.dirty.map_or(patch, |dirty| dirty.union(patch)));
    }

    pub fn draw(&mut self, context: &Context, pass: &Pass) {
        let terrain = pass.terrain;
        let shader = match pass.reflection {
            Some(_) => self.reflecting_shader.bind(pass),
            None => self.shader.bind(pass),
        };
        let bed_map = self.bed_map.get_or_insert_with(|| new_bed_map(context, pass));
        shader.set_texture("bedMap", bed_map);
        // The submerged variant does not bind the bed's texture, so it cannot be updated then.
        if let Some(patch) = self.dirty.take_if(|_| pass.kind != PassKind::Submerged) {
            update_bound_bed_map(context, pass, patch);
        }
        let texels = UVec2::new(bed_map.width(), bed_map.height());
        shader.set_vec2("bedMapSize", texels.as_vec2() * terrain.heights().cell_m());
        shader.set("shoreReach", SHORE_REACH_M);
        shader.set("leastSky", pass.scene.underground.least_sky());
        shader.set("leastClear", if pass.scene.shows_the_bed { EDITOR_TRANSPARENCY } else { 0.0 });
        let air = &pass.scene.atmosphere;
        shader.set("swellHeight", air.swell_m);
        let [shallows, shelf, depths] = BiomeLook::of(air.biome).water;
        shader.set_vec3("shallows", shallows);
        shader.set_vec3("shelf", shelf);
        shader.set_vec3("depths", depths);
        if let Some(reflection) = pass.reflection {
            let origin = Vec2::new(pass.viewport.x as f32, pass.viewport.y as f32);
            shader.set_texture("reflection", reflection);
            shader.set_vec2("viewportOrigin", origin);
            shader.set_vec2("pixelSize", pass.size().as_vec2().recip());
        }
        self.draw_surface(&shader, pass);
    }

    fn draw_surface(&self, shader: &BoundShader, pass: &Pass) {
        // The swell also flattens under a very low camera, which a crest would otherwise swallow.
        let height_m = pass.scene.camera.position.y;
        let relief = match pass.scene.quality {
            Quality::Low => 0.0,
            _ => ramp(height_m, 0.0, 5.0) * ramp(height_m, SWELL_CEILING_M, SWELL_CEILING_M * 0.6),
        };
        shader.set("relief", relief);
        shader.set("swellReach", SWELL_REACH_M);
        let states = |write_mask| RenderStates { write_mask, blend: OVER, ..Default::default() };
        if relief == 0.0 {
            self.flat_disc.draw(shader, states(WriteMask::COLOR_AND_DEPTH));
        } else {
            self.fine_disc.draw(shader, states(WriteMask::COLOR));
            let shader = self.level_shader.bind(pass);
            shader.per_vertex("position", &self.level);
            shader.draw(states(WriteMask::DEPTH), QUAD.len() as u32, 1);
        }
    }
}

/// Rings of triangles round the camera. The furthest come first, so that near waves cover far ones.
struct Disc {
    points: VertexBuffer<[f32; 2]>,
    triangles: ElementBuffer<u16>,
}

impl Disc {
    /// Within the swell's reach, each ring is `growth` times as wide as the last.
    fn new(context: &Context, sectors: u16, growth: f32) -> Self {
        let mut radii_m = vec![0.0];
        let mut radius_m = FIRST_RING_M;
        while radius_m < LAST_RING_M {
            radii_m.push(radius_m);
            radius_m *= if radius_m < SWELL_REACH_M { growth } else { FLAT_GROWTH };
        }
        radii_m.push(LAST_RING_M);

        let direction = |sector| Vec2::from_angle(f32::from(sector) * TAU / f32::from(sectors));
        let mut points = Vec::new();
        for radius_m in radii_m.iter().rev() {
            points.extend((0..sectors).map(|sector| (direction(sector) * radius_m).to_array()));
        }
        let mut triangles = Vec::new();
        for outer in 0..points.len() as u16 - sectors {
            let next = outer - outer % sectors + (outer + 1) % sectors;
            triangles.extend([outer, next, next + sectors, outer, next + sectors, outer + sectors]);
        }
        Self {
            points: VertexBuffer::new_with_data(context, &points),
            triangles: ElementBuffer::new_with_data(context, &triangles),
        }
    }

    fn draw(&self, shader: &BoundShader, states: RenderStates) {
        shader.per_vertex("position", &self.points);
        shader.draw_indexed(states, &self.triangles);
    }
}

/// One texel for each sample of the terrain. `water.glsl` says what the channels mean.
fn new_bed_map(context: &Context, pass: &Pass) -> Texture2D {
    let terrain = pass.terrain;
    let width = terrain.heights().width();
    let depth = terrain.heights().depth();
    let texels = (0..width * depth).map(|n| texel(pass, n % width, n / width));
    let picture = CpuTexture {
        data: TextureData::RgbaU8(texels.collect()),
        width: width as u32,
        height: depth as u32,
        mipmap: None,
        wrap_s: Wrapping::ClampToEdge,
        wrap_t: Wrapping::ClampToEdge,
        ..Default::default()
    };
    Texture2D::new(context, &picture)
}

fn texel(pass: &Pass, i: usize, j: usize) -> [u8; 4] {
    let terrain = pass.terrain;
    let heights = terrain.heights();
    // The border is open sea, so that clamping continues it to the horizon.
    if i == 0 || j == 0 || i == heights.width() - 1 || j == heights.depth() - 1 {
        return [255; 4];
    }
    let depth = -heights.get(i, j) / OPAQUE_DEPTH_M;
    let shore = terrain.shore_distance(heights.position(i, j)) / SHORE_REACH_M;
    let in_a_cave = flooded_cave(pass, heights.position(i, j));
    in_a_cave.unwrap_or([depth, shore, 0.0, 1.0]).map(|share| (share * 255.0) as u8)
}

/// The texel for the sea in a cave or beside one, where it has no surf and little light.
fn flooded_cave(pass: &Pass, at: Vec2) -> Option<[f32; 4]> {
    let (ground, light) = pass.shaped_ground().zip(pass.scene.underground.light.as_ref())?;
    let point = Vec3::new(at.x, 1.0, at.y);
    let is_beside = [point, point.with_y(-14.0)]
        .into_iter()
        .any(|at| ground.volume.distance(Layer::Hollow, at) < BAND_M - 0.1);
    let is_inland = ground.terrain.shore_distance(at) < -ground.terrain.heights().cell_m() * 1.5;
    let is_open_sea = ground.terrain.height(at) < -OPAQUE_DEPTH_M * 0.3;
    (ground.volume.is_near(point) && !is_open_sea && (is_beside || is_inland)).then(|| {
        let depth = if ground.is_dug(point) { -ground.floor(point) / OPAQUE_DEPTH_M } else { 0.3 };
        [depth.max(0.3), 0.7, 0.0, light.at(ground.terrain, point + Vec3::Y * 2.0).brightness()]
    })
}

/// Rewrites part of the bound texture with raw OpenGL, because three-d can only fill a whole one.
fn update_bound_bed_map(context: &Context, pass: &Pass, patch: Patch) {
    let terrain = pass.terrain;
    use three_d::context::{HasContext, PixelUnpackData, RGBA, TEXTURE_2D, UNSIGNED_BYTE};
    let texels: Vec<[u8; 4]> = patch.samples().map(|(i, j)| texel(pass, i, j)).collect();
    let [width, height] = patch.size().as_ivec2().to_array();
    // The texture's rows run from south to north, and the terrain's from north to south.
    let rows = texels.rchunks(width as usize).collect::<Vec<_>>().concat();
    let x = patch.first.x as i32;
    let y = terrain.heights().depth() as i32 - 1 - patch.last.y as i32;
    let bytes = PixelUnpackData::Slice(Some(rows.as_flattened()));
    // SAFETY: the context is current, and the bytes are those of exactly this rectangle.
    unsafe {
        context.tex_sub_image_2d(TEXTURE_2D, 0, x, y, width, height, RGBA, UNSIGNED_BYTE, bytes)
    };
}
