//! What never changes in a battle.

use std::sync::OnceLock;

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::survey::Survey;
use super::weapons::MAX_WEAPONS;
use super::{
    Kind, KindId, Objective, Profile, Prompt, RivalRules, Team, ThingId, ThingPlacement, Tick,
    TimeRules, Trigger, Tuning, TurnRules, UnitId, Weapon, WeaponId, World,
};
use crate::ground::{Biome, Volume};
use crate::terrain::Terrain;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scenario {
    pub title: String,
    pub briefing: String,
    pub seed: u64,
    pub replay: Replay,
    pub terrain: Terrain,
    /// The caves, rocks and walls.
    #[serde(default)]
    pub volume: Volume,
    /// Whoever changes the terrain, the volume, the biome or the units must empty this.
    #[serde(skip)]
    pub survey: OnceLock<Survey>,
    pub tuning: Tuning,
    pub units: Vec<Placement>,
    /// With no objectives, the battle never ends.
    pub objectives: Vec<Objective>,
    pub deadline: Option<Tick>,
    /// How long the destroyed wait before they return, if they do.
    pub redeploy_ticks: Option<u32>,
    pub prompts: Vec<Prompt>,
    /// From the gentlest to the whole answer. The rules never read them.
    #[serde(default)]
    pub hints: Vec<String>,
    /// The time of day affects only rendering.
    #[serde(default)]
    pub daylight: Daylight,
    #[serde(default)]
    pub biome: Biome,
    #[serde(default)]
    pub places: Vec<Place>,
    #[serde(default)]
    pub things: Vec<ThingPlacement>,
    #[serde(default)]
    pub triggers: Vec<Trigger>,
    /// The tick at which the player arrives. Earlier ticks can be previewed, but not travelled to.
    #[serde(default)]
    pub opening: Tick,
    /// The battle's place in the campaign, which affects only medals.
    #[serde(default)]
    #[serde(rename = "posting")]
    pub campaign_slot: Option<CampaignSlot>,
    /// What the squad was taught before the battle.
    #[serde(default)]
    pub doctrine: Vec<Profile>,
    #[serde(default)]
    pub time: TimeRules,
    /// The teams that have players: one, or both in a duel. A save from before format 5 has none
    /// until it is migrated.
    #[serde(default)]
    pub player_teams: Vec<Team>,
    /// The control points that decide a duel.
    #[serde(default)]
    pub points: Vec<Place>,
    /// If set, two players take turns until the deadline.
    #[serde(default)]
    #[serde(rename = "terms")]
    pub turn_rules: Option<TurnRules>,
    #[serde(default)]
    pub rival: Option<RivalRules>,
    /// No order gets through.
    #[serde(default)]
    pub is_jammed: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Named {
    Unit(UnitId),
    Thing(ThingId),
    Place(usize),
    Wormhole(usize),
}

impl Named {
    pub fn unit(self) -> Option<UnitId> {
        if let Self::Unit(id) = self { Some(id) } else { None }
    }

    pub fn position(self, scenario: &Scenario, world: &World) -> Vec3 {
        match self {
            Self::Unit(id) => world[id].position,
            Self::Thing(id) => world[id].position,
            Self::Wormhole(n) => scenario.time.wormholes[n].at,
            Self::Place(n) => scenario.ground(world).open_air(scenario.places[n].at),
        }
    }
}

/// Which battle of the campaign this is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CampaignSlot {
    pub mission: String,
    pub difficulty: Difficulty,
    /// How many times the mission had been reworked.
    #[serde(default)]
    pub revision: u8,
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

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Daylight {
    Dawn,
    #[default]
    Noon,
    Dusk,
    Night,
    Storm,
}

/// How a take plays in a past that has changed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Replay {
    /// The take keeps to its route and its targets.
    #[default]
    Intent,
    /// The take's controls play as they were recorded.
    Exact,
}

