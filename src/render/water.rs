//! The sea: a disc that follows the camera, coloured from a texture of the sea bed.
//!
//! The swell writes no depth. The flat sea of the rules is drawn into the depth buffer after it, so
//! that no crest hides the wakes and shadows that lie at sea level.

use std::f32::consts::TAU;

use glam::{UVec2, Vec2};
use three_d::{
    Context, CpuTexture, ElementBuffer, RenderStates, Texture2D, TextureData, VertexBuffer,
    Wrapping, WriteMask,
};

use super::QUAD;
use super::pass::{Pass, PassKind};
use super::shader::{OVER, Shader};
use crate::terrain::{Patch, Terrain};
use crate::view::BiomeLook;

/// The bed cannot be seen deeper than this.
pub const OPAQUE_DEPTH_M: f32 = 22.0;
/// The greatest distance from the shore that the bed's texture can hold.
const SHORE_REACH_M: f32 = 48.0;
/// How much of even a deep bed shows through in the editor.
const EDITOR_TRANSPARENCY: f32 = 0.17;
/// The disc's rings lie further apart with distance, and much further beyond the swell's reach.
const SECTORS: u16 = 48;
const FIRST_RING_M: f32 = 4.0;
const SWELL_REACH_M: f32 = 140.0;
const LAST_RING_M: f32 = 13_000.0;

pub struct Water {
    shader: Shader,
    reflecting_shader: Shader,
    level_shader: Shader,
    level: VertexBuffer<[f32; 2]>,
    disc: VertexBuffer<[f32; 2]>,
    disc_triangles: ElementBuffer<u16>,
    bed_map: Option<Texture2D>,
    /// The part of `bed_map` that no longer matches the terrain.
    dirty: Option<Patch>,
}

impl Water {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        use PassKind::{Plain, Shadowed, Submerged};
        let source = include_str!("shaders/water.glsl");
        let (points, triangles) = disc();
        // The square lies inside the disc, and both reach past the far plane.
        let level = QUAD.map(|corner| corner.map(|side| side * LAST_RING_M * 0.7));
        Ok(Self {
            shader: Shader::new(context, "WATER", source, &[Plain, Shadowed, Submerged])?,
            reflecting_shader: Shader::new(context, "REFLECTIONS", source, &[Plain, Shadowed])?,
            level_shader: Shader::new(context, "LEVEL", source, &[Plain])?,
            level: VertexBuffer::new_with_data(context, &level),
            disc: VertexBuffer::new_with_data(context, &points),
            disc_triangles: ElementBuffer::new_with_data(context, &triangles),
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
        let bed_map = self.bed_map.get_or_insert_with(|| new_bed_map(context, terrain));
        shader.set_texture("bedMap", bed_map);
        // The submerged variant does not bind the bed's texture, so it cannot be updated then.
        if let Some(patch) = self.dirty.take_if(|_| pass.kind != PassKind::Submerged) {
            update_bound_bed_map(context, terrain, patch);
        }
        let texels = UVec2::new(bed_map.width(), bed_map.height());
        shader.set_vec2("bedMapSize", texels.as_vec2() * terrain.heights().cell_m());
        shader.set("shoreReach", SHORE_REACH_M);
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
        shader.per_vertex("position", &self.disc);
        let states = |write_mask| RenderStates { write_mask, blend: OVER, ..Default::default() };
        shader.draw_indexed(states(WriteMask::COLOR), &self.disc_triangles);

        let shader = self.level_shader.bind(pass);
        shader.per_vertex("position", &self.level);
        shader.draw(states(WriteMask::DEPTH), QUAD.len() as u32, 1);
    }
}

/// The disc's points and triangles. The furthest come first, so that near waves cover far ones.
fn disc() -> (Vec<[f32; 2]>, Vec<u16>) {
    let mut radii_m = vec![0.0];
    let mut radius_m = FIRST_RING_M;
    while radius_m < LAST_RING_M {
        radii_m.push(radius_m);
        radius_m *= if radius_m < SWELL_REACH_M { 1.12 } else { 1.4 };
    }
    radii_m.push(LAST_RING_M);

    let mut points = Vec::new();
    for radius_m in radii_m.iter().rev() {
        let direction = |sector| Vec2::from_angle(f32::from(sector) * TAU / f32::from(SECTORS));
        points.extend((0..SECTORS).map(|sector| (direction(sector) * radius_m).to_array()));
    }
    let mut triangles = Vec::new();
    for outer in 0..points.len() as u16 - SECTORS {
        let next = outer - outer % SECTORS + (outer + 1) % SECTORS;
        triangles.extend([outer, next, next + SECTORS, outer, next + SECTORS, outer + SECTORS]);
    }
    (points, triangles)
}

/// One texel for each sample of the terrain. `water.glsl` says what the channels mean.
fn new_bed_map(context: &Context, terrain: &Terrain) -> Texture2D {
    let width = terrain.heights().width();
    let depth = terrain.heights().depth();
    let texels = (0..width * depth).map(|n| texel(terrain, n % width, n / width));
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

fn texel(terrain: &Terrain, i: usize, j: usize) -> [u8; 4] {
    let heights = terrain.heights();
    // The border is open sea, so that clamping continues it to the horizon.
    if i == 0 || j == 0 || i == heights.width() - 1 || j == heights.depth() - 1 {
        return [255; 4];
    }
    let depth = -heights.get(i, j) / OPAQUE_DEPTH_M;
    let shore = terrain.shore_distance(heights.position(i, j)) / SHORE_REACH_M;
    [depth, shore, 0.0, 1.0].map(|share| (share * 255.0) as u8)
}

/// Rewrites part of the bound texture with raw OpenGL, because three-d can only fill a whole one.
fn update_bound_bed_map(context: &Context, terrain: &Terrain, patch: Patch) {
    use three_d::context::{HasContext, PixelUnpackData, RGBA, TEXTURE_2D, UNSIGNED_BYTE};
    let texels: Vec<[u8; 4]> = patch.samples().map(|(i, j)| texel(terrain, i, j)).collect();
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
