//! Where to aim at something that moves.

use glam::Vec3;

use super::Unit;

/// Nobody holds a manoeuvre for long, so acceleration is trusted only this far ahead.
const STEADY_S: f32 = 0.8;

/// Where a shot from `from` would meet the target if it kept doing what it is doing.
pub fn lead_point(from: Vec3, target: &Unit, speed_mps: f32) -> Vec3 {
    // Shots are much faster than vehicles, so guessing and correcting settles at once.
    (0..3).fold(target.position, |point, _| {
        let flight_s = point.distance(from) / speed_mps;
        let steady_s = flight_s.min(STEADY_S);
        let curve = target.acceleration * steady_s * (flight_s - steady_s * 0.5);
        target.position + target.velocity * flight_s + curve
    })
}
