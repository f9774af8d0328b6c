//! Screenshots, saves' thumbnails and the storybook's pictures.

use std::path::Path;

use image::ExtendedColorType;
use image::codecs::jpeg::JpegEncoder;
use serde::{Deserialize, Serialize};

const JPEG_QUALITY: u8 = 92;

/// Rows of sRGB pixels from the top.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Picture {
    pub width: usize,
    pub pixels: Vec<[u8; 3]>,
}

/// A rectangle of a picture's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Crop {
    pub left: usize,
    pub top: usize,
    pub width: usize,
    pub height: usize,
}

impl Picture {
    pub fn height(&self) -> usize {
        self.pixels.len().checked_div(self.width).unwrap_or(0)
    }

    /// Whether it has pixels, in whole rows, and neither side is over `most`.
    pub fn fits(&self, most: usize) -> bool {
        [self.width, self.height()].iter().all(|side| (1..=most).contains(side))
            && self.pixels.len().is_multiple_of(self.width)
    }

    pub fn to_jpeg(&self) -> anyhow::Result<Vec<u8>> {
        let (mut bytes, width, height) = (Vec::new(), self.width as u32, self.height() as u32);
        JpegEncoder::new_with_quality(&mut bytes, JPEG_QUALITY).encode(
            self.pixels.as_flattened(),
            width,
            height,
            ExtendedColorType::Rgb8,
        )?;
        Ok(bytes)
    }

    pub fn write_png(&self, path: &Path) -> anyhow::Result<()> {
        super::about(path.display(), || {
            let mut bytes = Vec::new();
            let mut encoder =
                png::Encoder::new(&mut bytes, self.width as u32, self.height() as u32);
            encoder.set_color(png::ColorType::Rgb);
            let mut writer = encoder.write_header()?;
            writer.write_image_data(self.pixels.as_flattened())?;
            writer.finish()?;
            super::write(path, &bytes)
        })
    }
}
