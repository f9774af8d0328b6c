//! The shadows of vehicles, buildings and trees near the camera. Those of hills are baked.

use glam::{Mat4, UVec2, Vec3, Vec3Swizzles};
use three_d::{ClearState, Context, DepthTexture2D};

use super::framebuffer::{depth_texture, infallible};
use super::pass::{Pass, PassKind};
use crate::view::SHADOWS_M;

/// Half the side of the square that the map covers.
const HALF_M: f32 = SHADOWS_M * 0.55;
/// How far towards the sun, and away from it, a caster may be.
const DEPTH_M: f32 = 1200.0;

pub struct ShadowMap(DepthTexture2D);

/// The side of one of a shadow map's texels.
pub fn texel_m(map: &DepthTexture2D) -> f32 {
    HALF_M * 2.0 / map.width() as f32
}

impl ShadowMap {
    /// The map in `cache`, which is replaced if it has another size.
    pub fn cached<'a>(cache: &'a mut Option<Self>, context: &Context, texels: u32) -> &'a Self {
        cache.take_if(|map| map.0.width() != texels);
        cache.get_or_insert_with(|| Self(depth_texture(context, UVec2::splat(texels))))
    }

    /// Fills the map with what `draw_casters` draws, and returns `pass` with those shadows in it.
    pub fn cast<'a>(&'a self, pass: Pass<'a>, draw_casters: impl FnOnce(&Pass)) -> Pass<'a> {
        let shadow_from_offset = self.projection(&pass);
        let size = UVec2::splat(self.0.width());
        let from_sun = pass.offscreen(PassKind::Depth, size, shadow_from_offset);
        let target = self.0.as_depth_target();
        target.clear(ClearState::depth(1.0));
        target.write(infallible(|| draw_casters(&from_sun))).ok();
        Pass { kind: PassKind::Shadowed, shadows: Some((&self.0, shadow_from_offset)), ..pass }
    }

    /// Looks from the sun at the ground ahead of the camera.
    fn projection(&self, pass: &Pass) -> Mat4 {
        let camera = pass.scene.camera;
        let ground_m = pass.terrain.surface(camera.position.xz()).min(camera.position.y);
        let below = camera.position.with_y(camera.position.y.min(ground_m + HALF_M * 0.3));
        let sun_view = Mat4::look_to_rh(Vec3::ZERO, -pass.scene.atmosphere.sun, Vec3::Y);
        let centre = sun_view.transform_point3(below + camera.ahead().with_y(0.0) * HALF_M * 0.7);
        // The map moves by whole texels, or the edge of every shadow would crawl.
        let texel_m = texel_m(&self.0);
        let snapped = (centre / texel_m).round() * texel_m;
        Mat4::orthographic_rh_gl(-HALF_M, HALF_M, -HALF_M, HALF_M, -DEPTH_M, DEPTH_M)
            * Mat4::from_translation(sun_view.transform_point3(camera.position) - snapped)
            * sun_view
    }
}
