//! The host: it lets players in, checks all that they send, and passes it on.

mod admission;
mod peer;

use std::collections::BTreeMap;

use anyhow::{anyhow, ensure};
use peer::{Peer, Stage};

use super::Status;
use super::audit::Check;
use super::code::{Address, Code, Key, Secret};
use super::message::{self, Act, Change, ToGuest, ToHost};
use super::party::Party;
use super::stand_in::StandIn;
use super::transport::{Link, NetworkEvent, Transport};
use crate::battle::Battle;
use crate::sim::Difficulty;
use crate::timeline::PlayerId;

const CHECK_EVERY_S: f32 = 2.0;
/// No flood of messages can keep a frame from ending.
const MOST_EVENTS_A_FRAME: usize = 256;

pub struct Host {
    transport: Box<dyn Transport>,
    secret: Secret,
    /// `None` until the network has opened, and an error if it cannot.
    code: Option<Result<Code, String>>,
    peers: BTreeMap<Link, Peer>,
    /// The machine that last had each seat, so that it gets the same one back.
    keys: BTreeMap<PlayerId, Key>,
    stand_in: Option<StandIn>,
    until_check_s: f32,
}

impl Host {
    pub fn new(
        transport: Box<dyn Transport>,
        battle: &Battle,
        rival: Option<Difficulty>,
    ) -> anyhow::Result<Self> {
        let mut secret = Secret::default();
        getrandom::fill(&mut secret).map_err(|why| anyhow!("no code can be made: {why}"))?;
        let scenario = battle.scenario();
        let fills_a_seat = rival.filter(|_| scenario.is_duel() && scenario.turn_rules.is_none());
        Ok(Self {
            transport,
            secret,
            code: None,
            peers: BTreeMap::new(),
            keys: BTreeMap::new(),
            stand_in: scenario.rival.map(|it| it.level).or(fills_a_seat).map(StandIn::new),
            until_check_s: CHECK_EVERY_S,
        })
    }

    pub fn status(&self) -> Status {
        match &self.code {
            None => Status::Opening,
            Some(Ok(_)) => Status::Connected,
            Some(Err(why)) => Status::Lost(why.clone()),
        }
    }

    pub fn code(&self) -> Option<&Code> {
        self.code.as_ref()?.as_ref().ok()
    }

    pub fn update(&mut self, party: &mut Party, battle: &mut Battle, seconds: f32) {
        for act in party.own_acts(battle, seconds) {
            self.pass_on(party.me, act);
        }
        for _ in 0..MOST_EVENTS_A_FRAME {
            match self.transport.poll() {
                None => break,
                Some(NetworkEvent::Listening(address)) => self.listen_at(address),
                Some(NetworkEvent::Failed(why)) => self.code = Some(Err(why)),
                Some(NetworkEvent::Opened(link, key)) => {
                    _ = self.peers.insert(link, Peer::new(key))
                }
                Some(NetworkEvent::Closed(link)) => self.drop_peer(party, link),
                Some(NetworkEvent::Frame(link, frame)) => {
                    if let Err(why) = self.read(party, battle, link, &frame) {
                        self.send_away(party, link, format!("{why:#}"));
                    }
                }
            }
        }
        self.let_the_rival_play(party, battle, seconds);
        self.run_the_clock(party, battle, seconds);
        self.check_guests(party, battle, seconds);
        self.dismiss_the_silent(party, seconds);
        self.flush();
    }

    fn listen_at(&mut self, address: Address) {
        self.code = Some(Ok(Code { address, secret: self.secret }));
    }

    fn read(
        &mut self,
        party: &mut Party,
        battle: &mut Battle,
        link: Link,
        frame: &[u8],
    ) -> anyhow::Result<()> {
        let id = match self.peers.get(&link).map(|peer| &peer.stage) {
            Some(Stage::Unknown) => return self.greet(party, battle, link, frame),
            Some(Stage::Knocking(_)) | None => return Ok(()),
            Some(&Stage::Seated(id)) => id,
        };
        for message in message::read(frame)? {
            let peer = self.peers.get_mut(&link).expect("it is seated");
            match message {
                ToHost::Sync(number) => {
                    party.hurry();
                    party
                        .own_acts(battle, 0.0)
                        .into_iter()
                        .for_each(|act| self.pass_on(party.me, act));
                    self.tell(link, ToGuest::Synced(number));
                }
                ToHost::Differs => {
                    ensure!(peer.repairs.take(), "the two battles keep on differing");
                    self.welcome(party, battle, link, id)?;
                }
                ToHost::Act(Act::Chat(_) | Act::Mark(_)) if !peer.remarks.take() => {}
                ToHost::Act(Act::Change(change)) if !party.is_in_turns => {
                    ensure!(change.id().author == id, "a record is in another player's name");
                    if let Err(why) = self.take_change(party, battle, &change) {
                        self.refuse(party, battle, link, &change, &why)?;
                    }
                }
                ToHost::Act(act) => {
                    party.hear(battle, id, &act)?;
                    self.pass_on(id, act);
                }
            }
        }
        Ok(())
    }

