//! Waves and filters. Frequencies here are in cycles a sample.

use std::f32::consts::{PI, TAU};

use rand::Rng;
use rand_pcg::Pcg32;
use serde::Deserialize;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Wave {
    Sine,
    Triangle,
    Saw,
    Square,
    Noise,
    /// Single cracks at random times, whose average rate is the frequency.
    Crackle,
}

impl Wave {
    /// `phase` is from 0 to 1, and moves on by `step`.
    pub fn at(self, phase: f32, step: f32, rng: &mut Pcg32) -> f32 {
        match self {
            Self::Sine => libm::sinf(phase * TAU),
            Self::Triangle => 1.0 - 4.0 * ((phase + 0.25).fract() - 0.5).abs(),
            Self::Saw => saw((phase + 0.5).fract(), step),
            Self::Square => saw((phase + 0.5).fract(), step) - saw(phase, step),
            Self::Crackle if rng.random::<f32>() >= step => 0.0,
            Self::Noise | Self::Crackle => rng.random::<f32>() * 2.0 - 1.0,
        }
    }
}

/// The edge is rounded over two samples (PolyBLEP), or high notes would alias.
fn saw(phase: f32, step: f32) -> f32 {
    let near = |distance: f32| if distance < step { 1.0 - distance / step } else { 0.0 };
    let (after, before) = (near(phase), near(1.0 - phase));
    phase * 2.0 - 1.0 + after * after - before * before
}

/// A two-pole state-variable filter, stable however fast its cutoff moves.
pub struct Filter {
    damping: f32,
    gain: f32,
    state: [f32; 2],
}

impl Filter {
    /// A filter that rings at its cutoff as `resonance` nears 1.
    pub fn new(resonance: f32) -> Self {
        Self { damping: 1.2 * (1.0 - resonance.clamp(0.0, 0.995)), gain: 0.0, state: [0.0; 2] }
    }

    pub fn tune(&mut self, cutoff: f32) {
        self.gain = libm::tanf(PI * cutoff.clamp(0.0001, 0.45));
    }

    /// Filters one sample, and returns the low and the high band.
    pub fn split(&mut self, input: f32) -> (f32, f32) {
        let Self { damping, gain: g, state: [s1, s2] } = *self;
        let high = (input - (damping + g) * s1 - s2) / (1.0 + g * (damping + g));
        let band = g * high + s1;
        let low = g * band + s2;
        self.state = [g * high + band, g * band + low];
        (low, high)
    }
}
