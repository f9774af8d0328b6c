//! A model's texture. The game draws flat faces, so each face takes one colour from it.

use std::io::Cursor;

use anyhow::Context;
use glam::{Vec2, Vec3};
use image::{ImageReader, Limits, RgbImage};

pub const MAX_MIB: u64 = 64;
pub const MOST_PER_MODEL: usize = 16;
const MAX_SIDE: u32 = 8192;
/// A larger texture is shrunk to this, as a face needs only its mean colour.
const KEPT_SIDE: u32 = 1024;

pub struct Texture(RgbImage);

impl Texture {
    pub fn decode(bytes: &[u8]) -> anyhow::Result<Self> {
        let mut reader = ImageReader::new(Cursor::new(bytes)).with_guessed_format()?;
        let mut limits = Limits::default();
        limits.max_image_width = Some(MAX_SIDE);
        limits.max_image_height = Some(MAX_SIDE);
        reader.limits(limits);
        let mut picture = reader.decode().with_context(|| {
            format!("it is not a PNG or a JPEG of up to {MAX_SIDE} pixels a side")
        })?;
        if picture.width().max(picture.height()) > KEPT_SIDE {
            picture = picture.thumbnail(KEPT_SIDE, KEPT_SIDE);
        }
        Ok(Self(picture.into_rgb8()))
    }

    /// The mean sRGB colour of a face. `corners` are counted from the top left, and repeat.
    pub fn colour_of(&self, corners: &[Vec2]) -> Vec3 {
        let count = corners.len() as f32;
        let centre = corners.iter().sum::<Vec2>() / count;
        // The corners themselves often lie on the edge between two of a palette's colours.
        let inner = corners.iter().map(|corner| self.at(corner.midpoint(centre)));
        (inner.sum::<Vec3>() + self.at(centre)) / (count + 1.0)
    }

    fn at(&self, place: Vec2) -> Vec3 {
        let size = glam::UVec2::from(self.0.dimensions());
        let pixel = (place.rem_euclid(Vec2::ONE) * size.as_vec2()).as_uvec2().min(size - 1);
        Vec3::from(self.0.get_pixel(pixel.x, pixel.y).0.map(f32::from)) / 255.0
    }
}

/// The sRGB form of a linear colour.
pub fn to_srgb(linear: Vec3) -> Vec3 {
    linear.map(|c| if c <= 0.003_130_8 { c * 12.92 } else { 1.055 * c.powf(1.0 / 2.4) - 0.055 })
}

pub fn to_linear(srgb: Vec3) -> Vec3 {
    srgb.map(|c| if c <= 0.040_45 { c / 12.92 } else { ((c + 0.055) / 1.055).powf(2.4) })
}
