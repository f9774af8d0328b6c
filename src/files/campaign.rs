//! The campaign's missions, feats and difficulties, from `assets/campaign.toml`.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::LazyLock;

use anyhow::Context;
use serde::Deserialize;

use super::mission::{self, Mission, Options};
use super::{assets, text};
use crate::sim::{Difficulty, Goal, Posting, Scenario, Team, Tick, ticks};

static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(|| {
    text::parse_toml(include_bytes!("../../assets/campaign.toml")).expect("the built-in campaign")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Campaign {
    difficulties: BTreeMap<Difficulty, Handicap>,
    missions: Vec<Entry>,
}

/// What a difficulty multiplies a mission's numbers by.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handicap {
    pub squad_health: f32,
    pub enemy_health: f32,
    pub time: f32,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    pub idea: String,
    par_s: f32,
    pub feat: Feat,
    /// Whether it is another battle each time.
    #[serde(default)]
    pub fresh_seed: bool,
}

#[derive(Debug, PartialEq, Deserialize)]
pub struct Feat {
    pub text: String,
    #[serde(flatten)]
    pub rule: Rule,
}

/// What must hold at the moment of victory. Units go by their names in the mission.
#[derive(Debug, PartialEq, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Rule {
    Takes(usize),
    Destroy(Vec<String>),
    DestroyOnly(Vec<String>),
    Survive(Vec<String>),
    Unharmed(Vec<String>),
    Pilot(Vec<String>),
    Together { units: Vec<String>, within_s: f32 },
    SingleHanded { units: Vec<String>, by: String },
}

/// In the order in which they are meant to be played.
pub fn missions() -> &'static [Entry] {
    &CAMPAIGN.missions
}

pub fn entry(name: &str) -> Option<&'static Entry> {
    missions().iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
}

pub fn handicap(difficulty: Difficulty) -> Handicap {
    CAMPAIGN.difficulties[&difficulty]
}

impl Entry {
    /// Counted from 1.
    pub fn number(&self) -> usize {
        missions().iter().take_while(|entry| entry.name != self.name).count() + 1
    }

    pub fn following(&self) -> Option<&'static Self> {
        missions().get(self.number())
    }

    pub fn par(&self) -> Tick {
        Tick(ticks(self.par_s))
    }

    /// Its file as it is written, which is quick: nothing is generated or placed.
    pub fn outline(&self) -> Mission {
        text::parse_toml(assets::missions()[self.name.as_str()]).expect("a built-in mission")
    }

    /// Makes a scenario, fresh from its file, count as this mission.
    pub fn post(&self, scenario: &mut Scenario, difficulty: Difficulty) {
        apply_difficulty(scenario, difficulty);
        scenario.posting = Some(Posting { mission: self.name.clone(), difficulty });
    }
}

/// A battle of the campaign.
pub fn stage(name: &str, difficulty: Difficulty, options: &Options) -> anyhow::Result<Scenario> {
    let entry = entry(name).with_context(|| format!("{name:?} is not in the campaign"))?;
    let mut scenario = mission::load(entry.name.as_ref(), options)?;
    entry.post(&mut scenario, difficulty);
    Ok(scenario)
}

/// Any mission, built in or a file. One of the campaign's counts for it, unless it is moved to
/// another terrain.
pub fn load(name: &Path, difficulty: Difficulty, options: &Options) -> anyhow::Result<Scenario> {
    if let Some(entry) = name.to_str().and_then(entry).filter(|_| options.terrain.is_none()) {
        return stage(&entry.name, difficulty, options);
    }
    let mut scenario = mission::load(name, options)?;
    apply_difficulty(&mut scenario, difficulty);
    Ok(scenario)
}

