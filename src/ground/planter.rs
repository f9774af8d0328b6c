//! Places trees, rocks, villages, piers, lighthouses and reefs, by biome, height and slope.

use std::collections::BTreeMap;
use std::f32::consts::TAU;
use std::sync::LazyLock;

use glam::{IVec2, Vec2, Vec3, Vec3Swizzles};
use libm::{atan2f, sinf};
use serde::{Deserialize, Serialize};

use super::scenery::{COAST_PLOTS, Column, Plot};
use super::{Clearance, Dice, Ground, Layer, PLOT_M, Scenery};
use crate::terrain::{Realm, Terrain};

/// The ground under a prop is probed for caves at this spacing.
const PROBE_M: f32 = 8.0;
/// A plot has `SPOTS` by `SPOTS` places where a prop may grow.
const SPOTS: i32 = 20;
/// A smaller rock is a pebble, which stops nothing.
const SMALLEST_SOLID: f32 = 0.8;

/// The kind of landscape: the colours of its ground, water and air, and what grows there.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Biome {
    #[default]
    Tropical,
    Northern,
    Volcanic,
}

/// What grows in each zone of a biome, from `assets/plants.toml`.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Flora {
    deeps: Vec<Plant>,
    reef: Vec<Plant>,
    shore: Vec<Plant>,
    lowland: Vec<Plant>,
    upland: Vec<Plant>,
    /// Steep or high ground, and the waterline.
    crags: Vec<Plant>,
    /// The tints of the tufts on level ground, and the height up to which they grow.
    grass: Vec<Vec3>,
    grass_m: f32,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Plant {
    model: String,
    odds: f32,
    #[serde(default)]
    grove_odds: f32,
    size: Option<f32>,
    #[serde(default)]
    tints: Vec<Vec3>,
}

impl Flora {
    fn of(biome: Biome) -> &'static Self {
        static FLORAS: LazyLock<BTreeMap<Biome, Flora>> = LazyLock::new(|| {
            toml::from_str(include_str!("../../assets/plants.toml")).expect("the built-in plants")
        });
        &FLORAS[&biome]
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Prop {
    pub model: &'static str,
    pub foot: Vec3,
    pub heading: f32,
    pub size: f32,
    /// The colour of the faces that are painted `team`.
    pub tint: Option<Vec3>,
}

impl Prop {
    pub fn is_tree(&self) -> bool {
        matches!(self.model, "tree" | "pine" | "palm" | "snag")
    }

