//! Plays a mission's stored win with the commands that a player would give.

mod gunnery;
mod pilot;

use std::collections::VecDeque;

use pilot::Pilot;

use crate::battle::{Battle, Command, Seat};
use crate::doctrine::{Audience, Scope};
use crate::files::mission::{LONGEST_S, OrderEntry, ScriptedTake, Step};
use crate::sim::{EventKind, Named, Outcome, Scenario, Tick, Unit, World, ticks};

/// A change of hands is looked at this long after it began.
const CROSSING_S: f32 = 3.0;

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
    /// Those still to begin.
    takes: VecDeque<ScriptedTake>,
    /// What the take that has just begun has yet to order.
    orders: VecDeque<OrderEntry>,
    pilot: Option<Pilot>,
    /// Whether the take being flown is to be taught.
    teaches: bool,
    /// The latest tick of the history that has been looked at.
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

    /// `None` once it is over.
    pub fn next(&mut self, battle: &Battle) -> Option<Command> {
        let (scenario, world) = (battle.scenario(), battle.present_world());
        if let Some(entry) = self.orders.pop_front() {
            return entry.stage(scenario, world.tick).ok().map(Command::Order);
        }
        // With no take left, a loop that is not won would come round for ever.
        let is_last = self.takes.is_empty()
            && battle.scenario().wraps_at().is_some_and(|end| world.tick + 1 >= end);
        let is_over =
            is_last || world.outcome.is_some() || world.tick >= scenario.opening + ticks(LONGEST_S);
        self.pilot.take_if(|pilot| !pilot.follow(battle));
        if let Some(pilot) = self.pilot.as_mut().filter(|_| !is_over)
            && let Some(command) = pilot.fly(scenario, world, &mut self.caption)
        {
            return Some(command);
        }
        self.pilot = None;
        if std::mem::take(&mut self.teaches) && !is_over {
            let examples = battle.teacher().imitation(&Audience::new(Scope::Battle, ""));
            self.caption = examples.first().map_or(String::new(), |it| {
                format!("“Fly like this”: each wingman now {}.", it.sentence())
            });
            let doctrine = battle.teacher().doctrine().with(examples);
            return doctrine.solve(&scenario.tuning).ok().map(Box::new).map(Command::Teach);
        }
        let is_won = matches!(world.outcome, Some((Outcome::Won, _)));
        let Some(take) = self.takes.front().filter(|_| !is_won) else {
            return (!is_over).then_some(Command::Step(None));
        };
        let (Some(Named::Unit(vehicle)), from) =
            (scenario.named(&take.vehicle), scenario.opening + ticks(take.from_s))
        else {
            return None;
        };
        if let Some((tick, caption)) = self.next_clue(battle, take) {
            (self.traced, self.caption) = (tick, caption);
            return Some(Command::Preview(tick));
        }
        // In a loop, the next take waits for time to come round.
        if world.tick < from || battle.scenario().wraps_at().is_some() && world.tick > from {
            return Some(Command::Step(None));
        }
        let take = self.takes.pop_front()?;
        (self.orders, self.teaches) = (take.orders.into(), take.teaches);
        self.pilot = Some(Pilot::new(vehicle, take.steps));
        if !take.say.is_empty() {
            self.caption = take.say;
        }
        Some(Command::Travel(from, Seat::Vehicle(vehicle)))
    }

    fn next_clue(&self, battle: &Battle, take: &ScriptedTake) -> Option<(Tick, String)> {
        let scenario = battle.scenario();
        let Named::Thing(traced) = scenario.named(take.trace.as_ref()?)? else { return None };
        battle.journal().events.iter().find_map(|event| {
            let tick = event.tick + ticks(CROSSING_S);
            let is_clue = matches!(event.what, EventKind::Passed { thing, .. } if thing == traced);
            (is_clue && tick > self.traced && tick < scenario.opening)
                .then(|| Some((tick, event.what.news(scenario)?)))?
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
