//! Where to aim at something that moves, and where something thrown comes down.

use glam::Vec3;

use super::projectiles::meet_surface;
use crate::ground::Ground;
use crate::sim::{Unit, Weapon};

/// Nobody holds a manoeuvre for long, so acceleration is trusted only this far ahead.
const STEADY_S: f32 = 0.8;
/// A curve is followed in straight pieces of this duration, up to `MOST_PIECES` of them.
const PIECE_S: f32 = 0.25;
const MOST_PIECES: u32 = 120;

/// Where the target will be if it keeps doing what it is doing.
pub fn foreseen(target: &Unit, seconds: f32) -> Vec3 {
    let steady_s = seconds.min(STEADY_S);
    let curve = target.acceleration * steady_s * (seconds - steady_s * 0.5);
    target.position + target.velocity * seconds + curve
}

/// Where a straight shot from `from` would meet the target.
pub fn lead_point(from: Vec3, target: &Unit, speed_mps: f32) -> Vec3 {
    // Shots are faster than vehicles, so guessing and correcting settles at once.
    (0..3).fold(target.position, |point, _| foreseen(target, point.distance(from) / speed_mps))
}

/// What to aim at: the lead, raised by as much as the shot will fall.
pub fn aim_point(from: Vec3, target: &Unit, weapon: &Weapon) -> Vec3 {
    if weapon.gravity() == 0.0 {
        return lead_point(from, target, weapon.speed_mps);
    }
    // Out of reach the guesses would grow for ever, so they stop at the longest useful flight.
    let longest_s = weapon.speed_mps / weapon.gravity() * 1.4;
    (0..6).fold(target.position, |point, _| {
        let seconds = (point.distance(from) / weapon.speed_mps).min(longest_s);
        foreseen(target, seconds) + fall(weapon, seconds)
    })
}

fn fall(weapon: &Weapon, seconds: f32) -> Vec3 {
    Vec3::Y * weapon.gravity() * seconds * seconds * 0.5
}

/// Whether a shot aimed at `point` gets that far without meeting the ground.
pub fn is_clear(ground: Ground, from: Vec3, point: Vec3, weapon: &Weapon) -> bool {
    let seconds = point.distance(from) / weapon.speed_mps;
    let pieces = if weapon.gravity() > 0.0 { 6 } else { 1 };
    let at = |piece: u32| {
        let share = piece as f32 / pieces as f32;
        from.lerp(point, share) - fall(weapon, seconds * share)
    };
    (0..pieces).all(|piece| ground.in_sight(at(piece), at(piece + 1)))
}

/// Where and when a falling shot meets the ground or the sea.
pub fn landing(ground: Ground, from: Vec3, velocity: Vec3, weapon: &Weapon) -> (Vec3, f32) {
    let at = |seconds: f32| from + velocity * seconds - fall(weapon, seconds);
    let met = (0..MOST_PIECES).map(|piece| piece as f32 * PIECE_S).find_map(|seconds| {
        Some(seconds + meet_surface(ground, at(seconds), at(seconds + PIECE_S))?.0 * PIECE_S)
    });
    let seconds = met.unwrap_or(MOST_PIECES as f32 * PIECE_S);
    (at(seconds), seconds)
}
