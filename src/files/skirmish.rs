//! Musters two equal sides for a mission that gives only a head count. A larger count repeats the
//! map, with one fight on each copy, so the density stays the same.

use anyhow::{Context, ensure};
use glam::Vec2;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Deserialize;

use super::mission::UnitEntry;
use crate::sim::{MAX_UNITS, Motion, Team, Tuning};
use crate::terrain::{MAX_SIDE, Terrain};

/// The vehicles on one side of one fight.
const WING: usize = 12;
const SPACING_M: f32 = 60.0;
/// How far each side starts from the middle.
const START_M: f32 = 570.0;
const SEA_ROOM_M: f32 = 60.0;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Skirmish {
    units: usize,
    /// Dealt in turn to each side.
    kinds: Vec<String>,
}

impl Skirmish {
    pub fn muster(
        &self,
        terrain: Terrain,
        tuning: &Tuning,
        seed: u64,
        units: Option<usize>,
    ) -> anyhow::Result<(Terrain, Vec<UnitEntry>)> {
        let units = units.unwrap_or(self.units);
        ensure!((2..=MAX_UNITS).contains(&units), "a skirmish has 2 to {MAX_UNITS} units");
        let sails = |name: &String| {
            let kind =
                tuning.kind_named(name).with_context(|| format!("no kind is named {name:?}"))?;
            Ok(matches!(tuning.kinds[usize::from(kind.0)].motion, Motion::Sails(_)))
        };
        let sails = self.kinds.iter().map(sails).collect::<anyhow::Result<Vec<_>>>()?;
        let dry_kind =
            sails.iter().position(|sails| !sails).context("a skirmish needs a kind that flies")?;

        let (half, heights) = (terrain.half_size(), terrain.heights());
        let fights = units.div_ceil(2).div_ceil(WING);
        let most_tiles = (MAX_SIDE - 1) / (heights.width().max(heights.depth()) - 1);
        let tiles = ((fights - 1).isqrt() + 1).min(most_tiles);
        let mut entries = Vec::new();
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
                let afloat =
                    || points.iter().map(|&point| open_water_near(&terrain, point)).collect();
                let (kind, points): (_, Vec<Vec2>) = match number % self.kinds.len() {
                    kind if !sails[kind] => (kind, points.into()),
                    kind => match afloat() {
                        Some(points) => (kind, points),
                        None => (dry_kind, points.into()),
                    },
                };
                entries.push(UnitEntry {
                    name: format!("{}-{}", team.name(), number + 1),
                    label: None,
                    kind: self.kinds[kind].clone(),
                    team,
                    at: middle + points[0],
                    height_m: Some(rng.random_range(55.0..95.0)),
                    heading_deg: 90.0 - south * 90.0,
                    health: None,
                    weapons: None,
                    route: points[1..].iter().map(|&point| middle + point).collect(),
                    raids: None,
                });
            }
        }
        let terrain = if tiles > 1 { terrain.map().repeated(tiles).try_into()? } else { terrain };
        Ok((terrain, entries))
    }
}

/// Walks seawards from a point until a boat has room.
fn open_water_near(terrain: &Terrain, point: Vec2) -> Option<Vec2> {
    let mut walk = std::iter::successors(Some(point), |&at| Some(at + terrain.seaward(at) * 15.0));
    let found = walk.by_ref().take(40).find(|&at| terrain.shore_distance(at) >= SEA_ROOM_M);
    found.filter(|at| at.abs().cmplt(terrain.half_size() - SEA_ROOM_M).all())
}
