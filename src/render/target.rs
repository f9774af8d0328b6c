//! Where the scene is drawn: straight to the window, or through a multisampled picture.
//! The window itself is never multisampled, as that must be chosen before the card is known.

use three_d::{
    ClearState, Context, CoreError, DepthTest, Program, RenderStates, RenderTarget,
    RenderTargetMultisample, Texture2D, VertexBuffer, Viewport, WriteMask,
};

use super::plate;
use super::sprites::SQUARE;

/// Puts a finished picture on the screen.
pub struct Copier {
    program: Program,
    corners: VertexBuffer<[f32; 2]>,
}

impl Copier {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/copy.glsl");
        Ok(Self {
            program: Program::from_source(context, &format!("#define VERTEX\n{source}"), source)?,
            corners: VertexBuffer::new_with_data(context, &SQUARE),
        })
    }
}

pub struct Target {
    samples: u32,
    buffers: Option<(RenderTargetMultisample<[u8; 4], f32>, Texture2D)>,
}

impl Target {
    pub fn new(samples: u32) -> Self {
        Self { samples, buffers: None }
    }

    pub fn draw(
        &mut self,
        context: &Context,
        copier: &Copier,
        viewport: Viewport,
        backdrop: glam::Vec3,
        draw: impl FnOnce(),
    ) {
        let Viewport { width, height, .. } = viewport;
        let screen = RenderTarget::screen(context, width, height);
        let clear = ClearState::color_and_depth(backdrop.x, backdrop.y, backdrop.z, 1.0, 1.0);
        if self.samples == 1 {
            screen.clear(clear).write(infallible(draw)).ok();
            return;
        }
        self.buffers
            .take_if(|(_, resolved)| (resolved.width(), resolved.height()) != (width, height));
        let (multisampled, resolved) = self.buffers.get_or_insert_with(|| {
            let resolved = plate::blank(context, glam::UVec2::new(width, height));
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
            copier.program.use_texture("picture", resolved);
            copier.program.use_vertex_attribute("corner", &copier.corners);
            copier.program.draw_arrays(states, viewport, SQUARE.len() as u32);
        };
        screen.write(infallible(copy)).ok();
    }
}

pub fn infallible(draw: impl FnOnce()) -> impl FnOnce() -> Result<(), CoreError> {
    || {
        draw();
        Ok(())
    }
}
