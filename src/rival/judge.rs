//! How good a battle's end is for a side. What one side gains, the other loses.

use glam::Vec3Swizzles;

use crate::sim::{Goal, Objective, Outcome, Progress, Scenario, Team, Tick, Unit, UnitId, World};

const POINT: f32 = 100.0;
/// A point with its holder's vehicle in it cannot be taken by flying through.
const GUARD: f32 = 45.0;
const VEHICLE: f32 = 60.0;
const WIN: f32 = 4000.0;
const OBJECTIVE: f32 = 600.0;
/// The distance at which a thing or a vehicle is half way to its place, as far as the score goes.
const HALF_WAY_M: f32 = 400.0;

pub fn score(scenario: &Scenario, end: &World, horizon: Tick, team: Team) -> f32 {
    let judge = Judge { scenario, end, horizon };
    let for_blue = if scenario.is_duel() { judge.points() } else { judge.objectives() };
    (for_blue + judge.forces()) * sign(team)
}

fn sign(team: Team) -> f32 {
    if team == Team::Blue { 1.0 } else { -1.0 }
}

/// Each of its scores is for blue.
struct Judge<'a> {
    scenario: &'a Scenario,
    end: &'a World,
    horizon: Tick,
}

impl Judge<'_> {
    fn points(&self) -> f32 {
        let (mut lead, mut guards) = (0.0, 0.0);
        for (point, holder) in self.scenario.points.iter().zip(&self.end.points) {
            let Some(team) = *holder else { continue };
            lead += sign(team);
            guards +=
                sign(team) * f32::from(self.end.sides_in(self.scenario, point)[team as usize]);
        }
        lead * POINT + guards * GUARD
    }

    fn objectives(&self) -> f32 {
        let outcome = match self.end.outcome {
            // The sooner the better, as a late win is nearly none.
            Some((Outcome::Won, tick)) => WIN * (2.0 - self.share_of_the_battle(tick)),
            Some((Outcome::Lost, tick)) => WIN * (self.share_of_the_battle(tick) - 1.0) * 0.25,
            None => 0.0,
        };
        let all = self.scenario.objectives.iter().zip(&self.end.objectives);
        let done = all.map(|(objective, progress)| match progress {
            Progress::Done => 1.5,
            Progress::Failed => -1.0,
            Progress::Open => self.share_done(objective),
        });
        outcome + done.sum::<f32>() * OBJECTIVE
    }

    fn share_done(&self, objective: &Objective) -> f32 {
        let units = || objective.units.iter().map(|&id| self.latest(id));
        let whole =
            units().map(|unit| self.fitness(unit)).sum::<f32>() / units().count().max(1) as f32;
        let nearness = |at: glam::Vec3| {
            let away_m = objective.place.map_or(0.0, |place| place.distance(at.xz()));
            HALF_WAY_M / (HALF_WAY_M + away_m)
        };
        match objective.goal {
            Goal::Destroy => 1.0 - whole,
            Goal::Protect | Goal::Escort => whole,
            Goal::Reach => units().map(|unit| nearness(unit.position)).fold(0.0, f32::max),
            Goal::Deliver => {
                let things = objective.things.iter().map(|&id| nearness(self.end[id].position));
                things.sum::<f32>() / objective.things.len().max(1) as f32
            }
        }
    }

    fn forces(&self) -> f32 {
        let scenario = self.scenario;
        let counts =
            |id| scenario.kind(id).is_vehicle() || !scenario.placement(id).weapons.is_empty();
        let forces = scenario.ids().filter(|&id| scenario.original(id) == id && counts(id));
        forces.map(|id| sign(scenario.team(id)) * self.fitness(self.latest(id))).sum::<f32>()
            * VEHICLE
    }

    /// From 1 for a unit that ends whole, to 0 for one destroyed at once. A later take can still use
    /// the time that it had.
    fn fitness(&self, unit: &Unit) -> f32 {
        let health = f32::from(unit.health) / f32::from(self.scenario.placement(unit.id).health);
        match unit.hurt {
            _ if unit.is_alive() => 0.6 + 0.4 * health,
            _ if unit.is_waiting() => 1.0,
            Some((died, _)) => 0.4 * self.share_of_the_battle(died),
            None => 0.2,
        }
    }

    fn latest(&self, id: UnitId) -> &Unit {
        &self.end[self.end.latest_self(id)]
    }

    fn share_of_the_battle(&self, tick: Tick) -> f32 {
        let opening = self.scenario.opening;
        tick.since(opening) as f32 / self.horizon.since(opening).max(1) as f32
    }
}
