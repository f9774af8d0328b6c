//! Draws a [`Scene`](crate::view::Scene) with three-d.
//!
//! [`Renderer::draw`] is the only way to draw: it takes any [`View`] into any [`Target`]. The
//! renderer holds what all views share (shaders, meshes and the terrain's tiles), and each target
//! holds the buffers of its own view.
//!
//! Each mesh is uploaded once and drawn in one instanced call. Light is computed per face, and
//! baked for the land, so that a software renderer keeps up.

mod framebuffer;
mod high_range;
mod land;
mod multisample;
mod pass;
mod patterns;
mod post;
mod rain;
mod rocks;
mod shader;
mod shades;
mod shadows;
mod sky;
mod soft;
mod solids;
mod sprites;
mod target;
mod view;
mod water;
mod wormholes;

use std::cell::Cell;

use three_d::{Context, Viewport};

pub use target::Target;
pub use view::{Effects, View};

use crate::terrain::{Patch, SHORE_KEPT_M, Terrain};
use crate::view::Models;
use high_range::{HIGH_RANGE, HighRangeBuffer};
use pass::{Pass, PassKind};
use shadows::ShadowMap;
use target::Surface;
use wormholes::PortalTarget;

/// Two triangles that cover the square from -1 to 1.
const QUAD: [[f32; 2]; 6] =
    [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, -1.0], [1.0, 1.0], [-1.0, 1.0]];

pub struct Renderer {
    context: Context,
    post: post::PostProcessor,
    sky: sky::Sky,
    land: land::Land,
    water: water::Water,
    shades: shades::Shades,
    rain: rain::Rain,
    rocks: rocks::Rocks,
    solids: solids::Solids,
    sprites: sprites::Sprites,
    soft: soft::SoftQuads,
    wormholes: wormholes::WormholeSpheres,
}

impl Renderer {
    pub fn new(context: &Context, models: &Models) -> anyhow::Result<Self> {
        Ok(Self {
            context: context.clone(),
            post: post::PostProcessor::new(context)?,
            sky: sky::Sky::new(context)?,
            land: land::Land::new(context)?,
            water: water::Water::new(context)?,
            shades: shades::Shades::new(context)?,
            rain: rain::Rain::new(context)?,
            rocks: rocks::Rocks::new(context)?,
            solids: solids::Solids::new(context, models)?,
            sprites: sprites::Sprites::new(context)?,
            soft: soft::SoftQuads::new(context)?,
            wormholes: wormholes::WormholeSpheres::new(context)?,
        })
    }

    /// Drops all that is cached of the terrain. Call it before drawing another battle.
    pub fn forget_terrain(&mut self) {
        self.land.forget();
        self.water.forget();
    }

    /// Drops what is cached of a part of the terrain that has changed.
    pub fn forget_patch(&mut self, terrain: &Terrain, patch: Patch) {
        // The shade and the foam of changed ground reach beyond it.
        let patch = terrain.heights().widened(patch, SHORE_KEPT_M);
        self.land.forget_patch(patch);
        self.water.forget_patch(patch);
    }

    /// Draws a view into a target, and returns the number of draw calls. Pixels outside the view's
    /// scissor rectangle are left as they are, so that an inset can be drawn over another view.
    pub fn draw(&mut self, view: &View, target: &mut Target) -> u32 {
        // Portal views come first, because each overwrites the instance buffers with its own scene.
        let portal_calls = self.draw_portal_views(view, &mut target.portal_views);
        self.solids.upload(view.scene);
        self.rocks.upload(&self.context, view.scene);

        let context = &self.context.clone();
        let calls = Cell::new(0);
        let mut pass = Pass::new(view, &calls);
        pass.portal_views = &target.portal_views;

        let is_above_water = !view.scene.camera.is_submerged();
        if view.effects.reflections && is_above_water {
            let mirrored = pass.mirrored();
            let surface = Surface::cached(&mut target.reflection, context, mirrored.size());
            surface.write(context, &mirrored, || self.draw_layers(&mirrored));
            pass.reflection = surface.texture();
        }
        if let Some(texels) = view.effects.shadow_texels.filter(|_| is_above_water) {
            let map = ShadowMap::cached(&mut target.shadow_map, context, texels);
            pass = map.cast(pass, |from_sun| self.solids.draw(from_sun));
        }
        if view.effects.post_processing {
            let (size, samples) = (view.size(), view.effects.samples);
            let buffer = HighRangeBuffer::cached(&mut target.high_range, context, size, samples);
            let whole = pass.offscreen(pass.kind, size, pass.clip_from_offset);
            let whole = Pass { range: HIGH_RANGE, ..whole };
            buffer.write(&whole, || self.draw_layers(&whole));
            self.post.bloom(&whole, buffer);
            target.surface.overwrite(context, &pass, || self.post.finish(&pass, buffer));
        } else {
            target.surface.write(context, &pass, || self.draw_layers(&pass));
        }
        portal_calls + calls.get()
    }

    /// Draws the far side of each wormhole that shows one. Returns the number of draw calls.
    fn draw_portal_views(&mut self, view: &View, targets: &mut Vec<PortalTarget>) -> u32 {
        let portal_scenes = &view.scene.portal_scenes;
        targets.retain(|portal| portal.target.size() == Some(view.size()));
        targets.resize_with(portal_scenes.len(), || PortalTarget::new(&self.context, view.size()));

        let mut calls = 0;
        for portal in view.scene.wormholes.iter().filter_map(|sphere| sphere.view) {
            let PortalTarget { target, used } = &mut targets[portal.scene];
            *used = wormholes::portal_view_size(view, &portal);
            let viewport = Viewport::new_at_origo(used.x, used.y);
            let far_side = View {
                near_m: portal.near_m,
                effects: Effects::NONE,
                ..View::new(view.terrain, &portal_scenes[portal.scene], viewport)
            };
            calls += self.draw(&far_side, target);
        }
        calls
    }

    /// Draws the layers of the picture: opaque ones from near to far, so that hidden pixels are not
    /// shaded, and then translucent ones.
    fn draw_layers(&mut self, pass: &Pass) {
        // The sea reflects only the solids, the land and the sky.
        let is_direct = pass.kind != PassKind::Mirrored;
        if is_direct {
            self.solids.draw_cockpit(pass);
        }
        self.solids.draw(pass);
        self.rocks.draw(pass);
        self.solids.draw_lids(pass);
        self.land.draw(&self.context, pass);
        let underground = &pass.scene.underground;
        if is_direct && underground.cuts_roofs && !underground.rocks.is_empty() {
            self.rocks.cut_away(pass);
            self.solids.draw(pass);
        }
        if is_direct && pass.has_sea {
            self.water.draw(&self.context, pass);
        }
        self.sky.draw(pass);
        if is_direct {
            self.shades.draw(pass);
            self.wormholes.draw(pass);
            self.sprites.draw(pass, |sprite| sprite.is_mark());
            self.soft.draw(pass);
            self.sprites.draw(pass, |sprite| !sprite.is_mark());
            self.solids.draw_outlines(pass);
            self.rain.draw(pass);
        }
    }
}
