//! The shadows of vehicles, buildings, trees and smoke, near the camera. The hills' own are baked.

use glam::{Mat4, Vec3, Vec3Swizzles};
use three_d::{ClearState, Context, DepthTexture2D, Viewport, Wrapping};

use super::shader::{Frame, Pass};
use super::target::infallible;
use crate::terrain::Terrain;
use crate::view::SHADOWS_M;

/// How far towards the sun, and away from it, a caster may be.
const DEPTH_M: f32 = 1200.0;

pub struct Shadows(DepthTexture2D);

impl Shadows {
    pub fn new(context: &Context, texels: u32) -> Self {
        let clamp = Wrapping::ClampToEdge;
        Self(DepthTexture2D::new::<f32>(context, texels, texels, clamp, clamp))
    }

    /// Has `draw` draw the casters, and returns the frame with their shadows in it.
    pub fn cast<'a>(
        &'a self,
        frame: Frame<'a>,
        terrain: &Terrain,
        draw: impl FnOnce(&Frame),
    ) -> Frame<'a> {
        let (camera, texels, half_m) = (frame.scene.camera, self.0.width(), SHADOWS_M * 0.55);
        let ground_m = terrain.surface(camera.position.xz());
        let turn = Mat4::look_to_rh(Vec3::ZERO, -frame.scene.atmosphere.sun, Vec3::Y);
        let level = camera.position.with_y(camera.position.y.min(ground_m + half_m * 0.3));
        let centre = turn.transform_point3(level + camera.ahead().with_y(0.0) * half_m * 0.7);
        // It moves by whole texels, or every edge would crawl.
        let texel_m = half_m * 2.0 / texels as f32;
        let shift = turn.transform_point3(camera.position) - (centre / texel_m).round() * texel_m;
        let clip = Mat4::orthographic_rh_gl(-half_m, half_m, -half_m, half_m, -DEPTH_M, DEPTH_M)
            * Mat4::from_translation(shift)
            * turn;
        let from_sun = Frame {
            pass: Pass::Depth,
            viewport: Viewport::new_at_origo(texels, texels),
            clip,
            ..frame
        };
        self.0
            .as_depth_target()
            .clear(ClearState::depth(1.0))
            .write(infallible(|| draw(&from_sun)))
            .ok();
        Frame { pass: Pass::Shadowed, shadows: Some((&self.0, clip)), ..frame }
    }
}
