//! Draws a [`Scene`] with three-d.
//!
//! Meshes go to the card once, and each is drawn in one call however many copies there are. Light
//! is worked out per face, and for the land only once, so that a software renderer keeps up.

mod land;
mod mirror;
mod plate;
mod print;
mod shader;
mod shadows;
mod sky;
mod solids;
mod sprites;
mod target;
mod water;
mod wormholes;

use std::cell::Cell;

use three_d::{Context, Viewport};

use crate::files::picture::Picture;
use crate::files::settings::Quality;
use crate::storybook::Print;
use crate::terrain::{Patch, SHORE_KEPT_M, Terrain};
use crate::view::{Models, Scene};
use shader::Frame;

/// What a quality adds to the plain picture.
struct Extras {
    quality: Quality,
    target: target::Target,
    shadows: Option<shadows::Shadows>,
    mirror: Option<mirror::Mirror>,
}

impl Extras {
    fn new(context: &Context, quality: Quality) -> Self {
        let (samples, shadow_texels) = match quality {
            Quality::Low => (1, None),
            Quality::Medium => (2, Some(2048)),
            Quality::High => (4, Some(4096)),
        };
        Self {
            quality,
            target: target::Target::new(samples),
            shadows: shadow_texels.map(|texels| shadows::Shadows::new(context, texels)),
            mirror: (quality == Quality::High).then(mirror::Mirror::default),
        }
    }
}

pub struct Renderer {
    context: Context,
    extras: Extras,
    paper: Option<print::Paper>,
    copier: target::Copier,
    sky: sky::Sky,
    land: land::Land,
    water: water::Water,
    solids: solids::Solids,
    sprites: sprites::Sprites,
    wormholes: wormholes::WormholeSpheres,
}

impl Renderer {
    pub fn new(context: &Context, models: &Models) -> anyhow::Result<Self> {
        Ok(Self {
            context: context.clone(),
            extras: Extras::new(context, Quality::Low),
            paper: None,
            copier: target::Copier::new(context)?,
            sky: sky::Sky::new(context)?,
            land: land::Land::new(context)?,
            water: water::Water::new(context)?,
            solids: solids::Solids::new(context, models)?,
            sprites: sprites::Sprites::new(context)?,
            wormholes: wormholes::WormholeSpheres::new(context)?,
        })
    }

    /// Must be called before drawing another battle.
    pub fn forget_terrain(&mut self) {
        self.land.forget();
        self.water.forget();
        self.wormholes.forget();
    }

    /// After part of the terrain has changed. Its shade and its foam reach a little further.
    pub fn forget_patch(&mut self, terrain: &Terrain, patch: Patch) {
        let patch = terrain.heights().widened(patch, SHORE_KEPT_M);
        self.land.forget_patch(patch);
        self.water.forget_patch(patch);
    }

    /// Returns the number of draw calls.
    pub fn draw(&mut self, viewport: Viewport, terrain: &Terrain, scene: &Scene) -> u32 {
        let Self { context, extras, copier, sky, land, water, solids, sprites, wormholes, .. } =
            self;
        if extras.quality != scene.quality {
            *extras = Extras::new(context, scene.quality);
        }
        let calls = Cell::new(0);
        let mut frame = Frame::new(scene, viewport, &calls);
        wormholes.expose(context, &frame, |far| {
            solids.upload(far.scene);
            solids.draw(far);
            land.draw(context, far, terrain);
            water.draw(context, far, terrain, None);
            sky.draw(far);
            sprites.draw(far);
            solids.draw_outlines(far);
        });
        solids.upload(scene);
        let mut reflection = None;
        if !scene.camera.is_submerged() {
            reflection = extras.mirror.as_mut().map(|mirror| {
                mirror.reflect(context, &frame, |frame| {
                    solids.draw(frame);
                    land.draw(context, frame, terrain);
                    sky.draw(frame);
                })
            });
            if let Some(shadows) = &extras.shadows {
                frame = shadows.cast(frame, terrain, |frame| solids.draw(frame));
            }
        }
        // The deep bed is not drawn, but can be seen past the edge of a shelf.
        let light = scene.atmosphere.skylight + scene.atmosphere.sunlight * 0.7;
        let bed = frame.grade() * (glam::Vec3::new(0.56, 0.62, 0.52) * light);
        extras.target.draw(context, copier, viewport, bed, || {
            solids.draw_cockpit(&frame);
            solids.draw(&frame);
            land.draw(context, &frame, terrain);
            water.draw(context, &frame, terrain, reflection);
            sky.draw(&frame);
            wormholes.draw(&frame);
            sprites.draw(&frame);
            solids.draw_outlines(&frame);
        });
        calls.get()
    }

    /// Draws part of a picture off the screen, and reads it back.
    pub fn print(&mut self, terrain: &Terrain, scene: &Scene, print: Print) -> Picture {
        let Self { context, paper, sky, land, water, solids, sprites, wormholes, .. } = self;
        let size = glam::UVec2::from(print.size.map(|side| side as u32));
        paper.take_if(|paper| paper.plate.size() != size);
        let paper = paper.get_or_insert_with(|| print::Paper::new(context, size));
        solids.upload(scene);
        let calls = Cell::new(0);
        let mut frame = Frame::new(scene, Viewport::new_at_origo(size.x, size.y), &calls);
        if print.has_shadows && !scene.camera.is_submerged() {
            frame = paper.shadows.cast(frame, terrain, |frame| solids.draw(frame));
        }
        paper.draw(print.crop, || {
            solids.draw(&frame);
            land.draw(context, &frame, terrain);
            if print.has_sea {
                water.draw(context, &frame, terrain, None);
            }
            sky.draw(&frame);
            wormholes.draw(&frame);
            sprites.draw(&frame);
        })
    }

    /// Frees what [`Self::print`] keeps on the card.
    pub fn stop_printing(&mut self) {
        self.paper = None;
    }

    /// What has been drawn so far this frame, made smaller by a whole factor.
    pub fn capture(&self, viewport: Viewport, shrink: usize) -> Picture {
        let screen = three_d::RenderTarget::screen(&self.context, viewport.width, viewport.height);
        let (pixels, stride) = (screen.read_color::<[u8; 4]>(), viewport.width as usize);
        let (width, height) = (stride / shrink, viewport.height as usize / shrink);
        let average = |x: usize, y: usize| {
            let block = || {
                (0..shrink * shrink)
                    .map(|n| &pixels[(y * shrink + n / shrink) * stride + x * shrink + n % shrink])
            };
            [0, 1, 2].map(|channel| {
                (block().map(|pixel| usize::from(pixel[channel])).sum::<usize>()
                    / (shrink * shrink)) as u8
            })
        };
        Picture {
            width,
            pixels: (0..width * height).map(|n| average(n % width, n / width)).collect(),
        }
    }
}
