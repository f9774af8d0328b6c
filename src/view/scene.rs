//! A frame's worth of things to draw: copies of meshes that never change, and flat sprites.

use std::rc::Rc;

use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};

use super::scenery::Scenery;
use super::shades::Shade;
use super::soft::SoftQuad;
use super::underground::Underground;
use super::wrecks::Wrecks;
use super::{Atmosphere, Camera, Models, WormholeSphere, ramp};
use crate::files::settings::Quality;

/// Anything that looks smaller than this, in radians, is left out.
const SMALLEST: f32 = 0.0006;
/// Above low quality, things cast shadows out to `SHADOWS_M` from the camera, and from up to
/// `SHADOW_LENGTH_M` outside the picture.
pub const SHADOWS_M: f32 = 700.0;
const SHADOW_LENGTH_M: f32 = 60.0;

#[derive(Clone, Copy)]
pub struct Instance {
    pub transform: Affine3A,
    /// The colour of the faces that are painted `team`.
    pub tint: Vec3,
    /// `glow` is how much the instance shines by itself, and `exposure` is how much sunlight gets
    /// past the hills to it. Both are from 0 to 1.
    pub glow: f32,
    pub exposure: f32,
    /// Its shares of the sky's light and of a cave's lamps, from 0 to 1.
    pub skylit: f32,
    pub lamplit: f32,
}

impl Instance {
    pub fn new(transform: Affine3A, tint: Vec3) -> Self {
        Self { transform, tint, glow: 0.0, exposure: 1.0, skylit: 1.0, lamplit: 0.0 }
    }
}

/// One triangle of a wreck.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Facet {
    pub corners: [Vec3; 3],
    pub colour: Vec3,
    pub glow: f32,
}

/// A point light cast by a fire or a blast.
#[derive(Clone, Copy)]
pub struct Flash {
    pub at: Vec3,
    pub reach_m: f32,
    pub strength: f32,
}

/// A translucent disc or ring, spanned by two half axes.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub centre: Vec3,
    pub axes: [Vec3; 2],
    /// Premultiplied, so that alpha 0 adds light.
    pub colour: Vec4,
    /// The hole's radius and the width of the blur at each edge, as shares of the sprite's radius.
    pub hole: f32,
    pub blur: f32,
}

impl Sprite {
    /// A disc with no hole that fades all the way from its middle.
    pub fn soft(centre: Vec3, axes: [Vec3; 2], colour: Vec4) -> Self {
        Self { centre, axes, colour, hole: -1.0, blur: 1.0 }
    }

    /// A disc lying on a surface with this normal.
    pub fn flat(centre: Vec3, normal: Vec3, radius_m: f32, colour: Vec3, alpha: f32) -> Self {
        let (u, v) = normal.any_orthonormal_pair();
        let axes = [u * radius_m, v * radius_m];
        Self { blur: 0.5, ..Self::soft(centre, axes, colour.extend(1.0) * alpha) }
    }

    /// Whether it is a mark on the ground or the sea, such as a shadow, which smoke covers.
    pub fn is_mark(&self) -> bool {
        self.axes[0].cross(self.axes[1]).normalize_or_zero().y.abs() > 0.7
    }
}

pub struct Scene {
    pub models: Rc<Models>,
    pub quality: Quality,
    /// The picture's width over its height.
    pub aspect: f32,
    pub camera: Camera,
    pub atmosphere: Atmosphere,
    /// The strength of the cold, drained tint of the past. It goes from 0 to 1 as the slider is
    /// held.
    pub past: f32,
    /// Whether even deep water is translucent, as in the editor.
    pub shows_the_bed: bool,
    /// How far the sonar's ping has gone, while the picture shows its echoes.
    pub ping_m: Option<f32>,
    /// The battle's clock, which the water and the clouds follow.
    pub seconds: f32,
    /// The instances of each mesh: solid, see-through, and in the cockpit.
    pub solids: Vec<Vec<Instance>>,
    pub outlines: Vec<Vec<Instance>>,
    pub cockpit: Vec<Vec<Instance>>,
    pub shades: Vec<Shade>,
    pub facets: Vec<Facet>,
    pub sprites: Vec<Sprite>,
    /// Sorted with the furthest quad first.
    pub soft_quads: Vec<SoftQuad>,
    /// Sorted with the most noticeable flash first.
    pub flashes: Vec<Flash>,
    /// Sorted with the furthest sphere first.
    pub wormholes: Vec<WormholeSphere>,
    /// The far sides of wormholes. A scene that no sphere shows is kept only for its caches.
    pub portal_scenes: Vec<Scene>,
    pub underground: Underground,
    pub(super) scenery: Scenery,
    pub(super) wrecks: Wrecks,
    spark: usize,
}

