//! The world upside down, at half size, for the sea to reflect.

use glam::{Mat4, Vec3};
use three_d::{ClearState, Context, Texture2D, Viewport};

use super::plate::Plate;
use super::shader::{Frame, Pass};
use super::target::infallible;

#[derive(Default)]
pub struct Mirror(Option<Plate>);

impl Mirror {
    pub fn reflect(
        &mut self,
        context: &Context,
        frame: &Frame,
        draw: impl FnOnce(&Frame),
    ) -> &Texture2D {
        let size = (frame.size() + 1) / 2;
        self.0.take_if(|plate| plate.size() != size);
        let plate = self.0.get_or_insert_with(|| Plate::new(context, size));
        let flip = Mat4::from_translation(Vec3::Y * frame.scene.camera.position.y * -2.0)
            * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        let mirrored = Frame {
            pass: Pass::Mirrored,
            viewport: Viewport::new_at_origo(size.x, size.y),
            clip: frame.clip * flip,
            ..*frame
        };
        plate.target().clear(ClearState::depth(1.0)).write(infallible(|| draw(&mirrored))).ok();
        &plate.colour
    }
}
