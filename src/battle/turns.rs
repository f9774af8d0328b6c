//! Two players who take turns: whose turn it is, what it permits, and who has won.
//!
//! All that is stored is how the battle ended before the first turn and after each. Whose turn it is
//! and whether a take is running follow from that and the list of takes.

use std::cmp::Ordering;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::turn_moves::Connected;
use super::{Command, Player, Seat};
use crate::sim::{Outcome, Progress, Scenario, Team, Tick, TurnRules, UnitId, World};
use crate::timeline::{History, PlayerId, Playhead, StoredTake};

#[derive(Clone)]
pub struct TurnMode {
    pub rules: TurnRules,
    contest: Contest,
    /// When the battle ends.
    pub end: Tick,
    /// The standing before the first turn, and after each turn.
    pub standings: Vec<Standing>,
    /// The player whose take is over, while what it changed is played out to the battle's end.
    pub ending: Option<PlayerId>,
    /// `None` if both players are at this machine.
    pub connected: Option<Connected>,
}

#[derive(Clone, Copy)]
enum Contest {
    /// Each player has a team, and the control points decide.
    Duel([Team; 2]),
    /// Both play for one team, and the objectives decide.
    Together(Team),
}

/// How the battle ends, as things stand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    /// How many takes had been made. Later takes belong to the next turn.
    pub takes: usize,
    pub points: Vec<Option<Team>>,
    pub objectives: Vec<Progress>,
    pub outcome: Option<(Outcome, Tick)>,
    /// What is left of blue's vehicles and of red's.
    #[serde(default)]
    pub health: [u32; 2],
}

/// What a player is called.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    /// In a duel, a player is named for their team.
    Side(Team),
    /// Partners on one team are numbered from 1.
    Partner(u8, Team),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    Choosing,
    /// The turn's take has begun.
    Running,
    Decided(Decision),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Decision {
    Winner(Team),
    Draw,
    Shared(Outcome),
}

/// What the rules of turns forbid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TurnRefusal {
    #[error("only a battle for two has turns")]
    NoTurns,
    #[error("it is the other player's turn")]
    NotYourTurn,
    #[error("with two players only takes change history: no orders, lessons, redo or branches")]
    OnlyTakes,
    #[error("a turn is one take, and yours is running")]
    Running,
    #[error("only a take that is still running can be undone")]
    TakeIsFinal,
    #[error("that vehicle is not yours to record")]
    NotYours,
    #[error("the battle ends at {0}")]
    PastTheEnd(Tick),
    #[error("the last turn has been played")]
    Decided,
}

/// A turn that is over.
pub struct Played<'a> {
    pub player: Role,
    /// The turn's takes: none if it was passed, and several if wormholes split it.
    pub takes: &'a [StoredTake],
    pub before: &'a Standing,
}

/// The game as it stands: the mode's state, read together with the history.
#[derive(Clone, Copy)]
pub struct Turns<'a> {
    mode: &'a TurnMode,
    history: &'a History,
    pub rules: TurnRules,
    /// When the battle ends.
    pub end: Tick,
    pub standing: &'a Standing,
}

impl Standing {
    pub fn of(scenario: &Scenario, end: &World, takes: usize) -> Self {
        let mut health = [0; 2];
        for unit in end.living().filter(|unit| scenario.kind(unit.id).is_vehicle()) {
            health[scenario.team(unit.id) as usize] += u32::from(unit.health);
        }
        Self {
            takes,
            health,
            points: end.points.clone(),
            objectives: end.objectives.clone(),
            outcome: end.outcome,
        }
    }

    pub fn held_by(&self, team: Team) -> usize {
        self.points.iter().filter(|&&holder| holder == Some(team)).count()
    }
}

impl Decision {
    /// The side with more of something wins.
    pub fn by<T: Ord>(measure: impl Fn(Team) -> T) -> Self {
        match measure(Team::Blue).cmp(&measure(Team::Red)) {
            Ordering::Greater => Self::Winner(Team::Blue),
            Ordering::Less => Self::Winner(Team::Red),
            Ordering::Equal => Self::Draw,
        }
    }
}

impl Role {
    pub fn team(self) -> Team {
        match self {
            Self::Side(team) | Self::Partner(_, team) => team,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Side(Team::Blue) => "Blue",
            Self::Side(Team::Red) => "Red",
            Self::Partner(1, _) => "Player 1",
            Self::Partner(..) => "Player 2",
        }
    }
}

impl Played<'_> {
    /// The ticks that the turn changed. With a time weapon they begin before its take does.
    pub fn span(&self) -> Option<Range<Tick>> {
        let from = self.takes.iter().map(|take| take.earliest()).min()?;
        Some(from..self.takes.iter().map(|take| take.span().end).max()?)
    }
}

