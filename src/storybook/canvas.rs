//! A page's picture while it is being made: its panels, its figures and their name tags.

use glam::Vec2;

use super::collage::Collage;
use super::{Figure, PICTURE_SIZE, Page};
use crate::files::picture::Crop;
use crate::sim::Tick;

/// A picture is drawn at twice its final size, for antialiasing.
pub const CANVAS_SIZE: [usize; 2] = [PICTURE_SIZE[0] * 2, PICTURE_SIZE[1] * 2];
const GUTTER_PX: usize = 24;
/// The room that a tag takes on the smallest screen, as shares of the picture.
const TAG_HEIGHT: f32 = 0.062;
const LETTER_WIDTH: f32 = 0.0095;
const TAG_GAP: Vec2 = Vec2::new(0.008, 0.016);

pub struct Canvas {
    pub collage: Collage,
    pub figures: Vec<Figure>,
}

impl Default for Canvas {
    fn default() -> Self {
        Self { collage: Collage::new(CANVAS_SIZE), figures: Vec::new() }
    }
}

impl Canvas {
    /// Where one of `count` panels lies when they stand side by side.
    pub fn panel_area(number: usize, count: usize) -> Crop {
        let width = (CANVAS_SIZE[0] - GUTTER_PX * (count - 1)) / count;
        Crop { left: number * (width + GUTTER_PX), top: 0, width, height: CANVAS_SIZE[1] }
    }

    /// The page has no JPEG yet, because that takes a slice of work of its own.
    pub fn into_page(mut self, tick: Tick, heading: String, caption: String) -> Page {
        self.place_tags();
        let (picture, hits) = self.collage.halved();
        Page { tick, heading, caption, picture, jpeg: Vec::new(), figures: self.figures, hits }
    }

    /// Puts each tag on the side of its figure where it covers least of the figures and other tags.
    fn place_tags(&mut self) {
        let mut taken: Vec<[Vec2; 2]> = self.figures.iter().map(|figure| figure.bounds).collect();
        for Figure { tag, bounds: [low, high], .. } in &mut self.figures {
            let Some(tag) = tag else { continue };
            let width = (tag.text.chars().count() + 3) as f32 * LETTER_WIDTH;
            let half = (Vec2::new(width, TAG_HEIGHT) / 2.0).min(Vec2::splat(0.45));
            let middle = low.midpoint(*high);
            let offset = (*high - *low) / 2.0 + half + TAG_GAP;
            let spots = [Vec2::Y, -Vec2::Y, Vec2::X, -Vec2::X, Vec2::Y * 1.6, -Vec2::Y * 1.6]
                .map(|side| (middle + side * offset).clamp(half + 0.01, 0.99 - half));
            let covered = |at: &Vec2| -> f32 {
                taken.iter().map(|&other| shared_area(other, [at - half, at + half])).sum()
            };
            let best = spots.into_iter().min_by(|a, b| covered(a).total_cmp(&covered(b)));
            tag.at = best.unwrap_or(middle);
            taken.push([tag.at - half, tag.at + half]);
        }
    }
}

fn shared_area([low, high]: [Vec2; 2], [other_low, other_high]: [Vec2; 2]) -> f32 {
    (high.min(other_high) - low.max(other_low)).max(Vec2::ZERO).element_product()
}
