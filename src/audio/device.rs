//! The sound device, which may be absent, and may come and go.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rodio::cpal::{BufferSize, ErrorKind};
use rodio::source::ChannelVolume;
use rodio::{ChannelCount, DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::mixer::Mixer;

/// About 45 ms in all: enough to ride out a slow frame. On ALSA, cpal keeps two buffers of this
/// size.
const BUFFER_FRAMES: u32 = if cfg!(target_os = "linux") { 1024 } else { 2048 };
/// Many buffers long, so that a busy machine is not taken for a dead device.
const MOST_STALL: Duration = Duration::from_secs(2);

pub struct Device {
    sink: MixerDeviceSink,
    watch: Watch,
}

impl Device {
    pub fn open() -> anyhow::Result<Self> {
        // ALSA otherwise prints a page of its own for each device that it tries.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let watch = Watch::new(Instant::now());
        let errors = watch.errors.clone();
        let mut sink = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(move |error| errors.note(error.kind()))
            .open_sink_or_fallback()?;
        sink.log_on_drop(false);
        Ok(Self { sink, watch })
    }

    pub fn rate(&self) -> SampleRate {
        self.sink.config().sample_rate()
    }

    pub fn play(&self, mixer: Mixer) {
        let pulled = self.watch.pulled.clone();
        let beat = move |_: &mut Mixer| pulled.store(true, Ordering::Relaxed);
        let stereo = mixer.periodic_access(MOST_STALL / 20, beat);
        connect(stereo, self.sink.mixer(), self.sink.config().channel_count());
    }

    pub fn is_lost(&mut self) -> bool {
        self.watch.is_lost(Instant::now())
    }
}

/// For a mono device rodio would drop the right channel, so the two are mixed.
fn connect(
    stereo: impl Source + Send + 'static,
    device: &rodio::mixer::Mixer,
    channels: ChannelCount,
) {
    match channels.get() {
        1 => device.add(ChannelVolume::new(stereo, vec![0.5])),
        _ => device.add(stereo),
    }
}

/// What the device's own thread has reported.
#[derive(Default)]
struct Errors {
    any: AtomicBool,
    /// Set when Windows makes another device the default. The stream plays on through the old one.
    invalidated: AtomicBool,
}

impl Errors {
    fn note(&self, kind: ErrorKind) {
        self.any.store(true, Ordering::Relaxed);
        self.invalidated.fetch_or(kind == ErrorKind::StreamInvalidated, Ordering::Relaxed);
    }
}

/// Detects a lost device: one that has reported an error and takes no more samples. Neither sign is
/// enough alone. A sound server gives the same errors when starting as when dead, and wireless
/// headphones take seconds to wake.
struct Watch {
    errors: Arc<Errors>,
    pulled: Arc<AtomicBool>,
    seen_playing: Instant,
}

impl Watch {
    fn new(now: Instant) -> Self {
        Self { errors: Arc::default(), pulled: Arc::default(), seen_playing: now }
    }

    fn is_lost(&mut self, now: Instant) -> bool {
        if self.pulled.swap(false, Ordering::Relaxed) {
            self.seen_playing = now;
        }
        let has_stalled = now - self.seen_playing > MOST_STALL;
        self.errors.invalidated.load(Ordering::Relaxed)
            || (self.errors.any.load(Ordering::Relaxed) && has_stalled)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_fails_is_kept_until_it_stalls() {
        let start = Instant::now();
        let mut watch = Watch::new(start);
        watch.errors.note(ErrorKind::BackendError);
        assert!(!watch.is_lost(start + MOST_STALL / 2), "it may yet begin");
        watch.pulled.store(true, Ordering::Relaxed);
        assert!(!watch.is_lost(start + MOST_STALL * 5), "it played all through a long frame");
        assert!(watch.is_lost(start + MOST_STALL * 7));
    }

    #[test]
    fn a_stream_that_is_invalidated_is_given_up_at_once_though_it_still_plays() {
        let start = Instant::now();
        let mut watch = Watch::new(start);
        watch.pulled.store(true, Ordering::Relaxed);
        watch.errors.note(ErrorKind::StreamInvalidated);
        assert!(watch.is_lost(start));
    }

    #[test]
    fn a_mono_device_plays_both_channels() {
        let (mono, rate) = (ChannelCount::MIN, SampleRate::new(8000).unwrap());
        let (device, heard) = rodio::mixer::mixer(mono, rate);
        let left_then_right = vec![0.8, 0.0, 0.0, 0.6];
        let stereo =
            rodio::buffer::SamplesBuffer::new(mono.saturating_add(1), rate, left_then_right);
        connect(stereo, &device, mono);
        assert_eq!(heard.take(2).collect::<Vec<_>>(), [0.4, 0.3]);
    }

    #[test]
    fn a_device_that_is_slow_to_wake_is_kept() {
        let start = Instant::now();
        assert!(!Watch::new(start).is_lost(start + MOST_STALL * 5));
    }
}
