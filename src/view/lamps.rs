//! The halos round a unit's small lamps, which show when the sun is low.

use glam::{Affine3A, Vec3};

use super::{Scene, ramp};
use crate::files::{Mesh, Paint};

/// Shining faces within this distance of each other are one lamp. A longer face is a window or a
/// strip, and has no halo.
const LAMP_M: f32 = 0.9;
const SEEN_M: f32 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Lamp {
    pub at: Vec3,
    pub colour: Vec3,
}

pub(super) fn find(mesh: &Mesh) -> Vec<Lamp> {
    let mut clusters: Vec<(Vec3, Vec<Vec3>)> = Vec::new();
    for &([a, b, c], paint) in &mesh.faces {
        let Paint::Lamp(colour) = paint else { continue };
        if a.distance(b).max(b.distance(c)).max(c.distance(a)) > LAMP_M {
            continue;
        }
        let centre = (a + b + c) / 3.0;
        let is_near = |(of, faces): &&mut (Vec3, Vec<Vec3>)| {
            *of == colour && faces[0].distance(centre) < LAMP_M
        };
        match clusters.iter_mut().find(is_near) {
            Some((_, faces)) => faces.push(centre),
            None => clusters.push((colour, vec![centre])),
        }
    }
    let middle = |faces: Vec<Vec3>| faces.iter().sum::<Vec3>() / faces.len() as f32;
    clusters.into_iter().map(|(colour, faces)| Lamp { at: middle(faces), colour }).collect()
}

/// Draws the halos of one copy of a mesh.
pub(super) fn draw(scene: &mut Scene, mesh: usize, transform: Affine3A) {
    let models = scene.models.clone();
    for lamp in &models.lamps[mesh] {
        let at = transform.transform_point3(lamp.at);
        let (ray, distance_m) = (at - scene.camera.position).normalize_and_length();
        let strength = ramp(distance_m, SEEN_M, SEEN_M * 0.5) * ramp(distance_m, 5.0, 10.0);
        if strength > 0.0 {
            // The halo stands in front of its lamp, or the lamp's own housing would cut it.
            scene.glow(at - ray * 0.3, 0.55 + distance_m * 0.003, lamp.colour * strength * 0.7);
        }
    }
}
