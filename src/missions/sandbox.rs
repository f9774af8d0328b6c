//! Places two equal sides for a mission that gives only a head count. A larger count repeats the
//! map, with one fight on each copy, so the density stays the same.

use anyhow::{Context, ensure};
use glam::Vec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use super::numbers::NUMBERS;
use crate::files::assets;
use crate::files::mission::{Skirmish, UnitEntry};
use crate::sim::{Kind, MAX_UNITS, Team, Tuning};
use crate::terrain::{Realm, Terrain};

/// A map is repeated up to this many samples a side.
const MOST_REPEATED_SIDE: usize = 2049;

pub struct Sandbox {
    pub terrain: Terrain,
    pub units: Vec<UnitEntry>,
}

pub fn generate(
    skirmish: &Skirmish,
    terrain: Terrain,
    seed: u64,
    count: usize,
) -> anyhow::Result<Sandbox> {
    ensure!((2..=MAX_UNITS).contains(&count), "a skirmish has 2 to {MAX_UNITS} units");
    let tuning = assets::tuning();
    let mut kinds = Vec::new();
    for name in &skirmish.kinds {
        let realm = kind_named(&tuning, name)?.motion.hull().map(|(_, realm)| realm);
        kinds.push((name.as_str(), realm));
    }
    let flier = kinds.iter().find(|(_, realm)| realm.is_none());
    let &(flier, _) = flier.context("a skirmish needs a kind that flies")?;

    let blue_count = count.div_ceil(2);
    let mut placer = Placer::new(terrain, blue_count, seed)?;
    for (team, count) in [(Team::Blue, blue_count), (Team::Red, count / 2)] {
        for number in 0..count {
            placer.add(team, number, kinds[number % kinds.len()], flier);
        }
    }
    let Placer { terrain, mut units, .. } = placer;
    if !skirmish.leader_also_carries.is_empty() {
        let usual = &kind_named(&tuning, &units[0].kind)?.weapons;
        units[0].weapons = Some([usual.as_slice(), &skirmish.leader_also_carries].concat());
    }
    Ok(Sandbox { terrain, units })
}

fn kind_named<'a>(tuning: &'a Tuning, name: &str) -> anyhow::Result<&'a Kind> {
    let id = tuning.kind_named(name).with_context(|| format!("no kind is named {name:?}"))?;
    Ok(&tuning.kinds[usize::from(id.0)])
}

/// A vehicle's start and route, from the middle of its copy of the map.
struct Patrol {
    start: Vec2,
    route: Vec<Vec2>,
}

struct Placer {
    /// The map, repeated `copies` times each way.
    terrain: Terrain,
    copies: usize,
    /// Half the size of one copy.
    half: Vec2,
    sea: Vec<Vec2>,
    land: Vec<Vec2>,
    seed: u64,
    units: Vec<UnitEntry>,
}

impl Placer {
    fn new(map: Terrain, side_count: usize, seed: u64) -> anyhow::Result<Self> {
        let fights = side_count.div_ceil(NUMBERS.sandbox.wing);
        let cells = map.heights().width().max(map.heights().depth()) - 1;
        let most_copies = ((MOST_REPEATED_SIDE - 1) / cells).max(1);
        let copies = ((fights - 1).isqrt() + 1).min(most_copies);
        Ok(Self {
            copies,
            half: map.half_size(),
            sea: roomy_spots(&map, Realm::Sea),
            land: roomy_spots(&map, Realm::Land),
            terrain: if copies > 1 { map.map().repeated(copies).try_into()? } else { map },
            seed,
            units: Vec::new(),
        })
    }

