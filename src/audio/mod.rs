//! Sound, through rodio.
//!
//! One-off sounds come from the events of ticks played live, so resimulation is silent. Loops are
//! worked out afresh from the shown world each frame. The mixer fades every change and limits its
//! output, so nothing clicks or clips.

mod mixer;
mod soundscape;

use std::collections::BTreeMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rodio::{DeviceSinkBuilder, MixerDeviceSink};

pub use soundscape::{Listener, Sound};

use crate::files::{Clip, assets};
use crate::sim::Event;
use crate::view::Moment;
use mixer::{Mixer, Order, Voice};

const REOPEN_AFTER: Duration = Duration::from_secs(3);
/// About 45 ms: enough to ride out a slow frame.
const BUFFER_FRAMES: u32 = 2048;

pub struct Audio {
    clips: BTreeMap<&'static str, Arc<Clip>>,
    output: Option<Output>,
    /// When the device was lost, or last tried since.
    lost: Option<Instant>,
}

struct Output {
    _device: MixerDeviceSink,
    orders: mpsc::Sender<Order>,
    unplugged: Arc<AtomicBool>,
}

impl Output {
    fn open() -> anyhow::Result<Self> {
        // ALSA otherwise prints a page of its own for each device that it tries.
        #[cfg(target_os = "linux")]
        let _quiet = alsa::Output::local_error_handler();
        let unplugged = Arc::new(AtomicBool::new(false));
        let flag = unplugged.clone();
        let mut device = DeviceSinkBuilder::from_default_device()?
            .with_buffer_size(rodio::cpal::BufferSize::Fixed(BUFFER_FRAMES))
            .with_error_callback(move |error| {
                flag.fetch_or(
                    error.kind() == rodio::cpal::ErrorKind::DeviceNotAvailable,
                    Ordering::Relaxed,
                );
            })
            .open_sink_or_fallback()?;
        device.log_on_drop(false);
        let (orders, inbox) = mpsc::channel();
        device.mixer().add(Mixer::new(inbox, device.config().sample_rate()));
        Ok(Self { _device: device, orders, unplugged })
    }
}

impl Audio {
    /// With no device it says so once, and is silent.
    pub fn open() -> Self {
        let output = Output::open();
        if let Err(error) = &output {
            eprintln!("overdub: no sound device ({error}); playing without sound");
        }
        let clips =
            assets::sounds().into_iter().map(|(name, clip)| (name, Arc::new(clip))).collect();
        Self { clips, output: output.ok(), lost: None }
    }

    fn voice(&self, Sound { clip, gains, pitch, muffle }: Sound) -> Option<Voice> {
        Some(Voice::new(self.clips.get(clip)?.clone(), gains, pitch, muffle))
    }

    fn send(&self, order: Order) {
        // A mixer that has gone is noticed through `unplugged`.
        self.output.iter().for_each(|output| drop(output.orders.send(order.clone())));
    }

    pub fn play(&self, sound: Sound) {
        self.voice(sound).into_iter().for_each(|voice| self.send(Order::Play(voice)));
    }

    /// Once a frame, with the events of the ticks that it played.
    pub fn update(&mut self, moment: &Moment, listener: &Listener, events: &[Event], volume: f32) {
        if self.output.take_if(|output| output.unplugged.load(Ordering::Relaxed)).is_some() {
            self.lost = Some(Instant::now());
        }
        if self.lost.is_some_and(|when| when.elapsed() > REOPEN_AFTER) {
            self.output = Output::open().ok();
            self.lost = self.output.is_none().then(Instant::now);
        }
        let loops = soundscape::loops(moment, listener).into_iter();
        let loops = loops.filter_map(|(key, sound)| Some((key, self.voice(sound)?))).collect();
        self.send(Order::Frame { loops, volume: volume * volume });
        soundscape::one_offs(moment, listener, events)
            .into_iter()
            .for_each(|sound| self.play(sound));
    }
}