impl TurnMode {
    /// The mode begins as if a turn were ending, because the first standing is still to be found.
    pub fn of(scenario: &Scenario) -> Option<Self> {
        let contest = match scenario.player_teams[..] {
            [first, second] => Contest::Duel([first, second]),
            _ => Contest::Together(scenario.player_teams[0]),
        };
        let (rules, end) = scenario.turn_rules.zip(scenario.deadline)?;
        let mut mode =
            Self { rules, contest, end, standings: Vec::new(), ending: None, connected: None };
        mode.ending = Some(mode.whose_turn());
        Some(mode)
    }

    pub(super) fn connect(&mut self, own: PlayerId) {
        self.connected = Some(Connected { own, unsent: Vec::new() });
    }

    /// Each player's team, in order of player id.
    pub(super) fn teams(&self) -> [Team; 2] {
        match self.contest {
            Contest::Duel(teams) => teams,
            Contest::Together(team) => [team; 2],
        }
    }

    /// How many turns the two have had between them.
    fn played(&self) -> usize {
        self.standings.len().saturating_sub(1)
    }

    pub fn whose_turn(&self) -> PlayerId {
        self.player_of(self.played())
    }

    fn player_of(&self, turn: usize) -> PlayerId {
        let is_odd = turn % 2 == 1;
        PlayerId(u8::from(is_odd != self.rules.swapped))
    }

    /// Who had the turn in which a take was made, by its place in the list of takes.
    pub fn author_of(&self, place: usize) -> PlayerId {
        let after_each_turn = self.standings.get(1..).unwrap_or_default();
        self.player_of(after_each_turn.partition_point(|standing| standing.takes <= place))
    }

    fn role(&self, id: PlayerId) -> Role {
        match self.contest {
            Contest::Duel(teams) => Role::Side(teams[usize::from(id.0)]),
            Contest::Together(team) => Role::Partner(id.0 + 1, team),
        }
    }

    /// Once the turn that is ending has been played out, notes how the battle now ends, and seats the
    /// next player there. Returns who that is.
    pub(super) fn hand_over(
        &mut self,
        history: &History,
        players: &mut [Player],
    ) -> Option<PlayerId> {
        let last = &players[usize::from(self.ending?.0)];
        if last.playhead.backlog() > 0 {
            return None;
        }
        let end = last.playhead.present().clone();
        self.ending = None;
        let takes = history.tracks.takes().len();
        self.standings.push(Standing::of(&history.scenario, &end.world, takes));

        let next = &mut players[usize::from(self.whose_turn().0)];
        next.playhead = Playhead::new(end);
        next.seat = Turns::new(self, history)?.first_vehicle().into();
        Some(next.id)
    }

    /// Puts a player who has loaded a save where their turn had got to. A turn is one take, so loading
    /// does not end one that is running.
    pub(super) fn resume(&self, history: &History, player: &mut Player) {
        if self.ending.is_some() {
            player.playhead.travel(history, self.end);
            return;
        }
        let running = Turns::new(self, history).and_then(|turns| turns.running_take().last());
        let Some(part) = running else { return };
        let end = part.span().end.min(self.end);
        let last_warp = part.take().arrivals.last().map(|arrival| arrival.warp);
        let came_out = last_warp.filter(|it| it.traveller.is_some()).map(|warp| warp.arrives + 1);
        player.playhead.travel(history, came_out.unwrap_or(end));
        if player.present() == part.span().end && player.seat == Seat::Vehicle(part.unit) {
            player.recording = Some(part.id);
        }
    }
}

impl<'a> Turns<'a> {
    /// `None` until the first standing is known.
    pub(super) fn new(mode: &'a TurnMode, history: &'a History) -> Option<Self> {
        let standing = mode.standings.last()?;
        Some(Self { mode, history, rules: mode.rules, end: mode.end, standing })
    }

    /// How many turns the two players have had between them.
    pub fn played(self) -> usize {
        self.mode.played()
    }

    pub fn total(self) -> usize {
        self.rules.total()
    }

    /// A side's score in a duel, as things stand.
    pub fn score(self, team: Team) -> usize {
        match self.rules.scores_every_turn {
            true => self.mode.standings[1..].iter().map(|it| it.held_by(team)).sum(),
            false => self.standing.held_by(team),
        }
    }

    /// What breaks a tie. It too counts after every turn, or it would favour whoever has the last.
    pub fn health_kept(self, team: Team) -> u64 {
        let counted = self.mode.standings[1..].iter().filter(|_| self.rules.scores_every_turn);
        counted.map(|it| u64::from(it.health[team as usize])).sum()
    }

