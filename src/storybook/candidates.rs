//! Searches a battle's journal for every moment that could have a page.

use std::collections::BTreeMap;
use std::ops::Range;

use glam::Vec3Swizzles;

use super::highlights::{Focus, Highlight, SAME_MOMENT_TICKS, Theme};
use crate::battle::{Battle, comes_or_goes};
use crate::sim::{
    Event, EventKind, Objective, Outcome, Progress, Scenario, TICKS_PER_SECOND, ThingId, Tick,
    UnitId, Warp, Whereabouts,
};

/// Only this many of a long battle's deaths or takes are considered, evenly spread.
const MOST_CONSIDERED: usize = 400;
/// A traveller is clear of the wormhole's sphere this long after it arrives.
pub const EMERGING_TICKS: u32 = TICKS_PER_SECOND;

/// An `index` in its methods is a place in `events`.
pub struct CandidateFinder<'a> {
    battle: &'a Battle,
    scenario: &'a Scenario,
    /// The part of the battle that the book is about: from the opening to the outcome.
    pub span: Range<Tick>,
    events: &'a [Event],
    /// For each unit, the ticks at which it joined the battle (true) or left it (false).
    presence: BTreeMap<UnitId, Vec<(Tick, bool)>>,
}

impl<'a> CandidateFinder<'a> {
    pub fn new(battle: &'a Battle) -> Self {
        let scenario = battle.scenario();
        let present = battle.present_world();
        let end = present.outcome.map_or(present.tick, |(_, tick)| tick).min(present.tick);
        let start = scenario.opening.min(end);
        let mut presence = BTreeMap::<_, Vec<_>>::new();
        for event in battle.journal().events {
            if let Some((unit, is_there)) = comes_or_goes(event.what) {
                presence.entry(unit).or_default().push((event.tick, is_there));
            }
        }
        Self {
            battle,
            scenario,
            span: start..end,
            events: battle.journal().during(start..end + 1),
            presence,
        }
    }

    /// Of candidates that score the same, the one that comes first here is chosen.
    pub fn find_all(&self) -> Vec<Highlight> {
        let deaths = self.deaths();
        let involves_a_take =
            |death: &Focus| death.actors().any(|id| self.is_piloted(id, death.tick));
        let piloted_deaths: Vec<Focus> = deaths.iter().copied().filter(involves_a_take).collect();

        let mut candidates = Vec::new();
        candidates.extend((0..self.events.len()).filter_map(|index| self.turning_point(index)));
        candidates.extend(self.unison(&deaths));
        if let Some(&first) = deaths.iter().find(|death| death.victim() != Some(death.lead)) {
            candidates.push(Highlight::alone(Theme::FirstBlood, first));
        }
        for &death in thinned(&piloted_deaths).chain(thinned(&deaths)) {
            let is_loss = death.victim().is_some_and(|id| self.is_ours(id));
            candidates
                .push(Highlight::alone(if is_loss { Theme::Loss } else { Theme::Kill }, death));
        }
        candidates.extend(self.simultaneous_takes(&piloted_deaths));
        candidates.extend(self.quiet_moments());
        candidates
    }

    pub fn is_piloted(&self, unit: UnitId, tick: Tick) -> bool {
        self.battle.take_at(unit, tick).is_some()
    }

    fn is_ours(&self, unit: UnitId) -> bool {
        self.scenario.team(unit) == self.battle.side()
    }

    fn is_alive(&self, unit: UnitId, tick: Tick) -> bool {
        let changes = self.presence.get(&unit).map_or(&[][..], Vec::as_slice);
        let last = changes[..changes.partition_point(|&(when, _)| when <= tick)].last();
        last.map_or(self.scenario.is_there_at_first(unit), |&(_, is_alive)| is_alive)
    }

    /// Our living vehicles that takes are driving, in the order of the takes.
    fn our_piloted(&self, tick: Tick) -> impl Iterator<Item = UnitId> {
        let takes = self.battle.history().tracks.winning_at(tick).into_iter();
        takes.map(|take| take.unit).filter(move |&id| self.is_ours(id) && self.is_alive(id, tick))
    }

