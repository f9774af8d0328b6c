//! What live play needs of a network: links that deliver frames whole and in order, or close.

use std::net::SocketAddr;

use super::code::{Address, Key};

/// One connection. A player who rejoins has a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Link(pub u64);

pub enum NetworkEvent {
    Listening(Address),
    Opened(Link, Key),
    Frame(Link, Vec<u8>),
    Closed(Link),
    /// The network could not be opened, or the host could not be reached.
    Failed(String),
}

/// No method waits.
pub trait Transport {
    fn poll(&mut self) -> Option<NetworkEvent>;
    /// A link that is too far behind is closed.
    fn send(&mut self, link: Link, frame: Vec<u8>);
    /// What has been sent is delivered first.
    fn close(&mut self, link: Link);
    fn dial(&mut self, host: &Address);
}

/// How far the game may reach out.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Reach {
    /// The only socket to use. Without one, every interface is used.
    pub listen: Option<SocketAddr>,
    pub relay: Relay,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Relay {
    /// A host uses the public relays of iroh's makers, and a guest the one that its code names.
    #[default]
    Usual,
    Own(String),
    None,
}
