//! The campaign's missions, feats and difficulties, from `assets/campaign.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::mission::Mission;
use super::{assets, text};
use crate::sim::{Difficulty, Tick, ticks};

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
    /// The part of the campaign that the mission belongs to, counted from 1.
    pub act: u8,
    pub idea: String,
    par_s: f32,
    pub feat: Feat,
    /// Whether the mission gets a new seed each time that it is played.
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

/// The campaign's missions, in the order in which they are meant to be played.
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
    /// The mission's place in the campaign, counted from 1.
    pub fn number(&self) -> usize {
        missions().iter().take_while(|entry| entry.name != self.name).count() + 1
    }

    pub fn opens_its_act(&self) -> bool {
        missions().iter().find(|entry| entry.act == self.act) == Some(self)
    }

    pub fn following(&self) -> Option<&'static Self> {
        missions().get(self.number())
    }

    pub fn par(&self) -> Tick {
        Tick(ticks(self.par_s))
    }

    /// Parses the mission's file, which is quick because nothing is generated or placed.
    pub fn outline(&self) -> Mission {
        text::parse_toml(assets::missions()[self.name.as_str()]).expect("a built-in mission")
    }
}
