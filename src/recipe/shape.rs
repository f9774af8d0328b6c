//! One shape of a model, or a group of them. Every shape is a skin over a row of rings.

use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Deserialize;

/// A shape has exactly one of `box`, `ball`, `rod`, `loft` and `shapes`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    colour: Option<Colour>,
    r#box: Option<Vec3>,
    ball: Option<Vec3>,
    /// Points along the rod, each with its radius: x, y, z, r.
    rod: Option<Vec<[f32; 4]>>,
    /// Cross-sections: z, width, height, and the height of the centre.
    loft: Option<Vec<[f32; 4]>>,
    /// A group, which is placed, copied and varied as one.
    #[serde(default)]
    pub shapes: Vec<Shape>,
    /// A loft's outline within a unit square, in place of a regular one.
    outline: Option<Vec<Vec2>>,
    sides: Option<u8>,
    /// A box's top, as a share of its bottom along x and z.
    taper: Option<Vec2>,
    /// How far each corner may stray.
    #[serde(default)]
    rough: f32,
    scale: Option<Vec3>,
    #[serde(default)]
    turn: Vec3,
    #[serde(default)]
    at: Vec3,
    repeat: Option<Repeat>,
    /// Adds a mirrored copy on the other side of x = 0.
    #[serde(default)]
    mirror: bool,
    /// Makes this many copies, evenly spaced around the y axis.
    around: Option<u8>,
    #[serde(default)]
    vary: Vary,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "a colour, or a list to choose from")]
enum Colour {
    One(String),
    AnyOf(Vec<String>),
}

/// A chain of copies, each this far on from the last.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Repeat {
    count: u8,
    step: Vec3,
    turn: Vec3,
    scale: Option<f32>,
}

/// By how much each copy may differ either way, and the odds that it is left out.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Vary {
    at: Vec3,
    turn: Vec3,
    scale: f32,
    omit: f32,
}

fn rotation(degrees: Vec3) -> Quat {
    let [x, y, z] = degrees.to_array().map(f32::to_radians);
    Quat::from_euler(EulerRot::YXZ, y, x, z)
}

fn offset(rng: &mut Pcg32) -> Vec3 {
    Vec3::from_array([(); 3].map(|()| rng.random::<f32>() * 2.0 - 1.0))
}

impl Shape {
    pub fn colours(&self) -> &[String] {
        match &self.colour {
            None => &[],
            Some(Colour::One(name)) => std::slice::from_ref(name),
            Some(Colour::AnyOf(names)) => names,
        }
    }

