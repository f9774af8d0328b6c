//! A scripted pilot's hand on the aim. It is late, slow to turn and unsteady, so that what it can
//! do, a player can.

use std::collections::VecDeque;

use glam::Vec3;
use serde::Deserialize;

use crate::ground::Dice;
use crate::sim::{Aim, DT, Tick, Unit, UnitId, ticks};

const TURN_HZ: f32 = 9.0;
const STEPS_PER_DEGREE: f32 = 65536.0 / 360.0;
/// An aim this near to the mark snaps onto it.
const SNAP_DEG: f32 = 2.0;
/// The trigger is pulled once in this time, and let go for a rest.
const BURST_PERIOD_TICKS: u32 = 120;
/// The aim drifts from one error to the next in this time.
const DRIFT_TICKS: u32 = 24;

#[derive(Clone, Copy, Debug, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Reflexes {
    pub reaction_s: f32,
    pub turn_dps: f32,
    /// The most by which the aim is off, sideways and upwards.
    pub error_deg: f32,
    /// How long the trigger is let go in every two seconds.
    pub rest_s: f32,
}

impl Reflexes {
    /// A stored win has been rehearsed, so its pilot is neither surprised nor unsure.
    pub const REHEARSED: Self =
        Self { reaction_s: 0.0, turn_dps: 140.0, error_deg: 0.0, rest_s: 0.4 };
}

/// What the pilot sees that it could shoot at.
#[derive(Clone, Copy)]
pub struct Shot {
    pub target: UnitId,
    pub slot: u8,
    pub mark: Vec3,
    pub velocity: Vec3,
}

pub struct Hand {
    reflexes: Reflexes,
    seed: u64,
    /// What has been seen at each of the last ticks, and not yet acted on.
    seen: VecDeque<Option<Shot>>,
}

impl Hand {
    pub fn new(reflexes: Reflexes, seed: u64) -> Self {
        Self { reflexes, seed, seen: VecDeque::new() }
    }

    /// Takes what is seen now. Returns what was seen a reaction ago, as if it had kept its course.
    pub(super) fn react(&mut self, shot: Option<Shot>) -> Option<Shot> {
        let delay = ticks(self.reflexes.reaction_s);
        self.seen.push_back(shot);
        if self.seen.len() <= delay as usize {
            return None;
        }
        let shot = self.seen.pop_front()??;
        Some(Shot { mark: shot.mark + shot.velocity * delay as f32 * DT, ..shot })
    }

    pub(super) fn is_resting(&self, now: Tick) -> bool {
        now.0 % BURST_PERIOD_TICKS + ticks(self.reflexes.rest_s) >= BURST_PERIOD_TICKS
    }

    /// This tick's aim, and whether the pilot takes that to be on the mark.
    pub(super) fn turn_to(&self, me: &Unit, mark: Option<Vec3>, now: Tick) -> (Aim, bool) {
        let aim = me.controls.aim;
        let Some(mark) = mark else { return (aim, true) };
        let (exact, off) = (Aim::along(mark - me.position), self.error(me.id, now));
        let wanted = Aim {
            yaw: exact.yaw.wrapping_add(off.x as i16),
            pitch: exact.pitch.saturating_add(off.y as i16),
        };
        let fastest = self.reflexes.turn_dps * STEPS_PER_DEGREE * DT;
        let towards = |from: i16, to: i16| match f32::from(to.wrapping_sub(from)) {
            error if error.abs() < SNAP_DEG * STEPS_PER_DEGREE => to,
            error => from.wrapping_add((error * TURN_HZ * DT).clamp(-fastest, fastest) as i16),
        };
        let aim =
            Aim { yaw: towards(aim.yaw, wanted.yaw), pitch: towards(aim.pitch, wanted.pitch) };
        (aim, aim == wanted)
    }

    /// The error belongs to the vehicle and the tick, so no amount of trying steadies the hand.
    fn error(&self, id: UnitId, now: Tick) -> Vec3 {
        let at = |drift: u32| Dice::new([self.seed as u32, id.0.into(), drift]).offset();
        let (drift, share) =
            (now.0 / DRIFT_TICKS, (now.0 % DRIFT_TICKS) as f32 / DRIFT_TICKS as f32);
        at(drift).lerp(at(drift + 1), share) * self.reflexes.error_deg * STEPS_PER_DEGREE
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const HUMAN: Reflexes =
        Reflexes { reaction_s: 0.25, turn_dps: 90.0, error_deg: 1.5, rest_s: 0.5 };

    #[test]
    fn a_target_is_acted_on_a_reaction_late_where_its_course_has_led_it() {
        let mut hand = Hand::new(HUMAN, 1);
        let shot = Shot { target: UnitId(3), slot: 0, mark: Vec3::ZERO, velocity: Vec3::X * 40.0 };
        let acted: Vec<_> = (0..16).map(|_| hand.react(Some(shot)).map(|it| it.mark)).collect();
        assert!(acted[..15].iter().all(Option::is_none));
        assert!(acted[15].unwrap().abs_diff_eq(Vec3::X * 10.0, 0.01));
    }

    #[test]
    fn the_aim_turns_no_faster_than_its_limit_and_then_wanders_within_its_error() {
        let (hand, mut me) = (Hand::new(HUMAN, 1), Unit::default());
        let mut worst_deg = 0.0f32;
        for now in (0..600).map(Tick) {
            let (aim, _) = hand.turn_to(&me, Some(Vec3::X * 100.0), now);
            let turned_deg = f32::from(aim.yaw - me.controls.aim.yaw) / STEPS_PER_DEGREE;
            assert!(turned_deg <= SNAP_DEG);
            me.controls.aim = aim;
            let off_deg = (aim.yaw_radians().to_degrees() - 90.0).abs();
            assert!(now.0 > 45 || off_deg > 20.0);
            worst_deg = if now.0 > 120 { worst_deg.max(off_deg) } else { 0.0 };
        }
        assert!((0.7..=1.5).contains(&worst_deg), "{worst_deg}");
    }
}
