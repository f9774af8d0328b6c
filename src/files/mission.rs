//! Missions are TOML; `docs/formats.md` describes them.

use std::path::{Path, PathBuf};

use anyhow::{Context, bail, ensure};
use glam::{Vec2, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::skirmish::Skirmish;
use super::{about, assets, folders, heightmap, text};
use crate::sim::{
    Daylight, Goal, MAX_UNITS, Motion, Objective, Place, Placement, Prompt, Replay, Scenario,
    Service, Team, Tick, Tuning, UnitId, forward, ticks,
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

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Mission {
    pub title: String,
    #[serde(default)]
    pub briefing: String,
    pub terrain: String,
    #[serde(default)]
    pub seed: u64,
    pub deadline_s: Option<f32>,
    pub redeploy_s: Option<f32>,
    #[serde(default)]
    pub daylight: Daylight,
    /// Opening a mission turns this into `units`.
    #[serde(skip_serializing)]
    pub skirmish: Option<Skirmish>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<UnitEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<ObjectiveEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prompts: Vec<Prompt>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct UnitEntry {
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
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub route: Vec<Vec2>,
    pub raids: Option<String>,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectiveEntry {
    pub text: String,
    pub goal: Goal,
    pub units: Vec<String>,
    /// What a `reach` objective's units must get to.
    pub place: Option<String>,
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

pub fn read(path: &Path) -> anyhow::Result<Mission> {
    text::read_toml(path)
}

/// Each mission in a folder, or why it cannot be read.
pub fn in_folder(folder: &Path) -> Vec<(PathBuf, anyhow::Result<Mission>)> {
    let paths = folders::files_in(folder, "toml").unwrap_or_default();
    paths.into_iter().map(|path| (path.clone(), read(&path))).collect()
}

/// `name` is a built-in mission or a file.
pub fn load(name: &Path, options: &Options) -> anyhow::Result<Scenario> {
    let (mission, terrain) = open(name, options)?;
    about(name.display(), || mission.stage_on(terrain, options.replay))
}

/// The same, as far as reading it and its terrain. It may not be playable.
pub fn open(name: &Path, options: &Options) -> anyhow::Result<(Mission, Terrain)> {
    about(name.display(), || {
        let missions = assets::missions();
        let mut mission: Mission =
            match missions.iter().find(|(n, _)| name.as_os_str().eq_ignore_ascii_case(n)) {
                Some((_, bytes)) => text::parse_toml(bytes)?,
                None if name.exists() => text::read_toml(name)?,
                None => bail!(
                    "there is no such file, and the built-in missions are {}",
                    missions.into_keys().collect::<Vec<_>>().join(", ")
                ),
            };
        mission.seed = options.seed.unwrap_or(mission.seed);
        let terrain_file =
            |path: &Path| about(path.display(), || Ok(Terrain::try_from(heightmap::read(path)?)?));
        let mut terrain = match (&options.terrain, assets::terrain(&mission.terrain)) {
            (Some(path), _) => terrain_file(path)?,
            (None, Some(map)) => map.try_into()?,
            (None, None) => terrain_file(&name.parent().unwrap_or(name).join(&mission.terrain))?,
        };
        match mission.skirmish.take() {
            Some(skirmish) => {
                ensure!(mission.units.is_empty(), "a mission has a skirmish or units, not both");
                (terrain, mission.units) =
                    skirmish.muster(terrain, &assets::tuning(), mission.seed, options.units)?;
            }
            None => {
                ensure!(options.units.is_none(), "--units is for a skirmish, such as {SANDBOX}")
            }
        }
        ensure!(mission.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");
        Ok((mission, terrain))
    })
}

impl Mission {
    /// As the built-in ones are written, with a line for each unit and place.
    pub fn write(&self, path: &Path) -> anyhow::Result<()> {
        fn list(key: &str, items: &[impl Serialize]) -> anyhow::Result<String> {
            let mut text = format!("\n{key} = [\n");
            for item in items {
                text += "    ";
                item.serialize(toml::ser::ValueSerializer::new(&mut text))?;
                text += ",\n";
            }
            Ok(if items.is_empty() { String::new() } else { text + "]\n" })
        }
        about(path.display(), || {
            let rest = toml::to_string(&Self { units: vec![], places: vec![], ..self.clone() })?;
            let bare = Self {
                objectives: vec![],
                prompts: vec![],
                units: vec![],
                places: vec![],
                ..self.clone()
            };
            let (head, tables) = rest.split_at(toml::to_string(&bare)?.len());
            let text = [head, &list("units", &self.units)?, &list("places", &self.places)?, tables];
            super::write(path, text.concat().as_bytes())
        })
    }

    pub fn stage_on(&self, terrain: Terrain, replay: Replay) -> anyhow::Result<Scenario> {
        let mut scenario = Scenario { replay, ..Scenario::empty(terrain, assets::tuning()) };
        self.fill(&mut scenario)?;
        Ok(scenario)
    }

    /// Puts itself on a scenario's terrain, and checks that it can be played.
    pub fn fill(&self, scenario: &mut Scenario) -> anyhow::Result<()> {
        let Scenario { terrain, tuning, .. } = &*scenario;
        ensure!(self.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");

        let find = |name: &String| {
            let slot = self.units.iter().position(|unit| unit.name.eq_ignore_ascii_case(name));
            Ok(UnitId(slot.with_context(|| format!("no unit is named {name:?}"))? as u16))
        };
        let place = |unit: &UnitEntry| {
            about(format_args!("unit {:?}", unit.name), || {
                unit.place(terrain, tuning, unit.raids.as_ref().map(find).transpose()?)
            })
        };
        let objective = |entry: &ObjectiveEntry| {
            let units = entry.units.iter().map(find).collect::<anyhow::Result<_>>()?;
            let named = |name: &String| {
                let place = self.places.iter().find(|place| place.name.eq_ignore_ascii_case(name));
                place.map(|place| place.at).with_context(|| format!("no place is named {name:?}"))
            };
            Ok(Objective {
                text: entry.text.clone(),
                goal: entry.goal,
                units,
                place: entry.place.as_ref().map(named).transpose()?,
            })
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
        scenario.objectives =
            self.objectives.iter().map(objective).collect::<anyhow::Result<_>>()?;
        scenario.deadline = duration("deadline_s", self.deadline_s)?.map(Tick);
        scenario.redeploy_ticks = duration("redeploy_s", self.redeploy_s)?;
        (scenario.units, scenario.daylight, scenario.seed) = (units, self.daylight, self.seed);
        (scenario.title, scenario.briefing) = (self.title.clone(), self.briefing.clone());
        (scenario.prompts, scenario.places) = (self.prompts.clone(), self.places.clone());
        Ok(scenario.check()?)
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

    pub fn place(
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
