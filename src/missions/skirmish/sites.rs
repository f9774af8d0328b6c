//! Where on a map each side belongs, whatever forces it brings. Pairs are blue's, then red's.

use glam::{IVec2, Vec2};

use crate::terrain::{Realm, Terrain};

/// A larger map is fought over only this far from its centre, and no map nearer its edge than this.
const REACH_M: f32 = 1700.0;
const MARGIN_M: f32 = 140.0;
/// How far apart the sides' homes should be, and must be.
const APART_M: f32 = 1500.0;
const LEAST_APART_M: f32 = 750.0;
/// The same for a realm's two starts. Neither is nearer than this to the other side's home either.
const LEAST_HULLS_APART_M: f32 = 350.0;
/// Ground is sampled this finely for a home, and the roomiest place in each block is considered.
const STRIDE_M: f32 = 25.0;
const BLOCK: i32 = 6;
/// A home has at least this many level samples in its block, and each more is worth this distance.
const LEAST_PLOTS: usize = 4;
const PLOT_WORTH_M: f32 = 14.0;
/// What it is worth that tanks can drive from one home to the other.
const ROAD_WORTH_M: f32 = 650.0;
/// A building's ground rises no more than this over run.
const STEEPEST: f32 = 0.2;
const LARGEST_BUILDING_M: f32 = 18.0;

pub struct Sites {
    pub homes: [Vec2; 2],
    /// Whether the homes were chosen for their ground, or there was none.
    pub are_ashore: bool,
    sea: Option<Front>,
    land: Option<Front>,
}

/// The water or the ground on which both sides' hulls can reach each other.
pub struct Front {
    pub places: Vec<Vec2>,
    pub starts: [Vec2; 2],
}

impl Sites {
    pub fn survey(terrain: &Terrain) -> Self {
        let [sea, land] = [(Realm::Sea, 45.0), (Realm::Land, 16.0)].map(|(realm, room_m)| {
            let mut places = terrain.main_region(realm, REACH_M);
            places.retain(|&at| terrain.room(realm, at) >= room_m && is_inside(terrain, at));
            places
        });
        let ashore = homes(terrain, land.first().copied());
        let south = Vec2::Y * (terrain.half_size().y - MARGIN_M).min(APART_M * 0.5);
        let homes = ashore.unwrap_or([south, -south]);
        let [sea, land] = [sea, land].map(|places| Front::new(places, homes));
        Self { homes, are_ashore: ashore.is_some(), sea, land }
    }

    pub fn front(&self, realm: Realm) -> Option<&Front> {
        match realm {
            Realm::Sea => self.sea.as_ref(),
            Realm::Land => self.land.as_ref(),
        }
    }
}

impl Front {
    fn new(places: Vec<Vec2>, [blue, red]: [Vec2; 2]) -> Option<Self> {
        let start = |home: Vec2, shunned: &[Vec2]| {
            let is_clear =
                |at: &Vec2| shunned.iter().all(|other| other.distance(*at) > LEAST_HULLS_APART_M);
            cheapest(places.iter().copied().filter(is_clear), |at| at.distance(home))
        };
        // A little in front of home, so that they do not begin among the buildings.
        let first = start(blue.move_towards(red, 120.0), &[red])?;
        let second = start(red.move_towards(blue, 120.0), &[blue, first])?;
        Some(Self { places, starts: [first, second] })
    }

    pub fn nearest(&self, to: Vec2) -> Vec2 {
        cheapest(self.places.iter().copied(), |at| at.distance(to)).unwrap_or(to)
    }
}

/// Two roomy, level places, the right distance apart and, if it can be, joined by `road`'s ground.
fn homes(terrain: &Terrain, road: Option<Vec2>) -> Option<[Vec2; 2]> {
    let block = |corner: IVec2| {
        let samples = square(0, BLOCK).map(|step| (corner * BLOCK + step).as_vec2() * STRIDE_M);
        let is_plot =
            |at: &Vec2| at.length() < REACH_M && is_level(terrain, *at, LARGEST_BUILDING_M);
        let plots: Vec<Vec2> = samples.filter(is_plot).collect();
        let middle = plots.iter().sum::<Vec2>() / plots.len() as f32;
        let at = cheapest(plots.iter().copied(), |at| at.distance(middle))?;
        let on_road = road.is_some_and(|road| terrain.connects(Realm::Land, at, road));
        (plots.len() >= LEAST_PLOTS).then_some((at, plots.len(), on_road))
    };
    let blocks = (REACH_M / STRIDE_M) as i32 / BLOCK + 1;
    let sites: Vec<_> = square(-blocks, blocks).filter_map(block).collect();
    let pairs = sites.iter().flat_map(|blue| sites.iter().map(move |red| (blue, red)));
    let pairs =
        pairs.filter(|(blue, red)| blue.0.y >= red.0.y && blue.0.distance(red.0) >= LEAST_APART_M);
    let (blue, red) =
        cheapest(pairs, |(&(blue, blue_plots, blue_road), &(red, red_plots, red_road))| {
            (blue.distance(red) - APART_M).abs()
                - blue_plots.min(red_plots) as f32 * PLOT_WORTH_M
                - if blue_road && red_road { ROAD_WORTH_M } else { 0.0 }
        })?;
    Some([blue.0, red.0])
}

/// Whether a building of this radius would stand on dry ground without hanging over a slope.
pub fn is_level(terrain: &Terrain, at: Vec2, radius_m: f32) -> bool {
    let rise = |way: Vec2| (terrain.height(at + way * radius_m) - terrain.height(at)).abs();
    is_inside(terrain, at)
        && terrain.room(Realm::Land, at) >= radius_m + 4.0
        && [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .into_iter()
            .all(|way| rise(way) <= radius_m * STEEPEST)
}

fn is_inside(terrain: &Terrain, at: Vec2) -> bool {
    at.abs().cmple(terrain.half_size() - MARGIN_M).all()
}

/// The grid's points with both coordinates in `from..to`.
pub fn square(from: i32, to: i32) -> impl Iterator<Item = IVec2> {
    (from..to).flat_map(move |j| (from..to).map(move |i| IVec2::new(i, j)))
}

pub fn cheapest<T: Copy>(items: impl Iterator<Item = T>, cost: impl Fn(T) -> f32) -> Option<T> {
    items.min_by_key(|&item| cost(item) as i32)
}