    /// Whoever is most worth looking at when nothing is happening.
    fn idle_focus(&self, tick: Tick) -> Option<Focus> {
        let is_alive = |&id: &UnitId| self.is_alive(id, tick);
        let lead = (self.our_piloted(tick).next())
            .or_else(|| self.scenario.squad().filter(|&id| self.is_ours(id)).find(is_alive))
            .or_else(|| self.scenario.ids().find(is_alive))
            .or_else(|| self.scenario.ids().next())?;
        Some(Focus { tick, lead, event: None })
    }

    fn is_of_a_generator(&self, death: &Focus) -> bool {
        death.victim().is_some_and(|id| self.scenario.rebuild_ticks(id).is_some())
    }

    /// Leaves out generators that were rebuilt, because their loss changed nothing.
    fn deaths(&self) -> Vec<Focus> {
        let is_final = |death: &Focus| {
            let last_change = death.victim().and_then(|id| self.presence.get(&id)?.last());
            last_change == Some(&(death.tick, false))
        };
        let deaths = self.events.iter().filter_map(Focus::of_death);
        deaths.filter(|death| !self.is_of_a_generator(death) || is_final(death)).collect()
    }

    /// The first and the last generator to fall for good, if there were two.
    fn unison(&self, deaths: &[Focus]) -> Option<Highlight> {
        let mut generators = deaths.iter().copied().filter(|death| self.is_of_a_generator(death));
        let focus = generators.next()?;
        let last = generators.next_back()?;
        Some(Highlight { theme: Theme::Unison, focus, meanwhile: Some(last) })
    }

    /// The opening, the present of an unfinished battle, and three moments between.
    fn quiet_moments(&self) -> impl Iterator<Item = Highlight> {
        let Range { start, end } = self.span;
        let opening = if self.battle.play_log().wrapped > 0 { Theme::Loop } else { Theme::Opening };
        let mut moments = vec![(opening, (start + SAME_MOMENT_TICKS).min(end))];
        if self.battle.present_world().outcome.is_none() && end > start {
            moments.push((Theme::SoFar, end));
        }
        moments.extend((1..4).map(|quarter| (Theme::Lull, start + end.since(start) / 4 * quarter)));
        let highlight = |(theme, tick)| Some(Highlight::alone(theme, self.idle_focus(tick)?));
        moments.into_iter().filter_map(highlight)
    }

    /// Moments at which two of our takes play at once, at a kill or else on the way.
    fn simultaneous_takes(&self, piloted_deaths: &[Focus]) -> Vec<Highlight> {
        let mut focuses: Vec<Focus> = thinned(piloted_deaths).copied().collect();
        for take in thinned(self.battle.history().tracks.takes()) {
            let Range { start, end } = take.span();
            for tick in [start + end.since(start) / 2, start + end.since(start) / 4] {
                focuses.push(Focus { tick, lead: take.unit, event: None });
            }
        }
        focuses.into_iter().filter_map(|focus| self.with_partner(focus, piloted_deaths)).collect()
    }

    /// Pairs a take with another that plays at the same time, preferring one that has a kill then.
    fn with_partner(&self, focus: Focus, piloted_deaths: &[Focus]) -> Option<Highlight> {
        let piloted: Vec<_> = self.our_piloted(focus.tick).collect();
        if !piloted.contains(&focus.lead) || !self.span.contains(&focus.tick) {
            return None;
        }
        let is_partner = |id: UnitId| id != focus.lead && piloted.contains(&id);
        let first_from = |tick: Tick| piloted_deaths.partition_point(|death| death.tick < tick);
        let near =
            first_from(focus.tick - SAME_MOMENT_TICKS)..first_from(focus.tick + SAME_MOMENT_TICKS);
        let meanwhile = match piloted_deaths[near].iter().find(|death| is_partner(death.lead)) {
            Some(&kill) => kill,
            None => {
                let lead = piloted.iter().copied().find(|&id| is_partner(id))?;
                Focus { tick: focus.tick, lead, event: None }
            }
        };
        Some(Highlight { theme: Theme::Together, focus, meanwhile: Some(meanwhile) })
    }

