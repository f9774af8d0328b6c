//! The commands that a battle accepts, and its reasons for refusing one.

use super::{LiveRefusal, Seat, TurnRefusal, WarpRefusal};
use crate::doctrine::Fit;
use crate::sim::{CargoAction, CargoRefusal, Controls, Invalid, Order, Tick};

#[derive(Clone, Debug, PartialEq)]
pub enum Command {
    /// Plays a tick, recording these controls or, with none, hands off.
    Step(Option<Controls>),
    /// Plays and records a tick like `Step`, with a cargo action: pick up, give, drop or use.
    Handle(Controls, CargoAction),
    HandsOff,
    Switch(Seat),
    Preview(Tick),
    ClosePreview,
    Travel(Tick, Seat),
    /// A travel that is only to see the battle again, and is logged as such.
    Watch(Tick, Seat),
    /// Goes forward to the tick and seat that the last travel left.
    Return,
    /// An order acts at its own tick, which may be past. The present stays where it is.
    Order(Order),
    /// A lesson acts from the present on, in place of all that was taught before.
    Teach(Box<Fit>),
    /// In a battle for two: ends the take, or passes if none has begun.
    EndTurn,
    Undo,
    Redo,
    /// Puts a copy of the whole timeline aside under a name.
    KeepBranch(String),
    /// Swaps the timeline with a branch, so that neither is lost.
    SwitchBranch(String),
    DeleteBranch(String),
}

impl Command {
    /// Whether it plays a tick.
    pub fn plays(&self) -> bool {
        matches!(self, Self::Step(_) | Self::Handle(..))
    }
}

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub enum Refusal {
    #[error("tick {} is not in the past, which ends at tick {}", .0.0, .1.0)]
    NotPast(Tick, Tick),
    #[error("tick {} is too far ahead; the latest that can be reached is tick {}", .0.0, .1.0)]
    BeyondHorizon(Tick, Tick),
    #[error("what happened before {0} can be watched, but not changed")]
    BeforeOpening(Tick),
    #[error("only a living vehicle can do that")]
    NoPilot,
    #[error("the other player has recorded this vehicle at this time")]
    Claimed,
    #[error("the radio is jammed, so no order gets through")]
    Jammed,
    #[error(transparent)]
    Cargo(#[from] CargoRefusal),
    #[error(transparent)]
    BadOrder(#[from] Invalid),
    #[error(transparent)]
    Warp(#[from] WarpRefusal),
    #[error(transparent)]
    Turn(#[from] TurnRefusal),
    #[error(transparent)]
    Live(#[from] LiveRefusal),
    #[error("a battle cannot run for more than a day")]
    OutOfTime,
    #[error("there is no later moment to go back to")]
    NowhereToReturn,
    #[error("there is no take, order or lesson to undo")]
    NothingToUndo,
    #[error("there is no take, order or lesson to redo")]
    NothingToRedo,
    #[error("there is no branch named {0:?}")]
    NoSuchBranch(String),
    #[error("there is already a branch named {0:?}")]
    BranchExists(String),
    #[error("a branch's name has 1 to {0} characters")]
    BadName(usize),
    #[error("there are already {0} branches; delete one first")]
    TooManyBranches(usize),
    #[error("a battle has room for {0} lessons")]
    TooManyLessons(usize),
}
