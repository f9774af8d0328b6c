//! Who has the controls, and whether time runs.
//!
//! ```text
//! a new battle → Playing ⇄ Watching → Waiting → Playing        a loaded battle → Waiting
//! a battle for two → Turn ⇄ TurnReview                         Playing or TurnReview → Rival → TurnReview
//! "Show me" → Demonstration ⇄ Watching                         behind the title → Backdrop
//! ```

use super::rival_move::RivalMove;
use super::script::Script;
use crate::battle::{Battle, Seat};
use crate::film::Projector;
use crate::sim::Tick;
use crate::ui::Showing;

pub enum Mode {
    /// Time runs, and the player can take the controls.
    Playing,
    /// Time stands still until a control is touched, or an autopilot would spoil the player's aim.
    Waiting,
    /// The battle plays again, and nothing is recorded until the player asks for the controls.
    Watching(Replay),
    /// A stored win plays in place of the player.
    Demonstration(Box<Script>),
    /// The battle stands still, and its encore plays on a loop.
    Backdrop(Box<Projector>),
    /// One of two players has the turn. `reviewed` is how many turns had been played at the last review.
    Turn { reviewed: Option<usize> },
    /// Both players watch what the last turn has changed.
    TurnReview(Review),
    /// The rival thinks, and then drags the slider.
    Rival(Box<RivalMove>),
}

pub struct Replay {
    /// Where the battle had got to, and the player's seat there.
    pub end: (Tick, Seat),
    /// How long the camera has stayed with a vehicle that is gone.
    pub lingered_s: f32,
    pub is_of_demonstration: bool,
}

#[derive(Clone, Copy)]
pub struct Review {
    /// Where it speeds up and the camera draws back, until that has happened.
    pub hurries_at: Option<Tick>,
    pub until: Tick,
}

impl Mode {
    pub fn at_first(battle: &Battle) -> Self {
        match battle.turns() {
            Some(_) => Self::Turn { reviewed: None },
            None => Self::Playing,
        }
    }

    /// Whether the battle is a stored win, and not the player's own.
    pub fn is_demonstration(&self) -> bool {
        match self {
            Self::Demonstration(_) | Self::Backdrop(_) => true,
            Self::Watching(replay) => replay.is_of_demonstration,
            _ => false,
        }
    }

    /// Whether one player has the battle to themselves, and is not just watching.
    pub fn is_solo_play(&self) -> bool {
        matches!(self, Self::Playing | Self::Waiting)
    }

    /// Any command ends the wait, and any but a change of seat ends a replay.
    pub fn after_command(&mut self, only_switched: bool) {
        match self {
            Self::Waiting => *self = Self::Playing,
            Self::Watching(_) if !only_switched => self.stop_watching(),
            _ => {}
        }
    }

    pub fn stop_watching(&mut self) {
        *self = match self.is_demonstration() {
            true => Self::Demonstration(Box::new(Script::finished())),
            false => Self::Playing,
        };
    }

    pub fn showing(&self) -> Showing {
        match self {
            _ if self.is_demonstration() => Showing::Demonstration,
            Self::Watching(_) => Showing::Replay,
            Self::TurnReview(_) => Showing::TurnReview,
            Self::Rival(_) => Showing::Rival,
            Self::Waiting => Showing::Waiting,
            _ => Showing::Play,
        }
    }
}
