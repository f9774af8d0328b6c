//! Going back only to watch. Nothing is recorded until the player asks for the controls.

use glam::Vec3;

use super::show::Show;
use super::{NORMAL_SPEED, Notice, Session};
use crate::app::input::{Action, Input};
use crate::battle::{Command, Seat};
use crate::sim::{Tick, UnitId};
use crate::view::{FreeCamera, Mount};

const ORIGINAL_KEPT: &str =
    "The rules have changed, so this replay may differ. The original is kept under Branches.";
/// The camera stays this long with a vehicle that is gone, and then finds another.
const LINGER_S: f32 = 1.4;

pub(super) struct Replay {
    /// Where the battle had got to, and the player's seat there.
    end: (Tick, Seat),
    lingered_s: f32,
}

impl Session {
    pub fn is_replay(&self) -> bool {
        self.replay.is_some()
    }

    /// The god view looks at `place` along `yaw`.
    pub fn replay(&mut self, tick: Tick, seat: Seat, place: Vec3, yaw: f32) {
        if self.watch(tick, seat) {
            self.free_camera = FreeCamera::over(place, yaw);
        }
    }

    /// Back to the start, with every take in place.
    pub fn watch_from_start(&mut self) {
        let first =
            self.battle.history().tracks.takes().first().map(|take| Seat::Vehicle(take.unit));
        self.watch(self.battle.scenario().opening, first.unwrap_or(self.battle.seat()));
    }

    /// Returns false if that was refused, which has been reported.
    fn watch(&mut self, tick: Tick, seat: Seat) -> bool {
        let (branches, replays) =
            (self.battle.branches().others().len(), self.battle.play_log().replays);
        self.order(Command::Watch(tick, seat));
        if self.battle.play_log().replays == replays {
            return false;
        }
        (self.mount, self.speed) = (Mount::Chase, NORMAL_SPEED);
        self.replay = self.battle.way_back().map(|end| Replay { end, lingered_s: 0.0 });
        // The script has no more to do or to say.
        self.show = self.show.take().map(|_| Show::Over);
        self.coach.dismiss();
        if self.battle.branches().others().len() > branches {
            self.notices.push(Notice::Advised(ORIGINAL_KEPT));
        }
        true
    }

    pub(super) fn replay_input(&mut self, input: Input) {
        use Action::*;
        match input {
            Input::Press(Confirm) => self.stop_replay(self.battle.seat()),
            Input::Press(
                action @ (Slower | Faster | NextVehicle | GodView | HoldTime | LatchTime | Return),
            ) => self.press(action),
            _ => {}
        }
    }

    pub(super) fn follow_replay(&mut self, seconds: f32) {
        let (seat, world) = (self.battle.seat(), self.battle.shown());
        let Some(replay) = &mut self.replay else { return };
        if world.tick >= replay.end.0 {
            let seat = replay.end.1;
            return self.stop_replay(seat);
        }
        let is_gone = seat.vehicle().is_some_and(|id| !world[id].is_alive());
        replay.lingered_s = if is_gone { replay.lingered_s + seconds } else { 0.0 };
        if replay.lingered_s > LINGER_S
            && let Some(id) = self.worth_watching()
        {
            self.order(Command::Switch(Seat::Vehicle(id)));
        }
    }

    /// A living vehicle that a take is flying, or else any.
    fn worth_watching(&self) -> Option<UnitId> {
        let world = self.battle.shown();
        let takes = self.battle.history().tracks.winning_at(world.tick);
        let flown = takes.iter().map(|take| take.unit).find(|&id| world[id].is_alive());
        flown.or_else(|| self.battle.next_vehicle())
    }

    /// Time then waits for the player, as it does after a load.
    fn stop_replay(&mut self, seat: Seat) {
        self.replay = None;
        if self.battle.shown().outcome.is_none() && self.show.is_none() {
            self.order(Command::Switch(seat));
            (self.mount, self.speed, self.is_untouched) = (Mount::default(), NORMAL_SPEED, true);
        }
    }
}
