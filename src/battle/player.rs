//! One player: where and when they are, and what they are recording. The world reads none of it.

use super::forecast::Forecast;
use super::play_log::PlayLog;
use super::{Notebook, Seat};
use crate::sim::{Event, Team, Tick, World};
use crate::timeline::{Cursor, History, PlayerId, Playhead, Record, RecordId};

pub struct Player {
    pub id: PlayerId,
    pub team: Team,
    pub seat: Seat,
    pub playhead: Playhead,
    /// The take that is still growing.
    pub recording: Option<RecordId>,
    /// The records that redo would bring back, with the next one last.
    pub undone: Vec<Record>,
    pub notebook: Notebook,
    pub(super) forecast: Forecast,
    /// The events of the tick that they last played.
    pub(super) events: Vec<Event>,
}

impl Player {
    pub(super) fn new(id: PlayerId, team: Team, present: Cursor) -> Self {
        Self {
            id,
            team,
            seat: Seat::God,
            playhead: Playhead::new(present),
            recording: None,
            undone: Vec::new(),
            notebook: Notebook::default(),
            forecast: Forecast::default(),
            events: Vec::new(),
        }
    }

    pub(super) fn at_opening(id: PlayerId, team: Team, history: &History) -> Self {
        let opening = history.scenario.opening.max(history.keystates.exact_from());
        Self::new(id, team, Cursor::heading_for(history, opening))
    }

    /// Where a player is in a battle's list. In a live battle, that lacks those at other machines.
    pub(super) fn place(players: &[Self], id: PlayerId) -> usize {
        players.iter().position(|player| player.id == id).expect("the player is in the battle")
    }

    pub fn present(&self) -> Tick {
        self.playhead.present().goal
    }

    /// The player's world, which lags behind the present while that is being resimulated.
    pub fn world(&self) -> &World {
        &self.playhead.present().world
    }

    /// The tick and seat that the last travel left, until the present passes it.
    pub fn way_back(&self) -> Option<(Tick, Seat)> {
        let (tick, vehicle) = self.notebook.way_back?;
        (tick > self.present()).then_some((tick, vehicle.into()))
    }

    /// The way back, if the player went back only to watch.
    pub(super) fn replay_end(&self, play_log: &PlayLog) -> Option<(Tick, Seat)> {
        self.way_back().filter(|_| play_log.ends_with_replay())
    }
}
