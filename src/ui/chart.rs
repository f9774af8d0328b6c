//! A map from above, coloured by height and lit from the north-west.

use egui::{Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureOptions, Ui};
use glam::{FloatExt, Vec2, Vec3};

use super::theme::ROUNDING;
use crate::terrain::{HeightMap, Scale};

/// Along the map's longer side.
const PIXELS: f32 = 400.0;
/// Heights above the sea, and their colours.
const TINTS: [(f32, [f32; 3]); 10] = [
    (-70.0, [14.0, 52.0, 104.0]),
    (-40.0, [18.0, 74.0, 132.0]),
    (-12.0, [34.0, 134.0, 176.0]),
    (-0.4, [104.0, 208.0, 208.0]),
    (0.4, [226.0, 210.0, 160.0]),
    (3.0, [218.0, 204.0, 148.0]),
    (6.0, [116.0, 168.0, 80.0]),
    (110.0, [76.0, 124.0, 66.0]),
    (220.0, [138.0, 130.0, 112.0]),
    (290.0, [240.0, 244.0, 248.0]),
];
const ROCK: Vec3 = Vec3::new(140.0, 126.0, 110.0);
/// Ground turns to rock between these slopes, about where tanks stop.
const ROCKY: (f32, f32) = (0.55, 0.8);
const TO_SUN: Vec3 = Vec3::new(-0.5, 0.707, -0.5);

pub struct Chart {
    texture: TextureHandle,
    size_m: Vec2,
}

impl Chart {
    /// The map must be one that makes a `Terrain`.
    pub fn new(context: &Context, map: &HeightMap) -> Self {
        let cells = Vec2::new((map.width - 1) as f32, (map.depth - 1) as f32);
        let size = (cells * PIXELS / cells.max_element()).max(Vec2::ONE).as_uvec2();
        let step = cells / size.as_vec2();
        let centres = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x as f32, y as f32)));
        let pixels = centres.map(|at| colour(map, (Vec2::from(at) + 0.5) * step)).collect();
        let image = ColorImage::new([size.x as usize, size.y as usize], pixels);
        let texture = context.load_texture("chart", image, TextureOptions::LINEAR);
        Self { texture, size_m: cells * map.scale.cell_m }
    }

    /// As large as fits in `frame`. Returns where on the screen each place of the map is.
    pub fn paint(&self, ui: &Ui, frame: Rect) -> impl Fn(Vec2) -> Pos2 + use<> {
        let scale = (frame.width() / self.size_m.x).min(frame.height() / self.size_m.y);
        let place = move |at: Vec2| frame.center() + egui::vec2(at.x, at.y) * scale;
        let rect = Rect::from_min_max(place(self.size_m * -0.5), place(self.size_m * 0.5));
        egui::Image::new(&self.texture).corner_radius(ROUNDING).paint_at(ui, rect);
        place
    }
}

/// `at` is in samples from the north-west corner.
fn colour(map: &HeightMap, at: Vec2) -> Color32 {
    let Scale { cell_m, low_m, high_m, water_m } = map.scale;
    let (i, j) = ((at.x as usize).min(map.width - 2), (at.y as usize).min(map.depth - 2));
    let [nw, ne, sw, se] = [0, 1, map.width, map.width + 1].map(|offset| {
        let sample = map.samples[j * map.width + i + offset];
        low_m.lerp(high_m, f32::from(sample) / 65535.0) - water_m
    });
    let part = at - Vec2::new(i as f32, j as f32);
    let height_m = nw.lerp(ne, part.x).lerp(sw.lerp(se, part.x), part.y);
    let mut tint = tint(height_m);
    if height_m > 0.0 {
        let slope =
            Vec2::new((ne - nw).lerp(se - sw, part.y), (sw - nw).lerp(se - ne, part.x)) / cell_m;
        let rocky = f32::inverse_lerp(ROCKY.0, ROCKY.1, slope.length()).clamp(0.0, 0.8);
        let light = Vec3::new(-slope.x, 1.0, -slope.y).normalize().dot(TO_SUN).max(0.0);
        tint = tint.lerp(ROCK, rocky) * (0.36 + 0.9 * light);
    }
    Color32::from_rgb(tint.x as u8, tint.y as u8, tint.z as u8)
}

fn tint(height_m: f32) -> Vec3 {
    let above = TINTS.partition_point(|&(m, _)| m < height_m).clamp(1, TINTS.len() - 1);
    let ((low_m, low), (high_m, high)) = (TINTS[above - 1], TINTS[above]);
    Vec3::from(low).lerp(high.into(), f32::inverse_lerp(low_m, high_m, height_m).clamp(0.0, 1.0))
}
