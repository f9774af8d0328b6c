//! What each command does in a battle for one.

use std::sync::Arc;

use super::{Battle, Command, Refusal, Seat, TurnRefusal};
use crate::files::play_log::Purpose;
use crate::sim::{CargoAction, Controls, Event, Note, Order, Tick, UnitId};
use crate::timeline::{Edit, Record};

impl Battle {
    /// Returns the events of the tick played, if one was. Any resimulation that the command calls
    /// for is left to [`Self::work`]; a later command that needs it done finishes it first.
    pub fn apply(&mut self, command: Command) -> Result<&[Event], Refusal> {
        let plays = matches!(command, Command::Step(_) | Command::Handle(..));
        match self.turns() {
            Some(_) => self.apply_in_turn(command)?,
            None => self.carry_out(command)?,
        }
        Ok(if plays { &self.events } else { &[] })
    }

    pub(super) fn carry_out(&mut self, command: Command) -> Result<(), Refusal> {
        match command {
            Command::Step(controls) => return self.step(controls, None),
            Command::Handle(controls, cargo_action) => return self.handle(controls, cargo_action),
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
            Command::Travel(tick, seat) => self.travel_to(tick, seat)?,
            Command::Watch(tick, seat) => self.replay_from(tick, seat)?,
            Command::Return => {
                let (tick, seat) = self.way_back().ok_or(Refusal::NowhereToReturn)?;
                self.rewrite_from(tick, Edit::Travel(tick))?;
                self.seat = seat;
            }
            Command::Order(order) => self.give(order)?,
            Command::Teach(fit) => self.teach(&fit)?,
            Command::EndTurn => return Err(TurnRefusal::NoTurns.into()),
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::KeepBranch(name) => {
                self.settle_present();
                self.keep_branch(&name)?;
            }
            Command::SwitchBranch(name) => self.switch_branch(&name)?,
            Command::DeleteBranch(name) => self.delete_branch(&name)?,
        }
        self.keep_seat();
        Ok(())
    }

    fn handle(&mut self, controls: Controls, cargo_action: CargoAction) -> Result<(), Refusal> {
        self.settle_present();
        let (pilot, world) = (self.seat.vehicle(), &self.history().present);
        let pilot = pilot.filter(|&id| world[id].is_alive()).ok_or(Refusal::NoPilot)?;
        cargo_action.check(self.scenario(), world, pilot)?;
        self.step(Some(controls), Some(cargo_action))
    }

    fn step(
        &mut self,
        controls: Option<Controls>,
        cargo_action: Option<CargoAction>,
    ) -> Result<(), Refusal> {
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
                self.play_log.extend_take();
            }
            Some((id, controls)) => {
                self.shelve_undone();
                self.timeline.change(Edit::Begin(id, controls));
                self.play_log.note_take(id, self.present());
            }
            None => {}
        }
        if let Some(cargo_action) = cargo_action {
            self.timeline.change(Edit::CargoAction(cargo_action));
        }
        self.events.clear();
        self.events.extend_from_slice(self.timeline.step());

        let has_survived = |&id: &UnitId| {
            self.shown()[id].is_alive() && !self.events.iter().any(|it| it.destroys(id))
        };
        let pilot = piloted.map(|(id, _)| id).filter(has_survived);
        self.recording = pilot.is_some();
        if let Some(id) = vehicle {
            self.seat = Seat::Vehicle(self.shown().latest_self(id));
        }
        if let Some(id) = pilot {
            self.send_back(id);
        }
        self.wrap();
        Ok(())
    }

    fn travel_to(&mut self, tick: Tick, seat: Seat) -> Result<(), Refusal> {
        self.require_changeable(tick)?;
        let (present, fare) = (self.present(), self.require_slider_fare(tick)?);
        self.rewrite_from(tick, Edit::Travel(tick))?;
        self.charge(fare);
        if tick < present {
            self.notebook.way_back = Some((present, self.seat.vehicle()));
            self.play_log.note_travel((present, self.seat), (tick, seat), Purpose::Watched);
        }
        self.seat = seat;
        Ok(())
    }

    fn give(&mut self, order: Order) -> Result<(), Refusal> {
        self.require_changeable(order.tick)?;
        self.scenario().check_order(&order)?;
        self.shelve_undone();
        self.add(Record::Note(Arc::new(Note::Order(order))))?;
        self.play_log.note_order(self.present());
        Ok(())
    }

    fn undo(&mut self) -> Result<(), Refusal> {
        let record = self.history().tracks.newest().ok_or(Refusal::NothingToUndo)?;
        self.rewrite_from(record.start(), Edit::RemoveNewest)?;
        if let Record::Take(take) = &record {
            self.charge(self.fare_for_undoing(take));
        }
        self.undone.push(record);
        Ok(())
    }

    fn redo(&mut self) -> Result<(), Refusal> {
        self.add(self.undone.last().ok_or(Refusal::NothingToRedo)?.clone())?;
        self.undone.pop();
        Ok(())
    }

    fn add(&mut self, record: Record) -> Result<(), Refusal> {
        self.rewrite_from(record.start(), Edit::Add(record))
    }

    /// For an edit that changes history from this tick on, and so ends the take.
    pub(super) fn rewrite_from(&mut self, tick: Tick, edit: Edit) -> Result<(), Refusal> {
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

    pub(super) fn require_opened(&self, tick: Tick) -> Result<(), Refusal> {
        let opening = self.scenario().opening;
        if tick < opening { Err(Refusal::BeforeOpening(opening)) } else { Ok(()) }
    }

    fn require_changeable(&self, tick: Tick) -> Result<(), Refusal> {
        self.require_opened(tick).and(self.require_past(tick))
    }
}
