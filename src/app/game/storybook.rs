//! Draws the pictures that an unfinished storybook asks for.

use std::time::{Duration, Instant};

use glam::UVec2;
use three_d::{Context, Viewport};

use crate::files::picture::Picture;
use crate::render::{Effects, Renderer, Target, View};
use crate::storybook::{Book, DrawRequest};
use crate::terrain::Terrain;
use crate::view::Scene;

/// How much of each frame goes to the storybook.
const SLICE: Duration = Duration::from_millis(30);
const SHADOW_TEXELS: u32 = 2048;

/// The storybook's own scene and target, which exist only while a book is being made.
pub struct StorybookView {
    scene: Scene,
    target: Option<Target>,
}

impl StorybookView {
    pub fn new(main_scene: &Scene) -> Self {
        Self { scene: Scene::sharing(main_scene.models.clone()), target: None }
    }

    /// Works on the book for one frame's slice of time.
    pub fn work(&mut self, book: &mut Book, context: &Context, renderer: &mut Renderer) {
        let mut draw = |terrain: &Terrain, scene: &Scene, request: DrawRequest| {
            let size = UVec2::from(request.size.map(|side| side as u32));
            self.target.take_if(|target| target.size() != Some(size));
            let target = self.target.get_or_insert_with(|| Target::texture(context, size));
            draw_request(renderer, target, terrain, scene, request)
        };
        let start = Instant::now();
        while book.work(&mut self.scene, &mut draw) && start.elapsed() < SLICE {}
    }
}

fn draw_request(
    renderer: &mut Renderer,
    target: &mut Target,
    terrain: &Terrain,
    scene: &Scene,
    DrawRequest { size: [width, height], crop, has_shadows, has_sea }: DrawRequest,
) -> Picture {
    // A crop counts its rows from the top, and OpenGL from the bottom.
    let scissor = Viewport {
        x: crop.left as i32,
        y: (height - crop.top - crop.height) as i32,
        width: crop.width as u32,
        height: crop.height as u32,
    };
    let effects = Effects { shadow_texels: has_shadows.then_some(SHADOW_TEXELS), ..Effects::NONE };
    let viewport = Viewport::new_at_origo(width as u32, height as u32);
    let view = View { scissor, effects, has_sea, ..View::new(terrain, scene, viewport) };
    renderer.draw(&view, target);
    target.read(scissor)
}
