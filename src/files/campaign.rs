//! The campaign's missions, story, feats and difficulties, from `assets/campaign.toml`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use serde::Deserialize;

use super::mission::Mission;
use super::{assets, text};
use crate::battle::Move;
use crate::sim::{Difficulty, Tick, ticks};

static CAMPAIGN: LazyLock<Campaign> = LazyLock::new(|| {
    text::parse_toml(include_bytes!("../../assets/campaign.toml")).expect("the built-in campaign")
});

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Campaign {
    difficulties: BTreeMap<Difficulty, Handicap>,
    rival: String,
    acts: Vec<Act>,
    missions: Vec<Entry>,
    voices: Vec<Voice>,
    ending: Vec<Memory>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Act {
    pub title: String,
}

/// Someone who speaks on the radio, in lines that begin with their name and a colon.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Voice {
    pub name: String,
    pub colour: [u8; 3],
}

/// A line of the ending, which is spoken over the player's own win of a mission.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Memory {
    pub mission: String,
    pub line: String,
}

/// What a difficulty multiplies a mission's numbers by.
#[derive(Clone, Copy, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Handicap {
    pub squad_health: f32,
    pub enemy_health: f32,
    pub time: f32,
    /// These three change how enemies fight: how well they lead a target, how long they rest between
    /// bursts, and how long they warn of a shot.
    pub lead: f32,
    pub rest: f32,
    pub warning: f32,
    /// It scales the time within which two blows ring a chord.
    pub chord: f32,
}

/// A mission's own numbers for a difficulty, in place of the usual ones.
#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
struct Adjustment {
    squad_health: Option<f32>,
    enemy_health: Option<f32>,
    time: Option<f32>,
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Entry {
    pub name: String,
    /// The part of the campaign that the mission belongs to, counted from 1.
    pub act: u8,
    /// How many times the mission has been reworked. A best time stands only in its own revision.
    #[serde(default)]
    pub revision: u8,
    /// Its place on the campaign's map, from 0 to 1 across and down.
    pub at: [f32; 2],
    /// What has happened when it is reached.
    pub story: String,
    #[serde(default)]
    hard: Adjustment,
    /// The answer to its puzzle, which is shown once it is won.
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
    Unpiloted(Vec<String>),
    With(Move),
    Without(Move),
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

/// `number` is counted from 1.
pub fn act(number: u8) -> &'static Act {
    &CAMPAIGN.acts[usize::from(number) - 1]
}

/// Who says a line, if it is one of the story's people.
pub fn voice_of(line: &str) -> Option<&'static Voice> {
    let (name, _) = line.split_once(": ")?;
    CAMPAIGN.voices.iter().find(|voice| voice.name == name)
}

/// What the story calls the rival.
pub fn rival() -> &'static str {
    &CAMPAIGN.rival
}

pub fn ending() -> &'static [Memory] {
    &CAMPAIGN.ending
}

impl Entry {
    pub fn handicap(&self, difficulty: Difficulty) -> Handicap {
        let usual = handicap(difficulty);
        let own = if difficulty == Difficulty::Hard { self.hard } else { Adjustment::default() };
        Handicap {
            squad_health: own.squad_health.unwrap_or(usual.squad_health),
            enemy_health: own.enemy_health.unwrap_or(usual.enemy_health),
            time: own.time.unwrap_or(usual.time),
            ..usual
        }
    }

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
