//! Textures that can be drawn into.

use glam::UVec2;
use three_d::{
    Context, CoreError, DepthTexture2D, Interpolation, RenderTarget, Texture2D, Wrapping,
};

/// A colour texture with a depth buffer.
pub struct Framebuffer {
    pub colour: Texture2D,
    depth: DepthTexture2D,
}

impl Framebuffer {
    pub fn new(context: &Context, size: UVec2) -> Self {
        Self { colour: colour_texture(context, size), depth: depth_texture(context, size) }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.colour.width(), self.colour.height())
    }

    pub fn as_render_target(&self) -> RenderTarget<'_> {
        RenderTarget::new(self.colour.as_color_target(None), self.depth.as_depth_target())
    }
}

pub fn colour_texture(context: &Context, size: UVec2) -> Texture2D {
    let filter = Interpolation::Linear;
    let wrap = Wrapping::ClampToEdge;
    Texture2D::new_empty::<[u8; 4]>(context, size.x, size.y, filter, filter, None, wrap, wrap)
}

pub fn depth_texture(context: &Context, size: UVec2) -> DepthTexture2D {
    let wrap = Wrapping::ClampToEdge;
    DepthTexture2D::new::<f32>(context, size.x, size.y, wrap, wrap)
}

/// Adapts a closure to three-d's `write`, which expects one that can fail.
pub fn infallible(draw: impl FnOnce()) -> impl FnOnce() -> Result<(), CoreError> {
    || {
        draw();
        Ok(())
    }
}
