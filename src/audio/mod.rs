//! Sound, through rodio.
//!
//! One-off sounds come from the events of ticks played live, so resimulation is silent. Loops and the
//! music are worked out afresh from the shown world each frame. The mixer fades every change and limits its
//! output, so nothing clicks or clips.

mod bank;
mod mixer;
mod soundscape;
#[cfg(test)]
mod tests;

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

use rodio::{DeviceSinkBuilder, MixerDeviceSink};

pub use bank::Volumes;
pub use soundscape::{Listener, Sound};

use crate::files::Clip;
use crate::sim::Event;
use crate::view::Moment;
use bank::Bank;
use mixer::{Mixer, Order};

const REOPEN_AFTER: Duration = Duration::from_secs(3);
/// About 45 ms: enough to ride out a slow frame.
const BUFFER_FRAMES: u32 = 2048;

pub struct Audio {
    bank: Bank,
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
    fn open(bank: &Bank) -> anyhow::Result<Self> {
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
        device.mixer().add(Mixer::new(inbox, device.config().sample_rate(), bank.stems()));
        Ok(Self { _device: device, orders, unplugged })
    }
}

impl Audio {
    /// With no device it says so once, and is silent.
    pub fn open(clips: Vec<(&'static str, Clip)>) -> Self {
        let bank = Bank::new(clips);
        let output = Output::open(&bank);
        if let Err(error) = &output {
            eprintln!("overdub: no sound device ({error}); playing without sound");
        }
        Self { bank, output: output.ok(), lost: None }
    }

    fn send(&self, orders: impl IntoIterator<Item = Order>) {
        let Some(output) = &self.output else { return };
        // A mixer that has gone is noticed through `unplugged`.
        orders.into_iter().for_each(|order| drop(output.orders.send(order)));
    }

    pub fn play(&mut self, sound: Sound) {
        let order = self.bank.play(sound, None);
        self.send(order);
    }

    /// Once a frame, with the events of the ticks that it played.
    pub fn update(
        &mut self,
        moment: &Moment,
        listener: &Listener,
        events: &[Event],
        volumes: Volumes,
    ) {
        if self.output.take_if(|output| output.unplugged.load(Ordering::Relaxed)).is_some() {
            self.lost = Some(Instant::now());
        }
        if self.lost.is_some_and(|when| when.elapsed() > REOPEN_AFTER) {
            self.output = Output::open(&self.bank).ok();
            self.lost = self.output.is_none().then(Instant::now);
        }
        let orders = self.bank.orders(moment, listener, events, volumes);
        self.send(orders);
    }
}
