//! Trees, rocks, villages, piers, lighthouses and reefs, placed by biome, height and slope. They
//! are cosmetic: nothing collides with them or hides behind them.

use std::collections::HashMap;
use std::f32::consts::TAU;

use glam::{Affine3A, IVec2, Mat3A, Quat, Vec2, Vec3, Vec3Swizzles};

use super::biomes::Plant;
use super::clearing::Clearing;
use super::shades::Shade;
use super::{BiomeLook, Dice, Instance, Models, Scene, Sprite, ramp, sun_reaches};
use crate::files::Paint;
use crate::sim::{Daylight, Scenario, bearing};
use crate::terrain::{Realm, Terrain};

/// The map is planted in square plots. Each has `SPOTS` by `SPOTS` places where a prop may grow.
const PLOT_M: f32 = 240.0;
const SPOTS: i32 = 20;
/// Each square of this many plots a side gets one lighthouse, if it has a headland.
const COAST_PLOTS: i32 = 7;
const PUSHED_M: f32 = 12.0;
const LAMP_M: f32 = 30.2;
/// How far off each size of thing is drawn, at medium quality.
const GRASS_M: f32 = 120.0;
const SMALL_M: f32 = 330.0;
const TREES_M: f32 = 1900.0;
const PLAIN_TREES_M: f32 = 900.0;
const LANDMARKS_M: f32 = 3000.0;

#[derive(Default)]
pub(super) struct Scenery {
    plots: HashMap<IVec2, Plot>,
    headlands: HashMap<IVec2, Option<Vec2>>,
}

#[derive(Default)]
struct Plot {
    /// Sorted with the longest draw distance first.
    props: Vec<Prop>,
    lamp: Option<Vec3>,
}

struct Prop {
    mesh: usize,
    instance: Instance,
    seen_m: f32,
    is_tree: bool,
    shade: Option<Shade>,
    /// It shrinks away rather than block the camera.
    gives_way: bool,
}

/// How dense the vegetation is, from 0 to 1. It forms groves a few hundred metres across.
pub fn lushness(at: Vec2) -> f32 {
    let (x, z) = (at.x * 0.011, at.y * 0.011);
    ramp((x + (z * 1.7).sin()).sin() * (z * 1.3 + (x * 2.1).sin()).sin(), -0.4, 0.6)
}

