//! Holds the pointer while playing, and turns its motion into relative pixels.

use glam::{DVec2, Vec2};
use winit::dpi::PhysicalPosition;
use winit::window::{CursorGrabMode, Window};

/// Remote desktops and virtual machines report positions up to 65,535 as raw motion. No hand moves
/// this far between two reports.
const IMPOSSIBLE_PX: f64 = 4000.0;

#[derive(Default)]
pub struct Pointer {
    grabbed: bool,
    /// Raw motion has proved to be positions, so the cursor is followed instead.
    absolute: bool,
    cursor: Option<DVec2>,
}

impl Pointer {
    pub fn hold(&mut self, window: &Window, wanted: bool) {
        if wanted == self.grabbed {
            return;
        }
        // macOS locks the pointer where it is, and a click outside the window would leave the game.
        if wanted && cfg!(target_os = "macos") {
            centre(window);
        }
        // Each platform supports only one of these grab modes. A refused grab is retried next
        // frame.
        let modes = if wanted {
            [CursorGrabMode::Locked, CursorGrabMode::Confined]
        } else {
            [CursorGrabMode::None; 2]
        };
        self.grabbed = modes.into_iter().any(|mode| window.set_cursor_grab(mode).is_ok()) && wanted;
        window.set_cursor_visible(!self.grabbed);
        self.cursor = None;
    }

    pub fn raw_motion(&mut self, delta: DVec2) -> Option<Vec2> {
        self.absolute |= delta.abs().max_element() > IMPOSSIBLE_PX;
        // X11 reports each motion twice while the pointer is grabbed.
        let share = if super::window::is_x11() { 0.5 } else { 1.0 };
        (self.grabbed && !self.absolute).then(|| (delta * share).as_vec2())
    }

    pub fn cursor_motion(&mut self, window: &Window, to: DVec2) -> Option<Vec2> {
        let from = self.cursor.replace(to).filter(|_| self.grabbed && self.absolute)?;
        let middle = middle_of(window);
        if ((to - middle).abs() / middle).max_element() > 0.9 {
            centre(window);
        }
        // A large jump comes from recentring the cursor, and not from the player's hand.
        Some((to - from).as_vec2()).filter(|_| ((to - from).abs() / middle).max_element() < 0.7)
    }
}

fn middle_of(window: &Window) -> DVec2 {
    DVec2::new(window.inner_size().width.into(), window.inner_size().height.into()) / 2.0
}

/// Wayland refuses to move the cursor, but there the grab brings it into the window.
fn centre(window: &Window) {
    let middle = middle_of(window);
    window.set_cursor_position(PhysicalPosition::new(middle.x, middle.y)).ok();
}
