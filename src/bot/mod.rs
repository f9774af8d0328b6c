//! Plays a mission's stored win with the commands that a player would give. Its pilot also
//! flies for the rival.
#![deny(clippy::disallowed_methods)]

mod gunnery;
mod hand;
mod pilot;

use std::collections::VecDeque;

pub use hand::{Hand, Reflexes};
pub use pilot::{AfterDeath, Pilot};

use crate::battle::{Battle, Command, Seat};
use crate::doctrine::{Audience, Scope};
use crate::files::mission::{LONGEST_S, OrderEntry, ScriptedTake, Step};
use crate::sim::{EventKind, Named, Outcome, Scenario, Tick, Unit, World, ticks};

/// A handover is previewed this long after it began, when the thing is seen between the ships.
const HANDOVER_S: f32 = 3.0;

/// A scripted pilot's vehicle at one tick, and the step that it is on.
#[derive(Clone, Copy)]
struct Situation<'a> {
    scenario: &'a Scenario,
    world: &'a World,
    me: &'a Unit,
    step: &'a Step,
}

impl Situation<'_> {
    /// A script's times are counted from the opening.
    fn is_past(&self, seconds: f32) -> bool {
        self.world.tick >= self.scenario.opening + ticks(seconds)
    }
}

pub struct Demonstration {
    /// The takes that have yet to begin.
    takes: VecDeque<ScriptedTake>,
    /// The orders that the current take has yet to give.
    orders: VecDeque<OrderEntry>,
    pilot: Option<Pilot>,
    /// Whether the wingmen are to imitate the current take when it ends.
    teaches: bool,
    /// The latest tick of the history that has been previewed for a clue.
    traced: Tick,
    caption: String,
}

impl Demonstration {
    /// The takes must have been checked against the battle's scenario.
    pub fn new(takes: &[ScriptedTake]) -> Self {
        let takes = takes.iter().cloned().collect();
        Self {
            takes,
            orders: VecDeque::new(),
            pilot: None,
            teaches: false,
            traced: Tick::START,
            caption: String::new(),
        }
    }

    /// What is being done, in the script's words.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// Returns `None` once the demonstration is over.
    pub fn next(&mut self, battle: &Battle) -> Option<Command> {
        let scenario = battle.scenario();
        let world = battle.present_world();
        if let Some(entry) = self.orders.pop_front() {
            return entry.stage(scenario, world.tick).ok().map(Command::Order);
        }
        let is_over = self.is_over(battle);
        if let Some(pilot) = &mut self.pilot
            && pilot.follow(battle)
            && !is_over
            && let Some(command) = pilot.fly(scenario, world, &mut self.caption)
        {
            return Some(command);
        }
        self.pilot = None;
        if std::mem::take(&mut self.teaches) && !is_over {
            return self.teach(battle);
        }
        let is_won = matches!(world.outcome, Some((Outcome::Won, _)));
        if is_won || self.takes.is_empty() {
            return (!is_over).then_some(Command::Step(None));
        }
        self.approach_next_take(battle)
    }

    fn is_over(&self, battle: &Battle) -> bool {
        let world = battle.present_world();
        // With no take left, a loop that is not won would come round for ever.
        let is_last_lap_done = self.takes.is_empty()
            && battle.scenario().wraps_at().is_some_and(|end| world.tick + 1 >= end);
        let is_too_long = world.tick >= battle.scenario().opening + ticks(LONGEST_S);
        let is_a_ghost = self.pilot.is_some()
            && battle.seat().vehicle().is_some_and(|id| world[id].ghost.is_some());
        is_last_lap_done || is_too_long || world.outcome.is_some() && !is_a_ghost
    }

    fn teach(&mut self, battle: &Battle) -> Option<Command> {
        let examples = battle.teacher().imitation(&Audience::new(Scope::Battle, ""));
        self.caption = match examples.first() {
            Some(first) => format!("“Fly like this”: each wingman now {}.", first.sentence()),
            None => String::new(),
        };
        let fit =
            battle.teacher().doctrine().with(examples).solve(&battle.scenario().tuning).ok()?;
        Some(Command::Teach(Box::new(fit)))
    }

    /// Previews the next take's clues, waits for its start if that is ahead, and then begins it.
    fn approach_next_take(&mut self, battle: &Battle) -> Option<Command> {
        let scenario = battle.scenario();
        let take = self.takes.front()?;
        let Some(Named::Unit(vehicle)) = scenario.named(&take.vehicle) else { return None };
        if let Some((tick, caption)) = self.next_clue(battle, take) {
            self.traced = tick;
            self.caption = caption;
            return Some(Command::Preview(tick));
        }
        let now = battle.present_world().tick;
        let start = scenario.opening + ticks(take.from_s);
        // In a loop, a take whose start has passed waits for time to come round.
        if now < start || battle.scenario().wraps_at().is_some() && now > start {
            return Some(Command::Step(None));
        }
        let take = self.takes.pop_front()?;
        self.orders = take.orders.into();
        self.teaches = take.teaches;
        let after_death =
            if take.ghost { AfterDeath::FliesThroughWalls } else { AfterDeath::Stops };
        let hand = Hand::new(Reflexes::REHEARSED, scenario.seed);
        self.pilot = Some(Pilot::new(vehicle, take.steps, hand, after_death));
        if !take.say.is_empty() {
            self.caption = take.say;
        }
        Some(Command::Travel(start, Seat::Vehicle(vehicle)))
    }

    /// The next handover, before the opening, of the thing that a take traces.
    fn next_clue(&self, battle: &Battle, take: &ScriptedTake) -> Option<(Tick, String)> {
        let scenario = battle.scenario();
        let Named::Thing(traced) = scenario.named(take.trace.as_ref()?)? else { return None };
        battle.journal().events.iter().find_map(|event| {
            let tick = event.tick + ticks(HANDOVER_S);
            let is_clue = matches!(event.what, EventKind::Passed { thing, .. } if thing == traced);
            if !is_clue || tick <= self.traced || tick >= scenario.opening {
                return None;
            }
            Some((tick, event.what.news(scenario)?))
        })
    }

    /// Plays all of it at once.
    pub fn run(mut self, battle: &mut Battle) {
        while let Some(command) = self.next(battle) {
            if battle.apply(command).is_err() {
                break;
            }
            battle.settle();
        }
    }
}
