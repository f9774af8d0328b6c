//! What a caller asks the renderer to draw.

use glam::UVec2;
use three_d::Viewport;

use crate::files::settings::Quality;
use crate::terrain::Terrain;
use crate::view::Scene;

/// One camera's picture. The camera and the picture's aspect ratio are the scene's.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub terrain: &'a Terrain,
    pub scene: &'a Scene,
    /// Where the whole picture lies in the target, in pixels from the target's bottom left.
    pub viewport: Viewport,
    /// The part of the target that is drawn. A slow picture can be drawn a strip at a time.
    pub scissor: Viewport,
    pub effects: Effects,
    /// Whatever is nearer to the camera than this is cut away.
    pub near_m: f32,
    /// Without the sea, a camera above it can see what is under water.
    pub has_sea: bool,
}

impl<'a> View<'a> {
    /// The whole picture, with the effects of the scene's quality.
    pub fn new(terrain: &'a Terrain, scene: &'a Scene, viewport: Viewport) -> Self {
        Self {
            terrain,
            scene,
            viewport,
            scissor: viewport,
            effects: Effects::of(scene.quality),
            near_m: 0.0,
            has_sea: true,
        }
    }

    pub(super) fn size(&self) -> UVec2 {
        UVec2::new(self.viewport.width, self.viewport.height)
    }
}

/// The costly parts of a picture, each of which needs a buffer of its own.
#[derive(Clone, Copy)]
pub struct Effects {
    /// Whether the picture is drawn with a high range, and then given bloom and smooth edges.
    /// Such a picture costs as much for one strip as for the whole, as bloom crosses the strips.
    pub post_processing: bool,
    /// Samples per pixel, with post-processing. With only one, edges are smoothed by a filter.
    pub samples: u32,
    /// The side of the shadow map, if solids cast shadows.
    pub shadow_texels: Option<u32>,
    pub reflections: bool,
}

impl Effects {
    pub const NONE: Self =
        Self { post_processing: false, samples: 1, shadow_texels: None, reflections: false };

    pub fn of(quality: Quality) -> Self {
        match quality {
            Quality::Low => Self::NONE,
            Quality::Medium => Self {
                post_processing: true,
                samples: 1,
                shadow_texels: Some(2048),
                reflections: false,
            },
            Quality::High => Self {
                post_processing: true,
                samples: 4,
                shadow_texels: Some(4096),
                reflections: true,
            },
        }
    }
}
