//! A correction given to a wingman in battle, turned into an example for its current situation.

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
    /// The example that tells `pupil` to change what it is doing now.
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
        // Short-lived features are left out, or two corrections in a row would be attributed to
        // them.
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
        let above_m = unit.position.y - scenario.unbroken_ground().surface(unit.position);
        // Scaling starts from the actual value if that has already drifted in the requested
        // direction.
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
        for example in examples {
            self.learn(example);
        }
        self
    }

    /// Adds an example. A lone example would apply in every context, but a player who calls back a
    /// damaged wingman does so because of the damage. Such a correction therefore also adds its
    /// opposite for an undamaged wingman.
    pub fn learn(&mut self, example: Example) {
        if example.source == Source::Correction
            && example.wanted.get(&Parameter::Retreat) == Some(&1.0)
            && example.context.damage > 0.0
        {
            let context = Context { damage: 0.0, ..example.context };
            self.add_overriding(Example {
                context,
                wanted: [(Parameter::Retreat, 0.0)].into(),
                ..example.clone()
            });
        }
        self.add_overriding(example);
    }
}

impl Parameter {
    /// Clamps a value to the parameter's limits, and rounds it to a number that reads well.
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
