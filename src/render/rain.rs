//! Rain. Its shader works out each drop from the drop's number and the time.

use three_d::{Context, RenderStates, VertexBuffer, WriteMask};

use super::QUAD;
use super::pass::{Pass, PassKind};
use super::shader::{OVER, Shader};

const MOST_DROPS: f32 = 2400.0;

pub struct Rain {
    shader: Shader,
    corners: VertexBuffer<[f32; 2]>,
}

impl Rain {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/rain.glsl");
        Ok(Self {
            shader: Shader::new(context, "RAIN", source, &[PassKind::Plain])?,
            corners: VertexBuffer::new_with_data(context, &QUAD),
        })
    }

    pub fn draw(&self, pass: &Pass) {
        let drops = (pass.scene.atmosphere.rain * MOST_DROPS) as usize;
        if drops > 0 {
            let shader = self.shader.bind(pass);
            shader.per_vertex("corner", &self.corners);
            let states =
                RenderStates { write_mask: WriteMask::COLOR, blend: OVER, ..Default::default() };
            shader.draw(states, QUAD.len() as u32, drops);
        }
    }
}
