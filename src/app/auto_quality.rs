//! Finds the best quality that this machine draws smoothly, from the time that its frames take.
//!
//! With vsync a frame never shows how much time it had to spare. So each quality is tried in turn,
//! from the lowest, until one is too slow.

use crate::files::settings::Quality;

/// A frame that takes longer is too slow, unless the monitor itself is no quicker.
const BUDGET_S: f32 = 1.0 / 48.0;
/// The least seconds and frames in a trial, which is judged by its median frame.
const TRIAL: (f32, usize) = (0.5, 5);
/// Quality drops only after this many slow trials in a row, as another program may cause one.
const SLOW_TRIALS: u32 = 3;

pub struct AutoQuality {
    quality: Quality,
    /// The highest quality to try. Any above it has proved too slow at this size of window.
    ceiling: Quality,
    budget_s: f32,
    frames_s: Vec<f32>,
    slow_trials: u32,
}

impl AutoQuality {
    pub fn new(refresh_s: Option<f32>) -> Self {
        Self {
            quality: Quality::Low,
            ceiling: Quality::High,
            budget_s: BUDGET_S.max(refresh_s.unwrap_or(0.0) * 1.25),
            frames_s: Vec::new(),
            slow_trials: 0,
        }
    }

    pub fn quality(&self) -> Quality {
        self.quality
    }

    /// Lifts the ceiling, as a quality that was too slow may suit another window size or monitor.
    pub fn reconsider(&mut self, refresh_s: Option<f32>) {
        *self = Self { quality: self.quality, ..Self::new(refresh_s) };
    }

    /// Call this with the length of each frame that did nothing but play and draw at this quality.
    pub fn count_frame(&mut self, seconds: f32) {
        self.frames_s.push(seconds);
        if self.frames_s.len() < TRIAL.1 || self.frames_s.iter().sum::<f32>() < TRIAL.0 {
            return;
        }
        self.frames_s.sort_by(f32::total_cmp);
        let is_slow = self.frames_s[self.frames_s.len() / 2] > self.budget_s;
        self.frames_s.clear();
        self.slow_trials = if is_slow { self.slow_trials + 1 } else { 0 };
        if !is_slow {
            self.quality = self.quality.higher().min(self.ceiling);
        } else if self.slow_trials == SLOW_TRIALS && self.quality > Quality::Low {
            self.ceiling = self.quality.lower();
            self.quality = self.ceiling;
            self.slow_trials = 0;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The qualities that a machine goes through, whose frames take this long at each.
    fn qualities(auto: &mut AutoQuality, frame_ms: [f32; 3]) -> Vec<Quality> {
        let mut seen = vec![auto.quality()];
        for frame in 0..3000 {
            let hitch_ms = if frame % 50 == 0 { 300.0 } else { 0.0 };
            auto.count_frame((frame_ms[auto.quality() as usize] + hitch_ms) / 1000.0);
            seen.push(auto.quality());
        }
        seen.dedup();
        seen
    }

    #[test]
    fn it_settles_on_the_best_quality_that_keeps_up() {
        use Quality::*;
        let on_a_60_hz_monitor =
            |frame_ms| qualities(&mut AutoQuality::new(Some(0.0167)), frame_ms);
        assert_eq!(on_a_60_hz_monitor([16.7; 3]), [Low, Medium, High]);
        assert_eq!(on_a_60_hz_monitor([16.7, 16.7, 33.3]), [Low, Medium, High, Medium]);
        assert_eq!(on_a_60_hz_monitor([16.7, 25.0, 50.0]), [Low, Medium, Low]);
        assert_eq!(on_a_60_hz_monitor([35.0, 90.0, 200.0]), [Low]);
        let on_a_30_hz_one = qualities(&mut AutoQuality::new(Some(0.0333)), [33.3; 3]);
        assert_eq!(on_a_30_hz_one, [Low, Medium, High]);
    }

    #[test]
    fn a_smaller_window_gets_another_try() {
        let mut auto = AutoQuality::new(None);
        qualities(&mut auto, [10.0, 15.0, 40.0]);
        assert_eq!(qualities(&mut auto, [5.0; 3]), [Quality::Medium]);
        auto.reconsider(None);
        assert_eq!(qualities(&mut auto, [5.0; 3]), [Quality::Medium, Quality::High]);
    }
}
