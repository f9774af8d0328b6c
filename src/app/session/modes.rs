//! The changes from one [`Mode`] to another for a player alone, and what each mode does by itself.

use glam::Vec3;

use super::mode::{Mode, Replay};
use super::script::{Move, Script};
use super::{Notice, Session};
use crate::battle::{Battle, Command, Refusal, Seat};
use crate::bot::{Demonstration, Manner};
use crate::files::mission::{self, ScriptedTake};
use crate::film::Projector;
use crate::missions;
use crate::rival;
use crate::sim::{Scenario, Tick, UnitId, ticks};
use crate::view::{FreeCamera, Mount};

const ORIGINAL_KEPT: &str =
    "The rules have changed, so this replay may differ. The original is kept under Branches.";
/// In a replay the camera stays this long with a vehicle that is gone, and then finds another.
const LINGER_S: f32 = 1.4;

impl Session {
    pub fn loaded(battle: Battle) -> Self {
        let mut session = Self::new(battle);
        session.wait_for_a_control();
        session
    }

    pub fn wait_for_a_control(&mut self) {
        if self.mode.is_solo_play() {
            self.mode = Mode::Waiting;
        }
    }

    pub fn demonstration(scenario: Scenario, takes: &[ScriptedTake]) -> Self {
        Self::new(Battle::new(scenario)).played_by(Demonstration::flown(takes, Manner::MENDING))
    }

    pub fn played_by(mut self, demonstration: Demonstration) -> Self {
        self.mode = Mode::Demonstration(Box::new(Script::new(demonstration)));
        self.camera_rig.mount = Mount::Chase;
        self
    }

    /// For behind the title. It never ends.
    pub fn backdrop() -> anyhow::Result<Self> {
        let (scenario, takes) =
            missions::load_with_show(mission::FIRST.as_ref(), &Default::default())?;
        let mut battle = Battle::new(scenario);
        Demonstration::new(&takes).run(&mut battle);
        let mode = Mode::Backdrop(Box::new(Projector::new(&battle)?));
        Ok(Self { mode, ..Self::new(battle) })
    }

    pub fn backdrop_film(&self) -> Option<&Projector> {
        if let Mode::Backdrop(projector) = &self.mode { Some(projector) } else { None }
    }

    pub fn is_demonstration(&self) -> bool {
        self.mode.is_demonstration()
    }

    pub fn is_replay(&self) -> bool {
        matches!(self.mode, Mode::Watching(_))
    }

    /// Returns whether the player has won by their own hand, and says so only once for each win.
    pub fn take_new_win(&mut self) -> bool {
        let won_at = self.battle.won_at().filter(|_| self.mode.is_solo_play());
        won_at.is_some_and(|tick| self.aftermath.celebrate(tick))
    }

    /// Whether the mode holds time still for now.
    pub(super) fn is_time_held(&self) -> bool {
        let is_hands_off = self.hands.grip().is_none();
        match &self.mode {
            _ if self.is_held_by_the_duel() => true,
            Mode::Turn { .. } if self.battle.is_remote_turn() => true,
            Mode::Playing | Mode::Demonstration(_) => false,
            Mode::Backdrop(_) | Mode::Rival(_) => true,
            Mode::Waiting => {
                is_hands_off && self.vehicle().is_some() && self.battle.shown().outcome.is_none()
            }
            Mode::Watching(replay) => self.battle.present() >= replay.end.0,
            Mode::TurnReview(review) => self.battle.present() >= review.until,
            // A turn begins where its player chose, so it waits for them to touch a control.
            Mode::Turn { .. } => {
                let has_lost_vehicle = self.is_take_running() && self.vehicle().is_none();
                !has_lost_vehicle && (is_hands_off || self.has_unreviewed_turn())
            }
        }
    }

