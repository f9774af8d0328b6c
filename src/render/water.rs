//! The sea: one square that follows the camera, coloured from a chart of the bed.

use three_d::{Context, CpuTexture, RenderStates, Texture2D, TextureData, VertexBuffer, Wrapping};

use super::shader::{Frame, OVER, Pass, Shader};
use super::sprites::SQUARE;
use crate::terrain::Terrain;

/// The bed cannot be seen deeper than this.
pub const OPAQUE_DEPTH_M: f32 = 22.0;
const SHORE_REACH_M: f32 = 48.0;
/// Beyond the haze.
const REACH_M: f32 = 5400.0;

pub struct Water {
    shader: Shader,
    reflecting: Shader,
    corners: VertexBuffer<[f32; 2]>,
    chart: Option<Texture2D>,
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
