//! Chooses the moments that tell a battle's story, and leaves out those that would look alike.

use super::candidates::CandidateFinder;
use crate::battle::Battle;
use crate::sim::{Event, EventKind, Outcome, Progress, TICKS_PER_SECOND, ThingId, Tick, UnitId};

const MOST_PAGES: usize = 6;
/// Quiet moments fill a book up to this many pages.
const FEWEST_PAGES: usize = 3;
/// Moments closer than this would make the same picture, if they share an actor.
pub const SAME_MOMENT_TICKS: u32 = 4 * TICKS_PER_SECOND;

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
    Reinforcement,
    Objective(usize, Progress),
    /// Two takes play at once.
    Together,
    /// Generators fall together.
    Unison,
    /// A traveller comes out of a wormhole.
    Warp,
    /// A shot from the future goes off.
    Blast,
    Paradox,
    /// The start of a battle that is a loop, and has come round.
    Loop,
    Ending(Outcome),
    Lull,
    /// The last moment of a battle that has not ended.
    SoFar,
}

/// Whom one panel of a page shows, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Focus {
    pub tick: Tick,
    pub lead: UnitId,
    /// What the lead is doing, if anything.
    pub event: Option<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Highlight {
    pub theme: Theme,
    pub focus: Focus,
    /// A second panel, beside the first.
    pub meanwhile: Option<Focus>,
}

impl Focus {
    pub fn of_death(event: &Event) -> Option<Self> {
        let EventKind::Destroyed { by, .. } = event.what else { return None };
        Some(Self { tick: event.tick, lead: by, event: Some(*event) })
    }

    pub fn victim(&self) -> Option<UnitId> {
        let EventKind::Destroyed { target, .. } = self.event?.what else { return None };
        Some(target)
    }

    pub fn thing(&self) -> Option<ThingId> {
        let EventKind::Passed { thing, .. } = self.event?.what else { return None };
        Some(thing)
    }

    /// The lead, and its victim if it has one.
    pub fn actors(&self) -> impl Iterator<Item = UnitId> {
        std::iter::once(self.lead).chain(self.victim())
    }

    fn duplicates(&self, other: &Self) -> bool {
        self.tick.0.abs_diff(other.tick.0) < SAME_MOMENT_TICKS
            && self.actors().any(|actor| other.actors().any(|same| same == actor))
    }
}

impl Highlight {
    pub fn alone(theme: Theme, focus: Focus) -> Self {
        Self { theme, focus, meanwhile: None }
    }

    pub fn focuses(&self) -> impl Iterator<Item = &Focus> {
        std::iter::once(&self.focus).chain(&self.meanwhile)
    }

    fn duplicates(&self, other: &Self) -> bool {
        // These themes are never merged, because no other page would say that they happened.
        let stands_apart = |highlight: &Self| {
            matches!(highlight.theme, Theme::Warp | Theme::Paradox | Theme::Loop)
        };
        if stands_apart(self) || stands_apart(other) {
            return self == other;
        }
        self.focuses().any(|focus| other.focuses().any(|other| focus.duplicates(other)))
    }
}

/// Returns the highlights in order of time. There is at least one, unless the battle has no units.
pub fn choose(battle: &Battle) -> Vec<Highlight> {
    let finder = CandidateFinder::new(battle);
    let mut candidates = finder.find_all();
    let mut chosen: Vec<Highlight> = Vec::new();
    while chosen.len() < MOST_PAGES {
        candidates.retain(|highlight| {
            let is_wanted = match highlight.theme {
                Theme::Lull => chosen.len() < FEWEST_PAGES,
                Theme::Together => chosen.iter().all(|other| other.theme != Theme::Together),
                _ => true,
            };
            is_wanted && !chosen.iter().any(|other| highlight.duplicates(other))
        });
        // `max_by` returns the last of equals, and the first candidate should win.
        let scored = candidates.iter().rev().map(|it| (score(&finder, it, &chosen), *it));
        let Some((_, best)) = scored.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        chosen.push(best);
    }
    chosen.sort_by_key(|highlight| {
        (matches!(highlight.theme, Theme::Ending(_)), highlight.focus.tick)
    });
    chosen
}

/// A highlight scores less for each chosen one of its theme, and for being near one in time.
fn score(finder: &CandidateFinder, highlight: &Highlight, chosen: &[Highlight]) -> f32 {
    let Focus { tick, lead, .. } = highlight.focus;
    let piloted = |id| f32::from(finder.is_piloted(id, tick));
    let actions = highlight.focuses().filter(|focus| focus.event.is_some()).count() as f32;
    let (base, repeat_factor) = match highlight.theme {
        // These come first wherever they fall, or a duplicate would take their place.
        Theme::Ending(_) => return 1000.0,
        Theme::Unison => return 300.0,
        Theme::FirstBlood => return 200.0,
        Theme::Blast if highlight.focus.victim().is_some() => (290.0, 0.25),
        Theme::Blast => (20.0, 0.3),
        Theme::Paradox => (190.0, 0.25),
        Theme::Warp => (180.0, 0.3),
        Theme::Loop => (170.0, 0.0),
        Theme::Objective(..) => (110.0, 0.8),
        Theme::Gate => (100.0, 0.6),
        Theme::Delivery => (80.0, 0.5),
        Theme::PickUp => (76.0, 0.55),
        Theme::Reinforcement => (44.0, 0.4),
        Theme::Together => (if actions > 0.0 { 64.0 + 10.0 * actions } else { 34.0 }, 0.0),
        Theme::Loss => (45.0 + 25.0 * highlight.focus.victim().map_or(0.0, piloted), 0.4),
        Theme::Opening => (46.0, 0.0),
        Theme::Kill => (22.0 + 20.0 * piloted(lead), 0.7),
        Theme::SoFar => (36.0, 0.0),
        Theme::Lull => (1.0, 1.0),
    };
    let kind = std::mem::discriminant(&highlight.theme);
    let alike = chosen.iter().filter(|other| std::mem::discriminant(&other.theme) == kind);
    let gap = chosen.iter().map(|other| other.focus.tick.0.abs_diff(tick.0)).min();
    let fair_gap = (finder.span.end.since(finder.span.start) as f32 / MOST_PAGES as f32).max(1.0);
    let room = gap.map_or(1.0, |gap| (gap as f32 / fair_gap).min(1.0));
    base * f32::powi(repeat_factor, alike.count() as i32) * (0.7 + 0.3 * room)
}
