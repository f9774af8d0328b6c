//! An MP4 with H.264 pictures and Opus sound.

use glam::UVec2;
use muxide::api::{AudioCodec, MuxerBuilder, VideoCodec};
use openh264::OpenH264API;
use openh264::encoder::{
    Encoder, EncoderConfig, FrameRate, FrameType, IntraFramePeriod, MatrixCoefficients, QpRange,
    RateControlMode, VuiConfig,
};
use openh264::formats::{RgbSliceU8, YUVBuffer};
use opus_pure::{Application, MAX_PACKET_BYTES, OpusEncoder};

use super::{Format, Frame, SAMPLE_RATE};

/// A fixed quantiser keeps the sky's gradients smooth, however busy the shot is.
const QUANTISER: u8 = 23;
const SOUND_BPS: i32 = 128_000;
/// An Opus packet holds 20 ms.
const PACKET_SAMPLES: usize = SAMPLE_RATE as usize / 50;

pub fn encode(size: UVec2, frames: impl Iterator<Item = Frame>) -> anyhow::Result<Vec<u8>> {
    let rate = Format::Mp4.frames_per_second();
    let config = EncoderConfig::new()
        .max_frame_rate(FrameRate::from_hz(rate as f32))
        .rate_control_mode(RateControlMode::Off)
        .qp(QpRange::new(QUANTISER, QUANTISER))
        .skip_frames(false)
        .intra_frame_period(IntraFramePeriod::from_num_frames(rate * 2))
        // The crate's conversion from RGB uses this matrix at any size.
        .vui(VuiConfig::bt709().matrix_coefficients(MatrixCoefficients::Smpte170M));
    let mut pictures = Encoder::with_api_config(OpenH264API::from_source(), config)?;
    let mut sound = OpusEncoder::new(SAMPLE_RATE as i32, 2, Application::Audio)?;
    sound.bitrate_bps = SOUND_BPS;

    let mut bytes = Vec::new();
    let mut muxer = MuxerBuilder::new(&mut bytes)
        .video(VideoCodec::H264, size.x, size.y, rate.into())
        .audio(AudioCodec::Opus, SAMPLE_RATE, 2)
        .with_fast_start(true)
        .build()?;
    let (mut unsent, mut packets, mut packet) = (Vec::new(), 0, [0; MAX_PACKET_BYTES]);
    for (number, frame) in (0..).zip(frames) {
        let sides = (size.x as usize, size.y as usize);
        let rgb = RgbSliceU8::new(frame.picture.pixels.as_flattened(), sides);
        let encoded = pictures.encode(&YUVBuffer::from_rgb8_source(rgb))?;
        let is_key = encoded.frame_type() == FrameType::IDR;
        muxer.write_video(f64::from(number) / f64::from(rate), &encoded.to_vec(), is_key)?;

        unsent.extend(frame.sound);
        while let Some(samples) = unsent.get(..PACKET_SAMPLES * 2) {
            let length = sound.encode(samples, PACKET_SAMPLES, &mut packet)?;
            let seconds = (packets * PACKET_SAMPLES) as f64 / f64::from(SAMPLE_RATE);
            muxer.write_audio(seconds, &packet[..length])?;
            unsent.drain(..PACKET_SAMPLES * 2);
            packets += 1;
        }
    }
    muxer.finish()?;
    Ok(bytes)
}
