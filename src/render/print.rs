//! Pictures that are drawn off the screen, at a size of their own and a part at a time.

use three_d::{
    ClearState, Context, DepthTexture2D, Interpolation, RenderTarget, ScissorBox, Texture2D,
    Wrapping,
};

use super::shadows::Shadows;
use super::target::infallible;
use crate::files::picture::{Crop, Picture};

const SHADOW_TEXELS: u32 = 2048;

pub struct Paper {
    colour: Texture2D,
    depth: DepthTexture2D,
    pub shadows: Shadows,
}

impl Paper {
    pub fn new(context: &Context, [width, height]: [u32; 2]) -> Self {
        let (nearest, clamp) = (Interpolation::Nearest, Wrapping::ClampToEdge);
        Self {
            colour: Texture2D::new_empty::<[u8; 4]>(
                context, width, height, nearest, nearest, None, clamp, clamp,
            ),
            depth: DepthTexture2D::new::<f32>(context, width, height, clamp, clamp),
            shadows: Shadows::new(context, SHADOW_TEXELS),
        }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.colour.width(), self.colour.height()]
    }

    pub fn draw(&self, crop: Crop, draw: impl FnOnce()) -> Picture {
        let part = ScissorBox {
            x: crop.left as i32,
            y: self.colour.height() as i32 - (crop.top + crop.height) as i32,
            width: crop.width as u32,
            height: crop.height as u32,
        };
        let target =
            RenderTarget::new(self.colour.as_color_target(None), self.depth.as_depth_target());
        target.clear_partially(part, ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0));
        target.write_partially(part, infallible(draw)).ok();
        let pixels = target.read_color_partially::<[u8; 4]>(part);
        Picture {
            width: crop.width,
            pixels: pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
        }
    }
}
