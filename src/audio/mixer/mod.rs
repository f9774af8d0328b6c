//! Runs on the sound device's thread: a limited number of voices and the music, a reverb, and then
//! a limiter. Whatever can change is glided, so no order makes a click.

mod limiter;
mod reverb;
mod tape;
#[cfg(test)]
mod tests;
mod voice;

use std::num::NonZero;
use std::sync::{Arc, mpsc};
use std::time::Duration;

use glam::Vec2;

use crate::files::Clip;
#[cfg(test)]
pub use limiter::CEILING;
use limiter::Limiter;
use reverb::Reverb;
use tape::Tape;
pub use tape::{Music, STEMS};
use voice::Voice;
pub use voice::{CLEAR_HZ, Tone};

const BLOCK_FRAMES: usize = 256;
/// Beyond this many voices, the least audible one fades out.
const MAX_VOICES: usize = 48;
/// Beyond this many voices, counting those that are fading, no new sound begins.
const MAX_WITH_FADING: usize = 72;
/// The time in which a gain or a pitch goes two thirds of the way to its goal.
const GLIDE_S: f32 = 0.018;
/// The longest that a sound is held back to keep the rhythm of the battle's ticks.
const MOST_SLACK_S: f64 = 0.07;

/// Identifies a looping voice from one frame to the next.
pub type LoopKey = (&'static str, u32);

pub enum Order {
    Play(OneOff),
    Frame(Frame),
}

pub struct OneOff {
    pub clip: Arc<Clip>,
    pub tone: Tone,
    /// When the sound was made on the battle's clock, if it belongs to the battle.
    pub made_s: Option<f64>,
    /// How long the sound takes to reach the listener.
    pub delay_s: f32,
}

/// All that should be heard from now on. Loops that are not named fade out.
pub struct Frame {
    pub loops: Vec<(LoopKey, Arc<Clip>, Tone)>,
    pub music: Music,
    pub effects_gain: f32,
    /// While this is false, sounds still on their way to the listener are dropped.
    pub time_runs: bool,
}

/// A frame of sound: left and right, and what goes to the reverb.
#[derive(Clone, Copy, Default)]
struct Bus {
    dry: Vec2,
    wet: f32,
}

pub struct Mixer {
    inbox: mpsc::Receiver<Order>,
    rate: NonZero<u32>,
    voices: Vec<Voice>,
    tape: Tape,
    reverb: Reverb,
    limiter: Limiter,
    effects_gain: f32,
    wanted_effects_gain: f32,
    /// The mixer's clock: the seconds of sound mixed so far.
    now_s: f64,
    /// Added to a time on the battle's clock, this gives the time on the mixer's.
    offset_s: f64,
    block: [Vec2; BLOCK_FRAMES],
    /// Samples of the block already given out, left and right in turn.
    given: usize,
}

/// The share of the way to its goal that a value moves in one sample.
fn glide(seconds: f32, rate: f32) -> f32 {
    1.0 / (seconds * rate)
}

impl Mixer {
    pub fn new(
        inbox: mpsc::Receiver<Order>,
        rate: NonZero<u32>,
        stems: [Arc<Clip>; STEMS.len()],
    ) -> Self {
        let hz = rate.get() as f32;
        Self {
            inbox,
            rate,
            voices: Vec::with_capacity(MAX_WITH_FADING),
            tape: Tape::new(stems),
            reverb: Reverb::new(hz),
            limiter: Limiter::new(hz),
            effects_gain: 0.0,
            wanted_effects_gain: 0.0,
            now_s: 0.0,
            offset_s: 0.0,
            block: [Vec2::ZERO; BLOCK_FRAMES],
            given: BLOCK_FRAMES * 2,
        }
    }

    pub fn voices(&self) -> usize {
        self.voices.len()
    }

    fn play(&mut self, OneOff { clip, tone, made_s, delay_s }: OneOff) {
        // Orders arrive once a frame and are read once a buffer, which would make a machine gun
        // stutter. So each sound is delayed to match the worst lateness seen so far.
        let slack_s = made_s.map_or(0.0, |made_s| {
            let slack_s = (made_s + self.offset_s - self.now_s).clamp(0.0, MOST_SLACK_S);
            self.offset_s = self.now_s + slack_s - made_s;
            slack_s
        });
        let wait = (slack_s + f64::from(delay_s)) * f64::from(self.rate.get());
        self.admit(Voice::once(clip, tone, wait.round() as usize));
    }

    fn admit(&mut self, voice: Voice) {
        if self.voices.len() < MAX_WITH_FADING {
            self.voices.push(voice);
        }
        let sounding = |voice: &&mut Voice| voice.worth() > 0.0;
        if self.voices.iter_mut().filter(sounding).count() > MAX_VOICES {
            let voices = self.voices.iter_mut().filter(sounding);
            if let Some(least) = voices.min_by(|a, b| a.worth().total_cmp(&b.worth())) {
                least.stop();
            }
            self.voices.retain(Voice::is_needed);
        }
    }

    fn follow(&mut self, Frame { loops, music, effects_gain, time_runs }: Frame) {
        self.wanted_effects_gain = effects_gain;
        self.tape.wanted = music;
        let outdated =
            |voice: &&mut Voice| voice.key.is_some() || (!time_runs && voice.is_waiting());
        self.voices.iter_mut().filter(outdated).for_each(Voice::stop);
        for (key, clip, tone) in loops {
            match self.voices.iter_mut().find(|voice| voice.key == Some(key)) {
                Some(voice) => voice.wanted = tone,
                None => self.admit(Voice::looping(clip, tone, key)),
            }
        }
    }

    fn mix(&mut self) {
        while let Ok(order) = self.inbox.try_recv() {
            match order {
                Order::Play(one_off) => self.play(one_off),
                Order::Frame(frame) => self.follow(frame),
            }
        }
        let (rate, mut buses) = (self.rate.get() as f32, [Bus::default(); BLOCK_FRAMES]);
        self.voices.iter_mut().for_each(|voice| voice.add_to(&mut buses, rate));
        self.voices.retain(Voice::is_needed);
        for bus in &mut buses {
            self.effects_gain +=
                (self.wanted_effects_gain - self.effects_gain) * glide(GLIDE_S, rate);
            *bus = Bus { dry: bus.dry * self.effects_gain, wet: bus.wet * self.effects_gain };
        }
        self.tape.add_to(&mut buses, rate);
        self.block = buses.map(|bus| self.limiter.pass(bus.dry + self.reverb.pass(bus.wet)));
        self.now_s += BLOCK_FRAMES as f64 / f64::from(rate);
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
