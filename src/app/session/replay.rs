//! Going back only to watch.

use glam::Vec3;

use super::{NORMAL_SPEED, Notice, Session};
use crate::battle::{Command, Seat};
use crate::sim::Tick;
use crate::view::{FreeCamera, Mount};

const REPLAYING: &str = "A replay. {return} goes back to where you were.";
const WATCHING: &str =
    "{next vehicle}: another vehicle · {god view}: god view · touch a control to take over";
const ORIGINAL_KEPT: &str =
    "The rules have changed, so this replay may differ. The original is kept under Branches.";

impl Session {
    /// The god view looks at `place` along `yaw`.
    pub fn replay(&mut self, tick: Tick, seat: Seat, place: Vec3, yaw: f32) {
        if self.watch(tick, seat, REPLAYING) {
            self.free_camera = FreeCamera::over(place, yaw);
        }
    }

    /// Back to the start, with every take in place.
    pub fn watch_from_start(&mut self) {
        let first =
            self.battle.history().tracks.takes().first().map(|take| Seat::Vehicle(take.unit));
        self.watch(self.battle.scenario().opening, first.unwrap_or(self.battle.seat()), WATCHING);
    }

    /// Returns false if that was refused, which has been reported.
    fn watch(&mut self, tick: Tick, seat: Seat, advice: &'static str) -> bool {
        let (branches, replays) = (self.battle.branches().len(), self.battle.ledger().replays);
        self.order(Command::Watch(tick, seat));
        if self.battle.ledger().replays == replays {
            return false;
        }
        (self.mount, self.speed) = (Mount::Chase, NORMAL_SPEED);
        self.coach.dismiss();
        let is_kept = self.battle.branches().len() > branches;
        self.notices.push(Notice::Advised(if is_kept { ORIGINAL_KEPT } else { advice }));
        true
    }
}
