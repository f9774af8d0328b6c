//! A picture on the card, with its depths, to draw into off the screen.

use glam::UVec2;
use three_d::{Context, DepthTexture2D, Interpolation, RenderTarget, Texture2D, Wrapping};

pub struct Plate {
    pub colour: Texture2D,
    depth: DepthTexture2D,
}

pub fn blank(context: &Context, UVec2 { x, y }: UVec2) -> Texture2D {
    let (linear, clamp) = (Interpolation::Linear, Wrapping::ClampToEdge);
    Texture2D::new_empty::<[u8; 4]>(context, x, y, linear, linear, None, clamp, clamp)
}

impl Plate {
    pub fn new(context: &Context, size: UVec2) -> Self {
        let clamp = Wrapping::ClampToEdge;
        let depth = DepthTexture2D::new::<f32>(context, size.x, size.y, clamp, clamp);
        Self { colour: blank(context, size), depth }
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.colour.width(), self.colour.height())
    }

    pub fn target(&self) -> RenderTarget<'_> {
        RenderTarget::new(self.colour.as_color_target(None), self.depth.as_depth_target())
    }
}
