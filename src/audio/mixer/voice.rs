//! One clip being played.

use std::f32::consts::TAU;
use std::sync::Arc;

use glam::{FloatExt, Vec2};

use super::{Bus, GLIDE_S, LoopKey, glide};
use crate::files::Clip;

/// A cutoff that takes nothing away.
pub const CLEAR_HZ: f32 = 40_000.0;
const SILENT: f32 = 0.0001;

/// How a clip is to be heard.
#[derive(Clone, Copy, Debug)]
pub struct Tone {
    /// Left and right.
    pub gains: Vec2,
    pub pitch: f32,
    /// The low-pass cutoff, which distance and water lower.
    pub cutoff_hz: f32,
    /// The share of the sound that goes to the reverb.
    pub wet: f32,
}

/// Two gentle low-pass filters in a row.
#[derive(Default)]
pub struct Muffler([f32; 2]);

impl Muffler {
    pub fn openness(cutoff_hz: f32, rate: f32) -> f32 {
        1.0 - (-TAU * cutoff_hz / rate).exp()
    }

    pub fn pass(&mut self, sample: f32, openness: f32) -> f32 {
        self.0[0] = self.0[0].lerp(sample, openness);
        self.0[1] = self.0[1].lerp(self.0[0], openness);
        self.0[1]
    }
}

/// Interpolates between samples on a Catmull-Rom curve, because straight lines would hiss. The clip
/// wraps round at its ends.
pub fn sample_at(samples: &[f32], position: f64) -> f32 {
    let index = position as usize;
    let t = (position - position as usize as f64) as f32;
    let [a, b, c, d] = match samples.get(index.wrapping_sub(1)..index + 3) {
        Some(&[a, b, c, d]) => [a, b, c, d],
        _ => [0, 1, 2, 3].map(|n| samples[(index + samples.len() + n - 1) % samples.len()]),
    };
    b + 0.5 * t * (c - a + t * (2.0 * a - 5.0 * b + 4.0 * c - d + t * (3.0 * (b - c) + d - a)))
}

pub struct Voice {
    /// `None` for a sound that plays once.
    pub key: Option<LoopKey>,
    pub wanted: Tone,
    now: Tone,
    clip: Arc<Clip>,
    position: f64,
    /// The frames left until the voice begins.
    wait: usize,
    muffler: Muffler,
    openness: Option<f32>,
}

impl Voice {
    pub fn once(clip: Arc<Clip>, tone: Tone, wait: usize) -> Self {
        let (muffler, openness) = Default::default();
        Self { key: None, wanted: tone, now: tone, clip, position: 0.0, wait, muffler, openness }
    }

    /// A loop that fades in. Its key picks the starting offset, or two rotors would beat as one.
    pub fn looping(clip: Arc<Clip>, tone: Tone, key: LoopKey) -> Self {
        let position = (f64::from(key.1) * 0.618).fract() * clip.samples.len() as f64;
        let now = Tone { gains: Vec2::ZERO, ..tone };
        Self { key: Some(key), now, position, ..Self::once(clip, tone, 0) }
    }

    /// The voice's priority when there are too many. A one-off sound's priority falls as it plays.
    pub fn worth(&self) -> f32 {
        let left = 1.0 - self.position as f32 / self.clip.samples.len() as f32;
        self.wanted.gains.max_element() * if self.key.is_some() { f32::MAX } else { left * left }
    }

    pub fn is_waiting(&self) -> bool {
        self.wait > 0
    }

    pub fn stop(&mut self) {
        self.wanted.gains = Vec2::ZERO;
        // A voice that has not begun needs no fade.
        if self.key.is_none() && self.position == 0.0 {
            self.now.gains = Vec2::ZERO;
        }
    }

    pub fn is_needed(&self) -> bool {
        self.now.gains.max(self.wanted.gains).max_element() > SILENT
    }

    pub fn add_to(&mut self, buses: &mut [Bus], rate: f32) {
        let Self { now, wanted, clip, .. } = self;
        let skipped = self.wait.min(buses.len());
        self.wait -= skipped;
        let (length, glide) = (clip.samples.len() as f64, glide(GLIDE_S, rate));
        let wanted_openness = Muffler::openness(wanted.cutoff_hz, rate);
        let openness = self.openness.get_or_insert(wanted_openness);
        for bus in &mut buses[skipped..] {
            if self.position >= length {
                if self.key.is_none() {
                    now.gains = Vec2::ZERO;
                    wanted.gains = Vec2::ZERO;
                    return;
                }
                self.position %= length;
            }
            let heard =
                now.gains * self.muffler.pass(sample_at(&clip.samples, self.position), *openness);
            bus.dry += heard;
            bus.wet += heard.element_sum() * 0.5 * now.wet;
            now.gains = now.gains.lerp(wanted.gains, glide);
            now.pitch = now.pitch.lerp(wanted.pitch, glide);
            now.wet = now.wet.lerp(wanted.wet, glide);
            *openness = openness.lerp(wanted_openness, glide);
            self.position += f64::from(now.pitch * clip.rate as f32 / rate);
        }
    }
}
