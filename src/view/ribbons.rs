//! Unbroken bands along a path: smoke trails, tracers, wakes and ruts.

use std::f32::consts::TAU;

use glam::{Quat, Vec2, Vec3};

use super::soft::{Pattern, SoftCorner, SoftQuad};
use super::{Scene, ramp};

/// A ribbon that faces the camera is never thinner than this, in radians each side of its path.
const THINNEST: f32 = 0.0022;
const RING_SIDES: usize = 14;

/// What is the same all along a ribbon.
#[derive(Clone, Copy)]
pub(super) struct Ribbon {
    pattern: Pattern,
    colour: Vec3,
    glow: f32,
    /// It lies on the ground or the sea, and otherwise faces the camera.
    is_flat: bool,
}

impl Ribbon {
    pub fn smoke(colour: Vec3) -> Self {
        Self { pattern: Pattern::Trail, colour, glow: 0.0, is_flat: false }
    }

    pub fn light(colour: Vec3) -> Self {
        Self { pattern: Pattern::Plain, colour, glow: 1.0, is_flat: false }
    }

    pub fn flat(pattern: Pattern, colour: Vec3) -> Self {
        Self { pattern, colour, glow: 0.0, is_flat: true }
    }
}

/// A point on a ribbon's path. [`SoftCorner`] says what the shared fields mean.
#[derive(Clone, Copy, Default)]
pub(super) struct Knot {
    pub at: Vec3,
    /// How far the ribbon reaches to each side.
    pub radius_m: f32,
    pub opacity: f32,
    pub erosion: f32,
    pub heat: f32,
    /// The pattern repeats each time that this grows by 1.
    pub along: f32,
}

impl Knot {
    /// Copies of the knot in a level ring round it. The ends overlap and fade, which hides the join.
    pub fn ring(self, radius_m: f32) -> [Self; RING_SIDES + 2] {
        std::array::from_fn(|n| {
            let share = n as f32 / RING_SIDES as f32;
            let at = self.at + Quat::from_rotation_y(share * TAU) * Vec3::X * radius_m;
            let opacity = if n == 0 || n > RING_SIDES { 0.0 } else { self.opacity };
            Self { at, opacity, along: share * 3.0, ..self }
        })
    }
}

impl Scene {
    pub(super) fn ribbon(&mut self, ribbon: Ribbon, knots: &[Knot]) {
        let Ribbon { pattern, colour, glow, is_flat } = ribbon;
        for n in 1..knots.len() {
            let [from, to] = [knots[n - 1], knots[n]];
            let centre = from.at.midpoint(to.at);
            if !self.is_in_picture(centre, centre.distance(to.at) + from.radius_m.max(to.radius_m))
            {
                continue;
            }
            let [[a, d], [b, c]] = [n - 1, n].map(|n| self.edges(ribbon, knots, n));
            if a.opacity.max(b.opacity) > 0.01 {
                // What lies on the surface is under everything else.
                let distance_m =
                    if is_flat { f32::MAX } else { centre.distance(self.camera.position) };
                let corners = [a, b, c, d];
                let quad = SoftQuad { pattern, corners, colour, glow, fade_m: None, distance_m };
                self.soft_quads.push(quad);
            }
        }
    }

    /// A streak of light with a bright head and a tail that thins to nothing.
    pub(super) fn tracer(&mut self, tail: Vec3, head: Vec3, radius_m: f32, colour: Vec3) {
        let knot = |share: f32, opacity, erosion| Knot {
            at: tail.lerp(head, share),
            radius_m,
            opacity,
            erosion,
            ..Knot::default()
        };
        let knots = [knot(0.0, 0.0, 0.6), knot(0.85, 1.0, 0.0), knot(1.0, 0.8, 0.9)];
        self.ribbon(Ribbon::light(colour), &knots);
    }

    /// The two edges of a ribbon at a knot, which the pieces on either side of it share.
    fn edges(&self, ribbon: Ribbon, knots: &[Knot], n: usize) -> [SoftCorner; 2] {
        let Knot { at, radius_m, opacity, erosion, heat, along } = knots[n];
        let course = knots[(n + 1).min(knots.len() - 1)].at - knots[n.saturating_sub(1)].at;
        let (ray, distance_m) = (at - self.camera.position).normalize_and_length();
        let (across, opacity) = if ribbon.is_flat {
            (Vec3::Y.cross(course).normalize_or_zero() * radius_m, opacity)
        } else {
            let across = course.cross(ray).normalize_or_zero();
            let clear = ramp(distance_m, 2.0 + radius_m * 2.0, 5.0 + radius_m * 7.0);
            (across * radius_m.max(distance_m * THINNEST), opacity * clear)
        };
        [(at - across, 0.0), (at + across, 1.0)].map(|(at, side)| {
            let on_pattern = Vec2::new(along, side);
            SoftCorner { at, on_pattern, opacity, erosion, heat, clearance: 1.0 }
        })
    }
}
