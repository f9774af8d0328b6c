//! A mission's wormholes, portals and tokens of time fuel.

use anyhow::ensure;
use glam::{Vec2, Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::stage::{amount, duration, each};
use super::{Mission, is_default};
use crate::sim::{Tick, TimeRules, Token, Wormhole};
use crate::terrain::Terrain;

/// The default height of an entrance or a token above the ground or the sea. Whatever drives or
/// sails reaches this, and so does a low helicopter.
pub const USUAL_LIFT_M: f32 = 15.0;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct WormholeEntry {
    pub name: String,
    pub at: Vec2,
    pub height_m: Option<f32>,
    /// The far side, if it is elsewhere.
    pub to: Option<Vec2>,
    pub to_height_m: Option<f32>,
    /// A wormhole has at most one of `back_s` and `ahead_s`.
    pub back_s: Option<f32>,
    pub ahead_s: Option<f32>,
    /// The wormhole opens at `from_s` and shuts at `until_s`.
    pub from_s: Option<f32>,
    pub until_s: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub only_shows: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TokenEntry {
    pub at: Vec2,
    pub height_m: Option<f32>,
    pub fuel_s: f32,
}

fn spot(terrain: &Terrain, at: Vec2, height_m: Option<f32>) -> anyhow::Result<Vec3> {
    ensure!(at.is_finite(), "it is off the map");
    ensure!(height_m.is_none_or(|m| m.abs() <= 300.0), "a height is from -300 to 300");
    Ok(at.extend(terrain.surface(at) + height_m.unwrap_or(USUAL_LIFT_M)).xzy())
}

impl WormholeEntry {
    pub fn stage(&self, terrain: &Terrain) -> anyhow::Result<Wormhole> {
        let back = amount("back_s", self.back_s)?;
        let ahead = amount("ahead_s", self.ahead_s)?;
        ensure!(back == 0 || ahead == 0, "it has `back_s` or `ahead_s`, not both");
        let shuts = duration("until_s", self.until_s)?.map_or(Tick::LAST, Tick);
        Ok(Wormhole {
            name: self.name.clone(),
            at: spot(terrain, self.at, self.height_m)?,
            to: spot(terrain, self.to.unwrap_or(self.at), self.to_height_m.or(self.height_m))?,
            shift: ahead as i32 - back as i32,
            open: Tick(amount("from_s", self.from_s)?)..shuts,
            only_shows: self.only_shows,
        })
    }
}

impl TokenEntry {
    pub fn stage(&self, terrain: &Terrain) -> anyhow::Result<Token> {
        Ok(Token {
            at: spot(terrain, self.at, self.height_m)?,
            fuel: amount("fuel_s", Some(self.fuel_s))?,
        })
    }
}

impl Mission {
    pub(super) fn time_rules(&self, terrain: &Terrain) -> anyhow::Result<TimeRules> {
        Ok(TimeRules {
            wormholes: each("wormhole", &self.wormholes, |entry| entry.stage(terrain))?,
            tokens: each("token", &self.tokens, |entry| entry.stage(terrain))?,
            fuel: amount("fuel_s", self.fuel_s)?,
            slider_cost: self.slider_cost.unwrap_or(0.0),
            wrap_ticks: duration("wrap_s", self.wrap_s)?,
        })
    }
}
