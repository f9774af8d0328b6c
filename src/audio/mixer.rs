//! Runs on the sound device's thread: a limited number of voices, then a limiter.

use std::num::NonZero;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use glam::Vec2;

use crate::files::Clip;

const BLOCK_FRAMES: usize = 256;
const MAX_VOICES: usize = 40;
/// No sample is louder. The rest is room for the overshoot of the system's own resampling.
const CEILING: f32 = 0.8;
/// The share of the way that a gain or a pitch moves to its goal in one sample: about 15 ms in all.
const GLIDE: f32 = 0.0015;
const LIMITER_RECOVERY: f32 = 0.00006;
const SILENT: f32 = 0.0005;

/// Which loop a voice is, from one frame to the next.
pub type LoopKey = (&'static str, u16);

#[derive(Clone)]
pub enum Order {
    Play(Voice),
    /// Every loop that should be heard now. The rest fade out.
    Frame {
        loops: Vec<(LoopKey, Voice)>,
        volume: f32,
    },
}

#[derive(Clone)]
pub struct Voice {
    clip: Arc<Clip>,
    key: Option<LoopKey>,
    position: f64,
    gains: Vec2,
    pitch: f32,
    wanted_gains: Vec2,
    wanted_pitch: f32,
    /// From 0 to nearly 1: how much of its treble distance has taken.
    muffle: f32,
    smoothed: f32,
}

impl Voice {
    pub fn new(clip: Arc<Clip>, gains: Vec2, pitch: f32, muffle: f32) -> Self {
        let (wanted_gains, wanted_pitch) = (gains, pitch);
        Self {
            clip,
            key: None,
            position: 0.0,
            gains,
            pitch,
            wanted_gains,
            wanted_pitch,
            muffle,
            smoothed: 0.0,
        }
    }

    /// What would be lost if it stopped. One-off sounds die away as they play.
    fn worth(&self) -> f32 {
        let left = 1.0 - self.position as f32 / self.clip.samples.len() as f32;
        self.wanted_gains.max_element() * if self.key.is_some() { f32::MAX } else { left * left }
    }

    /// Returns false once it is over.
    fn add_to(&mut self, block: &mut [Vec2], rate: f32) -> bool {
        let samples = &self.clip.samples;
        for frame in block {
            if self.position >= samples.len() as f64 {
                if self.key.is_none() {
                    return false;
                }
                self.position %= samples.len() as f64;
            }
            let index = self.position as usize;
            let (here, next) = (samples[index], *samples.get(index + 1).unwrap_or(&samples[0]));
            let sample = here + (next - here) * (self.position - index as f64) as f32;
            self.smoothed = sample + (self.smoothed - sample) * self.muffle;
            *frame += self.gains * self.smoothed;
            self.gains = self.gains.lerp(self.wanted_gains, GLIDE);
            self.pitch += (self.wanted_pitch - self.pitch) * GLIDE;
            self.position += f64::from(self.pitch * self.clip.rate as f32 / rate);
        }
        self.gains.max(self.wanted_gains).max_element() > SILENT
    }
}

pub struct Mixer {
    inbox: mpsc::Receiver<Order>,
    rate: NonZero<u32>,
    voices: Vec<Voice>,
    volume: f32,
    wanted_volume: f32,
    limiter: f32,
    block: [Vec2; BLOCK_FRAMES],
    /// Samples of the block already given out, left and right in turn.
    given: usize,
}

impl Mixer {
    pub fn new(inbox: mpsc::Receiver<Order>, rate: NonZero<u32>) -> Self {
        let (voices, block, given) = (Vec::new(), [Vec2::ZERO; BLOCK_FRAMES], BLOCK_FRAMES * 2);
        Self { inbox, rate, voices, volume: 0.0, wanted_volume: 0.0, limiter: 1.0, block, given }
    }

    fn obey(&mut self, order: Order) {
        match order {
            Order::Play(voice) => {
                self.voices.push(voice);
                let sounding = self.voices.iter().filter(|voice| voice.worth() > 0.0).count();
                let voices = self.voices.iter_mut().filter(|voice| voice.worth() > 0.0);
                if sounding > MAX_VOICES
                    && let Some(least) = voices.min_by(|a, b| a.worth().total_cmp(&b.worth()))
                {
                    least.wanted_gains = Vec2::ZERO;
                    // One that has not begun needs no fading.
                    least.gains *= f32::from(least.position > 0.0);
                }
            }
            Order::Frame { loops, volume } => {
                self.wanted_volume = volume;
                let playing = self.voices.iter_mut().filter(|voice| voice.key.is_some());
                playing.for_each(|voice| voice.wanted_gains = Vec2::ZERO);
                for (key, new) in loops {
                    match self.voices.iter_mut().find(|voice| voice.key == Some(key)) {
                        Some(old) => {
                            (old.wanted_gains, old.wanted_pitch, old.muffle) =
                                (new.gains, new.pitch, new.muffle)
                        }
                        // Each starts somewhere of its own, or two rotors would beat as one.
                        None => self.voices.push(Voice {
                            key: Some(key),
                            gains: Vec2::ZERO,
                            position: f64::from(key.1) * 7919.0,
                            ..new
                        }),
                    }
                }
            }
        }
    }

    fn mix(&mut self) {
        while let Ok(order) = self.inbox.try_recv() {
            self.obey(order);
        }
        self.block.fill(Vec2::ZERO);
        self.voices.retain_mut(|voice| voice.add_to(&mut self.block, self.rate.get() as f32));
        for frame in &mut self.block {
            self.volume += (self.wanted_volume - self.volume) * GLIDE;
            *frame *= self.volume;
            let recovered = self.limiter + (1.0 - self.limiter) * LIMITER_RECOVERY;
            self.limiter = recovered.min(CEILING / frame.abs().max_element());
            *frame *= self.limiter;
        }
    }
}

impl Iterator for Mixer {
    type Item = f32;

    fn next(&mut self) -> Option<f32> {
        if self.given == BLOCK_FRAMES * 2 {
            self.mix();
            self.given = 0;
        }
        self.given += 1;
        Some(self.block[(self.given - 1) / 2][(self.given - 1) % 2])
    }
}

impl rodio::Source for Mixer {
    fn current_span_len(&self) -> Option<usize> {
        None
    }

    fn channels(&self) -> NonZero<u16> {
        const { NonZero::new(2).unwrap() }
    }

    fn sample_rate(&self) -> NonZero<u32> {
        self.rate
    }

    fn total_duration(&self) -> Option<Duration> {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn mixer() -> (mpsc::Sender<Order>, Mixer, Voice) {
        let (orders, inbox) = mpsc::channel();
        let tone = (0..44_100).map(|n| (n as f32 * std::f32::consts::TAU / 441.0).sin());
        let clip = Arc::new(Clip { rate: 44_100, samples: tone.collect() });
        (
            orders,
            Mixer::new(inbox, NonZero::new(48_000).unwrap()),
            Voice::new(clip, Vec2::splat(0.75), 1.0, 0.0),
        )
    }

    #[test]
    fn a_hundred_explosions_at_once_do_not_clip() {
        let (orders, mut mixer, voice) = mixer();
        orders.send(Order::Frame { loops: vec![], volume: 1.0 }).unwrap();
        (0..100).for_each(|_| orders.send(Order::Play(voice.clone())).unwrap());
        let loudest =
            mixer.by_ref().take(40_000).fold(0.0f32, |most, sample| most.max(sample.abs()));
        assert!(loudest > 0.5 && loudest < 0.801, "{loudest}");
        assert_eq!(mixer.voices.len(), MAX_VOICES);
    }

    #[test]
    fn a_loop_starts_wraps_and_stops_without_a_click() {
        let (orders, mut mixer, voice) = mixer();
        let mut left = vec![0.0];
        for loops in [vec![(("rotor", 3), voice)], vec![]] {
            orders.send(Order::Frame { loops, volume: 1.0 }).unwrap();
            left.extend(mixer.by_ref().take(200_000).step_by(2));
        }
        let steepest = left.windows(2).map(|pair| (pair[1] - pair[0]).abs()).fold(0.0, f32::max);
        // The tone's own steepest step is 0.0098.
        assert!((0.009..0.012).contains(&steepest), "{steepest}");
        assert!(mixer.voices.is_empty());
    }
}
