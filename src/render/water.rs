//! The sea: one square that follows the camera, coloured from a chart of the bed.

use three_d::{Context, CpuTexture, RenderStates, Texture2D, TextureData, VertexBuffer, Wrapping};

use super::shader::{Frame, OVER, Pass, Shader};
use super::sprites::SQUARE;
use crate::terrain::{Patch, Terrain};

/// The bed cannot be seen deeper than this.
pub const OPAQUE_DEPTH_M: f32 = 22.0;
const SHORE_REACH_M: f32 = 48.0;

pub struct Water {
    shader: Shader,
    reflecting: Shader,
    corners: VertexBuffer<[f32; 2]>,
    chart: Option<Texture2D>,
    stale: Option<Patch>,
}

impl Water {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/water.glsl");
        Ok(Self {
            shader: Shader::new(
                context,
                "WATER",
                source,
                &[Pass::Plain, Pass::Shadowed, Pass::Submerged],
            )?,
            reflecting: Shader::new(context, "REFLECTIONS", source, &[Pass::Shadowed])?,
            corners: VertexBuffer::new_with_data(context, &SQUARE),
            chart: None,
            stale: None,
        })
    }

    pub fn forget(&mut self) {
        (self.chart, self.stale) = (None, None);
    }

    pub fn forget_patch(&mut self, patch: Patch) {
        self.stale = Some(self.stale.map_or(patch, |stale| stale.union(patch)));
    }

    pub fn draw(
        &mut self,
        context: &Context,
        frame: &Frame,
        terrain: &Terrain,
        reflection: Option<&Texture2D>,
    ) {
        let chart = self.chart.get_or_insert_with(|| chart(context, terrain));
        let size_m =
            glam::UVec2::new(chart.width(), chart.height()).as_vec2() * terrain.heights().cell_m();
        let drawing = reflection.map_or(&self.shader, |_| &self.reflecting).begin(frame);
        drawing.texture("chart", chart);
        if let Some(patch) = self.stale.take_if(|_| frame.pass != Pass::Submerged) {
            amend(context, terrain, patch);
        }
        drawing.set("leastClear", if frame.scene.shows_the_bed { 0.17f32 } else { 0.0 });
        reflection.into_iter().for_each(|picture| drawing.texture("reflection", picture));
        drawing.set(
            "pixelSize",
            three_d::vec2(1.0 / frame.viewport.width as f32, 1.0 / frame.viewport.height as f32),
        );
        drawing.set("chartSize", three_d::vec2(size_m.x, size_m.y));
        drawing.set("shoreReach", SHORE_REACH_M);
        drawing.per_vertex("corner", &self.corners);
        drawing.draw(RenderStates { blend: OVER, ..Default::default() }, SQUARE.len() as u32, 1);
    }
}

/// One texel for each sample. The rim is open sea, which then goes on for ever.
fn texel(terrain: &Terrain, (i, j): (usize, usize)) -> [u8; 4] {
    let heights = terrain.heights();
    if i == 0 || j == 0 || i == heights.width() - 1 || j == heights.depth() - 1 {
        return [255; 4];
    }
    let shore = terrain.shore_distance(heights.position(i, j)) / SHORE_REACH_M;
    [-heights.get(i, j) / OPAQUE_DEPTH_M, shore, 0.0, 1.0].map(|share| (share * 255.0) as u8)
}

/// Rewrites part of the chart, which must be the bound texture. three-d can only fill a whole one.
fn amend(context: &Context, terrain: &Terrain, patch: Patch) {
    use three_d::context::{HasContext, PixelUnpackData, RGBA, TEXTURE_2D, UNSIGNED_BYTE};
    let texels: Vec<[u8; 4]> = patch.samples().map(|sample| texel(terrain, sample)).collect();
    let [width, height] = patch.size().as_ivec2().to_array();
    // It is stored from south to north.
    let rows = texels.rchunks(width as usize).collect::<Vec<_>>().concat();
    let (x, y) = (patch.first.x as i32, terrain.heights().depth() as i32 - 1 - patch.last.y as i32);
    let bytes = PixelUnpackData::Slice(Some(rows.as_flattened()));
    // SAFETY: the context is current, and the bytes are those of exactly this rectangle.
    unsafe {
        context.tex_sub_image_2d(TEXTURE_2D, 0, x, y, width, height, RGBA, UNSIGNED_BYTE, bytes)
    };
}

fn chart(context: &Context, terrain: &Terrain) -> Texture2D {
    let (width, depth) = (terrain.heights().width(), terrain.heights().depth());
    let picture = CpuTexture {
        data: TextureData::RgbaU8(
            (0..width * depth).map(|n| texel(terrain, (n % width, n / width))).collect(),
        ),
        width: width as u32,
        height: depth as u32,
        mipmap: None,
        wrap_s: Wrapping::ClampToEdge,
        wrap_t: Wrapping::ClampToEdge,
        ..Default::default()
    };
    Texture2D::new(context, &picture)
}