    fn column(&self) -> Option<Column> {
        let (radius_m, height_m) = match self.model {
            _ if self.size < SMALLEST_SOLID => return None,
            "rock" => (3.0, 3.0),
            "basalt" => (3.4, 5.0),
            "house" => (4.4, 7.0),
            "lighthouse" => (4.2, 33.0),
            _ => return None,
        };
        let top_m = self.foot.y + height_m * self.size;
        Some(Column { centre: self.foot.xz(), radius_m: radius_m * self.size, top_m })
    }
}

/// How dense the vegetation is, from 0 to 1. It forms groves a few hundred metres across.
pub fn lushness(at: Vec2) -> f32 {
    let (x, z) = (at.x * 0.011, at.y * 0.011);
    (sinf(x + sinf(z * 1.7)) * sinf(z * 1.3 + sinf(x * 2.1)) + 0.4).clamp(0.0, 1.0)
}

/// The dry place of a coast with the most sea round it.
pub(super) fn headland(terrain: &Terrain, coast: IVec2) -> Option<Vec2> {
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

pub(super) fn plant(
    ground: Ground,
    scenery: &Scenery,
    square: IVec2,
    headland: Option<Vec2>,
) -> Plot {
    let corner = square.as_vec2() * PLOT_M;
    let near = scenery.clearances.iter().filter(|it| it.covers(corner + PLOT_M * 0.5, PLOT_M));
    let mut planter = Planter {
        ground,
        terrain: ground.terrain,
        flora: Flora::of(scenery.biome),
        dice: Dice::new(square.to_array().map(|n| n as u32)),
        clearances: near.copied().collect(),
        plot: Plot { top_m: f32::MIN, ..Plot::default() },
    };
    if (corner + PLOT_M * 0.5).abs().cmplt(ground.terrain.half_size()).all() {
        planter.plant(corner, headland);
    }
    planter.plot
}

struct Planter<'a> {
    ground: Ground<'a>,
    terrain: &'a Terrain,
    flora: &'static Flora,
    dice: Dice,
    clearances: Vec<Clearance>,
    plot: Plot,
}

impl Planter<'_> {
    fn plant(&mut self, corner: Vec2, headland: Option<Vec2>) {
        if let Some(at) = headland.filter(|&at| self.is_free(at) && self.terrain.height(at) > 2.0) {
            self.build("lighthouse", at, 0.0, 20.0);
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
                self.put("grass", at, heading, 1.0, &self.flora.grass);
            }
        }
    }

    fn is_free(&self, at: Vec2) -> bool {
        !self.clearances.iter().any(|it| it.is_bare && it.covers(at, 0.0))
    }

    fn seaward_heading(&self, at: Vec2) -> f32 {
        let way = self.terrain.way_out(Realm::Sea, at);
        atan2f(way.x, -way.y)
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
                let heading = self.seaward_heading(at) + self.dice.between(-0.25, 0.25);
                self.build("house", at, heading, 19.0);
            }
        }
        let seawards = std::iter::successors(Some(heart), |&at| {
            Some(at + terrain.way_out(Realm::Sea, at) * 3.0)
        });
        if let Some(at) = seawards.take(80).find(|&at| terrain.height(at) < 0.0 && self.is_free(at))
        {
            self.put("pier", at, self.seaward_heading(at), 1.0, &[]);
        }
    }

    /// Puts up a building, with a yard in which nothing grows.
    fn build(&mut self, model: &'static str, at: Vec2, heading: f32, yard_m: f32) {
        self.put(model, at, heading, 1.0, &[]);
        self.clearances.push(Clearance { ends: [at; 2], radius_m: yard_m, is_bare: true });
    }

    fn is_grassy(&self, at: Vec2) -> bool {
        let is_level = |corner: Vec2| self.terrain.normal(at + corner * 3.0).y > 0.96;
        (5.4..self.flora.grass_m).contains(&self.terrain.height(at))
            && [Vec2::ONE, Vec2::NEG_ONE].into_iter().all(is_level)
    }

    /// Plants whatever wins its odds at a place, if anything does.
    fn grow(&mut self, at: Vec2) {
        let (flora, height_m) = (self.flora, self.terrain.height(at));
        let level = self.terrain.ground_normal(at).y;
        let plants = match height_m {
            ..-14.0 => &flora.deeps,
            ..-7.0 => &flora.reef,
            ..-2.0 => return,
            // Anything on a cliff would hang in the air.
            _ if level < 0.55 => return,
            ..2.0 => &flora.crags,
            _ if level < 0.78 || height_m > 125.0 => &flora.crags,
            ..4.6 => &flora.shore,
            ..22.0 => &flora.lowland,
            _ => &flora.upland,
        };
        let lush = lushness(at);
        let grove = lush * lush * lush;
        let wins = |plant: &&Plant| self.dice.chance(plant.odds + plant.grove_odds * grove);
        if let Some(plant) = plants.iter().find(wins) {
            let heading = self.dice.between(0.0, TAU);
            let size = plant.size.unwrap_or(1.0) * self.dice.between(0.75, 1.3);
            self.put(&plant.model, at, heading, size, &plant.tints);
        }
    }

    /// A solid prop reaches all the way down, and would be an unseen pillar in a cave.
    fn is_over_a_cave(&self, foot: Vec3) -> bool {
        let volume = self.ground.volume;
        volume.regions().filter(|it| it.column().contains(foot)).any(|region| {
            let steps = 0..(region.size().y / PROBE_M) as u32;
            let mut column = steps.map(|step| foot.with_y(region.low.y + step as f32 * PROBE_M));
            column.any(|at| volume.distance(Layer::Hollow, at) < 7.0)
        })
    }

    /// Adds a prop, unless it would stand in a shape or, being solid, in somebody's way.
    fn put(&mut self, model: &'static str, at: Vec2, heading: f32, size: f32, tints: &[Vec3]) {
        let foot = at.extend(if model == "pier" { 0.0 } else { self.terrain.height(at) }).xzy();
        let tint = tints.get(self.dice.one_of(0..tints.len())).copied();
        let prop = Prop { model, foot, heading, size, tint };
        let layers = [Layer::Hollow, Layer::Bedrock, Layer::Breakable];
        if layers.into_iter().any(|layer| self.ground.volume.distance(layer, foot) < 7.0) {
            return;
        }
        if let Some(column) = prop.column() {
            let is_in_the_way = |it: &Clearance| !it.is_bare && it.covers(at, column.radius_m);
            if self.clearances.iter().any(is_in_the_way) || self.is_over_a_cave(foot) {
                return;
            }
            self.plot.top_m = self.plot.top_m.max(column.top_m);
            self.plot.columns.push(column);
        }
        if prop.is_tree() {
            self.plot.trees.push(foot);
        }
        self.plot.props.push(prop);
    }
}
