//! Cuts out what differs between two pictures, outlines it, and pastes it on a third.

use glam::Vec2;

use super::PAGE_COLOUR;
use crate::files::picture::{Crop, Picture};

/// A pixel belongs to a figure if any channel differs by more than this.
const THRESHOLD: u8 = 5;
/// How far from a figure's edge its pale border reaches, and the coloured line round that.
const BORDER_PX: f32 = 5.0;
const LINE_PX: f32 = 8.5;
/// A click this near counts, since a rotor or a mast is thin.
const REACH_PX: f32 = 22.0;
/// The room that a cut-out needs round its figure.
pub const MARGIN_PX: f32 = REACH_PX + 2.0;

pub struct Cutout {
    crop: Crop,
    pixels: Vec<[u8; 3]>,
    /// The distance from each pixel to the nearest pixel of the figure.
    distances_px: Vec<f32>,
    /// The corners of the box round the figure, in the whole picture.
    pub bounds: [Vec2; 2],
}

impl Cutout {
    /// Both pictures show `crop`. Returns `None` if they are the same.
    pub fn between(empty: &Picture, with_figure: Picture, crop: Crop) -> Option<Self> {
        let differs =
            |(a, b): (&[u8; 3], &[u8; 3])| (0..3).any(|n| a[n].abs_diff(b[n]) > THRESHOLD);
        let mask: Vec<bool> = empty.pixels.iter().zip(&with_figure.pixels).map(differs).collect();
        let place = |n: usize| {
            Vec2::new((crop.left + n % crop.width) as f32, (crop.top + n / crop.width) as f32)
        };
        let inside = || (0..mask.len()).filter(|&n| mask[n]).map(place);
        let bounds = [inside().reduce(Vec2::min)?, inside().reduce(Vec2::max)?];
        Some(Self {
            crop,
            pixels: with_figure.pixels,
            distances_px: distances(&mask, crop.width),
            bounds,
        })
    }
}

/// A chamfer distance transform. Reversing the pixels turns the second sweep into the way back up.
fn distances(mask: &[bool], width: usize) -> Vec<f32> {
    let mut found: Vec<f32> =
        mask.iter().map(|&inside| if inside { 0.0 } else { f32::MAX }).collect();
    for _ in 0..2 {
        for n in 0..found.len() {
            let x = n % width;
            let mut best = found[n];
            if x > 0 {
                best = best.min(found[n - 1] + 1.0);
            }
            if let Some(above) = n.checked_sub(width) {
                let diagonal = found[above - usize::from(x > 0)]
                    .min(found[above + usize::from(x + 1 < width)]);
                best = best.min(found[above] + 1.0).min(diagonal + std::f32::consts::SQRT_2);
            }
            found[n] = best;
        }
        found.reverse();
    }
    found
}

/// A picture being pasted together, and which figure lies on top at each pixel.
pub struct Collage {
    picture: Picture,
    hits: Vec<Option<u8>>,
}

impl Collage {
    pub fn new([width, height]: [usize; 2]) -> Self {
        let picture = Picture { width, pixels: vec![PAGE_COLOUR; width * height] };
        Self { picture, hits: vec![None; width * height] }
    }

    pub fn paste(&mut self, piece: &Picture, crop: Crop) {
        for (y, row) in piece.pixels.chunks(crop.width).enumerate() {
            let start = (crop.top + y) * self.picture.width + crop.left;
            self.picture.pixels[start..start + row.len()].copy_from_slice(row);
        }
    }

    /// Pastes a cutout with its outline, and makes it the figure that a click there finds.
    pub fn paste_cutout(&mut self, cutout: &Cutout, figure: u8, colour: [u8; 3], opacity: f32) {
        let Crop { left, top, width, .. } = cutout.crop;
        let near = cutout.distances_px.iter().enumerate().filter(|&(_, &px)| px <= REACH_PX);
        for (n, &distance_px) in near {
            let at = (top + n / width) * self.picture.width + left + n % width;
            let colour = match distance_px {
                0.0 => cutout.pixels[n],
                ..=BORDER_PX => PAGE_COLOUR,
                ..=LINE_PX => colour,
                _ => {
                    self.hits[at].get_or_insert(figure);
                    continue;
                }
            };
            self.hits[at] = Some(figure);
            blend(&mut self.picture.pixels[at], colour, opacity);
        }
    }

