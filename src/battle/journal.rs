//! Reading the journal: what happened when, who came and went, and what a shot from the future did.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use super::Battle;
use crate::sim::{Event, Happening, Means, Tick, Trip, UnitId};

/// The unit that joins the battle or leaves it, and whether it is there afterwards.
pub fn comes_or_goes(what: Happening) -> Option<(UnitId, bool)> {
    match what {
        Happening::Redeployed { unit }
        | Happening::Arrived { trip: Trip { traveller: Some(unit), .. } } => Some((unit, true)),
        Happening::Destroyed { target: unit, .. }
        | Happening::Departed { trip: Trip { unit, traveller: Some(_), .. } }
        | Happening::Paradox { faded: Some(unit), .. } => Some((unit, false)),
        _ => None,
    }
}

impl Battle {
    /// The lasting events of these ticks, in order.
    pub fn journal(&self, ticks: Range<Tick>) -> &[Event] {
        let journal = &self.history().journal;
        let onwards = &journal[journal.partition_point(|event| event.tick < ticks.start)..];
        &onwards[..onwards.partition_point(|event| event.tick < ticks.end)]
    }

    pub fn journal_at(&self, tick: Tick) -> &[Event] {
        self.journal(tick..tick + 1)
    }

    pub fn arrivals_at(&self, tick: Tick) -> impl Iterator<Item = Trip> {
        self.journal_at(tick).iter().filter_map(|event| match event.what {
            Happening::Arrived { trip } => Some(trip),
            _ => None,
        })
    }

    /// The shot from the future that brought about a death, if one did.
    pub fn blast_behind(&self, death: &Event) -> Option<Trip> {
        let Happening::Destroyed { by, target, at, .. } = death.what else { return None };
        let scenario = self.scenario();
        self.arrivals_at(death.tick).find(|trip| {
            let Means::Weapon(weapon) = trip.means else { return false };
            let reach_m =
                scenario.weapon(weapon).blast_m.unwrap_or(0.0) + scenario.kind(target).radius_m;
            trip.unit == by && trip.to.xz().distance(at.xz()) <= reach_m
        })
    }

    /// The deaths that it brought about.
    pub fn toll(&self, trip: Trip) -> impl Iterator<Item = &Event> {
        let then = self.journal_at(trip.arrives).iter();
        then.filter(move |death| self.blast_behind(death) == Some(trip))
    }

    /// Who those were, and where.
    pub fn victims(&self, trip: Trip) -> impl Iterator<Item = (UnitId, Vec3)> {
        self.toll(trip).filter_map(|death| match death.what {
            Happening::Destroyed { target, at, .. } => Some((target, at)),
            _ => None,
        })
    }
}
