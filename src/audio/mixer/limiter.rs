//! A look-ahead limiter, whose gain has already eased down when a peak arrives.

use std::collections::VecDeque;

use glam::Vec2;

/// No output sample exceeds this. The headroom allows for overshoot in the system's resampling.
pub const CEILING: f32 = 0.8;
const LOOKAHEAD_S: f32 = 0.005;
const RECOVERY_S: f32 = 0.3;

pub struct Limiter {
    /// The frames not yet given out, each with the gain that was wanted as it came in.
    queue: VecDeque<(Vec2, f32)>,
    /// The sum of the queued gains. Their mean is applied, and each is low enough for the frame
    /// that is leaving.
    sum: f64,
    /// The highest gain that the queued frames allow, and for how many more frames it must be held.
    held: (f32, usize),
    /// The lowest gain allowed by any frame that came in after `held` was set.
    next: f32,
    wanted: f32,
    recovery: f32,
}

impl Limiter {
    pub fn new(rate: f32) -> Self {
        let frames = (LOOKAHEAD_S * rate) as usize;
        Self {
            queue: vec![(Vec2::ZERO, 1.0); frames].into(),
            sum: frames as f64,
            held: (1.0, 0),
            next: 1.0,
            wanted: 1.0,
            recovery: super::glide(RECOVERY_S, rate),
        }
    }

    pub fn pass(&mut self, frame: Vec2) -> Vec2 {
        let frames = self.queue.len();
        let allowed = (CEILING / frame.abs().max_element()).min(1.0);
        self.next = self.next.min(allowed);
        if allowed <= self.held.0 || self.held.1 == 0 {
            self.held = (std::mem::replace(&mut self.next, 1.0), frames);
        }
        self.held.1 -= 1;
        self.wanted = (self.wanted + (1.0 - self.wanted) * self.recovery).min(self.held.0);

        let gain = (self.sum / frames as f64) as f32;
        let (out, oldest) = self.queue.pop_front().unwrap_or_default();
        self.queue.push_back((frame, self.wanted));
        self.sum += f64::from(self.wanted) - f64::from(oldest);
        out * gain
    }
}
