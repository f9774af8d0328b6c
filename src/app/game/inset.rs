//! Draws the inset over the main picture.

use three_d::{Context, Viewport};

use crate::render::{Renderer, Target, View};
use crate::view::{self, Inset, Moment, Scene};

pub struct InsetView {
    scene: Scene,
    target: Target,
}

impl InsetView {
    pub fn new(main: &Scene, context: &Context) -> Self {
        Self { scene: Scene::sharing(main.models.clone()), target: Target::window(context) }
    }

    pub fn forget_terrain(&mut self) {
        self.scene.forget_terrain();
    }

    /// `main` is the whole picture. Returns the number of draw calls.
    pub fn draw(
        &mut self,
        renderer: &mut Renderer,
        moment: &Moment,
        inset: Inset,
        main: Viewport,
    ) -> u32 {
        let size = glam::UVec2::new(main.width, main.height).as_vec2();
        let viewport = Viewport {
            x: main.x + (size.x * Inset::CORNER.x) as i32,
            y: main.y + (size.y * (1.0 - Inset::CORNER.y - Inset::SIZE)) as i32,
            width: ((size.x * Inset::SIZE) as u32).max(1),
            height: ((size.y * Inset::SIZE) as u32).max(1),
        };
        self.scene.aspect = viewport.aspect();
        view::compose(&mut self.scene, moment, inset.camera, None);
        renderer.draw(&View::new(&moment.scenario.terrain, &self.scene, viewport), &mut self.target)
    }
}
