//! Where the scene is drawn: straight to the window, or through a multisampled picture.
//! The window itself is never multisampled, as that must be chosen before the card is known.

use glam::Vec3;
use three_d::{
    ClearState, Context, CoreError, DepthTest, Interpolation, RenderStates, RenderTarget,
    RenderTargetMultisample, Texture2D, VertexBuffer, Viewport, Wrapping, WriteMask,
};

use super::shader::Shader;
use super::sprites::SQUARE;

pub struct Target {
    samples: u32,
    copy: Shader,
    corners: VertexBuffer<[f32; 2]>,
    buffers: Option<(RenderTargetMultisample<[u8; 4], f32>, Texture2D)>,
}

impl Target {
    pub fn new(context: &Context, samples: u32) -> anyhow::Result<Self> {
        Ok(Self {
            samples,
            copy: Shader::new(context, include_str!("shaders/copy.glsl"))?,
            corners: VertexBuffer::new_with_data(context, &SQUARE),
            buffers: None,
        })
    }

    pub fn set_samples(&mut self, samples: u32) {
        if samples != self.samples {
            (self.samples, self.buffers) = (samples, None);
        }
    }

    pub fn draw(
        &mut self,
        context: &Context,
        viewport: Viewport,
        background: Vec3,
        draw: impl FnOnce(),
    ) {
        let Viewport { width, height, .. } = viewport;
        let screen = RenderTarget::screen(context, width, height);
        let clear = ClearState::color_and_depth(background.x, background.y, background.z, 1.0, 1.0);
        if self.samples == 1 {
            screen.clear(clear).write(infallible(draw)).ok();
            return;
        }
        self.buffers
            .take_if(|(_, resolved)| (resolved.width(), resolved.height()) != (width, height));
        let (multisampled, resolved) = self.buffers.get_or_insert_with(|| {
            let (nearest, clamp) = (Interpolation::Nearest, Wrapping::ClampToEdge);
            let resolved = Texture2D::new_empty::<[u8; 4]>(
                context, width, height, nearest, nearest, None, clamp, clamp,
            );
            (RenderTargetMultisample::new(context, width, height, self.samples), resolved)
        });
        multisampled.clear(clear).write(infallible(draw)).ok();
        multisampled.resolve_color_to(&resolved.as_color_target(None));
        let states = RenderStates {
            write_mask: WriteMask::COLOR,
            depth_test: DepthTest::Always,
            ..Default::default()
        };
        let copy = || {
            self.copy.use_texture("picture", resolved);
            self.copy.use_vertex_attribute("corner", &self.corners);
            self.copy.draw_arrays(states, viewport, SQUARE.len() as u32);
        };
        screen.write(infallible(copy)).ok();
    }
}

fn infallible(draw: impl FnOnce()) -> impl FnOnce() -> Result<(), CoreError> {
    || {
        draw();
        Ok(())
    }
}
