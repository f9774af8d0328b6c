//! A guest who is in the battle. If the connection drops, the player flies on while it dials again.

use anyhow::{bail, ensure};

use super::Status;
use super::audit::Difference;
use super::code::Code;
use super::joining::{read_battle, say_hello};
use super::message::{self, Kept, MAX_CHAT_CHARS, ToGuest, ToHost, Welcome, plain};
use super::party::Party;
use super::roster::Roster;
use super::transport::{Link, NetworkEvent, Transport};
use crate::battle::Battle;
use crate::files::text::capitalised;
use crate::sim::Tick;
use crate::timeline::{Record, RecordId};

/// How often it fails to reach the host before it gives up.
const MOST_REDIALS: u32 = 3;

pub struct Guest {
    transport: Box<dyn Transport>,
    code: Code,
    name: String,
    connection: Connection,
    outbox: Vec<ToHost>,
    /// The number of the last sync that was asked for, and of the last that was answered.
    syncs: [u32; 2],
    difference: Option<Difference>,
}

enum Connection {
    Up(Link),
    /// A welcome is on its way, and nothing is sent until it has come.
    Repairing(Link),
    Redialling {
        failures: u32,
    },
    Lost(String),
}

impl Guest {
    pub fn new(transport: Box<dyn Transport>, link: Link, code: Code, name: String) -> Self {
        let connection = Connection::Up(link);
        Self {
            transport,
            code,
            name,
            connection,
            outbox: Vec::new(),
            syncs: [0; 2],
            difference: None,
        }
    }

    pub fn code(&self) -> &Code {
        &self.code
    }

    pub fn status(&self) -> Status {
        match &self.connection {
            Connection::Up(_) | Connection::Repairing(_) => Status::Connected,
            Connection::Redialling { .. } => Status::Rejoining,
            Connection::Lost(why) => Status::Lost(why.clone()),
        }
    }

    pub fn begin_sync(&mut self) {
        self.syncs[0] += 1;
        self.outbox.push(ToHost::Sync(self.syncs[0]));
    }

    pub fn is_syncing(&self) -> bool {
        self.syncs[0] != self.syncs[1] || !matches!(self.connection, Connection::Up(_))
    }

    pub fn take_difference(&mut self) -> Option<Difference> {
        self.difference.take()
    }

    pub fn update(&mut self, party: &mut Party, battle: &mut Battle, seconds: f32) {
        while !matches!(self.connection, Connection::Lost(_))
            && let Some(event) = self.transport.poll()
        {
            match event {
                NetworkEvent::Listening(_) => {}
                NetworkEvent::Opened(link, _) => {
                    say_hello(&mut *self.transport, link, &self.name, Some(self.code.secret));
                    self.connection = Connection::Repairing(link);
                }
                NetworkEvent::Closed(_) => self.redial(party, 0),
                NetworkEvent::Failed(_) => {
                    let Connection::Redialling { failures } = self.connection else { continue };
                    self.redial(party, failures + 1);
                }
                NetworkEvent::Frame(_, frame) => match message::read(&frame) {
                    Ok(messages) => self.hear_all(party, battle, messages.into_iter()),
                    Err(why) => self.give_up(party, format!("{why:#}")),
                },
            }
        }
        if std::mem::take(&mut party.has_parted) {
            self.ask_for_repair();
        }
        // With no link this still keeps the player's own take exact. A welcome resets the ledger.
        let acts = party.own_acts(battle, seconds).into_iter().map(ToHost::Act);
        if let Connection::Up(link) = self.connection {
            for frame in message::frames(acts.chain(self.outbox.drain(..))) {
                self.transport.send(link, frame);
            }
        }
    }

    fn redial(&mut self, party: &mut Party, failures: u32) {
        if failures == MOST_REDIALS {
            return self.give_up(party, "the host cannot be reached".into());
        }
        self.connection = Connection::Redialling { failures };
        self.transport.dial(&self.code.address);
    }

    fn give_up(&mut self, party: &mut Party, why: String) {
        if let Connection::Up(link) | Connection::Repairing(link) = self.connection {
            self.transport.close(link);
        }
        party.roster.empty_all_but(party.me);
        self.connection = Connection::Lost(why);
    }

    fn ask_for_repair(&mut self) {
        if let Connection::Up(link) = self.connection {
            message::frames([ToHost::Differs])
                .into_iter()
                .for_each(|it| self.transport.send(link, it));
            self.connection = Connection::Repairing(link);
        }
    }

