//! A box round the camera. Drawn last, it is shaded only where nothing hides it.

use three_d::{Context, DepthTest, RenderStates, VertexBuffer, WriteMask};

use super::shader::{Frame, Pass, Shader};

pub struct Sky {
    shader: Shader,
    corners: VertexBuffer<[f32; 3]>,
}

impl Sky {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let square = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];
        let at = |corner: usize, y: f32| [square[corner % 4][0], y, square[corner % 4][1]];
        let walls = (0..4).map(|n| [at(n, -1.0), at(n + 1, -1.0), at(n + 1, 1.0), at(n, 1.0)]);
        let quads = walls.chain([-1.0, 1.0].map(|y| [0, 1, 2, 3].map(|n| at(n, y))));
        let corners: Vec<_> = quads.flat_map(|[a, b, c, d]| [a, b, c, a, c, d]).collect();
        Ok(Self {
            shader: Shader::new(
                context,
                "SKY",
                include_str!("shaders/sky.glsl"),
                &[Pass::Plain, Pass::Submerged],
            )?,
            corners: VertexBuffer::new_with_data(context, &corners),
        })
    }

    pub fn draw(&self, frame: &Frame) {
        let behind_all = RenderStates {
            write_mask: WriteMask::COLOR,
            depth_test: DepthTest::LessOrEqual,
            ..Default::default()
        };
        let drawing = self.shader.begin(frame);
        drawing.per_vertex("position", &self.corners);
        drawing.draw(behind_all, self.corners.vertex_count(), 1);
    }
}
