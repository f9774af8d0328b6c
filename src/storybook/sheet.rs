//! A page's picture while it is being made: its panels, its figures and their name tags.

use glam::Vec2;

use super::collage::Collage;
use super::{Figure, PICTURE, Page};
use crate::files::picture::Crop;
use crate::sim::Tick;

/// It is drawn at twice the size that it is kept at.
pub const SIZE: [usize; 2] = [PICTURE[0] * 2, PICTURE[1] * 2];
const GUTTER_PX: usize = 24;
/// The room that a tag takes where the picture is smallest, as shares of the picture.
const TAG_HEIGHT: f32 = 0.062;
const LETTER_WIDTH: f32 = 0.0095;

pub struct Sheet {
    pub collage: Collage,
    pub figures: Vec<Figure>,
}

impl Default for Sheet {
    fn default() -> Self {
        Self { collage: Collage::new(SIZE), figures: Vec::new() }
    }
}

impl Sheet {
    /// One of so many, side by side.
    pub fn panel(number: usize, count: usize) -> Crop {
        let width = (SIZE[0] - GUTTER_PX * (count - 1)) / count;
        Crop { left: number * (width + GUTTER_PX), top: 0, width, height: SIZE[1] }
    }

    pub fn bind(mut self, tick: Tick, heading: String, caption: String) -> Page {
        self.place_tags();
        let (picture, hits) = self.collage.halved();
        Page { tick, heading, caption, picture, jpeg: Vec::new(), figures: self.figures, hits }
    }

    /// Each goes on the side of its figure where it covers least.
    fn place_tags(&mut self) {
        let mut taken: Vec<[Vec2; 2]> = self.figures.iter().map(|figure| figure.bounds).collect();
        for Figure { tag, bounds: [low, high], .. } in &mut self.figures {
            let Some(tag) = tag else { continue };
            let width = (tag.text.chars().count() + 3) as f32 * LETTER_WIDTH;
            let half = (Vec2::new(width, TAG_HEIGHT) / 2.0).min(Vec2::splat(0.45));
            let (middle, out) =
                (low.midpoint(*high), (*high - *low) / 2.0 + half + Vec2::new(0.008, 0.016));
            let spots = [Vec2::Y, -Vec2::Y, Vec2::X, -Vec2::X, Vec2::Y * 1.6, -Vec2::Y * 1.6]
                .map(|side| (middle + side * out).clamp(half + 0.01, 0.99 - half));
            let covered = |at: &Vec2| {
                let shared = |[low, high]: &[Vec2; 2]| {
                    (high.min(at + half) - low.max(at - half)).max(Vec2::ZERO)
                };
                taken.iter().map(|other| shared(other).element_product()).sum::<f32>()
            };
            tag.at = spots
                .into_iter()
                .min_by(|a, b| covered(a).total_cmp(&covered(b)))
                .unwrap_or(middle);
            taken.push([tag.at - half, tag.at + half]);
        }
    }
}
