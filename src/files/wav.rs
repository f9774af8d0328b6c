//! Sounds are 16-bit mono WAV files.

use std::io::Cursor;

use anyhow::ensure;
use hound::{SampleFormat, WavReader, WavSpec, WavWriter};

pub struct Clip {
    pub rate: u32,
    pub samples: Vec<f32>,
}

pub fn encode(samples: &[f32], rate: u32) -> anyhow::Result<Vec<u8>> {
    let spec = WavSpec {
        channels: 1,
        sample_rate: rate,
        bits_per_sample: 16,
        sample_format: SampleFormat::Int,
    };
    let mut bytes = Cursor::new(Vec::new());
    let mut writer = WavWriter::new(&mut bytes, spec)?;
    samples.iter().try_for_each(|sample| writer.write_sample((sample * 32767.0).round() as i16))?;
    writer.finalize()?;
    Ok(bytes.into_inner())
}

pub fn decode(bytes: &[u8]) -> anyhow::Result<Clip> {
    let reader = WavReader::new(bytes)?;
    let spec = reader.spec();
    ensure!(spec.channels == 1, "a sound is mono");
    let samples = reader.into_samples::<i16>().map(|sample| Ok(f32::from(sample?) / 32767.0));
    Ok(Clip { rate: spec.sample_rate, samples: samples.collect::<anyhow::Result<_>>()? })
}
