//! What all the players of a battle have in common. It holds no present, seat or camera.

use std::sync::Arc;

use super::live::duel_end;
use super::play_log::PlayLog;
use super::{Branches, LiveMode, Player, TurnMode, Turns};
use crate::doctrine::Doctrine;
use crate::sim::{Scenario, Tick};
use crate::timeline::{History, PlayerId, RecordId};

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
    /// Players at several machines change it at once.
    Live(LiveMode),
}

impl Mode {
    /// The mode in which a new battle begins.
    pub fn of(scenario: &Scenario) -> Self {
        TurnMode::of(scenario).map_or(Self::Free, Self::Turns)
    }

    pub fn has_turns(&self) -> bool {
        matches!(self, Self::Turns(_))
    }

    /// The mode in which the battle goes on with no other machine.
    pub(super) fn offline(&self) -> Self {
        let mut offline = self.clone();
        match &mut offline {
            Self::Turns(mode) => mode.connected = None,
            _ => offline = Self::Free,
        }
        offline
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
            Mode::Free | Mode::Live(_) => None,
            Mode::Turns(mode) => Turns::new(mode, &self.history),
        }
    }

    /// The latest tick that a player can preview or travel to.
    pub fn horizon(&self, player: &Player) -> Tick {
        match &self.mode {
            Mode::Free => player.present().max(self.history.tracks.end()),
            Mode::Turns(mode) => mode.end,
            Mode::Live(mode) => {
                let played = self.history.tracks.end().max(mode.furthest);
                player.present().max(duel_end(self.scenario()).unwrap_or(played))
            }
        }
    }

    /// The earliest tick at which a warp can arrive.
    pub fn earliest(&self) -> Tick {
        let set =
            if let Mode::Live(mode) = &self.mode { mode.past.set_until() } else { Tick::START };
        self.scenario().opening.max(self.history.keystates.exact_from()).max(set)
    }

    /// The id for a record that is to lie on top of all the others.
    pub fn new_id(&mut self, author: PlayerId) -> RecordId {
        let mut id = self.history.tracks.next_id(author);
        if let Mode::Live(mode) = &mut self.mode {
            id.number = id.number.max(mode.next_number);
            mode.next_number = id.number + 1;
        }
        id
    }

    /// The record that undo would remove. Once a live battle is played alone, the records of those
    /// who are gone are its player's too.
    pub fn newest_of(&self, player: PlayerId, is_alone: bool) -> Option<RecordId> {
        let owns_all = is_alone && matches!(self.mode, Mode::Free);
        self.history.tracks.ids().filter(|id| owns_all || id.author == player).max()
    }

    pub fn charge_slider_fuel(&mut self, fare: u32) {
        self.slider_fuel = self.slider_fuel.saturating_add(fare);
    }
}
