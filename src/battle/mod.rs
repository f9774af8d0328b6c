//! The game without a window: [`Command`] in, state out.
//!
//! The window, the tests and `overdub headless` all play through here. A refused command changes
//! nothing. Which seat the player is in and what they have done so far never reach the world.

mod apply;
mod branches;
mod coach;
mod command;
mod drill;
mod foresight;
mod fuel;
mod journal;
mod lanes;
mod log;
mod picture;
mod provenance;
mod replays;
mod salvage;
mod seats;
mod teaching;
#[cfg(test)]
pub mod tests;
mod turns;
mod warps;
mod wrap;

use std::sync::Arc;

pub use coach::Coach;
pub use command::{Command, Refusal};
pub use drill::Drill;
pub use journal::comes_or_goes;
pub use lanes::{Lane, Mark, MarkKind};
pub use provenance::Custody;
pub use seats::{Piloting, Seat};
pub use turns::{Decision, Phase, Played, Player, TurnRefusal, Turns};
pub use warps::WarpRefusal;

use crate::doctrine::Doctrine;
use crate::files::play_log::PlayLog;
use crate::files::save::{Branch, Notebook, Snapshot};
use crate::sim::{Event, Outcome, Scenario, Tick, World};
use crate::timeline::{Budget, Edit, History, Record, Timeline};

pub struct Battle {
    timeline: Timeline,
    seat: Seat,
    /// Whether the newest take is still growing.
    recording: bool,
    /// What redo would bring back, starting from its end.
    undone: Vec<Record>,
    /// The examples behind each lesson, by its number.
    editions: Vec<Arc<Doctrine>>,
    /// Between two players: the present, while a later tick is previewed.
    parked: Option<Tick>,
    /// Between two players: the take is over, and what it changed is on its way to the battle's end.
    is_ending_turn: bool,
    pub notebook: Notebook,
    branch_name: String,
    branches: Vec<Branch>,
    play_log: PlayLog,
    /// Of the tick last played.
    events: Vec<Event>,
}

impl Battle {
    pub fn new(scenario: Scenario) -> Self {
        Self::with_budget(scenario, Budget::default())
    }

    pub fn with_budget(scenario: Scenario, budget: Budget) -> Self {
        let history = History::new(&scenario, budget);
        let opening = scenario.opening;
        // Nobody is there at first in a battle with a history, which is best looked into from above.
        let seat = scenario.squad().find(|&id| scenario.is_there_at_first(id));
        let mut battle = Self::resume(Snapshot {
            scenario: Arc::new(scenario),
            seat,
            play_log: PlayLog::default(),
            notebook: Notebook::default(),
            undone: Vec::new(),
            editions: vec![Arc::default()],
            current: Branch { name: branches::FIRST_NAME.into(), history },
            branches: Vec::new(),
        });
        // Two players begin by knowing how the battle ends if nobody does anything.
        battle.end_turn();
        battle.settle();
        battle.timeline.change(Edit::Travel(opening));
        battle.settle();
        battle
    }

    pub fn resume(snapshot: Snapshot) -> Self {
        let Snapshot { scenario, seat, play_log, notebook, undone, editions, current, branches } =
            snapshot;
        let mut battle = Self {
            timeline: Timeline::new(scenario, current.history),
            seat: seat.into(),
            recording: false,
            undone,
            editions,
            parked: None,
            is_ending_turn: false,
            notebook,
            events: Vec::new(),
            branch_name: current.name,
            branches,
            play_log,
        };
        battle.resume_turn();
        battle
    }

    /// Everything that a save holds, to be written on another thread. It is cheap, unless a turn is ending.
    pub fn snapshot(&self) -> Snapshot {
        let snapshot = Snapshot {
            scenario: self.timeline.scenario().clone(),
            seat: self.seat.vehicle(),
            play_log: self.play_log.clone(),
            notebook: self.notebook.clone(),
            undone: self.undone.clone(),
            editions: self.editions.clone(),
            current: self.as_branch(self.branch_name.clone()),
            branches: self.branches.clone(),
        };
        if !self.is_ending_turn {
            return snapshot;
        }
        // A save has no way to say so, and would give the turn back to its player.
        let mut copy = Self::resume(snapshot);
        copy.end_turn();
        copy.settle();
        copy.snapshot()
    }

    /// Resimulates one tick that is owed. Returns false if none was.
    pub fn work(&mut self) -> bool {
        let has_worked = self.timeline.work();
        self.hand_over_if_due();
        has_worked
    }

    /// Resimulates all that is owed.
    pub fn settle(&mut self) {
        while self.work() {}
    }

    /// The same, less what only a preview owes.
    fn settle_present(&mut self) {
        while self.history().present.tick < self.present() {
            self.timeline.work();
        }
    }

    pub fn timeline(&self) -> &Timeline {
        &self.timeline
    }

    pub fn history(&self) -> &History {
        self.timeline.history()
    }

    pub fn scenario(&self) -> &Scenario {
        self.timeline.scenario()
    }

    pub fn shown(&self) -> &World {
        self.timeline.shown()
    }

    pub fn present(&self) -> Tick {
        self.timeline.present()
    }

    pub fn won_at(&self) -> Option<Tick> {
        let (outcome, tick) = self.history().present.outcome?;
        (outcome == Outcome::Won).then_some(tick)
    }

    /// The events of the tick last played.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn play_log(&self) -> &PlayLog {
        &self.play_log
    }

    pub fn is_recording(&self) -> bool {
        self.recording
    }

    /// What redo would bring back.
    pub fn undone(&self) -> Option<&Record> {
        self.undone.last()
    }

    /// Where [`Command::Return`] leads, until the present passes it.
    pub fn way_back(&self) -> Option<(Tick, Seat)> {
        let (tick, vehicle) = self.notebook.way_back?;
        (tick > self.present()).then_some((tick, vehicle.into()))
    }
}
