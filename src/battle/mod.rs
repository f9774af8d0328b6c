//! The game without a window: [`Command`] in, state out.
//!
//! A battle is what all its players share (`Shared`), and the players themselves ([`Player`]).
//! The window, the tests and `overdub headless` all play through [`Battle::apply`], and every command
//! goes to the one `Interpreter`. A refused command changes nothing. Which seat a player is in and
//! what they have done so far never reach the world.

mod background;
mod branches;
mod coach;
mod command;
mod drill;
mod forecast;
mod fuel;
mod interpreter;
mod journal;
mod lanes;
pub mod live;
mod moves;
mod notebook;
pub mod play_log;
mod player;
mod rounds;
mod seats;
mod shared;
mod snapshot;
mod teaching;
#[cfg(test)]
pub mod tests;
mod turn_moves;
mod turns;
mod warps;

use std::sync::Arc;

use background::Background;
pub use branches::{Branch, Branches, MAX_BRANCHES, MAX_NAME_CHARS};
pub use coach::Coach;
pub use command::{Command, Refusal};
pub use drill::Drill;
pub use forecast::{Fate, Foreseen, fates_of};
use interpreter::Interpreter;
pub use journal::{Custody, Journal, comes_or_goes};
pub use lanes::{Lane, Mark, MarkKind};
pub use live::{LiveMode, LiveRefusal, Past};
pub use moves::Move;
pub use notebook::Notebook;
use play_log::PlayLog;
pub use player::Player;
pub use rounds::RIVAL;
pub use seats::{Piloting, Seat};
pub use shared::Mode;
use shared::Shared;
pub use snapshot::Snapshot;
pub use teaching::{MAX_EDITIONS, Teacher};
pub use turn_moves::TurnMove;
pub use turns::{Decision, Phase, Played, Role, Standing, TurnMode, TurnRefusal, Turns};
pub use warps::{WarpPlanner, WarpRefusal};

use crate::doctrine::Fit;
use crate::sim::{Event, Scenario, Team, Tick, World};
use crate::timeline::{Budget, History, PlayerId, Playhead, Record};

/// A method that speaks of a present or a seat means the local player's.
pub struct Battle {
    shared: Shared,
    /// In order of id.
    players: Vec<Player>,
    /// The player at this screen.
    local: PlayerId,
    background: Option<Background>,
}

impl Battle {
    pub fn new(scenario: Scenario) -> Self {
        let budget = Budget::for_battle(&scenario);
        Self::with_budget(scenario, budget)
    }

    pub fn with_budget(scenario: Scenario, budget: Budget) -> Self {
        let opening = scenario.opening;
        let mut battle = Self::resume(Snapshot::at_start(scenario, budget));
        // Two players begin by knowing how the battle ends if nobody does anything.
        battle.settle();
        let (history, playhead) = battle.local_playhead();
        playhead.travel(history, opening);
        battle.settle();
        battle
    }

    /// A battle whose squad knows a doctrine from the start.
    pub fn with_doctrine(mut scenario: Scenario, fit: &Fit) -> Self {
        // A duel takes none, or whoever set it up would bring an advantage to it.
        if scenario.is_duel() {
            return Self::new(scenario);
        }
        scenario.doctrine = fit.profiles(&scenario);
        let mut battle = Self::new(scenario);
        battle.shared.editions = vec![Arc::new(fit.doctrine().clone())];
        battle
    }

    /// Adds a player, who starts at the opening in the god view.
    pub fn join(&mut self, team: Team) -> PlayerId {
        let id = PlayerId(self.players.len() as u8);
        self.players.push(Player::at_opening(id, team, &self.shared.history));
        id
    }

    /// Returns the events of the tick played, if one was. Any resimulation that the command calls
    /// for is left to [`Self::work`]; a later command that needs it done finishes it first.
    pub fn apply(&mut self, command: Command) -> Result<&[Event], Refusal> {
        // A second press of the key that ended a turn must not pass the other player's.
        if self.finish_turn() && command == Command::EndTurn {
            return Ok(&[]);
        }
        let (local, moves) = (self.local, self.moves_of(&command)?);
        let plays = command.plays();
        self.apply_as(local, command)?;
        if let Some(unsent) = self.unsent_moves() {
            unsent.extend(moves);
        }
        Ok(if plays { &self.player(local).events } else { &[] })
    }

