//! Flies a free camera through the paused film. The shot is then filmed from where it stops.

use egui::{Align2, Id, Key, Sense, Ui, vec2};
use glam::{Vec2, Vec3};

use crate::film::Projector;
use crate::ui::canvas::Canvas;
use crate::ui::theme::INK;
use crate::view::{FreeCamera, Lens};

const HELP: &str = "Drag to look · W A S D to move · E and Q for up and down";
const RADIANS_PER_POINT: f32 = 0.003;
/// The god view's speed is too great for framing one vehicle.
const SPEED_SHARE: f32 = 0.2;
const FIELD_OF_VIEW_DEG: f32 = 40.0;

pub fn fly(ui: &Ui, camera: &mut FreeCamera, projector: &mut Projector) {
    let canvas = Canvas::flat(ui.painter().clone());
    let top = canvas.screen.center_top() + vec2(0.0, 16.0);
    canvas.plated(vec2(10.0, 4.0), top, Align2::CENTER_TOP, HELP, 16.0, INK);

    let drag = ui.interact(canvas.screen, Id::new("flying"), Sense::DRAG).drag_delta();
    camera.look = camera.look.turned(Vec2::new(drag.x, -drag.y) * RADIANS_PER_POINT);
    let (axes, seconds) = ui.input(|input| {
        let axis = |more, less| f32::from(input.key_down(more)) - f32::from(input.key_down(less));
        let axes = Vec3::new(axis(Key::D, Key::A), axis(Key::E, Key::Q), axis(Key::W, Key::S));
        (axes, input.unstable_dt.min(0.25))
    });
    camera.fly(projector.moment().ground(), axes, seconds * SPEED_SHARE);
    let lens = Lens { field_of_view_deg: FIELD_OF_VIEW_DEG, ..Lens::default() };
    projector.shot_mut().place_camera(camera.camera(lens));
}
