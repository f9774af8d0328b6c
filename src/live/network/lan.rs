//! Games on the same network find each other by multicast DNS. A listing never holds the secret.

use std::collections::BTreeMap;
use std::thread;

use iroh::SecretKey;
use iroh::endpoint::Builder;
use iroh_mdns_address_lookup::{DiscoveryEvent, MdnsAddressLookup};
use n0_future::StreamExt;
use tokio::sync::watch;

use super::Listed;
use super::endpoint::address_of;
use crate::live::code::{Address, Key};
use crate::live::message::plain;

const SERVICE: &str = "overdub";
/// Even in the longest of letters, that fits a record of the listing.
const MAX_TITLE_CHARS: usize = 56;
const MOST_GAMES: usize = 16;

pub(super) fn list(builder: Builder, title: &str) -> anyhow::Result<Builder> {
    let lookup = MdnsAddressLookup::builder().service_name(SERVICE);
    Ok(builder
        .address_lookup(lookup)
        .user_data_for_address_lookup(plain(title, MAX_TITLE_CHARS).parse()?))
}

/// It listens for as long as it exists.
pub struct Browser(watch::Receiver<BTreeMap<Key, Listed>>);

impl Browser {
    pub fn start() -> anyhow::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let lookup = runtime.block_on(async {
            let builder = MdnsAddressLookup::builder().service_name(SERVICE).advertise(false);
            builder.build(SecretKey::generate().public())
        })?;
        let (games, seen) = watch::channel(BTreeMap::new());
        thread::spawn(move || {
            runtime.block_on(async {
                let mut events = lookup.subscribe().await;
                loop {
                    tokio::select! {
                        Some(event) = events.next() => games.send_modify(|games| note(games, event)),
                        () = games.closed() => break,
                    }
                }
            });
        });
        Ok(Self(seen))
    }

    pub fn games(&self) -> Vec<Listed> {
        self.0.borrow().values().cloned().collect()
    }
}

fn note(games: &mut BTreeMap<Key, Listed>, event: DiscoveryEvent) {
    match event {
        DiscoveryEvent::Discovered { endpoint_info, .. } if games.len() < MOST_GAMES => {
            let title = endpoint_info.user_data().map(|it| plain(it.as_ref(), MAX_TITLE_CHARS));
            // A neighbour is reached directly, and cannot send the player to a relay.
            let address = Address { relay: None, ..address_of(&endpoint_info.to_endpoint_addr()) };
            games.insert(address.key, Listed { title: title.unwrap_or_default(), address });
        }
        DiscoveryEvent::Expired { endpoint_id } => _ = games.remove(endpoint_id.as_bytes()),
        _ => {}
    }
}
