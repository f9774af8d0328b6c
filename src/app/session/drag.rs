//! The slider's thumb, dragged by a hand that is not the player's.

use crate::sim::Tick;
use crate::ui::Slider;

/// The thumb takes this long to get there, and then rests.
const DRAG_S: f32 = 1.6;

#[derive(Clone, Copy)]
pub struct Drag {
    from: Tick,
    pub to: Tick,
    seconds: f32,
}

impl Drag {
    pub fn new(from: Tick, to: Tick) -> Self {
        Self { from, to, seconds: 0.0 }
    }

    /// Moves the thumb. Returns how long it has been at rest, which is negative on the way.
    pub fn pass_time(&mut self, slider: Option<&mut Slider>, seconds: f32) -> f32 {
        self.seconds += seconds;
        if let Some(slider) = slider {
            let eased = 1.0 - (1.0 - (self.seconds / DRAG_S).min(1.0)).powi(3);
            let (from, to) = (self.from.0 as f32, self.to.0 as f32);
            slider.move_to(Tick((from + (to - from) * eased) as u32));
        }
        self.seconds - DRAG_S
    }
}
