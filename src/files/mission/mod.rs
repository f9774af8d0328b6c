//! Missions are TOML; `docs/missions.md` describes them.

mod hunt;
mod orders;
mod plot;
mod script;
mod time;
mod units;

use std::path::{Path, PathBuf};

use anyhow::{bail, ensure};
use hunt::Hunt;
pub use orders::OrderEntry;
pub use plot::{ObjectiveEntry, ThingEntry, TriggerEntry, USUAL_WITHIN_M, When};
pub use script::{LONGEST_S, ScriptedTake, Step, Verb};
use serde::{Deserialize, Serialize};
pub use time::{TokenEntry, USUAL_LIFT_M, WormholeEntry};
pub use units::UnitEntry;

use super::skirmish::Skirmish;
use super::{about, assets, folders, heightmap, text};
use crate::sim::{
    Daylight, MAX_ROWS, MAX_UNITS, Place, Placement, Prompt, Replay, Scenario, Terms, Tick, UnitId,
    ticks,
};
use crate::terrain::Terrain;

/// What `play` and `headless` start when no mission is named.
pub const FIRST: &str = "two-fronts";
pub const SANDBOX: &str = "sandbox";
/// Each is short, has work for several vehicles, and needs no orders or lessons.
const FOR_PARTNERS: [&str; 5] = [FIRST, "decoy", "convoy", "downbeat", "beachhead"];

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
    pub opening_s: Option<f32>,
    pub deadline_s: Option<f32>,
    pub redeploy_s: Option<f32>,
    pub fuel_s: Option<f32>,
    pub slider_cost: Option<f32>,
    pub wrap_s: Option<f32>,
    #[serde(default)]
    pub daylight: Daylight,
    /// Opening a mission turns this into `units`.
    #[serde(skip_serializing)]
    pub skirmish: Option<Skirmish>,
    /// And this into more units, places, things and triggers.
    #[serde(skip_serializing)]
    pub hunt: Option<Hunt>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub units: Vec<UnitEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub places: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub points: Vec<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub things: Vec<ThingEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub wormholes: Vec<WormholeEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tokens: Vec<TokenEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub objectives: Vec<ObjectiveEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub triggers: Vec<TriggerEntry>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub prompts: Vec<Prompt>,
    /// The stored win.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub show: Vec<ScriptedTake>,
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

/// The built-in duels.
pub fn arenas() -> Vec<Listing> {
    let is_duel = |listing: &Listing| {
        let mission = text::parse_toml::<Mission>(assets::missions()[listing.name]);
        mission.is_ok_and(|mission| !mission.points.is_empty())
    };
    built_in().into_iter().filter(is_duel).collect()
}

/// The campaign's missions that are offered for playing together.
pub fn for_partners() -> Vec<Listing> {
    built_in().into_iter().filter(|listing| FOR_PARTNERS.contains(&listing.name)).collect()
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
    Ok(load_with_show(name, options)?.0)
}

/// The same, with its stored win.
pub fn load_with_show(
    name: &Path,
    options: &Options,
) -> anyhow::Result<(Scenario, Vec<ScriptedTake>)> {
    let (mission, terrain) = open(name, options)?;
    Ok((about(name.display(), || mission.stage_on(terrain, options.replay))?, mission.show))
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
        if let Some(hunt) = mission.hunt.take() {
            mission = hunt.stir(&mission, &terrain)?;
        }
        ensure!(mission.units.len() <= MAX_UNITS, "there are more than {MAX_UNITS} units");
        Ok((mission, terrain))
    })
}

impl Mission {
    /// As the built-in ones are written, with a line for each unit, place and thing.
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
            let tabled = Self {
                units: vec![],
                places: vec![],
                points: vec![],
                things: vec![],
                wormholes: vec![],
                tokens: vec![],
                ..self.clone()
            };
            let rest = toml::to_string(&tabled)?;
            let bare = Self {
                objectives: vec![],
                triggers: vec![],
                prompts: vec![],
                show: vec![],
                ..tabled
            };
            let (head, tables) = rest.split_at(toml::to_string(&bare)?.len());
            let text = [
                head,
                &list("units", &self.units)?,
                &list("places", &self.places)?,
                &list("points", &self.points)?,
                &list("things", &self.things)?,
                &list("wormholes", &self.wormholes)?,
                &list("tokens", &self.tokens)?,
                tables,
            ];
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

        let place = |unit: &UnitEntry| {
            about(format_args!("unit {:?}", unit.name), || {
                unit.place(terrain, tuning, unit.raids.as_ref().map(|n| self.unit(n)).transpose()?)
            })
        };
        let mut units = self.units.iter().map(place).collect::<anyhow::Result<Vec<_>>>()?;
        for (slot, hangar) in (0..).map(UnitId).zip(&self.units) {
            let kind = &tuning.kinds[usize::from(units[slot.slot()].kind.0)];
            for entry in hangar.reinforcements(kind.service.as_ref()) {
                units.push(Placement { hangar: Some(slot), ..place(&entry)? });
            }
        }
        scenario.things = each("thing", &self.things, |entry| entry.stage(self))?;
        scenario.objectives = each("objective", &self.objectives, |entry| entry.stage(self))?;
        scenario.triggers = each("trigger", &self.triggers, |entry| entry.stage(self))?;
        for id in scenario.triggers.iter().flat_map(|trigger| &trigger.deploy) {
            units[id.slot()].waits = true;
        }
        scenario.opening = Tick(duration("opening_s", self.opening_s)?.unwrap_or(0));
        scenario.deadline = duration("deadline_s", self.deadline_s)?.map(Tick);
        scenario.redeploy_ticks = duration("redeploy_s", self.redeploy_s)?;
        (scenario.units, scenario.daylight, scenario.seed) = (units, self.daylight, self.seed);
        (scenario.title, scenario.briefing) = (self.title.clone(), self.briefing.clone());
        (scenario.prompts, scenario.places) = (self.prompts.clone(), self.places.clone());
        scenario.time = self.time_rules(&scenario.terrain)?;
        (scenario.points, scenario.terms) = (self.points.clone(), None);
        if scenario.is_duel() {
            scenario.share(Terms::DUEL);
        }
        scenario.make_room_for_travellers();
        scenario.check()?;
        each("shown take", &self.show, |take| take.check(scenario)).map(drop)
    }
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

fn duration(key: &str, seconds: Option<f32>) -> anyhow::Result<Option<u32>> {
    ensure!(
        seconds.is_none_or(|s| s > 0.0 && s <= Tick::LAST.seconds()),
        "{key} is from 0 to a day"
    );
    Ok(seconds.map(ticks))
}

/// Stages each entry of a list, and says which one failed.
fn each<E, T>(
    what: &str,
    entries: &[E],
    stage: impl Fn(&E) -> anyhow::Result<T>,
) -> anyhow::Result<Vec<T>> {
    ensure!(entries.len() <= MAX_ROWS, "there are more than {MAX_ROWS} {what}s");
    (1..)
        .zip(entries)
        .map(|(n, entry)| about(format_args!("{what} {n}"), || stage(entry)))
        .collect()
}
