//! An iroh endpoint on a thread of its own, as a [`Transport`].

use std::collections::BTreeMap;
use std::sync::Arc;
use std::thread::{self, JoinHandle};
use std::time::Duration;

use anyhow::Context;
use iroh::endpoint::{Builder, QuicTransportConfig, presets};
use iroh::{Endpoint, EndpointAddr, EndpointId, RelayMode, RelayUrl, TransportAddr};
use tokio::sync::{Semaphore, mpsc};
use tokio::task::JoinSet;
use tokio::time::timeout;

use super::lan;
use super::links::{self, Outgoing, Report};
use crate::live::code::Address;
use crate::live::transport::{Link, NetworkEvent, Reach, Relay, Transport};

const PROTOCOL_NAME: &[u8] = b"overdub";
const KEEP_ALIVE: Duration = Duration::from_secs(1);
/// A peer that is silent for this long has dropped.
const SILENCE: Duration = Duration::from_secs(5);
const DIAL_WITHIN: Duration = Duration::from_secs(6);
const RELAY_WITHIN: Duration = Duration::from_secs(5);
/// How long the last frames have to get out, as the game leaves.
const CLOSE_WITHIN: Duration = Duration::from_millis(1200);
const MOST_CONNECTIONS: usize = 16;
const MOST_REPORTS_WAITING: usize = 256;
/// A code holds at most this many of the host's addresses.
const MOST_SOCKETS: usize = 6;

struct Quic {
    /// Dropping it ends the thread.
    dials: Option<mpsc::UnboundedSender<EndpointAddr>>,
    reports: mpsc::Receiver<Report>,
    links: BTreeMap<Link, Outgoing>,
    /// What is to be reported without having come from the thread.
    own_events: Vec<NetworkEvent>,
    uses_relays: bool,
    thread: Option<JoinHandle<()>>,
}

enum Purpose {
    Host { listed_as: Option<String> },
    Guest,
}

/// With a title, and no socket of its own, the game is listed on the local network.
pub fn for_host(reach: &Reach, listed_as: Option<&str>) -> anyhow::Result<Box<dyn Transport>> {
    let relays = match &reach.relay {
        Relay::Usual => RelayMode::Default,
        Relay::Own(url) => only(url)?,
        Relay::None => RelayMode::Disabled,
    };
    let listed_as = listed_as.filter(|_| reach.listen.is_none()).map(Into::into);
    open(reach, relays, Purpose::Host { listed_as })
}

pub fn for_guest(reach: &Reach, host: &Address) -> anyhow::Result<Box<dyn Transport>> {
    let relays = match (&reach.relay, &host.relay) {
        (Relay::Own(url), _) | (Relay::Usual, Some(url)) => only(url)?,
        (Relay::Usual, None) | (Relay::None, _) => RelayMode::Disabled,
    };
    open(reach, relays, Purpose::Guest)
}

fn only(url: &str) -> anyhow::Result<RelayMode> {
    let parsed = url.parse::<RelayUrl>().ok().filter(|it| ["http", "https"].contains(&it.scheme()));
    Ok(RelayMode::custom([parsed.with_context(|| format!("{url:?} is not a relay's URL"))?]))
}

fn open(reach: &Reach, relays: RelayMode, purpose: Purpose) -> anyhow::Result<Box<dyn Transport>> {
    let uses_relays = relays != RelayMode::Disabled;
    let quic = QuicTransportConfig::builder()
        .keep_alive_interval(KEEP_ALIVE)
        .max_idle_timeout(Some(SILENCE.try_into()?))
        .max_concurrent_bidi_streams(1u8.into())
        .max_concurrent_uni_streams(0u8.into());
    let mut builder =
        Endpoint::builder(presets::Minimal).relay_mode(relays).transport_config(quic.build());
    if let Some(socket) = reach.listen {
        builder = builder.clear_ip_transports().bind_addr(socket)?;
    }
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let (dials, dials_received) = mpsc::unbounded_channel();
    let (reporter, reports) = mpsc::channel(MOST_REPORTS_WAITING);
    let thread = thread::spawn(move || {
        runtime.block_on(async {
            if let Err(why) = run(builder, purpose, uses_relays, dials_received, &reporter).await {
                let why = format!("the network cannot be opened: {why:#}");
                reporter.send(Report::Event(NetworkEvent::Failed(why))).await.ok();
            }
        });
        runtime.shutdown_background();
    });
    let (links, own_events) = Default::default();
    Ok(Box::new(Quic {
        dials: Some(dials),
        reports,
        links,
        own_events,
        uses_relays,
        thread: Some(thread),
    }))
}

