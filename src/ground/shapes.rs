//! The shapes that a mission digs out of the height field, or adds to it.

use std::ops::RangeInclusive;

use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::Bounds;

/// A line that rises between two points is bent in this many pieces.
const ARCH_PIECES: u8 = 6;
/// Rock is uneven by this share of its radius, up to `ROUGHEST_M`.
const ROUGHNESS: f32 = 0.17;
const ROUGHEST_M: f32 = 5.0;
const USUAL_WALL_M: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum ShapeKind {
    /// It is dug out of the land, and out of the shapes before it.
    Cave,
    /// Bedrock, which nothing breaks.
    Rock,
    /// Soft rock.
    Chalk,
    /// Masonry, which stands on its points.
    Wall,
    /// A light at each point, which reaches as far as its radius.
    Lamp,
}

impl ShapeKind {
    pub fn name(self) -> &'static str {
        match self {
            Self::Cave => "cave",
            Self::Rock => "rock",
            Self::Chalk => "chalk",
            Self::Wall => "wall",
            Self::Lamp => "lamp",
        }
    }

    pub fn can_break(self) -> bool {
        matches!(self, Self::Chalk | Self::Wall)
    }

    pub fn is_solid(self) -> bool {
        self == Self::Rock || self.can_break()
    }
}

/// Everything within `radius_m` of a line through some points.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Shape {
    pub kind: ShapeKind,
    pub points: Vec<Vec3>,
    pub radius_m: f32,
    /// From top to bottom. Without it, a cave or a rock is round.
    pub height_m: Option<f32>,
    /// How far the line bows upwards between each two points, as an arch does.
    pub rise_m: Option<f32>,
}

impl Shape {
    pub const MOST_POINTS: usize = 32;
    pub const RADIUS_M: RangeInclusive<f32> = 2.5..=150.0;
    pub const HEIGHT_M: RangeInclusive<f32> = 5.0..=300.0;
    pub const RISE_M: RangeInclusive<f32> = 0.0..=300.0;
    /// No coordinate of a point is further from zero.
    const FURTHEST_M: f32 = 100_000.0;

    pub fn new(kind: ShapeKind, points: Vec<Vec3>, radius_m: f32) -> Self {
        Self { kind, points, radius_m, height_m: None, rise_m: None }
    }

    /// Says what is wrong with the shape, if anything is.
    pub fn check(&self) -> Result<(), String> {
        let fewest = if self.kind == ShapeKind::Wall { 2 } else { 1 };
        if !(fewest..=Self::MOST_POINTS).contains(&self.points.len()) {
            return Err(format!("it needs from {fewest} to {} points", Self::MOST_POINTS));
        }
        if !self.points.iter().all(|at| at.abs().cmple(Vec3::splat(Self::FURTHEST_M)).all()) {
            return Err(format!("a point is more than {} m from the origin", Self::FURTHEST_M));
        }
        for (key, value, range) in [
            ("radius_m", Some(self.radius_m), Self::RADIUS_M),
            ("height_m", self.height_m, Self::HEIGHT_M),
            ("rise_m", self.rise_m, Self::RISE_M),
        ] {
            if let Some(value) = value.filter(|value| !range.contains(value)) {
                let (least, most) = range.into_inner();
                return Err(format!("{key} is {value}, and must be from {least} to {most}"));
            }
        }
        Ok(())
    }

    pub fn tallness_m(&self) -> f32 {
        let usual_m = if self.kind == ShapeKind::Wall { USUAL_WALL_M } else { self.radius_m * 2.0 };
        self.height_m.unwrap_or(usual_m)
    }

    /// The straight pieces of the line. A single point is one piece of no length.
    pub fn segments(&self) -> Vec<[Vec3; 2]> {
        let pieces = if self.rise_m.is_some() { ARCH_PIECES } else { 1 };
        let mut segments = Vec::new();
        for pair in self.points.windows(2) {
            let at = |piece: u8| {
                let share = f32::from(piece) / f32::from(pieces);
                // The ends are steep and the crown is flat, as in half an ellipse.
                let along = share * share * (3.0 - 2.0 * share);
                let rise_m = self.rise_m.unwrap_or(0.0) * 2.0 * (along * (1.0 - along)).sqrt();
                pair[0].lerp(pair[1], along) + Vec3::Y * rise_m
            };
            segments.extend((0..pieces).map(|piece| [at(piece), at(piece + 1)]));
        }
        if segments.is_empty() {
            segments.extend(self.points.first().map(|&at| [at, at]));
        }
        segments
    }
}

