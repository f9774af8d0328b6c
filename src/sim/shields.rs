//! While any of a team's generators stands, its shielded units take no harm, and a generator that
//! has fallen is rebuilt. So they must all fall together. A unit may also be *covered* by any
//! others, which shields it until they are destroyed.

use super::{Event, Scenario, Service, Team, Tick, UnitId, World, redeploy, ticks};

impl Scenario {
    /// How long a generator lies before another rebuilds it; `None` for any other unit.
    pub fn rebuild_ticks(&self, id: UnitId) -> Option<u32> {
        match self.kind(id).service {
            Some(Service::Shield { rebuild_s }) => Some(ticks(rebuild_s)),
            _ => None,
        }
    }

    pub fn generators(&self, team: Team) -> impl Iterator<Item = UnitId> {
        self.providing(is_shield).filter(move |&id| self.team(id) == team)
    }
}

impl World {
    pub fn has_shield(&self, scenario: &Scenario, id: UnitId) -> bool {
        let placement = scenario.placement(id);
        placement.shielded && self.shields[placement.team as usize]
            || placement.covered_by.iter().any(|&cover| !self[cover].is_destroyed())
    }

    /// Whether shots cannot harm the unit.
    pub fn is_immune(&self, scenario: &Scenario, id: UnitId) -> bool {
        self.has_shield(scenario, id) || scenario.is_gate(id) || scenario.is_frame(id)
    }

    /// When a fallen generator will stand again, unless the others fall first.
    pub fn rebuilt_at(&self, scenario: &Scenario, id: UnitId) -> Option<Tick> {
        let is_due = !self[id].is_alive() && self.shields[scenario.team(id) as usize];
        Some(self[id].hurt.filter(|_| is_due)?.0 + scenario.rebuild_ticks(id)?)
    }
}

fn is_shield(service: &Service) -> bool {
    matches!(service, Service::Shield { .. })
}

/// For each team, whether a generator stands.
pub fn standing(scenario: &Scenario, world: &World) -> [bool; 2] {
    let mut standing = [false; 2];
    for id in scenario.providing(is_shield) {
        standing[scenario.team(id) as usize] |= world[id].is_alive();
    }
    standing
}

pub fn hold(scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) {
    world.shields = standing(scenario, world);
    if world.shields == [false; 2] {
        return;
    }
    let now = world.tick;
    for id in scenario.providing(is_shield) {
        if world.rebuilt_at(scenario, id).is_some_and(|tick| tick <= now) {
            redeploy::deploy(scenario, &mut world[id], now, events);
        }
    }
}
