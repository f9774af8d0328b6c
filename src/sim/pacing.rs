//! How much of a tick's work may be left out. Most vehicles and shots are nowhere near the ground,
//! and an autopilot's wishes change little from one tick to the next.

use serde::{Deserialize, Serialize};

use super::check::{Checked, ranges, require};
use super::{Tick, UnitId};

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Pacing {
    pub plan_ticks: u32,
    pub steering_ticks: u32,
    pub vehicle_clear_ticks: u32,
    pub shot_clear_ticks: u32,
    pub lock_checks_per_sight: u32,
    pub route_greed: f32,
}

impl Pacing {
    /// No work is left out.
    pub const NONE: Self = Self {
        plan_ticks: 12,
        steering_ticks: 1,
        vehicle_clear_ticks: 0,
        shot_clear_ticks: 0,
        lock_checks_per_sight: 1,
        route_greed: 1.0,
    };

    /// Whether a unit does some rarer work at this tick, about once in `ticks`. That is always a tick
    /// at which the unit plans, and the units take turns, to spread the cost.
    pub(super) fn is_due(&self, unit: UnitId, now: Tick, ticks: u32) -> bool {
        let beat = now.0 + u32::from(unit.0) * (self.plan_ticks + 1);
        beat.is_multiple_of(ticks.next_multiple_of(self.plan_ticks))
    }

    pub(super) fn check(&self) -> Checked {
        ranges!(self; plan_ticks in 1..=60, steering_ticks in 1..=12, vehicle_clear_ticks in 0..=15,
            shot_clear_ticks in 0..=255, lock_checks_per_sight in 1..=10, route_greed in 1.0..=4.0);
        require!(
            self.plan_ticks.is_multiple_of(self.steering_ticks),
            "plan_ticks must be a multiple of steering_ticks"
        );
        Ok(())
    }
}
