//! Multisampling. The window itself is never multisampled, because that must be chosen before the
//! graphics card is known. A pass is drawn into a buffer here, resolved, and copied to its surface.

use glam::UVec2;
use three_d::{
    ClearState, Context, DepthTest, Program, RenderStates, RenderTargetMultisample, Texture2D,
    VertexBuffer, Viewport, WriteMask,
};

use super::QUAD;
use super::framebuffer::{colour_texture, infallible};
use super::pass::Pass;

pub struct MultisampleBuffer {
    samples: RenderTargetMultisample<[u8; 4], f32>,
    resolved: Texture2D,
}

impl MultisampleBuffer {
    pub fn new(context: &Context, pass: &Pass) -> Self {
        let size = pass.size();
        Self {
            samples: RenderTargetMultisample::new(context, size.x, size.y, pass.samples),
            resolved: colour_texture(context, size),
        }
    }

    pub fn suits(&self, pass: &Pass) -> bool {
        let size = UVec2::new(self.samples.width(), self.samples.height());
        size == pass.size() && self.samples.number_of_samples() == pass.samples
    }

    /// Returns a texture of the size of the pass's viewport.
    pub fn draw_and_resolve(
        &self,
        pass: &Pass,
        clear: ClearState,
        draw: impl FnOnce(&Pass),
    ) -> &Texture2D {
        // The buffer holds only the viewport, wherever that lies on the surface.
        let Viewport { x, y, width, height } = pass.viewport;
        let viewport = Viewport::new_at_origo(width, height);
        let scissor = Viewport { x: pass.scissor.x - x, y: pass.scissor.y - y, ..pass.scissor };
        let at_origin = Pass { viewport, scissor, ..*pass };

        self.samples.clear_partially(scissor.into(), clear);
        self.samples.write_partially(scissor.into(), infallible(|| draw(&at_origin))).ok();
        self.samples.resolve_color_to(&self.resolved.as_color_target(None));
        &self.resolved
    }
}

/// Copies a texture, pixel for pixel, to the render target that is bound.
pub struct Blitter {
    program: Program,
    corners: VertexBuffer<[f32; 2]>,
}

impl Blitter {
    pub fn new(context: &Context) -> anyhow::Result<Self> {
        let source = include_str!("shaders/blit.glsl");
        Ok(Self {
            program: Program::from_source(context, &format!("#define VERTEX\n{source}"), source)?,
            corners: VertexBuffer::new_with_data(context, &QUAD),
        })
    }

    pub fn blit(&self, picture: &Texture2D, viewport: Viewport) {
        let states = RenderStates {
            write_mask: WriteMask::COLOR,
            depth_test: DepthTest::Always,
            ..Default::default()
        };
        let origin = three_d::vec2(viewport.x as f32, viewport.y as f32);
        self.program.use_texture("picture", picture);
        self.program.use_uniform("viewportOrigin", origin);
        self.program.use_vertex_attribute("corner", &self.corners);
        self.program.draw_arrays(states, viewport, QUAD.len() as u32);
    }
}
