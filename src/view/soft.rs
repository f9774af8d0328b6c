//! Translucent, patterned quads, of which every puff and ribbon is made.

use glam::{Vec2, Vec3};

use super::Scene;
use crate::ground::Ground;

/// A row of the renderer's texture, which gives a quad its density and its relief.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// These two rows each hold [`Pattern::SQUARES`] shapes, side by side.
    Billow,
    Spray,
    /// The rest are bands that repeat along a ribbon.
    Trail,
    Foam,
    Rut,
    Plain,
}

impl Pattern {
    pub const ALL: [Self; 6] =
        [Self::Billow, Self::Spray, Self::Trail, Self::Foam, Self::Rut, Self::Plain];
    /// A row's length over its height.
    pub const SQUARES: usize = 4;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct SoftCorner {
    pub at: Vec3,
    /// How far along the pattern's row and across it. A whole row is 1 each way.
    pub on_pattern: Vec2,
    pub opacity: f32,
    /// The pattern's density, from 0 to 1, under which nothing is left.
    pub erosion: f32,
    /// From cold smoke at 0, through red and yellow, to white fire at about 1.5.
    pub heat: f32,
    /// The quad fades out as this falls from 1 to 0, so that the ground cuts no line across it.
    pub clearance: f32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SoftQuad {
    pub pattern: Pattern,
    /// In order round the quad. The first edge runs along the pattern's row.
    pub corners: [SoftCorner; 4],
    pub colour: Vec3,
    /// From 0 for what the sun and the sky light, to 1 for what shines by itself.
    pub glow: f32,
    /// The height over which it fades into the ground or the sea, if it does.
    pub fade_m: Option<f32>,
    /// The furthest quads are drawn first.
    pub distance_m: f32,
}

impl Scene {
    /// Sorts the quads for blending, and fades them where they meet the ground or the sea.
    pub(super) fn settle_soft_quads(&mut self, ground: Ground) {
        for quad in &mut self.soft_quads {
            let Some(fade_m) = quad.fade_m else { continue };
            for corner in &mut quad.corners {
                corner.clearance = (corner.at.y - ground.surface(corner.at)) / fade_m;
            }
        }
        self.soft_quads.sort_by(|a, b| b.distance_m.total_cmp(&a.distance_m));
    }
}
