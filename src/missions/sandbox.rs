//! Places two equal sides for a mission that gives only a head count. A larger count repeats the
//! map, with one fight on each copy, so the density stays the same.

use anyhow::{Context, ensure};
use glam::Vec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

use crate::files::mission::{Skirmish, UnitEntry};
use crate::sim::{MAX_UNITS, Team, Tuning};
use crate::terrain::{Realm, Terrain};

/// The vehicles on one side of one fight.
const WING: usize = 12;
/// A map is repeated up to this many samples a side.
const MOST_REPEATED_SIDE: usize = 2049;
const SPACING_M: f32 = 60.0;
/// How far each side starts from the middle.
const START_M: f32 = 570.0;
const SEA_ROOM_M: f32 = 60.0;
const LAND_ROOM_M: f32 = 20.0;
/// Hulls are placed within this distance of the middle, with the points of a route this far apart.
const FIELD_M: f32 = 1100.0;
const LEG_M: f32 = 220.0;

impl Skirmish {
    pub fn place_units(
        &self,
        terrain: Terrain,
        tuning: &Tuning,
        seed: u64,
        units: Option<usize>,
    ) -> anyhow::Result<(Terrain, Vec<UnitEntry>)> {
        let units = units.unwrap_or(self.units);
        ensure!((2..=MAX_UNITS).contains(&units), "a skirmish has 2 to {MAX_UNITS} units");
        let realm_of = |name: &String| {
            let kind =
                tuning.kind_named(name).with_context(|| format!("no kind is named {name:?}"))?;
            Ok(tuning.kinds[usize::from(kind.0)].motion.hull().map(|(_, realm)| realm))
        };
        let realms = self.kinds.iter().map(realm_of).collect::<anyhow::Result<Vec<_>>>()?;
        let flier = realms
            .iter()
            .position(Option::is_none)
            .context("a skirmish needs a kind that flies")?;
        let [sea, land] =
            [Realm::Sea, Realm::Land].map(|realm| StartingPlaces::new(&terrain, realm));

        let (half, heights) = (terrain.half_size(), terrain.heights());
        let fights = units.div_ceil(2).div_ceil(WING);
        let most_tiles = (MOST_REPEATED_SIDE - 1) / (heights.width().max(heights.depth()) - 1);
        let tiles = ((fights - 1).isqrt() + 1).min(most_tiles.max(1));
        let terrain = if tiles > 1 { terrain.map().repeated(tiles).try_into()? } else { terrain };
        let mut entries: Vec<UnitEntry> = Vec::new();
        for (team, count, south) in
            [(Team::Blue, units.div_ceil(2), 1.0), (Team::Red, units / 2, -1.0)]
        {
            for number in 0..count {
                let (fight, place) = (number / WING % (tiles * tiles), number % WING);
                let tile = Vec2::new((fight % tiles) as f32, (fight / tiles) as f32);
                let middle = (tile * 2.0 + 1.0 - tiles as f32) * half;

                let mut rng = Pcg32::seed_from_u64(seed ^ (number as u64 * 2 + team as u64) << 40);
                let mut scatter =
                    |m: f32| Vec2::new(rng.random_range(-m..m), rng.random_range(-m..m));
                let abreast = place.div_ceil(2) as f32 * if place % 2 == 0 { -1.0 } else { 1.0 };
                // The wings lead, so that the player, in the middle, is not the first to be shot at.
                let back_m = START_M - abreast.abs() * SPACING_M * 0.45;
                let start = Vec2::new(abreast * SPACING_M, south * back_m) + scatter(15.0);
                let points = [start, scatter(150.0), scatter(300.0), scatter(300.0)];
                let points = points.map(|point| point.clamp(-half * 0.9, half * 0.9));
                let dealt = number % self.kinds.len();
                let others = entries.iter().rev().take(WING * 2).map(|other| other.at - middle);
                let berthed = |realm| {
                    let starting_places = if realm == Realm::Sea { &sea } else { &land };
                    // Where copies of the map meet, the ground is not what it was on one alone.
                    let has_room =
                        |at: Vec2| terrain.room(realm, middle + at) >= room_m(realm) / 2.0;
                    starting_places
                        .fit(points, others.collect())
                        .filter(|fitted| has_room(fitted[0]))
                };
                let (kind, points) = match realms[dealt].map(berthed) {
                    None => (dealt, points),
                    Some(Some(fitted)) => (dealt, fitted),
                    Some(None) => (flier, points),
                };
                entries.push(UnitEntry {
                    name: format!("{}-{}", team.name(), number + 1),
                    kind: self.kinds[kind].clone(),
                    team,
                    at: middle + points[0],
                    height_m: Some(rng.random_range(55.0..95.0)),
                    heading_deg: 90.0 - south * 90.0,
                    route: points[1..].iter().map(|&point| middle + point).collect(),
                    ..UnitEntry::default()
                });
            }
        }
        if let Some(kind) =
            tuning.kind_named(&entries[0].kind).filter(|_| !self.leader_also_carries.is_empty())
        {
            entries[0].weapons = Some(
                [&*tuning.kinds[usize::from(kind.0)].weapons, &self.leader_also_carries].concat(),
            );
        }
        Ok((terrain, entries))
    }
}

fn room_m(realm: Realm) -> f32 {
    if realm == Realm::Sea { SEA_ROOM_M } else { LAND_ROOM_M }
}

/// The water or the ground on which both sides' hulls can reach each other.
struct StartingPlaces(Vec<Vec2>);

impl StartingPlaces {
    fn new(terrain: &Terrain, realm: Realm) -> Self {
        let room_m = room_m(realm);
        let mut places = terrain.main_region(realm, FIELD_M);
        places.retain(|&at| {
            terrain.room(realm, at) >= room_m && at.abs().cmplt(terrain.half_size() - room_m).all()
        });
        Self(places)
    }

    /// Moves a start and a route onto it. Each point keeps clear of the others and of `taken`, so
    /// that a patrol always has somewhere to go. `None` if there is no room.
    fn fit(&self, points: [Vec2; 4], mut taken: Vec<Vec2>) -> Option<[Vec2; 4]> {
        let nearest = |point: Vec2, taken: &[Vec2], apart_m: f32| {
            let free = |at: &&Vec2| taken.iter().all(|other| other.distance(**at) >= apart_m);
            self.0.iter().filter(free).min_by_key(|at| at.distance(point) as u32).copied()
        };
        let start = nearest(points[0], &taken, SPACING_M * 0.6)?;
        taken.clear();
        for point in &points[1..] {
            taken.push(nearest(*point, &taken, LEG_M)?);
        }
        Some([start, taken[0], taken[1], taken[2]])
    }
}
