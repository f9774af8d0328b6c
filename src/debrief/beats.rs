//! Chooses the moments that tell a battle's story, from its journal.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use crate::battle::Battle;
use crate::sim::{
    Event, Happening, Objective, Outcome, Progress, REACHED_M, Scenario, TICKS_PER_SECOND, Team,
    Tick, UnitId,
};

const MOST_PAGES: usize = 6;
/// Quiet moments fill a book up to this many pages.
const FEWEST_PAGES: usize = 3;
/// Moments closer than this would make the same picture, if they share an actor.
const TWIN_TICKS: u32 = 4 * TICKS_PER_SECOND;
/// Of a long battle's deaths, only so many are weighed, evenly spread.
const MOST_DEATHS: usize = 400;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Theme {
    Opening,
    FirstBlood,
    Kill,
    Loss,
    Objective(usize, Progress),
    /// Two takes at once.
    Together,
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
    pub deed: Option<Event>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Beat {
    pub theme: Theme,
    pub cast: Cast,
    /// Shown beside it.
    pub meanwhile: Option<Cast>,
}

impl Cast {
    fn of_death(event: &Event) -> Option<Self> {
        let Happening::Destroyed { by, .. } = event.what else { return None };
        Some(Self { tick: event.tick, lead: by, deed: Some(*event) })
    }

    pub fn victim(&self) -> Option<UnitId> {
        let Happening::Destroyed { target, .. } = self.deed?.what else { return None };
        Some(target)
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        let actors = |cast: &Self| [Some(cast.lead), cast.victim()].into_iter().flatten();
        self.tick.0.abs_diff(other.tick.0) < TWIN_TICKS
            && actors(self).any(|actor| actors(other).any(|same| same == actor))
    }
}

impl Beat {
    fn alone(theme: Theme, cast: Cast) -> Self {
        Self { theme, cast, meanwhile: None }
    }

    pub fn casts(&self) -> impl Iterator<Item = &Cast> {
        std::iter::once(&self.cast).chain(&self.meanwhile)
    }

    fn is_twin_of(&self, other: &Self) -> bool {
        self.casts().any(|cast| other.casts().any(|other| cast.is_twin_of(other)))
    }
}

/// The number of the take that pilots a unit, counted from 1.
pub fn take_of(battle: &Battle, unit: UnitId, tick: Tick) -> Option<usize> {
    battle.history().tracks.layers(unit, tick).next().map(|(id, _)| id + 1)
}

/// The part of a battle that the story is about.
struct Tale<'a> {
    battle: &'a Battle,
    scenario: &'a Scenario,
    span: Range<Tick>,
    events: &'a [Event],
    /// For each unit, when it died or came back.
    lives: BTreeMap<UnitId, Vec<(Tick, bool)>>,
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
        let worths = offered.iter().rev().map(|beat| (tale.worth(beat, &chosen), *beat));
        let Some((_, best)) = worths.max_by(|a, b| a.0.total_cmp(&b.0)) else { break };
        chosen.push(best);
    }
    chosen.sort_by_key(|beat| (matches!(beat.theme, Theme::Ending(_)), beat.cast.tick));
    chosen
}

impl<'a> Tale<'a> {
    fn of(battle: &'a Battle) -> Self {
        let (scenario, journal) = (battle.scenario(), &battle.history().journal);
        let present = &battle.history().present;
        let end = present.outcome.map_or(present.tick, |(_, tick)| tick).min(present.tick);
        let start = scenario.opening.min(end);
        let events = &journal[journal.partition_point(|event| event.tick < start)
            ..journal.partition_point(|event| event.tick <= end)];
        let mut lives = BTreeMap::<_, Vec<_>>::new();
        for event in journal {
            let (unit, is_alive) = match event.what {
                Happening::Destroyed { target, .. } => (target, false),
                Happening::Redeployed { unit } => (unit, true),
                _ => continue,
            };
            lives.entry(unit).or_default().push((event.tick, is_alive));
        }
        Self { battle, scenario, span: start..end, events, lives }
    }

    fn is_alive(&self, unit: UnitId, tick: Tick) -> bool {
        let changes = self.lives.get(&unit).map_or(&[][..], Vec::as_slice);
        let last = changes[..changes.partition_point(|&(when, _)| when <= tick)].last();
        last.map_or(self.scenario.placement(unit).hangar.is_none(), |&(_, is_alive)| is_alive)
    }