pub(super) fn draw(scene: &mut Scene, scenario: &Scenario, tanks: &[Vec3], clearing: &Clearing) {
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
        let plot = scenery.plot(square, scenario, scene);
        let nearest_m = (centre.distance(eye) - PLOT_M * 0.85) / reach;
        for prop in plot.props.iter().take_while(|prop| prop.seen_m > nearest_m) {
            let mut instance = prop.instance;
            let at = Vec3::from(prop.instance.transform.translation);
            // A prop grows out of the ground as the camera nears, so that it never pops in.
            let size = ramp(at.distance(eye) / reach, prop.seen_m, prop.seen_m * 0.85);
            let size = if prop.gives_way { size * clearing.room(at) } else { size };
            if size > 0.0
                && (at.y < -2.0) == scene.camera.is_submerged()
                && scene.shows(at, prop.seen_m / 90.0)
            {
                instance.transform.matrix3 *= size;
                // Tanks push trees over as they pass.
                for away in tanks
                    .iter()
                    .map(|&tank| (at - tank).with_y(0.0))
                    .filter(|away| prop.is_tree && away.length() < PUSHED_M)
                {
                    let lean = Vec3::Y.cross(away).normalize_or_zero()
                        * ramp(away.length(), PUSHED_M, PUSHED_M * 0.4)
                        * 1.4;
                    instance.transform.matrix3 =
                        Mat3A::from_quat(Quat::from_scaled_axis(lean)) * instance.transform.matrix3;
                }
                let is_far = prop.is_tree && at.distance(eye) > PLAIN_TREES_M * reach * reach;
                scene.solids[if is_far { far_tree } else { prop.mesh }].push(instance);
                if let Some(shade) = prop.shade {
                    shade.add_to(scene);
                }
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

impl Scenery {
    /// Drops the plots that touch a rectangle of the map, so that they are planted afresh.
    pub(super) fn forget(&mut self, low: Vec2, high: Vec2) {
        let [first, last] = [low, high].map(|at| (at / PLOT_M).floor().as_ivec2());
        self.plots.retain(|square, _| square.clamp(first, last) != *square);
    }

    fn plot(&mut self, square: IVec2, scenario: &Scenario, scene: &Scene) -> &Plot {
        self.plots.entry(square).or_insert_with(|| {
            let coast = square.div_euclid(IVec2::splat(COAST_PLOTS));
            let headland =
                *self.headlands.entry(coast).or_insert_with(|| headland(&scenario.terrain, coast));
            let corner = square.as_vec2() * PLOT_M;
            let buildings = scenario.ids().filter(|&id| !scenario.kind(id).is_vehicle());
            let cleared = buildings.map(|id| {
                (scenario.placement(id).position.xz(), scenario.kind(id).radius_m + 32.0)
            });
            let mut planter = Planter {
                terrain: &scenario.terrain,
                models: &scene.models,
                biome: BiomeLook::of(scenario.biome),
                sun: scene.atmosphere.sun,
                dice: Dice::new(square.to_array().map(|n| n as u32)),
                cleared: cleared.filter(|(at, _)| at.distance(corner) < PLOT_M * 2.0).collect(),
                plot: Plot::default(),
            };
            if (corner + PLOT_M * 0.5).abs().cmplt(scenario.terrain.half_size()).all() {
                planter.plant(
                    corner,
                    headland.filter(|&at| (at / PLOT_M).floor().as_ivec2() == square),
                );
            }
            planter.plot
        })
    }
}

/// The dry place with the most sea round it.
fn headland(terrain: &Terrain, coast: IVec2) -> Option<Vec2> {
    let steps = COAST_PLOTS * 10;
    let places = (0..steps * steps)
        .map(|n| (coast * steps + IVec2::new(n % steps, n / steps)).as_vec2() * PLOT_M / 10.0);
    let is_wet = |at: Vec2, n: u8| {
        terrain.height(at + Vec2::from_angle(f32::from(n) * TAU / 16.0) * 120.0) < 0.0
    };
    let sites = places
        .filter(|&at| (4.5..30.0).contains(&terrain.height(at)) && terrain.normal(at).y > 0.9);
    let scored = sites.map(|at| ((0..16).filter(|&n| is_wet(at, n)).count(), at));
    scored.max_by_key(|&(wet, _)| wet).filter(|&(wet, _)| wet >= 8).map(|(_, at)| at)
}

struct Planter<'a> {
    terrain: &'a Terrain,
    models: &'a Models,
    biome: &'static BiomeLook,
    sun: Vec3,
    dice: Dice,
    /// Circles in which nothing more is put.
    cleared: Vec<(Vec2, f32)>,
    plot: Plot,
}

impl Planter<'_> {
    fn plant(&mut self, corner: Vec2, headland: Option<Vec2>) {
        if let Some(at) = headland.filter(|&at| self.is_free(at) && self.terrain.height(at) > 2.0) {
            self.put("lighthouse", at, 0.0, 1.0, &[]);
            self.cleared.push((at, 20.0));
            self.plot.lamp = Some(at.extend(self.terrain.height(at) + LAMP_M).xzy());
        }
        let spot = |n: i32| {
            corner + (IVec2::new(n % SPOTS, n / SPOTS).as_vec2() + 0.5) * PLOT_M / SPOTS as f32
        };
        let spots: Vec<Vec2> =
            (0..SPOTS * SPOTS).map(|n| spot(n) + self.dice.offset().xz() * 5.0).collect();
        if self.dice.chance(0.3) {
            self.village(&spots);
        }
        for at in spots {
            // Each spot has its own dice, so that sculpting one place changes no other.
            self.dice = Dice::new(at.to_array().map(f32::to_bits));
            if self.is_free(at) {
                self.grow(at);
            }
            if self.is_grassy(at) {
                let heading = self.dice.between(0.0, TAU);
                self.put("grass", at, heading, 1.0, &self.biome.grass);
            }
        }
        self.plot.props.sort_by(|a, b| b.seen_m.total_cmp(&a.seen_m));
    }

    fn is_free(&self, at: Vec2) -> bool {
        self.cleared.iter().all(|&(centre, radius_m)| centre.distance(at) > radius_m)
    }

    /// Houses on level ground behind a beach, facing the sea, and a pier.
    fn village(&mut self, spots: &[Vec2]) {
        let terrain = self.terrain;
        let suits = |at: &Vec2| {
            (4.6..18.0).contains(&terrain.height(*at))
                && terrain.normal(*at).y > 0.97
                && terrain.shore_distance(*at) > -150.0
        };
        let sites: Vec<Vec2> = spots.iter().copied().filter(suits).collect();
        let Some(&heart) = sites.get(sites.len() / 2).filter(|_| sites.len() > 20) else { return };
        for &at in sites.iter().filter(|at| at.distance(heart) < 62.0) {
            if self.is_free(at) && self.dice.chance(0.6) {
                let heading =
                    bearing(terrain.way_out(Realm::Sea, at)) + self.dice.between(-0.25, 0.25);
                self.put("house", at, heading, 1.0, &[]);
                self.cleared.push((at, 17.0));
            }
        }
        let seawards = std::iter::successors(Some(heart), |&at| {
            Some(at + terrain.way_out(Realm::Sea, at) * 3.0)
        });
        if let Some(at) = seawards.take(80).find(|&at| terrain.height(at) < 0.0 && self.is_free(at))
        {
            self.put("pier", at, bearing(terrain.way_out(Realm::Sea, at)), 1.0, &[]);
        }
    }

    fn is_grassy(&self, at: Vec2) -> bool {
        let is_level = |corner: Vec2| self.terrain.normal(at + corner * 3.0).y > 0.96;
        (5.4..self.biome.snow_m - 40.0).contains(&self.terrain.height(at))
            && [Vec2::ONE, Vec2::NEG_ONE].into_iter().all(is_level)
    }

    /// Plants whatever wins its odds at a place, if anything does.
    fn grow(&mut self, at: Vec2) {
        let biome = self.biome;
        let height_m = self.terrain.height(at);
        let grove = lushness(at).powi(3);
        let plants = match height_m {
            ..-14.0 => &biome.deeps,
            ..-7.0 => &biome.reef,
            ..-2.0 => return,
            // Anything on a cliff would hang in the air.
            _ if self.terrain.ground_normal(at).y < 0.55 => return,
            ..2.0 => &biome.crags,
            _ if self.terrain.ground_normal(at).y < 0.78 || height_m > 125.0 => &biome.crags,
            ..4.6 => &biome.shore,
            ..22.0 => &biome.lowland,
            _ => &biome.upland,
        };
        let wins = |plant: &&Plant| self.dice.chance(plant.odds + plant.grove_odds * grove);
        if let Some(plant) = plants.iter().find(wins) {
            let heading = self.dice.between(0.0, TAU);
            let size = plant.size.unwrap_or(1.0) * self.dice.between(0.75, 1.3);
            self.put(&plant.model, at, heading, size, &plant.tints);
        }
    }

    /// Plants a random variant of a model, in one of the tints.
    fn put(&mut self, model: &str, at: Vec2, heading: f32, size: f32, tints: &[Vec3]) {
        let foot_m = if model == "pier" { 0.0 } else { self.terrain.height(at) };
        let foot = at.extend(foot_m).xzy();
        let normal = self.terrain.normal(at);
        let up = if model == "grass" { normal } else { Vec3::Y };
        let turn = Quat::from_rotation_arc(Vec3::Y, up) * Quat::from_rotation_y(-heading);
        let transform = Affine3A::from_scale_rotation_translation(Vec3::splat(size), turn, foot);
        let exposure = sun_reaches(self.terrain, self.sun, foot + Vec3::Y * 3.0);
        let mesh = self.dice.one_of(self.models.named(model));
        // A far tree is drawn in its tint, so a model with none takes the colour of its leaves.
        let tint = match self.models.meshes[mesh].faces.last() {
            _ if !tints.is_empty() => tints[self.dice.one_of(0..tints.len())],
            Some(&(_, Paint::Colour(colour))) => colour,
            _ => Vec3::ONE,
        };
        let (seen_m, shade_m) = reach_of(model, size);
        let is_shaded = shade_m > 0.0 && foot.y > 0.0 && normal.y > 0.85;
        self.plot.props.push(Prop {
            mesh,
            instance: Instance { exposure, ..Instance::new(transform, tint) },
            seen_m: if foot.y < -2.0 { SMALL_M } else { seen_m },
            gives_way: self.models.meshes[mesh].name.starts_with("tree"),
            is_tree: matches!(model, "tree" | "pine"),
            shade: is_shaded.then(|| Shade::disc(foot, normal, shade_m * size, 0.26)),
        });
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
