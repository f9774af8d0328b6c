//! Where on a map each side belongs, whatever forces it brings. Pairs are blue's, then red's.

use glam::{IVec2, Vec2};

use crate::missions::numbers::{NUMBERS, SiteNumbers};
use crate::terrain::{Realm, Terrain};

/// Ground is sampled this finely for a home, and each square block of samples offers one site.
const STRIDE_M: f32 = 25.0;
const BLOCK: i32 = 6;
/// A site needs at least this many level samples in its block.
const LEAST_PLOTS: usize = 4;
const LARGEST_BUILDING_M: f32 = 18.0;

fn numbers() -> &'static SiteNumbers {
    &NUMBERS.skirmish.sites
}

pub struct Sites {
    pub homes: [Vec2; 2],
    /// This is false if the map has no ground to build on, and the homes are only starting points.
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
        let sea = roomy_spots(terrain, Realm::Sea, numbers().sea_room_m);
        let land = roomy_spots(terrain, Realm::Land, numbers().land_room_m);
        let ashore = homes(terrain, land.first().copied());
        let farthest_m = terrain.half_size().y - numbers().margin_m;
        let south = Vec2::Y * farthest_m.min(numbers().homes_apart_m * 0.5);
        let homes = ashore.unwrap_or([south, -south]);
        Self {
            homes,
            are_ashore: ashore.is_some(),
            sea: Front::new(sea, homes),
            land: Front::new(land, homes),
        }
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
        let apart_m = numbers().least_hulls_apart_m;
        let ahead_m = numbers().hulls_ahead_m;
        let start = |home: Vec2, shunned: &[Vec2]| {
            let is_clear = |at: &Vec2| shunned.iter().all(|other| other.distance(*at) > apart_m);
            cheapest(places.iter().copied().filter(is_clear), |at| at.distance(home))
        };
        let first = start(blue.move_towards(red, ahead_m), &[red])?;
        let second = start(red.move_towards(blue, ahead_m), &[blue, first])?;
        Some(Self { places, starts: [first, second] })
    }

    pub fn nearest(&self, to: Vec2) -> Vec2 {
        cheapest(self.places.iter().copied(), |at| at.distance(to)).unwrap_or(to)
    }
}

fn roomy_spots(terrain: &Terrain, realm: Realm, room_m: f32) -> Vec<Vec2> {
    let mut spots = terrain.main_region(realm, numbers().reach_m);
    spots.retain(|&at| terrain.room(realm, at) >= room_m && is_inside(terrain, at));
    spots
}

/// A place where a side could have its home.
struct HomeSite {
    at: Vec2,
    /// How many level samples its block has.
    plots: usize,
    is_on_road: bool,
}

impl HomeSite {
    fn in_block(terrain: &Terrain, block: IVec2, road: Option<Vec2>) -> Option<Self> {
        let samples = square(0, BLOCK).map(|step| (block * BLOCK + step).as_vec2() * STRIDE_M);
        let is_plot = |at: &Vec2| {
            at.length() < numbers().reach_m && is_level(terrain, *at, LARGEST_BUILDING_M)
        };
        let plots: Vec<Vec2> = samples.filter(is_plot).collect();
        if plots.len() < LEAST_PLOTS {
            return None;
        }
        let middle = plots.iter().sum::<Vec2>() / plots.len() as f32;
        let at = cheapest(plots.iter().copied(), |at| at.distance(middle))?;
        let is_on_road = road.is_some_and(|road| terrain.connects(Realm::Land, at, road));
        Some(Self { at, plots: plots.len(), is_on_road })
    }

    /// How bad a pair of homes would be, in metres of error in their distance apart.
    fn cost_with(&self, other: &Self) -> f32 {
        let error_m = (self.at.distance(other.at) - numbers().homes_apart_m).abs();
        let plots_m = self.plots.min(other.plots) as f32 * numbers().plot_worth_m;
        let road_m = if self.is_on_road && other.is_on_road { numbers().road_worth_m } else { 0.0 };
        error_m - plots_m - road_m
    }
}

/// Finds two roomy, level places the right distance apart, with blue's to the south. `road` is any
/// point of the ground that tanks will use, which should join the two if it can.
fn homes(terrain: &Terrain, road: Option<Vec2>) -> Option<[Vec2; 2]> {
    let blocks = (numbers().reach_m / STRIDE_M) as i32 / BLOCK + 1;
    let sites: Vec<_> = square(-blocks, blocks)
        .filter_map(|block| HomeSite::in_block(terrain, block, road))
        .collect();
    let pairs = sites.iter().flat_map(|blue| sites.iter().map(move |red| (blue, red)));
    let allowed = pairs.filter(|(blue, red)| {
        blue.at.y >= red.at.y && blue.at.distance(red.at) >= numbers().least_homes_apart_m
    });
    let (blue, red) = cheapest(allowed, |(blue, red)| blue.cost_with(red))?;
    Some([blue.at, red.at])
}

/// Whether a building of this radius would stand on dry ground without hanging over a slope.
pub fn is_level(terrain: &Terrain, at: Vec2, radius_m: f32) -> bool {
    let rise = |way: Vec2| (terrain.height(at + way * radius_m) - terrain.height(at)).abs();
    is_inside(terrain, at)
        && terrain.room(Realm::Land, at) >= radius_m + 4.0
        && [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y]
            .into_iter()
            .all(|way| rise(way) <= radius_m * numbers().steepest)
}

fn is_inside(terrain: &Terrain, at: Vec2) -> bool {
    at.abs().cmple(terrain.half_size() - numbers().margin_m).all()
}

/// The grid's points with both coordinates in `from..to`.
pub fn square(from: i32, to: i32) -> impl Iterator<Item = IVec2> {
    (from..to).flat_map(move |j| (from..to).map(move |i| IVec2::new(i, j)))
}

/// Costs are compared as whole numbers, and the first of equals wins.
pub fn cheapest<T: Copy>(items: impl Iterator<Item = T>, cost: impl Fn(T) -> f32) -> Option<T> {
    items.min_by_key(|&item| cost(item) as i32)
}
