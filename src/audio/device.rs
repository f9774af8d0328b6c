//! The sound device, which may be absent, and may come and go.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use rodio::cpal::{BufferSize, ErrorKind};
use rodio::{DeviceSinkBuilder, MixerDeviceSink, SampleRate};

use super::mixer::Mixer;

/// About 45 ms: enough to ride out a slow frame.
const BUFFER_FRAMES: u32 = 2048;

pub struct Device {
    sink: MixerDeviceSink,
    lost: Arc<AtomicBool>,
}

impl Device {
    pub fn open() -> anyhow::Result<Self> {
        // ALSA otherwise prints a page of its own for each device that it tries.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let lost = Arc::new(AtomicBool::new(false));
        let flag = lost.clone();
        let mut sink = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(move |error| {
                // A sound server that has died gives errors of no particular kind.
                let plays_on = matches!(
                    error.kind(),
                    ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied
                );
                flag.fetch_or(!plays_on, Ordering::Relaxed);
            })
            .open_sink_or_fallback()?;
        sink.log_on_drop(false);
        Ok(Self { sink, lost })
    }

    pub fn rate(&self) -> SampleRate {
        self.sink.config().sample_rate()
    }

    pub fn play(&self, mixer: Mixer) {
        self.sink.mixer().add(mixer);
    }

    pub fn is_lost(&self) -> bool {
        self.lost.load(Ordering::Relaxed)
    }
}
