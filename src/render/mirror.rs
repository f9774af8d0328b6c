//! The world upside down, at half size, for the sea to reflect.

use glam::{Mat4, Vec3};
use three_d::{
    ClearState, Context, DepthTexture2D, Interpolation, RenderTarget, Texture2D, Viewport, Wrapping,
};

use super::shader::{Frame, Pass};
use super::target::infallible;

#[derive(Default)]
pub struct Mirror(Option<(Texture2D, DepthTexture2D)>);

impl Mirror {
    pub fn reflect(
        &mut self,
        context: &Context,
        frame: &Frame,
        draw: impl FnOnce(&Frame),
    ) -> &Texture2D {
        let (width, height) = (frame.viewport.width.div_ceil(2), frame.viewport.height.div_ceil(2));
        self.0.take_if(|(colour, _)| (colour.width(), colour.height()) != (width, height));
        let (colour, depth) = self.0.get_or_insert_with(|| {
            let (linear, clamp) = (Interpolation::Linear, Wrapping::ClampToEdge);
            (
                Texture2D::new_empty::<[u8; 4]>(
                    context, width, height, linear, linear, None, clamp, clamp,
                ),
                DepthTexture2D::new::<f32>(context, width, height, clamp, clamp),
            )
        });
        let flip = Mat4::from_translation(Vec3::Y * frame.scene.camera.position.y * -2.0)
            * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        let mirrored = Frame {
            pass: Pass::Mirrored,
            viewport: Viewport::new_at_origo(width, height),
            clip: frame.clip * flip,
            ..*frame
        };
        RenderTarget::new(colour.as_color_target(None), depth.as_depth_target())
            .clear(ClearState::depth(1.0))
            .write(infallible(|| draw(&mirrored)))
            .ok();
        colour
    }
}
