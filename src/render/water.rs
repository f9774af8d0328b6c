//! The sea: one square that follows the camera, coloured from a chart of the bed.

use three_d::{Context, CpuTexture, RenderStates, Texture2D, TextureData, VertexBuffer, Wrapping};

use super::shader::{Frame, OVER, Shader};
use super::sprites::SQUARE;
use crate::terrain::Terrain;

/// The bed cannot be seen deeper than this.
pub const OPAQUE_DEPTH_M: f32 = 22.0;
const SHORE_REACH_M: f32 = 48.0;
/// Beyond the haze.
const REACH_M: f32 = 5400.0;

pub struct Water {
    shader: Shader,
    corners: VertexBuffer<[f32; 2]>,
    chart: Option<Texture2D>,
}

impl Water {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        Ok(Self {
            shader: Shader::new(context, include_str!("shaders/water.glsl"))?,
            corners: VertexBuffer::new_with_data(
                context,
                &SQUARE.map(|corner| corner.map(|x| x * REACH_M)),
            ),
            chart: None,
        })
    }

    pub fn forget(&mut self) {
        self.chart = None;
    }

    pub fn draw(&mut self, context: &Context, frame: &Frame, terrain: &Terrain) {
        let chart = self.chart.get_or_insert_with(|| chart(context, terrain));
        let size_m =
            glam::UVec2::new(chart.width(), chart.height()).as_vec2() * terrain.heights().cell_m();
        let shader = self.shader.begin(frame);
        shader.use_texture("chart", chart);
        shader.use_uniform("chartSize", three_d::vec2(size_m.x, size_m.y));
        shader.use_uniform("shoreReach", SHORE_REACH_M);
        shader.use_vertex_attribute("corner", &self.corners);
        shader.draw_arrays(
            RenderStates { blend: OVER, ..Default::default() },
            frame.viewport,
            SQUARE.len() as u32,
        );
    }
}

/// One texel for each sample. The rim is open sea, which then goes on for ever.
fn chart(context: &Context, terrain: &Terrain) -> Texture2D {
    let heights = terrain.heights();
    let (width, depth) = (heights.width(), heights.depth());
    let texel = |i: usize, j: usize| {
        if i == 0 || j == 0 || i == width - 1 || j == depth - 1 {
            return [255; 4];
        }
        let shore = terrain.shore_distance(heights.position(i, j)) / SHORE_REACH_M;
        [-heights.get(i, j) / OPAQUE_DEPTH_M, shore, 0.0, 1.0].map(|share| (share * 255.0) as u8)
    };
    let picture = CpuTexture {
        data: TextureData::RgbaU8(
            (0..width * depth).map(|n| texel(n % width, n / width)).collect(),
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