/// One straight piece of a shape.
#[derive(Clone, Copy, Debug)]
pub struct Segment {
    pub kind: ShapeKind,
    pub ends: [Vec3; 2],
    pub radius_m: f32,
    pub height_m: f32,
    pub bounds: Bounds,
}

impl Segment {
    pub(super) fn all_of(shape: &Shape) -> impl Iterator<Item = Self> {
        let (kind, radius_m, height_m) = (shape.kind, shape.radius_m, shape.tallness_m());
        shape.segments().into_iter().map(move |ends| {
            let reach = Vec3::new(radius_m, height_m * 0.5, radius_m);
            let line = Bounds::of(ends);
            let bounds = match kind {
                ShapeKind::Wall => Bounds {
                    low: line.low - reach.with_y(0.0) * 1.5,
                    high: line.high + (reach * 1.5).with_y(height_m),
                },
                _ => Bounds { low: line.low - reach, high: line.high + reach }.widened(ROUGHEST_M),
            };
            Self { kind, ends, radius_m, height_m, bounds }
        })
    }

    /// The signed distance to the surface. `bump` is [`bumps`] at the same point.
    pub fn distance(&self, at: Vec3, bump: f32) -> f32 {
        if self.kind == ShapeKind::Wall {
            return self.distance_to_wall(at);
        }
        let squash = self.height_m * 0.5 / self.radius_m;
        let round = |point: Vec3| point.with_y(point.y / squash);
        let (offset, line) = (round(at - self.ends[0]), round(self.ends[1] - self.ends[0]));
        let along = (offset.dot(line) / (line.length_squared() + 1e-6)).clamp(0.0, 1.0);
        let rough_m = (self.radius_m.min(self.height_m * 0.5) * ROUGHNESS).min(ROUGHEST_M);
        (offset.distance(line * along) - self.radius_m) * squash.min(1.0) + bump * rough_m
    }

    /// A wall is a box that reaches its radius past each end, which fills the corner at a bend.
    fn distance_to_wall(&self, at: Vec3) -> f32 {
        let [from, to] = self.ends;
        let length_m = from.xz().distance(to.xz());
        let ahead = (to - from).xz().normalize_or(Vec2::X);
        let offset = (at - from).xz();
        let along_m = offset.dot(ahead);
        let foot_m = from.y + (to.y - from.y) * (along_m / (length_m + 1e-6)).clamp(0.0, 1.0);
        let outside = Vec3::new(
            (along_m - length_m * 0.5).abs() - length_m * 0.5 - self.radius_m,
            (at.y - foot_m - self.height_m * 0.5).abs() - self.height_m * 0.5,
            offset.dot(ahead.perp()).abs() - self.radius_m,
        );
        outside.max(Vec3::ZERO).length() + outside.max_element().min(0.0)
    }

    /// Roughly the area of the surface, which is what a segment costs to store and to draw.
    pub(super) fn area_m2(&self) -> f32 {
        let girth_m = self.radius_m * 3.2 + self.height_m * 1.6;
        girth_m * (self.ends[0].distance(self.ends[1]) + self.radius_m)
    }
}

/// The unevenness of rock, from -1 to 1.
pub fn bumps(at: Vec3) -> f32 {
    let waves = |phase: Vec3| {
        let saw = (phase - phase.floor()) * 2.0 - 1.0;
        saw * (1.0 - saw.abs()) * 4.0
    };
    let broad = waves(at * 0.019 + at.yzx() * 0.011 - at.zxy() * 0.007);
    let fine = waves(at * 0.047 - at.zxy() * 0.023 + broad.yzx() * 0.25);
    broad.element_sum() * 0.21 + fine.element_sum() * 0.12
}
