//! The game without a window: [`Command`] in, state out.
//!
//! The window, the tests and `overdub headless` all play through here. A refused command changes
//! nothing. Which seat the player is in and what they have done so far never reach the world.

mod branches;
mod coach;
mod command;
mod drill;
mod foresight;
mod lanes;
mod log;
pub mod medals;
mod provenance;
mod salvage;
mod show;
mod teaching;
#[cfg(test)]
pub mod tests;
mod trips;
mod turns;
mod vistas;

use std::sync::Arc;

pub use coach::Coach;
pub use command::{Command, Refusal};
pub use drill::Drill;
pub use lanes::{Lane, Mark, MarkKind};
pub use provenance::Custody;
pub use show::Demonstration;
pub use trips::Hitch;
pub use turns::{Decision, Foul, Phase, Played, Player, Turns};

use crate::doctrine::Doctrine;
use crate::files::ledger::Ledger;
use crate::files::save::{Branch, Snapshot};
use crate::sim::{Controls, Errand, Event, Note, Pilot, Scenario, Take, Tick, UnitId, World};
use crate::timeline::{Budget, Edit, History, Record, Timeline};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seat {
    Vehicle(UnitId),
    God,
}

/// Who has a unit's controls at the shown tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Piloting {
    Live,
    /// With the take's number, counted from 1.
    Recorded(usize),
    Adjusted(usize),
    Auto,
}

pub struct Battle {
    timeline: Timeline,
    seat: Seat,
    /// Whether the newest take is still growing.
    recording: bool,
    undone: Vec<Record>,
    editions: Vec<Arc<Doctrine>>,
    left: Option<(Tick, Seat)>,
    /// Between two players: the present, while a later tick is previewed.
    parked: Option<Tick>,
    foreseen: Vec<Event>,
    branch_name: String,
    branches: Vec<Branch>,
    ledger: Ledger,
    /// Of the tick last played.
    events: Vec<Event>,
}

impl Battle {
    pub fn new(scenario: Scenario) -> Self {
        Self::with_budget(scenario, Budget::default())
    }

    pub fn with_budget(scenario: Scenario, budget: Budget) -> Self {
        let history = History::new(&scenario, budget);
        // A history is best looked into from above.
        let opening = scenario.opening;
        let seat = scenario.squad().find(|&id| scenario.is_there_at_first(id));
        let mut battle = Self::resume(Snapshot {
            scenario: Arc::new(scenario),
            seat,
            ledger: Ledger::default(),
            undone: Vec::new(),
            editions: vec![Arc::default()],
            current: Branch { name: branches::FIRST_NAME.into(), history },
            branches: Vec::new(),
        });
        battle.open_turns();
        battle.timeline.change(Edit::Travel(opening));
        battle.settle();
        battle
    }

    pub fn resume(snapshot: Snapshot) -> Self {
        let Snapshot { scenario, seat, ledger, undone, editions, current, branches } = snapshot;
        let mut battle = Self {
            timeline: Timeline::new(scenario, current.history),
            seat: seat.map_or(Seat::God, Seat::Vehicle),
            recording: false,
            undone,
            editions,
            left: None,
            parked: None,
            foreseen: Vec::new(),
            events: Vec::new(),
            branch_name: current.name,
            branches,
            ledger,
        };
        battle.resume_turn();
        battle
    }

    /// Everything that a save holds. It is cheap, and can be written on another thread.
    pub fn snapshot(&self) -> Snapshot {
        Snapshot {
            scenario: self.timeline.scenario().clone(),
            seat: self.seat.vehicle(),
            ledger: self.ledger.clone(),
            undone: self.undone.clone(),
            editions: self.editions.clone(),
            current: self.as_branch(self.branch_name.clone()),
            branches: self.branches.clone(),
        }
    }

