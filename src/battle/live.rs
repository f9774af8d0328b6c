//! A battle in which players at other machines record at the same time. Only the local player is
//! here: the others arrive as records, and as the few facts that limit what this one may do.

use std::ops::Range;

use super::{Battle, Command, Mode, Player, Seat};
use crate::sim::{Note, Scenario, Team, Tick, UnitId};
use crate::timeline::{Edit, History, PlayerId, Record, RecordId};

#[derive(Clone, Default)]
pub struct LiveMode {
    /// What the others have recorded, without giving leave to record over it.
    pub claims: Vec<(UnitId, Range<Tick>)>,
    /// The latest present of any other player.
    pub furthest: Tick,
    /// No record's number is ever used twice, so that an id means the same on every machine.
    pub next_number: u32,
    pub past: Past,
    /// Whether somebody may still undo the win.
    pub is_win_open: bool,
}

/// How much of the past can be changed. Only in a duel is that less than all.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, serde::Serialize, serde::Deserialize)]
pub enum Past {
    #[default]
    Open,
    NotBegun,
    SetUntil(Tick),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LiveRefusal {
    #[error("a live battle has one timeline, so a branch can be kept but not played")]
    NoBranches,
    #[error("that vehicle is not on your side")]
    OtherTeam,
    #[error("another player has recorded this vehicle at this time, and has not given leave")]
    Claimed,
    #[error("the duel begins when both sides have a player")]
    NotBegun,
    #[error("all before {0} has set for good")]
    Set(Tick),
    #[error("the duel ends at {0}")]
    PastTheEnd(Tick),
    #[error("nobody is taught in a duel")]
    NoLessons,
}

impl Past {
    pub fn permit(self, tick: Tick) -> Result<(), LiveRefusal> {
        match self {
            Self::NotBegun => Err(LiveRefusal::NotBegun),
            Self::SetUntil(set) if tick < set => Err(LiveRefusal::Set(set)),
            Self::Open | Self::SetUntil(_) => Ok(()),
        }
    }

    pub fn set_until(self) -> Tick {
        if let Self::SetUntil(tick) = self { tick } else { Tick::START }
    }
}

/// Whether a side may have a record at all.
pub fn permit_side(scenario: &Scenario, team: Team, record: &Record) -> Result<(), LiveRefusal> {
    match record {
        Record::Take(take) => permit_span(scenario, team, take.unit, &take.span()),
        Record::Note(note) => match &**note {
            Note::Order(order) => permit_vehicles(scenario, team, &order.vehicles),
            _ if scenario.is_duel() => Err(LiveRefusal::NoLessons),
            _ => Ok(()),
        },
    }
}

fn permit_vehicles(scenario: &Scenario, team: Team, ids: &[UnitId]) -> Result<(), LiveRefusal> {
    let is_own = |&id: &UnitId| scenario.has(id) && scenario.team(id) == team;
    if ids.iter().all(is_own) { Ok(()) } else { Err(LiveRefusal::OtherTeam) }
}

fn permit_span(
    scenario: &Scenario,
    team: Team,
    unit: UnitId,
    span: &Range<Tick>,
) -> Result<(), LiveRefusal> {
    match duel_end(scenario) {
        Some(end) if span.end > end => Err(LiveRefusal::PastTheEnd(end)),
        _ => permit_vehicles(scenario, team, &[unit]),
    }
}

pub fn duel_end(scenario: &Scenario) -> Option<Tick> {
    scenario.deadline.filter(|_| scenario.is_duel())
}

pub fn overlap(a: &Range<Tick>, b: &Range<Tick>) -> bool {
    a.start < b.end && b.start < a.end
}

impl LiveMode {
    /// `undoable` is the record that undo would remove.
    pub(super) fn permit(
        &self,
        scenario: &Scenario,
        player: &Player,
        undoable: impl FnOnce() -> Option<Record>,
        command: &Command,
    ) -> Result<(), LiveRefusal> {
        let (now, team) = (player.present(), player.team);
        match (command, player.seat) {
            (Command::SwitchBranch(_), _) => Err(LiveRefusal::NoBranches),
            (Command::Step(Some(_)) | Command::Handle(..), Seat::Vehicle(unit)) => {
                permit_span(scenario, team, unit, &(now..now + 1))?;
                self.past.permit(now)?;
                self.permit_over(unit, &(now..now + 1))
            }
            (Command::Order(order), _) => {
                permit_vehicles(scenario, team, &order.vehicles)?;
                self.past.permit(order.tick)
            }
            (Command::Teach(_), _) if scenario.is_duel() => Err(LiveRefusal::NoLessons),
            (Command::Travel(tick, _), _) if *tick < now => self.past.permit(*tick),
            (Command::Undo, _) => undoable().map_or(Ok(()), |it| self.past.permit(it.earliest())),
            (Command::Redo, _) => player.undone.last().map_or(Ok(()), |record| {
                self.past.permit(record.earliest())?;
                record.take().map_or(Ok(()), |take| self.permit_over(take.unit, &take.span()))
            }),
            _ => Ok(()),
        }
    }

