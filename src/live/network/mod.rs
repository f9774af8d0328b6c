//! The real network, which is iroh's QUIC. Nothing here runs until a player hosts or joins.

#[cfg(feature = "network")]
mod endpoint;
#[cfg(feature = "network")]
mod lan;
#[cfg(feature = "network")]
mod links;
#[cfg(not(feature = "network"))]
mod missing;

#[cfg(not(feature = "network"))]
pub use missing::{Browser, for_guest, for_host};
#[cfg(feature = "network")]
pub use {
    endpoint::{for_guest, for_host},
    lan::Browser,
};

use super::code::Address;

/// A game that a host on the same network has listed.
#[derive(Clone, Debug, PartialEq)]
pub struct Listed {
    pub title: String,
    pub address: Address,
}
