//! Time fuel. Fuel is part of the world, so a token that is collected again after a travel still
//! counts only once.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::sim::grid::{Best, Grid};
use crate::sim::{Event, EventKind, Pilot, Scenario, Team, Unit, World};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Token {
    pub at: Vec3,
    pub fuel: u32,
}

impl World {
    /// A team's fuel, in ticks. A paradox can leave a team in debt.
    pub fn fuel(&self, team: Team) -> i32 {
        self.fuel[team as usize]
    }

    /// The fuel of all the tokens that a team has taken.
    pub fn gathered(&self, scenario: &Scenario, team: Team) -> u32 {
        scenario
            .time
            .tokens
            .iter()
            .zip(&self.tokens_taken)
            .filter(|it| *it.1 == Some(team))
            .map(|it| it.0.fuel)
            .sum()
    }

    pub fn tokens_left<'a>(&self, scenario: &'a Scenario) -> impl Iterator<Item = &'a Token> {
        scenario
            .time
            .tokens
            .iter()
            .zip(&self.tokens_taken)
            .filter(|it| it.1.is_none())
            .map(|it| it.0)
    }
}

/// Gives each token to the nearest vehicle in reach. Autopilots outside the squad have no use for
/// fuel, and leave it.
pub fn collect(scenario: &Scenario, world: &mut World, grid: &Grid, events: &mut Vec<Event>) {
    let reach_m = scenario.tuning.warps.token_reach_m;
    for (number, token) in (0..=u8::MAX).zip(&scenario.time.tokens) {
        if world.tokens_taken[usize::from(number)].is_some() {
            continue;
        }
        let wants = |unit: &Unit| {
            unit.is_alive() && (unit.pilot != Pilot::Auto || scenario.is_in_squad(unit.id))
        };
        let mut nearest = Best::default();
        grid.near(token.at, reach_m, |id| {
            let apart_m = world[id].position.distance(token.at);
            if apart_m < reach_m && wants(&world[id]) {
                nearest.offer(apart_m, id);
            }
        });
        let Some(by) = nearest.id() else { continue };
        world.tokens_taken[usize::from(number)] = Some(scenario.team(by));
        let fuel = &mut world.fuel[scenario.team(by) as usize];
        *fuel = fuel.saturating_add_unsigned(token.fuel);
        events.push(EventKind::Refuelled { by, token: number }.at(world.tick));
    }
}
