//! The turns that two players have had, as a save keeps them.

use anyhow::ensure;
use serde::{Deserialize, Serialize};

use crate::sim::{Outcome, Progress, Scenario, Team, Tick, World};

/// How the battle ends, as things stand.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]

pub struct Standing {
    /// How many takes had been made. Those after them belong to the next turn.
    pub takes: usize,
    pub points: Vec<Option<Team>>,
    pub objectives: Vec<Progress>,
    pub outcome: Option<(Outcome, Tick)>,
}

impl Standing {
    pub fn of(end: &World, takes: usize) -> Self {
        let (points, objectives) = (end.points.clone(), end.objectives.clone());
        Self { takes, points, objectives, outcome: end.outcome }
    }

    pub fn held_by(&self, team: Team) -> usize {
        self.points.iter().filter(|&&holder| holder == Some(team)).count()
    }
}

pub(super) fn check(
    standings: &[Standing],
    scenario: &Scenario,
    takes: usize,
) -> anyhow::Result<()> {
    let possible =
        scenario.turn_rules.map_or(0..=0, |turn_rules| 1..=usize::from(turn_rules.turns) * 2 + 1);
    let fits = |standing: &Standing| {
        standing.takes <= takes
            && standing.points.len() == scenario.points.len()
            && standing.objectives.len() == scenario.objectives.len()
            && standing.outcome.is_none_or(|(_, tick)| tick <= Tick::LAST)
    };
    ensure!(
        possible.contains(&standings.len())
            && standings.iter().all(fits)
            && standings.is_sorted_by_key(|standing| standing.takes),
        "its turns are impossible"
    );
    Ok(())
}