async fn run(
    mut builder: Builder,
    purpose: Purpose,
    uses_relays: bool,
    mut dials: mpsc::UnboundedReceiver<EndpointAddr>,
    reporter: &mpsc::Sender<Report>,
) -> anyhow::Result<()> {
    if let Purpose::Host { listed_as } = &purpose {
        builder = builder.alpns(vec![PROTOCOL_NAME.into()]);
        if let Some(title) = listed_as {
            builder = lan::list(builder, title)?;
        }
    }
    let endpoint = builder.bind().await?;
    let mut tasks = JoinSet::new();
    let announcer = matches!(purpose, Purpose::Host { .. })
        .then(|| tokio::spawn(announce(endpoint.clone(), uses_relays, reporter.clone())));
    let room = Arc::new(Semaphore::new(MOST_CONNECTIONS));
    for link in (0..).map(Link) {
        tokio::select! {
            dial = dials.recv() => match dial {
                Some(host) => tasks.spawn(dial_host(endpoint.clone(), host, link, reporter.clone())),
                None => break,
            },
            Some(incoming) = endpoint.accept() => {
                let Ok(place) = room.clone().try_acquire_owned() else { continue };
                let reporter = reporter.clone();
                tasks.spawn(async move {
                    if let Ok(Ok(connection)) = timeout(DIAL_WITHIN, incoming).await {
                        links::serve_guest(connection, link, reporter).await;
                    }
                    drop(place);
                })
            }
        };
        while tasks.try_join_next().is_some() {}
    }
    announcer.inspect(|task| task.abort());
    let finish = async {
        tasks.join_all().await;
        endpoint.close().await;
    };
    timeout(CLOSE_WITHIN, finish).await.ok();
    Ok(())
}

/// If no relay answers in time, the code has only the direct addresses.
async fn announce(endpoint: Endpoint, uses_relays: bool, reporter: mpsc::Sender<Report>) {
    if uses_relays {
        timeout(RELAY_WITHIN, endpoint.online()).await.ok();
    }
    let address = address_of(&endpoint.addr());
    reporter.send(Report::Event(NetworkEvent::Listening(address))).await.ok();
}

async fn dial_host(
    endpoint: Endpoint,
    host: EndpointAddr,
    link: Link,
    reporter: mpsc::Sender<Report>,
) {
    if let Ok(Ok(connection)) = timeout(DIAL_WITHIN, endpoint.connect(host, PROTOCOL_NAME)).await {
        return links::serve_host(connection, link, reporter).await;
    }
    let why = "the host cannot be reached; the game may be over, or the code an old one";
    reporter.send(Report::Event(NetworkEvent::Failed(why.into()))).await.ok();
}

pub(super) fn address_of(endpoint: &EndpointAddr) -> Address {
    Address {
        key: *endpoint.id.as_bytes(),
        sockets: endpoint.ip_addrs().copied().take(MOST_SOCKETS).collect(),
        relay: endpoint.relay_urls().next().map(ToString::to_string),
    }
}

impl Transport for Quic {
    fn poll(&mut self) -> Option<NetworkEvent> {
        if let Some(event) = self.own_events.pop() {
            return Some(event);
        }
        Some(match self.reports.try_recv().ok()? {
            Report::Opened(link, key, outgoing) => {
                self.links.insert(link, outgoing);
                NetworkEvent::Opened(link, key)
            }
            Report::Event(event) => {
                if let NetworkEvent::Closed(link) = event {
                    self.close(link);
                }
                event
            }
        })
    }

    fn send(&mut self, link: Link, frame: Vec<u8>) {
        if self.links.get(&link).is_some_and(|outgoing| outgoing.try_send(frame).is_err()) {
            self.close(link);
        }
    }

    fn close(&mut self, link: Link) {
        self.links.remove(&link);
    }

    fn dial(&mut self, host: &Address) {
        let Ok(id) = EndpointId::from_bytes(&host.key) else {
            return self.own_events.push(NetworkEvent::Failed("the code names no host".into()));
        };
        let sockets = host.sockets.iter().take(MOST_SOCKETS).map(|&it| TransportAddr::Ip(it));
        let relay = host.relay.as_ref().filter(|_| self.uses_relays).and_then(|it| it.parse().ok());
        let host = EndpointAddr::from_parts(id, sockets.chain(relay.map(TransportAddr::Relay)));
        self.dials.as_ref().and_then(|dials| dials.send(host).ok());
    }
}

impl Drop for Quic {
    fn drop(&mut self) {
        self.dials = None;
        self.links.clear();
        self.reports.close();
        // The links that had opened and were not yet known of are closed too.
        while self.reports.try_recv().is_ok() {}
        self.thread.take().and_then(|thread| thread.join().ok());
    }
}