    /// Returns the events of the tick played, if one was. Any resimulation that the command calls
    /// for is left to [`Self::work`]; a later command that needs it done finishes it first.
    pub fn apply(&mut self, command: Command) -> Result<&[Event], Refusal> {
        if self.turns().is_none() {
            return self.carry_out(command);
        }
        self.events.clear();
        self.apply_in_turn(command)?;
        Ok(&self.events)
    }

    fn carry_out(&mut self, command: Command) -> Result<&[Event], Refusal> {
        match command {
            Command::Step(controls) => return self.step(controls, None),
            Command::Handle(controls, errand) => {
                self.settle_present();
                let (pilot, world) = (self.seat.vehicle(), &self.history().present);
                let pilot = pilot.filter(|&id| world[id].is_alive()).ok_or(Refusal::NoPilot)?;
                errand.check(self.scenario(), world, pilot)?;
                return self.step(Some(controls), Some(errand));
            }
            Command::HandsOff => self.recording = false,
            Command::Switch(seat) => {
                self.recording &= seat == self.seat;
                self.seat = seat;
            }
            Command::Preview(tick) => {
                self.require_past(tick)?;
                self.settle_present();
                self.timeline.preview(tick);
            }
            Command::ClosePreview => self.timeline.close_preview(),
            Command::Travel(tick, seat) => {
                self.require_changeable(tick)?;
                let (present, fare) = (self.present(), self.require_slider_fare(tick)?);
                self.rewrite_from(tick, Edit::Travel(tick))?;
                self.ledger.slider_fuel = self.ledger.slider_fuel.saturating_add(fare);
                if tick < present {
                    self.left = Some((present, self.seat));
                    self.ledger.note_travel((present, self.seat), (tick, seat));
                }
                self.seat = seat;
            }
            Command::Watch(tick, seat) => {
                // A replay can be played on from, so only one of a battle that is won is free.
                let fare =
                    if self.won_at().is_some() { 0 } else { self.require_slider_fare(tick)? };
                self.replay_from(tick, seat)?;
                self.ledger.slider_fuel = self.ledger.slider_fuel.saturating_add(fare);
            }
            Command::Return => {
                let (tick, seat) = self.way_back().ok_or(Refusal::NowhereToReturn)?;
                self.rewrite_from(tick, Edit::Travel(tick))?;
                self.seat = seat;
            }
            Command::Order(order) => {
                self.require_changeable(order.tick)?;
                self.scenario().check_order(&order)?;
                self.shelve_undone();
                self.rewrite_from(
                    order.tick,
                    Edit::Add(Record::Note(Arc::new(Note::Order(order)))),
                )?;
                self.ledger.note_order(self.present());
            }
            Command::Teach(fit) => self.teach(&fit)?,
            Command::EndTurn => return Err(Foul::NoTurns.into()),
            Command::Undo => {
                let record = self.history().tracks.newest().ok_or(Refusal::NothingToUndo)?;
                self.rewrite_from(record.start(), Edit::RemoveNewest)?;
                if let Record::Take(take) = &record {
                    self.charge_for_undoing(take);
                }
                self.undone.push(record);
            }
            Command::Redo => {
                let record = self.undone.last().ok_or(Refusal::NothingToRedo)?.clone();
                self.rewrite_from(record.start(), Edit::Add(record))?;
                self.undone.pop();
            }
            Command::KeepBranch(name) => self.keep_branch(&name)?,
            Command::SwitchBranch(name) => self.switch_branch(&name)?,
            Command::DeleteBranch(name) => self.delete_branch(&name)?,
        }
        self.keep_seat();
        Ok(&[])
    }

