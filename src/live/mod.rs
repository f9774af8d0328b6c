//! One battle on several machines. `docs/live.md` describes it.
//!
//! Only records travel, and each has one author, so they give the same history in whatever order
//! they arrive. The `host` checks each and passes it on, and a `guest` talks only to the host. Both
//! keep a `party`: who is there, and a `replica` that joins the `ledger` of records to the battle.
//! Nothing here waits, and only `network` touches a socket.

mod audit;
mod code;
mod feed;
mod guest;
mod host;
mod joining;
mod ledger;
mod lookahead;
pub mod message;
pub mod network;
mod party;
mod referee;
mod replica;
mod roster;
mod stand_in;
#[cfg(test)]
pub mod tests;
mod transport;

pub use audit::Difference;
pub use code::{Address, Code, Secret};
pub use feed::{Feed, Mark, Told};
pub use joining::Joining;
pub use message::{MAX_CHAT_CHARS, MAX_NAME_CHARS};
pub use referee::make_duel_live;
pub use replica::Delivery;
pub use roster::Member;
pub use transport::{Link, Reach, Relay};

use guest::Guest;
use host::Host;
use message::Act;
use party::Party;
use transport::Transport;

use crate::battle::{Battle, Decision, Standing, TurnMove};
use crate::sim::{Difficulty, Scenario, Tick};
use crate::timeline::PlayerId;

pub struct Live {
    party: Party,
    role: Role,
}

enum Role {
    Host(Box<Host>),
    Guest(Box<Guest>),
}

/// What a player brings to a live battle.
#[derive(Clone)]
pub struct Profile {
    /// If it is empty, the host gives them a number.
    pub name: String,
    pub delivery: Delivery,
}

impl Profile {
    /// How this player's game is listed on the local network.
    pub fn listing(&self, scenario: &Scenario) -> String {
        match self.name.trim() {
            "" => scenario.title.clone(),
            name => format!("{name}: {}", scenario.title),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Status {
    /// The host does not yet know its address.
    Opening,
    Connected,
    Rejoining,
    /// For good, with the reason. The battle is still whole.
    Lost(String),
}

impl Live {
    /// `rival` fills the red seat of a live duel while nobody has it.
    pub fn host(
        battle: &mut Battle,
        profile: &Profile,
        transport: Box<dyn Transport>,
        rival: Option<Difficulty>,
    ) -> anyhow::Result<Self> {
        let party = Party::founded(battle, profile)?;
        Ok(Self { role: Role::Host(Host::new(transport, battle, rival)?.into()), party })
    }

    /// Takes the place of a host who has gone. The others' seats wait for them.
    pub fn host_on(
        &mut self,
        battle: &Battle,
        transport: Box<dyn Transport>,
    ) -> anyhow::Result<()> {
        self.role = Role::Host(Host::new(transport, battle, None)?.into());
        self.party.roster.empty_all_but(self.party.me);
        Ok(())
    }

    /// Call this every frame. It sends what the player has done, and applies what the others have.
    pub fn update(&mut self, battle: &mut Battle, seconds: f32) {
        match &mut self.role {
            Role::Host(host) => host.update(&mut self.party, battle, seconds),
            Role::Guest(guest) => guest.update(&mut self.party, battle, seconds),
        }
        self.party.update(battle, seconds);
    }

    /// Sends all that is unsent. [`Self::is_synced`] then says when the host has answered.
    pub fn begin_sync(&mut self, battle: &mut Battle) {
        self.party.hurry();
        if let Role::Guest(guest) = &mut self.role {
            guest.begin_sync();
        }
        self.update(battle, 0.0);
    }

    pub fn is_synced(&self) -> bool {
        let is_answered = !matches!(&self.role, Role::Guest(guest) if guest.is_syncing());
        is_answered && self.party.replica.is_shown() && self.party.moves.is_empty()
    }

    /// Sends the last of the player's records, and leaves them the battle with all that has come.
    pub fn leave(mut self, battle: &mut Battle) {
        self.party.replica.delivery = Delivery::AtOnce;
        self.begin_sync(battle);
        self.party.replica.finish(battle, &self.party.roster);
        if let Role::Host(host) = &mut self.role {
            host.close();
        }
        battle.go_solo();
    }

    pub fn status(&self) -> Status {
        match &self.role {
            Role::Host(host) => host.status(),
            Role::Guest(guest) => guest.status(),
        }
    }

    pub fn code(&self) -> Option<&Code> {
        match &self.role {
            Role::Host(host) => host.code(),
            Role::Guest(guest) => Some(guest.code()),
        }
    }

    pub fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    pub fn me(&self) -> PlayerId {
        self.party.me
    }

    /// Everyone who has a seat, whether or not they are connected.
    pub fn members(&self) -> &[Member] {
        self.party.roster.members()
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.party.roster.member(id)
    }

    /// The other people who are connected.
    pub fn friends(&self) -> impl Iterator<Item = &Member> {
        self.party.roster.people().filter(|member| member.id != self.party.me)
    }

    pub fn feed(&self) -> &Feed {
        &self.party.feed
    }

    pub fn say(&mut self, line: &str) {
        self.party.act(Act::Chat(message::plain(line, MAX_CHAT_CHARS)));
    }

    pub fn mark(&mut self, mark: Mark) {
        self.party.act(Act::Mark(mark));
    }

    /// Whether the others may record over this player's takes.
    pub fn give_leave(&mut self, gives: bool) {
        self.party.gives_leave = gives;
    }

    /// Those who have no code and are asking to be let in, with their names.
    pub fn knocks(&self) -> Vec<(Link, &str)> {
        match &self.role {
            Role::Host(host) => host.knocks().collect(),
            Role::Guest(_) => Vec::new(),
        }
    }

    pub fn answer_knock(&mut self, battle: &mut Battle, link: Link, lets_in: bool) {
        if let Role::Host(host) = &mut self.role {
            host.answer_knock(&mut self.party, battle, link, lets_in);
        }
    }

    /// The host gives leave for a player who has gone.
    pub fn free_takes_of(&mut self, id: PlayerId) {
        if let Role::Host(host) = &mut self.role {
            host.free_takes_of(&mut self.party, id);
        }
    }

    /// In turns, the moves of the other player that are still to be watched.
    pub fn moves_waiting(&self) -> usize {
        self.party.moves.len()
    }

    /// Makes the next of them, and returns it.
    pub fn make_next_move(&mut self, battle: &mut Battle) -> Option<TurnMove> {
        self.party.make_next_move(battle)
    }

    /// A win that has come to stand since the last call.
    pub fn take_new_win(&mut self) -> Option<Tick> {
        self.party.referee.take_new_win()
    }

    /// How a live duel ends, as things stand.
    pub fn standing(&self) -> Option<&Standing> {
        self.party.referee.standing()
    }

    /// Who has won a live duel, once all of it has set.
    pub fn decision(&self) -> Option<Decision> {
        self.party.referee.decision()
    }

    /// A difference from the host that has been found since the last call.
    pub fn take_difference(&mut self) -> Option<Difference> {
        let Role::Guest(guest) = &mut self.role else { return None };
        guest.take_difference()
    }
}
