//! The music: stems on one tape, which keeps them in step however fast it runs, and either way.

use std::sync::Arc;

use glam::{FloatExt, Vec2};

use super::voice::{CLEAR_HZ, Muffler, sample_at};
use super::{Bus, GLIDE_S, glide};
use crate::files::Clip;

/// The stems in the order in which they join the music, each with its pan from left to right.
pub const STEMS: [(&str, f32); 7] = [
    ("music-calm", 0.0),
    ("music-tension", -0.25),
    ("music-drums", 0.0),
    ("music-fight", 0.25),
    ("music-layer-1", 0.35),
    ("music-layer-2", -0.35),
    ("music-layer-3", 0.0),
];
/// A stem comes in faster than it leaves.
const RISE_S: f32 = 0.7;
const FALL_S: f32 = 2.5;
/// How slowly the tape's speed and filter follow a change, as if the reels had weight.
const SPOOL_S: f32 = 0.14;
const WET: f32 = 0.55;
/// A tape that is further than this from where it should be is faded out, and wound there.
const MOST_DRIFT_S: f64 = 0.12;
const INAUDIBLE: f32 = 0.002;

#[derive(Clone, Copy, Debug)]
pub struct Music {
    pub gain: f32,
    /// The level of each of [`STEMS`], from 0 to 1.
    pub stems: [f32; STEMS.len()],
    /// Negative to play backwards.
    pub speed: f32,
    pub cutoff_hz: f32,
    /// Where the tape should be, if it must keep step with something.
    pub position_s: Option<f64>,
}

impl Default for Music {
    fn default() -> Self {
        Self {
            gain: 0.0,
            stems: [0.0; STEMS.len()],
            speed: 1.0,
            cutoff_hz: CLEAR_HZ,
            position_s: None,
        }
    }
}

pub struct Tape {
    pub wanted: Music,
    gain: f32,
    levels: [f32; STEMS.len()],
    /// In `f32`, a glide this slow would stall short of its goal and leave the music out of tune.
    speed: f64,
    openness: f32,
    stems: [Arc<Clip>; STEMS.len()],
    seconds: f64,
    mufflers: [Muffler; 2],
}

impl Tape {
    pub fn new(stems: [Arc<Clip>; STEMS.len()]) -> Self {
        let (wanted, gain, levels, seconds, mufflers) = Default::default();
        Self { wanted, gain, levels, speed: 1.0, openness: 1.0, stems, seconds, mufflers }
    }

    pub fn add_to(&mut self, buses: &mut [Bus], rate: f32) {
        let openness = Muffler::openness(self.wanted.cutoff_hz, rate);
        for bus in buses {
            let mut sum = Vec2::ZERO;
            for (n, (clip, level)) in self.stems.iter().zip(&mut self.levels).enumerate() {
                let (wanted, pan) = (self.wanted.stems[n], STEMS[n].1);
                *level =
                    level.lerp(wanted, glide(if wanted > *level { RISE_S } else { FALL_S }, rate));
                let position =
                    (self.seconds * f64::from(clip.rate)).rem_euclid(clip.samples.len() as f64);
                sum +=
                    Vec2::new(1.0 - pan, 1.0 + pan) * sample_at(&clip.samples, position) * *level;
            }
            let heard =
                Vec2::from([0, 1].map(|side| self.mufflers[side].pass(sum[side], self.openness)))
                    * self.gain;
            bus.dry += heard;
            bus.wet += heard.element_sum() * 0.5 * WET;
            let gain = if self.keep_step(rate) { self.wanted.gain } else { 0.0 };
            self.gain = self.gain.lerp(gain, glide(GLIDE_S, rate));
            self.openness = self.openness.lerp(openness, glide(SPOOL_S, rate));
            self.speed +=
                (f64::from(self.wanted.speed) - self.speed) * f64::from(glide(SPOOL_S, rate));
            self.seconds += self.speed / f64::from(rate);
        }
    }

    /// Called for each sample. Returns whether the tape is where it should be.
    fn keep_step(&mut self, rate: f32) -> bool {
        let Some(position_s) = &mut self.wanted.position_s else { return true };
        *position_s += 1.0 / f64::from(rate);
        if self.gain < INAUDIBLE {
            (self.seconds, self.speed) = (*position_s, 1.0);
        }
        (self.seconds - *position_s).abs() < MOST_DRIFT_S
    }
}
