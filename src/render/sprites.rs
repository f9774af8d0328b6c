//! Shadows, foam and glows, all in one call. They are faint or add light, so their order hardly shows.

use three_d::{Context, InstanceBuffer, RenderStates, VertexBuffer, WriteMask};

use super::shader::{Frame, OVER, Pass, Shader};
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
            shader: Shader::new(
                context,
                "SPRITE",
                include_str!("shaders/sprite.glsl"),
                &[Pass::Plain, Pass::Submerged],
            )?,
            corners: VertexBuffer::new_with_data(context, &SQUARE),
            columns: [(); 4].map(|()| InstanceBuffer::new(context)),
        })
    }

    pub fn draw(&mut self, frame: &Frame) {
        let sprites = &frame.scene.sprites;
        if sprites.is_empty() {
            return;
        }
        let shader = self.shader.begin(frame);
        let row = |&Sprite { centre, axes: [across, along], colour, hole, blur }: &Sprite| {
            [
                (centre - frame.scene.camera.position).extend(0.0),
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
            shader.per_copy(name, buffer);
        }
        shader.per_vertex("corner", &self.corners);
        let states =
            RenderStates { write_mask: WriteMask::COLOR, blend: OVER, ..Default::default() };
        shader.draw(states, SQUARE.len() as u32, sprites.len());
    }
}
