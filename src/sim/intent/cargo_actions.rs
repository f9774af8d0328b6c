//! A take that picked something up, handed it over, dropped it or used it does so again. If the
//! past has changed so that it cannot, the cargo action is owed: the vehicle leaves its route to do
//! it, or waits for its chance, and gives up after a while.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::{
    CargoAction, CargoRefusal, CargoVerb, Event, EventKind, Replay, Scenario, Take, Tick, UnitId,
    Whereabouts, World, autopilot, ticks,
};

/// One cargo action of a take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecordedCargoAction {
    pub tick: Tick,
    pub pilot: UnitId,
    #[serde(rename = "errand")]
    pub cargo_action: CargoAction,
    /// The thing's holder and position when the action was recorded.
    pub holder: Option<UnitId>,
    pub at: Vec3,
}

pub fn run_cargo_actions(
    scenario: &Scenario,
    world: &mut World,
    takes: &[&Take],
    events: &mut Vec<Event>,
) {
    let now = world.tick;
    let mut owed = std::mem::take(&mut world.cargo_actions);
    for take in takes {
        owed.retain(|recorded| recorded.pilot != take.unit || now != take.start);
        owed.extend(take.cargo_action_at(now));
    }
    // A pilot's actions on one thing run in recorded order, and the oldest owed action steers.
    let (mut waiting, mut steered) = (Vec::new(), Vec::new());
    owed.retain(|recorded| {
        let pilot = recorded.pilot;
        let key = (recorded.pilot, recorded.cargo_action.thing);
        if !world[pilot].is_alive() || waiting.contains(&key) {
            return world[pilot].is_alive();
        }
        let Standing::Owed(spot) = recorded.settle(scenario, world, events) else { return false };
        waiting.push(key);
        let (ground, unit) = world.ground_and_unit(scenario, pilot);
        let is_near = |spot: &Vec3| spot.distance(unit.position) < scenario.tuning.cargo.detour_m;
        if let Some(spot) = spot.filter(is_near).filter(|_| !steered.contains(&pilot)) {
            let axes = autopilot::approach(scenario, ground, unit, spot, now);
            unit.controls = unit.controls.moving(axes);
            unit.reaimed = Some(now);
            steered.push(pilot);
        }
        true
    });
    world.cargo_actions = owed;
}

enum Standing {
    Over,
    /// The action is still to be done. Holds the spot to go to, if moving would help.
    Owed(Option<Vec3>),
}

impl RecordedCargoAction {
    fn settle(self, scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) -> Standing {
        let Self { tick, pilot, at, .. } = self;
        let (tuning, now) = (&scenario.tuning.cargo, world.tick);
        let is_overdue =
            scenario.replay == Replay::Exact || now.since(tick) >= ticks(tuning.patience_s);
        let mut spot = None;
        if let Some(cargo_action) = self.or_equivalent(scenario, world) {
            let is_astray = cargo_action.verb == CargoVerb::Drop
                && world[cargo_action.thing].position.with_y(at.y).distance(at)
                    > tuning.reach_m * 0.5;
            match cargo_action.check(scenario, world, pilot) {
                Ok(()) if is_astray && !is_overdue => {
                    spot = (self.holder == Some(pilot)).then_some(at)
                }
                Ok(()) => {
                    cargo_action.perform(scenario, world, pilot, events);
                    return Standing::Over;
                }
                // An undamaged vehicle keeps the kit, so nothing more is owed.
                Err(CargoRefusal::Unhurt) => return Standing::Over,
                Err(CargoRefusal::TooFar | CargoRefusal::TooHigh) => {
                    spot = cargo_action.spot(scenario, world, pilot)
                }
                Err(_) => {}
            }
        } else if world[self.cargo_action.thing].whereabouts == self.cargo_action.result(pilot) {
            return Standing::Over;
        }
        if is_overdue {
            events.push(EventKind::PurposeLost { unit: pilot }.at(now));
            return Standing::Over;
        }
        Standing::Owed(spot)
    }

    /// The action to try now. It uses the recorded thing if that is in the same hands as it was.
    /// Otherwise, unless the thing is already where the action would leave it, another of its sort
    /// will do: one in those hands, or lying beside where the recorded thing lay.
    fn or_equivalent(self, scenario: &Scenario, world: &World) -> Option<CargoAction> {
        let CargoAction { thing: meant, verb } = self.cargo_action;
        let was = self.holder.map_or(Whereabouts::Loose, Whereabouts::Held);
        if world[meant].whereabouts == was {
            return Some(self.cargo_action);
        }
        let is_seen_to = verb != CargoVerb::Drop
            && world[meant].whereabouts == self.cargo_action.result(self.pilot);
        let sort = |id| (scenario.thing(id).sort, scenario.thing(id).opens);
        let (thing, _) = world.things().find(|(thing, state)| {
            scenario.replay == Replay::Intent
                && !is_seen_to
                && (state.whereabouts, sort(*thing)) == (was, sort(meant))
                && (self.holder.is_some()
                    || state.position.distance(self.at) < scenario.tuning.cargo.hand_over_m)
        })?;
        Some(CargoAction { thing, verb })
    }
}