impl Scene {
    pub fn new(models: Models) -> Self {
        Self::sharing(Rc::new(models))
    }

    /// An empty scene for a second camera, with the models of the first.
    pub fn sharing(models: Rc<Models>) -> Self {
        let empty = vec![Vec::new(); models.meshes.len()];
        Self {
            quality: Quality::Low,
            aspect: 16.0 / 9.0,
            camera: Camera::default(),
            atmosphere: Atmosphere::default(),
            past: 0.0,
            shows_the_bed: false,
            ping_m: None,
            seconds: 0.0,
            solids: empty.clone(),
            outlines: empty.clone(),
            cockpit: empty,
            shades: Vec::new(),
            facets: Vec::new(),
            flashes: Vec::new(),
            wormholes: Vec::new(),
            portal_scenes: Vec::new(),
            underground: Underground::default(),
            scenery: Scenery::default(),
            wrecks: Wrecks::default(),
            sprites: Vec::new(),
            soft_quads: Vec::new(),
            spark: models.named("spark").start,
            models,
        }
    }

    /// Must be called before composing another battle.
    pub fn forget_terrain(&mut self) {
        self.underground = Underground::default();
        self.scenery = Scenery::default();
        self.wrecks = Wrecks::default();
        self.portal_scenes.clear();
    }

    /// Drops the cached scenery in a rectangle of the map whose ground has changed.
    pub fn forget_scenery(&mut self, (low, high): (Vec2, Vec2)) {
        self.scenery.forget(low, high);
    }

    pub(super) fn begin(&mut self, camera: Camera, seconds: f32, atmosphere: Atmosphere) {
        self.camera = camera;
        self.seconds = seconds;
        self.atmosphere = atmosphere;
        self.ping_m = None;
        self.solids
            .iter_mut()
            .chain(&mut self.outlines)
            .chain(&mut self.cockpit)
            .for_each(Vec::clear);
        self.shows_the_bed = false;
        self.underground.rocks.clear();
        self.underground.lids.clear();
        self.shades.clear();
        self.facets.clear();
        self.sprites.clear();
        self.soft_quads.clear();
        self.flashes.clear();
        self.wormholes.clear();
    }

    /// Whether a ball can be seen, itself or by its shadow or reflection.
    pub(super) fn shows(&self, centre: Vec3, radius_m: f32) -> bool {
        let distance_m = self.camera.position.distance(centre);
        let shaded = self.quality != Quality::Low && distance_m - radius_m < SHADOWS_M;
        let sees = |centre| {
            self.camera.sees(centre, radius_m + f32::from(shaded) * SHADOW_LENGTH_M, self.aspect)
        };
        radius_m > distance_m * SMALLEST
            && distance_m - radius_m < self.atmosphere.reach_m
            && (sees(centre) || self.quality == Quality::High && sees(centre.with_y(-centre.y)))
    }

    /// Whether a ball that has no shadow or reflection can be seen.
    pub(super) fn is_in_picture(&self, centre: Vec3, radius_m: f32) -> bool {
        let distance_m = self.camera.position.distance(centre);
        radius_m > distance_m * SMALLEST
            && distance_m - radius_m < self.atmosphere.reach_m
            && self.camera.sees(centre, radius_m, self.aspect)
    }

    /// A factor for the distances at which things lose detail. Medium quality is 1.
    pub(super) fn detail(&self) -> f32 {
        match self.quality {
            Quality::Low => 0.7,
            Quality::Medium => 1.0,
            Quality::High => 1.3,
        }
    }

    /// Adds every part of a model.
    pub(super) fn model(&mut self, name: &str, instance: Instance) {
        self.models.named(name).for_each(|mesh| self.solids[mesh].push(instance));
    }

    /// Adds a flash that lights the land, the sea and anything nearby.
    pub(super) fn flash(&mut self, at: Vec3, reach_m: f32, strength: f32) {
        if strength > 0.0 && self.shows(at, reach_m) {
            self.flashes.push(Flash { at, reach_m, strength });
            let glint =
                Vec3::new(1.0, 0.45, 0.1) * strength.min(1.5) * 0.22 * (1.0 - at.y.abs() / reach_m);
            if glint.x > 0.02 {
                let disc = Sprite::flat(at.with_y(0.1), Vec3::Y, reach_m * 0.7, glint, 1.0);
                self.sprite(Sprite { colour: glint.extend(0.0), blur: 1.0, ..disc });
            }
        }
    }

