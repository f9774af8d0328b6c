//! Contact shading, all in one call. Each patch only darkens, so they need no sorting.

use three_d::{Context, InstanceBuffer, RenderStates, VertexBuffer, WriteMask};

use super::QUAD;
use super::pass::{Pass, PassKind};
use super::shader::{OVER, Shader};

pub struct Shades {
    shader: Shader,
    corners: VertexBuffer<[f32; 2]>,
    centres: InstanceBuffer<[f32; 4]>,
    axes: [InstanceBuffer<[f32; 3]>; 2],
}

impl Shades {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/shade.glsl");
        Ok(Self {
            shader: Shader::new(context, "SHADE", source, &[PassKind::Plain])?,
            corners: VertexBuffer::new_with_data(context, &QUAD),
            centres: InstanceBuffer::new(context),
            axes: std::array::from_fn(|_| InstanceBuffer::new(context)),
        })
    }

    pub fn draw(&mut self, pass: &Pass) {
        let shades = &pass.scene.shades;
        if shades.is_empty() {
            return;
        }
        let eye = pass.scene.camera.position;
        let centres = shades.iter().map(|it| (it.centre - eye).extend(it.depth).to_array());
        self.centres.fill(&centres.collect::<Vec<_>>());
        for (n, buffer) in self.axes.iter_mut().enumerate() {
            buffer.fill(&shades.iter().map(|it| it.axes[n].to_array()).collect::<Vec<_>>());
        }

        let shader = self.shader.bind(pass);
        shader.per_vertex("corner", &self.corners);
        shader.per_instance("centre", &self.centres);
        shader.per_instance("along", &self.axes[0]);
        shader.per_instance("across", &self.axes[1]);
        let states =
            RenderStates { write_mask: WriteMask::COLOR, blend: OVER, ..Default::default() };
        shader.draw(states, QUAD.len() as u32, shades.len());
    }
}
