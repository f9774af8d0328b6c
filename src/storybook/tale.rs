//! Reads a battle's journal for every moment that could have a page.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::{Vec3, Vec3Swizzles};

use super::beats::{Beat, Cast, TWIN_TICKS, Theme};
use crate::battle::{Battle, comes_or_goes};
use crate::sim::{Event, EventKind, Outcome, Progress, Scenario, Team, Tick, UnitId, Whereabouts};

/// Of a long battle's deaths or takes, only so many are weighed, evenly spread.
const MOST_WEIGHED: usize = 400;

/// The part of a battle that the story is about.
pub struct Tale<'a> {
    pub(super) battle: &'a Battle,
    scenario: &'a Scenario,
    pub span: Range<Tick>,
    pub(super) events: &'a [Event],
    /// For each unit, when it left the battle or joined it.
    lives: BTreeMap<UnitId, Vec<(Tick, bool)>>,
}

impl<'a> Tale<'a> {
    pub fn of(battle: &'a Battle) -> Self {
        let (scenario, journal) = (battle.scenario(), &battle.history().journal);
        let present = &battle.history().present;
        let end = present.outcome.map_or(present.tick, |(_, tick)| tick).min(present.tick);
        let start = scenario.opening.min(end);
        let events = battle.journal(start..end + 1);
        let mut lives = BTreeMap::<_, Vec<_>>::new();
        for event in journal {
            if let Some((unit, is_there)) = comes_or_goes(event.what) {
                lives.entry(unit).or_default().push((event.tick, is_there));
            }
        }
        Self { battle, scenario, span: start..end, events, lives }
    }

    pub(super) fn is_alive(&self, unit: UnitId, tick: Tick) -> bool {
        let changes = self.lives.get(&unit).map_or(&[][..], Vec::as_slice);
        let last = changes[..changes.partition_point(|&(when, _)| when <= tick)].last();
        last.map_or(self.scenario.is_there_at_first(unit), |&(_, is_alive)| is_alive)
    }

    pub fn is_piloted(&self, unit: UnitId, tick: Tick) -> bool {
        self.battle.take_at(unit, tick).is_some()
    }

    /// The living vehicles that takes are flying, oldest take first.
    fn piloted(&self, tick: Tick) -> impl Iterator<Item = UnitId> {
        let takes = self.battle.history().tracks.winning_at(tick).into_iter();
        takes.map(|take| take.unit).filter(move |&unit| self.is_alive(unit, tick))
    }

    /// Whoever is most worth looking at when nothing is happening.
    pub(super) fn idle(&self, tick: Tick) -> Option<Cast> {
        let anyone = self.scenario.squad().chain(self.scenario.ids());
        let living = anyone.filter(|&unit| self.is_alive(unit, tick));
        let lead = self.piloted(tick).chain(living).chain(self.scenario.ids()).next()?;
        Some(Cast { tick, lead, verb: None })
    }

