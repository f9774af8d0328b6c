//! Chooses what the film shows, and in which order: the lone first take, a rewind before each new
//! layer, the best moments of the whole battle, and everyone together at the end.

use super::angle::Style;
use super::reels::Reel;
use super::timing::{Pace, Timing};
use crate::sim::{DT, Event, EventKind, Outcome, TICKS_PER_SECOND, Tick, UnitId};
use crate::storybook::{Highlight, Theme, choose_highlights};

/// A film lasts from 15 to 45 s, and moments that add little are left out past 35 s.
const FEWEST_BEATS: u32 = 24;
const WANTED_BEATS: u32 = 56;
const MOST_BEATS: u32 = 72;
/// Moments closer than this are one moment.
const APART_TICKS: u32 = 3 * TICKS_PER_SECOND / 2;
/// An entrance is filmed round this tick of its take.
const ENTRANCE_TICKS: u32 = 2 * TICKS_PER_SECOND;
const LONGEST_REWIND_S: f32 = 12.0;
const MOST_IN_A_CAST: usize = 4;
/// A moment of this rank or better is worth a longer film.
const GREAT: u8 = 2;

/// One moment that the film will show.
#[derive(Clone)]
pub struct Cue {
    pub reel: usize,
    pub timing: Timing,
    /// The subject comes first.
    pub cast: Vec<UnitId>,
    pub style: Style,
}

struct Writer<'a> {
    reel: &'a Reel,
    number: usize,
}

pub fn write(reels: &[Reel]) -> Vec<Cue> {
    let writer = |number| Writer { reel: &reels[number], number };
    let last = writer(reels.len() - 1);
    let mut cues = Vec::new();
    for number in 0..reels.len() {
        cues.extend(writer(number).entrance());
        if let Some(next) = reels.get(number + 1) {
            cues.extend(if number == 0 { writer(0).lone_attempt() } else { Vec::new() });
            let rewind = cues.last().map(|shown| writer(number).rewind(shown, next));
            cues.extend(rewind);
        }
    }
    let curtain = last.curtain();
    let so_far = beats(&cues) + beats(curtain.as_slice());
    cues.extend(last.best_moments(so_far));
    // A very short battle shows its last moment again, and each time from a new angle.
    while beats(&cues) + beats(curtain.as_slice()) < FEWEST_BEATS
        && let Some(again) = cues.last().or(curtain.as_ref())
    {
        cues.push(again.clone());
    }
    cues.extend(curtain);
    cues
}

fn beats(cues: &[Cue]) -> u32 {
    cues.iter().map(|cue| cue.timing.beats()).sum()
}

