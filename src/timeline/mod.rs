//! The past, and ways to move through it.
//!
//! A [`History`] is shared by all players: the records, and what is known of the worlds that they
//! lead to. A [`Playhead`] is one player's place in it. Every world held here is what a straight
//! run of the current records would give. Resimulation is done a tick at a time, or on a
//! [`Worker`], so no call takes long.

mod history;
mod keystates;
mod playhead;
mod portal_views;
mod record;
mod stored_take;
#[cfg(test)]
mod tests;
mod trace;
mod tracks;
mod worker;

pub use history::{Edit, History};
pub use keystates::{Budget, Keystates};
pub use playhead::{Cursor, Playhead};
pub use record::{PlayerId, Record, RecordId};
pub use stored_take::StoredTake;
pub use trace::{Exhaust, Trace};
pub use tracks::Tracks;
pub use worker::Worker;
