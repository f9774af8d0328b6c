//! A map from above, coloured by height and lit from the north-west.

use egui::{Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureOptions, Ui};
use glam::{FloatExt, Vec2, Vec3};

use super::theme::ROUNDING;
use crate::terrain::{HeightMap, Scale};

/// The texture's size along the map's longer side.
const PIXELS: f32 = 400.0;
/// However near together places are, a view of them is at least this wide.
const CLOSEST_M: f32 = 500.0;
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
/// A map with a peak over `TALL_M` is tinted as if that were `TINTED_PEAK_M` high.
const TALL_M: f32 = 400.0;
const TINTED_PEAK_M: f32 = 240.0;
const ROCK: Vec3 = Vec3::new(140.0, 126.0, 110.0);
/// Ground turns to rock between these slopes, about where tanks stop.
const ROCKY: (f32, f32) = (0.55, 0.8);
const TO_SUN: Vec3 = Vec3::new(-0.5, 0.707, -0.5);

pub struct Chart {
    texture: TextureHandle,
    centre: Vec2,
    size_m: Vec2,
}

impl Chart {
    /// A chart of the whole map, which must be valid as a `Terrain`.
    pub fn new(context: &Context, map: &HeightMap) -> Self {
        let size_m = cells(map) * map.scale.cell_m;
        Self::of_part(context, map, Vec2::ZERO, size_m, PIXELS)
    }

    /// Like [`Self::new`], but real mountains are tinted as hills, or they would be all snow.
    pub fn of_any_size(context: &Context, map: &HeightMap) -> Self {
        let size_m = cells(map) * map.scale.cell_m;
        let peak_m = map.samples.iter().max().map_or(0.0, |&peak| map.scale.metres(peak));
        let lowering = if peak_m > TALL_M { TINTED_PEAK_M / peak_m } else { 1.0 };
        Self::tinted(context, map, Vec2::ZERO, size_m, PIXELS, lowering)
    }

    /// A chart of part of the map, `pixels` along its longer side. Beyond the map it shows sea.
    pub fn of_part(
        context: &Context,
        map: &HeightMap,
        centre: Vec2,
        size_m: Vec2,
        pixels: f32,
    ) -> Self {
        Self::tinted(context, map, centre, size_m, pixels, 1.0)
    }

    fn tinted(
        context: &Context,
        map: &HeightMap,
        centre: Vec2,
        size_m: Vec2,
        pixels: f32,
        lowering: f32,
    ) -> Self {
        let size = (size_m * pixels / size_m.max_element()).max(Vec2::ONE).as_uvec2();
        let step = size_m / map.scale.cell_m / size.as_vec2();
        let corner = (centre - size_m * 0.5) / map.scale.cell_m + cells(map) * 0.5;
        let centres = (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x as f32, y as f32)));
        let pixels =
            centres.map(|at| colour(map, corner + (Vec2::from(at) + 0.5) * step, lowering));
        let image = ColorImage::new([size.x as usize, size.y as usize], pixels.collect());
        let texture = context.load_texture("chart", image, TextureOptions::LINEAR);
        Self { texture, centre, size_m }
    }

    /// Screen points per metre when the chart is painted in `frame`.
    pub fn scale(&self, frame: Rect) -> f32 {
        (frame.width() / self.size_m.x).min(frame.height() / self.size_m.y)
    }

    /// The part of `frame` that the chart fills.
    pub fn fitted(&self, frame: Rect) -> Rect {
        Rect::from_center_size(
            frame.center(),
            egui::vec2(self.size_m.x, self.size_m.y) * self.scale(frame),
        )
    }

    /// The place on the chart that is nearest to a point of the screen.
    pub fn spot(&self, frame: Rect, at: Pos2) -> Vec2 {
        let offset = (at - frame.center()) / self.scale(frame);
        self.centre + Vec2::new(offset.x, offset.y).clamp(-self.size_m * 0.5, self.size_m * 0.5)
    }

    /// Paints the chart as large as fits in `frame`. Returns a function from map to screen
    /// positions.
    pub fn paint(&self, ui: &Ui, frame: Rect) -> impl Fn(Vec2) -> Pos2 + use<> {
        let (scale, centre) = (self.scale(frame), self.centre);
        let points = move |metres: Vec2| egui::vec2(metres.x, metres.y) * scale;
        egui::Image::new(&self.texture).corner_radius(ROUNDING).paint_at(ui, self.fitted(frame));
        move |at: Vec2| frame.center() + points(at - centre)
    }
}

/// The centre of some places, and how many metres to a point show them all within `room` points.
pub fn framing(places: impl IntoIterator<Item = Vec2>, room: egui::Vec2) -> Option<(Vec2, f32)> {
    let corners = places.into_iter().map(|at| (at, at));
    let (low, high) = corners.reduce(|a, b| (a.0.min(b.0), a.1.max(b.1)))?;
    let size_m = (high - low).max(Vec2::splat(CLOSEST_M));
    Some(((low + high) * 0.5, (size_m / Vec2::new(room.x, room.y)).max_element()))
}

fn cells(map: &HeightMap) -> Vec2 {
    Vec2::new((map.width - 1) as f32, (map.depth - 1) as f32)
}

/// The height above sea level. `at` is in samples from the north-west corner.
fn height_m(map: &HeightMap, at: Vec2) -> f32 {
    let Scale { low_m, high_m, water_m, .. } = map.scale;
    let at = at.clamp(Vec2::ZERO, cells(map));
    let i = (at.x as usize).min(map.width - 2);
    let j = (at.y as usize).min(map.depth - 2);
    let [nw, ne, sw, se] = [0, 1, map.width, map.width + 1]
        .map(|offset| f32::from(map.samples[j * map.width + i + offset]));
    let part = at - Vec2::new(i as f32, j as f32);
    let sample = nw.lerp(ne, part.x).lerp(sw.lerp(se, part.x), part.y);
    low_m.lerp(high_m, sample / 65535.0) - water_m
}

fn colour(map: &HeightMap, at: Vec2, lowering: f32) -> Color32 {
    let beyond = at.distance(at.clamp(Vec2::ZERO, cells(map)));
    let here_m = height_m(map, at) - beyond * map.scale.cell_m;
    let mut tint = tint(here_m.min(here_m * lowering));
    if here_m > 0.0 {
        // The slope is measured across a whole cell, or a close view would show each cell's edges.
        let rise_m = |half: Vec2| height_m(map, at + half) - height_m(map, at - half);
        let slope = Vec2::new(rise_m(Vec2::X * 0.5), rise_m(Vec2::Y * 0.5)) / map.scale.cell_m;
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
