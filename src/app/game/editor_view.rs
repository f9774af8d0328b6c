//! Composes the editor's scene, rebuilding only the caches that an edit has outdated.

use crate::editor::{Editor, Stale};
use crate::render::Renderer;
use crate::view::{self, Camera, Scene};

pub fn compose(
    renderer: &mut Renderer,
    scene: &mut Scene,
    editor: &mut Editor,
    camera: Camera,
    seconds: f32,
) {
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
    view::compose_draft(scene, editor.draft(), camera, seconds);
}
