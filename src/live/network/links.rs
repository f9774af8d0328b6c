//! One connection: a single stream each way, cut into frames that begin with their length.

use std::time::Duration;

use anyhow::ensure;
use iroh::endpoint::{Connection, RecvStream, SendStream};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::sync::mpsc;
use tokio::time::{sleep, timeout};

use crate::live::code::Key;
use crate::live::message::{
    MAX_GUEST_BYTES_PER_S, MAX_GUEST_FRAME_BYTES, MAX_GUEST_FRAMES_PER_S, MAX_HOST_FRAME_BYTES,
};
use crate::live::transport::{Link, NetworkEvent};

/// A peer with more frames than this waiting for it is too slow, and is dropped.
const MOST_FRAMES_WAITING: usize = 4096;
const STREAM_WITHIN: Duration = Duration::from_secs(5);
/// How long a link that is closing waits for the other end to read its last frames.
const LINGER: Duration = Duration::from_secs(3);

/// Dropping it closes the link.
pub type Outgoing = mpsc::Sender<Vec<u8>>;

pub enum Report {
    Opened(Link, Key, Outgoing),
    Event(NetworkEvent),
}

#[derive(Clone, Copy, PartialEq)]
enum Peer {
    Guest,
    Host,
}

pub async fn serve_guest(connection: Connection, link: Link, reporter: mpsc::Sender<Report>) {
    if let Ok(Ok(streams)) = timeout(STREAM_WITHIN, connection.accept_bi()).await {
        serve(&connection, streams, Peer::Guest, link, &reporter).await;
    }
}

pub async fn serve_host(connection: Connection, link: Link, reporter: mpsc::Sender<Report>) {
    match connection.open_bi().await {
        Ok(streams) => serve(&connection, streams, Peer::Host, link, &reporter).await,
        Err(_) => _ = reporter.send(Report::Event(NetworkEvent::Closed(link))).await,
    }
}

async fn serve(
    connection: &Connection,
    (mut to, mut from): (SendStream, RecvStream),
    peer: Peer,
    link: Link,
    reporter: &mpsc::Sender<Report>,
) {
    let (outgoing, mut frames) = mpsc::channel(MOST_FRAMES_WAITING);
    let key = *connection.remote_id().as_bytes();
    reporter.send(Report::Opened(link, key, outgoing)).await.ok();
    let writing = async {
        if write(&mut to, &mut frames).await.is_ok() {
            // The other end closes the connection once it has read all.
            timeout(LINGER, connection.closed()).await.ok();
        }
    };
    tokio::select! {
        () = writing => {}
        _ = read(&mut from, peer, link, reporter) => {}
    }
    connection.close(0u8.into(), b"");
    reporter.send(Report::Event(NetworkEvent::Closed(link))).await.ok();
}

async fn write(to: &mut SendStream, frames: &mut mpsc::Receiver<Vec<u8>>) -> anyhow::Result<()> {
    while let Some(frame) = frames.recv().await {
        to.write_u32_le(u32::try_from(frame.len())?).await?;
        to.write_all(&frame).await?;
    }
    Ok(to.finish()?)
}

async fn read(
    from: &mut RecvStream,
    peer: Peer,
    link: Link,
    reporter: &mpsc::Sender<Report>,
) -> anyhow::Result<()> {
    loop {
        let length = from.read_u32_le().await? as usize;
        let most = if peer == Peer::Guest { MAX_GUEST_FRAME_BYTES } else { MAX_HOST_FRAME_BYTES };
        ensure!(length <= most, "a frame is too long");
        let mut frame = vec![0; length];
        from.read_exact(&mut frame).await?;
        // If the game is leaving, this goes on until what it has sent has been delivered.
        reporter.send(Report::Event(NetworkEvent::Frame(link, frame))).await.ok();
        if peer == Peer::Guest {
            let for_its_bytes =
                Duration::from_secs_f32(length as f32 / MAX_GUEST_BYTES_PER_S as f32);
            sleep(for_its_bytes.max(Duration::from_secs(1) / MAX_GUEST_FRAMES_PER_S)).await;
        }
    }
}
