//! How a shot's time on the screen maps to the battle's.

use glam::FloatExt;

use crate::sim::{DT, Tick};

/// The music has 96 beats a minute, and every shot lasts a whole number of them.
pub const BEAT_S: f32 = 0.625;
const FEWEST_BEATS: u32 = 2;
const REWIND_BEATS: u32 = 4;
const SLOW_SPEED: f32 = 0.3;
/// Slow motion begins and ends at these offsets.
const SLOW_S: (f32, f32) = (-0.15, 0.5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pace {
    Steady,
    /// Time slows round the key tick.
    SlowMotion,
    /// Time runs backwards, faster and faster.
    Rewind,
}

/// An *offset* is seconds of the battle after the key tick, and *progress* is a share of the shot.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    /// The tick in which the shot's moment happens.
    pub key: Tick,
    pub from_s: f32,
    pub to_s: f32,
    pub pace: Pace,
}

impl Timing {
    /// The action is played a little faster or slower, so that it fills whole beats.
    pub fn beats(&self) -> u32 {
        let on_screen_s = self.stretched(self.to_s) - self.stretched(self.from_s);
        match self.pace {
            Pace::Rewind => REWIND_BEATS,
            _ => ((on_screen_s / BEAT_S).round() as u32).max(FEWEST_BEATS),
        }
    }

    pub fn seconds(&self) -> f32 {
        self.beats() as f32 * BEAT_S
    }

    pub fn offset_at(&self, progress: f32) -> f32 {
        let stretched = self.stretched(self.from_s).lerp(self.stretched(self.to_s), progress);
        match self.pace {
            Pace::Steady => stretched,
            Pace::Rewind => self.from_s.lerp(self.to_s, progress * progress),
            Pace::SlowMotion => {
                let slow = stretched.clamp(SLOW_S.0 / SLOW_SPEED, SLOW_S.1 / SLOW_SPEED);
                stretched - slow * (1.0 - SLOW_SPEED)
            }
        }
    }

    pub fn progress_at_key(&self) -> f32 {
        let [from, to] = [self.from_s, self.to_s].map(|offset_s| self.stretched(offset_s));
        if from < to { (-from / (to - from)).clamp(0.0, 1.0) } else { 0.0 }
    }

    /// The first tick after an offset, and how far the offset is towards it from the tick before.
    pub fn tick_after(&self, offset_s: f32) -> (Tick, f32) {
        let ticks = offset_s / DT;
        let before = self.key.0.saturating_add_signed(ticks.floor() as i32);
        (Tick(before + 1), ticks - ticks.floor())
    }

    /// An offset, with the extra time that slow motion takes.
    fn stretched(&self, offset_s: f32) -> f32 {
        match self.pace {
            Pace::SlowMotion => {
                offset_s + offset_s.clamp(SLOW_S.0, SLOW_S.1) * (1.0 / SLOW_SPEED - 1.0)
            }
            Pace::Steady | Pace::Rewind => offset_s,
        }
    }
}