/// A unit as the scenario places it at the start.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Placement {
    pub name: String,
    /// The name that the player sees.
    pub label: String,
    pub kind: KindId,
    pub team: Team,
    pub position: Vec3,
    pub heading: f32,
    pub health: u16,
    /// They are stored in place, as every tick reads them.
    pub weapons: SmallVec<[WeaponId; MAX_WEAPONS]>,
    /// The loop that the unit's autopilot patrols. Never empty.
    pub route: Vec<Vec2>,
    /// The enemy that the unit's autopilot was sent to destroy. The route then leads there, and is
    /// run once.
    pub raids: Option<UnitId>,
    /// The building in which the unit waits until it is launched.
    #[serde(default)]
    pub hangar: Option<UnitId>,
    /// The unit is absent until a trigger deploys it.
    #[serde(default)]
    pub waits: bool,
    /// The unit runs its route once, whatever happens, and the player cannot pilot it.
    #[serde(default)]
    pub convoy: bool,
    /// The unit takes no harm while one of its team's generators stands.
    #[serde(default)]
    pub shielded: bool,
    /// How far from its route the autopilot will chase or follow. Overrides the tuning's `leash_m`.
    #[serde(default)]
    pub leash_m: Option<f32>,
    /// The original vehicle, if this unit is its copy from a wormhole. Echoes come after all other
    /// units, sorted by this field.
    #[serde(default)]
    pub echo_of: Option<UnitId>,
    /// The boss that the unit rides on.
    #[serde(default)]
    pub part_of: Option<UnitId>,
    /// The unit takes no harm until all of these are destroyed.
    #[serde(default)]
    pub covered_by: Vec<UnitId>,
}

impl Placement {
    /// Whether the unit is absent until a hangar or a trigger sends it out.
    pub fn is_reserve(&self) -> bool {
        self.hangar.is_some() || self.waits
    }
}

impl Scenario {
    /// A scenario with no units yet.
    pub fn empty(terrain: Terrain, tuning: Tuning) -> Self {
        Self {
            title: String::new(),
            briefing: String::new(),
            seed: 1,
            replay: Replay::Intent,
            terrain,
            volume: Volume::default(),
            survey: OnceLock::new(),
            tuning,
            units: Vec::new(),
            objectives: Vec::new(),
            deadline: None,
            redeploy_ticks: None,
            prompts: Vec::new(),
            hints: Vec::new(),
            daylight: Daylight::Noon,
            biome: Biome::Tropical,
            places: Vec::new(),
            things: Vec::new(),
            triggers: Vec::new(),
            opening: Tick::START,
            campaign_slot: None,
            doctrine: Vec::new(),
            time: TimeRules::default(),
            player_teams: vec![Team::Blue],
            points: Vec::new(),
            turn_rules: None,
            rival: None,
            is_jammed: false,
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

    pub fn is_duel(&self) -> bool {
        self.player_teams.len() > 1
    }

    /// The tick at which a looping battle wraps round.
    pub fn wraps_at(&self) -> Option<Tick> {
        self.time.wrap_ticks.map(|ticks| self.opening + ticks)
    }

    /// The vehicles that a player commands, without their echoes. In a duel, those of both sides.
    pub fn squad(&self) -> impl Iterator<Item = UnitId> {
        self.ids().filter(|&id| self.is_in_squad(id) && self.placement(id).echo_of.is_none())
    }

    pub fn is_in_squad(&self, id: UnitId) -> bool {
        self.player_teams.contains(&self.team(id)) && self.can_be_piloted(id)
    }

    pub fn can_be_piloted(&self, id: UnitId) -> bool {
        self.kind(id).is_vehicle() && !self.placement(id).convoy
    }

    /// Whether `id` is a teammate of `of` that no player commands.
    pub fn is_ally(&self, id: UnitId, of: UnitId) -> bool {
        id != of && self.team(id) == self.team(of) && !self.is_in_squad(id)
    }

    /// Whether the unit is on the map at tick 0.
    pub fn is_there_at_first(&self, id: UnitId) -> bool {
        !(self.placement(id).is_reserve() || self.opening > Tick::START && self.is_in_squad(id))
    }

    pub fn thing(&self, id: ThingId) -> &ThingPlacement {
        &self.things[id.slot()]
    }

    pub fn thing_ids(&self) -> impl Iterator<Item = ThingId> + use<> {
        (0..self.things.len() as u8).map(ThingId)
    }

    /// Looks up a unit, thing, place or wormhole by name, ignoring letter case.
    pub fn named(&self, name: &str) -> Option<Named> {
        let is_it = |other: &str| other.eq_ignore_ascii_case(name);
        (self.ids().find(|&id| is_it(&self.placement(id).name)).map(Named::Unit))
            .or_else(|| self.thing_ids().find(|&id| is_it(&self.thing(id).name)).map(Named::Thing))
            .or_else(|| self.places.iter().position(|place| is_it(&place.name)).map(Named::Place))
            .or_else(|| {
                self.time.wormholes.iter().position(|it| is_it(&it.name)).map(Named::Wormhole)
            })
    }
}
