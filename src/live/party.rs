//! What a host and a guest both keep, and both do with an act of another player's.

use std::collections::VecDeque;
use std::sync::Arc;

use anyhow::{Context, ensure};

use super::Profile;
use super::feed::Feed;
use super::message::{Act, MAX_CHAT_CHARS, plain};
use super::referee::Referee;
use super::replica::{Delivery, Replica};
use super::roster::{Member, Occupant, Presence, Roster};
use crate::battle::{Battle, TurnMove};
use crate::sim::{TICKS_PER_SECOND, Tick};
use crate::timeline::PlayerId;

const SEND_EVERY_S: f32 = 0.1;
/// A take that is still growing claims its vehicle this far ahead, which is more than any lag.
const CLAIM_AHEAD_TICKS: u32 = TICKS_PER_SECOND;
/// This is several of the longest turns.
const MAX_MOVES_WAITING: usize = 30_000;
const FURTHEST_MARK_M: f32 = 1e6;

pub struct Party {
    pub me: PlayerId,
    pub roster: Roster,
    pub replica: Replica,
    pub referee: Referee,
    pub feed: Feed,
    pub gives_leave: bool,
    pub is_in_turns: bool,
    /// In turns, the other player's moves that are still to be made here.
    pub moves: VecDeque<TurnMove>,
    /// Whether one of them was refused, so that the two battles have parted.
    pub has_parted: bool,
    outbox: Outbox,
}

#[derive(Default)]
struct Outbox {
    acts: Vec<Act>,
    wait_s: f32,
    sent: Option<Presence>,
}

impl Party {
    pub fn new(battle: &mut Battle, me: PlayerId, roster: Roster, delivery: Delivery) -> Self {
        let member = roster.member(me).expect("the player has a seat");
        battle.go_live(me, member.team);
        Self {
            me,
            gives_leave: member.presence.gives_leave,
            roster,
            replica: Replica::new(me, &battle.history().tracks, delivery),
            referee: Referee::new(battle.scenario()),
            feed: Feed::default(),
            is_in_turns: battle.live().is_none(),
            moves: VecDeque::new(),
            has_parted: false,
            outbox: Outbox::default(),
        }
    }

    /// A party of one. The battle earns no medals from now on, and a guest takes the rival's turns.
    pub fn founded(battle: &mut Battle, profile: &Profile) -> anyhow::Result<Self> {
        ensure!(
            battle.history().keystates.exact_from() == Tick::START,
            "this battle was played under older rules; start it again to host it"
        );
        let mut snapshot = battle.snapshot();
        let scenario = Arc::make_mut(&mut snapshot.current.history.scenario);
        scenario.campaign_slot = None;
        scenario.rival.take_if(|rival| rival.rounds == 0);
        *battle = Battle::resume(snapshot);

        let (me, mut roster) = (PlayerId::default(), Roster::default());
        roster.seat(Member::new(battle.scenario(), me, &profile.name, Occupant::Person));
        Ok(Self::new(battle, me, roster, profile.delivery))
    }

    /// Says or marks something, here and for the others.
    pub fn act(&mut self, act: Act) {
        self.tell(self.me, &act);
        self.outbox.acts.push(act);
    }

    /// Makes the next call to [`Self::own_acts`] leave nothing unsent.
    pub fn hurry(&mut self) {
        self.outbox.wait_s = 0.0;
    }

    /// A host that has only just been met knows nothing of the player.
    pub fn forget_sent(&mut self) {
        self.outbox = Outbox::default();
    }

