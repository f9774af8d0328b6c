//! Reading the journal: what happened when, who held what, and what a shot from the future did.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use crate::sim::{
    Event, EventKind, Scenario, ThingId, Tick, UnitId, Warp, WarpKind, Whereabouts, World,
};
use crate::timeline::History;

/// The lasting events of a battle up to some tick, in order.
#[derive(Clone, Copy)]
pub struct Journal<'a> {
    pub scenario: &'a Scenario,
    pub events: &'a [Event],
}

/// A stretch of a thing's past, which lasts until the next.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Custody {
    pub since: Tick,
    pub whereabouts: Whereabouts,
    /// The event that began this stretch, or `None` for the thing's starting place.
    pub cause: Option<EventKind>,
}

/// The unit that joins the battle or leaves it, and whether it is there afterwards.
pub fn comes_or_goes(what: EventKind) -> Option<(UnitId, bool)> {
    match what {
        EventKind::Redeployed { unit }
        | EventKind::Arrived { warp: Warp { traveller: Some(unit), .. } } => Some((unit, true)),
        EventKind::Destroyed { target: unit, .. }
        | EventKind::Departed { warp: Warp { unit, traveller: Some(_), .. } }
        | EventKind::Paradox { faded: Some(unit), .. } => Some((unit, false)),
        _ => None,
    }
}

impl<'a> Journal<'a> {
    pub fn before(history: &'a History, tick: Tick) -> Self {
        Self { scenario: &history.scenario, events: history.journal_before(tick) }
    }

    pub fn during(self, ticks: Range<Tick>) -> &'a [Event] {
        let onwards = &self.events[self.events.partition_point(|event| event.tick < ticks.start)..];
        &onwards[..onwards.partition_point(|event| event.tick < ticks.end)]
    }

    pub fn at(self, tick: Tick) -> &'a [Event] {
        self.during(tick..tick + 1)
    }

    pub fn arrivals_at(self, tick: Tick) -> impl Iterator<Item = Warp> + use<'a> {
        self.at(tick).iter().filter_map(|event| match event.what {
            EventKind::Arrived { warp } => Some(warp),
            _ => None,
        })
    }

    /// The shot from the future that brought about a death, if one did.
    pub fn blast_behind(self, death: &Event) -> Option<Warp> {
        let EventKind::Destroyed { by, target, at, .. } = death.what else { return None };
        let scenario = self.scenario;
        self.arrivals_at(death.tick).find(|warp| {
            let WarpKind::Weapon(weapon) = warp.means else { return false };
            let reach_m =
                scenario.weapon(weapon).blast_m.unwrap_or(0.0) + scenario.kind(target).radius_m;
            warp.unit == by && warp.to.xz().distance(at.xz()) <= reach_m
        })
    }

    /// The deaths that a shot from the future brought about.
    pub fn kills_by(self, warp: Warp) -> impl Iterator<Item = &'a Event> {
        self.at(warp.arrives).iter().filter(move |death| self.blast_behind(death) == Some(warp))
    }

    /// The units that a shot from the future destroyed, and where each was.
    pub fn victims(self, warp: Warp) -> impl Iterator<Item = (UnitId, Vec3)> + use<'a> {
        self.kills_by(warp).filter_map(|death| match death.what {
            EventKind::Destroyed { target, at, .. } => Some((target, at)),
            _ => None,
        })
    }

    /// Who has held a thing, oldest first, up to a world's tick. The list is empty until the thing
    /// is found, so as not to spoil a hunt.
    pub fn provenance(self, world: &World, id: ThingId) -> Vec<Custody> {
        if !world[id].found {
            return Vec::new();
        }
        let first = self.scenario.thing(id).first_whereabouts();
        let past = self.during(Tick::START..world.tick).iter();
        let changes = past.filter_map(|event| match event.what {
            EventKind::Passed { thing, to, .. } if thing == id => {
                Some(Custody { since: event.tick, whereabouts: to, cause: Some(event.what) })
            }
            _ => None,
        });
        let start = Custody { since: Tick::START, whereabouts: first, cause: None };
        std::iter::once(start).chain(changes).collect()
    }
}
