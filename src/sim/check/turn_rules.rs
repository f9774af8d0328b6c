//! Whether a scenario's players can play it.

use super::*;
use crate::sim::{RivalRules, Scenario, Team, TurnRules};

impl Scenario {
    pub(super) fn check_players(&self) -> Checked {
        require!(
            matches!(self.player_teams[..], [_] | [Team::Blue, Team::Red]),
            "its players' teams are impossible"
        );
        for &team in &self.player_teams {
            let is_ready = |id| self.team(id) == team && !self.placement(id).is_reserve();
            require!(self.squad().any(is_ready), "there is no {} vehicle to play", team.name());
        }
        Ok(())
    }

    pub(in crate::sim) fn check_rival(&self) -> Checked {
        let Some(rival) = self.rival else { return Ok(()) };
        if self.turn_rules.is_some() {
            require!(rival.rounds == 0, "a battle in turns has no rounds");
            return Ok(());
        }
        require!(RivalRules::ROUNDS.contains(&rival.rounds), "its rounds are impossible");
        require!(!self.objectives.is_empty(), "it cannot be won, so a rival has nothing to answer");
        require!(self.time.wrap_ticks.is_none(), "a rival cannot play red in a battle that wraps");
        let is_ready = |id| self.can_be_piloted(id) && self.is_there_at_first(id);
        require!(
            self.ids().any(|id| self.team(id) == Team::Red && is_ready(id)),
            "there is no red vehicle for a rival to play"
        );
        Ok(())
    }

    pub(super) fn check_turn_rules(&self) -> Checked {
        require!(self.points.len() <= MAX_ROWS, "there are more than {MAX_ROWS} points");
        require!(self.points.iter().all(|it| self.is_on_map(it.at)), "a point is off the map");
        require!(self.is_duel() != self.points.is_empty(), "a duel, and only a duel, has points");
        if self.is_duel() {
            let ends = self
                .deadline
                .is_some_and(|end| end.since(self.opening) <= TurnRules::LONGEST_TICKS);
            require!(ends, "a duel needs an end");
            require!(self.objectives.is_empty(), "a mission has points or objectives, not both");
        }
        self.check_rival()?;
        let Some(turn_rules) = self.turn_rules else { return Ok(()) };
        require!(
            TurnRules::TURNS.contains(&turn_rules.turns)
                && TurnRules::TAKE_S.contains(&turn_rules.take_s)
                && self
                    .deadline
                    .is_some_and(|end| end.since(self.opening) <= TurnRules::LONGEST_TICKS)
                && self.time.wrap_ticks.is_none(),
            "its turns are impossible"
        );
        Ok(())
    }
}
