//! A GIF that loops for ever.

use glam::UVec2;

use super::{Format, Frame};

/// Each frame's palette is learnt from one pixel in so many.
const PALETTE_SAMPLING: i32 = 20;

pub fn encode(size: UVec2, frames: impl Iterator<Item = Frame>) -> anyhow::Result<Vec<u8>> {
    let (width, height) = (size.x as u16, size.y as u16);
    let mut encoder = gif::Encoder::new(Vec::new(), width, height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    for Frame { picture, .. } in frames {
        let pixels = picture.pixels.as_flattened();
        let mut frame = gif::Frame::from_rgb_speed(width, height, pixels, PALETTE_SAMPLING);
        frame.delay = 100 / Format::Gif.frames_per_second() as u16;
        encoder.write_frame(&frame)?;
    }
    Ok(encoder.into_inner()?)
}