    /// What the player has done, if it is time to send it. The end of a take is sent at once.
    pub fn own_acts(&mut self, battle: &mut Battle, seconds: f32) -> Vec<Act> {
        let mut presence = Presence::of(battle, self.gives_leave);
        let outbox = &mut self.outbox;
        // In turns the screen follows whoever has the turn.
        if battle.is_remote_turn() {
            presence =
                outbox.sent.map_or(Presence::default(), |it| Presence { recording: None, ..it });
        }
        outbox.wait_s -= seconds;
        if outbox.wait_s > 0.0 && outbox.sent.is_some_and(|it| it.recording == presence.recording) {
            return Vec::new();
        }
        outbox.wait_s = SEND_EVERY_S;
        let mut acts: Vec<_> = match battle.live() {
            Some(_) => self.replica.own_changes(battle).into_iter().map(Act::Change).collect(),
            None => battle.take_unsent_moves().into_iter().map(Act::Move).collect(),
        };
        if outbox.sent.replace(presence) != Some(presence) {
            acts.push(Act::Presence(presence));
        }
        acts.append(&mut outbox.acts);
        if let Some(member) = self.roster.member_mut(self.me) {
            member.presence = presence;
        }
        acts
    }

    /// Checks another player's act as a save is checked, and takes it in.
    pub fn hear(&mut self, battle: &mut Battle, by: PlayerId, act: &Act) -> anyhow::Result<()> {
        let member = self.roster.member_mut(by).filter(|it| it.id != self.me);
        let member = member.context("an act is by nobody")?;
        match act {
            Act::Change(change) => {
                ensure!(change.id().author == by, "a record is in another player's name");
                ensure!(!self.is_in_turns, "a battle in turns takes only moves");
                let result = self.replica.ledger.result_of(change, battle.scenario())?;
                self.replica.enter(battle, change, result);
            }
            Act::Move(made) => {
                ensure!(self.is_in_turns, "only a battle in turns takes moves");
                ensure!(self.moves.len() < MAX_MOVES_WAITING, "there are too many moves");
                self.moves.push_back(*made);
            }
            Act::Presence(presence) => {
                presence.check(battle.scenario())?;
                member.presence = *presence;
            }
            Act::Mark(mark) => ensure!(
                mark.tick <= Tick::LAST && mark.at.length() <= FURTHEST_MARK_M,
                "a mark is in an impossible place"
            ),
            Act::Chat(_) => {}
        }
        self.tell(by, act);
        Ok(())
    }

    fn tell(&mut self, by: PlayerId, act: &Act) {
        match act {
            Act::Chat(line) => self.feed.say(Some(by), plain(line, MAX_CHAT_CHARS)),
            Act::Mark(mark) => self.feed.mark(by, *mark),
            Act::Change(_) | Act::Move(_) | Act::Presence(_) => {}
        }
    }

    pub fn make_next_move(&mut self, battle: &mut Battle) -> Option<TurnMove> {
        let made = self.moves.pop_front()?;
        if battle.make_remote_move(made).is_err() {
            self.moves.clear();
            self.has_parted = true;
            return None;
        }
        Some(made)
    }

    pub fn make_all_moves(&mut self, battle: &mut Battle) {
        while self.make_next_move(battle).is_some() {}
    }

    pub fn update(&mut self, battle: &mut Battle, seconds: f32) {
        self.feed.pass_time(seconds);
        if self.is_in_turns {
            if self.replica.delivery == Delivery::AtOnce {
                self.make_all_moves(battle);
            }
            return;
        }
        for wave in self.replica.show(battle, &self.roster, seconds) {
            self.feed.announce(wave);
        }
        self.referee.update(battle, &self.roster, self.replica.is_shown(), seconds);
        self.limit_the_player(battle);
    }

    fn limit_the_player(&self, battle: &mut Battle) {
        let Some(mode) = battle.live_mut() else { return };
        let (ledger, roster) = (&self.replica.ledger, &self.roster);
        let guarded = ledger
            .records()
            .filter(|(id, _)| id.author != self.me && roster.guards_takes(id.author));
        let is_smooth = self.replica.delivery == Delivery::Smooth;
        let claims = guarded.filter_map(|(id, record)| {
            let take = record.take()?;
            let ahead = if is_smooth && roster.is_open(id) { CLAIM_AHEAD_TICKS } else { 0 };
            Some((take.unit, take.start..take.span().end + ahead))
        });
        mode.claims = claims.collect();
        mode.furthest = roster.people().map(|it| it.presence.present).max().unwrap_or_default();
        mode.next_number = mode.next_number.max(ledger.next_number());
        mode.past = self.referee.past;
        mode.is_win_open = self.referee.is_win_open();
    }
}