    /// Applies a command as any player.
    pub fn apply_as(&mut self, id: PlayerId, command: Command) -> Result<&[Event], Refusal> {
        self.collect_background();
        self.finish_turn();
        let plays = command.plays();
        let only_looks = matches!(command, Command::Preview(_) | Command::ClosePreview);
        Interpreter::new(&mut self.shared, &mut self.players, id).run(command)?;
        if !plays && !only_looks {
            for player in &mut self.players {
                player.forecast = Default::default();
            }
        }
        self.hand_over_if_due();
        self.pack_a_far_take();
        Ok(if plays { &self.player(id).events } else { &[] })
    }

    /// Plays out a turn that is ending. Returns whether one was.
    fn finish_turn(&mut self) -> bool {
        let is_ending = self.shared.mode.is_ending_turn();
        if is_ending {
            self.settle();
        }
        is_ending
    }

    /// Resimulates one tick that is owed. Returns false if none was.
    pub fn work(&mut self) -> bool {
        self.collect_background();
        let (history, playhead) = self.local_playhead();
        let has_worked = playhead.work(history);
        self.hand_over_if_due();
        has_worked
    }

    /// Resimulates all that is owed.
    pub fn settle(&mut self) {
        while self.work() {}
        while self.pack_a_far_take() {}
    }

    /// Once a turn's take has been played out to the battle's end, it is the next player's screen.
    fn hand_over_if_due(&mut self) {
        let Mode::Turns(mode) = &mut self.shared.mode else { return };
        if let Some(next) = mode.hand_over(&self.shared.history, &mut self.players) {
            self.local = next;
        }
    }

    fn pack_a_far_take(&mut self) -> bool {
        let playheads = self.players.iter().map(|player| &player.playhead);
        let ticks = playheads.flat_map(|it| [it.present().world.tick, it.thumb()]);
        self.shared.history.tracks.pack_one_far_from(&ticks.collect::<Vec<_>>())
    }

    fn local_playhead(&mut self) -> (&mut History, &mut Playhead) {
        let place = Player::place(&self.players, self.local);
        (&mut self.shared.history, &mut self.players[place].playhead)
    }

    /// Does a little towards the trace of recent events, which the picture needs. Returns false when
    /// there is no more.
    pub fn prepare_picture(&mut self) -> bool {
        self.collect_background();
        let (history, playhead) = self.local_playhead();
        playhead.fill_trace(history)
    }

    /// Does a little towards a fresh forecast. Returns false when there is no more.
    pub fn prepare_forecast(&mut self) -> bool {
        let place = Player::place(&self.players, self.local);
        let player = &mut self.players[place];
        let shown = player.playhead.shown();
        let is_live = player.recording.is_some() && shown.tick == player.present();
        let live = player.seat.vehicle().filter(|_| is_live);
        player.forecast.work(&self.shared.history, shown, live)
    }

    /// What is still to come for the player's earlier selves, as of the latest forecast.
    pub fn foreseen(&self) -> impl Iterator<Item = &Foreseen> {
        let now = self.shown().tick;
        self.local_player().forecast.foreseen().iter().filter(move |it| it.tick >= now)
    }

    /// Does a little towards knowing what happens up to the horizon. Returns false when there is no
    /// more.
    pub fn explore_ahead(&mut self) -> bool {
        self.collect_background();
        let horizon = self.horizon();
        let (history, playhead) = self.local_playhead();
        playhead.advance_frontier(history, horizon)
    }

    /// Names the times that wormholes are showing, in ticks from the shown one. No others are kept.
    pub fn look_at(&mut self, shifts: impl IntoIterator<Item = i32>) {
        self.local_playhead().1.want_portal_views(shifts);
    }

