//! Sounds are WAV or Ogg Vorbis. Ours are 16-bit mono, and any other is mixed down to one channel.

use std::io::{Cursor, ErrorKind};
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::{Context, ensure};
use serde::{Deserialize, Serialize};
use symphonia::core::errors::Error;
use symphonia::core::formats::{FormatReader, TrackType};
use symphonia::core::io::MediaSourceStream;
use symphonia::default::formats::{OggReader, WavReader};

const MAX_MIB: u64 = 64;
/// This is about five minutes of sound.
const MAX_FRAMES: usize = 15_000_000;
const RATES: RangeInclusive<u32> = 1000..=384_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clip {
    pub rate: u32,
    pub samples: Vec<f32>,
}

impl Clip {
    /// Whether it is one that [`decode`] could have given.
    pub(super) fn is_playable(&self) -> bool {
        RATES.contains(&self.rate)
            && (1..=MAX_FRAMES).contains(&self.samples.len())
            && self.samples.iter().all(|sample| sample.abs() <= 1.0)
    }
}

/// A sound, with what was learnt in reading it.
pub struct Import {
    pub clip: Clip,
    pub channels: usize,
    pub warnings: Vec<String>,
}

pub fn read(path: &Path) -> anyhow::Result<Import> {
    decode(&super::read(path, MAX_MIB)?)
}

/// The same file with its format chunk as the library wants it. The library refuses samples that do
/// not fill their bytes, such as 20 bits in 3, and insists on one length of chunk for each encoding.
fn with_plain_format(file: &[u8]) -> Option<Vec<u8>> {
    const PCM: u16 = 1;
    const FLOAT: u16 = 3;
    const A_LAW: u16 = 6;
    const MU_LAW: u16 = 7;
    let length_at = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let end_of_chunk = |start: usize| {
        let length = usize::try_from(length_at(start + 4)?).ok()?;
        (start + 8).checked_add(length.checked_next_multiple_of(2)?)
    };
    let mut start = 12;
    while file.get(start..)?.get(..4)? != b"fmt " {
        start = end_of_chunk(start)?;
    }
    let end = end_of_chunk(start)?;
    let fields: &[u8; 16] = file.get(start + 8..end)?.first_chunk()?;
    let [encoding, bits] = [0, 14].map(|at| u16::from_le_bytes([fields[at], fields[at + 1]]));
    if ![PCM, FLOAT, A_LAW, MU_LAW].contains(&encoding) {
        return None;
    }
    let whole_bits = bits.checked_next_multiple_of(8)?.to_le_bytes();
    let no_extension = [0, 0];
    let chunk =
        [&b"fmt "[..], &18u32.to_le_bytes(), &fields[..14], &whole_bits, &no_extension].concat();
    let mut plain = [&file[..start], &chunk, &file[end..]].concat();
    // A file that was written to a pipe has the greatest length, which means that it is unknown.
    if let Some(length) = length_at(4).filter(|&length| length != u32::MAX) {
        let length = length.saturating_add(chunk.len() as u32).saturating_sub((end - start) as u32);
        plain[4..8].copy_from_slice(&length.to_le_bytes());
    }
    Some(plain)
}

