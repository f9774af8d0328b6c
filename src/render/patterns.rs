//! The texture that shapes smoke, spray and foam. It has a row for each [`Pattern`]: a texel's
//! colour is its normal, and its alpha is its density.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3, Vec3Swizzles};
use three_d::{Context, CpuTexture, Interpolation, Mipmap, Texture2D, TextureData, Wrapping};

use crate::view::{Dice, Pattern, ramp};

/// The side of one square of a row, in texels.
const SIDE: usize = 128;
const WIDTH: usize = SIDE * Pattern::SQUARES;
/// A square goes from -1 to 1, so a row is this long.
const LENGTH: f32 = Pattern::SQUARES as f32 * 2.0;

pub fn texture(context: &Context) -> Texture2D {
    // A texture's rows are given from the top down.
    let lines = Pattern::ALL.map(row).concat();
    let picture = CpuTexture {
        data: TextureData::RgbaU8(lines.rchunks(WIDTH).flatten().copied().collect()),
        width: WIDTH as u32,
        height: (SIDE * Pattern::ALL.len()) as u32,
        // Blending two levels would double the cost on a software renderer.
        mipmap: Some(Mipmap { filter: Interpolation::Nearest, max_levels: 4, max_ratio: 1 }),
        wrap_t: Wrapping::ClampToEdge,
        ..Default::default()
    };
    Texture2D::new(context, &picture)
}

fn row(pattern: Pattern) -> Vec<[u8; 4]> {
    let mut dice = Dice::new([pattern as u32]);
    let noise = Noise::new(&mut dice);
    let billows: [_; Pattern::SQUARES] = std::array::from_fn(|_| billow_lumps(&mut dice));
    let trail = trail_lumps(&mut dice);
    let texel = |n: usize| {
        let centre = Vec2::new((n % WIDTH) as f32, (n / WIDTH) as f32) + 0.5;
        let at = centre * 2.0 / SIDE as f32 - Vec2::Y;
        let in_square = at.with_x(at.x % 2.0 - 1.0);
        let (slope, density) = match pattern {
            Pattern::Billow => {
                lumpy(&billows[n % WIDTH / SIDE], in_square, in_square, noise.at(at, 5))
            }
            Pattern::Spray => spray(in_square, noise.at(at, 4), noise.at(at, 12)),
            Pattern::Trail => lumpy(&trail, at, at.with_x(0.0), noise.at(at, 3)),
            Pattern::Foam => (Vec2::ZERO, foam(at, &noise)),
            Pattern::Rut => (Vec2::ZERO, rut(at, noise.at(at, 2))),
            Pattern::Plain => (at.with_x(0.0), (1.0 - at.y * at.y).powi(2)),
        };
        let slope = slope.clamp_length_max(1.0);
        let normal = slope.extend((1.0 - slope.length_squared()).max(0.0).sqrt());
        (normal * 0.5 + 0.5).extend(density).to_array().map(|share| (share * 255.0) as u8)
    };
    (0..WIDTH * SIDE).map(texel).collect()
}

/// One of the balls of which a cloud is heaped. Its z is towards the eye.
struct Lump {
    centre: Vec3,
    radius: f32,
}

/// Lumps spiral out from the top of a dome.
fn billow_lumps(dice: &mut Dice) -> Vec<Lump> {
    const COUNT: u8 = 28;
    let lump = |n: u8| {
        let out = (f32::from(n) / f32::from(COUNT)).sqrt();
        let bearing = f32::from(n) * TAU * 0.382 + dice.between(-0.3, 0.3);
        let radius = (0.28 - out * 0.07) * dice.between(0.85, 1.25);
        let top = (1.0 - out * out) * 0.4 + dice.between(0.0, 0.08);
        Lump { centre: (Vec2::from_angle(bearing) * out * 0.69).extend(top - radius), radius }
    };
    (0..COUNT).map(lump).collect()
}

/// A string of lumps, with a copy past each end of the row so that it repeats.
fn trail_lumps(dice: &mut Dice) -> Vec<Lump> {
    const COUNT: u8 = 22;
    let lumps = |n: u8| {
        let along = Vec3::X * f32::from(n) * LENGTH / f32::from(COUNT);
        let centre = along + dice.offset() * Vec3::new(0.15, 0.3, 0.1);
        let radius = dice.between(0.45, 0.62);
        [-LENGTH, 0.0, LENGTH].map(|shift| Lump { centre: centre + Vec3::X * shift, radius })
    };
    (0..COUNT).flat_map(lumps).collect()
}

