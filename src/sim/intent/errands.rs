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
    /// Where the thing was.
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
    // Each pilot's errands are done in their order.
    let mut busy = Vec::new();
    owed.retain(|noted| {
        let waits = world[noted.pilot].is_alive()
            && (busy.contains(&noted.pilot) || !noted.settle(scenario, world, events));
        busy.extend(waits.then_some(noted.pilot));
        waits
    });
    world.errands = owed;
}

impl Noted {
    /// Returns whether it is done with, one way or the other.
    fn settle(self, scenario: &Scenario, world: &mut World, events: &mut Vec<Event>) -> bool {
        let Self { tick, pilot, at, .. } = self;
        let (tuning, now) = (&scenario.tuning.cargo, world.tick);
        let is_exact = scenario.replay == Replay::Exact;
        let errand = if is_exact { self.errand } else { self.or_its_like(scenario, world) };
        let item = world[errand.thing];
        let is_overdue = is_exact || now.since(tick) >= ticks(tuning.patience_s);
        let is_astray = errand.deed == Deed::Drop
            && item.position.with_y(at.y).distance(at) > tuning.reach_m * 0.5;
        let verdict = errand.check(scenario, world, pilot);
        if verdict.is_ok() && (is_overdue || !is_astray) {
            errand.perform(scenario, world, pilot, events);
            return true;
        }
        if item.whereabouts == errand.result(pilot) {
            return true;
        }
        if is_overdue || matches!(item.whereabouts, Whereabouts::Used | Whereabouts::Delivered) {
            events.push(Happening::PurposeLost { unit: pilot }.at(now));
            return true;
        }
        // Going there would not help.
        if matches!(verdict, Err(Hindrance::Full | Hindrance::Sunk)) {
            return false;
        }
        let drops_there = is_astray && item.whereabouts.holder() == Some(pilot);
        let spot = if drops_there { Some(at) } else { errand.spot(scenario, world, pilot) };
        let unit = &mut world[pilot];
        if let Some(spot) = spot.filter(|spot| spot.distance(unit.position) < tuning.detour_m) {
            let axes = autopilot::approach(scenario, unit, spot, now);
            (unit.controls, unit.reaimed) = (unit.controls.moving(axes), Some(now));
        }
        false
    }

    /// If somebody else has taken what it picked up, another of the same sort beside it will do.
    fn or_its_like(self, scenario: &Scenario, world: &World) -> Errand {
        let Errand { thing: meant, deed } = self.errand;
        let stays = [Whereabouts::Loose, Whereabouts::Held(self.pilot)];
        let is_gone = deed == Deed::PickUp && !stays.contains(&world[meant].whereabouts);
        let like = world.items().find(|(thing, item)| {
            is_gone
                && item.whereabouts == Whereabouts::Loose
                && scenario.thing(*thing).sort == scenario.thing(meant).sort
                && item.position.distance(self.at) < scenario.tuning.cargo.hand_over_m
        });
        like.map_or(self.errand, |(thing, _)| Errand { thing, deed })
    }
}
