//! What a player's earlier selves are about to do and suffer, from a copy of the world that is
//! played a few seconds ahead. It is made again and again as the player flies, a little in each frame.

use glam::Vec3;

use crate::sim::{
    Controls, Event, EventKind, Pilot, Scenario, Stepper, TICKS_PER_SECOND, Take, Tick, UnitId,
    World,
};
use crate::timeline::History;

const AHEAD_TICKS: u32 = 8 * TICKS_PER_SECOND;
/// A large battle is played less far ahead, so that its units times its ticks stay within this.
const MOST_UNIT_TICKS: u32 = 60_000;
const REFRESH_TICKS: u32 = 10;

/// Something that will happen to a vehicle that a take flies, or by its doing.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Foreseen {
    pub tick: Tick,
    pub unit: UnitId,
    pub what: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// `by` is the unit itself in a crash.
    Dies {
        by: UnitId,
        at: Vec3,
    },
    IsRescued {
        at: Vec3,
    },
    LandsHeavyBlow {
        target: UnitId,
    },
    Kills {
        target: UnitId,
    },
}

#[derive(Default)]
pub struct Forecast {
    /// The result of the last finished run, in order of time.
    foreseen: Vec<Foreseen>,
    last_start: Option<Tick>,
    run: Option<Run>,
}

struct Run {
    world: World,
    until: Tick,
    /// The live pilot is taken to stay put, with any shield still raised.
    stand_in: Option<(Take, Controls)>,
    stepper: Stepper,
    foreseen: Vec<Foreseen>,
}

impl Forecast {
    pub fn foreseen(&self) -> &[Foreseen] {
        &self.foreseen
    }

    /// Plays one tick ahead. `live` is the vehicle that is being recorded. Returns false when the
    /// forecast is fresh enough.
    pub(super) fn work(&mut self, history: &History, shown: &World, live: Option<UnitId>) -> bool {
        let Some(run) = &mut self.run else {
            let is_fresh =
                self.last_start.is_some_and(|start| start.0.abs_diff(shown.tick.0) < REFRESH_TICKS);
            if !is_fresh {
                self.last_start = Some(shown.tick);
                self.run = Some(Run::new(history, shown, live));
            }
            return !is_fresh;
        };
        if run.world.tick < run.until {
            run.step(history);
        } else {
            self.foreseen = std::mem::take(&mut run.foreseen);
            self.run = None;
        }
        true
    }
}

impl Run {
    fn new(history: &History, shown: &World, live: Option<UnitId>) -> Self {
        let scenario = &history.scenario;
        let now = shown.tick;
        let furthest = now + AHEAD_TICKS.min(MOST_UNIT_TICKS / shown.units.len().max(1) as u32);
        let others = history.tracks.takes().iter().filter(|take| Some(take.unit) != live);
        let ends = others.filter(|take| take.start < furthest).map(|take| take.span().end);
        // The rules of today cannot say how a past that was played under others goes on.
        let is_anchored = now < history.keystates.exact_from();
        let until = ends.max().filter(|_| !is_anchored).map_or(now, |end| end.min(furthest));
        let stand_in = live.filter(|_| until > now).map(|id| {
            let body = shown.body(id);
            let fire = body.raised_shield(scenario, now).is_some();
            let controls = Controls { fire, ..body.controls.released() };
            (Take::begin(scenario, shown, id, controls), controls)
        });
        Self {
            world: shown.clone(),
            until,
            stand_in,
            stepper: Stepper::default(),
            foreseen: Vec::new(),
        }
    }

    fn step(&mut self, history: &History) {
        let Self { world, stand_in, stepper, foreseen, .. } = self;
        let scenario = &history.scenario;
        let now = world.tick;
        let mut takes = history.tracks.winning_at(now);
        let live = stand_in.as_ref().map(|(take, _)| take.unit);
        if let Some((take, controls)) = stand_in {
            if take.span().end == now {
                take.record(scenario, world, *controls);
            }
            takes.retain(|other| other.unit != take.unit);
            takes.push(take);
        }
        stepper.step(scenario, world, &takes, &history.tracks.notes_at(now));

        let blows = world.units.iter().filter_map(|target| {
            let (_, by) = target.heavy_blow.filter(|&(tick, _)| tick == now)?;
            Some((by, Fate::LandsHeavyBlow { target: target.id }))
        });
        let fates = stepper.events().iter().flat_map(|event| fates_of(scenario, event)).flatten();
        let is_earlier_self = |id: UnitId| Some(id) != live && world[id].pilot != Pilot::Auto;
        let fates = fates.chain(blows).filter(|&(unit, _)| is_earlier_self(unit));
        foreseen.extend(fates.map(|(unit, what)| Foreseen { tick: now, unit, what }));
    }
}

/// What an event means for each of the units in it.
pub fn fates_of(scenario: &Scenario, event: &Event) -> [Option<(UnitId, Fate)>; 2] {
    match event.what {
        EventKind::Destroyed { by, target, at, .. } => {
            // A swarm dies by the dozen, so one drone is no news.
            let is_a_kill = by != target && !scenario.is_drone(target);
            [
                Some((target, Fate::Dies { by, at })),
                is_a_kill.then_some((by, Fate::Kills { target })),
            ]
        }
        EventKind::Rescued { unit, at } => [Some((unit, Fate::IsRescued { at })), None],
        EventKind::Chord { by, with, target, .. } => {
            [by, with].map(|unit| Some((unit, Fate::LandsHeavyBlow { target })))
        }
        _ => [None, None],
    }
}
