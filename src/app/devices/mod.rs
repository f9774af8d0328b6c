//! The window, keyboard, mouse and gamepads of each platform, turned into plain values.

pub mod gamepads;
pub mod keyboard;
pub mod layout;
pub mod pointer;
pub mod window;
#[cfg(any(windows, test))]
mod work_area;
