//! Turns the time that frames take into whole ticks, and keeps what the picture needs between them.

use super::pace::SlowMotion;
use crate::sim::{DT, Event, World};

const SPEEDS: [f32; 6] = [0.25, 0.5, 1.0, 2.0, 4.0, 8.0];
const NORMAL_SPEED: usize = 2;
const HURRIED_SPEED: usize = 4;

pub struct FrameClock {
    /// A place in `SPEEDS`.
    speed: usize,
    pub slow_motion: SlowMotion,
    /// After a frame's ticks have been played, this is the share of the next that has passed.
    owed_ticks: f32,
    /// The world one tick ago, from which the picture is blended.
    last_tick: Option<World>,
    /// The events that this frame is to sound, and those that the next is.
    heard: Vec<Event>,
    unheard: Vec<Event>,
    /// The most resimulation that has been owed since there was none.
    longest_backlog: u32,
}

impl Default for FrameClock {
    fn default() -> Self {
        Self {
            speed: NORMAL_SPEED,
            slow_motion: SlowMotion::default(),
            owed_ticks: 0.0,
            last_tick: None,
            heard: Vec::new(),
            unheard: Vec::new(),
            longest_backlog: 0,
        }
    }
}

impl FrameClock {
    pub fn speed(&self) -> f32 {
        SPEEDS[self.speed]
    }

    pub fn change_speed(&mut self, is_faster: bool) {
        let step = if is_faster { 1 } else { -1 };
        self.speed = self.speed.saturating_add_signed(step).min(SPEEDS.len() - 1);
    }

    pub fn reset_speed(&mut self) {
        self.speed = NORMAL_SPEED;
    }

    pub fn hurry(&mut self) {
        self.speed = self.speed.max(HURRIED_SPEED);
    }

    pub fn pass_time(&mut self, seconds: f32) {
        self.owed_ticks += self.slow_motion.stretch(seconds) * self.speed() / DT;
    }

    /// Returns whether a tick is due. If so, the caller plays it on from this world.
    pub fn take_tick(&mut self, world: &World) -> bool {
        if self.owed_ticks < 1.0 {
            return false;
        }
        self.owed_ticks -= 1.0;
        if self.owed_ticks < 1.0 {
            self.last_tick = Some(world.clone());
        }
        true
    }

    /// Ticks that there was no time for are not made up later.
    pub fn drop_missed_ticks(&mut self) {
        self.owed_ticks = self.owed_ticks.fract();
    }

    /// After a jump, the picture must not blend from where it was.
    pub fn forget_last_tick(&mut self) {
        self.last_tick = None;
    }

    /// The world one tick ago, and how far the picture is from it to the next.
    pub fn blend(&self) -> (Option<&World>, f32) {
        (self.last_tick.as_ref(), self.owed_ticks)
    }

    pub fn note_events(&mut self, events: Vec<Event>) {
        self.unheard.extend(events);
    }

    pub fn end_frame(&mut self, backlog: u32) {
        self.heard = std::mem::take(&mut self.unheard);
        self.longest_backlog = if backlog == 0 { 0 } else { self.longest_backlog.max(backlog) };
    }

    /// The events of the ticks played since the frame before.
    pub fn events(&self) -> &[Event] {
        &self.heard
    }

    /// How far a resimulation has come, from 0 to 1, if there is one.
    pub fn progress(&self, backlog: u32) -> Option<f32> {
        (backlog > 0).then(|| 1.0 - backlog as f32 / self.longest_backlog.max(backlog) as f32)
    }
}
