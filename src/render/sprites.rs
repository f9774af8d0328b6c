//! Shadows, foam and glows. They are faint or add light, so they need no sorting.

use glam::Vec4;
use three_d::{Context, InstanceBuffer, RenderStates, VertexBuffer, WriteMask};

use super::QUAD;
use super::pass::{Pass, PassKind};
use super::shader::{OVER, Shader};
use crate::view::Sprite;

pub struct Sprites {
    shader: Shader,
    corners: VertexBuffer<[f32; 2]>,
    centres: InstanceBuffer<[f32; 4]>,
    acrosses: InstanceBuffer<[f32; 4]>,
    alongs: InstanceBuffer<[f32; 4]>,
    colours: InstanceBuffer<[f32; 4]>,
}

impl Sprites {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/sprite.glsl");
        let kinds = [PassKind::Plain, PassKind::Submerged];
        Ok(Self {
            shader: Shader::new(context, "SPRITE", source, &kinds)?,
            corners: VertexBuffer::new_with_data(context, &QUAD),
            centres: InstanceBuffer::new(context),
            acrosses: InstanceBuffer::new(context),
            alongs: InstanceBuffer::new(context),
            colours: InstanceBuffer::new(context),
        })
    }

    /// Draws the scene's sprites that `is_wanted` picks.
    pub fn draw(&mut self, pass: &Pass, is_wanted: impl FnMut(&Sprite) -> bool) {
        let sprites: &Vec<_> = &pass.scene.sprites.iter().copied().filter(is_wanted).collect();
        if sprites.is_empty() {
            return;
        }
        let eye = pass.scene.camera.position;
        fill(&mut self.centres, sprites, |sprite| (sprite.centre - eye).extend(0.0));
        fill(&mut self.acrosses, sprites, |sprite| sprite.axes[0].extend(sprite.hole));
        fill(&mut self.alongs, sprites, |sprite| sprite.axes[1].extend(sprite.blur));
        fill(&mut self.colours, sprites, |sprite| sprite.colour);

        let shader = self.shader.bind(pass);
        shader.per_vertex("corner", &self.corners);
        shader.per_instance("centre", &self.centres);
        shader.per_instance("across", &self.acrosses);
        shader.per_instance("along", &self.alongs);
        shader.per_instance("colour", &self.colours);
        let states =
            RenderStates { write_mask: WriteMask::COLOR, blend: OVER, ..Default::default() };
        shader.draw(states, QUAD.len() as u32, sprites.len());
    }
}

fn fill(
    buffer: &mut InstanceBuffer<[f32; 4]>,
    sprites: &[Sprite],
    attribute: impl Fn(&Sprite) -> Vec4,
) {
    let values: Vec<_> = sprites.iter().map(|sprite| attribute(sprite).to_array()).collect();
    buffer.fill(&values);
}
