//! How the squad's autopilots behave. Each parameter is its stock value plus weighted values of the
//! context, and the weights of every profile that covers a vehicle add up.
//!
//! Only weights are known here. Finding them is the `doctrine` folder's job.

mod context;

use std::ops::RangeInclusive;

pub use context::{Context, Feature, MOST_ENEMIES, TargetKind};
use serde::{Deserialize, Serialize};

use super::{Note, Scenario, Tick, Tuning, UnitId};

/// A switch is on above this.
pub const THRESHOLD: f32 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Parameter {
    /// The distance to keep from the target, in metres over the ground.
    Range,
    /// An aircraft's metres above the ground.
    Height,
    /// The distance in metres from the leader to the formation's first rank.
    Following,
    /// The share of its top speed at which a wingman attacks. Its patrol speed scales in
    /// proportion.
    Speed,
    Seekers,
    Retreat,
    /// When on, the wingman shoots at its leader's target.
    Share,
    /// When off, the wingman holds its fire.
    Fire,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Weight {
    pub parameter: Parameter,
    pub feature: Feature,
    pub amount: f32,
}

/// The weights for one scope: the squad, a vehicle, or a vehicle's current order.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    /// The vehicle covered, or `None` for the whole squad.
    pub vehicle: Option<UnitId>,
    /// The profile lasts only as long as the vehicle's current order.
    pub for_order: bool,
    pub weights: Vec<Weight>,
}

/// All that the squad has been taught.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Training {
    /// A later edition outranks an earlier one, wherever each lies on the timeline.
    pub edition: u32,
    pub profiles: Vec<Profile>,
}

/// A record on the timeline that replaces the squad's training.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lesson {
    pub tick: Tick,
    #[serde(rename = "schooling")]
    pub training: Training,
    /// The vehicles whose order profile begins with this lesson. Any other vehicle keeps its order
    /// profile only if that order still stands.
    pub fresh: Vec<UnitId>,
}

/// The parameter values that a set of weights gives in one context.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conduct {
    /// Each parameter's offset from its stock value, or `None` where nothing was taught.
    taught: [Option<f32>; Parameter::ALL.len()],
}

impl Parameter {
    pub const ALL: [Self; 8] = [
        Self::Range,
        Self::Height,
        Self::Following,
        Self::Speed,
        Self::Seekers,
        Self::Retreat,
        Self::Share,
        Self::Fire,
    ];

    pub fn is_switch(self) -> bool {
        self >= Self::Seekers
    }

    /// The parameter's value for an untaught autopilot.
    pub fn stock(self, tuning: &Tuning) -> f32 {
        match self {
            Self::Range => tuning.autopilot.standoff_m,
            Self::Height => tuning.wingmen.height_m,
            Self::Following => tuning.autopilot.spacing_m * tuning.wingmen.following_spacings,
            Self::Speed => tuning.wingmen.speed,
            Self::Seekers | Self::Share | Self::Fire => 1.0,
            Self::Retreat => 0.0,
        }
    }

    /// The range that the parameter is clamped to, whatever the weights.
    pub fn limits(self) -> RangeInclusive<f32> {
        match self {
            Self::Range => 60.0..=900.0,
            Self::Height => 20.0..=280.0,
            Self::Following => 20.0..=300.0,
            Self::Speed => 0.2..=1.0,
            Self::Seekers | Self::Retreat | Self::Share | Self::Fire => 0.0..=1.0,
        }
    }

    pub fn limit(self, value: f32) -> f32 {
        value.clamp(*self.limits().start(), *self.limits().end())
    }
}

impl Conduct {
    pub fn of<'a>(weights: impl IntoIterator<Item = &'a Weight>, context: &Context) -> Self {
        let mut conduct = Self::default();
        for weight in weights {
            *conduct.taught[weight.parameter as usize].get_or_insert(0.0) +=
                weight.amount * context.value(weight.feature);
        }
        conduct
    }

    /// The stock value plus the taught offset, before clamping to the limits.
    pub fn sum(&self, parameter: Parameter, tuning: &Tuning) -> f32 {
        parameter.stock(tuning) + self.taught[parameter as usize].unwrap_or(0.0)
    }

    pub fn value(&self, parameter: Parameter, tuning: &Tuning) -> f32 {
        parameter.limit(self.sum(parameter, tuning))
    }

    pub fn taught(&self, parameter: Parameter, tuning: &Tuning) -> Option<f32> {
        self.taught[parameter as usize].map(|_| self.value(parameter, tuning))
    }

    pub fn is_on(&self, switch: Parameter, tuning: &Tuning) -> bool {
        self.value(switch, tuning) > THRESHOLD
    }
}

impl Training {
    pub fn weights_for(
        &self,
        scenario: &Scenario,
        unit: UnitId,
    ) -> impl Iterator<Item = &Weight> + use<'_> {
        let profiles = if self.profiles.is_empty() || !scenario.is_in_squad(unit) {
            &[][..]
        } else {
            &*self.profiles
        };
        let covers = move |profile: &&Profile| profile.vehicle.is_none_or(|id| id == unit);
        profiles.iter().filter(covers).flat_map(|profile| &profile.weights)
    }

    pub fn bytes(&self) -> usize {
        self.profiles.iter().map(|it| size_of::<Profile>() + size_of_val(&*it.weights)).sum()
    }

    /// The vehicles that have a profile for their order.
    pub fn under_orders(&self) -> impl Iterator<Item = UnitId> {
        self.profiles
            .iter()
            .filter(|profile| profile.for_order)
            .filter_map(|profile| profile.vehicle)
    }

    pub fn apply(&mut self, note: &Note) {
        let for_order = |profile: &Profile| profile.vehicle.filter(|_| profile.for_order);
        match note {
            Note::Order(order) if !order.style.queued => {
                self.profiles
                    .retain(|it| for_order(it).is_none_or(|id| !order.vehicles.contains(&id)));
            }
            Note::Lesson(Lesson { training, fresh, .. }) if training.edition > self.edition => {
                let standing: Vec<_> = self.under_orders().chain(fresh.iter().copied()).collect();
                self.clone_from(training);
                self.profiles.retain(|it| for_order(it).is_none_or(|id| standing.contains(&id)));
            }
            _ => {}
        }
    }
}
