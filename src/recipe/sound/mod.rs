//! Sounds as layers of oscillators and noise, each filtered, given an envelope, and perhaps a tune.
//!
//! `build.rs` compiles this folder too, so it uses nothing else of the crate but `BadRecipe`.

mod layer;
mod notes;
mod oscillator;
#[cfg(test)]
mod tests;

use std::io::Cursor;

use hound::{SampleFormat, WavSpec, WavWriter};
use serde::Deserialize;

use super::BadRecipe;
use layer::Layer;

const MAX_LAYERS: usize = 64;
/// A sound that does not loop is faded out over this long.
const FADE_S: f32 = 0.045;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SoundRecipe {
    seconds: f32,
    /// Samples a second. A dull sound needs fewer.
    #[serde(default = "full_rate")]
    pub rate: u32,
    #[serde(default)]
    looped: bool,
    /// How many variants to make, each with its own noise and a little out of tune and time with
    /// the first.
    #[serde(default = "one")]
    variants: u8,
    /// The length of a bar of `notes`; by default the whole sound.
    bar_s: Option<f32>,
    /// The finished sound is scaled to this peak amplitude.
    peak: f32,
    /// Soft saturation of the mix, from 0 for none.
    #[serde(default)]
    drive: f32,
    layers: Vec<Layer>,
}

fn full_rate() -> u32 {
    44_100
}

fn one() -> u8 {
    1
}

impl SoundRecipe {
    /// Each variant's mono samples.
    pub fn build(&self) -> Result<Vec<Vec<f32>>, BadRecipe> {
        for (holds, rule) in [
            ((0.05..=60.0).contains(&self.seconds), "seconds is from 0.05 to 60"),
            ((8000..=48_000).contains(&self.rate), "rate is from 8000 to 48000"),
            ((1..=9).contains(&self.variants), "variants is from 1 to 9"),
            ((0.05..=60.0).contains(&self.bar_s()), "bar_s is from 0.05 to 60"),
            ((0.0..=1.0).contains(&self.peak), "peak is from 0 to 1"),
            (self.layers.len() <= MAX_LAYERS, "there are up to 64 layers"),
        ] {
            if !holds {
                return Err(BadRecipe(rule.into()));
            }
        }
        (0..self.variants).map(|variant| self.variant(variant)).collect()
    }

    /// Each variant as a file, with its extension: `wav`, then `2.wav` and so on.
    pub fn to_wavs(&self) -> Result<Vec<(String, Vec<u8>)>, BadRecipe> {
        let file = |(number, samples): (u8, Vec<f32>)| {
            let extension = if number == 1 { "wav".into() } else { format!("{number}.wav") };
            let bytes = self.encode(&samples).map_err(|error| BadRecipe(error.to_string()))?;
            Ok((extension, bytes))
        };
        (1..).zip(self.build()?).map(file).collect()
    }

    fn encode(&self, samples: &[f32]) -> hound::Result<Vec<u8>> {
        let spec = WavSpec {
            channels: 1,
            sample_rate: self.rate,
            bits_per_sample: 16,
            sample_format: SampleFormat::Int,
        };
        let mut bytes = Cursor::new(Vec::new());
        let mut writer = WavWriter::new(&mut bytes, spec)?;
        samples
            .iter()
            .try_for_each(|sample| writer.write_sample((sample * 32767.0).round() as i16))?;
        writer.finalize()?;
        Ok(bytes.into_inner())
    }

    fn bar_s(&self) -> f32 {
        self.bar_s.unwrap_or(self.seconds)
    }

    fn samples_in(&self, seconds: f32) -> usize {
        (seconds * self.rate as f32).round() as usize
    }

    fn variant(&self, variant: u8) -> Result<Vec<f32>, BadRecipe> {
        let mut mix = vec![0.0; self.samples_in(self.seconds)];
        for (number, layer) in (0..).zip(&self.layers) {
            let samples = layer
                .render(self, number, variant)
                .map_err(|cause| BadRecipe(format!("layer {}: {cause}", number + 1)))?;
            for (sum, sample) in mix.iter_mut().zip(samples) {
                *sum += sample;
            }
        }
        if self.drive > 0.0 {
            for sample in &mut mix {
                *sample = libm::tanhf(*sample * self.drive);
            }
        }
        let fade = if self.looped { 0 } else { self.samples_in(FADE_S) };
        for (n, sample) in mix.iter_mut().rev().take(fade).enumerate() {
            *sample *= n as f32 / fade as f32;
        }

        let loudest = mix.iter().fold(0.0f32, |most, sample| most.max(sample.abs()));
        if !(loudest > 0.0 && mix.iter().all(|sample| sample.is_finite())) {
            return Err(BadRecipe("the sound is silent, or a number is out of range".into()));
        }
        Ok(mix.iter().map(|sample| sample * self.peak / loudest).collect())
    }
}
