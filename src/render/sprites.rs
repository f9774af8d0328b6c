//! Shadows, foam and glows, all in one call. They are faint or add light, so their order hardly shows.

use three_d::{Context, InstanceBuffer, RenderStates, VertexBuffer, WriteMask};

use super::shader::{Frame, OVER, Shader};
use crate::view::Sprite;

pub const SQUARE: [[f32; 2]; 6] =
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

pub struct Sprites {
    shader: Shader,
    corners: VertexBuffer<[f32; 2]>,
    columns: [InstanceBuffer<[f32; 4]>; 4],
}

impl Sprites {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        Ok(Self {
            shader: Shader::new(context, include_str!("shaders/sprite.glsl"))?,
            corners: VertexBuffer::new_with_data(context, &SQUARE),
            columns: [(); 4].map(|()| InstanceBuffer::new(context)),
        })
    }

    pub fn draw(&mut self, frame: &Frame, sprites: &[Sprite]) {
        if sprites.is_empty() {
            return;
        }
        let shader = self.shader.begin(frame);
        let row = |&Sprite { centre, axes: [across, along], colour, hole, blur }: &Sprite| {
            [
                (centre - frame.camera.position).extend(0.0),
                across.extend(hole),
                along.extend(blur),
                colour,
            ]
        };
        let names = ["centre", "across", "along", "colour"];
        for (column, (buffer, name)) in self.columns.iter_mut().zip(names).enumerate() {
            buffer.fill(
                &sprites.iter().map(|sprite| row(sprite)[column].to_array()).collect::<Vec<_>>(),
            );
            shader.use_instance_attribute(name, buffer);
        }
        shader.use_vertex_attribute("corner", &self.corners);
        let states =
            RenderStates { write_mask: WriteMask::COLOR, blend: OVER, ..Default::default() };
        shader.draw_arrays_instanced(
            states,
            frame.viewport,
            SQUARE.len() as u32,
            sprites.len() as u32,
        );
    }
}
