//! A battle in turns over a connection. Both machines have both players, and one sends the other
//! the few commands that make its turn.

use serde::{Deserialize, Serialize};

use super::{Battle, Command, Mode, Phase, Refusal, TurnRefusal};
use crate::sim::{CargoAction, CargoVerb, Controls, Event, Tick, UnitId};
use crate::timeline::PlayerId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum TurnMove {
    Begin(Tick, UnitId),
    Step(Controls),
    Handle(Controls, CargoAction),
    Undo,
    End,
}

#[derive(Clone)]
pub struct Connected {
    /// The player at this machine.
    pub own: PlayerId,
    pub unsent: Vec<TurnMove>,
}

impl Battle {
    /// Whether the turn belongs to a player at another machine.
    pub fn is_remote_turn(&self) -> bool {
        let Mode::Turns(mode) = &self.shared.mode else { return false };
        mode.connected.as_ref().is_some_and(|it| it.own != mode.whose_turn())
    }

    /// The moves that a command of this machine's amounts to, if it is obeyed.
    pub(super) fn moves_of(&self, command: &Command) -> Result<Vec<TurnMove>, Refusal> {
        let is_connected = matches!(&self.shared.mode, Mode::Turns(it) if it.connected.is_some());
        let Some(turns) = self.turns().filter(|_| is_connected) else { return Ok(Vec::new()) };
        let is_running = turns.phase() == Phase::Running;
        let made = match *command {
            Command::Step(Some(controls)) => TurnMove::Step(controls),
            Command::Handle(controls, action) => TurnMove::Handle(controls, action),
            Command::EndTurn => TurnMove::End,
            Command::Step(None) | Command::HandsOff if is_running => TurnMove::End,
            Command::Undo => TurnMove::Undo,
            _ => return Ok(Vec::new()),
        };
        if self.is_remote_turn() {
            return Err(TurnRefusal::NotYourTurn.into());
        }
        Ok(match (made, self.seat().vehicle()) {
            (TurnMove::Step(_) | TurnMove::Handle(..), None) => Vec::new(),
            (TurnMove::Step(_) | TurnMove::Handle(..), Some(unit)) if !is_running => {
                vec![TurnMove::Begin(self.present(), unit), made]
            }
            _ => vec![made],
        })
    }

    pub(super) fn unsent_moves(&mut self) -> Option<&mut Vec<TurnMove>> {
        let Mode::Turns(mode) = &mut self.shared.mode else { return None };
        mode.connected.as_mut().map(|it| &mut it.unsent)
    }

    pub fn take_unsent_moves(&mut self) -> Vec<TurnMove> {
        self.unsent_moves().map(std::mem::take).unwrap_or_default()
    }

    /// Makes a move of the other machine's player, by the same rules as any.
    pub fn make_remote_move(&mut self, made: TurnMove) -> Result<&[Event], Refusal> {
        self.finish_turn();
        let scenario = self.scenario();
        let is_possible = match made {
            TurnMove::Begin(_, unit) => scenario.has(unit),
            TurnMove::Handle(_, CargoAction { thing, verb }) => {
                scenario.has_thing(thing)
                    && !matches!(verb, CargoVerb::Give(to) if !scenario.has(to))
            }
            _ => true,
        };
        if !self.is_remote_turn() {
            return Err(TurnRefusal::NotYourTurn.into());
        } else if !is_possible {
            return Err(TurnRefusal::NotYours.into());
        }
        let command = match made {
            TurnMove::Begin(tick, unit) => Command::Travel(tick, Some(unit).into()),
            TurnMove::Step(controls) => Command::Step(Some(controls)),
            TurnMove::Handle(controls, action) => Command::Handle(controls, action),
            TurnMove::Undo => Command::Undo,
            TurnMove::End => Command::EndTurn,
        };
        self.apply_as(self.local, command)
    }
}