    pub fn whose_turn(self) -> PlayerId {
        self.mode.whose_turn()
    }

    /// Whose turn it is.
    pub fn player(self) -> Role {
        self.role(self.mode.whose_turn())
    }

    pub fn role(self, id: PlayerId) -> Role {
        self.mode.role(id)
    }

    /// Whether the other player has recorded this vehicle at this tick.
    pub fn is_claimed(self, unit: UnitId, tick: Tick) -> bool {
        let mut layers = self.history.tracks.layers(unit, tick);
        layers.any(|(_, take)| take.id.author != self.mode.whose_turn())
    }

    /// This turn's take, in as many parts as wormholes have split it into.
    pub(super) fn running_take(self) -> &'a [StoredTake] {
        &self.history.tracks.takes()[self.standing.takes..]
    }

    /// How much of the take's limit is left.
    pub fn unspent_ticks(self) -> u32 {
        let lengths = self.running_take().iter().map(|part| part.span().end.since(part.start));
        lengths.fold(self.rules.take_ticks(), u32::saturating_sub)
    }

    /// How long a take can go on from a tick: to its limit, the battle's end or the other's take.
    pub fn room(self, unit: UnitId, now: Tick) -> u32 {
        let ahead = self.history.tracks.takes().iter().filter(|take| {
            take.unit == unit && take.span().end > now && take.id.author != self.mode.whose_turn()
        });
        let stop = ahead.map(|take| take.start).fold(self.end, Tick::min);
        self.unspent_ticks().min(stop.since(now))
    }

    pub fn phase(self) -> Phase {
        let is_won = self.played() > 0 && matches!(self.standing.outcome, Some((Outcome::Won, _)));
        if is_won {
            return Phase::Decided(Decision::Shared(Outcome::Won));
        }
        if self.played() < self.total() {
            return if self.running_take().is_empty() { Phase::Choosing } else { Phase::Running };
        }
        if let Contest::Together(_) = self.mode.contest {
            return Phase::Decided(Decision::Shared(Outcome::Lost));
        }
        Phase::Decided(Decision::by(|team| (self.score(team), self.health_kept(team))))
    }

    pub fn last(self) -> Option<Played<'a>> {
        let turn = self.played().checked_sub(1)?;
        let before = &self.mode.standings[turn];
        let takes = &self.history.tracks.takes()[before.takes..self.standing.takes];
        Some(Played { player: self.role(self.mode.player_of(turn)), takes, before })
    }

    /// The vehicle in which the current player begins their turn.
    pub fn first_vehicle(self) -> Option<UnitId> {
        let scenario = &self.history.scenario;
        let is_own = |id| scenario.team(id) == self.player().team();
        scenario.squad().find(|&id| is_own(id) && !scenario.placement(id).is_reserve())
    }

    /// Refuses a command or returns the one to carry out, which may differ from the one given.
    pub(super) fn permit(self, player: &Player, command: Command) -> Result<Command, TurnRefusal> {
        use Command::*;
        let scenario = &self.history.scenario;
        let is_own = |id| scenario.is_in_squad(id) && scenario.team(id) == player.team;
        let refusal = match (&command, self.phase()) {
            (Order(_) | Teach(_) | Redo | Return, _) => TurnRefusal::OnlyTakes,
            (KeepBranch(_) | SwitchBranch(_) | DeleteBranch(_), _) => TurnRefusal::OnlyTakes,
            (Preview(tick) | Travel(tick, _) | Watch(tick, _), _) if *tick > self.end => {
                TurnRefusal::PastTheEnd(self.end)
            }
            (Preview(_) | ClosePreview, _) => return Ok(command),
            _ if player.id != self.mode.whose_turn() => TurnRefusal::NotYourTurn,
            (Step(Some(_)) | Handle(..) | EndTurn, Phase::Decided(_)) => TurnRefusal::Decided,

            (Switch(seat), Phase::Running) if *seat == player.seat => return Ok(command),
            (Switch(_) | Travel(..) | Watch(..), Phase::Running) => TurnRefusal::Running,
            (Step(None) | HandsOff, Phase::Running) => return Ok(EndTurn),
            (Undo, Phase::Choosing | Phase::Decided(_)) => TurnRefusal::TakeIsFinal,

            (&Watch(tick, seat), _) => return Ok(Travel(tick, seat)),
            (Step(_) | Handle(..), _) if player.present() >= self.end => {
                TurnRefusal::PastTheEnd(self.end)
            }
            (Step(Some(_)) | Handle(..), _) if !player.seat.vehicle().is_none_or(is_own) => {
                TurnRefusal::NotYours
            }
            _ => return Ok(command),
        };
        Err(refusal)
    }
}
