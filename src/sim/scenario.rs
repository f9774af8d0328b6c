//! What never changes in a battle.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Kind, KindId, Team, Tick, Tuning, UnitId, Weapon, WeaponId};
use crate::terrain::Terrain;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub title: String,
    pub briefing: String,
    pub seed: u64,
    pub replay: Replay,
    pub terrain: Terrain,
    pub tuning: Tuning,
    pub units: Vec<Placement>,
    /// With none, the battle never ends.
    pub objectives: Vec<Objective>,
    pub deadline: Option<Tick>,
    /// How long the destroyed wait before they return, if they do.
    pub redeploy_ticks: Option<u32>,
    pub prompts: Vec<Prompt>,
    /// Only the picture heeds it.
    #[serde(default)]
    pub daylight: Daylight,
    #[serde(default)]
    pub places: Vec<Place>,
    /// When the player arrives. What is earlier can be previewed, and never travelled to.
    #[serde(default)]
    pub opening: Tick,
    /// Only medals heed it.
    #[serde(default)]
    pub posting: Option<Posting>,
}

/// Which battle of the campaign this is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Posting {
    pub mission: String,
    pub difficulty: Difficulty,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Difficulty {
    Easy,
    #[default]
    Normal,
    Hard,
}

/// A spot that is labelled on screen, and that an objective can send vehicles to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub name: String,
    pub at: Vec2,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Daylight {
    Dawn,
    #[default]
    Noon,
    Dusk,
}

/// How a take plays in a past that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Replay {
    /// It keeps to its route and its targets.
    #[default]
    Intent,
    /// Its controls play as they were recorded.
    Exact,
}

/// A unit at the start.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Placement {
    pub name: String,
    /// What the player sees it called.
    pub label: String,
    pub kind: KindId,
    pub team: Team,
    pub position: Vec3,
    pub heading: f32,
    pub health: u16,
    pub weapons: Vec<WeaponId>,
    /// The loop that its autopilot patrols. Never empty.
    pub route: Vec<Vec2>,
    /// What its autopilot was sent to destroy. The route then leads there, and is run once.
    pub raids: Option<UnitId>,
    /// The building in which it waits until it is launched.
    #[serde(default)]
    pub hangar: Option<UnitId>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Objective {
    pub text: String,
    pub goal: Goal,
    pub units: Vec<UnitId>,
    #[serde(default)]
    pub place: Option<Vec2>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Goal {
    /// Done when all are destroyed.
    Destroy,
    /// Failed when any is.
    Protect,
    /// Done when any gets to the place.
    Reach,
}

/// A line of coaching, shown from when any of `after` has happened until `until` has.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Prompt {
    pub text: String,
    #[serde(default)]
    pub after: Vec<Cue>,
    pub until: Cue,
}

/// Something a player has done or seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Cue {
    Moved,
    Fired,
    ChangedWeapon,
    /// Fired while moving sideways.
    Strafed,
    ObjectiveDone,
    /// Something that must be protected was hit.
    WardHit,
    Lost,
    /// Took the thumb at least half way to the start.
    DraggedBack,
    /// Then chose another vehicle.
    DraggedDown,
    /// Travelled back into another vehicle.
    Travelled,
    /// Fired after that.
    LayerFired,
}

impl Scenario {
    /// With nobody on it yet.
    pub fn empty(terrain: Terrain, tuning: Tuning) -> Self {
        Self {
            title: String::new(),
            briefing: String::new(),
            seed: 1,
            replay: Replay::Intent,
            terrain,
            tuning,
            units: Vec::new(),
            objectives: Vec::new(),
            deadline: None,
            redeploy_ticks: None,
            prompts: Vec::new(),
            daylight: Daylight::Noon,
            places: Vec::new(),
            opening: Tick::START,
            posting: None,
        }
    }

    pub fn placement(&self, unit: UnitId) -> &Placement {
        &self.units[unit.slot()]
    }

    pub fn kind(&self, unit: UnitId) -> &Kind {
        &self.tuning.kinds[usize::from(self.placement(unit).kind.0)]
    }

    pub fn team(&self, unit: UnitId) -> Team {
        self.placement(unit).team
    }

    pub fn weapon(&self, weapon: WeaponId) -> &Weapon {
        &self.tuning.weapons[usize::from(weapon.0)]
    }

    /// The weapon at a position in a unit's own list.
    pub fn weapon_of(&self, unit: UnitId, position: u8) -> Option<&Weapon> {
        self.placement(unit).weapons.get(usize::from(position)).map(|&id| self.weapon(id))
    }

    pub fn weapons_of(&self, unit: UnitId) -> impl Iterator<Item = &Weapon> {
        self.placement(unit).weapons.iter().map(|&id| self.weapon(id))
    }

    pub fn ids(&self) -> impl Iterator<Item = UnitId> + use<> {
        (0..self.units.len() as u16).map(UnitId)
    }

    pub fn unit_named(&self, name: &str) -> Option<UnitId> {
        self.ids().find(|&id| self.placement(id).name == name)
    }

    /// The vehicles that the player commands.
    pub fn squad(&self) -> impl Iterator<Item = UnitId> {
        self.ids().filter(|&id| self.team(id) == Team::Blue && self.kind(id).is_vehicle())
    }
}
