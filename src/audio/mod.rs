//! Sound, through rodio.
//!
//! One-off sounds come from the events of ticks played live, so resimulation is silent. Loops and
//! the music are worked out afresh from the shown world each frame. The mixer fades every change
//! and limits its output, so nothing clicks or clips.

mod bank;
mod device;
mod mixer;
mod soundscape;
#[cfg(test)]
mod tests;

use std::sync::mpsc;
use std::time::{Duration, Instant};

use rodio::SampleRate;

pub use bank::Volumes;
pub use soundscape::{Listener, Sound};

use crate::files::{Clip, complain};
use crate::sim::Event;
use crate::view::Moment;
use bank::Bank;
use device::Device;
pub use mixer::Mixer;
use mixer::Order;

const REOPEN_AFTER: Duration = Duration::from_secs(3);
/// Orders past these are dropped, so that a device that has stalled costs no memory.
const MOST_WAITING: usize = 1024;

pub struct Audio {
    bank: Bank,
    orders: Option<mpsc::SyncSender<Order>>,
    device: Option<Device>,
    /// When to try again to open a device, if none is open then. `None` until [`Self::connect`].
    retry_at: Option<Instant>,
}

impl Audio {
    /// Nothing is heard until [`Self::connect`] is called.
    pub fn new(clips: Vec<(&'static str, Clip)>) -> Self {
        Self { bank: Bank::new(clips), orders: None, device: None, retry_at: None }
    }

    pub fn replace_clips(&mut self, clips: Vec<(&'static str, Clip)>) {
        self.bank = Bank::new(clips);
        // The mixer holds the music, so a new one is made.
        self.release_device();
    }

    /// The same sounds, for a mixer whose output goes elsewhere.
    pub fn without_a_device(&self) -> Self {
        Self { bank: self.bank.copy(), orders: None, device: None, retry_at: None }
    }

    /// Opens the sound device. With none, it warns once and stays silent until one is plugged in.
    pub fn connect(&mut self) {
        if let Err(error) = self.open_device() {
            complain(format!("no sound device ({error}); playing without sound"));
        }
    }

    fn open_device(&mut self) -> anyhow::Result<()> {
        self.retry_at = Some(Instant::now() + REOPEN_AFTER);
        let device = Device::open()?;
        device.play(self.mixer(device.rate()));
        self.device = Some(device);
        Ok(())
    }

    /// Closes the device while the game is idle. The next update opens it again.
    pub fn release_device(&mut self) {
        if self.device.take().is_some() {
            self.retry_at = Some(Instant::now());
        }
    }

    /// Makes a new mixer, which receives every order from now on.
    pub fn mixer(&mut self, rate: SampleRate) -> Mixer {
        let (orders, inbox) = mpsc::sync_channel(MOST_WAITING);
        self.orders = Some(orders);
        Mixer::new(inbox, rate, self.bank.stems())
    }

    fn send(&self, orders: impl IntoIterator<Item = Order>) {
        let Some(mixer) = &self.orders else { return };
        orders.into_iter().for_each(|order| drop(mixer.try_send(order)));
    }

    pub fn play(&mut self, sound: Sound) {
        let order = self.bank.play(sound, None);
        self.send(order);
    }

    /// Call once a frame, with the events of the ticks played in that frame.
    pub fn update(
        &mut self,
        moment: &Moment,
        listener: &Listener,
        events: &[Event],
        volumes: Volumes,
    ) {
        self.device.take_if(Device::is_lost);
        let is_due = self.retry_at.is_some_and(|when| when <= Instant::now());
        if self.device.is_none() && is_due && volumes != Volumes::SILENT {
            self.open_device().ok();
        }
        let orders = self.bank.orders(moment, listener, events, volumes);
        self.send(orders);
    }
}
