//! Draws what the editor is making, redoing only what has changed.

use three_d::Viewport;

use crate::editor::{Editor, Stale};
use crate::render::Renderer;
use crate::view::{self, Camera, Scene};

pub fn draw(
    renderer: &mut Renderer,
    scene: &mut Scene,
    viewport: Viewport,
    editor: &mut Editor,
    camera: Camera,
    seconds: f32,
) -> u32 {
    for stale in editor.take_stale() {
        match stale {
            Stale::Patch(patch) => {
                renderer.forget_patch(editor.terrain(), patch);
                scene.forget_scenery(editor.terrain().heights().corners_of(patch));
            }
            Stale::Scenery => scene.forget_terrain(),
            Stale::Everything => {
                renderer.forget_terrain();
                scene.forget_terrain();
            }
        }
    }
    view::compose_stage(scene, editor.stage(), camera, seconds);
    renderer.draw(viewport, editor.terrain(), scene)
}
