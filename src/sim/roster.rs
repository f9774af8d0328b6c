//! Which units a rule can apply to, so that the rule need not look at all the others in every tick.

use super::{Delivery, Scenario, UnitId, Weapon};

#[derive(Clone, Debug)]
pub(super) struct Roster {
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
        Self {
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

impl Scenario {
    pub(super) fn roster(&self) -> &Roster {
        &self.survey().roster
    }
}
