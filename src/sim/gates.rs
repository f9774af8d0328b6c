//! A gate bars the way of every hull, from its tower to the end of its route, until a key is used.

use glam::{Vec2, Vec3Swizzles};

use super::{Scenario, Service, Tick, Unit, UnitId, Whereabouts, World};

const THICKNESS_M: f32 = 2.0;

impl Scenario {
    pub fn is_gate(&self, id: UnitId) -> bool {
        matches!(self.kind(id).service, Some(Service::Gate))
    }

    /// The two ends of a gate.
    pub fn span(&self, gate: UnitId) -> [Vec2; 2] {
        let placement = self.placement(gate);
        [placement.position.xz(), placement.route[placement.route.len() - 1]]
    }
}

impl World {
    /// When a gate was opened, if it has been.
    pub fn opened(&self, scenario: &Scenario, gate: UnitId) -> Option<Tick> {
        let keys = self.things().filter(|(key, state)| {
            state.whereabouts == Whereabouts::Used && scenario.thing(*key).opens == Some(gate)
        });
        keys.map(|(_, state)| state.since).min()
    }
}

pub fn nearest_point(scenario: &Scenario, gate: UnitId, to: Vec2) -> Vec2 {
    let [from, end] = scenario.span(gate);
    let (along, length_m) = (end - from).normalize_and_length();
    from + along * (to - from).dot(along).clamp(0.0, length_m)
}

pub fn bar_the_way(scenario: &Scenario, world: &mut World) {
    let is_barred =
        |unit: &&mut Unit| scenario.kind(unit.id).motion.hull().is_some() && !unit.is_slung();
    for gate in scenario.providing(|service| matches!(service, Service::Gate)) {
        if !world[gate].is_alive() || world.opened(scenario, gate).is_some() {
            continue;
        }
        for unit in world.living_mut().filter(is_barred) {
            let at = unit.position.xz();
            let (away, gap_m) = (at - nearest_point(scenario, gate, at)).normalize_and_length();
            let away = away.extend(0.0).xzy();
            let depth_m = scenario.kind(unit.id).radius_m + THICKNESS_M - gap_m;
            if depth_m > 0.0 {
                unit.position += away * depth_m;
                unit.clear_ticks = 0;
                if unit.velocity.dot(away) < 0.0 {
                    unit.velocity = unit.velocity.reject_from_normalized(away);
                }
            }
        }
    }
}

/// Whether a shut gate lies across a hull's course, nearer than it can stop in comfort.
pub fn is_ahead(scenario: &Scenario, world: &World, unit: &Unit, velocity: Vec2) -> bool {
    let at = unit.position.xz();
    let is_ahead = |gate| {
        let towards = nearest_point(scenario, gate, at) - at;
        let stopping_m = scenario.kind(unit.id).radius_m * 3.0 + unit.velocity.length() * 2.0;
        towards.length() < stopping_m
            && towards.normalize_or_zero().dot(velocity.normalize_or_zero()) > 0.5
            && world[gate].is_alive()
            && world.opened(scenario, gate).is_none()
    };
    // A battle from before there was ground tuning must play as it did.
    scenario.tuning.ground.is_some()
        && scenario.providing(|service| matches!(service, Service::Gate)).any(is_ahead)
}
