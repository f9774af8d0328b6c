//! A mission's stored win: what a scripted pilot does in each take, as goals rather than inputs, so
//! that it survives changes of tuning.

use anyhow::{Context, ensure};
use glam::Vec2;
use serde::{Deserialize, Serialize};

use super::{OrderEntry, is_default};
use crate::sim::{MAX_ROWS, Named, Scenario, UnitId};

/// The longest that a stored win may last, counted from the opening.
pub const LONGEST_S: f32 = 600.0;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ScriptedTake {
    pub vehicle: String,
    /// Every time here is counted from the opening.
    #[serde(default, skip_serializing_if = "is_default")]
    pub from_s: f32,
    #[serde(default, skip_serializing_if = "is_default")]
    pub say: String,
    /// A thing whose changes of hands are previewed before the take begins.
    pub trace: Option<String>,
    /// These orders are given from the god view as the take begins.
    #[serde(default, skip_serializing_if = "is_default")]
    pub orders: Vec<OrderEntry>,
    pub steps: Vec<Step>,
    /// Whether the take goes on as a ghost if its vehicle is destroyed.
    #[serde(default, skip_serializing_if = "is_default")]
    pub ghost: bool,
    /// Whether the squad is taught to "fly like this" for the battle as the take ends.
    #[serde(default, skip_serializing_if = "is_default")]
    pub teaches: bool,
    /// The take is flown once the rival has answered a win. An `attack` that names nobody is then
    /// on the vehicle that the rival flew.
    #[serde(default, skip_serializing_if = "is_default")]
    pub answers: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Step {
    #[serde(rename = "do")]
    pub verb: Verb,
    /// The units or things that the step acts on.
    #[serde(default, skip_serializing_if = "is_default")]
    pub of: Vec<String>,
    /// The destination is either a name in `to` or a spot in `at`.
    pub to: Option<String>,
    pub at: Option<Vec2>,
    /// The spot from which an `attack` is made, in place of `range_m`.
    pub from: Option<Vec2>,
    /// The weapon that a `fire` step fires once. Any other step turns it on whatever it can harm.
    pub weapon: Option<String>,
    /// The step ends by this time, done or not.
    pub until_s: Option<f32>,
    /// An attack holds back its last blows until this time.
    pub strike_s: Option<f32>,
    pub range_m: Option<f32>,
    /// A `wait` circles its spot at this distance.
    pub circle_m: Option<f32>,
    pub height_m: Option<f32>,
    pub depth_m: Option<f32>,
    /// Whether the step's heights are from the lowest floor, under a roof.
    #[serde(default, skip_serializing_if = "is_default")]
    pub inside: bool,
    /// Whether the pilot fires only at what the step names.
    #[serde(default, skip_serializing_if = "is_default")]
    pub quiet: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    pub say: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    Attack,
    Go,
    #[default]
    Wait,
    Fetch,
    Give,
    Use,
    Drop,
    Enter,
    Fire,
    /// Holds the shield between the enemy in `of` and the teammate in `to`.
    Shield,
    /// Sets off the team's bombs once the enemy in `of` is by one.
    Detonate,
}

impl Verb {
    /// Whether a step with this verb names units in `of`, rather than things.
    pub fn is_about_units(self) -> bool {
        !matches!(self, Self::Fetch | Self::Give | Self::Use | Self::Drop)
    }
}

impl ScriptedTake {
    pub fn check(&self, scenario: &Scenario) -> anyhow::Result<()> {
        let Self { vehicle, from_s, trace, steps, .. } = self;
        ensure!(
            matches!(scenario.named(vehicle), Some(Named::Unit(id)) if scenario.is_in_squad(id)),
            "the player has no vehicle named {vehicle:?}"
        );
        ensure!((0.0..=LONGEST_S).contains(from_s), "from_s is from 0 to {LONGEST_S}");
        ensure!(steps.len() <= MAX_ROWS, "it has more than {MAX_ROWS} steps");
        ensure!(self.orders.len() <= MAX_ROWS, "it has more than {MAX_ROWS} orders");
        self.orders
            .iter()
            .try_for_each(|order| order.stage(scenario, scenario.opening).map(drop))?;
        if let Some(name) = trace {
            require_thing(scenario, name)?;
        }
        (1..).zip(steps).try_for_each(|(n, step)| step.check(scenario).context(format!("step {n}")))
    }
}

fn require_thing(scenario: &Scenario, name: &str) -> anyhow::Result<()> {
    ensure!(matches!(scenario.named(name), Some(Named::Thing(_))), "no thing is named {name:?}");
    Ok(())
}

pub(super) fn unit_named(scenario: &Scenario, name: &str) -> anyhow::Result<UnitId> {
    scenario.named(name).and_then(Named::unit).with_context(|| format!("no unit is named {name:?}"))
}

impl Step {
    fn check(&self, scenario: &Scenario) -> anyhow::Result<()> {
        let Self { verb, of, to, at, until_s, .. } = self;
        of.iter().try_for_each(|name| match verb.is_about_units() {
            true => unit_named(scenario, name).map(drop),
            false => require_thing(scenario, name),
        })?;
        let numbers =
            [*until_s, self.strike_s, self.range_m, self.circle_m, self.height_m, self.depth_m];
        ensure!(
            numbers.iter().flatten().all(|n| (0.0..=5000.0).contains(n)),
            "a number is out of range"
        );
        ensure!(at.iter().chain(&self.from).all(|&at| scenario.is_on_map(at)), "it is off the map");
        let weapon = self.weapon.as_ref().and_then(|name| scenario.tuning.weapon_named(name));
        ensure!(weapon.is_some() || *verb != Verb::Fire, "`fire` needs a known `weapon`");
        ensure!(weapon.is_some() == self.weapon.is_some(), "its `weapon` is unknown");
        match (verb, to) {
            (Verb::Enter, to) => {
                let named = to.as_ref().and_then(|name| scenario.named(name));
                ensure!(matches!(named, Some(Named::Wormhole(_))), "it needs `to`, a wormhole");
            }
            (Verb::Give | Verb::Shield, to) => {
                _ = unit_named(scenario, to.as_ref().context("it needs `to`")?)?
            }
            (_, Some(to)) => ensure!(scenario.named(to).is_some(), "nothing is named {to:?}"),
            (Verb::Go, None) => ensure!(at.is_some(), "it needs `to` or `at`"),
            (Verb::Wait, None) => ensure!(until_s.is_some(), "it needs `until_s`"),
            _ => {}
        }
        Ok(())
    }
}
