//! A bad line between a guest and its host, on loopback.
//!
//! The guest has only an IPv6 socket and the host only an IPv4 one, so neither can go round it.

use std::net::{SocketAddr, UdpSocket};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock, Weak, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use overdub::internals::Code;
use rand::{Rng, SeedableRng};
use rand_pcg::Pcg32;

pub const HOST_SOCKET: &str = "127.0.0.1:0";
pub const GUEST_SOCKET: &str = "[::1]:0";
/// What UDP and IPv4 add to each packet.
const HEADER_BYTES: usize = 28;

#[derive(Clone, Copy)]
pub struct Faults {
    /// Each way.
    pub delay: Duration,
    pub loss: f64,
}

/// It stops carrying packets once it is dropped.
pub struct Line {
    /// The code that leads over this line.
    pub code: Code,
    pub state: Arc<State>,
}

#[derive(Default)]
pub struct State {
    pub is_cut: AtomicBool,
    /// Towards the host, and towards the guest.
    pub bytes: [AtomicUsize; 2],
    guest: OnceLock<SocketAddr>,
}

impl Line {
    pub fn to(host: &Code, faults: Faults, seed: u64) -> Self {
        let [near_guest, near_host] =
            [GUEST_SOCKET, HOST_SOCKET].map(|it| UdpSocket::bind(it).unwrap());
        let (mut code, state) = (host.clone(), Arc::new(State::default()));
        code.address.sockets = vec![near_guest.local_addr().unwrap()];
        let ways = [
            (&near_guest, &near_host, Some(host.address.sockets[0])),
            (&near_host, &near_guest, None),
        ];
        for (way, (from, by, to)) in ways.into_iter().enumerate() {
            let [from, by] = [from, by].map(|socket| socket.try_clone().unwrap());
            let (state, rng) =
                (Arc::downgrade(&state), Pcg32::seed_from_u64(seed * 2 + way as u64));
            thread::spawn(move || carry([from, by], to, &state, faults, rng));
        }
        Self { code, state }
    }
}

/// Without a `host`, it carries packets to the guest.
fn carry(
    [from, by]: [UdpSocket; 2],
    host: Option<SocketAddr>,
    state: &Weak<State>,
    faults: Faults,
    mut rng: Pcg32,
) {
    let (queue, queued) = mpsc::channel::<(Instant, Vec<u8>, SocketAddr)>();
    thread::spawn(move || {
        for (due, packet, to) in queued {
            thread::sleep(due.saturating_duration_since(Instant::now()));
            by.send_to(&packet, to).ok();
        }
    });
    from.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    let mut packet = [0; 65536];
    while let Some(state) = state.upgrade() {
        let Ok((length, sender)) = from.recv_from(&mut packet) else { continue };
        let to = match host {
            Some(host) => (*state.guest.get_or_init(|| sender) == sender).then_some(host),
            None => state.guest.get().copied(),
        };
        state.bytes[usize::from(host.is_none())].fetch_add(length + HEADER_BYTES, Relaxed);
        if let Some(to) =
            to.filter(|_| !state.is_cut.load(Relaxed) && !rng.random_bool(faults.loss))
        {
            queue.send((Instant::now() + faults.delay, packet[..length].into(), to)).unwrap();
        }
    }
}