    fn step(
        &mut self,
        controls: Option<Controls>,
        errand: Option<Errand>,
    ) -> Result<&[Event], Refusal> {
        if self.present() >= Tick::LAST {
            return Err(Refusal::OutOfTime);
        }
        self.timeline.close_preview();
        self.settle_present();
        let vehicle = self.seat.vehicle().filter(|&id| self.shown()[id].is_alive());
        let piloted = vehicle.zip(controls);
        match piloted {
            Some((_, controls)) if self.recording => {
                self.timeline.change(Edit::Extend(controls));
                self.ledger.extend_take();
            }
            Some((id, controls)) => {
                self.shelve_undone();
                self.timeline.change(Edit::Begin(id, controls));
                self.ledger.note_take(id, self.present());
            }
            None => {}
        }
        errand.into_iter().for_each(|errand| self.timeline.change(Edit::Errand(errand)));
        self.events.clear();
        self.events.extend_from_slice(self.timeline.step());
        let pilot =
            piloted.map(|(id, _)| id).filter(|&id| !self.events.iter().any(|it| it.destroys(id)));
        self.recording = pilot.is_some_and(|id| self.shown()[id].is_alive());
        if let Some(id) = vehicle {
            self.seat = Seat::Vehicle(self.shown().latest_self(id));
        }
        pilot.filter(|_| self.recording).into_iter().for_each(|id| self.send_back(id));
        self.wrap();
        Ok(&self.events)
    }

    fn rewrite_from(&mut self, tick: Tick, edit: Edit) -> Result<(), Refusal> {
        if tick < self.history().keystates.exact_from() {
            self.keep_original()?;
        }
        self.recording = false;
        self.foresee();
        self.timeline.change(edit);
        Ok(())
    }

    fn require_past(&self, tick: Tick) -> Result<(), Refusal> {
        if tick > self.present() { Err(Refusal::NotPast(tick, self.present())) } else { Ok(()) }
    }

    fn require_changeable(&self, tick: Tick) -> Result<(), Refusal> {
        let opening = self.scenario().opening;
        if tick < opening { Err(Refusal::BeforeOpening(opening)) } else { self.require_past(tick) }
    }

    fn settle_present(&mut self) {
        while self.history().present.tick < self.present() {
            self.timeline.work();
        }
    }

    /// Resimulates one tick that is owed. Returns false if none was.
    pub fn work(&mut self) -> bool {
        self.timeline.work()
    }

    /// Resimulates all that is owed.
    pub fn settle(&mut self) {
        while self.work() {}
    }

    /// Does a little of what only the picture needs. Returns false when there is no more.
    pub fn prepare_picture(&mut self) -> bool {
        self.timeline.start_tracing();
        self.timeline.fill_trace()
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

    pub fn seat(&self) -> Seat {
        self.seat
    }

    pub fn ledger(&self) -> &Ledger {
        &self.ledger
    }

    pub fn last_events(&self) -> &[Event] {
        &self.events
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
        self.left.filter(|&(tick, _)| tick > self.present())
    }

    pub fn piloting(&self, unit: UnitId) -> Piloting {
        let world = self.shown();
        if self.recording && self.seat == Seat::Vehicle(unit) && world.tick == self.present() {
            return Piloting::Live;
        }
        match self.history().tracks.layers(unit, world.tick).next() {
            Some((id, take)) if world[unit].pilot == Pilot::Adjusted && world.tick > take.start => {
                Piloting::Adjusted(id + 1)
            }
            Some((id, _)) => Piloting::Recorded(id + 1),
            None => Piloting::Auto,
        }
    }

    /// The earlier take that the one being recorded is covering, with its number.
    pub fn overwriting(&self) -> Option<(usize, &Take)> {
        let unit = self.seat.vehicle().filter(|_| self.recording)?;
        let (id, take) = self.history().tracks.layers(unit, self.present()).next()?;
        Some((id + 1, take))
    }

    /// The next living vehicle of the squad after the present seat.
    pub fn next_vehicle(&self) -> Option<UnitId> {
        let roster = self.roster();
        let living = || roster.iter().copied().filter(|&id| self.shown()[id].is_alive());
        living().find(|&id| Some(id) > self.seat.vehicle()).or_else(|| living().next())
    }
}

impl Seat {
    pub fn vehicle(self) -> Option<UnitId> {
        match self {
            Self::Vehicle(id) => Some(id),
            Self::God => None,
        }
    }
}
