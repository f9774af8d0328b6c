//! The time slider and the vehicle menu that hangs from its thumb.
//!
//! Each drag vector is projected onto its larger axis, so sideways moves only time and up or down
//! only the menu. This file is the gesture, which needs no window; `panel` draws it.

mod advice;
pub(super) mod arcs;
mod axis;
pub(super) mod friends;
pub(super) mod lanes;
pub(super) mod panel;
mod ruler;
#[cfg(test)]
mod tests;

use glam::Vec2;

use crate::battle::{Lane, Seat};
use crate::sim::Tick;
use axis::Axis;

/// A press that moves less than this sideways is a click.
const DEAD_ZONE_PX: f32 = 6.0;
/// The drag that moves the menu by one row. Far more than a hand's jitter.
const ROW_PX: f32 = 36.0;
const MAX_ZOOM: f64 = 4096.0;
/// The thumb is drawn, from this near, to where a mark stops it.
const MAGNET_PX: f64 = 7.0;

pub struct Slider {
    axis: Axis,
    lanes: Vec<Lane>,
    row: usize,
    /// How far right of the present the hand has taken the thumb, before zoom and magnets.
    hand_px: f64,
    zoom: f64,
    /// Sideways motion held back in the dead zone; `None` once it is left.
    hesitation_px: Option<f32>,
    /// Vertical motion towards the next row.
    leaning_px: f32,
    /// Open until told to close, rather than while a button is held.
    pub latched: bool,
}

impl Slider {
    /// The thumb starts at the present, and can go as far right as `end`.
    pub fn open(present: Tick, end: Tick, lanes: Vec<Lane>, seat: Seat, latched: bool) -> Self {
        let row = lanes.iter().position(|lane| lane.seat == seat).unwrap_or(lanes.len() - 1);
        let axis = Axis::new(present, end);
        Self {
            axis,
            lanes,
            row,
            hand_px: 0.0,
            zoom: 1.0,
            hesitation_px: Some(0.0),
            leaning_px: 0.0,
            latched,
        }
    }

    /// Takes the same lanes again, once more of them is known.
    pub fn update_lanes(&mut self, lanes: Vec<Lane>) {
        self.lanes = lanes;
    }

    pub fn move_to(&mut self, tick: Tick) {
        self.hand_px = self.axis.px(tick);
    }

    /// Raw, relative motion of the hand: x right, y down.
    pub fn drag(&mut self, by: Vec2) {
        if by.x.abs() >= by.y.abs() {
            // A long sideways drag always sags or climbs a little, which must not add up to a row.
            self.leaning_px -= self.leaning_px.clamp(-by.x.abs(), by.x.abs());
            self.slide(by.x);
        } else {
            self.leaning_px += by.y;
            let rows = (self.leaning_px / ROW_PX).trunc();
            self.leaning_px -= rows * ROW_PX;
            self.step_row(rows as isize);
        }
    }

    fn slide(&mut self, mut right_px: f32) {
        if let Some(held_px) = &mut self.hesitation_px {
            *held_px += right_px;
            if held_px.abs() < DEAD_ZONE_PX {
                return;
            }
            right_px = *held_px;
            self.hesitation_px = None;
        }
        self.hand_px = self.axis.clamp(self.hand_px + f64::from(right_px) / self.zoom);
    }

    /// Where the thumb rests: at the marks of the chosen lane and the god view's, and at the present
    /// if it can be passed.
    fn stops(&self) -> impl Iterator<Item = Tick> {
        let lanes = [&self.lanes[self.row], &self.lanes[self.lanes.len() - 1]];
        let present = Some(self.axis.present()).filter(|&present| present < self.axis.end());
        lanes.into_iter().flat_map(|lane| &lane.marks).map(|mark| mark.stop()).chain(present)
    }

    /// To the next stop, or else to that end.
    pub fn skip(&mut self, onwards: bool) {
        let (stops, now) = (self.stops(), self.tick());
        // A tick's leeway, for the rounding of pixels.
        let stop = match onwards {
            true => stops.filter(|&tick| tick > now + 1).min().unwrap_or(self.axis.end()),
            false => stops.filter(|&tick| tick + 1 < now).max().unwrap_or(Tick::START),
        };
        self.move_to(stop.min(self.axis.end()));
        self.hesitation_px = Some(0.0);
    }

    pub fn choose(&mut self, seat: Seat) {
        self.row = self.lanes.iter().position(|lane| lane.seat == seat).unwrap_or(self.row);
    }

    pub fn step_row(&mut self, down: isize) {
        self.row = self.row.saturating_add_signed(down).min(self.lanes.len() - 1);
    }

    /// Each step in halves the ticks that a pixel is worth.
    pub fn zoom(&mut self, steps: i32) {
        self.move_to(self.tick());
        self.zoom = (self.zoom * 2f64.powi(steps)).clamp(1.0, MAX_ZOOM);
    }

    pub fn seat(&self) -> Seat {
        self.lanes[self.row].seat
    }

    /// Whether there is anything to sit in, in the chosen row at the chosen tick. Beyond what has
    /// been simulated, there may be.
    pub fn is_alive(&self) -> bool {
        // A span begins with the tick that was played, whose result shows one tick later.
        let (spans, tick) = (&self.lanes[self.row].spans, self.tick());
        spans
            .iter()
            .rfind(|(span, _)| span.start < tick)
            .or(spans.first())
            .is_none_or(|(span, pilot)| pilot.is_some() || span.end < tick)
    }

    pub fn tick(&self) -> Tick {
        self.axis.tick(self.thumb_px())
    }

    /// Near a magnet the thumb rests on it, and it catches up over the same distance again on
    /// either side. Zoomed in, or at either end, the hand is trusted.
    fn thumb_px(&self) -> f64 {
        let free = self.zoom > 1.0
            || self.hesitation_px.is_some()
            || self.hand_px <= self.axis.start_px()
            || self.hand_px >= self.axis.end_px();
        let offsets = self.stops().map(|stop| self.hand_px - self.axis.px(stop));
        match offsets.min_by(|a, b| a.abs().total_cmp(&b.abs())) {
            Some(offset) if !free && offset.abs() < 2.0 * MAGNET_PX => {
                let pulled = ((offset.abs() - MAGNET_PX) * 2.0).max(0.0).copysign(offset);
                self.axis.clamp(self.hand_px - offset + pulled)
            }
            _ => self.hand_px,
        }
    }
}