    pub(super) fn rank_flashes(&mut self) {
        let eye = self.camera.position;
        let worth = |flash: &Flash| {
            flash.strength * flash.reach_m / (flash.at.distance(eye) + flash.reach_m)
        };
        self.flashes.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
    }

    /// Foam lying on the sea, in the day's own light.
    pub(super) fn foam(&self, at: Vec3, radius_m: f32, alpha: f32) -> Sprite {
        Sprite::flat(at.with_y(0.1), Vec3::Y, radius_m, self.atmosphere.white, alpha)
    }

    /// A thin spindle from `tail` to `head`, never too thin to see.
    pub(super) fn streak(&mut self, tail: Vec3, head: Vec3, width_m: f32, tint: Vec3, glow: f32) {
        let centre = tail.midpoint(head);
        let (along, length_m) = (head - tail).normalize_and_length();
        if self.shows(centre, length_m * 0.5) {
            let width_m = width_m.max(self.camera.position.distance(centre) * 0.0016 * glow);
            let size = Vec3::new(width_m, width_m, length_m * 0.5);
            let turn = Quat::from_rotation_arc(Vec3::NEG_Z, along);
            let transform = Affine3A::from_scale_rotation_translation(size, turn, centre);
            self.solids[self.spark].push(Instance { glow, ..Instance::new(transform, tint) });
        }
    }

    pub(super) fn sprite(&mut self, sprite: Sprite) {
        if self.shows(sprite.centre, sprite.axes[0].length().max(sprite.axes[1].length())) {
            self.sprites.push(sprite);
        }
    }

    /// A soft line of light, never too thin to see.
    pub(super) fn ray(&mut self, from: Vec3, to: Vec3, width_m: f32, colour: Vec4) {
        let (centre, eye) = (from.midpoint(to), self.camera.position);
        let across = (to - from).cross(centre - eye).normalize_or_zero()
            * (width_m + centre.distance(eye) * 0.003);
        let axes = [(to - from) * 0.55, across];
        self.sprite(Sprite { blur: 0.7, ..Sprite::soft(centre, axes, colour) });
    }

    /// A long ray, drawn in pieces so that each is as wide as its own distance needs.
    pub(super) fn line(&mut self, from: Vec3, to: Vec3, width_m: f32, colour: Vec4) {
        let pieces = (from.distance(to) / 10.0).clamp(3.0, 32.0) as i32;
        let point = |piece: i32| from.lerp(to, piece.clamp(0, pieces) as f32 / pieces as f32);
        for piece in 0..=pieces {
            self.ray(point(piece - 1), point(piece + 1), width_m, colour * 0.8);
        }
    }

    /// A ring that faces the camera. `width` is a share of its radius. It fades before it is near
    /// enough to sweep across the whole view.
    pub(super) fn halo(
        &mut self,
        centre: Vec3,
        radius_m: f32,
        width: f32,
        colour: Vec3,
        alpha: f32,
    ) {
        let radii_away = self.camera.position.distance(centre) / radius_m;
        let alpha = alpha.clamp(0.0, 1.0) * ramp(radii_away, 1.8, 3.0);
        let (centre, radius_m) = self.brought_forward(centre, radius_m);
        let disc = Sprite::flat(centre, self.camera.ahead(), radius_m, colour, alpha);
        self.sprite(Sprite { hole: 1.0 - width * 0.6, blur: width * 0.4, ..disc });
    }

    /// A small ball of light, solid enough to be seen against a bright sky.
    pub(super) fn mote(&mut self, centre: Vec3, radius_m: f32, light: Vec3) {
        self.sprite(Sprite::flat(centre, self.camera.ahead(), radius_m * 1.4, light, 1.0));
    }

    /// A soft light that faces the camera.
    pub(super) fn glow(&mut self, centre: Vec3, radius_m: f32, light: Vec3) {
        let (centre, radius_m) = self.brought_forward(centre, radius_m);
        let axes = [Vec3::X, Vec3::Y].map(|axis| self.camera.rotation * axis * radius_m);
        self.sprite(Sprite::soft(centre, axes, light.extend(0.0)));
    }

    /// A disc that looks the same, but stands in front of the ground that would cut it in two.
    fn brought_forward(&self, centre: Vec3, radius_m: f32) -> (Vec3, f32) {
        let eye = self.camera.position;
        let scale = (1.0 - radius_m * 1.5 / centre.distance(eye)).max(0.4);
        (eye.lerp(centre, scale), radius_m * scale)
    }
}
