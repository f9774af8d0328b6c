//! Draws the trees, rocks, villages and reefs that the ground has planted.

use std::collections::HashMap;

use glam::{Affine3A, IVec2, Mat3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::clearing::Clearing;
use super::shades::Shade;
use super::{Dice, Instance, Scene, Sprite, ramp, sun_reaches};
use crate::files::Paint;
use crate::ground::{FelledTree, Ground, Layer, PLOT_M, Prop};
use crate::sim::{Daylight, Scenario, Tick};

const LAMP_M: f32 = 30.2;
const FALLS_S: f32 = 0.9;
/// How far off each size of thing is drawn, at medium quality.
const GRASS_M: f32 = 120.0;
const SMALL_M: f32 = 330.0;
const TREES_M: f32 = 1900.0;
const PLAIN_TREES_M: f32 = 900.0;
const LANDMARKS_M: f32 = 3000.0;

#[derive(Default)]
pub(super) struct Scenery {
    plots: HashMap<IVec2, Plot>,
}

#[derive(Default)]
struct Plot {
    /// Sorted with the longest draw distance first.
    props: Vec<PlacedProp>,
    lamp: Option<Vec3>,
}

struct PlacedProp {
    mesh: usize,
    instance: Instance,
    seen_m: f32,
    /// A tree can be felled, and shrinks away rather than block the camera.
    is_tree: bool,
    /// From far off, it is drawn as a plain tree.
    is_leafy: bool,
    /// It vanishes from a pit.
    is_small: bool,
    /// It vanishes when roofs are cut away.
    is_over_a_cave: bool,
    shade: Option<Shade>,
}

pub(super) fn draw(scene: &mut Scene, scenario: &Scenario, ground: Ground, clearing: &Clearing) {
    let mut scenery = std::mem::take(&mut scene.scenery);
    let eye = scene.camera.position;
    let reach = scene.detail();
    let far_tree = scene.models.named("far-tree").start;
    let middle = |square: IVec2| (square.as_vec2() + 0.5) * PLOT_M;
    scenery.plots.retain(|&square, _| middle(square).distance(eye.xz()) < LANDMARKS_M * 2.0);
    let here = (eye.xz() / PLOT_M).floor().as_ivec2();
    let span = (LANDMARKS_M * reach / PLOT_M) as i32;
    for square in (-span..=span).flat_map(|x| (-span..=span).map(move |z| here + IVec2::new(x, z)))
    {
        let centre = middle(square).extend(scenario.terrain.height(middle(square))).xzy();
        if !scene.shows(centre, PLOT_M * 0.85) {
            continue;
        }
        let plot =
            scenery.plots.entry(square).or_insert_with(|| Plot::new(scene, scenario, square));
        let is_here = |tree: &&FelledTree| tree.foot.as_vec2().distance(centre.xz()) < PLOT_M;
        let felled: Vec<_> = ground.craters.felled().iter().filter(is_here).collect();
        let nearest_m = (centre.distance(eye) - PLOT_M * 0.85) / reach;
        for prop in plot.props.iter().take_while(|prop| prop.seen_m > nearest_m) {
            let mut instance = prop.instance;
            let at = Vec3::from(prop.instance.transform.translation);
            // A prop grows out of the ground as the camera nears, so that it never pops in.
            let size = ramp(at.distance(eye) / reach, prop.seen_m, prop.seen_m * 0.85);
            let is_shown = size > 0.0
                && (at.y < -2.0) == scene.camera.is_submerged()
                && scene.shows(at, prop.seen_m / 90.0)
                && !(prop.is_over_a_cave && scene.underground.cuts_roofs)
                && !(prop.is_small && ground.craters.dip_m(at.xz()) > 0.0);
            if !is_shown {
                continue;
            }
            let fallen = felled.iter().find(|tree| prop.is_tree && tree.foot == at.xz().as_ivec2());
            instance.transform.matrix3 = match fallen {
                Some(tree) => toppling(tree, scene.seconds) * size,
                None if prop.is_tree => Mat3A::IDENTITY * size * clearing.room(at),
                None => Mat3A::IDENTITY * size,
            } * instance.transform.matrix3;
            if fallen.is_some() {
                instance.transform.translation.y -= ground.craters.dip_m(at.xz());
            }
            let is_far = prop.is_leafy && at.distance(eye) > PLAIN_TREES_M * reach * reach;
            scene.solids[if is_far { far_tree } else { prop.mesh }].push(instance);
            if let Some(shade) = prop.shade.filter(|_| fallen.is_none()) {
                shade.add_to(scene);
            }
        }
        if let Some(lamp) = plot.lamp.filter(|_| scenario.daylight != Daylight::Noon) {
            let beam = Quat::from_rotation_y(scene.seconds * 0.8) * Vec3::X;
            let light = Vec3::new(1.0, 0.85, 0.5);
            let axes = [beam * 110.0, beam.cross(lamp - eye).normalize_or_zero() * 4.0];
            scene.sprite(Sprite::soft(lamp, axes, (light * 0.6).extend(0.0)));
            scene.glow(lamp, 12.0, light);
        }
    }
    scene.scenery = scenery;
}

fn toppling(tree: &FelledTree, seconds: f32) -> Mat3A {
    let away = Vec2::from(tree.away.map(f32::from)).normalize_or(Vec2::X).extend(0.0).xzy();
    let share = ramp(seconds - Tick(tree.tick).seconds(), 0.0, FALLS_S);
    Mat3A::from_axis_angle(Vec3::Y.cross(away), share * share * 1.5)
}

impl Scenery {
    /// Drops the plots that touch a rectangle of the map, so that they are placed afresh.
    pub(super) fn forget(&mut self, low: Vec2, high: Vec2) {
        let [first, last] = [low, high].map(|at| (at / PLOT_M).floor().as_ivec2());
        self.plots.retain(|square, _| square.clamp(first, last) != *square);
    }
}

impl Plot {
    fn new(scene: &Scene, scenario: &Scenario, square: IVec2) -> Self {
        let ground = Ground::bare(&scenario.terrain, &scenario.volume);
        let planted = scenario.survey().scenery.props(ground, square);
        let mut props: Vec<_> =
            planted.iter().map(|prop| PlacedProp::new(scene, ground, prop)).collect();
        props.sort_by(|a, b| b.seen_m.total_cmp(&a.seen_m));
        let lighthouse = planted.iter().find(|prop| prop.model == "lighthouse");
        Self { props, lamp: lighthouse.map(|prop| prop.foot + Vec3::Y * LAMP_M) }
    }
}

impl PlacedProp {
    /// Places a random variant of the prop's model.
    fn new(scene: &Scene, ground: Ground, prop: &Prop) -> Self {
        let &Prop { model, foot, heading, size, tint } = prop;
        let normal = ground.terrain.normal(foot.xz());
        let up = if model == "grass" { normal } else { Vec3::Y };
        let turn = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(-heading);
        let transform = Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, foot);
        let exposure = sun_reaches(ground, scene.atmosphere.sun, foot + Vec3::Y * 3.0);
        let mesh =
            Dice::new(foot.xz().to_array().map(f32::to_bits)).one_of(scene.models.named(model));
        // A far tree is drawn in its tint, so a model with none takes the colour of its leaves.
        let tint = tint.unwrap_or(match scene.models.meshes[mesh].faces.last() {
            Some(&(_, Paint::Colour(colour))) => colour,
            _ => Vec3::ONE,
        });
        let (seen_m, shade_m) = reach_of(model, size);
        let is_shaded = shade_m > 0.0 && foot.y > 0.0 && normal.y > 0.85;
        let mut below = (0..40).map(|step| foot - Vec3::Y * step as f32 * 10.0);
        Self {
            mesh,
            instance: Instance { exposure, ..Instance::new(transform, tint) },
            seen_m: if foot.y < -2.0 { SMALL_M } else { seen_m },
            is_tree: prop.is_tree(),
            is_leafy: matches!(model, "tree" | "pine"),
            is_small: matches!(model, "grass" | "bush"),
            is_over_a_cave: !ground.volume.is_empty()
                && below.any(|at| ground.volume.distance(Layer::Hollow, at) < 7.0),
            shade: is_shaded.then(|| Shade::disc(foot, normal, shade_m * size, 0.26)),
        }
    }
}

/// How far off a model is drawn, and the radius of the ground that it shades at its usual size.
fn reach_of(model: &str, size: f32) -> (f32, f32) {
    match model {
        "lighthouse" => (LANDMARKS_M, 8.0),
        "house" => (TREES_M * 1.2, 8.5),
        "pier" => (TREES_M, 0.0),
        "tree" | "pine" => (TREES_M, 4.8),
        "palm" | "snag" => (TREES_M * 0.6, 2.2),
        "bush" => (SMALL_M, 1.9),
        "grass" => (GRASS_M, 0.0),
        _ => (TREES_M * 0.6 * size.min(1.0), 4.8),
    }
}
