//! Steers through caves and breaches, and round walls.

use glam::{Vec3, Vec3Swizzles};
use serde::{Deserialize, Serialize};

use super::channel;
use crate::ground::{BAND_M, Gait, Ground, Passages};
use crate::sim::{Motion, Scenario, Tick, Unit};

/// The route is sought this often, and also on coming within `REACHED_M` of its next point.
const ROUTE_TICKS: u32 = 72;
const REACHED_M: f32 = 14.0;
/// Under a roof, nothing is steered faster than this.
const FASTEST_MPS: f32 = 27.0;
const FORESIGHT_S: f32 = 1.3;

/// The next stretch of a route.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    /// With no route, this is where the vehicle is.
    pub next: Vec3,
    /// The way there is straight. Otherwise it leads through the open, round hills and shores.
    is_straight: bool,
    is_last: bool,
}

pub enum Guidance {
    /// No shape is in the way.
    None,
    /// The vehicle should go through the open to this point.
    Via(Vec3),
    Velocity(Vec3),
}

/// Follows the route to `goal`, and keeps its next stretch in `passage`.
pub fn guide(
    scenario: &Scenario,
    ground: Ground,
    unit: &Unit,
    passage: &mut Option<Passage>,
    (goal, speed_mps): (Vec3, f32),
    now: Tick,
) -> Guidance {
    let gait = scenario.kind(unit.id).motion.gait();
    let Some(gait) = gait.filter(|_| !ground.volume.is_empty()) else { return Guidance::None };
    let is_near =
        passage.is_none_or(|it| it.is_last || it.next.distance(unit.position) < REACHED_M);
    if scenario.tuning.pacing.is_due(unit.id, now, if is_near { 1 } else { ROUTE_TICKS }) {
        *passage = Passages::matter(ground, gait, unit.position, goal)
            .then(|| seek(scenario, ground, gait, unit.position, goal));
    }
    match *passage {
        None => Guidance::None,
        Some(Passage { next, is_straight: false, .. }) => Guidance::Via(next),
        Some(Passage { next, is_last, .. }) => {
            let (way, left_m) = (next - unit.position).normalize_and_length();
            let speed_mps = speed_mps.min(if is_last { left_m * 0.6 } else { f32::MAX });
            Guidance::Velocity(between_walls(scenario, ground, unit, way * speed_mps))
        }
    }
}

fn seek(scenario: &Scenario, ground: Ground, gait: Gait, from: Vec3, goal: Vec3) -> Passage {
    let Some(route) = scenario.survey().passages.route(ground, gait, from, goal) else {
        return Passage { next: from, is_straight: true, is_last: true };
    };
    let straight = route.iter().take_while(|&&at| ground.has_room_along(from, at)).count();
    let next = route[straight.max(1) - 1];
    let is_straight = straight > 0 || ground.is_roofed(from);
    Passage { next, is_straight, is_last: straight == route.len() }
}

/// Slows a velocity for the room that there is, and turns it away from what is near.
pub fn between_walls(scenario: &Scenario, ground: Ground, unit: &Unit, wanted: Vec3) -> Vec3 {
    let (motion, at) = (&scenario.kind(unit.id).motion, unit.position);
    let mut wanted = wanted.clamp_length_max(FASTEST_MPS);
    if let Motion::Flies(flight) = motion {
        // The whole velocity is slowed for a steep line, so that the helicopter stays on it.
        wanted *= (flight.climb_mps / wanted.y.abs().max(0.1)).min(1.0);
        wanted.y = wanted.y.max(6.0 - at.y);
    }
    let soon = at + unit.velocity * 0.4;
    let push_mps = (BAND_M - 1.0 - ground.distance_to_obstacle(soon)).max(0.0) * 2.5;
    if push_mps > 0.0 {
        wanted += ground.away_from_obstacle(soon) * push_mps;
    }
    let room = ground.cast(at, at + wanted * FORESIGHT_S).unwrap_or(1.0);
    match motion.hull() {
        Some(_) => {
            channel::eased_for_the_turn(unit, wanted.xz() * room.max(0.2)).extend(wanted.y).xzy()
        }
        None => wanted * room,
    }
}
