//! A mission's things, objectives and triggers, which mention each other and its units by name.

use anyhow::{Context, bail, ensure};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::stage::amount;
use super::{Mission, is_default};
use crate::sim::{Condition, Goal, Objective, ThingId, ThingKind, ThingPlacement, Trigger, UnitId};

/// How near a unit must come to a trigger's spot, unless the trigger gives `within_m`.
pub const USUAL_WITHIN_M: f32 = 200.0;

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ThingEntry {
    pub name: String,
    pub label: Option<String>,
    pub sort: ThingKind,
    /// A thing has either `at` or `held_by`.
    pub at: Option<Vec2>,
    pub held_by: Option<String>,
    pub opens: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub hidden: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traded: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ObjectiveEntry {
    pub text: String,
    pub goal: Goal,
    #[serde(default, skip_serializing_if = "is_default")]
    pub units: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub things: Vec<String>,
    /// The name of the place that the objective's units or things must get to.
    pub place: Option<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub spare: u8,
    #[serde(default, skip_serializing_if = "is_default")]
    pub follows: bool,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct TriggerEntry {
    pub when: When,
    /// The units or things that the trigger watches.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Vec<String>,
    pub at: Option<Vec2>,
    pub within_m: Option<f32>,
    pub delay_s: Option<f32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub say: String,
    #[serde(default, skip_serializing_if = "is_default")]
    pub deploy: Vec<String>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub send: Vec<String>,
    pub to: Option<Vec2>,
}

/// See [`Condition`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum When {
    #[default]
    Start,
    Destroyed,
    Hit,
    Reached,
    Taken,
    Opened,
}

impl Mission {
    pub(super) fn unit(&self, name: &str) -> anyhow::Result<UnitId> {
        let slot = self.units.iter().position(|unit| unit.name.eq_ignore_ascii_case(name));
        Ok(UnitId(slot.with_context(|| format!("no unit is named {name:?}"))? as u16))
    }

    pub(super) fn units(&self, names: &[String]) -> anyhow::Result<Vec<UnitId>> {
        names.iter().map(|name| self.unit(name)).collect()
    }

    fn things(&self, names: &[String]) -> anyhow::Result<Vec<ThingId>> {
        let find = |name: &String| {
            let slot = self.things.iter().position(|thing| thing.name.eq_ignore_ascii_case(name));
            Ok(ThingId(slot.with_context(|| format!("no thing is named {name:?}"))? as u8))
        };
        names.iter().map(find).collect()
    }
}

impl ThingEntry {
    pub fn stage(&self, mission: &Mission) -> anyhow::Result<ThingPlacement> {
        let unit = |name: &Option<String>| name.as_ref().map(|name| mission.unit(name)).transpose();
        let held_by = unit(&self.held_by)?;
        let at = match (self.at, held_by) {
            (Some(at), None) => at,
            (None, Some(holder)) => mission.units[holder.slot()].at,
            _ => bail!("it has either `at` or `held_by`"),
        };
        Ok(ThingPlacement {
            name: self.name.clone(),
            label: self.label.clone().unwrap_or_else(|| self.name.clone()),
            sort: self.sort,
            at,
            held_by,
            opens: unit(&self.opens)?,
            hidden: self.hidden,
            traded: self.traded,
            echo_of: None,
        })
    }
}

impl ObjectiveEntry {
    pub fn stage(&self, mission: &Mission) -> anyhow::Result<Objective> {
        let named = |name: &String| {
            let place = mission.places.iter().find(|place| place.name.eq_ignore_ascii_case(name));
            place.map(|place| place.at).with_context(|| format!("no place is named {name:?}"))
        };
        Ok(Objective {
            text: self.text.clone(),
            goal: self.goal,
            units: mission.units(&self.units)?,
            things: mission.things(&self.things)?,
            place: self.place.as_ref().map(named).transpose()?,
            spare: self.spare,
            follows: self.follows,
        })
    }
}

impl TriggerEntry {
    pub fn stage(&self, mission: &Mission) -> anyhow::Result<Trigger> {
        let units = || mission.units(&self.of);
        let when = match self.when {
            When::Start => Condition::Start,
            When::Destroyed => Condition::Destroyed(units()?),
            When::Hit => Condition::Hit(units()?),
            When::Opened => Condition::Opened(units()?),
            When::Taken => Condition::Taken(mission.things(&self.of)?),
            When::Reached => Condition::Reached {
                units: units()?,
                place: self.at.context("\"reached\" needs `at`, the spot to reach")?,
                within_m: self.within_m.unwrap_or(USUAL_WITHIN_M),
            },
        };
        ensure!(self.to.is_none() || !self.send.is_empty(), "it has `to`, but nobody to `send`");
        Ok(Trigger {
            when,
            delay_ticks: amount("delay_s", self.delay_s)?,
            say: self.say.clone(),
            deploy: mission.units(&self.deploy)?,
            send: mission.units(&self.send)?,
            to: self.to,
        })
    }
}
