//! Ticks to pixels of hand movement: fine near the present, and coarser further back.

use crate::sim::{TICKS_PER_SECOND, Tick};

/// One sweep of the hand, which always reaches the start.
const SWEEP_PX: f64 = 900.0;
const NEAR_PX: f64 = 100.0;
const NEAR_TICKS: f64 = 3.0 * TICKS_PER_SECOND as f64;

#[derive(Clone, Copy)]
pub struct Axis {
    present: Tick,
    /// The gain grows by this share with each pixel. Next to nothing for a short past.
    growth: f64,
}

impl Axis {
    pub fn new(present: Tick) -> Self {
        let (mut gentle, mut steep) = (1e-9, 0.05);
        for _ in 0..50 {
            let growth = f64::midpoint(gentle, steep);
            let reaches = Self { present, growth }.ticks_back(SWEEP_PX) >= present.0.into();
            (gentle, steep) = if reaches { (gentle, growth) } else { (growth, steep) };
        }
        Self { present, growth: steep }
    }

    fn scale(self) -> f64 {
        NEAR_TICKS / (self.growth * NEAR_PX).exp_m1()
    }

    fn ticks_back(self, px: f64) -> f64 {
        self.scale() * (self.growth * px).exp_m1()
    }

    pub fn present(self) -> Tick {
        self.present
    }

    /// The tick this many pixels left of the present.
    pub fn tick(self, px: f64) -> Tick {
        self.present - self.ticks_back(px).round() as u32
    }

    pub fn px(self, tick: Tick) -> f64 {
        (f64::from(self.present.since(tick)) / self.scale()).ln_1p() / self.growth
    }

    pub fn length_px(self) -> f64 {
        self.px(Tick::START)
    }
}
