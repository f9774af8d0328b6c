//! Ticks to pixels of hand movement: fine near the present, and coarser further from it.

use crate::sim::{TICKS_PER_SECOND, Tick};

/// One sweep of the hand, which always reaches from the present to either end.
const SWEEP_PX: f64 = 900.0;
const NEAR_PX: f64 = 100.0;
const NEAR_TICKS: f64 = 3.0 * TICKS_PER_SECOND as f64;

/// Pixels count rightwards from the present, so the past is negative.
#[derive(Clone, Copy)]
pub struct Axis {
    present: Tick,
    end: Tick,
    past: Curve,
    future: Curve,
}

/// One side of the present, as distances from it.
#[derive(Clone, Copy)]
struct Curve {
    /// The gain grows by this share with each pixel. Next to nothing for a short side.
    growth: f64,
}

impl Curve {
    fn reaching(ticks: u32) -> Self {
        let (mut gentle, mut steep) = (1e-9, 0.05);
        for _ in 0..50 {
            let growth = f64::midpoint(gentle, steep);
            let reaches = Self { growth }.ticks(SWEEP_PX) >= ticks.into();
            (gentle, steep) = if reaches { (gentle, growth) } else { (growth, steep) };
        }
        Self { growth: steep }
    }

    fn scale(self) -> f64 {
        NEAR_TICKS / (self.growth * NEAR_PX).exp_m1()
    }

    fn ticks(self, px: f64) -> f64 {
        self.scale() * (self.growth * px).exp_m1()
    }

    fn px(self, ticks: u32) -> f64 {
        (f64::from(ticks) / self.scale()).ln_1p() / self.growth
    }
}

impl Axis {
    pub fn new(present: Tick, end: Tick) -> Self {
        let (past, future) = (Curve::reaching(present.0), Curve::reaching(end.since(present)));
        Self { present, end: end.max(present), past, future }
    }

    pub fn present(self) -> Tick {
        self.present
    }

    pub fn end(self) -> Tick {
        self.end
    }

    pub fn tick(self, px: f64) -> Tick {
        match px < 0.0 {
            true => self.present - self.past.ticks(-px).round() as u32,
            false => (self.present + self.future.ticks(px).round() as u32).min(self.end),
        }
    }

    pub fn px(self, tick: Tick) -> f64 {
        self.future.px(tick.since(self.present)) - self.past.px(self.present.since(tick))
    }

    pub fn start_px(self) -> f64 {
        self.px(Tick::START)
    }

    pub fn end_px(self) -> f64 {
        self.px(self.end)
    }

    pub fn clamp(self, px: f64) -> f64 {
        px.clamp(self.start_px(), self.end_px())
    }
}
