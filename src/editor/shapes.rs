//! Digging caves, and adding rocks, arches, walls and lamps.

use glam::{Vec2, Vec3, Vec3Swizzles};

use super::placing::append;
use super::{Editor, Piece};
use crate::ground::{MOST_SHAPES, Shape, ShapeKind};

/// A new shape's second point is this far east of its first, until it is dragged.
const LENGTH_M: f32 = 60.0;
/// A wall stands this deep in the ground.
const FOOTING_M: f32 = 3.0;

/// What the editor offers to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ShapeTool {
    Tunnel,
    Cavern,
    Rock,
    Chalk,
    Arch,
    Wall,
    Lamp,
}

impl Editor {
    /// Returns the new shape's last point.
    pub fn add_shape(&mut self, tool: ShapeTool, at: Vec2) -> Option<Piece> {
        let ground = self.draft().unbroken_ground();
        let (at, floor_m) = (at.round(), ground.bottom(at));
        let surface_m = floor_m.max(0.0);
        let line = |kind, y: f32, radius_m| {
            let ends = [at, at + Vec2::X * LENGTH_M].map(|end| end.extend(y.round()).xzy());
            Shape::new(kind, ends.to_vec(), radius_m)
        };
        let ball =
            |kind, y: f32, radius_m| Shape::new(kind, vec![at.extend(y.round()).xzy()], radius_m);
        let shape = match tool {
            ShapeTool::Tunnel => {
                line(ShapeKind::Cave, surface_m + if floor_m < 0.0 { 5.0 } else { 14.0 }, 18.0)
            }
            ShapeTool::Cavern => Shape { height_m: Some(60.0), ..ball(ShapeKind::Cave, 8.0, 55.0) },
            ShapeTool::Rock => line(ShapeKind::Rock, surface_m, 16.0),
            ShapeTool::Chalk => line(ShapeKind::Chalk, surface_m, 12.0),
            ShapeTool::Arch => Shape {
                rise_m: Some((50.0 + surface_m - floor_m).round()),
                ..line(ShapeKind::Rock, floor_m, 9.0)
            },
            ShapeTool::Wall => {
                let height_m = (24.0 + surface_m - floor_m).round();
                Shape {
                    height_m: Some(height_m),
                    ..line(ShapeKind::Wall, floor_m - FOOTING_M, 2.5)
                }
            }
            ShapeTool::Lamp => ball(ShapeKind::Lamp, surface_m + 12.0, 70.0),
        };
        let point = shape.points.len() - 1;
        append(&mut self.mission.shapes, shape, MOST_SHAPES)
            .map(|shape| Piece::Shape { shape, point })
    }

    pub(super) fn is_over_a_cave(&self, at: Vec2) -> bool {
        let ground = self.draft().unbroken_ground();
        ground.bottom(at) < ground.terrain.height(at) - FOOTING_M
            && ground.top(at) > ground.bottom(at) + FOOTING_M
    }

    /// Carries a shape's line on past its end, and returns the new point.
    pub fn extend_shape(&mut self, shape: usize) -> Option<Piece> {
        let points = &mut self.mission.shapes[shape].points;
        let (&last, &before) = (points.last()?, points.get(points.len().saturating_sub(2))?);
        let next = (last + (last - before).normalize_or(Vec3::X) * LENGTH_M).round();
        append(points, next, Shape::MOST_POINTS).map(|point| Piece::Shape { shape, point })
    }
}