    /// The places in `events` before this one that share its tick, latest first.
    fn earlier_in_its_tick(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..index).rev().take_while(move |&n| self.events[n].tick == self.events[index].tick)
    }

    /// What brought about the event at this place in `events`.
    fn cause(&self, index: usize, concerns: impl Fn(UnitId) -> bool) -> Option<Cast> {
        let deaths = self.earlier_in_its_tick(index).map(|n| &self.events[n]);
        deaths.filter_map(Cast::of_death).find(|cast| cast.victim().is_some_and(&concerns))
    }

    pub fn beats(&self) -> Vec<Beat> {
        let Range { start, end } = self.span;
        let is_generator =
            |cast: &Cast| cast.victim().and_then(|id| self.scenario.rebuild_ticks(id)).is_some();
        // A generator that was rebuilt is no news.
        let stayed_down = |cast: &Cast| {
            cast.victim().and_then(|id| self.lives.get(&id)?.last()) == Some(&(cast.tick, false))
        };
        let deaths = self.events.iter().filter_map(Cast::of_death);
        let deaths: Vec<Cast> =
            deaths.filter(|cast| !is_generator(cast) || stayed_down(cast)).collect();
        let mut falls = deaths.iter().copied().filter(is_generator);
        let unison = falls.next().zip(falls.next_back()).map(|(cast, last)| Beat {
            theme: Theme::Unison,
            cast,
            meanwhile: Some(last),
        });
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
        let opening = if self.battle.play_log().wrapped > 0 { Theme::Loop } else { Theme::Opening };
        let quiet = [(opening, (start + TWIN_TICKS).min(end))]
            .into_iter()
            .chain((!has_ended && end > start).then_some((Theme::SoFar, end)))
            .chain(lulls)
            .filter_map(|(theme, tick)| Some(Beat::alone(theme, self.idle(tick)?)));
        let turns = (0..self.events.len()).filter_map(|index| self.turning_point(index));
        turns
            .chain(unison)
            .chain(first)
            .chain(fights)
            .chain(self.duets(&own))
            .chain(quiet)
            .collect()
    }

    /// Who settled an objective, if that is the event at this place in `events`.
    fn settler(&self, index: usize) -> Option<Cast> {
        let Event { tick, what: EventKind::Objective { number, .. } } = self.events[index] else {
            return None;
        };
        let objective = self.scenario.objectives.get(usize::from(number))?;
        let (units, place) = (&objective.units, objective.place);
        let mut handled =
            self.earlier_in_its_tick(index).filter_map(|n| Some(self.handling(n)?.cast));
        let is_wanted = |id| objective.things.contains(&self.scenario.original_thing(id));
        let is_listed = |id| units.contains(&self.scenario.original(id));
        let delivery = handled.find(|cast| cast.thing().is_some_and(is_wanted));
        delivery.or_else(|| self.cause(index, is_listed)).or_else(|| {
            let takes = self.battle.history().tracks.winning_at(tick).into_iter();
            let is_there = |at: Vec3| {
                place.is_some_and(|place| place.distance(at.xz()) < 2.0 * objective.radius_m())
            };
            let arrived =
                takes.filter(|take| is_there(take.route_at(tick).position)).map(|take| take.unit);
            let lead = arrived
                .chain(units.iter().copied())
                .find(|&id| is_listed(id) && self.is_alive(id, tick))?;
            Some(Cast { tick, lead, verb: None })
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
        Some(Cast { tick, lead, verb: None })
    }

    /// What the squad did with a thing, if that is the event at this place in `events`.
    fn handling(&self, index: usize) -> Option<Beat> {
        let event = self.events[index];
        let EventKind::Passed { thing, from, to, .. } = event.what else { return None };
        // What is dropped on its place is delivered by whoever dropped it.
        let last_holder = || {
            self.events[..index].iter().rev().find_map(|earlier| match earlier.what {
                EventKind::Passed { thing: same, from, .. } if same == thing => from,
                _ => None,
            })
        };
        let came_out = |id| self.battle.arrivals_at(event.tick).any(|it| it.traveller == Some(id));
        let (theme, lead) = match to {
            Whereabouts::Held(holder) if came_out(holder) => return None,
            Whereabouts::Held(holder) => (Theme::PickUp, holder),
            Whereabouts::Delivered => (Theme::Delivery, from.or_else(last_holder)?),
            Whereabouts::Used if self.scenario.thing(thing).opens.is_some() => (Theme::Gate, from?),
            Whereabouts::Used | Whereabouts::Loose | Whereabouts::Absent => return None,
        };
        let cast = Cast { tick: event.tick, lead, verb: Some(event) };
        self.scenario.is_in_squad(lead).then_some(Beat::alone(theme, cast))
    }

    fn turning_point(&self, index: usize) -> Option<Beat> {
        let Event { tick, what } = self.events[index];

        let (theme, cast) = match what {
            EventKind::Objective { number, progress } => {
                (Theme::Objective(number.into(), progress), self.settler(index))
            }
            EventKind::Passed { .. } => return self.handling(index),
            EventKind::Arrived { .. } | EventKind::Paradox { .. } => {
                return self.warp_beat(self.events[index]);
            }
            EventKind::Triggered { number } => {
                // Once they are under way.
                let tick = (tick + TWIN_TICKS).min(self.span.end);
                let mut sent =
                    self.scenario.triggers.get(usize::from(number))?.deploy.iter().copied();
                let lead = sent.find(|&id| self.is_alive(id, tick))?;
                (Theme::Arrival, Some(Cast { tick, lead, verb: None }))
            }
            EventKind::Ended { outcome } => {
                let settler = self.earlier_in_its_tick(index).find_map(|n| self.settler(n));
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
                verb: None,
            })
        });
        let duet = |cast: Cast| {
            let piloted: Vec<_> = self.piloted(cast.tick).collect();
            let is_partner = |id: UnitId| id != cast.lead && piloted.contains(&id);
            let near = &own[own.partition_point(|other| other.tick < cast.tick - TWIN_TICKS)..];
            let mut near = near.iter().take_while(|other| other.tick < cast.tick + TWIN_TICKS);
            let meanwhile = near.find(|other| is_partner(other.lead)).copied().or_else(|| {
                let lead = piloted.iter().copied().find(|&id| is_partner(id))?;
                Some(Cast { lead, verb: None, ..cast })
            })?;
            (piloted.contains(&cast.lead) && self.span.contains(&cast.tick)).then_some(Beat {
                theme: Theme::Together,
                cast,
                meanwhile: Some(meanwhile),
            })
        };
        thinned(own).copied().chain(middles).filter_map(duet).collect()
    }
}

fn thinned<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(MOST_WEIGHED).max(1))
}
