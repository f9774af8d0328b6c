//! Two players taking turns on one timeline. This file reads the game, and `rules` moves it on.
//!
//! All that is stored is how the battle ended before the first turn and after each. Whose turn it
//! is, whose each take is and whether one is running follow from that and the list of takes.

mod rules;

use std::cmp::Ordering;
use std::ops::Range;
use std::sync::Arc;

pub use rules::TurnRefusal;

use super::Battle;
use crate::files::turns::Standing;
use crate::sim::{Outcome, Take, Team, Tick, TurnRules, UnitId};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Player {
    /// In a duel.
    Side(Team),
    /// Together, counted from 1.
    Partner(u8),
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

/// A turn that is over.
pub struct Played<'a> {
    pub player: Player,
    /// None if it was passed, and several if wormholes split it.
    pub takes: &'a [Arc<Take>],
    pub before: &'a Standing,
}

#[derive(Clone, Copy)]
pub struct Turns<'a> {
    battle: &'a Battle,
    pub turn_rules: TurnRules,
    /// Of the battle.
    pub end: Tick,
    pub standing: &'a Standing,
}

impl Player {
    pub fn team(self) -> Team {
        match self {
            Self::Side(team) => team,
            Self::Partner(_) => Team::Blue,
        }
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Side(Team::Blue) => "Blue",
            Self::Side(Team::Red) => "Red",
            Self::Partner(1) => "Player 1",
            Self::Partner(_) => "Player 2",
        }
    }
}

impl Played<'_> {
    /// From the first tick that it changed, which a time weapon puts before its start.
    pub fn span(&self) -> Option<Range<Tick>> {
        let from = self.takes.iter().map(|take| take.earliest()).min()?;
        Some(from..self.takes.iter().map(|take| take.span().end).max()?)
    }
}

impl Battle {
    /// `None` in a battle for one.
    pub fn turns(&self) -> Option<Turns<'_>> {
        let (turn_rules, end) = self.scenario().turn_rules.zip(self.scenario().deadline)?;
        Some(Turns { battle: self, turn_rules, end, standing: self.play_log.standings.last()? })
    }
}

impl<'a> Turns<'a> {
    /// By both players.
    pub fn played(self) -> usize {
        self.battle.play_log.standings.len() - 1
    }

    pub fn total(self) -> usize {
        usize::from(self.turn_rules.turns) * 2
    }

    /// Whose turn it is.
    pub fn player(self) -> Player {
        self.player_of(self.played())
    }

    fn player_of(self, turn: usize) -> Player {
        let is_second = (turn % 2 == 1) != self.turn_rules.swapped;
        match self.battle.scenario().is_duel() {
            true => Player::Side(if is_second { Team::Red } else { Team::Blue }),
            false => Player::Partner(1 + u8::from(is_second)),
        }
    }

    /// Who recorded a take, by its place in the list.
    pub fn author(self, take: usize) -> Player {
        self.player_of(self.battle.play_log.standings[1..].partition_point(|it| it.takes <= take))
    }

    /// Whether the other player has recorded this vehicle at this tick.
    pub fn is_claimed(self, unit: UnitId, tick: Tick) -> bool {
        let mut layers = self.battle.history().tracks.layers(unit, tick);
        layers.any(|(take, _)| self.author(take) != self.player())
    }

    /// This turn's take, in as many parts as wormholes have split it into.
    fn parts(self) -> &'a [Arc<Take>] {
        &self.battle.history().tracks.takes()[self.standing.takes..]
    }

    /// Of the take's limit.
    pub fn unspent_ticks(self) -> u32 {
        let lengths = self.parts().iter().map(|take| take.span().end.since(take.start));
        lengths.fold(self.turn_rules.take_ticks(), u32::saturating_sub)
    }

    /// How long a take can go on from a tick: to its limit, the battle's end or the other's take.
    pub fn room(self, unit: UnitId, now: Tick) -> u32 {
        let takes = self.battle.history().tracks.takes().iter().enumerate();
        let ahead = takes.filter(|&(n, take)| {
            take.unit == unit && take.span().end > now && self.author(n) != self.player()
        });
        let stop = ahead.map(|(_, take)| take.start).fold(self.end, Tick::min);
        self.unspent_ticks().min(stop.since(now))
    }

    pub fn phase(self) -> Phase {
        let (standing, is_duel) = (self.standing, self.battle.scenario().is_duel());
        let is_won = self.played() > 0 && matches!(standing.outcome, Some((Outcome::Won, _)));
        let lead = standing.held_by(Team::Blue).cmp(&standing.held_by(Team::Red));
        Phase::Decided(match lead {
            _ if is_won => Decision::Shared(Outcome::Won),
            _ if self.played() < self.total() => {
                return if self.parts().is_empty() { Phase::Choosing } else { Phase::Running };
            }
            _ if !is_duel => Decision::Shared(Outcome::Lost),
            Ordering::Greater => Decision::Winner(Team::Blue),
            Ordering::Less => Decision::Winner(Team::Red),
            Ordering::Equal => Decision::Draw,
        })
    }

    pub fn last(self) -> Option<Played<'a>> {
        let turn = self.played().checked_sub(1)?;
        let before = &self.battle.play_log.standings[turn];
        let takes = &self.battle.history().tracks.takes()[before.takes..self.standing.takes];
        Some(Played { player: self.player_of(turn), takes, before })
    }

    /// Where the player whose turn it is sits at first.
    pub fn first_vehicle(self) -> Option<UnitId> {
        let scenario = self.battle.scenario();
        let is_own = |id| scenario.team(id) == self.player().team();
        scenario.squad().find(|&id| is_own(id) && !scenario.placement(id).is_reserve())
    }
}
