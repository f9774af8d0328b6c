//! Keeps a take doing what its pilot meant after the past has changed around it.
//!
//! Nothing here acts until something differs from what the take stored, so an unchanged past
//! replays bit for bit.

mod cargo_actions;
mod drops;
mod lines;
mod presses;
mod route;
mod shots;

pub(super) use cargo_actions::{RecordedCargoAction, run_cargo_actions};
pub(super) use presses::{Moved, Presses, replay_press};
pub(super) use route::{ROUTE_READ_AHEAD_TICKS, go_round_walls, steer_back};
pub use shots::Aiming;
pub(super) use shots::{Shot, fight_where_it_is, note_shot, replay_shot};
