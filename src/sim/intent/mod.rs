//! Keeps a take doing what its pilot meant after the past has changed around it.
//!
//! Nothing here acts until something differs from what the take stored, so an unchanged past
//! replays bit for bit.

mod drops;
mod errands;
mod lines;
mod presses;
mod route;
mod shots;

pub(super) use errands::{Noted, run_errands};
pub(super) use presses::{Moved, Presses, replay_press};
pub(super) use route::steer_back;
pub use shots::Aiming;
pub(super) use shots::{Shot, note_shot, replay_shot};
