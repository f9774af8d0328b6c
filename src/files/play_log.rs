//! What the player has done, in whatever timeline. The world never sees it.

use std::collections::VecDeque;

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::turns::Standing;
use crate::sim::{Scenario, Tick, UnitId};

/// Beyond this many the oldest steps are forgotten. The counts go on.
pub const MAX_STEPS: usize = 4000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PlayLog {
    pub takes: u64,
    pub orders: u64,
    pub lessons: u64,
    /// Replays are not among them. A save from before there was a log has some of no known purpose.
    pub travels: u64,
    pub mended: u64,
    pub layered: u64,
    pub watched: u64,
    /// Of the travels, those that the battle made for the player.
    pub wormholes: u64,
    pub wrapped: u64,
    pub replays: u64,
    /// What a mission has charged for the slider, in ticks.
    pub slider_fuel: u32,
    /// In a battle for two: before the first turn, and after each.
    pub standings: Vec<Standing>,
    /// In the order played.
    pub log: VecDeque<Step>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Step {
    Take {
        vehicle: UnitId,
        from: Tick,
        to: Tick,
    },
    /// `left` and `entered` are seats, and `None` is the god view.
    Travel {
        from: Tick,
        to: Tick,
        left: Option<UnitId>,
        entered: Option<UnitId>,
        purpose: Purpose,
    },
}

/// What a travel was for, judged by what the player did next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Purpose {
    /// Recorded again in the same vehicle.
    Mended,
    /// Recorded in another, or gave an order or a lesson.
    Layered,
    /// Recorded nothing in the time that they went back over.
    Watched,
    /// Asked a menu to show the battle again.
    Replay,
    /// Went through one.
    Wormhole,
    /// A battle that is a loop came round.
    Wrapped,
}

impl PlayLog {
    /// How many were ever made.
    pub fn records(&self) -> u64 {
        self.takes + self.orders + self.lessons
    }

    /// By the names that an exported play log gives them.
    pub fn counts(&self) -> [(&'static str, u64); 10] {
        [
            ("takes", self.takes),
            ("travels", self.travels),
            ("mended", self.mended),
            ("layered", self.layered),
            ("watched", self.watched),
            ("wormholes", self.wormholes),
            ("wrapped", self.wrapped),
            ("replays", self.replays),
            ("orders", self.orders),
            ("lessons", self.lessons),
        ]
    }

    pub(super) fn check(&self, scenario: &Scenario) -> anyhow::Result<()> {
        let Self { travels, mended, layered, watched, wormholes, wrapped, ref log, .. } = *self;
        ensure!(
            self.counts().iter().all(|&(_, count)| count <= u32::MAX.into())
                && mended + layered + watched + wormholes + wrapped <= travels,
            "its counts are impossible"
        );
        let is_possible = |step: &Step| match *step {
            Step::Take { vehicle, from, to } => {
                scenario.has(vehicle) && from < to && to <= Tick::LAST
            }
            Step::Travel { from, to, left, entered, .. } => {
                left.into_iter().chain(entered).all(|id| scenario.has(id))
                    && from.max(to) <= Tick::LAST
            }
        };
        ensure!(
            log.len() <= MAX_STEPS && log.iter().all(is_possible),
            "its play log is impossible"
        );
        Ok(())
    }
}