    fn is_piloted(&self, unit: UnitId, tick: Tick) -> bool {
        take_of(self.battle, unit, tick).is_some()
    }

    /// The living vehicles that takes are flying, oldest take first.
    fn piloted(&self, tick: Tick) -> impl Iterator<Item = UnitId> {
        let takes = self.battle.history().tracks.winning_at(tick).into_iter();
        takes.map(|take| take.unit).filter(move |&unit| self.is_alive(unit, tick))
    }

    /// Whoever is most worth looking at when nothing is happening.
    fn idle(&self, tick: Tick) -> Option<Cast> {
        let anyone = self.scenario.squad().chain(self.scenario.ids());
        let living = anyone.filter(|&unit| self.is_alive(unit, tick));
        let lead = self.piloted(tick).chain(living).chain(self.scenario.ids()).next()?;
        Some(Cast { tick, lead, deed: None })
    }

    /// What brought about the event at this place in `events`.
    fn cause(&self, index: usize, concerns: impl Fn(UnitId) -> bool) -> Option<Cast> {
        let tick = self.events[index].tick;
        let same_tick = self.events[..index].iter().rev().take_while(|event| event.tick == tick);
        same_tick.filter_map(Cast::of_death).find(|cast| cast.victim().is_some_and(&concerns))
    }

    fn beats(&self) -> Vec<Beat> {
        let Range { start, end } = self.span;
        let deaths: Vec<Cast> = self.events.iter().filter_map(Cast::of_death).collect();
        let is_a_kill = |cast: &&Cast| cast.victim() != Some(cast.lead);
        let first = deaths.iter().find(is_a_kill).map(|&cast| Beat::alone(Theme::FirstBlood, cast));
        let own: Vec<Cast> = (deaths.iter().copied())
            .filter(|cast| {
                [cast.lead]
                    .into_iter()
                    .chain(cast.victim())
                    .any(|id| self.is_piloted(id, cast.tick))
            })
            .collect();
        let fights = thinned(&own).chain(thinned(&deaths)).map(|&cast| {
            let is_ours = cast.victim().is_some_and(|id| self.scenario.team(id) == Team::Blue);
            Beat::alone(if is_ours { Theme::Loss } else { Theme::Kill }, cast)
        });
        let lulls = (1..4).map(|quarter| (Theme::Lull, start + end.since(start) / 4 * quarter));
        let has_ended = self.battle.history().present.outcome.is_some();
        let quiet = [(Theme::Opening, (start + TWIN_TICKS).min(end))]
            .into_iter()
            .chain((!has_ended && end > start).then_some((Theme::SoFar, end)))
            .chain(lulls)
            .filter_map(|(theme, tick)| Some(Beat::alone(theme, self.idle(tick)?)));
        let turns = (0..self.events.len()).filter_map(|index| self.turning_point(index));
        turns.chain(first).chain(fights).chain(self.duets(&own)).chain(quiet).collect()
    }

    /// Who settled an objective, if that is the event at this place in `events`.
    fn settler(&self, index: usize) -> Option<Cast> {
        let Event { tick, what: Happening::Objective { number, .. } } = self.events[index] else {
            return None;
        };
        let Objective { units, place, .. } = self.scenario.objectives.get(usize::from(number))?;
        self.cause(index, |id| units.contains(&id)).or_else(|| {
            let takes = self.battle.history().tracks.winning_at(tick).into_iter();
            let is_there =
                |at: Vec3| place.is_some_and(|place| place.distance(at.xz()) < 2.0 * REACHED_M);
            let arrived =
                takes.filter(|take| is_there(take.route_at(tick).position)).map(|take| take.unit);
            let lead = arrived
                .chain(units.iter().copied())
                .find(|&id| units.contains(&id) && self.is_alive(id, tick))?;
            Some(Cast { tick, lead, deed: None })
        })
    }

