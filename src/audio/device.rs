//! The sound device, which may be absent, and may come and go.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use rodio::cpal::BufferSize;
use rodio::{DeviceSinkBuilder, MixerDeviceSink, SampleRate, Source};

use super::mixer::Mixer;

/// About 45 ms: enough to ride out a slow frame.
const BUFFER_FRAMES: u32 = 2048;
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
        let failed = watch.failed.clone();
        let mut sink = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(move |_| failed.store(true, Ordering::Relaxed))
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
        self.sink.mixer().add(mixer.periodic_access(MOST_STALL / 20, beat));
    }

    pub fn is_lost(&mut self) -> bool {
        self.watch.is_lost(Instant::now())
    }
}

/// A device is lost when it has failed and takes no more samples. Neither sign tells alone: a
/// sound server gives the same errors as it starts as when it has died, and wireless headphones
/// take seconds to wake.
struct Watch {
    failed: Arc<AtomicBool>,
    pulled: Arc<AtomicBool>,
    seen_playing: Instant,
}

impl Watch {
    fn new(now: Instant) -> Self {
        Self { failed: Arc::default(), pulled: Arc::default(), seen_playing: now }
    }

    fn is_lost(&mut self, now: Instant) -> bool {
        if self.pulled.swap(false, Ordering::Relaxed) {
            self.seen_playing = now;
        }
        self.failed.load(Ordering::Relaxed) && now - self.seen_playing > MOST_STALL
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_device_that_fails_is_kept_until_it_stalls() {
        let start = Instant::now();
        let mut watch = Watch::new(start);
        watch.failed.store(true, Ordering::Relaxed);
        assert!(!watch.is_lost(start + MOST_STALL / 2), "it may yet begin");
        watch.pulled.store(true, Ordering::Relaxed);
        assert!(!watch.is_lost(start + MOST_STALL * 5), "it played all through a long frame");
        assert!(watch.is_lost(start + MOST_STALL * 7));
    }

    #[test]
    fn a_device_that_is_slow_to_wake_is_kept() {
        let start = Instant::now();
        assert!(!Watch::new(start).is_lost(start + MOST_STALL * 5));
    }
}
