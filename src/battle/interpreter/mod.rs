//! The one interpreter of commands, for every player in every mode.
//!
//! The mode permits a command or refuses it. Then it is carried out: a tick in `step`, a move of the
//! present in `travel`, and an order, a lesson, an undo or a branch in `edits`.

mod edits;
mod step;
mod travel;

use super::{Command, Mode, Player, Refusal, Seat, Shared, TurnRefusal, seats};
use crate::sim::Tick;
use crate::timeline::{Edit, PlayerId};

/// A battle, as the player who gave a command sees it.
pub struct Interpreter<'a> {
    shared: &'a mut Shared,
    player: &'a mut Player,
    others: Vec<&'a mut Player>,
}

impl<'a> Interpreter<'a> {
    pub fn new(shared: &'a mut Shared, players: &'a mut [Player], id: PlayerId) -> Self {
        let place = Player::place(players, id);
        let mut others: Vec<_> = players.iter_mut().collect();
        let player = others.remove(place);
        Self { shared, player, others }
    }

    pub fn run(mut self, command: Command) -> Result<(), Refusal> {
        let command = match self.shared.turns() {
            Some(turns) => turns.permit(self.player, command)?,
            None => command,
        };
        if let Mode::Live(mode) = &self.shared.mode {
            let tracks = &self.shared.history.tracks;
            let undoable = || tracks.record(self.shared.newest_of(self.player.id, false)?);
            mode.permit(self.shared.scenario(), self.player, undoable, &command)?;
        }
        match command {
            Command::Step(controls) => return self.step(controls, None),
            Command::Handle(controls, action) => return self.step(Some(controls), Some(action)),
            Command::HandsOff => self.player.recording = None,
            Command::Switch(seat) => self.switch(seat),
            Command::Preview(tick) => self.preview(tick)?,
            Command::ClosePreview => self.player.playhead.close_preview(),
            Command::Travel(tick, seat) => self.travel(tick, seat)?,
            Command::Watch(tick, seat) => self.watch(tick, seat)?,
            Command::Return => self.go_the_way_back()?,
            Command::Order(order) => self.give_order(order)?,
            Command::Teach(fit) => self.teach(&fit)?,
            Command::EndTurn => {
                self.end_turn()?;
                self.player.events.clear();
            }
            Command::Undo => self.undo()?,
            Command::Redo => self.redo()?,
            Command::KeepBranch(name) => self.keep_branch(&name)?,
            Command::SwitchBranch(name) => self.switch_branch(&name)?,
            Command::DeleteBranch(name) => self.shared.branches.delete(&name)?,
        }
        self.leave_a_lost_traveller();
        Ok(())
    }

    fn switch(&mut self, seat: Seat) {
        if seat != self.player.seat {
            self.player.recording = None;
            self.player.seat = seat;
        }
    }

    fn end_turn(&mut self) -> Result<(), Refusal> {
        let Mode::Turns(mode) = &mut self.shared.mode else {
            return Err(TurnRefusal::NoTurns.into());
        };
        mode.ending = Some(self.player.id);
        let end = mode.end;
        self.move_present(end);
        Ok(())
    }

    fn change(&mut self, edit: Edit) {
        let changed = self.shared.history.change(edit);
        self.outdate(changed);
    }

    /// Tells every player that history has changed from this tick on.
    fn outdate(&mut self, changed: Tick) {
        let history = &self.shared.history;
        self.player.playhead.close_preview();
        self.player.playhead.outdate(history, changed);
        for other in &mut self.others {
            // The take of another player at this machine must end, as the rules read ahead in a take whose past has
            // changed. If it went on growing, each replay would know more than the last, and would
            // differ from what its player saw.
            if changed < other.world().tick {
                other.recording = None;
            }
            other.playhead.outdate(history, changed);
        }
    }

    fn settle_present(&mut self) {
        self.player.playhead.settle_present(&mut self.shared.history);
    }

    /// Moves a player to the original vehicle if undo has removed their traveller's arrival.
    fn leave_a_lost_traveller(&mut self) {
        let history = &self.shared.history;
        for player in self.others.iter_mut().chain([&mut self.player]) {
            if let Some(id) = player.seat.vehicle().filter(|&id| !seats::exists(history, id)) {
                player.seat = Seat::Vehicle(history.scenario.original(id));
            }
        }
    }
}
