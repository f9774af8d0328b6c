//! Low-poly models. They face -z, with y up.

use std::collections::BTreeMap;

use glam::{Affine3A, Vec3};
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Deserialize;

use super::BadRecipe;
use super::shape::Shape;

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

/// A triangle whose corners run anticlockwise when seen from outside.
#[derive(Clone, Debug, PartialEq)]
pub struct Triangle {
    pub corners: [Vec3; 3],
    pub colour: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ModelRecipe {
    #[serde(default)]
    seed: u64,
    parts: Vec<PartRecipe>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct PartRecipe {
    name: String,
    #[serde(default)]
    pivot: Vec3,
    /// The part is built this many times, each with its own random seed.
    variants: Option<u8>,
    shapes: Vec<Shape>,
}

impl ModelRecipe {
    pub fn build(&self, palette: &Palette) -> Result<Model, BadRecipe> {
        let (mut parts, mut work) = (Vec::new(), 0);
        for recipe in &self.parts {
            let wrong = |why: String| BadRecipe(format!("part {:?}: {why}", recipe.name));
            if !recipe.name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_') {
                return Err(wrong("a name has only letters, digits and _".into()));
            }
            for variant in 0..recipe.variants.unwrap_or(1) {
                let rng = Pcg32::seed_from_u64(self.seed ^ u64::from(variant) << 32);
                let mut builder = Builder { palette, rng, triangles: Vec::new(), work };
                let mut add = |shape| builder.add(shape, Affine3A::IDENTITY, None);
                recipe.shapes.iter().try_for_each(&mut add).map_err(wrong)?;
                let Builder { triangles, work: done, .. } = builder;
                if !triangles
                    .iter()
                    .flat_map(|t| t.corners)
                    .chain([recipe.pivot])
                    .all(Vec3::is_finite)
                {
                    return Err(wrong("a number is not finite".into()));
                }
                let name = recipe
                    .variants
                    .map_or(recipe.name.clone(), |_| format!("{}_{variant}", recipe.name));
                parts.push(Part { name, pivot: recipe.pivot, triangles });
                work = done;
            }
        }
        Ok(Model { parts })
    }
}

struct Builder<'a> {
    palette: &'a Palette,
    rng: Pcg32,
    triangles: Vec<Triangle>,
    /// The count of triangles and copies so far, which stops even empty groups from repeating
    /// without end.
    work: usize,
}

impl Builder<'_> {
    /// Adds a shape's triangles. `within` and `inherited` are the transform and the colour of its
    /// parent group.
    fn add(
        &mut self,
        shape: &Shape,
        within: Affine3A,
        inherited: Option<&str>,
    ) -> Result<(), String> {
        let choices = shape.colours();
        if let Some(unknown) = choices.iter().find(|name| !self.palette.contains_key(*name)) {
            return Err(format!("the palette has no {unknown:?}"));
        }
        let surface = shape.surface(&mut self.rng)?;
        self.work += (surface.len() + 1) * shape.most_copies().max(1);
        if self.work > MAX_TRIANGLES {
            return Err(format!("the model has over {MAX_TRIANGLES} triangles"));
        }
        let volume: f32 = surface.iter().map(|[a, b, c]| a.dot(b.cross(*c))).sum();
        for copy in shape.copies(&mut self.rng) {
            let chosen = self.rng.random::<u32>() as usize % choices.len().max(1);
            let colour = choices.get(chosen).map(String::as_str).or(inherited);
            let place = within * copy;
            shape.shapes.iter().try_for_each(|member| self.add(member, place, colour))?;
            let inside_out = volume * place.matrix3.determinant() < 0.0;
            for &[a, b, c] in &surface {
                let corners = if inside_out { [a, c, b] } else { [a, b, c] };
                self.triangles.push(Triangle {
                    corners: corners.map(|corner| place.transform_point3(corner)),
                    colour: colour.ok_or("a shape has no colour")?.into(),
                });
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use std::f32::consts::PI;

    use super::*;

    fn build(part: &str) -> Result<Model, BadRecipe> {
        let recipe: ModelRecipe =
            toml::from_str(&format!("[[parts]]\nname = 'body'\n{part}")).unwrap();
        recipe.build(&Palette::from([("grey".into(), [9; 3])]))
    }

    fn volume(shape: &str) -> f32 {
        let model = build(&format!("shapes = [{{ colour = 'grey', {shape} }}]")).unwrap();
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
            ("box = [2, 2, 2], repeat = { count = 3, step = [5, 0, 0], scale = 0.5 }", 9.125),
            (
                "shapes = [{ box = [1, 1, 1], mirror = true }], scale = [2, 3, 1], mirror = true",
                24.0,
            ),
            ("ball = [2, 2, 2], sides = 64", 4.0 / 3.0 * PI),
        ] {
            assert!((volume(shape) / truth - 1.0).abs() < 0.01, "{shape}: {}", volume(shape));
        }
    }

    #[test]
    fn variants_differ_from_each_other_and_not_between_bakes() {
        let rock = "variants = 3\nshapes = [{ colour = 'grey', ball = [2, 2, 2], rough = 0.3, vary = { scale = 0.2 } }]";
        let (model, again) = (build(rock).unwrap(), build(rock).unwrap());
        assert!(model == again && model.parts.len() == 3);
        assert!(model.parts.windows(2).all(|pair| pair[0].triangles != pair[1].triangles));
    }

    #[test]
    fn repeats_within_repeats_are_refused_at_the_limit() {
        let group = |inner: String| format!("{{ around = 255, shapes = [{inner}] }}");
        let nested =
            group(group(group(group("{ colour = 'grey', box = [1, 1, 1], around = 0 }".into()))));
        assert!(build(&format!("shapes = [{nested}]")).unwrap_err().0.contains("over 100000"));
    }
}
