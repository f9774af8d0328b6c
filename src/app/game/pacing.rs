//! When the next frame is due. Behind another window, or minimised, the game soon stops drawing.

use std::time::{Duration, Instant};

/// Vsync may be ignored, so frames are never drawn closer together than this.
const SHORTEST_FRAME: Duration = Duration::from_millis(4);
/// While the player is in another window, frames are at least this far apart.
const SHORTEST_BEHIND: Duration = Duration::from_millis(50);
/// After the last event the game draws for this long, so that menus settle and the sound fades out.
const SETTLING: Duration = Duration::from_millis(500);

pub struct Pacing {
    /// `None` until the window first has the focus.
    has_focus: Option<bool>,
    last_frame: Instant,
    awake_until: Instant,
}

impl Pacing {
    pub fn new(now: Instant) -> Self {
        Self { has_focus: None, last_frame: now, awake_until: now }
    }

    pub fn is_behind(&self) -> bool {
        self.has_focus == Some(false)
    }

    /// Returns whether the focus was lost. A new window is told that it lacks the focus before
    /// it first gets it, which is ignored.
    pub fn set_focus(&mut self, has_focus: bool) -> bool {
        if has_focus || self.has_focus.is_some() {
            self.has_focus = Some(has_focus);
        }
        self.is_behind()
    }

    /// Call this for anything that may change the picture, and for work that is not finished.
    pub fn wake(&mut self, now: Instant) {
        self.awake_until = now + SETTLING;
    }

    /// Returns `None` while the game is idle.
    pub fn next_frame(&self) -> Option<Instant> {
        if !self.is_behind() {
            return Some(self.last_frame + SHORTEST_FRAME);
        }
        (self.last_frame < self.awake_until).then(|| self.last_frame + SHORTEST_BEHIND)
    }

    /// Returns the seconds since the last frame began.
    pub fn begin_frame(&mut self, now: Instant) -> f32 {
        let elapsed = now - self.last_frame;
        self.last_frame = now;
        elapsed.as_secs_f32()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn behind_another_window_it_stops_drawing_until_something_happens() {
        let mut now = Instant::now();
        let mut pacing = Pacing::new(now);
        assert!(!pacing.set_focus(false) && !pacing.set_focus(true) && pacing.set_focus(false));
        for _ in 0..2 {
            pacing.wake(now);
            let mut frames = 0;
            while let Some(due) = pacing.next_frame() {
                pacing.begin_frame(due);
                now = due;
                frames += 1;
            }
            assert_eq!(frames, 10);
        }
        pacing.set_focus(true);
        assert!(pacing.next_frame().is_some());
    }
}
