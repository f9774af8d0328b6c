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

    /// Whether the picture has pixels, in whole rows, and neither side is over `most`.
    pub fn fits(&self, most: usize) -> bool {
        [self.width, self.height()].iter().all(|side| (1..=most).contains(side))
            && self.pixels.len().is_multiple_of(self.width)
    }

    /// Shrinks the picture by a whole factor. Each pixel is the mean of a square block.
    pub fn shrunk(&self, factor: usize) -> Self {
        let width = self.width / factor;
        let mut pixels = Vec::new();
        for band in self.pixels.chunks_exact(self.width * factor) {
            for x in 0..width {
                let block = band.chunks(self.width).flat_map(|row| &row[x * factor..][..factor]);
                pixels.push(mean(block));
            }
        }
        Self { width, pixels }
    }

    pub fn to_jpeg(&self) -> anyhow::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        let width = self.width as u32;
        let height = self.height() as u32;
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

/// The mean colour, rounded to the nearest value. There must be at least one pixel.
fn mean<'a>(pixels: impl Iterator<Item = &'a [u8; 3]>) -> [u8; 3] {
    let mut sums = [0; 3];
    let mut count = 0;
    for pixel in pixels {
        count += 1;
        for (sum, &channel) in sums.iter_mut().zip(pixel) {
            *sum += u32::from(channel);
        }
    }
    sums.map(|sum| ((sum + count / 2) / count) as u8)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shrinking_averages_whole_blocks_and_drops_the_ragged_edge() {
        let greys = [0, 10, 100, 200, 255, 20, 32, 100, 200, 255, 255, 255, 255, 255, 255];
        let picture = Picture { width: 5, pixels: greys.map(|grey| [grey; 3]).into() };
        assert_eq!(picture.shrunk(2), Picture { width: 2, pixels: vec![[16; 3], [150; 3]] });
    }
}
