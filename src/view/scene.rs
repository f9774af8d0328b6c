//! A frame's worth of things to draw: copies of meshes that never change, and flat sprites.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use glam::{Affine3A, Quat, Vec3, Vec4};

use super::Camera;
use crate::files::{Mesh, assets};
use crate::sim::Team;

/// The widest picture that is culled for.
const WIDEST_ASPECT: f32 = 2.6;
/// Anything that looks smaller than this, in radians, is left out.
const SMALLEST: f32 = 0.0006;

/// Every part of every model, in one list.
pub struct Models {
    pub meshes: Vec<Mesh>,
    parts: BTreeMap<&'static str, Range<usize>>,
}

impl Models {
    pub fn load() -> Self {
        let (mut meshes, mut parts) = (Vec::new(), BTreeMap::new());
        for (name, model) in assets::models() {
            parts.insert(name, meshes.len()..meshes.len() + model.len());
            meshes.extend(model);
        }
        Self { meshes, parts }
    }

    /// A model's places in `meshes`; none if there is no such model.
    pub fn named(&self, name: &str) -> Range<usize> {
        self.parts.get(name).cloned().unwrap_or_default()
    }

    /// A team's own model of this kind of unit if it has one, or else the common one.
    pub fn of(&self, kind: &str, team: Team) -> Range<usize> {
        let own = self.named(&format!("{kind}-{}", team.name()));
        if own.is_empty() { self.named(kind) } else { own }
    }
}

#[derive(Clone, Copy)]
pub struct Instance {
    pub transform: Affine3A,
    /// The colour of the faces that are painted `team`.
    pub tint: Vec3,
    /// From 0 to 1: how far it shines by itself, and how far it is charred.
    pub glow: f32,
    pub burn: f32,
}

/// A translucent disc or ring, spanned by two half axes.
#[derive(Clone, Copy)]
pub struct Sprite {
    pub centre: Vec3,
    pub axes: [Vec3; 2],
    /// Premultiplied, so that alpha 0 adds light.
    pub colour: Vec4,
    /// Shares of the radius: of the hole, and of the blur at each edge.
    pub hole: f32,
    pub blur: f32,
}

impl Sprite {
    /// Lying on a surface with this normal.
    pub fn flat(centre: Vec3, normal: Vec3, radius_m: f32, colour: Vec3, alpha: f32) -> Self {
        let (u, v) = normal.any_orthonormal_pair();
        Self {
            centre,
            axes: [u * radius_m, v * radius_m],
            colour: colour.extend(1.0) * alpha,
            hole: -1.0,
            blur: 0.5,
        }
    }
}

pub struct Scene {
    pub models: Rc<Models>,
    pub camera: Camera,
    /// The battle's clock, which the water and the clouds follow.
    pub seconds: f32,
    /// For each mesh, its solid copies and its see-through ones.
    pub solids: Vec<Vec<Instance>>,
    pub ghosts: Vec<Vec<Instance>>,
    pub sprites: Vec<Sprite>,
    puff: usize,
    spark: usize,
}

impl Scene {
    pub fn new(models: Models) -> Self {
        let empty = vec![Vec::new(); models.meshes.len()];
        Self {
            camera: Camera::default(),
            seconds: 0.0,
            solids: empty.clone(),
            ghosts: empty,
            sprites: Vec::new(),
            puff: models.named("puff").start,
            spark: models.named("spark").start,
            models: Rc::new(models),
        }
    }

    pub(super) fn begin(&mut self, camera: Camera, seconds: f32) {
        (self.camera, self.seconds) = (camera, seconds);
        self.solids.iter_mut().chain(&mut self.ghosts).for_each(Vec::clear);
        self.sprites.clear();
    }

    pub(super) fn shows(&self, centre: Vec3, radius_m: f32) -> bool {
        radius_m > self.camera.position.distance(centre) * SMALLEST
            && self.camera.sees(centre, radius_m, WIDEST_ASPECT)
    }

    /// A faceted ball. It shrinks away from the camera rather than fill the picture.
    pub(super) fn puff(&mut self, centre: Vec3, size_m: Vec3, turn: Quat, tint: Vec3, glow: f32) {
        let (radius_m, distance_m) = (size_m.max_element(), self.camera.position.distance(centre));
        if self.shows(centre, radius_m) {
            let room = ((distance_m - 6.0) / (radius_m * 9.0).min(150.0)).clamp(0.0, 1.0);
            let transform = Affine3A::from_scale_rotation_translation(size_m * room, turn, centre);
            let mesh = if radius_m < distance_m * 0.004 { self.spark } else { self.puff };
            self.solids[mesh].push(Instance { transform, tint, glow, burn: 0.0 });
        }
    }

    /// A thin spindle from `tail` to `head`, never too thin to see.
    pub(super) fn streak(&mut self, tail: Vec3, head: Vec3, width_m: f32, tint: Vec3, glow: f32) {
        let (centre, (along, length_m)) =
            (tail.midpoint(head), (head - tail).normalize_and_length());
        if self.shows(centre, length_m * 0.5) {
            let width_m = width_m.max(self.camera.position.distance(centre) * 0.0016 * glow);
            let (size, turn) = (
                Vec3::new(width_m, width_m, length_m * 0.5),
                Quat::from_rotation_arc(Vec3::NEG_Z, along),
            );
            let transform = Affine3A::from_scale_rotation_translation(size, turn, centre);
            self.solids[self.spark].push(Instance { transform, tint, glow, burn: 0.0 });
        }
    }

    pub(super) fn sprite(&mut self, sprite: Sprite) {
        if self.shows(sprite.centre, sprite.axes[0].length().max(sprite.axes[1].length())) {
            self.sprites.push(sprite);
        }
    }

    /// A soft light that faces the camera.
    pub(super) fn glow(&mut self, centre: Vec3, radius_m: f32, light: Vec3) {
        let axes = [Vec3::X, Vec3::Y].map(|axis| self.camera.rotation * axis * radius_m);
        self.sprite(Sprite { centre, axes, colour: light.extend(0.0), hole: -1.0, blur: 1.0 });
    }
}
