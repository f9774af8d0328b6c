//! Teaching: examples of what wingmen should do, and the weights that fit them.
//!
//! Nothing here reaches the world but those weights, so the solver need not give the same bits
//! everywhere.

mod correction;
mod imitation;
mod program;
mod solve;
mod solver;
#[cfg(test)]
mod tests;
mod words;

use std::collections::BTreeMap;

pub use correction::Correction;
pub use imitation::{TakeSample, imitate};
use serde::{Deserialize, Serialize};
pub use solve::{Clash, Fit};
pub use solver::Solver;

use crate::sim::{Context, Feature, Invalid, MOST_ENEMIES, Parameter};

pub const MAX_EXAMPLES: usize = 1000;
const MAX_PUPIL_BYTES: usize = 2000;
/// Two contexts are alike if their values differ by less than this in all.
const ALIKE: f32 = 0.3;

/// Whom an example applies to, from the widest scope. Each scope is fitted on top of those before
/// it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Scope {
    #[default]
    Team,
    /// The whole squad, until the battle ends.
    Battle,
    Wingman,
    /// One vehicle, until it has another order.
    Order,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Source {
    Take,
    Correction,
    /// Set up in the Doctrine screen.
    #[default]
    Drill,
}

/// Who is taught, and for how long.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Audience {
    pub scope: Scope,
    /// The vehicle's label, which identifies it from battle to battle. Empty for the whole squad.
    pub pupil: String,
}

/// A context, with the behaviour wanted in it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Example {
    pub audience: Audience,
    pub source: Source,
    pub context: Context,
    /// The wanted value of each parameter. A switch is 0 or 1.
    pub wanted: BTreeMap<Parameter, f32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Doctrine {
    /// Oldest first.
    pub examples: Vec<Example>,
}

impl Scope {
    pub const ALL: [Self; 4] = [Self::Order, Self::Battle, Self::Wingman, Self::Team];

    /// Whether examples in this scope outlast the battle.
    pub fn is_kept(self) -> bool {
        matches!(self, Self::Team | Self::Wingman)
    }

    pub fn is_personal(self) -> bool {
        matches!(self, Self::Wingman | Self::Order)
    }
}

impl Audience {
    pub fn new(scope: Scope, pupil: &str) -> Self {
        Self { scope, pupil: if scope.is_personal() { pupil.into() } else { String::new() } }
    }

    pub fn covers(&self, pupil: &str) -> bool {
        !self.scope.is_personal() || self.pupil == pupil
    }
}

fn unlikeness(a: &Context, b: &Context) -> f32 {
    Feature::all().map(|feature| (a.value(feature) - b.value(feature)).abs()).sum()
}

impl Example {
    pub fn check(&self) -> Result<(), Invalid> {
        let Self { audience, context, wanted, .. } = self;
        let stray = wanted.iter().find(|(parameter, value)| !parameter.limits().contains(value));
        let fault = match stray {
            Some((parameter, value)) => {
                let (least, most) = parameter.limits().into_inner();
                format!("{} is {value}, and must be from {least} to {most}", parameter.name())
            }
            None if wanted.is_empty() => "it asks for nothing".into(),
            None if !(0.0..=1.0).contains(&context.damage) => "damage is from 0 to 1".into(),
            None if context.enemies > MOST_ENEMIES => format!("enemies is at most {MOST_ENEMIES}"),
            None if audience.pupil.len() > MAX_PUPIL_BYTES => {
                "its wingman's name is too long".into()
            }
            None => return Ok(()),
        };
        Err(Invalid(fault))
    }
}

impl Doctrine {
    pub fn check(&self) -> Result<(), Invalid> {
        if self.examples.len() > MAX_EXAMPLES {
            return Err(Invalid(format!("a doctrine has at most {MAX_EXAMPLES} examples")));
        }
        (1..).zip(&self.examples).try_for_each(|(number, example)| {
            example.check().map_err(|why| Invalid(format!("example {number}: {why}")))
        })
    }

    /// The examples that outlast a battle.
    pub fn kept(&self) -> Self {
        let kept = self.examples.iter().filter(|example| example.audience.scope.is_kept());
        Self { examples: kept.cloned().collect() }
    }

    /// Adds an example, replacing what the same pupils were told in a similar context at its scope
    /// or a narrower one, which would otherwise outvote it. An example that outlasts the battle is
    /// never replaced by one that does not.
    pub fn add_overriding(&mut self, example: Example) {
        let Example { audience, source, context, wanted } = &example;
        // A wingman that falls back or holds fire soon loses its target, and the next correction
        // must still undo the first.
        let is_for_any_target =
            *source == Source::Correction && wanted.keys().all(|it| it.is_switch());
        self.examples.retain_mut(|old| {
            let is_rival = old.audience.scope >= audience.scope
                && audience.covers(&old.audience.pupil)
                && (audience.scope.is_kept() || !old.audience.scope.is_kept());
            let target = if is_for_any_target { context.target } else { old.context.target };
            if is_rival && unlikeness(&Context { target, ..old.context }, context) < ALIKE {
                old.wanted.retain(|parameter, _| !wanted.contains_key(parameter));
            }
            !old.wanted.is_empty()
        });
        self.examples.push(example);
    }
}
