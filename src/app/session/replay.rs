//! Going back only to watch.

use glam::Vec3;

use super::{NORMAL_SPEED, Notice, Session};
use crate::battle::{Command, Seat};
use crate::sim::Tick;
use crate::view::{FreeCamera, Mount};

const REPLAYING: &str = "A replay. {return} goes back to where you were.";
const ORIGINAL_KEPT: &str =
    "The rules have changed, so this replay may differ. The original is kept under Branches.";

impl Session {
    /// The god view looks at `place` along `yaw`.
    pub fn replay(&mut self, tick: Tick, seat: Seat, place: Vec3, yaw: f32) {
        let (branches, replays) = (self.battle.branches().len(), self.battle.ledger().replays);
        self.order(Command::Watch(tick, seat));
        // A refusal has been reported.
        if self.battle.ledger().replays == replays {
            return;
        }
        (self.mount, self.speed) = (Mount::Chase, NORMAL_SPEED);
        self.free_camera = FreeCamera::over(place, yaw);
        self.coach.dismiss();
        let is_kept = self.battle.branches().len() > branches;
        self.notices.push(Notice::Advised(if is_kept { ORIGINAL_KEPT } else { REPLAYING }));
    }
}
