//! A take in parts, as it travels between players while it is still being recorded.

use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::{Pose, SAMPLE_TICKS, Take};
use crate::sim::check::require;
use crate::sim::{Invalid, Scenario, Tick, intent, ticks};

/// All that a take recorded during some ticks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TakePart {
    take_start: Tick,
    rows: Take,
}

impl TakePart {
    pub fn span(&self) -> Range<Tick> {
        self.rows.span()
    }

    /// The first tick that the part affects, counting its arrivals.
    pub fn earliest(&self) -> Tick {
        self.rows.earliest()
    }

    /// Checks the part, and puts it on the end of its take in place of anything later.
    pub fn added_to(&self, take: Option<&Take>, scenario: &Scenario) -> Result<Take, Invalid> {
        let Self { take_start, rows } = self;
        let whole = match take {
            None => {
                require!(*take_start == rows.start, "a take has no beginning");
                rows.clone()
            }
            Some(take) => {
                require!(
                    (take.unit, take.start) == (rows.unit, *take_start)
                        && (take.start..=take.span().end).contains(&rows.start),
                    "a part of a take does not follow the last"
                );
                take.until(rows.start).followed_by(rows)
            }
        };
        scenario.check_take(&whole)?;
        require!(whole.during(rows.span()) == *rows, "a part of a take reaches outside its time");
        Ok(whole)
    }
}

impl Take {
    pub fn part(&self, span: Range<Tick>) -> TakePart {
        TakePart { take_start: self.start, rows: self.during(span) }
    }

    /// The take as it was when it ended at this tick.
    pub fn until(&self, end: Tick) -> Self {
        self.during(self.start..end)
    }

    fn during(&self, span: Range<Tick>) -> Self {
        let [first, end] = [span.start, span.end].map(|tick| tick.since(self.start) as usize);
        let sample = |row: usize| row.div_ceil(SAMPLE_TICKS as usize);
        Self {
            unit: self.unit,
            start: span.start,
            controls: self.controls.iter().take(end).skip(first).copied().collect(),
            route: self.route.iter().take(sample(end)).skip(sample(first)).copied().collect(),
            shots: within(&self.shots, &span, |shot| shot.tick),
            presses: self.presses.each_ref().map(|presses| presses.during(&span)),
            cargo_actions: within(&self.cargo_actions, &span, |action| action.tick),
            arrivals: within(&self.arrivals, &span, |arrival| arrival.warp.departs),
            // A death is noted in the tick after it.
            deaths: within(&self.deaths, &span, |&tick| tick + 1),
            link_presses: within(&self.link_presses, &span, |press| press.tick),
            breaches: within(&self.breaches, &span, |&(tick, _)| tick),
            resumes: within(&self.resumes, &span, |&tick| tick),
            guessed_from: None,
        }
    }

    fn followed_by(mut self, next: &Self) -> Self {
        self.controls.extend_from_slice(&next.controls);
        self.route.extend_from_slice(&next.route);
        self.shots.extend_from_slice(&next.shots);
        self.presses.iter_mut().zip(&next.presses).for_each(|(own, next)| own.extend(next));
        self.cargo_actions.extend_from_slice(&next.cargo_actions);
        self.arrivals.extend_from_slice(&next.arrivals);
        self.deaths.extend_from_slice(&next.deaths);
        self.link_presses.extend_from_slice(&next.link_presses);
        self.breaches.extend_from_slice(&next.breaches);
        self.resumes.extend_from_slice(&next.resumes);
        self
    }

    /// The take as it would be if its pilot held the controls still until `end`.
    pub fn guessed_until(&self, end: Tick) -> Self {
        let known = self.span().end;
        let mut take = Self { guessed_from: Some(known), ..self.clone() };
        let length = end.max(known).since(self.start);
        take.controls.resize(length as usize, self.controls_at(known - 1));
        while take.route.len() < length.div_ceil(SAMPLE_TICKS) as usize {
            let mut latest = take.route.iter().rev();
            let last = *latest.next().expect("a take has a pose");
            let step = latest.next().map(|before| last.at.wrapping_sub(before.at));
            take.route.push(Pose { at: last.at.wrapping_add(step.unwrap_or_default()), ..last });
        }
        take
    }

    pub fn guessed_from(&self) -> Option<Tick> {
        self.guessed_from
    }

    /// The most ticks by which the rules ever read ahead in a take.
    pub fn most_read_ahead(scenario: &Scenario) -> u32 {
        intent::ROUTE_READ_AHEAD_TICKS.max(ticks(scenario.tuning.intent.press_patience_s))
    }

    /// The first tick whose play depends on what the take recorded from `tick` on.
    pub fn first_to_read(&self, tick: Tick, scenario: &Scenario) -> Tick {
        let has_a_press = self.presses.iter().any(|presses| presses.is_meant_from(tick));
        let read_ahead = match has_a_press {
            true => Self::most_read_ahead(scenario),
            false => intent::ROUTE_READ_AHEAD_TICKS,
        };
        let warps = self.arrivals.iter().map(|arrival| arrival.warp);
        let arrivals = warps.filter(|warp| warp.departs >= tick).map(|warp| warp.arrives);
        arrivals.fold((tick - read_ahead).max(self.start), Tick::min)
    }

    /// The first tick that may play differently with the other take in this one's place.
    pub fn first_change(&self, other: &Self, scenario: &Scenario) -> Option<Tick> {
        if self == other {
            return None;
        }
        let known = |take: &Self| take.guessed_from.unwrap_or(take.span().end);
        let shared = known(self).min(known(other));
        Some(match self.until(shared) == other.until(shared) {
            true => self.first_to_read(shared, scenario).min(other.first_to_read(shared, scenario)),
            false => self.earliest().min(other.earliest()),
        })
    }
}

fn within<T: Clone>(rows: &[T], span: &Range<Tick>, tick: impl Fn(&T) -> Tick) -> Vec<T> {
    rows.iter().filter(|row| span.contains(&tick(row))).cloned().collect()
}