    /// What was left standing when time ran out, to be kept or to be destroyed.
    fn survivor(&self, tick: Tick) -> Option<Cast> {
        let objectives =
            self.scenario.objectives.iter().zip(&self.battle.history().present.objectives);
        let open = objectives.filter(|&(_, &progress)| progress == Progress::Open);
        let lead = *open
            .flat_map(|(objective, _)| &objective.units)
            .find(|&&id| self.is_alive(id, tick))?;
        Some(Cast { tick, lead, deed: None })
    }

    fn turning_point(&self, index: usize) -> Option<Beat> {
        let Event { tick, what } = self.events[index];

        let (theme, cast) = match what {
            Happening::Objective { number, progress } => {
                (Theme::Objective(number.into(), progress), self.settler(index))
            }
            Happening::Ended { outcome } => {
                let same_tick = (0..index).rev().take_while(|&n| self.events[n].tick == tick);
                let settler = same_tick.filter_map(|n| self.settler(n)).next();
                let is_last = |id| outcome == Outcome::Lost && self.scenario.team(id) == Team::Blue;
                let cause = settler.or_else(|| self.cause(index, is_last));
                (Theme::Ending(outcome), cause.or_else(|| self.survivor(tick)))
            }
            _ => return None,
        };
        Some(Beat::alone(theme, cast.or_else(|| self.idle(tick))?))
    }

    /// Moments of two takes at once: each at a kill if it can be, and else just flying.
    fn duets(&self, own: &[Cast]) -> Vec<Beat> {
        let takes = self.battle.history().tracks.takes();
        let middles = thinned(takes).flat_map(|take| {
            let Range { start, end } = take.span();
            [2, 4].map(|part| Cast {
                tick: start + end.since(start) / part,
                lead: take.unit,
                deed: None,
            })
        });
        let duet = |cast: Cast| {
            let piloted: Vec<_> = self.piloted(cast.tick).collect();
            let is_partner = |id: UnitId| id != cast.lead && piloted.contains(&id);
            let near = &own[own.partition_point(|other| other.tick < cast.tick - TWIN_TICKS)..];
            let mut near = near.iter().take_while(|other| other.tick < cast.tick + TWIN_TICKS);
            let meanwhile = near.find(|other| is_partner(other.lead)).copied().or_else(|| {
                let lead = piloted.iter().copied().find(|&id| is_partner(id))?;
                Some(Cast { lead, deed: None, ..cast })
            })?;
            (piloted.contains(&cast.lead) && self.span.contains(&cast.tick)).then_some(Beat {
                theme: Theme::Together,
                cast,
                meanwhile: Some(meanwhile),
            })
        };
        thinned(own).copied().chain(middles).filter_map(duet).collect()
    }

    /// Less for each page of its theme that there is already, and for being near another in time.
    fn worth(&self, beat: &Beat, chosen: &[Beat]) -> f32 {
        let Cast { tick, lead, .. } = beat.cast;
        let by_hand = |id| f32::from(self.is_piloted(id, tick));
        let deeds = beat.casts().filter(|cast| cast.deed.is_some()).count() as f32;
        let (worth, repeated) = match beat.theme {
            // These come first wherever they fall, or a twin would take their place.
            Theme::Ending(_) => return 1000.0,
            Theme::FirstBlood => return 200.0,
            Theme::Objective(..) => (110.0, 0.8),
            Theme::Together => (64.0 + 10.0 * deeds, 0.0),
            Theme::Loss => (45.0 + 25.0 * beat.cast.victim().map_or(0.0, by_hand), 0.4),
            Theme::Opening => (46.0, 0.0),
            Theme::Kill => (22.0 + 20.0 * by_hand(lead), 0.7),
            Theme::SoFar => (36.0, 0.0),
            Theme::Lull => (1.0, 1.0),
        };
        let kind = std::mem::discriminant(&beat.theme);
        let alike = chosen.iter().filter(|other| std::mem::discriminant(&other.theme) == kind);
        let gap = chosen.iter().map(|other| other.cast.tick.0.abs_diff(tick.0)).min();
        let fair_gap = (self.span.end.since(self.span.start) as f32 / MOST_PAGES as f32).max(1.0);
        let room = gap.map_or(1.0, |gap| (gap as f32 / fair_gap).min(1.0));
        worth * f32::powi(repeated, alike.count() as i32) * (0.7 + 0.3 * room)
    }
}

fn thinned<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(MOST_DEATHS).max(1))
}