pub fn decode(bytes: &[u8]) -> anyhow::Result<Import> {
    let plain = with_plain_format(bytes);
    let bytes = plain.as_deref().unwrap_or(bytes);
    let source = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
    let mut reader: Box<dyn FormatReader> = if bytes.starts_with(b"OggS") {
        Box::new(OggReader::try_new(source, Default::default()).context("not a readable Ogg")?)
    } else {
        Box::new(
            WavReader::try_new(source, Default::default()).context("not a readable WAV or Ogg")?,
        )
    };
    let track = reader.default_track(TrackType::Audio).context("it has no sound")?;
    let format = track.codec_params.as_ref().and_then(|p| p.audio()).context("it has no sound")?;
    let rate = format.sample_rate.unwrap_or(0);
    let promised = track.num_frames.unwrap_or(0);
    let channels = format.channels.as_ref().map_or(1, |channels| channels.count().max(1));
    ensure!(
        RATES.contains(&rate),
        "its rate is {rate}, and must be from {} to {}",
        RATES.start(),
        RATES.end()
    );
    let too_long = || format!("it is over the limit of {MAX_FRAMES} frames");
    ensure!(promised <= MAX_FRAMES as u64, too_long());
    let mut decoder = symphonia::default::get_codecs()
        .make_audio_decoder(format, &Default::default())
        .context("its encoding is not one that the game reads")?;

    let (mut samples, mut frames) = (Vec::new(), Vec::<f32>::new());
    loop {
        let packet = match reader.next_packet() {
            // A file that was written to a pipe promises no length, and just ends.
            Err(Error::IoError(error)) if error.kind() == ErrorKind::UnexpectedEof => None,
            packet => packet.context("it is damaged")?,
        };
        let Some(packet) = packet else { break };
        decoder.decode(&packet).context("it is damaged")?.copy_to_vec_interleaved(&mut frames);
        let mono = |frame: &[f32]| frame.iter().sum::<f32>() / channels as f32;
        samples.extend(frames.chunks_exact(channels).map(mono));
        ensure!(samples.len() <= MAX_FRAMES, too_long());
    }
    let found = samples.len();
    ensure!(
        found as u64 >= promised,
        "it is cut short: its header promises {promised} frames, and there are {found}"
    );
    ensure!(found > 0, "it has no samples");
    ensure!(samples.iter().all(|sample| sample.is_finite()), "a sample is not a number");

    let loudest = samples.iter().fold(1.0f32, |most, sample| most.max(sample.abs()));
    samples.iter_mut().for_each(|sample| *sample /= loudest);
    let warning = (loudest > 1.0).then(|| "it is over full scale, and is turned down".into());
    Ok(Import { clip: Clip { rate, samples }, channels, warnings: Vec::from_iter(warning) })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn file(format: u16, channels: u16, rate: u32, bits: u16, data: &[u8]) -> Vec<u8> {
        file_with_header_of(16, (format, channels, rate, bits), data)
    }

    fn file_with_header_of(
        length: usize,
        (format, channels, rate, bits): (u16, u16, u32, u16),
        data: &[u8],
    ) -> Vec<u8> {
        let chunk =
            |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
        let block = channels.saturating_mul(bits.div_ceil(8));
        let mut header = [
            [format, channels].map(u16::to_le_bytes).concat(),
            [rate, rate * u32::from(block)].map(u32::to_le_bytes).concat(),
            [block, bits].map(u16::to_le_bytes).concat(),
        ]
        .concat();
        header.resize(length, 0);
        let chunks = [chunk(b"JUNK", &[0; 6]), chunk(b"fmt ", &header), chunk(b"data", data)];
        chunk(b"RIFF", &[b"WAVE", &chunks.concat()[..]].concat())
    }

    #[test]
    fn a_sound_is_the_same_in_any_encoding_and_stereo_is_mixed_down() {
        for (format, channels, bits, data) in [
            (1, 1, 8, vec![128, 192, 64]),
            (1, 2, 16, [0i16, 0, 32_767, 0, 0, -32_767].map(i16::to_le_bytes).concat()),
            (1, 1, 24, vec![0, 0, 0, 0, 0, 0x40, 0, 0, 0xc0]),
            (1, 1, 20, vec![0, 0, 0, 0, 0, 0x40, 0, 0, 0xc0]),
            (1, 1, 12, vec![0, 0, 0, 0x40, 0, 0xc0]),
            (6, 1, 8, vec![0xd5, 0xa5, 0x25]),
            (3, 1, 64, [0.0, 0.5, -0.5].map(f64::to_le_bytes).concat()),
            (7, 1, 8, vec![0xff, 0x8f, 0x0f]),
        ] {
            for length in [16, 18, 20, 40] {
                let file = file_with_header_of(length, (format, channels, 8000, bits), &data);
                let sound = decode(&file).unwrap();
                let tenths: Vec<_> =
                    sound.clip.samples.iter().map(|s| (s * 10.0).round()).collect();
                assert_eq!((sound.channels, tenths), (channels.into(), vec![0.0, 5.0, -5.0]));
            }
        }
    }

    #[test]
    fn an_ogg_has_its_rate_channels_and_exact_length() {
        let sound = read("tests/inputs/sine.ogg".as_ref()).unwrap();
        assert_eq!((sound.clip.rate, sound.channels, sound.clip.samples.len()), (8000, 2, 2000));
    }

    #[test]
    fn a_bad_sound_is_refused_with_its_cause() {
        for (bytes, cause) in [
            (b"ID3 an MP3 under another name".to_vec(), "not a readable WAV"),
            (file(1, 1, 8000, 16, &[1; 4000])[..2000].to_vec(), "promises 2000 frames"),
            (b"OggS and no more".to_vec(), "not a readable Ogg"),
            (file(1, 1, 8000, 16, &[]), "no samples"),
            (file(1, 1, 0, 16, &[1; 4]), "rate"),
            (file(1, 0, 8000, 16, &[1; 4]), "not a readable WAV"),
            (file(1, u16::MAX, 8000, 16, &[1; 4]), "not a readable WAV"),
            (file(3, 1, 8000, 32, &f32::NAN.to_le_bytes()), "not a number"),
        ] {
            let error = format!("{:#}", decode(&bytes).err().expect("it was accepted"));
            assert!(error.contains(cause), "{error}");
        }
    }
}