    /// The line is clipped to `crop`.
    pub fn draw_dotted_line(&mut self, [from, to]: [Vec2; 2], crop: Crop, colour: [u8; 3]) {
        const GAP_PX: f32 = 30.0;
        const RADIUS_PX: f32 = 7.0;
        let count = (from.distance(to) / GAP_PX).min(500.0) as usize;
        for centre in (0..count).map(|n| from.lerp(to, (n as f32 + 0.5) / count as f32)) {
            let span = |middle: f32, first: usize, length: usize| {
                ((middle - RADIUS_PX) as usize).max(first)
                    ..((middle + RADIUS_PX + 1.0) as usize).min(first + length)
            };
            for y in span(centre.y, crop.top, crop.height) {
                for x in span(centre.x, crop.left, crop.width) {
                    let out_px = centre.distance(Vec2::new(x as f32, y as f32));
                    if out_px <= RADIUS_PX {
                        let colour = if out_px < RADIUS_PX * 0.6 { colour } else { PAGE_COLOUR };
                        blend(&mut self.picture.pixels[y * self.picture.width + x], colour, 0.9);
                    }
                }
            }
        }
    }

    /// The picture and its figure numbers at half the size, which smooths every edge.
    pub fn halved(&self) -> (Picture, Vec<Option<u8>>) {
        let even_rows = self.hits.chunks(self.picture.width).step_by(2);
        let hits = even_rows.flat_map(|row| row.iter().step_by(2)).copied().collect();
        (self.picture.shrunk(2), hits)
    }
}

fn blend(under: &mut [u8; 3], over: [u8; 3], opacity: f32) {
    for (under, over) in under.iter_mut().zip(over) {
        *under = (f32::from(*under) * (1.0 - opacity) + f32::from(over) * opacity + 0.5) as u8;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const SEA: [u8; 3] = [20, 90, 160];
    const HULL: [u8; 3] = [200, 200, 90];
    const LINE: [u8; 3] = [255, 0, 0];
    const CROP: Crop = Crop { left: 20, top: 10, width: 100, height: 80 };

    /// The crop's sea, with a square of ten pixels whose corner is at `left`, 30.
    fn sea_with(colour: [u8; 3], left: usize) -> Picture {
        let is_hull =
            |n: usize| (left..left + 10).contains(&(n % 100)) && (30..40).contains(&(n / 100));
        Picture {
            width: 100,
            pixels: (0..8000).map(|n| if is_hull(n) { colour } else { SEA }).collect(),
        }
    }

    fn cut(colour: [u8; 3], left: usize) -> Option<Cutout> {
        Cutout::between(&sea_with(SEA, 0), sea_with(colour, left), CROP)
    }

    fn sea() -> Collage {
        let mut collage = Collage::new([140, 100]);
        collage.paste(&sea_with(SEA, 0), CROP);
        collage
    }

    #[test]
    fn only_what_differs_by_more_than_the_threshold_is_cut_out() {
        assert!(cut([20, 90, 160 + THRESHOLD], 40).is_none());
        let cutout = cut([20, 90, 161 + THRESHOLD], 40).unwrap();
        assert_eq!(cutout.bounds, [Vec2::new(60.0, 40.0), Vec2::new(69.0, 49.0)]);
    }

    #[test]
    fn a_figure_has_a_pale_border_and_then_a_line_on_every_side() {
        let mut collage = sea();
        collage.paste_cutout(&cut(HULL, 40).unwrap(), 0, LINE, 1.0);
        let at = |x: usize, y: usize| collage.picture.pixels[y * 140 + x];
        for (out, colour) in
            [(0, HULL), (1, PAGE_COLOUR), (5, PAGE_COLOUR), (6, LINE), (8, LINE), (9, SEA)]
        {
            let sides = [at(60 - out, 45), at(69 + out, 45), at(65, 40 - out), at(65, 49 + out)];
            assert_eq!(sides, [colour; 4], "{out} pixels out");
        }
        assert_eq!([at(53, 33), at(76, 33), at(53, 56), at(76, 56)], [SEA; 4], "corners are round");
    }

    #[test]
    fn an_earlier_figure_lets_the_scene_show_through() {
        let mut collage = sea();
        collage.paste_cutout(&cut(HULL, 40).unwrap(), 0, LINE, 0.5);
        assert_eq!(collage.picture.pixels[45 * 140 + 65], [110, 145, 125]);
    }

    #[test]
    fn a_click_finds_the_figure_that_is_seen_there_or_else_one_close_by() {
        let mut collage = sea();
        collage.paste_cutout(&cut(HULL, 30).unwrap(), 0, LINE, 1.0);
        collage.paste_cutout(&cut(HULL, 45).unwrap(), 1, LINE, 1.0);
        let (picture, hits) = collage.halved();
        let row = [20, 34, 52, 58, 70, 92, 110].map(|x| hits[22 * picture.width + x / 2]);
        assert_eq!(row, [None, Some(0), Some(0), Some(1), Some(1), Some(1), None]);
    }
}