    fn take_change(
        &mut self,
        party: &mut Party,
        battle: &mut Battle,
        change: &Change,
    ) -> anyhow::Result<()> {
        let (ledger, scenario) = (&party.replica.ledger, battle.scenario());
        let result = ledger.result_of(change, scenario)?;
        let past = party.referee.past_with_slack();
        ledger.permit((change, result.as_ref()), scenario, &party.roster, past)?;
        party.replica.enter(battle, change, result);
        self.pass_on(change.id().author, Act::Change(change.clone()));
        Ok(())
    }

    /// An honest player can lose a race for a vehicle, or against the setting past.
    fn refuse(
        &mut self,
        party: &Party,
        battle: &Battle,
        link: Link,
        change: &Change,
        why: &anyhow::Error,
    ) -> anyhow::Result<()> {
        let peer = self.peers.get_mut(&link).expect("it is seated");
        ensure!(peer.refusals.take(), "too many records were refused: {why:#}");
        let kept = party.replica.ledger.kept(change, battle.editions());
        self.tell(link, ToGuest::Refused { id: change.id(), why: format!("{why:#}"), kept });
        Ok(())
    }

    fn let_the_rival_play(&mut self, party: &mut Party, battle: &mut Battle, seconds: f32) {
        let Some(stand_in) = &mut self.stand_in else { return };
        let has_sat_down = stand_in.take_empty_seat(party, battle);
        let changes = stand_in.update(party, battle, seconds);
        if has_sat_down {
            self.tell_all(None, &ToGuest::Roster(party.roster.members().into()));
        }
        for change in changes {
            if self.take_change(party, battle, &change).is_err() {
                // Its take has set meanwhile, and it will think again.
                break;
            }
        }
    }

    fn run_the_clock(&mut self, party: &mut Party, battle: &Battle, seconds: f32) {
        let before = party.referee.past;
        party.referee.run_the_clock(battle.scenario(), &party.roster, seconds);
        if party.referee.past != before {
            self.tell_all(None, &ToGuest::Past(party.referee.past));
        }
    }

    fn check_guests(&mut self, party: &mut Party, battle: &mut Battle, seconds: f32) {
        if std::mem::take(&mut party.has_parted) {
            for link in self.peers.keys().copied().collect::<Vec<_>>() {
                self.send_away(party, link, "a move was against the rules".into());
            }
        }
        self.until_check_s -= seconds;
        if self.until_check_s > 0.0 {
            return;
        }
        self.until_check_s = CHECK_EVERY_S;
        party.hurry();
        party.own_acts(battle, 0.0).into_iter().for_each(|act| self.pass_on(party.me, act));
        for peer in self.peers.values_mut() {
            let check = peer.seat().and_then(|id| Check::for_guest(party, battle, id));
            peer.outbox.extend(check.map(ToGuest::Check));
        }
    }

    pub fn free_takes_of(&mut self, party: &mut Party, id: PlayerId) {
        if let Some(member) = party.roster.member_mut(id).filter(|it| !it.is_here()) {
            member.presence.gives_leave = true;
            self.tell_all(None, &ToGuest::Roster(party.roster.members().into()));
        }
    }

    fn pass_on(&mut self, by: PlayerId, act: Act) {
        self.tell_all(Some(by), &ToGuest::Act(by, act));
    }

    fn tell_all(&mut self, but: Option<PlayerId>, message: &ToGuest) {
        let is_told = |peer: &&mut Peer| peer.seat().is_some() && peer.seat() != but;
        self.peers.values_mut().filter(is_told).for_each(|it| it.outbox.push(message.clone()));
    }

    fn tell(&mut self, link: Link, message: ToGuest) {
        if let Some(peer) = self.peers.get_mut(&link) {
            peer.outbox.push(message);
        }
    }

    fn flush(&mut self) {
        for (&link, peer) in &mut self.peers {
            for frame in message::frames(peer.outbox.drain(..)) {
                self.transport.send(link, frame);
            }
        }
    }

    pub fn close(&mut self) {
        let farewell = ToGuest::Farewell("the host has left".into());
        self.peers.values_mut().for_each(|peer| peer.outbox.push(farewell.clone()));
        self.flush();
    }
}