    /// What plays the next tick, unless the player does. `None` if it does something else instead.
    pub(super) fn scripted_command(&mut self) -> Option<Command> {
        let is_slider_open = self.scrubber.slider().is_some();
        if self.is_demonstration() && self.battle.is_rivals_move() {
            return self.answer_demonstration();
        }
        let next = match &mut self.mode {
            Mode::Demonstration(script) => script.next(&self.battle, is_slider_open),
            _ => Move::PlayTick(Command::Step(None)),
        };
        match next {
            Move::PlayTick(command) => return Some(command),
            Move::Give(command) => self.command(command),
            Move::OpenSlider if is_slider_open => {}
            Move::OpenSlider => self.open_slider(true),
        }
        None
    }

    /// A stored win's rival moves without a show of its own, once the win has been seen.
    fn answer_demonstration(&mut self) -> Option<Command> {
        let won_at = self.battle.present_world().won_at()?;
        if self.battle.present() < won_at + ticks(LINGER_S) {
            return Some(Command::Step(None));
        }
        self.notices.extend(rival::play_due_moves(&mut self.battle).map(Notice::Said));
        self.aftermath = Default::default();
        None
    }

    pub(super) fn drag_for_script(&mut self, seconds: f32) {
        let Mode::Demonstration(script) = &mut self.mode else { return };
        let seconds = seconds * self.clock.speed().min(2.0);
        let Some(journey) = script.drag(self.scrubber.slider_mut(), seconds) else { return };
        match journey.seat {
            Some(seat) => self.command(Command::Travel(journey.drag.to, seat)),
            // Another preview or a travel always follows a preview.
            None if self.scripted_command().is_some() => self.cancel_slider(),
            None => {}
        }
    }

    /// Plays the battle again from a tick. The god view looks at `place` along `yaw`.
    pub fn replay(&mut self, tick: Tick, seat: Seat, place: Vec3, yaw: f32) {
        match self.watch(tick, seat) {
            Ok(()) => self.camera_rig.free = FreeCamera::over(place, yaw),
            Err(refusal) => self.report(&refusal),
        }
    }

    fn watch(&mut self, tick: Tick, seat: Seat) -> Result<(), Refusal> {
        let is_anchored = tick < self.battle.history().keystates.exact_from();
        self.try_command(Command::Watch(tick, seat))?;
        self.notices.extend(is_anchored.then_some(Notice::Advised(ORIGINAL_KEPT)));
        // A battle for two has no way back, so its player simply has the turn there.
        let Some(end) = self.battle.way_back() else { return Ok(()) };
        let is_of_demonstration = self.is_demonstration();
        self.mode = Mode::Watching(Replay { end, lingered_s: 0.0, is_of_demonstration });
        self.camera_rig.mount = Mount::Chase;
        self.clock.reset_speed();
        self.coaching.coach.dismiss();
        Ok(())
    }

    pub(super) fn follow_replay(&mut self, seconds: f32) {
        let Mode::Watching(replay) = &mut self.mode else { return };
        let (world, (end, end_seat)) = (self.battle.shown(), replay.end);
        if world.tick >= end {
            return self.stop_replay(end_seat);
        }
        let is_gone = self.battle.seat().vehicle().is_some_and(|id| !world[id].is_alive());
        replay.lingered_s = if is_gone { replay.lingered_s + seconds } else { 0.0 };
        if replay.lingered_s > LINGER_S
            && let Some(id) = worth_watching(&self.battle)
        {
            self.command(Command::Switch(Seat::Vehicle(id)));
        }
    }

    /// Unless the battle is over, time then waits for the player, as it does after a load.
    pub(super) fn stop_replay(&mut self, seat: Seat) {
        self.mode.stop_watching();
        if self.battle.shown().outcome.is_none() && !self.is_demonstration() {
            self.command(Command::Switch(seat));
            self.mode = Mode::Waiting;
            self.camera_rig.mount = Mount::default();
            self.clock.reset_speed();
        }
    }
}

/// A living vehicle that a take is flying, or else any.
fn worth_watching(battle: &Battle) -> Option<UnitId> {
    let world = battle.shown();
    let takes = battle.history().tracks.winning_at(world.tick);
    let flown = takes.iter().map(|take| take.unit).find(|&id| world[id].is_alive());
    flown.or_else(|| battle.next_vehicle())
}
