//! What all the players of a battle have in common. It holds no present, seat or camera.

use std::sync::Arc;

use super::play_log::PlayLog;
use super::{Branches, Player, TurnMode, Turns};
use crate::doctrine::Doctrine;
use crate::sim::{Scenario, Tick};
use crate::timeline::History;

pub struct Shared {
    pub history: History,
    pub mode: Mode,
    pub branches: Branches,
    /// The examples behind each lesson, by its edition. The first is the starting doctrine.
    pub editions: Vec<Arc<Doctrine>>,
    /// What the mission has charged for the slider, in ticks of time fuel.
    pub slider_fuel: u32,
    pub play_log: PlayLog,
}

/// Who may change history, and when.
#[derive(Clone)]
pub enum Mode {
    /// Any player may change history at any time. A solo game is one player in this mode.
    Free,
    Turns(TurnMode),
}

impl Mode {
    /// The mode in which a new battle begins.
    pub fn of(scenario: &Scenario) -> Self {
        TurnMode::of(scenario).map_or(Self::Free, Self::Turns)
    }

    pub(super) fn is_ending_turn(&self) -> bool {
        matches!(self, Self::Turns(mode) if mode.ending.is_some())
    }
}

impl Shared {
    pub fn scenario(&self) -> &Scenario {
        &self.history.scenario
    }

    pub fn turns(&self) -> Option<Turns<'_>> {
        match &self.mode {
            Mode::Free => None,
            Mode::Turns(mode) => Turns::new(mode, &self.history),
        }
    }

    /// The latest tick that a player can preview or travel to.
    pub fn horizon(&self, player: &Player) -> Tick {
        match &self.mode {
            Mode::Free => player.present().max(self.history.tracks.end()),
            Mode::Turns(mode) => mode.end,
        }
    }

    /// The earliest tick at which a warp can arrive.
    pub fn earliest(&self) -> Tick {
        self.scenario().opening.max(self.history.keystates.exact_from())
    }

    pub fn charge_slider_fuel(&mut self, fare: u32) {
        self.slider_fuel = self.slider_fuel.saturating_add(fare);
    }
}
