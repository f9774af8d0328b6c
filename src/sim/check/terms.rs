//! Whether two players can play a scenario.

use super::*;
use crate::sim::{Scenario, Team, Terms};

impl Scenario {
    pub(super) fn check_terms(&self) -> Checked {
        require!(self.points.len() <= MAX_ROWS, "there are more than {MAX_ROWS} points");
        require!(self.points.iter().all(|it| self.is_on_map(it.at)), "a point is off the map");
        if self.is_duel() {
            require!(self.terms.is_some(), "a duel needs turns");
            require!(self.objectives.is_empty(), "a mission has points or objectives, not both");
            for team in [Team::Blue, Team::Red] {
                let is_ready = |id| self.team(id) == team && !self.placement(id).is_reserve();
                require!(self.squad().any(is_ready), "there is no {} vehicle to play", team.name());
            }
        }
        let Some(terms) = self.terms else { return Ok(()) };
        require!(
            Terms::TURNS.contains(&terms.turns)
                && Terms::TAKE_S.contains(&terms.take_s)
                && self.deadline.is_some_and(|end| end.since(self.opening) <= Terms::LONGEST_TICKS)
                && self.time.wrap_ticks.is_none(),
            "its turns are impossible"
        );
        Ok(())
    }
}
