//! The options that make a battle a live one, for `play` and `headless` alike.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use anyhow::bail;
use clap::{ArgGroup, Args};

use crate::battle::Battle;
use crate::files::complain;
use crate::live::{Code, Delivery, Joining, Live, Profile, Reach, Relay, Status, network};
use crate::sim::Difficulty;

const POLL_EVERY: Duration = Duration::from_millis(2);
/// A host that has been reached must have begun to answer by this time.
const JOIN_WITHIN: Duration = Duration::from_secs(8);
/// A battle with a large terrain takes a while to come over a slow line.
const RECEIVE_WITHIN: Duration = Duration::from_secs(120);
const NOT_FOR_A_GUEST: [&str; 16] = [
    "host",
    "mission",
    "seed",
    "units",
    "terrain",
    "replay",
    "difficulty",
    "doctrine",
    "show",
    "load",
    "level",
    "together",
    "turns",
    "take",
    "swap",
    "live",
];

#[derive(Args)]
#[group(skip)]
#[command(group(ArgGroup::new("online").args(["host", "join"])))]
pub struct Online {
    /// Let friends join this battle over the network, with the code that is printed
    #[arg(long, conflicts_with = "show")]
    pub host: bool,
    /// Join a friend's battle
    #[arg(long, value_name = "CODE", conflicts_with_all = NOT_FOR_A_GUEST)]
    join: Option<String>,
    /// Make an arena's duel a live one, without turns; with --rival, that plays red while nobody does
    #[arg(long, requires = "host", conflicts_with_all = ["load", "together", "turns", "take", "swap"])]
    pub live: bool,
    /// Use only this socket
    #[arg(long, value_name = "ADDRESS:PORT", requires = "online")]
    listen: Option<SocketAddr>,
    /// The relay for players who cannot reach each other [default: a public one]
    #[arg(long, value_name = "URL|none", requires = "online")]
    relay: Option<String>,
    /// What the others call you
    #[arg(long, requires = "online")]
    name: Option<String>,
}

impl Online {
    fn reach(&self) -> Reach {
        let relay = match self.relay.as_deref() {
            None => Relay::Usual,
            Some(word) if word.eq_ignore_ascii_case("none") => Relay::None,
            Some(url) => Relay::Own(url.into()),
        };
        Reach { listen: self.listen, relay }
    }

    fn profile(&self, delivery: Delivery) -> Profile {
        Profile { name: self.name.clone().unwrap_or_default(), delivery }
    }

    /// Returns `None` unless a code was given.
    pub fn join(&self, delivery: Delivery) -> anyhow::Result<Option<(Battle, Live)>> {
        let Some(code) = &self.join else { return Ok(None) };
        let (Code { address, secret }, reach) = (code.parse()?, self.reach());
        if let Some(url) = address.relay.as_ref().filter(|_| reach.relay != Relay::None) {
            complain(format!("the host's relay may carry the game, encrypted: {url:?}"));
        }
        let transport = network::for_guest(&reach, &address)?;
        let mut joining = Joining::start(transport, address, Some(secret), self.profile(delivery));
        let began = Instant::now();
        while began.elapsed() < if joining.is_admitted() { RECEIVE_WITHIN } else { JOIN_WITHIN } {
            if let Some(joined) = joining.poll()? {
                return Ok(Some(joined));
            }
            std::thread::sleep(POLL_EVERY);
        }
        bail!("the host does not answer")
    }

    /// Waits until there is a code, and prints it.
    pub fn open_to_guests(
        &self,
        battle: &mut Battle,
        delivery: Delivery,
        rival: Option<Difficulty>,
    ) -> anyhow::Result<Live> {
        let (reach, profile) = (self.reach(), self.profile(delivery));
        if reach.relay == Relay::Usual {
            complain("a public relay of iroh's makers may carry the game, encrypted; see --relay");
        }
        // A bot cannot answer those who ask to be let in, so its game is not listed.
        let listing = (delivery == Delivery::Smooth).then(|| profile.listing(battle.scenario()));
        let transport = network::for_host(&reach, listing.as_deref())?;
        let mut live = Live::host(battle, &profile, transport, rival)?;
        loop {
            live.update(battle, 0.0);
            if let Status::Lost(why) = live.status() {
                bail!(why);
            } else if let Some(code) = live.code() {
                complain(format!("friends can join with --join {code}"));
                return Ok(live);
            }
            std::thread::sleep(POLL_EVERY);
        }
    }
}