    pub fn hear_all(
        &mut self,
        party: &mut Party,
        battle: &mut Battle,
        mut messages: impl Iterator<Item = ToGuest>,
    ) {
        if let Err(why) = messages.try_for_each(|message| self.hear(party, battle, message)) {
            self.give_up(party, format!("{why:#}"));
        }
    }

    fn hear(
        &mut self,
        party: &mut Party,
        battle: &mut Battle,
        message: ToGuest,
    ) -> anyhow::Result<()> {
        match (message, &self.connection) {
            (ToGuest::Farewell(why), _) => bail!(plain(&why, MAX_CHAT_CHARS)),
            (ToGuest::Welcome(welcome), &Connection::Repairing(link)) => {
                start_again(party, battle, welcome)?;
                self.connection = Connection::Up(link);
                self.outbox.clear();
                if self.is_syncing() {
                    self.begin_sync();
                }
            }
            // The welcome that follows includes it.
            (_, Connection::Repairing(_)) => {}
            (ToGuest::Welcome(_) | ToGuest::Asking | ToGuest::Admitted, _) => {
                bail!("the host spoke out of turn")
            }
            (ToGuest::Roster(members), _) => {
                let roster = Roster::checked(members, battle.scenario(), party.me)?;
                for member in roster.members() {
                    if party
                        .roster
                        .member(member.id)
                        .is_none_or(|it| it.occupant != member.occupant)
                    {
                        let verb = if member.is_here() { "joined" } else { "left" };
                        party.feed.say(None, format!("{} has {verb}", member.name));
                    }
                }
                party.roster = roster;
            }
            (ToGuest::Act(by, act), _) => party.hear(battle, by, &act)?,
            (ToGuest::Refused { id, why, kept }, _) => {
                if take_back(party, battle, id, kept)? {
                    party.feed.say(None, capitalised(&plain(&why, MAX_CHAT_CHARS)));
                }
            }
            (ToGuest::Past(past), _) => {
                ensure!(past.set_until() <= Tick::LAST, "the past is impossible");
                party.referee.past = past;
            }
            (ToGuest::Check(check), _) => {
                if let Some(difference) = check.difference(party, battle) {
                    self.difference = Some(difference);
                    self.ask_for_repair();
                }
            }
            (ToGuest::Synced(number), _) => self.syncs[1] = number,
        }
        Ok(())
    }
}

fn start_again(party: &mut Party, battle: &mut Battle, welcome: Welcome) -> anyhow::Result<()> {
    let snapshot = read_battle(&welcome.save)?;
    let [theirs, ours] = [&**snapshot.scenario(), battle.scenario()].map(rmp_serde::to_vec_named);
    ensure!(theirs? == ours?, "the host is in another battle");
    ensure!(welcome.you == party.me, "another player has taken your seat");
    party.roster = Roster::checked(welcome.members, battle.scenario(), party.me)?;
    party.referee.past = welcome.past;
    party.forget_sent();
    if party.is_in_turns {
        let team = battle.player(party.me).team;
        party.moves.clear();
        *battle = Battle::resume(snapshot);
        battle.go_live(party.me, team);
        return Ok(());
    }
    for (edition, examples) in snapshot.editions.into_iter().enumerate() {
        battle.keep_edition(edition, examples);
    }
    party.replica.restart(battle, snapshot.current.history);
    Ok(())
}

/// Makes one of the player's records what the host has of it. Returns whether that changed it.
fn take_back(
    party: &mut Party,
    battle: &mut Battle,
    id: RecordId,
    kept: Kept,
) -> anyhow::Result<bool> {
    ensure!(id.author == party.me && !party.is_in_turns, "a refusal is for another player");
    let own = battle.history().tracks.record(id);
    let record = match (kept, own) {
        (Kept::Nothing, Some(_)) => None,
        (Kept::Until(end), Some(Record::Take(take)))
            if take.span().contains(&end) && end > take.start =>
        {
            Some(Record::Take(take.until(end).into()))
        }
        (Kept::Whole(changes), _) => {
            ensure!(id.number < party.replica.ledger.next_number(), "a refusal is for no record");
            party.replica.ledger.set(id, None);
            for change in &changes {
                ensure!(change.id() == id, "a refusal is for another record");
                let result = party.replica.ledger.result_of(change, battle.scenario())?;
                party.replica.enter(battle, change, result);
            }
            party.replica.ledger.record(id).cloned()
        }
        _ => return Ok(false),
    };
    party.replica.correct(battle, id, record);
    Ok(true)
}
