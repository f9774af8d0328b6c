//! Who gets in, and what becomes of their seat when they go.

use std::cmp::Ordering;

use anyhow::{Context, bail, ensure};

use super::Host;
use super::peer::Stage;
use crate::battle::Battle;
use crate::live::message::{
    Hello, MAX_HOST_FRAME_BYTES, MAX_NAME_CHARS, ToGuest, Version, Welcome, plain,
};
use crate::live::party::Party;
use crate::live::roster::{Member, Occupant};
use crate::live::transport::Link;
use crate::sim::RULES;
use crate::timeline::PlayerId;

const HELLO_WITHIN_S: f32 = 5.0;
const ANSWER_WITHIN_S: f32 = 60.0;
const MOST_KNOCKS: usize = 3;

impl Host {
    pub(super) fn greet(
        &mut self,
        party: &mut Party,
        battle: &mut Battle,
        link: Link,
        frame: &[u8],
    ) -> anyhow::Result<()> {
        let theirs: Version = postcard::from_bytes(frame).context("that is no Overdub game")?;
        match (theirs.protocol, theirs.rules).cmp(&(Version::OURS.protocol, Version::OURS.rules)) {
            Ordering::Less => bail!("the host has a newer version of Overdub; update yours"),
            Ordering::Greater => bail!("the host has an older version of Overdub, and must update"),
            Ordering::Equal => {}
        }
        let Hello { name, secret, .. } =
            postcard::from_bytes(frame).context("a message is damaged")?;
        let name = plain(&name, MAX_NAME_CHARS);
        let Some(secret) = secret else {
            ensure!(self.knocks().count() < MOST_KNOCKS, "the host has others to answer first");
            party.feed.say(
                None,
                format!("{} asks to join", if name.is_empty() { "Somebody" } else { &name }),
            );
            self.peers.get_mut(&link).expect("it has spoken").stage = Stage::Knocking(name);
            self.tell(link, ToGuest::Asking);
            return Ok(());
        };
        // A wrong guess ends the connection, and the answer waits for a frame, so its timing tells nothing.
        ensure!(secret == self.secret, "the code is not this game's; ask the host for it again");
        self.admit(party, battle, link, &name)
    }

    pub fn knocks(&self) -> impl Iterator<Item = (Link, &str)> {
        self.peers.iter().filter_map(|(&link, peer)| match &peer.stage {
            Stage::Knocking(name) => Some((link, name.as_str())),
            _ => None,
        })
    }

    pub fn answer_knock(
        &mut self,
        party: &mut Party,
        battle: &mut Battle,
        link: Link,
        lets_in: bool,
    ) {
        let knock = self.knocks().find(|&(knocking, _)| knocking == link);
        let Some(name) = knock.map(|(_, name)| name.to_owned()) else { return };
        if !lets_in {
            self.send_away(party, link, "the host has not let you in".into());
        } else if let Err(why) = self.admit(party, battle, link, &name) {
            self.send_away(party, link, format!("{why:#}"));
        }
    }

    fn admit(
        &mut self,
        party: &mut Party,
        battle: &mut Battle,
        link: Link,
        name: &str,
    ) -> anyhow::Result<()> {
        let key = self.peers[&link].key;
        let own_seat = self.keys.iter().find(|&(_, had)| *had == key).map(|(&id, _)| id);
        let id = own_seat.or_else(|| party.roster.seat_for(battle.scenario(), name));
        let id = id.context("the game is full")?;
        // A player can be back before the host has noticed that they were gone.
        let stale = self.peers.extract_if(.., |_, peer| peer.seat() == Some(id));
        stale.for_each(|(link, _)| self.transport.close(link));

        self.tell(link, ToGuest::Admitted);
        self.flush();
        self.keys.insert(id, key);
        party.roster.seat(Member::new(battle.scenario(), id, name, Occupant::Person));
        party.feed.say(None, format!("{} has joined", party.roster.name(id)));
        self.tell_all(None, &ToGuest::Roster(party.roster.members().into()));
        self.welcome(party, battle, link, id)
    }

    /// Sends the whole battle. All that is sent after it follows on from it.
    pub(super) fn welcome(
        &mut self,
        party: &mut Party,
        battle: &mut Battle,
        link: Link,
        you: PlayerId,
    ) -> anyhow::Result<()> {
        party.make_all_moves(battle);
        party.hurry();
        party.own_acts(battle, 0.0).into_iter().for_each(|act| self.pass_on(party.me, act));
        self.peers.get_mut(&link).expect("it has spoken").stage = Stage::Seated(you);

        let save = party.replica.snapshot(battle).encode(RULES, None, None)?;
        ensure!(save.len() < MAX_HOST_FRAME_BYTES / 2, "the battle is too large to send");
        let (members, past) = (party.roster.members().into(), party.referee.past);
        self.tell(
            link,
            ToGuest::Welcome(Welcome { you, secret: self.secret, members, past, save }),
        );
        Ok(())
    }

    pub(super) fn dismiss_the_silent(&mut self, party: &mut Party, seconds: f32) {
        let mut overdue = Vec::new();
        for (&link, peer) in &mut self.peers {
            peer.pass_time(seconds);
            let patience_s = match peer.stage {
                Stage::Unknown => HELLO_WITHIN_S,
                Stage::Knocking(_) => ANSWER_WITHIN_S,
                Stage::Seated(_) => f32::INFINITY,
            };
            overdue.extend((peer.age_s > patience_s).then_some(link));
        }
        for link in overdue {
            self.send_away(party, link, "the host has not answered".into());
        }
    }

    pub(super) fn send_away(&mut self, party: &mut Party, link: Link, why: String) {
        self.tell(link, ToGuest::Farewell(why));
        self.flush();
        self.drop_peer(party, link);
    }

    pub(super) fn drop_peer(&mut self, party: &mut Party, link: Link) {
        self.transport.close(link);
        let Some(id) = self.peers.remove(&link).and_then(|peer| peer.seat()) else { return };
        party.roster.empty(id);
        party.feed.say(None, format!("{} has left", party.roster.name(id)));
        self.tell_all(None, &ToGuest::Roster(party.roster.members().into()));
    }
}
