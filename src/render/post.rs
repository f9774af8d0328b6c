//! Turns a picture with a high range into one for the screen: bloom, smooth edges and tone mapping.

use glam::{UVec2, Vec2};
use three_d::{Blend, Context, DepthTest, RenderStates, Texture2D, VertexBuffer, WriteMask};

use super::framebuffer::infallible;
use super::high_range::{HIGH_RANGE, HighRangeBuffer};
use super::pass::{Pass, PassKind};
use super::shader::{BoundShader, OVER, Shader};

/// One triangle covers the viewport, so that no pixels are shaded twice along a seam.
const COVER: [[f32; 2]; 3] = [[-1.0, -1.0], [3.0, -1.0], [-1.0, 3.0]];

pub struct PostProcessor {
    extract: Shader,
    shrink: Shader,
    spread: Shader,
    finish: Shader,
    finish_with_edges: Shader,
    corners: VertexBuffer<[f32; 2]>,
}

impl PostProcessor {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let bloom = include_str!("shaders/bloom.glsl");
        let finish = include_str!("shaders/finish.glsl");
        let shader = |define, source| Shader::new(context, define, source, &[PassKind::Plain]);
        Ok(Self {
            extract: shader("EXTRACT", bloom)?,
            shrink: shader("SHRINK", bloom)?,
            spread: shader("SPREAD", bloom)?,
            finish: shader("FINISH", finish)?,
            finish_with_edges: shader("EDGES", finish)?,
            corners: VertexBuffer::new_with_data(context, &COVER),
        })
    }

    /// Blurs the picture's brightest parts down through the levels of the bloom, and back up.
    pub fn bloom(&self, pass: &Pass, buffer: &HighRangeBuffer) {
        self.filter(pass, &self.extract, &buffer.picture, &buffer.bloom[0], Blend::Disabled);
        for pair in buffer.bloom.windows(2) {
            self.filter(pass, &self.shrink, &pair[0], &pair[1], Blend::Disabled);
        }
        for pair in buffer.bloom.windows(2).rev() {
            self.filter(pass, &self.spread, &pair[1], &pair[0], OVER);
        }
    }

    /// Draws the finished picture into the render target that is bound.
    pub fn finish(&self, pass: &Pass, buffer: &HighRangeBuffer) {
        let shader = if buffer.samples == 1 { &self.finish_with_edges } else { &self.finish };
        let shader = shader.bind(pass);
        shader.set_texture("bloom", &buffer.bloom[0]);
        self.cover(&shader, &buffer.picture, Blend::Disabled);
    }

    fn filter(&self, pass: &Pass, shader: &Shader, from: &Texture2D, to: &Texture2D, blend: Blend) {
        let size = UVec2::new(to.width(), to.height());
        let pass = pass.offscreen(PassKind::Plain, size, pass.clip_from_offset);
        let draw = || self.cover(&shader.bind(&pass), from, blend);
        to.as_color_target(None).write(infallible(draw)).ok();
    }

    fn cover(&self, shader: &BoundShader, picture: &Texture2D, blend: Blend) {
        let size = Vec2::new(picture.width() as f32, picture.height() as f32);
        shader.set_texture("picture", picture);
        shader.set_vec2("pictureSize", size);
        shader.set("highRange", HIGH_RANGE);
        shader.per_vertex("corner", &self.corners);
        let states = RenderStates {
            write_mask: WriteMask::COLOR,
            depth_test: DepthTest::Always,
            blend,
            ..Default::default()
        };
        shader.draw(states, COVER.len() as u32, 1);
    }
}
