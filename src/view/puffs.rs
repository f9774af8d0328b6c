//! Soft balls of smoke, dust, spray and fire, which face the camera.

use std::f32::consts::TAU;

use glam::{Vec2, Vec3};

use super::soft::{Pattern, SoftCorner, SoftQuad};
use super::{Dice, Scene, ramp};
use crate::files::settings::Quality;

pub(super) const SOOT: Vec3 = Vec3::new(0.24, 0.23, 0.25);
pub(super) const STEAM: Vec3 = Vec3::new(0.97, 0.97, 0.98);
pub(super) const DUST: Vec3 = Vec3::new(0.86, 0.76, 0.6);
/// The patterns thin out well inside their squares.
const MARGIN: f32 = 1.3;

/// [`SoftCorner`] and [`SoftQuad`] say what the shared fields mean.
#[derive(Clone, Copy)]
pub(super) struct Puff {
    pub centre: Vec3,
    pub radius_m: f32,
    /// The puff is drawn out by this much each way, as a jet or a tongue of flame is.
    pub stretch: Vec3,
    pub colour: Vec3,
    pub opacity: f32,
    pub erosion: f32,
    pub heat: f32,
    pub glow: f32,
    pub pattern: Pattern,
    /// Which of the pattern's shapes it has, and by how many radians that is turned.
    pub shape: usize,
    pub turn: f32,
}

impl Puff {
    /// A billow that appears, rolls over and frays away as `life` goes from 0 to 1.
    pub fn new(centre: Vec3, radius_m: f32, colour: Vec3, life: f32, dice: &mut Dice) -> Self {
        Self {
            centre,
            radius_m,
            stretch: Vec3::ZERO,
            colour,
            opacity: ramp(life, 0.0, 0.02) * ramp(life, 1.0, 0.35),
            erosion: life * life * 0.55,
            heat: 0.0,
            glow: 0.0,
            pattern: Pattern::Billow,
            shape: dice.one_of(0..Pattern::SQUARES),
            turn: dice.between(0.0, TAU) + dice.between(-1.3, 1.3) * life,
        }
    }

    pub fn faded(self, opacity: f32) -> Self {
        Self { opacity: self.opacity * opacity, ..self }
    }
}

impl Scene {
    /// How many of an effect's `most` pieces are drawn. Low quality cannot afford to fill them all.
    pub(super) fn afford(&self, most: u32) -> u32 {
        if self.quality == Quality::Low { (most * 3).div_ceil(5) } else { most }
    }

    /// Adds a puff, which fades away from the camera rather than fill the picture.
    pub(super) fn puff(&mut self, puff: Puff) {
        let Puff { pattern, colour, glow, erosion, heat, .. } = puff;
        let radius_m = puff.radius_m * MARGIN;
        let reach_m = radius_m + puff.stretch.length();
        let (ray, distance_m) = (puff.centre - self.camera.position).normalize_and_length();
        let nearest_m = 3.0 + radius_m * if self.quality == Quality::Low { 2.5 } else { 1.0 };
        let opacity = puff.opacity * ramp(distance_m, nearest_m, nearest_m * 1.8);
        if opacity < 0.01 || !self.is_in_picture(puff.centre, reach_m) {
            return;
        }
        let right = ray.cross(self.camera.rotation * Vec3::Y).normalize_or(Vec3::X);
        let turn = Vec2::from_angle(puff.turn);
        let across = right * turn.x + right.cross(ray) * turn.y;
        let (along, stretch_m) = puff.stretch.reject_from_normalized(ray).normalize_and_length();
        let [across, up] = [across, across.cross(ray)]
            .map(|axis| axis * radius_m + along * axis.dot(along) * stretch_m);
        // The quad stands at the front of the ball, so that it wraps what is inside.
        let nearer = 1.0 - radius_m * 0.4 / distance_m;
        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)].map(|(u, v)| {
            let offset = ray * distance_m + across * (u * 2.0 - 1.0) + up * (v * 2.0 - 1.0);
            let at = self.camera.position + offset * nearer;
            let on_pattern = Vec2::new((puff.shape as f32 + u) / Pattern::SQUARES as f32, v);
            SoftCorner { at, on_pattern, opacity, erosion, heat, clearance: 1.0 }
        });
        let fade_m = (!self.camera.is_submerged()).then_some(radius_m * 0.45);
        self.soft_quads.push(SoftQuad { pattern, corners, colour, glow, fade_m, distance_m });
    }
}
