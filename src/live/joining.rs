//! From dialling a host to having its battle.

use anyhow::{Context, bail, ensure};

use super::code::{Address, Code, Secret};
use super::guest::Guest;
use super::message::{self, Hello, MAX_CHAT_CHARS, ToGuest, Version, Welcome, plain};
use super::party::Party;
use super::roster::Roster;
use super::transport::{Link, NetworkEvent, Transport};
use super::{Live, Profile, Role};
use crate::battle::{Battle, Command, Seat, Snapshot};
use crate::sim::Tick;
use crate::timeline::{Cursor, PlayerId};

pub struct Joining {
    /// `None` once it has gone to the guest.
    transport: Option<Box<dyn Transport>>,
    address: Address,
    secret: Option<Secret>,
    profile: Profile,
    stage: Stage,
}

#[derive(PartialEq)]
enum Stage {
    Dialling,
    Asking,
    Admitted,
}

impl Joining {
    /// Without the code's secret, the host is asked for leave.
    pub fn start(
        mut transport: Box<dyn Transport>,
        address: Address,
        secret: Option<Secret>,
        profile: Profile,
    ) -> Self {
        transport.dial(&address);
        Self { transport: Some(transport), address, secret, profile, stage: Stage::Dialling }
    }

    /// Whether the host has been reached, and has yet to say yes.
    pub fn is_asking(&self) -> bool {
        self.stage == Stage::Asking
    }

    /// Whether the host has said yes, and its battle is on the way.
    pub fn is_admitted(&self) -> bool {
        self.stage == Stage::Admitted
    }

    pub fn poll(&mut self) -> anyhow::Result<Option<(Battle, Live)>> {
        while let Some(transport) = &mut self.transport
            && let Some(event) = transport.poll()
        {
            match event {
                NetworkEvent::Listening(_) => {}
                NetworkEvent::Opened(link, _) => {
                    say_hello(&mut **transport, link, &self.profile.name, self.secret)
                }
                NetworkEvent::Failed(why) => bail!(why),
                NetworkEvent::Closed(_) => bail!("the host closed the connection"),
                NetworkEvent::Frame(link, frame) => {
                    if let Some(joined) = self.read(link, &frame)? {
                        return Ok(Some(joined));
                    }
                }
            }
        }
        Ok(None)
    }

    fn read(&mut self, link: Link, frame: &[u8]) -> anyhow::Result<Option<(Battle, Live)>> {
        let mut messages = message::read(frame)?.into_iter();
        while let Some(message) = messages.next() {
            match message {
                ToGuest::Farewell(why) => bail!(plain(&why, MAX_CHAT_CHARS)),
                ToGuest::Asking => self.stage = Stage::Asking,
                ToGuest::Admitted => self.stage = Stage::Admitted,
                ToGuest::Welcome(welcome) => return self.enter(link, welcome, messages).map(Some),
                _ => bail!("the host spoke out of turn"),
            }
        }
        Ok(None)
    }

    fn enter(
        &mut self,
        link: Link,
        welcome: Welcome,
        rest: impl Iterator<Item = ToGuest>,
    ) -> anyhow::Result<(Battle, Live)> {
        let Welcome { you, secret, members, past, save } = welcome;
        let mut snapshot = read_battle(&save)?;
        let roster = Roster::checked(members, snapshot.scenario(), you)?;
        let presence = roster.member(you).expect("the roster was checked").presence;
        if !snapshot.mode.has_turns() {
            snapshot.slider_fuel = presence.slider_fuel;
            snapshot.current.present =
                Cursor::heading_for(&snapshot.current.history, presence.present);
        }
        let mut battle = Battle::resume(snapshot);
        let mut party = Party::new(&mut battle, you, roster, self.profile.delivery);
        party.referee.past = past;
        if !party.is_in_turns {
            let seat = presence.vehicle.filter(|&id| battle.has(id)).map(Seat::Vehicle);
            battle
                .apply(Command::Switch(seat.unwrap_or_else(|| free_seat(&party, &battle, you))))?;
        }
        let transport = self.transport.take().expect("it is joining");
        let code = Code { address: self.address.clone(), secret };
        let mut guest = Guest::new(transport, link, code, self.profile.name.clone());
        guest.hear_all(&mut party, &mut battle, rest);
        party.update(&mut battle, 0.0);
        Ok((battle, Live { party, role: Role::Guest(guest.into()) }))
    }
}

pub(super) fn say_hello(
    transport: &mut dyn Transport,
    link: Link,
    name: &str,
    secret: Option<Secret>,
) {
    let hello = Hello { version: Version::OURS, name: name.into(), secret };
    message::frames([hello]).into_iter().for_each(|frame| transport.send(link, frame));
}

pub(super) fn read_battle(save: &[u8]) -> anyhow::Result<Snapshot> {
    let snapshot = Snapshot::decode(save).context("the host's battle")?;
    ensure!(
        snapshot.current.history.keystates.exact_from() == Tick::START,
        "the host's battle has other rules"
    );
    Ok(snapshot)
}

/// The first of the player's side that nobody else sits in.
fn free_seat(party: &Party, battle: &Battle, me: PlayerId) -> Seat {
    let (scenario, team) = (battle.scenario(), battle.local_player().team);
    let is_taken =
        |id| party.roster.people().any(|it| it.id != me && it.presence.vehicle == Some(id));
    let own = scenario.squad().filter(|&id| scenario.team(id) == team);
    own.filter(|&id| scenario.is_there_at_first(id)).min_by_key(|&id| is_taken(id)).into()
}