/// To any scenario, once.
pub fn apply_difficulty(scenario: &mut Scenario, difficulty: Difficulty) {
    let Handicap { squad_health, enemy_health, time } = handicap(difficulty);
    let squad: Vec<_> = scenario.ids().filter(|&id| scenario.is_in_squad(id)).collect();
    let opening = scenario.opening;
    for id in scenario.ids() {
        let unit = &mut scenario.units[id.slot()];
        let is_armed_enemy = unit.team == Team::Red && !unit.weapons.is_empty();
        let share = match squad.binary_search(&id) {
            Ok(_) => squad_health,
            // Any other change would rewrite a history that the mission was built on.
            Err(_) if opening > Tick::START => continue,
            Err(_) if is_armed_enemy => enemy_health,
            Err(_) if unit.team == Team::Blue && unit.convoy => squad_health.max(1.0),
            Err(_) => continue,
        };
        unit.health = ((f32::from(unit.health) * share).round() as u16).max(1);
    }
    if scenario.objectives.iter().any(|objective| objective.goal != Goal::Protect) {
        let stretched =
            |end: Tick| opening + (f64::from(time) * f64::from(end.since(opening))) as u32;
        scenario.deadline = scenario.deadline.map(|end| stretched(end).min(Tick::LAST));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn health(scenario: &Scenario, name: &str) -> u16 {
        scenario.placement(scenario.unit_named(name).unwrap()).health
    }

    #[test]
    fn every_mission_loads_and_has_the_units_that_its_feat_names() {
        for entry in missions() {
            let scenario = stage(&entry.name, Difficulty::Hard, &Options::default()).unwrap();
            let names: Vec<_> = match &entry.feat.rule {
                Rule::Takes(_) => vec![],
                Rule::Destroy(units)
                | Rule::DestroyOnly(units)
                | Rule::Survive(units)
                | Rule::Unharmed(units)
                | Rule::Pilot(units)
                | Rule::Together { units, .. } => units.iter().collect(),
                Rule::SingleHanded { units, by } => units.iter().chain([by]).collect(),
            };
            for name in names {
                assert!(scenario.unit_named(name).is_some(), "{}: {name}", entry.name);
            }
            assert_eq!(entry.outline().title, scenario.title);
        }
    }

    #[test]
    fn a_difficulty_changes_the_squad_the_armed_enemies_and_a_deadline_that_loses() {
        let written = mission::load("tests/released/mission-2.toml".as_ref(), &Options::default());
        let written = written.unwrap();
        let at = |difficulty, prepare: fn(&mut Scenario)| {
            let mut scenario = written.clone();
            prepare(&mut scenario);
            apply_difficulty(&mut scenario, difficulty);
            let healths = ["blue-1", "pad", "blockade-1", "radar"].map(|n| health(&scenario, n));
            (healths, scenario.deadline.unwrap().to_string())
        };
        let pad = health(&written, "pad");
        assert_eq!(at(Difficulty::Normal, |_| {}), ([520, pad, 110, 260], "2:00".into()));
        assert_eq!(at(Difficulty::Easy, |_| {}), ([1040, pad, 110, 260], "2:30".into()));
        assert_eq!(at(Difficulty::Hard, |_| {}), ([364, pad, 132, 260], "2:00".into()));

        let late = |scenario: &mut Scenario| scenario.opening = Tick(ticks(60.0));
        assert_eq!(at(Difficulty::Easy, late).1, "2:15");
        assert_eq!(at(Difficulty::Hard, late).0[2], 110);
        let siege = |scenario: &mut Scenario| {
            scenario.objectives.iter_mut().for_each(|objective| objective.goal = Goal::Protect)
        };
        assert_eq!(at(Difficulty::Easy, siege).1, "2:00");
    }

    #[test]
    fn only_the_built_in_mission_on_its_own_terrain_counts() {
        let counts = |name: &str, terrain: Option<&str>| {
            let options = Options { terrain: terrain.map(Into::into), ..Options::default() };
            load(name.as_ref(), Difficulty::Easy, &options).unwrap().posting.is_some()
        };
        assert!(counts("Two-Fronts", None));
        assert!(!counts("assets/missions/two-fronts.toml", None) && !counts("sandbox", None));
        assert!(!counts("two-fronts", Some("terrains/archipelago.png")));
    }
}