    /// The shape's own triangles. A group has none.
    pub fn surface(&self, rng: &mut Pcg32) -> Result<Vec<[Vec3; 3]>, &'static str> {
        let is_bare =
            self.r#box.or(self.ball).is_none() && self.rod.is_none() && self.loft.is_none();
        match (is_bare, self.shapes.is_empty()) {
            (true, false) => return Ok(Vec::new()),
            (false, false) => return Err("a group has no shape of its own"),
            _ => {}
        }
        let (mut rings, seed) = (self.rings()?, rng.random::<u64>());
        // The offset is seeded by position, so that corners which meet stray together.
        for corner in rings.iter_mut().flatten().filter(|_| self.rough > 0.0) {
            let place = (*corner * 100.0).round().as_ivec3().to_array().map(i32::to_le_bytes);
            let key = xxhash_rust::xxh3::xxh3_64_with_seed(place.as_flattened(), seed);
            *corner += offset(&mut Pcg32::seed_from_u64(key)) * self.rough;
        }
        Ok(skin(&rings))
    }

    pub fn most_copies(&self) -> usize {
        usize::from(self.repeat.map_or(1, |repeat| repeat.count))
            * usize::from(self.around.unwrap_or(1))
            * (1 + usize::from(self.mirror))
    }

    pub fn copies(&self, rng: &mut Pcg32) -> Vec<Affine3A> {
        let Repeat { count, step, turn, scale } =
            self.repeat.unwrap_or(Repeat { count: 1, ..Repeat::default() });
        let link = Affine3A::from_scale_rotation_translation(
            Vec3::splat(scale.unwrap_or(1.0)),
            rotation(turn),
            step,
        );
        let (around, mut copies) = (self.around.unwrap_or(1), Vec::new());
        for side in [1.0, -1.0].into_iter().take(1 + usize::from(self.mirror)) {
            for n in 0..around {
                let mut copy = Affine3A::from_rotation_y(f32::from(n) * TAU / f32::from(around))
                    * Affine3A::from_scale(Vec3::new(side, 1.0, 1.0))
                    * Affine3A::from_scale_rotation_translation(
                        self.scale.unwrap_or(Vec3::ONE) * (1.0 + offset(rng).x * self.vary.scale),
                        rotation(self.turn + offset(rng) * self.vary.turn),
                        self.at + offset(rng) * self.vary.at,
                    );
                for _ in 0..count {
                    copies.extend((rng.random::<f32>() >= self.vary.omit).then_some(copy));
                    copy *= link;
                }
            }
        }
        copies
    }

    fn rings(&self) -> Result<Vec<Vec<Vec3>>, &'static str> {
        let sides = self.sides.unwrap_or(8).max(3);
        let corner =
            |n: u8| Vec2::from_angle((f32::from(n) + 0.5) * TAU / f32::from(sides) - PI / 2.0);
        let round: Vec<Vec2> = (0..sides).map(corner).collect();
        let ring = |outline: &[Vec2], place: &dyn Fn(Vec2) -> Vec3| {
            outline.iter().map(|&p| place(p)).collect()
        };

        let rings: Vec<Vec<Vec3>> = match (self.r#box, self.ball, &self.rod, &self.loft) {
            (Some(size), None, None, None) => {
                let square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(Vec2::from);
                [(-0.5, Vec2::ONE), (0.5, self.taper.unwrap_or(Vec2::ONE))]
                    .map(|(y, share)| {
                        ring(&square, &|p| Vec3::new(p.x * share.x, y, p.y * share.y) * size)
                    })
                    .into()
            }
            (None, Some(size), None, None) => (0..=sides.div_ceil(2))
                .map(|n| libm::sincosf(f32::from(n) * PI / f32::from(sides.div_ceil(2))))
                .map(|(out, up)| {
                    ring(&round, &|p| Vec3::new(p.x * out, up, p.y * out) * size * 0.5)
                })
                .collect(),
            (None, None, Some(points), None) if points.len() >= 2 => {
                let centre = |point: &[f32; 4]| Vec3::from_slice(point);
                let along =
                    (centre(&points[points.len() - 1]) - centre(&points[0])).normalize_or(Vec3::Y);
                let across = along.cross(Vec3::Y).normalize_or(Vec3::X);
                let out = |p: Vec2| across * p.x + along.cross(across) * p.y;
                points
                    .iter()
                    .map(|point| ring(&round, &|p| centre(point) + out(p) * point[3]))
                    .collect()
            }
            (None, None, None, Some(sections)) if sections.len() >= 2 => {
                let regular: Vec<Vec2> = round.iter().map(|&p| p * 0.5).collect();
                let outline = self.outline.as_ref().unwrap_or(&regular);
                (sections.iter())
                    .map(|&[z, wide, high, y]| {
                        ring(outline, &|p| Vec3::new(p.x * wide, y + p.y * high, z))
                    })
                    .collect()
            }
            _ => {
                return Err(
                    "a shape is one box, ball, rod or loft, the last two of 2 or more points",
                );
            }
        };
        if rings[0].len() < 3 { Err("an outline has 3 or more points") } else { Ok(rings) }
    }
}

/// A closed surface over the rings, wound one way or the other but consistently.
fn skin(rings: &[Vec<Vec3>]) -> Vec<[Vec3; 3]> {
    let first = &rings[0];
    let last = &rings[rings.len() - 1];
    let sides = rings[0].len();
    let walls = rings.windows(2).flat_map(|pair| {
        (0..sides).flat_map(move |n| {
            let (a, b, next) = (&pair[0], &pair[1], (n + 1) % sides);
            [[a[n], a[next], b[next]], [a[n], b[next], b[n]]]
        })
    });
    let caps = (1..sides - 1)
        .flat_map(|n| [[first[0], first[n + 1], first[n]], [last[0], last[n], last[n + 1]]]);
    walls.chain(caps).filter(|&[a, b, c]| (b - a).cross(c - a).length() > 1e-5).collect()
}
