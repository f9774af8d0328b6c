//! Plays a mission's stored win with the commands that a player would give. Its pilot also
//! flies for the rival.
#![deny(clippy::disallowed_methods)]

mod gunnery;
mod hand;
mod mending;
mod pilot;
mod recital;

use std::collections::VecDeque;

pub use hand::{Hand, Reflexes};
use mending::Flown;
pub use pilot::{AfterDeath, Pilot};
use recital::Recital;

use crate::battle::{Battle, Command, Seat};
use crate::doctrine::{Audience, Scope};
use crate::files::mission::{LONGEST_S, OrderEntry, ScriptedTake, Step, Verb};
use crate::ground::Dice;
use crate::sim::{EventKind, Named, Outcome, Scenario, Tick, Unit, World, ticks};

/// A handover is previewed this long after it began, when the thing is seen between the ships.
const HANDOVER_S: f32 = 3.0;

const LAST_S: f32 = 4.0;

/// A scripted pilot's vehicle at one tick, and the step that it is on.
#[derive(Clone, Copy)]
struct Situation<'a> {
    scenario: &'a Scenario,
    world: &'a World,
    me: &'a Unit,
    step: &'a Step,
    next_step: Option<&'a Step>,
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
    manner: Manner,
    flown: Vec<Flown>,
    /// How many records are to be undone before the next take.
    undos: usize,
    recital: Option<Recital>,
}

/// How well a stored win is flown.
#[derive(Clone, Copy)]
pub struct Manner {
    pub reflexes: Reflexes,
    /// How many times a lost battle is gone back into, to fly one take again.
    pub mends: u8,
}

impl Manner {
    pub const ONCE: Self = Self { reflexes: Reflexes::REHEARSED, mends: 0 };
    pub const MENDING: Self = Self { mends: 3, ..Self::ONCE };
}

impl Demonstration {
    /// The takes must have been checked against the battle's scenario.
    pub fn new(takes: &[ScriptedTake]) -> Self {
        Self::flown(takes, Manner::ONCE)
    }

    pub fn flown(takes: &[ScriptedTake], manner: Manner) -> Self {
        let takes = takes.iter().cloned().collect();
        Self {
            takes,
            orders: VecDeque::new(),
            pilot: None,
            teaches: false,
            traced: Tick::START,
            caption: String::new(),
            manner,
            flown: Vec::new(),
            undos: 0,
            recital: None,
        }
    }

    /// Shows the records of a battle that [`Battle::all_undone`] made.
    pub fn of_a_recording() -> Self {
        Self { recital: Some(Recital::default()), ..Self::new(&[]) }
    }

    /// What is being done, in the script's words.
    pub fn caption(&self) -> &str {
        &self.caption
    }

    /// Returns `None` once the demonstration is over, and while it is the rival's move.
    pub fn next(&mut self, battle: &Battle) -> Option<Command> {
        let scenario = battle.scenario();
        let world = battle.present_world();
        if let Some(command) =
            self.recital.as_mut().and_then(|it| it.next(battle, &mut self.caption))
        {
            return Some(command);
        }
        if let Some(entry) = self.orders.pop_front() {
            return entry.stage(scenario, world.tick).ok().map(Command::Order);
        }
        if self.undos > 0 {
            self.undos -= 1;
            return Some(Command::Undo);
        }
        let is_over = self.is_over(battle);
        if let Some(pilot) = &mut self.pilot
            && pilot.follow(battle)
            && !is_over
            && let Some(command) = pilot.fly(scenario, world, &mut self.caption)
        {
            return Some(command);
        }
        let has_answered =
            self.pilot.take().is_some() && self.flown.last().is_some_and(|it| it.take.answers);
        // What is left of the battle has been seen, so the thumb goes on to just before its end.
        if let Some((won, seat)) = battle.way_back().filter(|_| has_answered && !is_over)
            && world.tick + ticks(LAST_S) < won
        {
            return Some(Command::Travel(won - ticks(LAST_S), seat));
        }
        if std::mem::take(&mut self.teaches) && !is_over {
            return self.teach(battle);
        }
        let is_won = matches!(world.outcome, Some((Outcome::Won, _)));
        if is_over && !is_won && !self.has_a_take_due(battle) && self.mend(battle) {
            return self.next(battle);
        }
        if is_won || !self.has_a_take_due(battle) {
            return (!is_over).then_some(Command::Step(None));
        }
        self.approach_next_take(battle)
    }

    /// An answer to the rival waits until there is something to answer.
    fn has_a_take_due(&self, battle: &Battle) -> bool {
        let answered = self.flown.iter().filter(|it| it.take.answers).count();
        self.takes.front().is_some_and(|take| !take.answers || battle.answers().count() > answered)
    }

    /// Queues a take to be flown again. Returns false if no more may be.
    fn mend(&mut self, battle: &Battle) -> bool {
        let is_alone = self.flown.len() == 1;
        let worst = mending::worst(&mut self.flown, battle).filter(|_| self.manner.mends > 0);
        let Some(Flown { take, times }) = worst else { return false };
        *times += 1;
        self.manner.mends -= 1;
        // A take that went through a wormhole cannot be recorded over without a paradox.
        if is_alone && take.steps.iter().any(|step| step.verb == Verb::Enter) {
            self.undos = battle.history().tracks.takes().len();
        }
        let say = "That went wrong, so back again to mend it.".into();
        let again = ScriptedTake { say, orders: Vec::new(), answers: false, ..take.clone() };
        self.takes.push_front(again);
        true
    }

    fn is_over(&self, battle: &Battle) -> bool {
        let world = battle.present_world();
        // With no take left, a loop that is not won would come round for ever.
        let is_last_lap_done = !self.has_a_take_due(battle)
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
        let mut take = self.takes.pop_front()?;
        if let Some(answer) = battle.answers().last().filter(|_| take.answers) {
            let is_open = |step: &&mut Step| step.verb == Verb::Attack && step.of.is_empty();
            for step in take.steps.iter_mut().filter(is_open) {
                step.of = vec![scenario.placement(answer.unit).name.clone()];
            }
        }
        let is_the_same =
            |it: &Flown| it.take.vehicle == take.vehicle && it.take.steps == take.steps;
        if take.answers || !self.flown.iter().any(is_the_same) {
            self.flown.push(Flown { take: take.clone(), times: 1 });
        }
        self.orders = take.orders.into();
        self.teaches = take.teaches;
        let after_death =
            if take.ghost { AfterDeath::FliesThroughWalls } else { AfterDeath::Stops };
        let flights = self.flown.iter().map(|it| it.times).sum();
        let mut dice = Dice::new([scenario.seed as u32, flights]);
        let reflexes = self.manner.reflexes;
        // What is timed comes a reaction late on average, and never twice the same.
        for step in &mut take.steps {
            let late_s = reflexes.reaction_s * dice.between(0.0, 2.0);
            step.until_s = step.until_s.map(|s| s + late_s);
            step.strike_s = step.strike_s.map(|s| s + late_s);
        }
        let hand = Hand::new(reflexes, scenario.seed.wrapping_add(u64::from(flights) << 16));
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

    /// Plays all of it at once, or as far as the rival's next move.
    pub fn run(&mut self, battle: &mut Battle) {
        while let Some(command) = self.next(battle) {
            if battle.apply(command).is_err() {
                break;
            }
            battle.settle();
        }
    }
}