    /// Does a little towards the portal views. Returns false when there is no more.
    pub fn prepare_portal_views(&mut self) -> bool {
        let (history, playhead) = self.local_playhead();
        playhead.fill_portal_views(history)
    }

    pub fn history(&self) -> &History {
        &self.shared.history
    }

    pub fn scenario(&self) -> &Scenario {
        &self.shared.history.scenario
    }

    pub fn branches(&self) -> &Branches {
        &self.shared.branches
    }

    pub fn play_log(&self) -> &PlayLog {
        &self.shared.play_log
    }

    /// `None` unless the players take turns.
    pub fn turns(&self) -> Option<Turns<'_>> {
        self.shared.turns()
    }

    pub fn player(&self, id: PlayerId) -> &Player {
        &self.players[Player::place(&self.players, id)]
    }

    pub fn local_player(&self) -> &Player {
        self.player(self.local)
    }

    pub fn playhead(&self) -> &Playhead {
        &self.local_player().playhead
    }

    pub fn notebook(&self) -> &Notebook {
        &self.local_player().notebook
    }

    pub fn notebook_mut(&mut self) -> &mut Notebook {
        let place = Player::place(&self.players, self.local);
        &mut self.players[place].notebook
    }

    pub fn seat(&self) -> Seat {
        self.local_player().seat
    }

    pub fn present(&self) -> Tick {
        self.local_player().present()
    }

    /// The present's world. Its tick lags behind the present while there is a backlog.
    pub fn present_world(&self) -> &World {
        self.local_player().world()
    }

    /// The previewed world if there is one, or else the present.
    pub fn shown(&self) -> &World {
        self.playhead().shown()
    }

    /// How many ticks must be resimulated before the present and the preview are exact.
    pub fn backlog(&self) -> u32 {
        self.playhead().backlog()
    }

    /// The earliest tick that can be changed.
    pub fn earliest(&self) -> Tick {
        self.shared.earliest()
    }

    /// The latest tick that can be previewed or travelled to.
    pub fn horizon(&self) -> Tick {
        self.shared.horizon(self.local_player())
    }

    /// What has happened up to the present or, while a later tick is previewed, as far as is known.
    pub fn journal(&self) -> Journal<'_> {
        let is_looking_ahead = self.playhead().thumb() > self.present();
        let until = if is_looking_ahead { self.horizon() } else { self.present_world().tick };
        Journal::before(self.history(), until)
    }

    /// The events of the tick last played.
    pub fn events(&self) -> &[Event] {
        &self.local_player().events
    }

    /// A win does not count while the rival has yet to answer it, or a friend records before it.
    pub fn won_at(&self) -> Option<Tick> {
        let is_open = self.is_rivals_move() || self.live().is_some_and(|live| live.is_win_open);
        self.present_world().won_at().filter(|_| !is_open)
    }

    /// What undo would take away.
    pub fn undoable(&self) -> Option<Record> {
        self.history().tracks.record(self.shared.newest_of(self.local, self.players.len() == 1)?)
    }

    /// What redo would bring back.
    pub fn undone(&self) -> Option<&Record> {
        self.local_player().undone.last()
    }

    /// Where [`Command::Return`] leads, until the present passes it.
    pub fn way_back(&self) -> Option<(Tick, Seat)> {
        self.local_player().way_back()
    }

    /// How far the battle has been played. That is later than the present during a replay.
    pub fn played_until(&self) -> Tick {
        let replay_end = self.local_player().replay_end(self.play_log());
        replay_end.map_or(self.present(), |(tick, _)| tick)
    }

    /// The time fuel that a team can spend at the shown tick.
    pub fn fuel(&self, team: Team) -> i32 {
        fuel::unpromised(&self.shared, self.shown(), team)
    }

    /// What the slider charges for going back to a tick.
    pub fn slider_fare(&self, tick: Tick) -> i32 {
        fuel::slider_fare(self.scenario(), self.present(), tick)
    }

    /// The fuel at the present, from which the slider's fare is paid.
    pub fn fuel_for_the_slider(&self) -> i32 {
        fuel::for_the_slider(&self.shared, self.local_player())
    }
}
