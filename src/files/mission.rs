//! Missions are TOML; `docs/formats.md` describes them.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use glam::{Vec2, Vec3Swizzles};
use serde::Deserialize;

use super::skirmish::Skirmish;
use super::{about, assets, heightmap, text};
use crate::sim::{
    Daylight, Goal, MAX_UNITS, Motion, Objective, Placement, Prompt, Replay, Scenario, Service,
    Team, Tick, Tuning, UnitId, forward, ticks,
};
use crate::terrain::{Realm, Terrain};

/// What `play` and `headless` start when no mission is named.
pub const FIRST: &str = "two-fronts";
pub const SANDBOX: &str = "sandbox";
/// A helicopter's height above the ground, unless the mission says.
const USUAL_HEIGHT_M: f32 = 60.0;
/// How far in front of a hangar's centre its vehicles start.
const HANGAR_DOOR_M: f32 = 28.0;

/// What the command line may change of a mission.
#[derive(Clone, Debug, Default)]
pub struct Options {
    pub seed: Option<u64>,
    pub units: Option<usize>,
    pub terrain: Option<PathBuf>,
    pub replay: Replay,
}

pub struct Listing {
    pub name: &'static str,
    pub title: String,
    pub briefing: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Mission {
    title: String,
    #[serde(default)]
    briefing: String,
    terrain: String,
    #[serde(default)]
    seed: u64,
    deadline_s: Option<f32>,
    redeploy_s: Option<f32>,
    #[serde(default)]
    daylight: Daylight,
    skirmish: Option<Skirmish>,
    #[serde(default)]
    units: Vec<UnitEntry>,
    #[serde(default)]
    objectives: Vec<ObjectiveEntry>,
    #[serde(default)]
    prompts: Vec<Prompt>,
}

#[derive(Clone, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct UnitEntry {
    pub name: String,
    pub label: Option<String>,
    pub kind: String,
    pub team: Team,
    pub at: Vec2,
    pub height_m: Option<f32>,
    pub depth_m: Option<f32>,
    #[serde(default)]
    pub heading_deg: f32,
    pub health: Option<u16>,
    pub weapons: Option<Vec<String>>,
    #[serde(default)]
    pub route: Vec<Vec2>,
    pub raids: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ObjectiveEntry {
    text: String,
    goal: Goal,
    units: Vec<String>,
}

/// The built-in missions, from the first to the sandbox.
pub fn built_in() -> Vec<Listing> {
    let listing = |(name, bytes)| {
        let Mission { title, briefing, .. } = text::parse_toml(bytes).expect("a built-in mission");
        Listing { name, title, briefing }
    };
    let mut listings: Vec<_> = assets::missions().into_iter().map(listing).collect();
    listings.sort_by_key(|listing| (listing.name != FIRST, listing.name == SANDBOX));
    listings
}

/// `name` is a built-in mission or a file.
pub fn load(name: &Path, options: &Options) -> anyhow::Result<Scenario> {
    about(name.display(), || {
        let missions = assets::missions();
        let mission: Mission =
            match missions.iter().find(|(n, _)| name.as_os_str().eq_ignore_ascii_case(n)) {
                Some((_, bytes)) => text::parse_toml(bytes)?,
                None if name.exists() => text::read_toml(name)?,
                None => bail!(
                    "there is no such file, and the built-in missions are {}",
                    missions.into_keys().collect::<Vec<_>>().join(", ")
                ),
            };
        mission.stage(name.parent().unwrap_or(name), options)
    })
}

impl Mission {
    fn stage(mut self, folder: &Path, options: &Options) -> anyhow::Result<Scenario> {
        let (tuning, seed) = (assets::tuning(), options.seed.unwrap_or(self.seed));
        let terrain_file =
            |path: &Path| about(path.display(), || Ok(Terrain::try_from(heightmap::read(path)?)?));
        let mut terrain = match (&options.terrain, assets::terrain(&self.terrain)) {
            (Some(path), _) => terrain_file(path)?,
            (None, Some(map)) => map.try_into()?,
            (None, None) => terrain_file(&folder.join(&self.terrain))?,
        };
        match &self.skirmish {
            Some(skirmish) => {
                ensure!(self.units.is_empty(), "a mission has a skirmish or units, not both");
                (terrain, self.units) = skirmish.muster(terrain, &tuning, seed, options.units)?;
            }
            None => {
                ensure!(options.units.is_none(), "--units is for a skirmish, such as {SANDBOX}")
            }
        }
        ensure!(self.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");

        let find = |name: &String| {
            let slot = self.units.iter().position(|unit| unit.name.eq_ignore_ascii_case(name));
            Ok(UnitId(slot.with_context(|| format!("no unit is named {name:?}"))? as u16))
        };
        let place = |unit: &UnitEntry| {
            about(format_args!("unit {:?}", unit.name), || {
                unit.place(&terrain, &tuning, unit.raids.as_ref().map(find).transpose()?)
            })
        };
        let objective = |entry: &ObjectiveEntry| {
            let units = entry.units.iter().map(find).collect::<anyhow::Result<_>>()?;
            Ok(Objective { text: entry.text.clone(), goal: entry.goal, units })
        };
        let duration = |key: &str, seconds: Option<f32>| {
            ensure!(
                seconds.is_none_or(|s| s > 0.0 && s <= Tick::LAST.seconds()),
                "{key} is from 0 to a day"
            );
            Ok(seconds.map(ticks))
        };
        let mut units = self.units.iter().map(place).collect::<anyhow::Result<Vec<_>>>()?;
        for (slot, hangar) in (0..).map(UnitId).zip(&self.units) {
            let kind = &tuning.kinds[usize::from(units[slot.slot()].kind.0)];
            for entry in hangar.reinforcements(kind.service.as_ref()) {
                units.push(Placement { hangar: Some(slot), ..place(&entry)? });
            }
        }
        let scenario = Scenario {
            units,
            daylight: self.daylight,
            objectives: self.objectives.iter().map(objective).collect::<anyhow::Result<_>>()?,
            deadline: duration("deadline_s", self.deadline_s)?.map(Tick),
            redeploy_ticks: duration("redeploy_s", self.redeploy_s)?,
            title: self.title,
            briefing: self.briefing,
            prompts: self.prompts,
            replay: options.replay,
            seed,
            terrain,
            tuning,
        };
        scenario.check()?;
        Ok(scenario)
    }
}

impl UnitEntry {
    /// What a hangar holds. They leave by its door, and follow its route and its orders.
    fn reinforcements(&self, service: Option<&Service>) -> Vec<Self> {
        let Some(Service::Hangar { kind, count, .. }) = service else { return Vec::new() };
        let vehicle = |number| Self {
            name: format!("{}/{number}", self.name),
            label: Some(format!("Reserve {number}")),
            kind: kind.clone(),
            at: self.at + forward(self.heading_deg.to_radians()) * HANGAR_DOOR_M,
            height_m: Some(HANGAR_DOOR_M * 0.15),
            health: None,
            weapons: None,
            ..self.clone()
        };
        (1..=*count).map(vehicle).collect()
    }

