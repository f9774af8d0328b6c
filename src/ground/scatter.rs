//! Caves and arches for a generated map.
//!
//! Players keep and share map codes, so every number here is part of a stored format.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::{Dice, Shape, ShapeKind};
use crate::terrain::{Landscape, Terrain};

const TRIES: u32 = 6000;
const APART_M: f32 = 260.0;
const TUNNEL_M: f32 = 19.0;

/// The sea caves and the arches of a generated map, wherever the coasts have room for them.
pub fn caves_and_arches(terrain: &Terrain, landscape: &Landscape) -> Vec<Shape> {
    let Landscape { seed, caves: count, .. } = *landscape;
    let mut shapes: Vec<Shape> = Vec::new();
    for (purpose, make) in [sea_cave, arch].into_iter().enumerate() {
        let (mut dice, wanted) =
            (Dice::new([seed, purpose as u32]), shapes.len() + usize::from(count));
        for _ in 0..TRIES {
            let at = dice.offset().xz() * terrain.half_size() * 0.8;
            let ahead = dice.offset().xz().normalize_or(Vec2::X);
            let is_apart = |shape: &Shape| {
                let mut others = shapes.iter().flat_map(|other| &other.points);
                others
                    .all(|other| shape.points.iter().all(|it| it.distance(*other) > APART_M * 0.5))
            };
            if shapes.len() < wanted
                && let Some(shape) = make(terrain, at, ahead, &mut dice).filter(is_apart)
            {
                shapes.push(shape);
            }
        }
    }
    shapes
}

/// A flooded tunnel under a hill, from the sea to the sea.
fn sea_cave(terrain: &Terrain, hill: Vec2, ahead: Vec2, dice: &mut Dice) -> Option<Shape> {
    let sea = |way: Vec2| {
        let mut line = (4..22).map(|step| hill + way * 15.0 * step as f32);
        line.find(|&at| terrain.shore_distance(at) > 25.0)
    };
    let hill = Some(hill).filter(|&at| terrain.height(at) > TUNNEL_M * 2.2)?;
    let bend = hill + ahead.perp() * dice.between(-15.0, 15.0);
    let points = [sea(-ahead)?, bend, sea(ahead)?].map(|at| Vec3::new(at.x, 5.0, at.y));
    Some(Shape::new(ShapeKind::Cave, points.to_vec(), TUNNEL_M))
}

/// An arch from a shore out into the sea. Some are of chalk, and can be brought down.
fn arch(terrain: &Terrain, shore: Vec2, ahead: Vec2, dice: &mut Dice) -> Option<Shape> {
    let span_m = dice.between(80.0, 120.0);
    let ends = [shore, shore + ahead * span_m];
    let suits = (-25.0..0.0).contains(&terrain.shore_distance(shore))
        && terrain.shore_distance(ends[1]) > span_m * 0.7;
    let kind = if dice.chance(0.5) { ShapeKind::Chalk } else { ShapeKind::Rock };
    let foot_m = terrain.height(ends[1]).min(terrain.height(shore));
    let points = ends.map(|at| Vec3::new(at.x, foot_m, at.y)).to_vec();
    let arch = Shape::new(kind, points, dice.between(8.0, 11.0));
    suits.then_some(Shape { rise_m: Some(span_m * 0.5 - foot_m), ..arch })
}