    /// The highlight for an event other than a death, if it deserves one.
    fn turning_point(&self, index: usize) -> Option<Highlight> {
        let event = self.events[index];
        let (theme, focus) = match event.what {
            EventKind::Passed { .. } => return self.cargo_action(index),
            EventKind::Arrived { .. } | EventKind::Paradox { .. } => return self.warp(event),
            EventKind::Triggered { number } => return self.reinforcement(number, event.tick),
            EventKind::Objective { number, progress } => {
                (Theme::Objective(number.into(), progress), self.cause_of_objective(index))
            }
            EventKind::Ended { outcome } => {
                (Theme::Ending(outcome), self.cause_of_ending(index, outcome))
            }
            _ => return None,
        };
        Some(Highlight::alone(theme, focus.or_else(|| self.idle_focus(event.tick))?))
    }

    /// The indices before this one that share its tick, the latest first.
    fn earlier_in_its_tick(&self, index: usize) -> impl Iterator<Item = usize> {
        (0..index).rev().take_while(move |&n| self.events[n].tick == self.events[index].tick)
    }

    /// A death earlier in an event's tick, and so its likely cause.
    fn death_before(&self, index: usize, is_victim: impl Fn(UnitId) -> bool) -> Option<Focus> {
        let earlier = self.earlier_in_its_tick(index).map(|n| &self.events[n]);
        earlier.filter_map(Focus::of_death).find(|death| death.victim().is_some_and(&is_victim))
    }

    /// Returns `None` unless the event settles an objective.
    fn cause_of_objective(&self, index: usize) -> Option<Focus> {
        let Event { tick, what: EventKind::Objective { number, .. } } = self.events[index] else {
            return None;
        };
        let objective = self.scenario.objectives.get(usize::from(number))?;
        let is_wanted = |id| objective.things.contains(&self.scenario.original_thing(id));
        let is_listed = |id| objective.units.contains(&self.scenario.original(id));
        let mut cargo_actions =
            self.earlier_in_its_tick(index).filter_map(|n| Some(self.cargo_action(n)?.focus));
        cargo_actions
            .find(|focus| focus.thing().is_some_and(is_wanted))
            .or_else(|| self.death_before(index, is_listed))
            .or_else(|| self.unit_of_objective(objective, tick))
    }

    /// A living unit that an objective lists, preferring one that a take has brought to its place.
    fn unit_of_objective(&self, objective: &Objective, tick: Tick) -> Option<Focus> {
        let near_m = 2.0 * objective.radius_m(&self.scenario.tuning);
        let mut units = Vec::new();
        for take in self.battle.history().tracks.winning_at(tick) {
            let at = take.route_at(tick).position.xz();
            if objective.place.is_some_and(|place| place.distance(at) < near_m) {
                units.push(take.unit);
            }
        }
        units.extend(&objective.units);
        let is_listed = |id| objective.units.contains(&self.scenario.original(id));
        let lead = units.into_iter().find(|&id| is_listed(id) && self.is_alive(id, tick))?;
        Some(Focus { tick, lead, event: None })
    }

    fn cause_of_ending(&self, index: usize, outcome: Outcome) -> Option<Focus> {
        let is_our_last = |id| outcome == Outcome::Lost && self.is_ours(id);
        (self.earlier_in_its_tick(index).find_map(|n| self.cause_of_objective(n)))
            .or_else(|| self.death_before(index, is_our_last))
            .or_else(|| self.survivor(self.events[index].tick))
    }

    /// A unit that an open objective lists, and that was still standing when time ran out.
    fn survivor(&self, tick: Tick) -> Option<Focus> {
        let progress = &self.battle.present_world().objectives;
        let objectives = self.scenario.objectives.iter().zip(progress);
        let open = objectives.filter(|&(_, &progress)| progress == Progress::Open);
        let mut listed = open.flat_map(|(objective, _)| objective.units.iter().copied());
        let lead = listed.find(|&id| self.is_alive(id, tick))?;
        Some(Focus { tick, lead, event: None })
    }

