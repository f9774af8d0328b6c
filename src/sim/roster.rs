//! Which units a rule can apply to, so that the rule need not look at all the others in every tick.

use super::{Delivery, Kind, KindId, Motion, Scenario, Team, UnitId, Weapon};

/// What every tick reads of a unit's placement. Many of these share a cache line.
#[derive(Clone, Copy, Debug)]
pub(super) struct UnitSummary {
    pub kind: KindId,
    pub team: Team,
    pub is_echo: bool,
}

#[derive(Clone, Debug)]
pub(super) struct Roster {
    /// One for each unit.
    pub summaries: Vec<UnitSummary>,
    /// The radius of the largest unit.
    pub largest_m: f32,
    pub fliers: Vec<UnitId>,
    pub hulls: Vec<UnitId>,
    pub tanks: Vec<UnitId>,
    /// The buildings that have a service.
    pub providers: Vec<UnitId>,
    pub plated: Vec<UnitId>,
    pub bosses: Vec<UnitId>,
    pub parts: Vec<UnitId>,
    pub drones: Vec<UnitId>,
    pub shield_bearers: Vec<UnitId>,
    /// The vehicles that have a hook or a cable.
    pub linkers: Vec<UnitId>,
}

impl Roster {
    pub fn of(scenario: &Scenario) -> Self {
        let all = |is_it: &dyn Fn(UnitId) -> bool| scenario.ids().filter(|&id| is_it(id)).collect();
        let summaries = scenario.units.iter().map(|unit| UnitSummary {
            kind: unit.kind,
            team: unit.team,
            is_echo: unit.echo_of.is_some(),
        });
        Self {
            summaries: summaries.collect(),
            largest_m: scenario.ids().map(|id| scenario.kind(id).radius_m).fold(0.0, f32::max),
            fliers: all(&|id| scenario.kind(id).motion.flies()),
            hulls: all(&|id| scenario.kind(id).motion.hull().is_some()),
            tanks: all(&|id| matches!(scenario.kind(id).motion, Motion::Drives(_))),
            providers: all(&|id| scenario.kind(id).service.is_some()),
            plated: all(&|id| scenario.kind(id).plate.is_some()),
            bosses: all(&|id| scenario.kind(id).boss.is_some()),
            parts: all(&|id| scenario.placement(id).part_of.is_some()),
            drones: all(&|id| scenario.is_drone(id)),
            shield_bearers: all(&|id| {
                scenario.weapons_of(id).any(|weapon| weapon.delivery == Delivery::Shield)
            }),
            linkers: all(&|id| scenario.weapons_of(id).any(Weapon::makes_links)),
        }
    }
}

impl UnitSummary {
    pub fn kind(self, scenario: &Scenario) -> &Kind {
        &scenario.tuning.kinds[usize::from(self.kind.0)]
    }
}

impl Scenario {
    pub(super) fn roster(&self) -> &Roster {
        &self.survey().roster
    }
}
