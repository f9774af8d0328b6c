//! Caves, rocks, walls and craters: their meshes, their light, and the rubble of what breaks.

mod light;
mod masonry;
mod pits;
mod rock;
mod rubble;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use glam::{Vec3, Vec3Swizzles};

pub use light::CaveLight;
pub use rock::RockMesh;

use super::{Atmosphere, Instance, Scene, ramp};
use crate::ground::{Ground, ShapeKind};
use crate::sim::{Daylight, Scenario};

const LAMP: Vec3 = Vec3::new(1.0, 0.72, 0.36);
/// Where roofs are cut away, this much daylight gets into a cave.
const CUT_AWAY_SKY: f32 = 0.4;

/// What a scene holds of the ground beyond its height field.
#[derive(Default)]
pub struct Underground {
    /// Whether caves show through the land above them, as in the god view.
    pub cuts_roofs: bool,
    pub rocks: Vec<Rc<RockMesh>>,
    /// Unseen triangles over the pits, which keep the land from being drawn across them.
    pub lids: Vec<[Vec3; 3]>,
    /// `None` if the battle has no shapes.
    pub light: Option<Rc<CaveLight>>,
    meshes: rock::Meshes,
    blocks: Vec<masonry::Block>,
}

impl Underground {
    /// The least share of daylight that anything gets.
    pub fn least_sky(&self) -> f32 {
        f32::from(self.cuts_roofs) * CUT_AWAY_SKY
    }
}

/// Call it once all that moves is in the scene, because it puts those things in the caves' shade.
pub(super) fn draw(scene: &mut Scene, scenario: &Scenario, ground: Ground) {
    pits::draw(scene, ground);
    if ground.volume.is_empty() {
        return;
    }
    let light = scene.underground.light.clone().unwrap_or_else(|| {
        let light = Rc::new(CaveLight::new(ground.volume, scene.atmosphere.sun));
        scene.underground.blocks = masonry::lay(ground, &light);
        scene.underground.light.insert(light).clone()
    });
    rubble::draw(scene, scenario, ground);
    shade(scene, ground, &light);
    masonry::draw(scene, scenario, ground);
    rock::draw(scene, ground, &light);
    lamps(scene, ground);
    if scenario.daylight != Daylight::Night {
        sunbeams(scene, ground);
    }
}

fn shade(scene: &mut Scene, ground: Ground, light: &CaveLight) {
    let least_sky = scene.underground.least_sky();
    let light_at = |at: Vec3| {
        let lit = ground.volume.is_near(at).then(|| light.at(ground.terrain, at))?;
        Some(light::Light { sky: lit.sky.max(least_sky), ..lit })
    };
    for instance in scene.solids.iter_mut().chain(&mut scene.cockpit).flatten() {
        if let Some(lit) = light_at(instance.transform.translation.into()) {
            *instance =
                Instance { exposure: lit.sun, skylit: lit.sky, lamplit: lit.lamp, ..*instance };
        }
    }
    for facet in &mut scene.facets {
        facet.colour *=
            light_at(facet.corners[0]).map_or(1.0, |it| it.brightness().max(facet.glow));
    }
    for quad in &mut scene.soft_quads {
        quad.colour *=
            light_at(quad.corners[0].at).map_or(1.0, |it| it.brightness().max(quad.glow));
    }
    let eye = scene.camera.position;
    if let Some(lit) = light_at(eye).filter(|_| ground.is_roofed(eye)) {
        // A vehicle's own lamps light the way, and the haze is as dark as the cave.
        scene.flash(eye + scene.camera.ahead() * 22.0, 60.0, (1.0 - lit.sky) * 0.09);
        let murk = if eye.y < 0.0 { 0.3 + lit.sky * 0.7 } else { 1.0 };
        let Atmosphere { haze, glare, sky, white, .. } = &mut scene.atmosphere;
        [haze, glare, sky, white].into_iter().for_each(|colour| *colour *= murk);
        scene.atmosphere.rain *= ramp(lit.sky, 0.6, 1.0);
    }
}

fn lamps(scene: &mut Scene, ground: Ground) {
    let shapes = ground.volume.shapes().iter().filter(|shape| shape.kind == ShapeKind::Lamp);
    for &at in shapes.flat_map(|shape| &shape.points) {
        // Close by, a lamp's halo would fill the picture.
        let size = ramp(at.distance(scene.camera.position), 0.0, 70.0).max(0.3);
        scene.mote(at, 0.9 * size, LAMP * 1.7);
        scene.glow(at, 7.0 * size, LAMP * 0.8);
    }
}

/// A shaft that is open to the sky lets a beam down to the floor.
fn sunbeams(scene: &mut Scene, ground: Ground) {
    for shaft in ground.volume.segments().filter(|it| it.kind == ShapeKind::Cave) {
        let [a, b] = shaft.ends;
        let (top, foot) = if a.y > b.y { (a, b) } else { (b, a) };
        let is_steep = top.y - foot.y > top.xz().distance(foot.xz()) * 1.5;
        if !is_steep || !scene.shows(foot, 200.0) || ground.is_roofed(top) {
            continue;
        }
        let down = (foot - top).normalize();
        let end = foot + down * (foot.y - ground.surface(foot)) / -down.y;
        let colour = (scene.atmosphere.sunlight + 0.3) * 0.11;
        for (share, aside) in [(0.9, 0.0), (0.35, 0.4), (0.25, -0.45)] {
            let shift = Vec3::X * shaft.radius_m * aside;
            scene.ray(
                top.lerp(foot, 0.4) + shift,
                end + down * 25.0 + shift,
                shaft.radius_m * share,
                colour.extend(0.0),
            );
        }
    }
}