    /// Returns `None` unless the event is the squad picking up, delivering or using a thing.
    fn cargo_action(&self, index: usize) -> Option<Highlight> {
        let event = self.events[index];
        let EventKind::Passed { thing, from, to, .. } = event.what else { return None };
        let came_out =
            |id| self.battle.journal().arrivals_at(event.tick).any(|it| it.traveller == Some(id));
        let (theme, lead) = match to {
            // A traveller's cargo comes out of the wormhole with it, which is no pick-up.
            Whereabouts::Held(holder) if came_out(holder) => return None,
            Whereabouts::Held(holder) => (Theme::PickUp, holder),
            // A thing that was dropped on its place has no holder by the time that it lands.
            Whereabouts::Delivered => {
                (Theme::Delivery, from.or_else(|| self.last_holder(thing, index))?)
            }
            Whereabouts::Used if self.scenario.thing(thing).opens.is_some() => (Theme::Gate, from?),
            Whereabouts::Used | Whereabouts::Loose | Whereabouts::Absent => return None,
        };
        let focus = Focus { tick: event.tick, lead, event: Some(event) };
        self.scenario.is_in_squad(lead).then_some(Highlight::alone(theme, focus))
    }

    fn last_holder(&self, of: ThingId, index: usize) -> Option<UnitId> {
        self.events[..index].iter().rev().find_map(|earlier| match earlier.what {
            EventKind::Passed { thing, from, .. } if thing == of => from,
            _ => None,
        })
    }

    /// The units that a trigger deploys are shown a little later, when they are under way.
    fn reinforcement(&self, trigger: u8, fired: Tick) -> Option<Highlight> {
        let tick = (fired + SAME_MOMENT_TICKS).min(self.span.end);
        let deployed = &self.scenario.triggers.get(usize::from(trigger))?.deploy;
        let lead = deployed.iter().copied().find(|&id| self.is_alive(id, tick))?;
        Some(Highlight::alone(Theme::Reinforcement, Focus { tick, lead, event: None }))
    }

    /// Returns `None` unless the event is an arrival or a paradox.
    fn warp(&self, event: Event) -> Option<Highlight> {
        match event.what {
            EventKind::Arrived { warp: warp @ Warp { traveller: Some(lead), .. } } => {
                let tick = (event.tick + EMERGING_TICKS).min(self.span.end);
                let focus = Focus { tick, lead, event: Some(event) };
                let departure =
                    self.events.iter().find(|it| it.what == EventKind::Departed { warp });
                let meanwhile =
                    departure.map(|&it| Focus { tick: it.tick, lead: warp.unit, event: Some(it) });
                Some(Highlight { theme: Theme::Warp, focus, meanwhile })
            }
            EventKind::Arrived { warp } => {
                let kill = self.battle.journal().kills_by(warp).find_map(Focus::of_death);
                let focus = kill.or_else(|| self.focus_on(warp.unit, event))?;
                Some(Highlight::alone(Theme::Blast, focus))
            }
            EventKind::Paradox { warp, faded } => {
                let focus = self.focus_on(faded.unwrap_or(warp.unit), event)?;
                Some(Highlight::alone(Theme::Paradox, focus))
            }
            _ => None,
        }
    }

    /// If the lead was gone before the event, somebody else is looked at.
    fn focus_on(&self, lead: UnitId, event: Event) -> Option<Focus> {
        let is_there = self.is_alive(lead, event.tick - 1);
        let lead = if is_there { lead } else { self.idle_focus(event.tick)?.lead };
        Some(Focus { tick: event.tick, lead, event: Some(event) })
    }
}

fn thinned<T>(all: &[T]) -> impl Iterator<Item = &T> {
    all.iter().step_by(all.len().div_ceil(MOST_CONSIDERED).max(1))
}