    fn place(
        &self,
        terrain: &Terrain,
        tuning: &Tuning,
        raids: Option<UnitId>,
    ) -> anyhow::Result<Placement> {
        let kind_id = tuning.kind_named(&self.kind).with_context(|| {
            let kinds: Vec<_> = tuning.kinds.iter().map(|kind| kind.name.as_str()).collect();
            format!("{:?} is not one of the kinds: {}", self.kind, kinds.join(", "))
        })?;
        let kind = &tuning.kinds[usize::from(kind_id.0)];
        ensure!(self.at.is_finite(), "it is off the map");
        let above_m = match kind.motion {
            Motion::Flies(_) => self.height_m.unwrap_or(USUAL_HEIGHT_M).max(kind.stand_m),
            Motion::Sails(_) | Motion::Dives(_) => {
                ensure!(
                    terrain.room(Realm::Sea, self.at) >= kind.radius_m,
                    "it is not on open water"
                );
                let dives = matches!(kind.motion, Motion::Dives(_));
                ensure!(dives || self.depth_m.is_none(), "only a submarine has a depth_m");
                let deepest_m = (-terrain.height(self.at) - kind.radius_m).max(0.0);
                ensure!(
                    self.depth_m.is_none_or(|m| (0.0..=deepest_m).contains(&m)),
                    "its depth_m is from 0 to {deepest_m:.0} here"
                );
                self.depth_m.map_or(kind.stand_m, |m| -m)
            }
            Motion::Drives(_) => {
                ensure!(
                    terrain.room(Realm::Land, self.at) >= kind.radius_m,
                    "it is not on dry, level ground"
                );
                kind.stand_m
            }
            Motion::Fixed => kind.stand_m,
        };
        let weapon = |name: &String| {
            tuning.weapon_named(name).with_context(|| format!("no weapon is named {name:?}"))
        };
        Ok(Placement {
            name: self.name.clone(),
            label: self.label.clone().unwrap_or_else(|| self.name.clone()),
            kind: kind_id,
            team: self.team,
            position: self.at.extend(terrain.surface(self.at) + above_m).xzy(),
            heading: ((self.heading_deg + 180.0).rem_euclid(360.0) - 180.0).to_radians(),
            health: self.health.unwrap_or(kind.health),
            weapons: self
                .weapons
                .as_ref()
                .unwrap_or(&kind.weapons)
                .iter()
                .map(weapon)
                .collect::<anyhow::Result<_>>()?,
            route: if self.route.is_empty() { vec![self.at] } else { self.route.clone() },
            raids,
            hangar: None,
        })
    }
}
