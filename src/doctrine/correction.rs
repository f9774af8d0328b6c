//! A word to a wingman in battle, turned into an example of the situation that it is in.

use glam::Vec3Swizzles;
use serde::{Deserialize, Serialize};

use super::{Audience, Doctrine, Example, Source};
use crate::sim::{Conduct, Context, Parameter, Scenario, Tactic, Training, UnitId, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Correction {
    Closer,
    Further,
    Higher,
    Lower,
    HoldFire,
    OpenFire,
    FallBack,
    PressOn,
}

impl Correction {
    /// What it would have this vehicle do instead of what it does now.
    pub fn example(
        self,
        scenario: &Scenario,
        world: &World,
        training: &Training,
        pupil: UnitId,
        audience: Audience,
    ) -> Example {
        let (unit, tuning) = (&world[pupil], &scenario.tuning);
        let target = unit.plan.target.filter(|&id| world[id].is_alive());
        let exact = Context::of(scenario, world, unit, target);
        // Not what comes and goes within seconds, or two corrections in a row would be put down to that.
        let damage = if exact.damage < tuning.teaching.damaged {
            0.0
        } else {
            (exact.damage * 10.0).floor() / 10.0
        };
        let context = Context { damage, enemies: 0, under_fire: false, ..exact };
        let conduct = Conduct::of(training.weights_for(scenario, pupil), &context);
        let is_in_formation = target.is_none() && matches!(unit.plan.tactic, Tactic::Follow(_));
        let distance = if is_in_formation { Parameter::Following } else { Parameter::Range };
        let leader = if let Tactic::Follow(id) = unit.plan.tactic { Some(id) } else { None };
        let apart_m =
            target.or(leader).map(|id| world[id].position.xz().distance(unit.position.xz()));
        let above_m = unit.position.y - scenario.terrain.surface(unit.position.xz());
        // From where it is, if it is already some way in that direction from where it means to be.
        let scaled = |parameter: Parameter, by: f32| {
            let meant = conduct.value(parameter, tuning);
            let from = match parameter {
                Parameter::Height if conduct.taught(parameter, tuning).is_none() => above_m,
                Parameter::Height => meant,
                _ => apart_m.unwrap_or(meant).clamp(meant.min(meant * by), meant.max(meant * by)),
            };
            (parameter, parameter.tidy(from * by))
        };
        let factor = tuning.teaching.correction_factor;
        let wanted = match self {
            Self::Closer => scaled(distance, 1.0 / factor),
            Self::Further => scaled(distance, factor),
            Self::Higher => scaled(Parameter::Height, factor),
            Self::Lower => scaled(Parameter::Height, 1.0 / factor),
            Self::HoldFire | Self::OpenFire => (Parameter::Fire, f32::from(self == Self::OpenFire)),
            Self::FallBack | Self::PressOn => {
                (Parameter::Retreat, f32::from(self == Self::FallBack))
            }
        };

        Example { audience, source: Source::Correction, context, wanted: [wanted].into() }
    }
}

impl Doctrine {
    pub fn with(mut self, examples: Vec<Example>) -> Self {
        examples.into_iter().for_each(|example| self.learn(example));
        self
    }

    /// One example alone would hold always. But whoever calls back a damaged wingman means it for
    /// the damage, so that comes with its opposite for a sound one.
    pub fn learn(&mut self, example: Example) {
        if example.source == Source::Correction
            && example.wanted.get(&Parameter::Retreat) == Some(&1.0)
            && example.context.damage > 0.0
        {
            let context = Context { damage: 0.0, ..example.context };
            self.insist(Example {
                context,
                wanted: [(Parameter::Retreat, 0.0)].into(),
                ..example.clone()
            });
        }
        self.insist(example);
    }
}

impl Parameter {
    /// Within its limits, and round enough to be said.
    pub fn tidy(self, value: f32) -> f32 {
        let steps_per_unit = match self {
            Self::Range => 0.1,
            Self::Height | Self::Following => 0.2,
            Self::Speed => 20.0,
            Self::Seekers | Self::Retreat | Self::Share | Self::Fire => 1.0,
        };
        let rounded = (value * steps_per_unit).round() / steps_per_unit;
        self.limit(if self == Self::Speed { rounded } else { rounded.round() })
    }
}
