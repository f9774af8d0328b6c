//! Sounds as layers of oscillators and noise, each filtered and given an envelope.

use std::f32::consts::{PI, TAU};

use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;
use serde::Deserialize;

use super::BadRecipe;

pub const SAMPLE_RATE: u32 = 44_100;
const RATE: f32 = SAMPLE_RATE as f32;
const MAX_SECONDS: f32 = 30.0;
const MAX_LAYERS: usize = 64;
/// A loop's end is blended into its start, and any other sound faded out, over this many samples.
const SEAM: usize = 2048;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundRecipe {
    seconds: f32,
    #[serde(default)]
    looped: bool,
    /// The finished sound is scaled to this.
    peak: f32,
    /// Soft saturation of the mix, from 0 for none.
    #[serde(default)]
    drive: f32,
    layers: Vec<Layer>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Layer {
    wave: Wave,
    gain: f32,
    hz: Option<Sweep>,
    low_pass_hz: Option<Sweep>,
    high_pass_hz: Option<Sweep>,
    #[serde(default)]
    delay_s: f32,
    #[serde(default)]
    attack_s: f32,
    /// The time in which it falls to a third, and in which its sweeps mostly happen.
    decay_s: Option<f32>,
    /// Beats a second, and how sharp each is.
    pulse: Option<[f32; 2]>,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a frequency, or [from, to]")]
enum Sweep {
    Steady(f32),
    Glide([f32; 2]),
}

impl Sweep {
    /// `left` falls from 1 to 0.
    fn at(self, left: f32) -> f32 {
        match self {
            Self::Steady(hz) => hz,
            Self::Glide([from, to]) => to + (from - to) * left,
        }
    }
}

/// A two-pole state-variable filter, stable however fast its cutoff moves.
#[derive(Default)]
struct Filter([f32; 2]);

impl Filter {
    /// The low and the high band.
    fn split(&mut self, input: f32, hz: f32) -> (f32, f32) {
        const DAMPING: f32 = 1.2;
        let (g, [s1, s2]) = (libm::tanf(PI * hz.clamp(1.0, RATE * 0.45) / RATE), self.0);
        let high = (input - (DAMPING + g) * s1 - s2) / (1.0 + g * (DAMPING + g));
        let band = g * high + s1;
        let low = g * band + s2;
        self.0 = [g * high + band, g * band + low];
        (low, high)
    }
}

impl SoundRecipe {
    /// Mono samples at [`SAMPLE_RATE`].
    pub fn build(&self) -> Result<Vec<f32>, BadRecipe> {
        if !(0.05..=MAX_SECONDS).contains(&self.seconds) || self.layers.len() > MAX_LAYERS {
            let limits =
                format!("a sound has 0.05 to {MAX_SECONDS} seconds and up to {MAX_LAYERS} layers");
            return Err(BadRecipe(limits));
        }
        let length = (self.seconds * RATE) as usize;
        let mut mix = vec![0.0; length + if self.looped { SEAM } else { 0 }];
        for (seed, layer) in (0..).zip(&self.layers) {
            layer.add_to(&mut mix, seed);
        }
        if self.drive > 0.0 {
            mix.iter_mut().for_each(|sample| *sample = libm::tanhf(*sample * self.drive));
        }
        for n in 0..SEAM {
            let share = n as f32 / SEAM as f32;
            if self.looped {
                mix[n] = mix[n] * share + mix[length + n] * (1.0 - share);
            } else {
                mix[length - 1 - n] *= share;
            }
        }
        mix.truncate(length);

        let loudest = mix.iter().fold(0.0f32, |most, sample| most.max(sample.abs()));
        if !(loudest > 0.0 && mix.iter().all(|s| s.is_finite()) && (0.0..=1.0).contains(&self.peak))
        {
            return Err(BadRecipe("the sound is silent, or a number is out of range".into()));
        }
        Ok(mix.iter().map(|sample| sample * self.peak / loudest).collect())
    }
}

impl Layer {
    fn add_to(&self, mix: &mut [f32], seed: u64) {
        let mut rng = Pcg32::seed_from_u64(seed);
        let (mut phase, mut low_pass, mut high_pass) =
            (0.0f32, Filter::default(), Filter::default());
        for (n, out) in mix.iter_mut().skip((self.delay_s * RATE) as usize).enumerate() {
            let seconds = n as f32 / RATE;
            let left = self.decay_s.map_or(1.0, |decay_s| libm::expf(-seconds / decay_s));
            phase = (phase + self.hz.map_or(0.0, |hz| hz.at(left)) / RATE).fract();
            let mut sample = match self.wave {
                Wave::Sine => libm::sinf(phase * TAU),
                Wave::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
                Wave::Saw => (phase + 0.5).fract() * 2.0 - 1.0,
                Wave::Square => (0.5 - phase).signum(),
                Wave::Noise => rng.random::<f32>() * 2.0 - 1.0,
            };
            if let Some([hz, sharpness]) = self.pulse {
                let beat = (seconds * hz).fract();
                sample *= (beat * 25.0).min(1.0) * libm::powf(1.0 - beat, sharpness);
            }
            if let Some(hz) = self.low_pass_hz {
                sample = low_pass.split(sample, hz.at(left)).0;
            }
            if let Some(hz) = self.high_pass_hz {
                sample = high_pass.split(sample, hz.at(left)).1;
            }
            // Never quite instant, or it would click.
            let attack = (seconds / self.attack_s.max(0.001)).min(1.0);
            *out += sample * self.gain * attack * left;
        }
    }
}
