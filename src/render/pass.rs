//! A view is drawn in up to three passes: its reflection, its shadow map, and the picture itself.

use std::cell::Cell;

use glam::{Mat3, Mat4, UVec2, Vec3};
use three_d::{ClearState, Cull, DepthTexture2D, RenderStates, Texture2D, Viewport};

use super::View;
use super::wormholes::PortalTarget;
use crate::ground::Ground;
use crate::terrain::Terrain;
use crate::view::{BiomeLook, Scene};

/// The past keeps this share of its colour, and the rest turns to a grey of this tint.
const PAST_COLOUR: f32 = 0.25;
const PAST_TINT: Vec3 = Vec3::new(0.72, 0.9, 1.1);

/// Selects the variant of each shader.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum PassKind {
    Plain,
    Shadowed,
    Submerged,
    /// Upside down, for the sea to reflect.
    Mirrored,
    /// From the sun, for the shadow map.
    Depth,
}

/// All that the layers of the picture need to know in one pass.
#[derive(Clone, Copy)]
pub struct Pass<'a> {
    pub kind: PassKind,
    pub terrain: &'a Terrain,
    pub scene: &'a Scene,
    pub viewport: Viewport,
    pub scissor: Viewport,
    /// The brightest colour that the target holds. If it is 1, each shader tone-maps its own colours.
    pub range: f32,
    pub has_sea: bool,
    /// Takes a point's offset from the eye to clip space.
    pub clip_from_offset: Mat4,
    /// The shadow map, and the `clip_from_offset` with which it was drawn.
    pub shadows: Option<(&'a DepthTexture2D, Mat4)>,
    pub reflection: Option<&'a Texture2D>,
    /// One for each of the scene's portal scenes.
    pub portal_views: &'a [PortalTarget],
    pub draw_calls: &'a Cell<u32>,
}

impl<'a> Pass<'a> {
    /// The pass for the picture itself, as yet without the results of earlier passes.
    pub fn new(view: &View<'a>, draw_calls: &'a Cell<u32>) -> Self {
        let camera = view.scene.camera;
        Self {
            kind: if camera.is_submerged() { PassKind::Submerged } else { PassKind::Plain },
            terrain: view.terrain,
            scene: view.scene,
            viewport: view.viewport,
            scissor: view.scissor,
            range: 1.0,
            has_sea: view.has_sea,
            clip_from_offset: camera.clip_beyond(view.near_m, view.scene.aspect),
            shadows: None,
            reflection: None,
            portal_views: &[],
            draw_calls,
        }
    }

    /// A pass over the same scene that fills a texture of its own.
    pub fn offscreen(&self, kind: PassKind, size: UVec2, clip_from_offset: Mat4) -> Self {
        let viewport = Viewport::new_at_origo(size.x, size.y);
        Self { kind, viewport, scissor: viewport, clip_from_offset, ..*self }
    }

    /// The scene flipped about sea level. Half the size is enough, because ripples blur it.
    pub fn mirrored(&self) -> Self {
        let flip = Mat4::from_translation(Vec3::Y * self.scene.camera.position.y * -2.0)
            * Mat4::from_scale(Vec3::new(1.0, -1.0, 1.0));
        self.offscreen(PassKind::Mirrored, (self.size() + 1) / 2, self.clip_from_offset * flip)
    }

    /// The same pass for things that no shadow can reach, whose shaders are cheaper.
    pub fn without_shadows(&self) -> Self {
        let kind = if self.kind == PassKind::Shadowed { PassKind::Plain } else { self.kind };
        Self { kind, shadows: None, ..*self }
    }

    /// The terrain with the scene's shapes, if it has any.
    pub fn shaped_ground(&self) -> Option<Ground<'a>> {
        let light = self.scene.underground.light.as_ref()?;
        Some(Ground::bare(self.terrain, &light.volume))
    }

    pub fn size(&self) -> UVec2 {
        UVec2::new(self.viewport.width, self.viewport.height)
    }

    /// The colour grade, which drains the past. A reflection is graded later, with the water.
    pub fn grade(&self) -> Mat3 {
        let grey = Mat3::from_cols(PAST_TINT * 0.3, PAST_TINT * 0.55, PAST_TINT * 0.15);
        let drained = match self.kind {
            PassKind::Mirrored => 0.0,
            _ => self.scene.past * (1.0 - PAST_COLOUR),
        };
        Mat3::IDENTITY * (1.0 - drained) + grey * drained * 0.92
    }

    /// The colour stands in for the deep sea bed, which is not drawn but can be seen past the edge
    /// of a shelf.
    pub fn clear(&self) -> ClearState {
        let air = &self.scene.atmosphere;
        let bed = BiomeLook::of(air.biome).bed * (air.skylight + air.sunlight * air.sun.y);
        let [red, green, blue] = (self.grade() * bed / self.range).to_array();
        ClearState::color_and_depth(red, green, blue, 1.0, 1.0)
    }

    pub fn opaque(&self) -> RenderStates {
        // Mirroring reverses the winding of every triangle.
        let cull = if self.kind == PassKind::Mirrored { Cull::Front } else { Cull::Back };
        RenderStates { cull, ..Default::default() }
    }
}
