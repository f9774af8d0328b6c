//! What a tick reports. Events are never read back by the rules.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{
    Aim, Outcome, Pilot, Progress, Team, ThingId, Tick, UnitId, Warp, WarpKind, WeaponId,
    Whereabouts,
};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Event {
    /// The tick that was being played; its result shows in the next state.
    pub tick: Tick,
    pub what: EventKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum EventKind {
    Fired {
        by: UnitId,
        weapon: WeaponId,
        at: Vec3,
    },
    /// A weapon did damage, by striking or by its blast.
    Hit {
        by: UnitId,
        target: UnitId,
        weapon: WeaponId,
        fired: Tick,
    },
    /// A shot did no harm, because of a generator's shield, a plate, a shell, a gate or a rescue.
    Deflected {
        by: UnitId,
        target: UnitId,
        at: Vec3,
    },
    /// A projectile ended.
    Burst {
        by: UnitId,
        weapon: WeaponId,
        at: Vec3,
        on: Surface,
    },
    Flared {
        unit: UnitId,
        at: Vec3,
        velocity: Vec3,
    },
    Repaired {
        unit: UnitId,
        by: UnitId,
    },
    Crashed {
        unit: UnitId,
        at: Vec3,
        on: Surface,
        speed_mps: f32,
    },
    /// `by` is the target itself when the terrain did it.
    Destroyed {
        by: UnitId,
        target: UnitId,
        at: Vec3,
        velocity: Vec3,
        heading: f32,
        #[serde(default)]
        aim: Aim,
    },
    /// A unit came back, or was sent out by a hangar or a trigger.
    Redeployed {
        unit: UnitId,
    },
    PilotChanged {
        unit: UnitId,
        pilot: Pilot,
    },
    /// A take could not do what it was recorded doing.
    PurposeLost {
        unit: UnitId,
    },
    /// A thing changed hands.
    Passed {
        thing: ThingId,
        from: Option<UnitId>,
        to: Whereabouts,
        at: Vec3,
    },
    Found {
        thing: ThingId,
        by: UnitId,
    },
    Arrived {
        #[serde(rename = "trip")]
        warp: Warp,
    },
    Departed {
        #[serde(rename = "trip")]
        warp: Warp,
    },
    /// A departure failed because no arrival was waiting for it.
    Fizzled {
        unit: UnitId,
        means: WarpKind,
        at: Vec3,
    },
    /// An arrival's departure did not come.
    Paradox {
        #[serde(rename = "trip")]
        warp: Warp,
        faded: Option<UnitId>,
    },
    /// A unit went through a wormhole to another place in the same tick.
    Jumped {
        unit: UnitId,
        from: Vec3,
        to: Vec3,
    },
    Refuelled {
        by: UnitId,
        token: u8,
    },
    /// A ghost fired a shot, which only its pilot's side can see or hear.
    GhostFired {
        by: UnitId,
        weapon: WeaponId,
        at: Vec3,
    },
    GhostHit {
        by: UnitId,
        target: UnitId,
    },
    /// A vehicle lived through the tick in which its take recorded its death.
    Rescued {
        unit: UnitId,
        at: Vec3,
    },
    /// A blow by `by` answered one by `with`.
    Chord {
        by: UnitId,
        with: UnitId,
        target: UnitId,
        at: Vec3,
    },
    /// A shield that `by` holds stopped a shot or a drone.
    Blocked {
        by: UnitId,
        shooter: UnitId,
        weapon: WeaponId,
        at: Vec3,
    },
    Hooked {
        by: UnitId,
        load: UnitId,
    },
    /// A cable was strung.
    Strung {
        by: UnitId,
        to: UnitId,
    },
    /// A vehicle let go of its load or its cable.
    LetGo {
        by: UnitId,
        at: Vec3,
    },
    Snapped {
        by: UnitId,
        ends: [Vec3; 2],
    },
    /// A cable cut a unit or, with no `target`, a missile.
    Cut {
        by: UnitId,
        target: Option<UnitId>,
        at: Vec3,
    },
    /// A unit gave warning that it is about to strike: a gun began to wind up, or a drone to dive.
    /// A blast has made a hole in chalk or a wall. If that has cut a piece loose, it `collapses`.
    Breached {
        by: UnitId,
        at: Vec3,
        collapses: bool,
    },
    Warned {
        by: UnitId,
        target: UnitId,
    },
    /// A control point changed hands.
    Claimed {
        point: u8,
        by: Team,
    },
    Triggered {
        number: u8,
    },
    Objective {
        number: u8,
        progress: Progress,
    },
    Ended {
        outcome: Outcome,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Surface {
    Ground,
    Water,
    Unit,
    Air,
}

impl Surface {
    /// Ground or water, according to the height of the terrain's surface.
    pub(super) fn at_height(surface_m: f32) -> Self {
        if surface_m > 0.0 { Self::Ground } else { Self::Water }
    }
}

impl Event {
    pub fn destroys(&self, unit: UnitId) -> bool {
        matches!(self.what, EventKind::Destroyed { target, .. } if target == unit)
    }
}

impl EventKind {
    pub(super) fn at(self, tick: Tick) -> Event {
        Event { tick, what: self }
    }

    /// Whether the event matters for the rest of the battle, rather than for a few seconds.
    pub fn is_lasting(&self) -> bool {
        !matches!(
            self,
            Self::Fired { .. }
                | Self::Hit { .. }
                | Self::Deflected { .. }
                | Self::Burst { .. }
                | Self::Crashed { .. }
                | Self::Flared { .. }
                | Self::Fizzled { .. }
                | Self::Jumped { .. }
                | Self::Repaired { .. }
                | Self::GhostFired { .. }
                | Self::GhostHit { .. }
                | Self::Blocked { .. }
                | Self::Strung { .. }
                | Self::LetGo { .. }
                | Self::Snapped { .. }
                | Self::Cut { .. }
                | Self::Breached { .. }
                | Self::Warned { .. }
        )
    }
}
