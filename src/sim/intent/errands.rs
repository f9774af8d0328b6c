//! A take that picked something up, handed it over, dropped it or used it does so again. If the past
//! has changed so that it cannot, the errand is owed: the vehicle leaves its route to do it, or waits
//! for its chance, and gives up after a while.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::{
    Deed, Errand, Event, Happening, Hindrance, Replay, Scenario, Take, Tick, UnitId, Whereabouts,
    World, autopilot, ticks,
};

/// One errand of a take.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Noted {
    pub tick: Tick,
    pub pilot: UnitId,
    pub errand: Errand,
    /// Who had the thing, and where it was.
    pub holder: Option<UnitId>,
    pub at: Vec3,
}

pub fn run_errands(
    scenario: &Scenario,
    world: &mut World,
    takes: &[&Take],
    events: &mut Vec<Event>,
) {
    let (now, mut owed) = (world.tick, std::mem::take(&mut world.errands));
    for take in takes {
        owed.retain(|noted| noted.pilot != take.unit || now != take.start);
        owed.extend(take.errand_at(now));
    }
    // What a pilot does with one thing is done in its order, and the oldest errand steers.
    let (mut waiting, mut steered) = (Vec::new(), Vec::new());
    owed.retain(|noted| {
        let (pilot, key) = (noted.pilot, (noted.pilot, noted.errand.thing));
        if !world[pilot].is_alive() || waiting.contains(&key) {
            return world[pilot].is_alive();
        }
        let Standing::Owed(spot) = noted.settle(scenario, world, events) else { return false };
        waiting.push(key);
        let unit = &mut world[pilot];
        let is_near = |spot: &Vec3| spot.distance(unit.position) < scenario.tuning.cargo.detour_m;
        if let Some(spot) = spot.filter(is_near).filter(|_| !steered.contains(&pilot)) {
            let axes = autopilot::approach(scenario, unit, spot, now);
            (unit.controls, unit.reaimed) = (unit.controls.moving(axes), Some(now));
            steered.push(pilot);
        }
        true
    });
    world.errands = owed;
}

enum Standing {
    Over,
    /// With where to go for it, if going would help.
    Owed(Option<Vec3>),
}

impl Noted {
    fn settle(self, scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) -> Standing {
        let Self { tick, pilot, at, .. } = self;
        let (tuning, now) = (&scenario.tuning.cargo, world.tick);
        let is_overdue =
            scenario.replay == Replay::Exact || now.since(tick) >= ticks(tuning.patience_s);
        let mut spot = None;
        if let Some(errand) = self.or_its_like(scenario, world) {
            let is_astray = errand.deed == Deed::Drop
                && world[errand.thing].position.with_y(at.y).distance(at) > tuning.reach_m * 0.5;
            match errand.check(scenario, world, pilot) {
                Ok(()) if is_astray && !is_overdue => {
                    spot = (self.holder == Some(pilot)).then_some(at)
                }
                Ok(()) => {
                    errand.perform(scenario, world, pilot, events);
                    return Standing::Over;
                }
                // It keeps the kit.
                Err(Hindrance::Unhurt) => return Standing::Over,
                Err(Hindrance::TooFar | Hindrance::TooHigh) => {
                    spot = errand.spot(scenario, world, pilot)
                }
                Err(_) => {}
            }
        } else if world[self.errand.thing].whereabouts == self.errand.result(pilot) {
            return Standing::Over;
        }
        if is_overdue {
            events.push(Happening::PurposeLost { unit: pilot }.at(now));
            return Standing::Over;
        }
        Standing::Owed(spot)
    }

    /// The thing, if it is in the same hands as it was. If not, and it is not where the errand would
    /// leave it either, another of its sort will do: in those hands, or lying beside where it lay.
    fn or_its_like(self, scenario: &Scenario, world: &World) -> Option<Errand> {
        let Errand { thing: meant, deed } = self.errand;
        let was = self.holder.map_or(Whereabouts::Loose, Whereabouts::Held);
        if world[meant].whereabouts == was {
            return Some(self.errand);
        }
        let is_seen_to =
            deed != Deed::Drop && world[meant].whereabouts == self.errand.result(self.pilot);
        let sort = |id| (scenario.thing(id).sort, scenario.thing(id).opens);
        let (thing, _) = world.items().find(|(thing, item)| {
            scenario.replay == Replay::Intent
                && !is_seen_to
                && (item.whereabouts, sort(*thing)) == (was, sort(meant))
                && (self.holder.is_some()
                    || item.position.distance(self.at) < scenario.tuning.cargo.hand_over_m)
        })?;
        Some(Errand { thing, deed })
    }
}
