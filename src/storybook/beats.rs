//! Chooses the moments that tell a battle's story, and leaves out their twins.

use super::tale::Tale;
use crate::battle::Battle;
use crate::sim::{Event, EventKind, Outcome, Progress, TICKS_PER_SECOND, ThingId, Tick, UnitId};

const MOST_PAGES: usize = 6;
/// Quiet moments fill a book up to this many pages.
const FEWEST_PAGES: usize = 3;
/// Moments closer than this would make the same picture, if they share an actor.
pub const TWIN_TICKS: u32 = 4 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Opening,
    FirstBlood,
    Kill,
    Loss,
    /// A thing is picked up, or handed over.
    PickUp,
    Delivery,
    Gate,
    /// A trigger has sent out reserves.
    Arrival,
    Objective(usize, Progress),
    /// Two takes at once.
    Together,
    /// Generators fall together.
    Unison,
    /// A traveller comes out of a wormhole.
    Warp,
    /// A shot from the future.
    Blast,
    Paradox,
    /// The start of a battle that is a loop, and has come round.
    Loop,
    Ending(Outcome),
    Lull,
    /// The last moment of a battle that has not ended.
    SoFar,
}

/// Who is in one picture, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Cast {
    pub tick: Tick,
    pub lead: UnitId,
    /// What the lead is doing, if anything.
    pub verb: Option<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    pub theme: Theme,
    pub cast: Cast,
    /// Shown beside it.
    pub meanwhile: Option<Cast>,
}

impl Cast {
    pub fn of_death(event: &Event) -> Option<Self> {
        let EventKind::Destroyed { by, .. } = event.what else { return None };
        Some(Self { tick: event.tick, lead: by, verb: Some(*event) })
    }

    pub fn victim(&self) -> Option<UnitId> {
        let EventKind::Destroyed { target, .. } = self.verb?.what else { return None };
        Some(target)
    }

    pub fn thing(&self) -> Option<ThingId> {
        let EventKind::Passed { thing, .. } = self.verb?.what else { return None };
        Some(thing)
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        let actors = |cast: &Self| [Some(cast.lead), cast.victim()].into_iter().flatten();
        self.tick.0.abs_diff(other.tick.0) < TWIN_TICKS
            && actors(self).any(|actor| actors(other).any(|same| same == actor))
    }
}

impl Beat {
    pub fn alone(theme: Theme, cast: Cast) -> Self {
        Self { theme, cast, meanwhile: None }
    }

    pub fn casts(&self) -> impl Iterator<Item = &Cast> {
        std::iter::once(&self.cast).chain(&self.meanwhile)
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        // No other page would say that these happened.
        let stands_apart =
            |beat: &Self| matches!(beat.theme, Theme::Warp | Theme::Paradox | Theme::Loop);
        if stands_apart(self) || stands_apart(other) {
            return self == other;
        }
        self.casts().any(|cast| other.casts().any(|other| cast.is_twin_of(other)))
    }
}

/// In order of time. There is at least one, unless the battle has no units.
pub fn choose(battle: &Battle) -> Vec<Beat> {
    let tale = Tale::of(battle);
    let mut offered = tale.beats();
    let mut chosen: Vec<Beat> = Vec::new();
    while chosen.len() < MOST_PAGES {
        offered.retain(|beat| {
            let is_wanted = match beat.theme {
                Theme::Lull => chosen.len() < FEWEST_PAGES,
                Theme::Together => chosen.iter().all(|other| other.theme != Theme::Together),
                _ => true,
            };
            is_wanted && !chosen.iter().any(|other| beat.is_twin_of(other))
        });
        // The earliest of equals.
        let worths = offered.iter().rev().map(|beat| (worth(&tale, beat, &chosen), *beat));
        let Some((_, best)) = worths.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        chosen.push(best);
    }
    chosen.sort_by_key(|beat| (matches!(beat.theme, Theme::Ending(_)), beat.cast.tick));
    chosen
}

/// Less for each page of its theme that there is already, and for being near another in time.
fn worth(tale: &Tale, beat: &Beat, chosen: &[Beat]) -> f32 {
    let Cast { tick, lead, .. } = beat.cast;
    let by_hand = |id| f32::from(tale.is_piloted(id, tick));
    let deeds = beat.casts().filter(|cast| cast.verb.is_some()).count() as f32;
    let (worth, repeated) = match beat.theme {
        // These come first wherever they fall, or a twin would take their place.
        Theme::Ending(_) => return 1000.0,
        Theme::Unison => return 300.0,
        Theme::FirstBlood => return 200.0,
        Theme::Blast if beat.cast.victim().is_some() => (290.0, 0.25),
        Theme::Blast => (20.0, 0.3),
        Theme::Paradox => (190.0, 0.25),
        Theme::Warp => (180.0, 0.3),
        Theme::Loop => (170.0, 0.0),
        Theme::Objective(..) => (110.0, 0.8),
        Theme::Gate => (100.0, 0.6),
        Theme::Delivery => (80.0, 0.5),
        Theme::PickUp => (76.0, 0.55),
        Theme::Arrival => (44.0, 0.4),
        Theme::Together => (if deeds > 0.0 { 64.0 + 10.0 * deeds } else { 34.0 }, 0.0),
        Theme::Loss => (45.0 + 25.0 * beat.cast.victim().map_or(0.0, by_hand), 0.4),
        Theme::Opening => (46.0, 0.0),
        Theme::Kill => (22.0 + 20.0 * by_hand(lead), 0.7),
        Theme::SoFar => (36.0, 0.0),
        Theme::Lull => (1.0, 1.0),
    };
    let kind = std::mem::discriminant(&beat.theme);
    let alike = chosen.iter().filter(|other| std::mem::discriminant(&other.theme) == kind);
    let gap = chosen.iter().map(|other| other.cast.tick.0.abs_diff(tick.0)).min();
    let fair_gap = (tale.span.end.since(tale.span.start) as f32 / MOST_PAGES as f32).max(1.0);
    let room = gap.map_or(1.0, |gap| (gap as f32 / fair_gap).min(1.0));
    worth * f32::powi(repeated, alike.count() as i32) * (0.7 + 0.3 * room)
}