/// The slope and the density of a heap of lumps. `outwards` is the way from the heap's middle.
fn lumpy(lumps: &[Lump], at: Vec2, outwards: Vec2, noise: f32) -> (Vec2, f32) {
    let (mut slope, mut weights, mut thickness) = (Vec2::ZERO, f32::MIN_POSITIVE, 0.0);
    for lump in lumps {
        let offset = (at - lump.centre.xy()) / lump.radius;
        let inside = 1.0 - offset.length_squared() * 0.75;
        if inside > 0.0 {
            // The nearest lump decides the slope, and blends into its neighbours at a crease.
            let weight =
                inside * inside * ((lump.centre.z + inside.sqrt() * lump.radius) * 34.0).exp();
            slope += offset * weight;
            weights += weight;
            thickness += inside * inside;
        }
    }
    let density = (1.0 - (-thickness * 1.2).exp()) * (0.65 + noise * 0.35);
    (slope / weights * 0.75 + outwards * 0.4, density * ramp(outwards.length(), 0.98, 0.85))
}

/// A clot of water that breaks into drops at its edge.
fn spray(at: Vec2, coarse: f32, fine: f32) -> (Vec2, f32) {
    let body = ramp(at.length(), 0.98, 0.0);
    let density = body * 1.15 + (coarse - 0.6) * 0.8 + (fine - 0.6) * 0.7;
    (at * 0.7 + (coarse - 0.5) * 0.5, density * ramp(body, 0.0, 0.15))
}

/// Lace: the foam is densest along the lines where the noise crosses its middle.
fn foam(at: Vec2, noise: &Noise) -> f32 {
    let vein = |cells| 1.0 - (noise.at(at, cells) - 0.5).abs() * 3.2;
    let body = 1.0 - at.y * at.y;
    (body * (0.3 + noise.at(at, 1) * 0.35) + vein(3) * 0.3 + vein(7) * 0.16 - 0.14)
        * ramp(body, 0.03, 0.45)
}

fn rut(at: Vec2, noise: f32) -> f32 {
    let cleat = (at.x * TAU * 1.5).sin() * 0.5 + 0.5;
    ramp(at.y.abs(), 0.95, 0.6) * (0.15 + cleat * 0.24 + noise * 0.15)
}

/// Smooth noise from 0 to 1, which repeats along a row.
struct Noise(Vec<f32>);

impl Noise {
    const SIDE: usize = 128;

    fn new(dice: &mut Dice) -> Self {
        Self((0..Self::SIDE * Self::SIDE).map(|_| dice.between(0.0, 1.0)).collect())
    }

    /// The noise with this many cells to a unit of length.
    fn at(&self, at: Vec2, cells: usize) -> f32 {
        let at = (at + Vec2::Y) * cells as f32;
        let period = cells * LENGTH as usize;
        let corner = |right: usize, up: usize| {
            let (x, y) = ((at.x as usize + right) % period, at.y as usize + up + cells * 7);
            self.0[y % Self::SIDE * Self::SIDE + x % Self::SIDE]
        };
        let share = at.fract().map(|share| share * share * (3.0 - 2.0 * share));
        let line = |up| corner(0, up) + (corner(1, up) - corner(0, up)) * share.x;
        line(0) + (line(1) - line(0)) * share.y
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_pattern_thins_to_nothing_at_its_edges_so_that_no_quad_shows() {
        for pattern in Pattern::ALL {
            let row = row(pattern);
            let is_squares = matches!(pattern, Pattern::Billow | Pattern::Spray);
            let is_edge = |n: usize| {
                [0, SIDE - 1].contains(&(n / WIDTH))
                    || is_squares && [0, SIDE - 1].contains(&(n % SIDE))
            };
            assert!((0..row.len()).filter(|&n| is_edge(n)).all(|n| row[n][3] == 0), "{pattern:?}");
            assert!(row.iter().any(|texel| texel[3] > 100), "{pattern:?}");
        }
    }
}
