//! What a player can read off the slider: where everyone is when, what happens, and how it ends.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec3;

use crate::battle::Battle;
use crate::battle::live::duel_end;
use crate::sim::{Event, EventKind, Scenario, Stepper, TICKS_PER_SECOND, Tick, UnitId, World};
use crate::timeline::History;

/// Everyone's place is noted this often, and a take begins only at such a tick.
const SAMPLE_TICKS: u32 = 30;
/// A win is followed this far on, so that one which is only put off is seen to be.
const BEYOND_A_WIN_TICKS: u32 = 30 * TICKS_PER_SECOND;
/// The limit that the rival sets itself in a battle without turns.
const FREE_TAKE_TICKS: u32 = 45 * TICKS_PER_SECOND;

pub struct Outlook {
    pub scenario: Arc<Scenario>,
    /// From the opening until the outcome, or else the horizon.
    pub span: Range<Tick>,
    /// How far each try is played.
    pub horizon: Tick,
    pub take_ticks: u32,
    /// The place of each living unit, at each sample.
    places: Vec<Vec<Option<Vec3>>>,
    /// The lasting events, and the heavy blows, blocks and breaches.
    pub events: Vec<Event>,
    pub end: World,
}

impl Outlook {
    pub fn of(battle: &Battle) -> Self {
        let won_at = battle.present_world().won_at().unwrap_or(battle.present());
        let scenario = battle.scenario();
        let (horizon, take_ticks) = match (battle.turns(), duel_end(scenario)) {
            (Some(turns), _) => (turns.end, turns.rules.take_ticks()),
            (None, Some(end)) => (end, scenario.tuning.turns.duel.take_ticks()),
            (None, None) => (won_at + BEYOND_A_WIN_TICKS, FREE_TAKE_TICKS),
        };
        Self::until(battle, horizon, take_ticks)
    }

    pub fn until(battle: &Battle, horizon: Tick, take_ticks: u32) -> Self {
        let (history, opening) = (battle.history(), battle.earliest());
        let scenario = history.scenario.clone();
        let (mut world, mut stepper) = (history.world_at(opening), Stepper::default());
        let (mut places, mut events) = (Vec::new(), Vec::new());
        loop {
            if world.tick.since(opening).is_multiple_of(SAMPLE_TICKS) {
                let living = world.units.iter().map(|it| it.is_alive().then_some(it.position));
                places.push(living.collect());
            }
            if is_over(&world, horizon) {
                break;
            }
            history.tracks.play(&mut stepper, &scenario, &mut world);
            events.extend(stepper.events().iter().filter(|it| matters(&scenario, it)));
        }
        Self {
            scenario,
            span: opening..world.tick,
            horizon,
            take_ticks,
            places,
            events,
            end: world,
        }
    }

    /// Where a unit is at about this tick, if it is alive.
    pub fn place(&self, id: UnitId, tick: Tick) -> Option<Vec3> {
        let sample = (tick.since(self.span.start) / SAMPLE_TICKS) as usize;
        self.places[sample.min(self.places.len() - 1)][id.slot()]
    }

    /// The latest tick, no later than this one, at which a take may begin.
    pub fn start_by(&self, tick: Tick) -> Tick {
        let ticks = tick.min(self.span.end - 1).since(self.span.start);
        self.span.start + (ticks - ticks % SAMPLE_TICKS)
    }

    pub fn events_in(&self, span: Range<Tick>) -> impl Iterator<Item = &Event> {
        self.events.iter().filter(move |event| span.contains(&event.tick))
    }
}

/// How a history ends. It goes on from the latest keystate, and keeps nothing.
pub fn play_out(history: &History, horizon: Tick) -> World {
    let (mut world, mut stepper) = (history.best_start(None, horizon), Stepper::default());
    while !is_over(&world, horizon) {
        history.tracks.play(&mut stepper, &history.scenario, &mut world);
    }
    world
}

fn is_over(world: &World, horizon: Tick) -> bool {
    world.tick >= horizon || world.outcome.is_some()
}

fn matters(scenario: &Scenario, event: &Event) -> bool {
    match event.what {
        EventKind::Hit { weapon, .. } => scenario.weapon(weapon).blast_m.is_some(),
        EventKind::Blocked { .. } | EventKind::Cut { .. } | EventKind::Breached { .. } => true,
        what => what.is_lasting(),
    }
}