    pub fn permit_over(&self, unit: UnitId, span: &Range<Tick>) -> Result<(), LiveRefusal> {
        let is_claimed = self.claims.iter().any(|(id, taken)| *id == unit && overlap(taken, span));
        if is_claimed { Err(LiveRefusal::Claimed) } else { Ok(()) }
    }
}

impl Battle {
    /// Makes the local player one of several. A battle in turns keeps its two players.
    pub fn go_live(&mut self, id: PlayerId, team: Team) {
        self.collect_background();
        if let Mode::Turns(mode) = &mut self.shared.mode {
            return mode.connect(id);
        }
        let local = self.local;
        self.players.retain(|player| player.id == local);
        self.players[0].id = id;
        self.players[0].team = team;
        self.local = id;
        let next_number = self.history().tracks.next_id(id).number;
        self.shared.mode = Mode::Live(LiveMode { next_number, ..LiveMode::default() });
    }

    /// The battle goes on as one that is played at this machine alone.
    pub fn go_solo(&mut self) {
        self.collect_background();
        *self = Self::resume(self.snapshot());
    }

    pub fn live(&self) -> Option<&LiveMode> {
        if let Mode::Live(mode) = &self.shared.mode { Some(mode) } else { None }
    }

    pub fn live_mut(&mut self) -> Option<&mut LiveMode> {
        if let Mode::Live(mode) = &mut self.shared.mode { Some(mode) } else { None }
    }

    /// Puts in or removes records that came from elsewhere. The local player's take goes on.
    pub fn receive(&mut self, records: Vec<(RecordId, Option<Record>)>) {
        self.collect_background();
        let changed = self.shared.history.put_all(records);
        self.follow_change(changed);
    }

    /// Plays again from a tick, with the records as they now are.
    pub fn replay_from(&mut self, tick: Tick) {
        self.collect_background();
        let changed = self.shared.history.change(Edit::Replay(tick));
        self.follow_change(changed);
    }

    /// Swaps in a history that has the local player's records, and differs from `changed` on.
    pub fn adopt(&mut self, history: History, changed: Tick) {
        self.collect_background();
        self.shared.history = history;
        self.follow_change(changed);
    }

    fn follow_change(&mut self, changed: Tick) {
        let history = &self.shared.history;
        for player in &mut self.players {
            player.playhead.outdate(history, changed);
            let end =
                player.recording.and_then(|id| history.tracks.take(id)).map(|it| it.span().end);
            if end != Some(player.present()) {
                player.recording = None;
            }
        }
    }

    /// What the slider has cost. In a live battle each player has their own account.
    pub fn slider_fuel(&self) -> u32 {
        self.shared.slider_fuel
    }
}
