//! Reading the journal: what happened when, who came and went, and what a shot from the future did.

use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use super::Battle;
use crate::sim::{Event, EventKind, Tick, UnitId, Warp, WarpKind};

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

    pub fn arrivals_at(&self, tick: Tick) -> impl Iterator<Item = Warp> {
        self.journal_at(tick).iter().filter_map(|event| match event.what {
            EventKind::Arrived { warp } => Some(warp),
            _ => None,
        })
    }

    /// The shot from the future that brought about a death, if one did.
    pub fn blast_behind(&self, death: &Event) -> Option<Warp> {
        let EventKind::Destroyed { by, target, at, .. } = death.what else { return None };
        let scenario = self.scenario();
        self.arrivals_at(death.tick).find(|warp| {
            let WarpKind::Weapon(weapon) = warp.means else { return false };
            let reach_m =
                scenario.weapon(weapon).blast_m.unwrap_or(0.0) + scenario.kind(target).radius_m;
            warp.unit == by && warp.to.xz().distance(at.xz()) <= reach_m
        })
    }

    /// The deaths that it brought about.
    pub fn toll(&self, warp: Warp) -> impl Iterator<Item = &Event> {
        let then = self.journal_at(warp.arrives).iter();
        then.filter(move |death| self.blast_behind(death) == Some(warp))
    }

    /// Who those were, and where.
    pub fn victims(&self, warp: Warp) -> impl Iterator<Item = (UnitId, Vec3)> {
        self.toll(warp).filter_map(|death| match death.what {
            EventKind::Destroyed { target, at, .. } => Some((target, at)),
            _ => None,
        })
    }
}
