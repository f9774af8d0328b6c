//! Who has a seat, and where and when each of them is.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use super::message::{MAX_NAME_CHARS, plain};
use crate::battle::{Battle, RIVAL};
use crate::sim::{Scenario, Team, Tick, UnitId};
use crate::timeline::{PlayerId, RecordId};

pub const MAX_PLAYERS: usize = 4;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Member {
    pub id: PlayerId,
    pub name: String,
    pub team: Team,
    pub occupant: Occupant,
    pub presence: Presence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Occupant {
    Person,
    Rival,
    /// Its player has gone, and can come back.
    Nobody,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Presence {
    pub present: Tick,
    /// The tick that their slider is on, while it is open.
    pub preview: Option<Tick>,
    pub vehicle: Option<UnitId>,
    /// The number of the take that they are recording.
    pub recording: Option<u32>,
    pub won_at: Option<Tick>,
    pub slider_fuel: u32,
    /// Whether others may record over their takes.
    pub gives_leave: bool,
}

#[derive(Default)]
pub struct Roster(Vec<Member>);

impl Presence {
    pub fn of(battle: &Battle, gives_leave: bool) -> Self {
        let (present, thumb) = (battle.present(), battle.playhead().thumb());
        Self {
            present,
            preview: (thumb != present).then_some(thumb),
            vehicle: battle.seat().vehicle(),
            recording: battle.local_player().recording.map(|id| id.number),
            won_at: battle.present_world().won_at(),
            slider_fuel: battle.slider_fuel(),
            gives_leave,
        }
    }

    pub fn thumb(&self) -> Tick {
        self.preview.unwrap_or(self.present)
    }

    pub fn check(&self, scenario: &Scenario) -> anyhow::Result<()> {
        ensure!(
            self.present.max(self.thumb()) <= Tick::LAST
                && self.won_at.is_none_or(|tick| tick < self.present)
                && self.vehicle.is_none_or(|id| scenario.has(id)),
            "a player is in an impossible place"
        );
        Ok(())
    }
}

impl Member {
    pub fn new(scenario: &Scenario, id: PlayerId, name: &str, occupant: Occupant) -> Self {
        let name = match plain(name, MAX_NAME_CHARS) {
            name if name.is_empty() => format!("Player {}", id.0 + 1),
            name => name,
        };
        let presence = Presence { present: scenario.opening, ..Presence::default() };
        Self { id, name, team: team_of(scenario, id), occupant, presence }
    }

    pub fn is_person(&self) -> bool {
        self.occupant == Occupant::Person
    }

    pub fn is_here(&self) -> bool {
        self.occupant != Occupant::Nobody
    }
}

/// In a duel the seats alternate between the sides.
fn team_of(scenario: &Scenario, id: PlayerId) -> Team {
    match scenario.rival {
        Some(_) if id == RIVAL => scenario.player_teams[0].enemy(),
        _ => scenario.player_teams[usize::from(id.0) % scenario.player_teams.len()],
    }
}

/// The seats that people can have. A mission's own rival keeps its own.
fn seats(scenario: &Scenario) -> impl Iterator<Item = PlayerId> {
    let count = if scenario.turn_rules.is_some() { 2 } else { MAX_PLAYERS };
    (0..).map(PlayerId).filter(|&id| id != RIVAL || scenario.rival.is_none()).take(count)
}

impl Roster {
    /// A roster that came from the host.
    pub fn checked(
        mut members: Vec<Member>,
        scenario: &Scenario,
        me: PlayerId,
    ) -> anyhow::Result<Self> {
        let has_a_seat = |it: &Member| {
            (it.id == RIVAL || seats(scenario).any(|id| id == it.id))
                && it.team == team_of(scenario, it.id)
        };
        ensure!(
            members.is_sorted_by(|a, b| a.id < b.id)
                && members.iter().all(has_a_seat)
                && members.iter().any(|it| it.id == me)
                && seats(scenario).any(|id| id == me),
            "the list of players is impossible"
        );
        for member in &mut members {
            member.presence.check(scenario)?;
            member.name = plain(&member.name, MAX_NAME_CHARS);
        }
        Ok(Self(members))
    }

    pub fn members(&self) -> &[Member] {
        &self.0
    }

    pub fn people(&self) -> impl Iterator<Item = &Member> {
        self.0.iter().filter(|member| member.is_person())
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.0.iter().find(|member| member.id == id)
    }

    pub fn member_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        self.0.iter_mut().find(|member| member.id == id)
    }

    pub fn name(&self, id: PlayerId) -> &str {
        self.member(id).map_or("Somebody", |member| &member.name)
    }

    /// Whether a take is still being recorded.
    pub fn is_open(&self, id: RecordId) -> bool {
        self.member(id.author).is_some_and(|it| it.presence.recording == Some(id.number))
    }

    /// Takes from before the battle went live may have no author in it, and are anyone's.
    pub fn guards_takes(&self, author: PlayerId) -> bool {
        self.member(author).is_some_and(|it| !it.presence.gives_leave)
    }

    /// The seat that a player of this name has left, or else one that nobody has had, or else any
    /// that is empty.
    pub fn seat_for(&self, scenario: &Scenario, name: &str) -> Option<PlayerId> {
        let rank = |id| match self.member(id) {
            Some(it) if it.is_person() => None,
            Some(it) if it.name == Member::new(scenario, id, name, it.occupant).name => Some(0),
            Some(it) if it.occupant == Occupant::Nobody => Some(2),
            _ => Some(1),
        };
        seats(scenario).filter_map(|id| Some((rank(id)?, id))).min().map(|(_, id)| id)
    }

    /// Whoever takes a seat takes its moment and its fuel too.
    pub fn seat(&mut self, member: Member) {
        match self.member_mut(member.id) {
            Some(old) => *old = Member { presence: old.presence, ..member },
            None => self.0.push(member),
        }
        self.0.sort_by_key(|member| member.id);
    }

    pub fn empty(&mut self, id: PlayerId) {
        if let Some(member) = self.member_mut(id) {
            member.occupant = Occupant::Nobody;
            member.presence =
                Presence { recording: None, preview: None, won_at: None, ..member.presence };
        }
    }

    pub fn empty_all_but(&mut self, me: PlayerId) {
        let others: Vec<_> = self.0.iter().map(|it| it.id).filter(|&id| id != me).collect();
        others.into_iter().for_each(|id| self.empty(id));
    }
}