impl Writer<'_> {
    /// The shot runs from `before_s` before the key tick to `after_s` after, within the reel.
    fn cue(&self, key: Tick, (before_s, after_s): (f32, f32), cast: Vec<UnitId>) -> Cue {
        let battle = &self.reel.battle;
        let key = key.min(battle.present() - 2);
        let from_s = -before_s.min(key.since(battle.scenario().opening) as f32 * DT);
        let to_s = after_s.min((battle.present() - 2).since(key) as f32 * DT);
        let timing = Timing { key, from_s, to_s, pace: Pace::Steady };
        let mut distinct = Vec::new();
        for id in cast {
            if !distinct.contains(&id) && distinct.len() < MOST_IN_A_CAST {
                distinct.push(id);
            }
        }
        let style = if distinct.len() > 1 { Style::TwoShot } else { Style::Tracking };
        Cue { reel: self.number, timing, cast: distinct, style }
    }

    fn slow_cue(&self, key: Tick, span_s: (f32, f32), cast: Vec<UnitId>) -> Cue {
        let cue = self.cue(key, span_s, cast);
        Cue { timing: Timing { pace: Pace::SlowMotion, ..cue.timing }, ..cue }
    }

    /// The vehicles that takes are flying at a tick, as ghosts or alive.
    fn flown(&self, tick: Tick) -> Vec<UnitId> {
        let history = self.reel.battle.history();
        let world = history.world_at(tick);
        let units = history.tracks.winning_at(tick).into_iter().map(|take| take.unit);
        units.filter(|&id| world.body(id).is_alive()).collect()
    }

    fn with_the_others(&self, subject: UnitId, tick: Tick) -> Vec<UnitId> {
        [vec![subject], self.flown(tick)].concat()
    }

    fn entrance(&self) -> Option<Cue> {
        let (id, start) = self.reel.newcomer?;
        let key = (start + ENTRANCE_TICKS).min(self.reel.action_ends.max(start));
        let cue = self.cue(key, (1.25, 1.25), self.with_the_others(id, key));
        Some(if self.number == 0 { Cue { style: Style::Flyby, ..cue } } else { cue })
    }

    /// What the first take tried, and how that ended.
    fn lone_attempt(&self) -> Vec<Cue> {
        let Some((hero, start)) = self.reel.newcomer else { return Vec::new() };
        let end = self.reel.action_ends;
        let (mut given, mut taken, mut haunted, mut death) = (vec![], vec![], vec![], None);
        self.reel.play(start..end + 2, |_, events| {
            for &Event { tick, what } in events {
                match what {
                    EventKind::Destroyed { by, target, .. } if target == hero => {
                        death = death.or(Some((tick, by)));
                    }
                    EventKind::GhostHit { by, target } if by == hero => {
                        haunted.push((tick, target));
                    }
                    EventKind::Hit { by, target, .. } | EventKind::Deflected { by, target, .. }
                        if death.is_none() =>
                    {
                        given.extend((by == hero).then_some((tick, target)));
                        taken.extend((target == hero).then_some((tick, by)));
                    }
                    _ => {}
                }
            }
        });
        let clash = |blows: &[(Tick, UnitId)]| {
            let &(tick, enemy) = blows.get(blows.len() / 2)?;
            Some(self.cue(tick, (1.25, 1.25), vec![hero, enemy]))
        };
        let failure = match (death, self.defeat(), taken.last()) {
            (Some((tick, by)), ..) => self.slow_cue(tick, (1.3, 1.0), vec![hero, by]),
            (_, Some(defeat), _) => defeat,
            (_, _, Some(&(tick, by))) => self.cue(tick, (1.5, 1.0), vec![hero, by]),
            _ => self.cue(end, (2.5, 0.0), vec![hero]),
        };
        let is_apart = |cue: &Cue| cue.timing.key + APART_TICKS < failure.timing.key;
        let attempt = clash(&given).filter(is_apart);
        let failure = Cue { style: Style::Tracking, ..failure };
        let haunting = clash(&haunted).map(|cue| Cue { style: Style::Tracking, ..cue });
        [attempt, Some(failure), haunting].into_iter().flatten().collect()
    }

    fn defeat(&self) -> Option<Cue> {
        let highlights = choose_highlights(&self.reel.battle);
        let lost = Theme::Ending(Outcome::Lost);
        Some(self.highlight(highlights.iter().find(|it| it.theme == lost)?).1)
    }

    /// Runs backwards from the end of the shot before, towards the start of the next layer.
    fn rewind(&self, shown: &Cue, next: &Reel) -> Cue {
        let (key, _) = shown.timing.tick_after(shown.timing.to_s);
        let goal = next.newcomer.map_or(Tick::START, |(_, start)| start);
        let back_s = (key.since(goal) as f32 * DT).clamp(3.0, LONGEST_REWIND_S);
        let subject = self.reel.newcomer.map_or(shown.cast[0], |(id, _)| id);
        let cue = self.cue(key, (back_s, 0.0), vec![subject]);
        let Timing { key, from_s, .. } = cue.timing;
        Cue { timing: Timing { key, from_s: 0.0, to_s: from_s, pace: Pace::Rewind }, ..cue }
    }

    /// The moments of the finished battle, in order, as many as fit beside the beats already used.
    fn best_moments(&self, mut used_beats: u32) -> Vec<Cue> {
        let battle = &self.reel.battle;
        let end = self.reel.action_ends;
        let mut ranked: Vec<_> =
            choose_highlights(battle).iter().map(|it| self.highlight(it)).collect();
        let journal = battle.journal().during(battle.scenario().opening..end + 1);
        // Only the latest are considered, as a long battle has hundreds.
        ranked.extend(journal.iter().rev().filter_map(|event| self.feat(event)).take(24));
        ranked.sort_by_key(|&(rank, _)| rank);

        let entered = self.reel.newcomer.map_or(Tick::START, |(_, start)| start + ENTRANCE_TICKS);
        let mut chosen: Vec<Cue> = Vec::new();
        for (rank, cue) in ranked {
            let key = cue.timing.key;
            let gap = chosen.iter().map(|other| other.timing.key.0.abs_diff(key.0)).min();
            // A great moment that another covers is shown again, unless they are the same blow.
            let least_gap = if rank <= GREAT { APART_TICKS / 4 } else { APART_TICKS };
            let is_new = gap.is_none_or(|gap| gap >= least_gap)
                && (rank <= GREAT || (entered + APART_TICKS..=end).contains(&key));
            let room = if rank <= GREAT { MOST_BEATS } else { WANTED_BEATS };
            if is_new && used_beats + cue.timing.beats() <= room {
                used_beats += cue.timing.beats();
                chosen.push(cue);
            }
        }
        chosen.sort_by_key(|cue| cue.timing.key);
        join_up(&mut chosen);
        chosen
    }

    /// A cue for one of the storybook's highlights, with its rank. The lowest rank is the best.
    fn highlight(&self, highlight: &Highlight) -> (u8, Cue) {
        let focus = highlight.focus;
        let mut cast = match focus.victim() {
            Some(victim) => self.cast_of_a_kill(victim, focus.lead, focus.tick),
            None => self.with_the_others(focus.lead, focus.tick),
        };
        cast.extend(highlight.meanwhile.map(|other| other.victim().unwrap_or(other.lead)));
        match highlight.theme {
            Theme::Ending(_) => (0, self.slow_cue(focus.tick, (1.4, 1.6), cast)),
            Theme::Unison | Theme::Warp | Theme::Blast => {
                (GREAT, self.cue(focus.tick, (1.3, 1.8), cast))
            }
            Theme::Opening | Theme::Lull | Theme::SoFar => {
                (6, Cue { style: Style::Flyby, ..self.cue(focus.tick, (1.25, 1.25), cast) })
            }
            _ if focus.event.is_none() => (5, self.cue(focus.tick, (1.25, 1.25), cast)),
            _ => (3, self.cue(focus.tick, (1.7, 1.4), cast)),
        }
    }

    /// A cue and its rank, if the event is a move for two or a take's kill.
    fn feat(&self, &Event { tick, what }: &Event) -> Option<(u8, Cue)> {
        Some(match what {
            EventKind::Rescued { unit, .. } => {
                let cue = self.slow_cue(tick, (1.0, 1.2), self.with_the_others(unit, tick));
                (1, Cue { style: Style::Tracking, ..cue })
            }
            EventKind::Chord { by, with, target, .. } => {
                (GREAT, self.slow_cue(tick, (1.3, 0.9), vec![target, by, with]))
            }
            EventKind::Hooked { by, load } => (GREAT, self.cue(tick, (0.6, 2.5), vec![load, by])),
            EventKind::Destroyed { by, target, .. } => {
                self.reel.battle.take_at(by, tick)?;
                (4, self.cue(tick, (1.7, 1.4), self.cast_of_a_kill(target, by, tick)))
            }
            _ => return None,
        })
    }

    /// One drone is too small a thing to be a subject.
    fn cast_of_a_kill(&self, victim: UnitId, killer: UnitId, tick: Tick) -> Vec<UnitId> {
        match self.reel.battle.scenario().is_drone(victim) && victim != killer {
            true => [self.with_the_others(killer, tick), vec![victim]].concat(),
            false => vec![victim, killer],
        }
    }

    /// Whoever was flown and still lives or, failing that, anyone.
    fn curtain(&self) -> Option<Cue> {
        let history = self.reel.battle.history();
        let key = self.reel.action_ends + 2 * TICKS_PER_SECOND;
        let world = history.world_at(key);
        let flown = history.tracks.takes().iter().map(|take| take.unit);
        let mut cast: Vec<_> = flown.filter(|&id| world[id].is_alive()).collect();
        if cast.is_empty() {
            let living = world.living().map(|unit| unit.id);
            cast.push(living.chain(history.scenario.ids()).next()?);
        }
        Some(self.cue(key, (0.4, 2.7), cast))
    }
}

/// Where two shots would show the same seconds, the cut goes between their moments.
fn join_up(cues: &mut [Cue]) {
    for next in 1..cues.len() {
        let (one, other) = (cues[next - 1].timing, cues[next].timing);
        let gap_s = other.key.since(one.key) as f32 * DT;
        let wanted_s = one.to_s - other.from_s;
        if (APART_TICKS as f32 * DT..wanted_s).contains(&gap_s) {
            cues[next - 1].timing.to_s *= gap_s / wanted_s;
            cues[next].timing.from_s *= gap_s / wanted_s;
        }
    }
}