    /// A hull that finds no room in its realm is replaced by `flier`.
    fn add(
        &mut self,
        team: Team,
        number: usize,
        (kind, realm): (&str, Option<Realm>),
        flier: &str,
    ) {
        let numbers = &NUMBERS.sandbox;
        let middle = self.middle_of_fight(number / numbers.wing);
        let mut rng = Pcg32::seed_from_u64(self.seed ^ (number as u64 * 2 + team as u64) << 40);
        let wanted = self.random_patrol(team, number % numbers.wing, &mut rng);
        let (kind, patrol) = match realm.map(|realm| self.fit(&wanted, realm, middle)) {
            None => (kind, wanted),
            Some(Some(fitted)) => (kind, fitted),
            Some(None) => (flier, wanted),
        };
        self.units.push(UnitEntry {
            name: format!("{}-{}", team.name(), number + 1),
            kind: kind.into(),
            team,
            at: middle + patrol.start,
            height_m: Some(rng.random_range(numbers.height_m.clone())),
            heading_deg: if team == Team::Blue { 0.0 } else { 180.0 },
            route: patrol.route.iter().map(|&point| middle + point).collect(),
            ..UnitEntry::default()
        });
    }

    /// Fights share copies of the map once there are more fights than copies.
    fn middle_of_fight(&self, fight: usize) -> Vec2 {
        let copy = fight % (self.copies * self.copies);
        let cell = Vec2::new((copy % self.copies) as f32, (copy / self.copies) as f32);
        (cell * 2.0 + 1.0 - self.copies as f32) * self.half
    }

    /// Place 0 is the middle of the line, and the rest alternate to its right and left.
    fn random_patrol(&self, team: Team, place: usize, rng: &mut Pcg32) -> Patrol {
        let numbers = &NUMBERS.sandbox;
        let mut scatter = |m: f32| Vec2::new(rng.random_range(-m..m), rng.random_range(-m..m));
        let on_map = |point: Vec2| point.clamp(-self.half * 0.9, self.half * 0.9);
        let south = if team == Team::Blue { 1.0 } else { -1.0 };
        let abreast = place.div_ceil(2) as f32 * if place.is_multiple_of(2) { -1.0 } else { 1.0 };
        let back_m = numbers.start_m - abreast.abs() * numbers.spacing_m * numbers.wing_lead;
        let in_line = Vec2::new(abreast * numbers.spacing_m, south * back_m);
        Patrol {
            start: on_map(in_line + scatter(numbers.start_scatter_m)),
            route: numbers.route_scatter_m.iter().map(|&m| on_map(scatter(m))).collect(),
        }
    }

    /// Moves a patrol to where a hull can be, or returns `None` if there is no room. The start
    /// keeps clear of other vehicles, and the route's points of each other.
    fn fit(&self, wanted: &Patrol, realm: Realm, middle: Vec2) -> Option<Patrol> {
        let numbers = &NUMBERS.sandbox;
        let spots = if realm == Realm::Sea { &self.sea } else { &self.land };
        let nearest_free = |to: Vec2, taken: &[Vec2], apart_m: f32| {
            let is_free = |at: &Vec2| taken.iter().all(|other| other.distance(*at) >= apart_m);
            spots.iter().copied().filter(is_free).min_by_key(|at| at.distance(to) as u32)
        };
        let latest = self.units.iter().rev().take(numbers.wing * 2);
        let neighbours: Vec<Vec2> = latest.map(|other| other.at - middle).collect();
        let start =
            nearest_free(wanted.start, &neighbours, numbers.spacing_m * numbers.hulls_apart)?;
        let mut route = Vec::new();
        for &point in &wanted.route {
            route.push(nearest_free(point, &route, numbers.leg_m)?);
        }
        // The spots were found on one copy alone, and the ground differs where copies meet.
        let has_room = self.terrain.room(realm, middle + start) >= room_m(realm) / 2.0;
        has_room.then_some(Patrol { start, route })
    }
}

fn room_m(realm: Realm) -> f32 {
    match realm {
        Realm::Sea => NUMBERS.sandbox.sea_room_m,
        Realm::Land => NUMBERS.sandbox.land_room_m,
    }
}

/// Spots on the one stretch of water or ground where both sides' hulls can reach each other.
fn roomy_spots(terrain: &Terrain, realm: Realm) -> Vec<Vec2> {
    let room_m = room_m(realm);
    let mut spots = terrain.main_region(realm, NUMBERS.sandbox.field_m);
    spots.retain(|&at| {
        terrain.room(realm, at) >= room_m && at.abs().cmplt(terrain.half_size() - room_m).all()
    });
    spots
}
