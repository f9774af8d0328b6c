//! Pictures that are drawn off the screen, at a size of their own and a part at a time.

use glam::UVec2;
use three_d::{ClearState, Context, ScissorBox};

use super::plate::Plate;
use super::shadows::Shadows;
use super::target::infallible;
use crate::files::picture::{Crop, Picture};

const SHADOW_TEXELS: u32 = 2048;

pub struct Paper {
    pub plate: Plate,
    pub shadows: Shadows,
}

impl Paper {
    pub fn new(context: &Context, size: UVec2) -> Self {
        Self { plate: Plate::new(context, size), shadows: Shadows::new(context, SHADOW_TEXELS) }
    }

    pub fn draw(&self, crop: Crop, draw: impl FnOnce()) -> Picture {
        let part = ScissorBox {
            x: crop.left as i32,
            y: self.plate.size().y as i32 - (crop.top + crop.height) as i32,
            width: crop.width as u32,
            height: crop.height as u32,
        };
        let target = self.plate.target();
        target.clear_partially(part, ClearState::color_and_depth(0.0, 0.0, 0.0, 1.0, 1.0));
        target.write_partially(part, infallible(draw)).ok();
        let pixels = target.read_color_partially::<[u8; 4]>(part);
        Picture {
            width: crop.width,
            pixels: pixels.iter().map(|&[r, g, b, _]| [r, g, b]).collect(),
        }
    }
}
