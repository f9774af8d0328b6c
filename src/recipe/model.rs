//! Low-poly models. Every shape is a skin over a row of rings. Models face -z, with y up.

use std::collections::BTreeMap;
use std::f32::consts::{PI, TAU};

use glam::{Affine3A, EulerRot, Quat, Vec2, Vec3};
use serde::Deserialize;

use super::BadRecipe;

const MAX_TRIANGLES: usize = 100_000;

/// Colours by name, as sRGB bytes.
pub type Palette = BTreeMap<String, [u8; 3]>;

#[derive(Clone, Debug, PartialEq)]
pub struct Model {
    pub parts: Vec<Part>,
}

/// A piece that moves on its own, about its pivot.
#[derive(Clone, Debug, PartialEq)]
pub struct Part {
    pub name: String,
    pub pivot: Vec3,
    pub triangles: Vec<Triangle>,
}

/// Anticlockwise from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Triangle {
    pub corners: [Vec3; 3],
    pub colour: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelRecipe {
    parts: Vec<PartRecipe>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartRecipe {
    name: String,
    #[serde(default)]
    pivot: Vec3,
    shapes: Vec<Shape>,
}

/// Exactly one of `box`, `ball`, `rod` and `loft`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Shape {
    colour: String,
    r#box: Option<Vec3>,
    ball: Option<Vec3>,
    /// Points along it, each with its radius: x, y, z, r.
    rod: Option<Vec<[f32; 4]>>,
    /// Cross-sections: z, width, height, and the height of the centre.
    loft: Option<Vec<[f32; 4]>>,
    /// A loft's outline within a unit square, in place of a regular one.
    outline: Option<Vec<Vec2>>,
    sides: Option<u8>,
    /// A box's top, as a share of its bottom along x and z.
    taper: Option<Vec2>,
    #[serde(default)]
    turn: Vec3,
    #[serde(default)]
    at: Vec3,
    /// Also on the other side of x = 0.
    #[serde(default)]
    mirror: bool,
    /// This many, evenly around the y axis.
    around: Option<u8>,
}

impl ModelRecipe {
    pub fn build(&self, palette: &Palette) -> Result<Model, BadRecipe> {
        let mut total = 0;
        let mut part = |recipe: &PartRecipe| {
            let wrong = |why: String| BadRecipe(format!("part {:?}: {why}", recipe.name));
            if !recipe.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
                return Err(wrong("a name has only letters, digits and _".into()));
            }
            let mut triangles = Vec::new();
            for shape in &recipe.shapes {
                if !palette.contains_key(&shape.colour) {
                    return Err(wrong(format!("the palette has no {:?}", shape.colour)));
                }
                let skin = skin(&shape.rings().map_err(|why| wrong(why.into()))?);
                total += skin.len() * shape.copies().count();
                if total > MAX_TRIANGLES {
                    return Err(wrong(format!("the model has over {MAX_TRIANGLES} triangles")));
                }
                triangles.extend(shape.copies().flat_map(|copy| shape.placed(&skin, copy)));
            }
            if !triangles.iter().flat_map(|t| t.corners).chain([recipe.pivot]).all(Vec3::is_finite)
            {
                return Err(wrong("a number is not finite".into()));
            }
            Ok(Part { name: recipe.name.clone(), pivot: recipe.pivot, triangles })
        };
        Ok(Model { parts: self.parts.iter().map(&mut part).collect::<Result<_, _>>()? })
    }
}

impl Shape {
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

    fn copies(&self) -> impl Iterator<Item = Affine3A> {
        let [x, y, z] = self.turn.to_array().map(f32::to_radians);
        let placed =
            Affine3A::from_rotation_translation(Quat::from_euler(EulerRot::YXZ, y, x, z), self.at);
        let around = self.around.unwrap_or(1);
        let sides = [1.0, -1.0].into_iter().take(1 + usize::from(self.mirror));
        sides.flat_map(move |side| {
            (0..around).map(move |n| {
                Affine3A::from_rotation_y(f32::from(n) * TAU / f32::from(around))
                    * Affine3A::from_scale(Vec3::new(side, 1.0, 1.0))
                    * placed
            })
        })
    }

    fn placed(&self, skin: &[[Vec3; 3]], copy: Affine3A) -> Vec<Triangle> {
        let volume: f32 = skin.iter().map(|[a, b, c]| a.dot(b.cross(*c))).sum();
        let inside_out = volume * copy.matrix3.determinant() < 0.0;
        let triangle = |&[a, b, c]: &[Vec3; 3]| Triangle {
            corners: if inside_out { [a, c, b] } else { [a, b, c] }
                .map(|p| copy.transform_point3(p)),
            colour: self.colour.clone(),
        };
        skin.iter().map(triangle).collect()
    }
}

/// A closed surface over the rings, wound one way or the other but consistently.
fn skin(rings: &[Vec<Vec3>]) -> Vec<[Vec3; 3]> {
    let (first, last, sides) = (&rings[0], &rings[rings.len() - 1], rings[0].len());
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

#[cfg(test)]
mod tests {
    use super::*;

    fn volume(shape: &str) -> f32 {
        let text = format!("[[parts]]\nname = 'body'\nshapes = [{{ colour = 'grey', {shape} }}]");
        let recipe: ModelRecipe = toml::from_str(&text).unwrap();
        let model = recipe.build(&Palette::from([("grey".into(), [9; 3])])).unwrap();
        model.parts[0]
            .triangles
            .iter()
            .map(|t| t.corners)
            .map(|[a, b, c]| a.dot(b.cross(c)) / 6.0)
            .sum()
    }

    #[test]
    fn shapes_are_closed_and_face_outwards_however_they_are_placed() {
        for (shape, truth) in [
            ("box = [1, 2, 3]", 6.0),
            (
                "box = [1, 2, 3], at = [5, 1, 0], turn = [10, 20, 30], mirror = true, around = 3",
                36.0,
            ),
            ("rod = [[0, 0, 0, 1], [0, 3, 4, 1]], sides = 4", 10.0),
            ("loft = [[2, 2, 2, 0], [-1, 2, 2, 5]], sides = 4", 6.0),
            ("ball = [2, 2, 2], sides = 64", 4.0 / 3.0 * PI),
        ] {
            assert!((volume(shape) / truth - 1.0).abs() < 0.01, "{shape}: {}", volume(shape));
        }
    }
}
